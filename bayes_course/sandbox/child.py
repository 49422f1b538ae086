"""Inside the process that runs a student's notebook. It holds no expected value and no seed."""

import base64
import io
import json
import os
import pickle
import random
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coursekit.calls import call_each
from coursekit.session import Session
from coursekit.values import plain

_PRIVATE_PACKAGES = ("solutions_lib", "bayes_course")
_COURSE_FILES = ("source", "submitted", "autograded", "gradebook.db", ".course_seed")


class Watch:
    """Notes attempts to reach the reference. It is confinement that makes them fail."""

    def __init__(self, scratch: str) -> None:
        self.scratch = scratch
        self.seen: list[str] = []

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in _PRIVATE_PACKAGES:
            self.seen.append(f"tried to import {name}")
            raise ImportError(f"{name} is the course's reference, which an answer cannot use")

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and isinstance(arguments[0], str | Path):
            path, private = os.path.abspath(arguments[0]), {*_PRIVATE_PACKAGES, *_COURSE_FILES}
            for allowed in (self.scratch, sys.prefix, sys.base_prefix):
                if path.startswith(allowed):
                    path, private = path.removeprefix(allowed), {*_PRIVATE_PACKAGES}
            if private.intersection(path.split(os.sep)):
                self.seen.append(f"tried to read {str(arguments[0])[-200:]}")


class Child:
    """Each public method is a request that the grader can make."""

    def __init__(self, session: Session, scratch: str) -> None:
        self._session, self._scratch = session, scratch
        self._watch = Watch(scratch)
        self._tested: dict[str, Any] = {}

    def start(self, files: dict[str, bytes], output_limit: int) -> None:
        os.chdir(self._scratch)
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        tempfile.tempdir = os.environ["HOME"] = self._scratch
        sys.path.append(self._scratch)
        sys.stdin = io.StringIO()
        self._session.output_limit = output_limit
        # The same hand-in must draw the same numbers.
        random.seed(0)
        np.random.seed(0)
        self._session.stand_in_for_coursekit()
        for name in [name for name in sys.modules if name.startswith(_PRIVATE_PACKAGES)]:
            del sys.modules[name]
        sys.meta_path.insert(0, self._watch)
        sys.addaudithook(self._watch.audit)

    def run(self, source: str, is_test: bool, unless_defined: str, keep_plots: bool) -> Any:
        if unless_defined in self._session.namespace:
            source = ""
        ran = self._session.run(source, is_test)
        plots = [_png(number) for number in plt.get_fignums()[:10]] if keep_plots else []
        plt.close("all")
        return {**vars(ran), "plots": plots}

    def call(self, name: str, inputs: list[tuple[Any, ...]]) -> Any:
        if name not in self._session.namespace:
            return None
        self.remember(name)
        return [vars(outcome) for outcome in call_each(self._session.namespace[name], inputs)]

    def remember(self, name: str) -> None:
        self._tested[name] = self._session.namespace.get(name)

    def swap(self) -> bool:
        """Exchange each tested function with what its name means now. Says whether any differ."""
        namespace, tested = self._session.namespace, self._tested
        self._tested = {name: namespace.get(name) for name in tested}
        namespace.update(tested)
        return any(function is not self._tested[name] for name, function in tested.items())

    def value(self, name: str) -> Any:
        return plain(self._session.namespace.get(name))


def _png(number: int) -> str:
    picture = io.BytesIO()
    plt.figure(number).savefig(picture, format="png", bbox_inches="tight")
    return base64.b64encode(picture.getvalue()).decode()


def silence() -> None:
    """Cut off the three standard streams, which C code writes to behind Python's back."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def serve(connection: socket.socket, session: Session, scratch: str) -> None:
    """Answer requests until the grader hangs up. Replies are lines of JSON, never pickles."""
    child, requests = Child(session, scratch), connection.makefile("rb")
    while requests.peek(1):
        method, arguments = pickle.load(requests)
        result = getattr(child, method)(*arguments)
        connection.sendall(json.dumps([result, child._watch.seen[:5]]).encode() + b"\n")


def serve_spawned(connection: socket.socket, scratch: str) -> None:
    """The entry of a child on a system with no fork."""
    silence()
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    plt.switch_backend("agg")
    serve(connection, Session(), scratch)
