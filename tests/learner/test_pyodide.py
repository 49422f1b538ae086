"""A release in Python for the browser: no threads, no processes, and 32-bit integers."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.classroom import MARGINALS, PS1, WRONG_MARGINAL, cell

# These three belong together.
PYODIDE, PYTHON, PLATFORM = "pyodide@314", "3.14", "pyemscripten_2026_0_wasm32"

SESSION = """
import numpy as np
from coursekit import calls, check, hint, practice, store

print(np.array(1).dtype)
{right}
check(marginal)
{wrong}
check(marginal)
hint(marginal)
practice(3)
practice(answer="?")

calls.SECONDS = 0.5
def marginal(joint, keep):
    while True:
        try:
            keep += 1
        except Exception:
            pass
check(marginal)

print(np.bincount(store.loads('{{"$": "array", "items": [1, 1], "dtype": "int64"}}')))
"""


@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node (Debian: apt-get install npm)")
def test_an_exercise_is_checked_and_diagnosed(released, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("npm", "install", "--prefix", ".", "--prefer-offline", "--no-audit", "--no-fund", PYODIDE)
    for_pyodide = "--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON
    run(sys.executable, "-m", "pip", "download", "--no-deps", *for_pyodide, "numpy")
    shutil.copy(Path(__file__).with_name("pyodide.mjs"), tmp_path)
    shutil.unpack_archive(released.root / "release" / f"{PS1}.zip", tmp_path)
    right = cell(released.solved(MARGINALS), "marginal")["source"]
    session = SESSION.format(right=right, wrong=WRONG_MARGINAL)
    output = run("node", "pyodide.mjs", *tmp_path.glob("numpy*.whl"), tmp_path / PS1, session)
    for told in (
        "int32",
        "marginal: passes the visible checks",
        "You summed over",
        "Hint 1 of",
        "This was from lesson 3",
        "still running after 0.5 seconds",
        "[0 2]",
    ):
        assert told in output
