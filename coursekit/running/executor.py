"""Where a notebook's code runs: what the runner needs of that place, and the learner's own."""

import contextlib
import multiprocessing
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Protocol

from .. import calls
from .requests import Renew, Request

CRASHED = "It crashed Python or made it exit."


class Stopped(Exception):
    """The child is gone. The message tells the student why."""


class OutOfTime(Stopped):
    """No one request took too long, but all of them together did."""


@dataclass(frozen=True)
class Task:
    """Each request may take `seconds`, or the usual limit, and all of them `patience` times that.

    Only a task that is `charged` uses up the notebook's time.
    """

    seconds: float | None = None
    patience: float = 1
    charged: bool = True


class Executor(Protocol):
    """The children that one notebook runs in: a new one after each that is stopped."""

    output_limit: int

    @property
    def running(self) -> bool: ...

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def next_task(self, task: Task) -> None:
        """Restart the clock, for one cell or exercise."""

    def ask(self, request: Request) -> Any:
        """Raises Stopped if the child dies or passes a limit."""


def _serve(connection: Connection, folder: Path) -> None:
    from .host import Host, warm_session

    os.environ["MPLBACKEND"] = "agg"
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    host = Host(warm_session())
    host.enter(str(folder), PlainChild.output_limit)
    connection.send(None)
    while True:
        connection.send(host.answer(connection.recv()))


def can_fork() -> bool:
    """macOS has the call, but its own libraries may crash in a forked process."""
    return sys.platform == "linux" and hasattr(os, "fork")


@cache
def _context() -> Any:
    os.environ["PYTHONHASHSEED"] = "0"  # so that a set has the order that it has in the grader
    if not can_fork():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([f"{__package__}.host", "coursekit.plots", "scipy.stats"])
    return context


class PlainChild:
    """Runs the learner's own code, in their own folder and with their own rights."""

    output_limit = 10_000

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: Any = None
        self.next_task(Task())

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        self._connection, theirs = _context().Pipe()
        self._process = _context().Process(target=_serve, args=(theirs, self._folder))
        with theirs:
            self._process.start()
        self._connection.recv()

    def move_to(self, folder: Path) -> None:
        """For another notebook, which gets a new process unless this one is as good as new."""
        self._folder = folder
        self.next_task(Task())
        with contextlib.suppress(Stopped):
            if self.running and self.ask(Renew(str(folder))) is not True:
                self.stop()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._connection.close()
        self._process = None

    def next_task(self, task: Task) -> None:
        self._seconds = task.seconds or calls.SECONDS
        self._in_all, self._began = task.patience * self._seconds, time.monotonic()

    def ask(self, request: Request) -> Any:
        if time.monotonic() - self._began > self._in_all:
            self.stop()
            raise OutOfTime(calls.too_slow(self._in_all))
        try:
            self._connection.send(request)
            if self._connection.poll(self._seconds):
                return self._connection.recv()
            cause = calls.unfinished(self._seconds)
        except (EOFError, OSError):
            cause = CRASHED
        self.stop()
        raise Stopped(cause)


class Children:
    """Starting one takes seconds where there is no fork, so each serves many notebooks."""

    def __init__(self) -> None:
        self._idle: list[PlainChild] = []

    @contextlib.contextmanager
    def lend(self, folder: Path) -> Iterator[PlainChild]:
        try:
            child = self._idle.pop()
        except IndexError:
            child = PlainChild(folder)
        try:
            child.move_to(folder)
            yield child
        finally:
            self._idle.append(child)

    def close(self) -> None:
        for child in self._idle:
            child.stop()
