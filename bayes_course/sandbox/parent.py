"""The grader's side of a child: ask, wait within the limits, and trust nothing in the reply."""

import contextlib
import errno
import os
import pickle
from typing import Any, Self

import psutil

from coursekit.calls import too_slow, unfinished
from coursekit.running.executor import CRASHED, OutOfTime, Stopped, Task
from coursekit.running.requests import Enter, Renew, Request

from ..errors import CourseError
from ..limits import MB, UNCHARGED
from . import scratch, wire
from .launch import Launched, Policy, launch
from .meter import TICK, Meter

_CHUNK = 1 << 16
_MAX_REPLY = 16 * MB
# A child that has used more than this would leave its next notebook less than the limits promise.
_USED_SECONDS, _USED_MEMORY = 2, 16 * MB
_NO_ROOM = os.strerror(errno.ENOSPC).encode()


class Sandbox:
    """The runner's executor for one hand-in. `flags` has what its notebook reached for."""

    def __init__(self, policy: Policy) -> None:
        self.policy, self.limits = policy, policy.limits
        self.files: dict[str, bytes] = {}
        self.flags: dict[str, None] = {}
        self.output_limit = self.limits.output_characters
        self._spent = 0.0
        self.next_task(Task())
        self._stack = contextlib.ExitStack()
        self._handed_in = 0
        self._child: Launched | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type | None, *details: object) -> None:
        if not error:
            self.release()
        self.stop()

    @property
    def running(self) -> bool:
        return self._child is not None

    def next_notebook(self, files: dict[str, bytes]) -> None:
        """It gets the last one's child if that is as good as new, and has the same files."""
        self._spent = 0.0
        if self._child and (self._child.spawned or files != self.files or not self._renewed()):
            self.release()
        self.files, self.flags = files, {}

    def _renewed(self) -> bool:
        child = self._child
        if child is None or self.flags:
            return False
        self.next_task(Task())
        with contextlib.suppress(Stopped, psutil.Error):
            return self.ask(Renew()) is True and (child.spawned or self._has_its_limits_left())
        return False

    def _has_its_limits_left(self) -> bool:
        """The kernel counts from the fork. A spawned child's are counted from each `start`."""
        return (
            sum(self._process.cpu_times()[:2]) < _USED_SECONDS
            and self._process.memory_info().vms - self._memory_at_start.vms < _USED_MEMORY
        )

    def start(self) -> None:
        self._within_notebook_limit(0)
        with contextlib.ExitStack() as stack:
            child = stack.enter_context(launch(self.policy))
            child.connection.settimeout(TICK)
            for name in scratch.fill(child.scratch, self.files):
                self.flags[f"left out a file that cannot be named {name[:40]!r}"] = None
            self._handed_in = scratch.size(child.scratch) if self.files else 0
            try:
                self._exchange(child, Enter(self.output_limit, self.policy.private), watch=False)
            except Stopped:
                raise CourseError("The process for a student's code did not start.") from None
            self._process = psutil.Process(child.pid)
            self._memory_at_start = self._process.memory_info()
            self._child, self._stack = child, stack.pop_all()

    def release(self) -> None:
        """Be done with the child. Unlike `stop`, this lets a spawned one be used again."""
        child = self._child
        try:
            if child and child.spawned:
                child.is_clean = self._renewed()
        finally:
            self.stop()

    def stop(self) -> None:
        self._child = None
        self._stack.close()

    def next_task(self, task: Task) -> None:
        self._task, self._task_spent = task, 0.0
        self._request_limit = task.seconds or self.limits.exercise_seconds

    @property
    def _charged(self) -> bool:
        """A slow answer's further calls must not use up the time of the answers below it."""
        return self._task.charged and self._task_spent < self._request_limit

    def ask(self, request: Request) -> Any:
        """Raises Stopped if the child dies or passes a limit."""
        assert self._child is not None
        try:
            self._within_notebook_limit(0)
            if self._task_spent > (in_all := self._task.patience * self._request_limit):
                raise OutOfTime(too_slow(in_all))
            return self._exchange(self._child, request, watch=True)
        except Stopped:
            self.stop()
            raise

    def _exchange(self, child: Launched, request: Request, watch: bool) -> Any:
        connection, meter = child.connection, Meter(child.pid)
        unsent, reply = memoryview(pickle.dumps(request)), bytearray()
        try:
            while not wire.is_whole(reply):
                with contextlib.suppress(TimeoutError):
                    while unsent:
                        unsent = unsent[connection.send(unsent) :]
                    reply += connection.recv(_CHUNK) or _hung_up()
                if len(reply) > _MAX_REPLY:
                    raise Stopped("It gave back far too much data.")
                if watch and meter.tick():
                    self._enforce(meter.seconds, child)
            if _NO_ROOM in reply and scratch.is_full(child.scratch):
                raise scratch.no_room()
            result, flags = wire.unpack(reply)
            for flag in flags[:5]:
                self.flags[str(flag)[:250]] = None
        except (OSError, ValueError, TypeError, LookupError, RecursionError, psutil.Error):
            raise Stopped(CRASHED) from None
        finally:
            seconds = meter.total() if watch else TICK
            # The rest counts a little, or a notebook that crashes often could run for hours.
            self._spent += seconds if self._charged or not watch else seconds * UNCHARGED
            self._task_spent += seconds
        return result

    def _within_notebook_limit(self, seconds: float) -> None:
        if self._spent + seconds > self.limits.notebook_seconds:
            limit = self.limits.notebook_seconds
            raise OutOfTime(f"The notebook as a whole ran past its limit of {limit:g} seconds.")

    def _enforce(self, seconds: float, child: Launched) -> None:
        limits = self.limits
        if seconds > self._request_limit:
            raise Stopped(unfinished(self._request_limit))
        self._within_notebook_limit(seconds if self._charged else 0)
        process, at_start = self._process, self._memory_at_start
        if child.spawned and process.memory_info().rss - at_start.rss > limits.memory_mb * MB:
            raise Stopped(f"It used more than {limits.memory_mb:g} MB of memory.")
        if process.num_threads() > limits.threads + 1:
            raise Stopped(f"It started more than {limits.threads} threads.")
        if limits.processes and _group_size(child) > limits.processes + 1:
            raise Stopped(f"It started more than {limits.processes} processes.")
        used = scratch.size(child.scratch) + scratch.nameless_size(child.pid)
        if used - self._handed_in > limits.folder_mb * MB:
            raise Stopped(f"It wrote more than {limits.folder_mb:g} MB of files.")


def _hung_up() -> bytes:
    raise ConnectionError


def _group_size(child: Launched) -> int:
    if child.spawned:  # it has no group of its own
        return 1 + len(psutil.Process(child.pid).children(recursive=True))
    size = 0
    for pid in psutil.pids():
        with contextlib.suppress(OSError):
            size += os.getpgid(pid) == child.pid
    return size
