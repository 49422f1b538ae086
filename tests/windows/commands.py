"""Running a command in a process of its own, whose output is a pipe in the system's code page."""

import subprocess
import sys
from pathlib import Path

from tests.worked import ROOT

RUN_PY = [sys._base_executable, ROOT / "run.py"]
BAYES_COURSE = Path(sys.executable).with_name("bayes-course.exe")


def run(folder, *command, status=0):
    """Returns all that it printed."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(list(map(str, command)), cwd=folder, timeout=1800, **streams)
    printed = done.stdout.decode("cp1252", "replace").replace("\r\n", "\n")
    assert done.returncode == status, printed
    assert "Traceback" not in printed, printed
    return printed
