"""The command line, the wheel, and which package may import which."""

import ast
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from bayes_course.cli import main
from tests.classroom import MARGINALS, PS1, Classroom, run_command
from tests.worked import ROOT


@pytest.mark.parametrize("command", main.list_commands(None))
def test_every_command_has_help(command, tmp_path):
    summary = main.get_command(None, command).get_short_help_str(200)
    assert len(summary.split()) >= 3
    assert summary in " ".join(run_command(tmp_path, command, "--help").split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grade ps9", "no assignment ps9"),
        ("release ps", "no assignment ps."),
        ("feedback", "Nothing has been handed in"),
        ("collect ps1 absent.zip", "does not exist"),
        ("collect ps1 nbgrader_config.py", "not a readable zip"),
        ("collect ps1 .", "holds the course itself"),
        ("export ps1 --format canvas -o x.csv", "--sheet"),
        ("export ps1 --sheet nbgrader_config.py -o x.csv", "no header row"),
        ("export ps1 -o nbgrader_config.py/x.csv", "nbgrader_config.py"),
        ("check source", "is not a lesson"),
        ("init source", "already in use"),
        ("demo source", "already in use"),
        ("learn source", "in use for something else"),
    ],
)
def test_a_wrong_argument_gets_one_clear_line(room, arguments, cause):
    errors = [
        line
        for line in room.run(*arguments.split(), status=1).splitlines()
        if "Getting" not in line
    ]
    assert len(errors) == 1
    assert cause in errors[0]


def test_a_wrong_folder_or_a_damaged_gradebook_gets_one_clear_line(room, tmp_path):
    assert "is not a course folder" in run_command(tmp_path, "grade", status=1)
    (room.root / "gradebook.db").write_text("not a database" * 100)
    assert "gradebook cannot be used" in room.run("grade", status=1)


@pytest.mark.parametrize(
    ("package", "allowed"),
    [
        ("solutions_lib", {"numpy", "scipy"}),
        ("coursekit", {"numpy", "scipy", "matplotlib", "ipywidgets", "IPython", "traitlets"}),
    ],
)
def test_imports_go_one_way(package, allowed):
    # tables.py imports pandas, but only for an exercise that uses it.
    files = [file for file in (ROOT / package).glob("*.py") if file.name != "tables.py"]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    assert {name.partition(".")[0] for name in names} <= {
        package,
        *allowed,
        *sys.stdlib_module_names,
    }


def test_an_installed_wheel_runs_the_demo_and_hides_itself_from_students(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command, folder=tmp_path):
        return subprocess.run(
            command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    (libraries,) = home.glob("lib/python*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "bayes" not in entry.name:
            (libraries / entry.name).symlink_to(entry)
    (wheel,) = tmp_path.glob("dist/*.whl")
    run(home / "bin" / "python", "-m", "pip", "install", "--no-deps", "--no-index", wheel)
    told = run(home / "bin" / "bayes-course", "demo")
    assert "22 graded" in told
    assert "--unconfined" not in told
    assert f"{home}/bin/python -m jupyterlab" in told
    assert (libraries / "bayes_course" / "template" / "source" / ".earlier_cells.json").exists()

    room = Classroom(tmp_path / "bayes-demo")
    reference = libraries / "solutions_lib" / "tables.py"
    reads = f"print(len(open({str(reference)!r}).read()), 'characters')"
    room.hand_in("ada", sum_out=reads)
    run(home / "bin" / "bayes-course", "grade", PS1, folder=room.root)
    assert reference.exists()
    assert "PermissionError" in room.path("autograded/ada", MARGINALS).read_text()
