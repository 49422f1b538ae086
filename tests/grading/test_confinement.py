"""The guards, tried only against files, sockets and processes that the tests set up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

import solutions_lib
from bayes_course.limits import Limits
from bayes_course.sandbox.launch import Policy
from bayes_course.sandbox.parent import Sandbox, Stopped
from tests.classroom import COMMAND, MARGINALS, Classroom


def run(source, confined=True, **limits):
    sandbox = Sandbox(Policy(Limits(**limits), () if confined else None), {})
    try:
        sandbox.start()
        return sandbox.ask("run", f"import os, socket, sys\n{source}", True, "", False)
    finally:
        sandbox.stop()


def refused(source):
    return run(source)["error"].startswith("PermissionError")


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "open(path, 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.listdir(os.path.dirname(path))",
    ],
)
def test_a_file_outside_cannot_be_touched(tmp_path, attempt):
    secret = tmp_path / "secret"
    secret.write_text("kept")
    assert refused(f"path = {str(secret)!r}\n{attempt}")
    assert secret.read_text() == "kept"


def test_the_reference_cannot_be_read():
    assert refused(f"open({solutions_lib.__file__!r})")


def test_the_child_holds_no_reference_and_no_secret(monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    look = """
import gc, types
gc.unfreeze()
homes = {f.__module__ or "" for f in gc.get_objects() if isinstance(f, types.FunctionType)}
[h for h in homes if h.startswith(("solutions_lib", "bayes_course.exercises"))], "LMS_TOKEN" in os.environ
"""
    assert run(look, threads=63)["shown"] == "([], False)"


def test_the_scratch_folder_works_and_is_removed():
    ran = run("open('a', 'w').write('x'); import scipy.signal, decimal; print(os.getcwd())")
    assert ran["error"] == ""
    assert "[]" in run("os.listdir()")["shown"]
    assert not Path(ran["output"].strip()).exists()


def test_no_connection_can_be_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(f"\0bayes-test-{os.getpid()}")
        local.listen()
        address = server.getsockname()
        assert refused(f"socket.create_connection({address})")
        assert refused(f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})")
        assert refused(f"socket.socket(socket.AF_UNIX).connect({local.getsockname()!r})")
        assert run(f"socket.create_connection({address})", confined=False)["error"] == ""


def test_another_process_cannot_be_signalled_or_read():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        assert refused(f"os.kill({other.pid}, 9)")
        assert refused(f"open('/proc/{other.pid}/environ')")
        assert refused(f"import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid})")
        assert other.poll() is None
        other.communicate(b"\n")


def test_limits_cannot_be_raised_and_processes_cannot_be_started():
    assert run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")["error"]
    assert refused("os.fork()")
    assert run("import subprocess; subprocess.run(['true'])")["error"]


def test_allowed_processes_are_counted_and_none_is_left(tmp_path):
    start = "import subprocess, time\npids = [subprocess.Popen(['sleep', '60']).pid for _ in range({})]\n"
    pids = json.loads(run(start.format(2) + "pids", processes=2)["shown"])
    with pytest.raises(Stopped, match="more than 2 processes"):
        run(start.format(4) + "time.sleep(5)", processes=2)
    assert not alive(pids)


def alive(pids):
    return [
        p for p in psutil.process_iter(["status"]) if p.pid in pids and p.info["status"] != "zombie"
    ]


def test_threads_and_disk_are_capped():
    threads = "import threading, time\nfor _ in range(8): threading.Thread(target=time.sleep, args=[9]).start()"
    with pytest.raises(Stopped, match="more than 4 threads"):
        run(f"{threads}\ntime.sleep(5)", threads=4, folder_mb=2)
    with pytest.raises(Stopped, match="more than 2 MB of files"):
        files = "for n in range(9): open(str(n), 'wb').write(bytes(10**6))"
        run(f"import time\n{files}\ntime.sleep(5)", threads=4, folder_mb=2)


def test_without_confinement_grading_stops_and_says_why(room, tmp_path):
    room.hand_in("ada")
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}

    def grade(*options):
        command = [*COMMAND, "grade", *options]
        return subprocess.run(
            command, cwd=room.root, env=environment, capture_output=True, text=True
        )

    stopped = grade()
    assert stopped.returncode == 1
    assert "cannot be confined here: Unable to find libseccomp" in stopped.stderr
    assert room.export()["ada"]["status"] == "not_graded"
    assert grade("--unconfined").returncode == 0
    assert room.export()["ada"]["status"] == "awaiting_manual"


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests are running as an ordinary user")
def test_an_ordinary_user_is_confined_too(released):
    with tempfile.TemporaryDirectory() as home:
        room = Classroom(shutil.copytree(released.root, Path(home, "course")))
        room.hand_in("ada", marginal=f"open({str(room.root / '.course_seed')!r})\nmarginal = 1")
        for path in (Path(home), *Path(home).rglob("*")):
            os.chown(path, 65534, 65534)
        # The one right kept is to read a Python that is installed under root's home.
        user = "--reuid=65534 --regid=65534 --clear-groups --inh-caps=+dac_read_search"
        command = ["setpriv", *user.split(), "--ambient-caps=+dac_read_search", *COMMAND, "grade"]
        subprocess.run(command, cwd=room.root, env=os.environ | {"HOME": home}, check=True)
        assert room.cell_scores()["ada", MARGINALS, "test_sum_out"] == 1
        graded = room.path("autograded/ada", MARGINALS).read_text()
        assert "PermissionError" in graded
