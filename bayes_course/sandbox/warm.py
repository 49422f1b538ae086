"""The warm process: it imports the libraries once, then forks a child for each hand-in.

It never sees a hand-in, so no student's work is in the memory that the next child inherits.
"""

import contextlib
import ctypes
import gc
import json
import os
import resource
import signal
import socket
import sys
import tempfile
import threading
from pathlib import Path
from typing import NoReturn, Protocol

import psutil

from coursekit.running.host import warm_session
from coursekit.running.session import Session

from ..limits import MB, UNCHARGED, Limits
from . import scratch
from .child import forget_the_grader, serve, silence

_PR_SET_CHILD_SUBREAPER, _MADV_COLLAPSE = 36, 25


class Place(Protocol):
    scratch: Path

    def enter(self) -> str: ...


class Unconfined:
    def __init__(self, home: Path) -> None:
        self.scratch = home

    def enter(self) -> str:
        return str(self.scratch)


def _place(
    hidden: list[str] | None, private: list[str], processes: bool, cleanup: contextlib.ExitStack
) -> Place:
    home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="bayes-"))).resolve()
    if hidden is None:
        return Unconfined(home)
    from .confinement import Confinement  # which fails where there is no libseccomp

    return Confinement(home, hidden, private, processes, cleanup)


def _make_forking_cheap() -> None:
    gc.freeze()  # or each child's collector would copy every page of the libraries
    # Huge pages leave less to map at each fork. A kernel before 6.1 refuses, which does no harm.
    madvise = ctypes.CDLL(None).madvise
    for region in psutil.Process().memory_maps(grouped=False):
        if region.perms == "rw-p" and region.path in ("[anon]", "[heap]"):
            start, end = (int(address, 16) for address in region.addr.split("-"))
            madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)


def _limit(limits: Limits, memory_in_use: int) -> None:
    for kind, most in (
        (resource.RLIMIT_AS, memory_in_use + int(limits.memory_mb * MB)),
        (resource.RLIMIT_FSIZE, int(limits.file_mb * MB)),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
        # The grader stops a child long before this, which ends one whose grader has died.
        (resource.RLIMIT_CPU, int(limits.notebook_seconds / UNCHARGED) + 10),
    ):
        allowed = resource.getrlimit(kind)[1]
        if allowed != resource.RLIM_INFINITY:
            most = min(most, allowed)
        resource.setrlimit(kind, (most, most))


def _be_child(
    descriptor: int, session: Session, place: Place, limits: Limits, memory: int
) -> NoReturn:
    try:
        os.setpgid(0, 0)
        connection = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptor)
        silence()
        _limit(limits, memory)
        folder = place.enter()
        os.closerange(3, descriptor)
        os.closerange(descriptor + 1, 256)
        serve(connection, session, folder)
    finally:
        os._exit(0)


def _end(pid: int) -> None:
    """Kill a child and all that it started, and wait, so that none writes after the emptying."""
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)


def _serve(control: socket.socket, session: Session, place: Place) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # to wait for grandchildren too
    threading.stack_size(MB)  # stacks count as memory, and are 8 MB each by default
    forget_the_grader()
    _make_forking_cheap()
    memory = psutil.Process().memory_info().vms
    while True:
        request, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
        if not descriptors:
            return
        limits = Limits(**json.loads(request))
        if (pid := os.fork()) == 0:
            _be_child(descriptors[0], session, place, limits, memory)
        try:
            os.close(descriptors[0])
            control.send(b"%d" % pid)
            control.recv(1)  # the grader is done with this child, or has died
        finally:
            _end(pid)
            scratch.empty(place.scratch)


def main(
    control: socket.socket, hidden: list[str] | None, private: list[str], processes: bool
) -> None:
    """Tells the grader the scratch folder, or the problem, and then serves it."""
    session = warm_session()
    os.umask(0o022)  # a child may be another user. The temporary folder keeps all others out.
    with contextlib.ExitStack() as cleanup:
        try:
            place = _place(hidden, private, processes, cleanup)
        except (ImportError, OSError, RuntimeError) as error:
            full = getattr(error, "errno", None) in scratch.FULL
            control.send(json.dumps({"problem": str(error)[:1000], "full": full}).encode())
            return
        control.send(json.dumps({"scratch": str(place.scratch)}).encode())
        _serve(control, session, place)


if __name__ == "__main__":
    descriptor, *settings = json.loads(sys.argv.pop())
    with contextlib.suppress(ConnectionError):
        main(socket.socket(fileno=descriptor), *settings)
    os._exit(0)  # tearing the libraries down would only keep the grader waiting
