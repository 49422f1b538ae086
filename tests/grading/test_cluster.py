"""Grading on a real Dask cluster, on loopback."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bayes_course
from tests.classroom import COMMAND, Classroom
from tests.grading.test_killed_run import recorded, synthetic_class
from tests.waiting import free_port, is_listening, wait_until


@pytest.fixture
def cluster(tmp_path):
    """Yields the scheduler's address, and a function that starts a worker in an empty folder."""
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with contextlib.ExitStack() as stack:

        def start(*arguments, **environment):
            command = [sys.executable, "-m", "dask", *arguments, *local]
            options = {
                "cwd": tmp_path,
                "env": os.environ | environment,
                "stderr": subprocess.DEVNULL,
            }
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        wait_until(lambda: is_listening(port))
        yield (
            address,
            lambda **env: start("worker", address, "--nthreads", "2", "--no-nanny", **env),
        )


def test_with_a_worker_killed_midway_the_grades_equal_a_local_run(room, tmp_path, cluster):
    address, start_worker = cluster
    doomed, _ = start_worker(), start_worker()
    synthetic_class(room, 60)
    local = Classroom(shutil.copytree(room.root, tmp_path / "local"))
    local.grade()
    with subprocess.Popen([*COMMAND, "grade", "--scheduler", address], cwd=room.root) as run:
        wait_until(lambda: len(list(room.root.glob("autograded/*"))) >= 10)
        doomed.kill()
        assert len(list(room.root.glob("autograded/*"))) < 60
    assert run.returncode == 0
    assert room.cell_scores() == local.cell_scores()
    assert room.export() == local.export()


def test_a_worker_with_another_version_is_refused(room, tmp_path, cluster):
    address, start_worker = cluster
    copy = shutil.copytree(Path(bayes_course.__file__).parent, tmp_path / "other" / "bayes_course")
    with open(copy / "grading" / "job.py", "a") as module:
        module.write("# another version\n")
    start_worker(PYTHONPATH=str(copy.parent))
    room.hand_in("ada")
    assert "another version" in room.run("grade", "--scheduler", address, status=1)
    assert recorded(room) == 0


def test_an_unreachable_scheduler_gets_a_clear_error(room):
    room.hand_in("ada")
    output = room.run("grade", "--scheduler", f"127.0.0.1:{free_port()}", status=1)
    assert "No Dask scheduler answered" in output
