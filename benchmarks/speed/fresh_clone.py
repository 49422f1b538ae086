"""From a fresh clone until JupyterLab serves the start page: run.py against plain venv and pip.

Both download everything, since each has an empty cache.
"""

import subprocess
import sys
import time
import urllib.request

from tests.waiting import jupyter_lab
from tests.worked import ROOT

PYTHON = f"{sys.base_prefix}/bin/python3"
WITH_PIP = f"""
{PYTHON} -m venv .venv && .venv/bin/pip install -q -e . &&
.venv/bin/bayes-course learn --no-open && .venv/bin/python -m jupyterlab my-bayes-course
"""


def seconds(home, command):
    clone = home / "clone"
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    cold = ["env", f"PIP_CACHE_DIR={home}/pip", f"UV_CACHE_DIR={home}/uv"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    start = time.perf_counter()
    with jupyter_lab([*cold, *command], clone, home) as address:
        for page in ("lab/tree/START.ipynb", "api/contents/START.ipynb"):
            direct.open(address(page)).read()
        return time.perf_counter() - start


def main(bench):
    plain = seconds(bench.folder / "with-pip", ["sh", "-c", WITH_PIP])
    ours = seconds(bench.folder / "with-run", [PYTHON, "run.py", "learn"])
    print(f"a fresh clone to the start page: pip {plain:.0f} s, {ours:.1f} s, {plain / ours:.2f}x")
