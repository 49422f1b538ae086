"""Inside the process that runs a student's notebooks. It holds no expected value and no seed."""

import os
import pickle
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

from coursekit.running.host import Host, warm_session
from coursekit.running.requests import Enter, Request
from coursekit.running.session import Session

from . import wire

_COURSE_FILES = (
    "source",
    "submitted",
    "autograded",
    "gradebook.db",
    ".course_seed",
    ".released",
    "exercises",
)
_READING = {"open", "os.listdir", "os.scandir"}


class Watch:
    """Notes attempts to reach the reference. It is confinement that makes them fail."""

    def __init__(self, scratch: str) -> None:
        self.scratch = scratch
        self.private: tuple[str, ...] = ("bayes_course",)
        self.seen: list[str] = []

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in self.private:
            self.seen.append(f"tried to import {name}")
            raise ImportError(f"{name} is the course's reference, which an answer cannot use")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _READING and isinstance(arguments[0], str | Path):
            path, private = os.path.abspath(arguments[0]), {*self.private, *_COURSE_FILES}
            for allowed in (self.scratch, sys.prefix, sys.base_prefix):
                if path.startswith(allowed):
                    path, private = path.removeprefix(allowed), {*self.private}
            if private.intersection(path.split(os.sep)):
                self.seen.append(f"tried to read {str(arguments[0])[-200:]}")


class Child(Host):
    """A host in a scratch folder, with a watch on what its code reaches for."""

    def __init__(self, session: Session, scratch: str) -> None:
        super().__init__(session)
        self._scratch = scratch
        self._watch = Watch(scratch)
        sys.meta_path.insert(0, self._watch)

    def answer(self, request: Request) -> Any:
        if isinstance(request, Enter):
            return self._start(request.output_limit, request.private)
        return super().answer(request)

    def _start(self, output_limit: int, private: tuple[str, ...]) -> None:
        self.enter(self._scratch, output_limit)
        tempfile.tempdir = os.environ["HOME"] = self._scratch
        self._watch.private = ("bayes_course", *private)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        self._watch.audit(event, arguments)
        super().audit(event, arguments)


def forget_the_grader() -> None:
    """So that `Watch` sees an import of it. Call this once all that is needed of it is loaded."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "bayes_course"]:
        del sys.modules[name]


def silence() -> None:
    """Cut off the three standard streams, which C code writes to behind Python's back."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def serve(connection: socket.socket, session: Session, scratch: str) -> None:
    """Answer requests until the grader hangs up."""
    child, requests = Child(session, scratch), connection.makefile("rb")
    while requests.peek(1):
        result = child.answer(pickle.load(requests))
        connection.sendall(wire.pack([result, child._watch.seen[:5]]))


def serve_spawned(connection: socket.socket, scratch: str) -> None:
    """The entry of a child on a system with no fork."""
    silence()
    os.environ.update(NBGRADER_EXECUTION="autograde", MPLBACKEND="agg")
    session = warm_session()
    forget_the_grader()
    serve(connection, session, scratch)
