"""The entry script that the Containerfile writes, with stand-ins for the commands that it runs."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

CONTAINERFILE = Path(__file__).parents[2] / "Containerfile"


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (None, 3)]
)
def test_a_signal_stops_the_grader_before_the_files_are_given_back(tmp_path, sent, status):
    step = re.search(r"RUN (printf.*?chmod \+x /opt/entry)", CONTAINERFILE.read_text(), re.DOTALL)
    step = step[1].replace("/opt/bayes/bin/", "").replace("/opt/entry", "entry")
    subprocess.run(["sh", "-c", step], cwd=tmp_path, check=True)
    for name, script in {
        "bayes-course": f'echo "$$ $1"; {"exec sleep 20" if sent else "exit 3"}',
        "chown": "echo given back",
    }.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.defpath}"}
    # The tests may themselves be in the background, where SIGINT is ignored.
    command = ["env", "--default-signal=INT", tmp_path / "entry", "grade"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as entry:
        grader, argument = entry.stdout.readline().split()
        if sent:
            entry.send_signal(sent)
        assert entry.wait(10) == status
        assert not Path("/proc", grader).exists()
        assert (argument, entry.stdout.read()) == ("grade", "given back\n")
