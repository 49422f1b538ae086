"""An enrolled student, who has the released folder and nothing of ours installed."""

import json
import os
import shutil
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from coursekit.progress import _find
from coursekit.summary import written_answers
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, run_command, written_id


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A Python with this one's libraries, but none of ours, nor nbgrader, ipywidgets or pandas."""
    home = tmp_path_factory.mktemp("student")
    venv.create(home, symlinks=True)
    (theirs,) = home.glob("lib/python*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if not any(
            n in entry.name
            for n in ("bayes", "solutions_lib", "coursekit", "nbgrader", "widgets", "pandas")
        ):
            (theirs / entry.name).symlink_to(entry)

    def run(folder, *arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        options = {"cwd": folder, "env": environment | {"MPLBACKEND": "agg"}, "text": True}
        return subprocess.run([home / "bin" / "python", *arguments], capture_output=True, **options)

    assert "ModuleNotFoundError" in run(home, "-c", "import solutions_lib").stderr
    return run


@pytest.fixture
def folder(released, tmp_path):
    shutil.unpack_archive(released.root / "release" / f"{PS1}.zip", tmp_path)
    return tmp_path / PS1


def test_check_and_pack(python, folder, room):
    (folder / f"{MARGINALS}.ipynb").unlink()
    assert "missing or unreadable" in python(folder, "-m", "coursekit", "check").stdout
    notebook = room.solved(MARGINALS, marginal=WRONG_MARGINAL, sum_out="def sum_out(:")
    (folder / "my copy.ipynb").write_text(json.dumps(notebook))
    passes = cell(room.solved(MARGINALS), "marginal")["source"]
    python(folder, "-c", f"from coursekit import check\n{passes}\ncheck(marginal)")

    checked = python(folder, "-m", "coursekit", "check")
    assert (checked.returncode, checked.stderr) == (1, "")
    for told in (
        "You summed over",
        "SyntaxError",
        "Unsaved: marginal",
        "written question is unanswered",
        "not your grade",
    ):
        assert told in checked.stdout
    assert run_command(folder, "check", status=1) == checked.stdout

    told = python(folder, "-m", "coursekit", "pack").stdout
    assert "2 of the 2 notebooks" in told
    assert told.endswith("It lacks what you last ran for marginal. Save, and pack again.\n")
    packed = folder / f"{PS1}_handin.zip"
    names = [f"{BAYES}.ipynb", "my copy.ipynb", "reference.ipynb"]
    assert zipfile.ZipFile(packed).namelist() == names
    room.hand_in("ada", {packed.name: packed.read_bytes()})
    room.grade()
    assert room.export()["ada"]["score"] == "5.0"


def test_written_answers_are_shown_as_saved(folder, released):
    name = written_id(released.blank(BAYES))
    (folder / f"{BAYES}.ipynb").write_text(json.dumps(released.solved(BAYES)))
    assert f"{name} (3 words): My own words." in written_answers(
        _find(folder, [*folder.glob("*.ipynb")])
    )


def test_a_lesson_runs_with_a_still_picture_and_no_solution(python, folder, released):
    lesson = [c for c in released.solved(MARGINALS)["cells"] if c["cell_type"] == "code"]
    script = "\n".join("".join(c["source"]) for c in lesson)
    script += "\nfrom coursekit import solution\nsolution(marginal)"
    done = python(folder, "-W", "ignore", "-c", script)
    assert done.stderr == ""
    for told in (
        "marginal: passes the visible checks.",
        "a still picture",
        "only with a self-study copy",
    ):
        assert told in done.stdout


def test_a_notebook_without_its_coursekit_says_what_to_do(python, released, tmp_path):
    setup = "".join(cell(released.blank(MARGINALS), "setup")["source"])
    assert "beside its coursekit folder" in python(tmp_path, "-c", setup).stderr
