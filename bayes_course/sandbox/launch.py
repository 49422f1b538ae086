"""Starting children: forked from the warm process on Linux, spawned afresh elsewhere."""

import contextlib
import json
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from multiprocessing.util import Finalize
from pathlib import Path

from coursekit.running.executor import can_fork

from ..errors import CourseError
from ..limits import Limits
from .scratch import empty, no_room

BUILD_IMAGE = "docker build -t bayes-course -f Containerfile ."
GRADE_IN_CONTAINER = 'docker run --rm --network none -v "${PWD}:/course" bayes-course grade'

# All that a student's code sees of the instructor's environment.
_INHERITED = (
    "PATH",
    "HOME",
    "LANG",
    "TMPDIR",
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "MPLCONFIGDIR",
    "BAYES_COURSE_MIRROR",
)
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "MALLOC_ARENA_MAX": "1",  # or each thread reserves 64 MB of the child's memory
    **_ONE_THREAD,
}
# What one warm process is good for: hidden folders, private packages, and starting processes.
_Settings = tuple[tuple[str, ...] | None, tuple[str, ...], bool]


@dataclass(frozen=True)
class Policy:
    """`hidden` lists the folders to keep from the child. None runs it unconfined.

    `private` names the course's own packages, whose installed copies are closed too.
    """

    limits: Limits
    hidden: tuple[str, ...] | None
    private: tuple[str, ...] = ()


@dataclass
class Launched:
    """The kernel limits the memory of a forked child. That of a `spawned` one must be watched.

    Its user says when it `is_clean`, and so may serve the next.
    """

    connection: socket.socket
    pid: int
    scratch: str
    spawned: bool = False
    is_clean: bool = False


class CannotConfine(CourseError):
    """This system has no way to confine code."""


def cannot_confine(reason: str) -> CannotConfine:
    return CannotConfine(
        f"Students' code cannot be confined here: {reason.rstrip('.')}.\n"
        "Grade in a container (`podman` works in place of `docker`). In the folder that you "
        f"installed bayes-course from, once:\n    {BUILD_IMAGE}\n"
        f"Then in the course folder:\n    {GRADE_IN_CONTAINER}\n"
        "Or run `bayes-course grade --unconfined` if you trust the class."
    )


class _Forker:
    def __init__(self, settings: _Settings) -> None:
        self.settings = settings
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        argument = json.dumps([theirs.fileno(), *settings])
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.warm", argument],
                env={k: v for k, v in os.environ.items() if k in _INHERITED} | _ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # it must outlive a killed grader, to end the child
            )
        # Unlike atexit, this also runs in a pool's worker.
        self.close = Finalize(self, _stop, (self.control, self.process), exitpriority=0)

    @cached_property
    def scratch(self) -> str:
        """Waits until the warm process is ready."""
        report = json.loads(self.control.recv(8192) or "{}")
        if "scratch" in report:
            return str(report["scratch"])
        self.close()
        if not report:
            raise CourseError("The process for students' code did not start.")
        raise no_room() if report["full"] else cannot_confine(report["problem"])

    @contextlib.contextmanager
    def launch(self, limits: Limits) -> Iterator[Launched]:
        scratch = self.scratch
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(
                    self.control, [json.dumps(vars(limits)).encode()], [theirs.fileno()]
                )
            try:
                yield Launched(ours, int(self.control.recv(32)), scratch)
            finally:
                self.control.send(b"-")


def _stop(control: socket.socket, process: "subprocess.Popen[bytes]") -> None:
    control.close()
    process.wait()


def _spawn() -> tuple[Launched, Finalize]:
    """A child, and what ends it."""
    from .child import serve_spawned

    # A spawned process takes no environment of its own. With UTF-8, it reads files as on Linux.
    os.environ.update(_ONE_THREAD, PYTHONHASHSEED="0", PYTHONUTF8="1")
    ours, theirs = socket.socketpair()
    with contextlib.ExitStack() as cleanup, theirs:
        cleanup.enter_context(ours)
        folder = tempfile.TemporaryDirectory(prefix="bayes-", ignore_cleanup_errors=True)
        scratch = cleanup.enter_context(folder)
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=serve_spawned, args=(theirs, scratch), daemon=True)
        process.start()
        cleanup.callback(process.join)
        cleanup.callback(process.kill)
        child = Launched(ours, process.pid or 0, scratch, spawned=True)
        return child, Finalize(child, cleanup.pop_all().close, exitpriority=0)


@contextlib.contextmanager
def _spare_or_spawned() -> Iterator[Launched]:
    """Spawning takes seconds. An unconfined child guards no secret, so students may share it."""
    child, end = vars(_local).pop("spare", None) or _spawn()
    child.is_clean = False
    try:
        yield child
    finally:
        if child.is_clean:
            empty(Path(child.scratch))
            _local.spare = child, end
        else:
            end()


# A Dask worker grades in several threads, and a warm process serves one child at a time.
_local = threading.local()


def warm_up(policy: Policy) -> _Forker | None:
    """This thread's warm process for `policy`, started if need be. None where there is no fork."""
    if not can_fork():
        if policy.hidden is not None:
            raise cannot_confine("that needs Linux")
        return None
    settings = policy.hidden, policy.private, policy.limits.processes > 0
    forker: _Forker | None = getattr(_local, "forker", None)
    if forker is None or forker.settings != settings or forker.process.poll() is not None:
        _local.forker = forker = _Forker(settings)
    return forker


def launch(policy: Policy) -> contextlib.AbstractContextManager[Launched]:
    forker = warm_up(policy)
    return forker.launch(policy.limits) if forker else _spare_or_spawned()
