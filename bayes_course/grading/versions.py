"""Fingerprints of all that a grade depends on, so that only what changed is graded again."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import coursekit
import solutions_lib

from ..places import PACKAGE

LESSON_MODULES = PACKAGE / "exercises"


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()


def _code(*folders: Path) -> str:
    files = [file for folder in folders for file in sorted(folder.glob("*.py"))]
    return digest(file.read_text(encoding="utf-8") for file in files)


@cache
def grader_version() -> str:
    """The code that runs and scores a hand-in."""
    return _code(PACKAGE / "grading", PACKAGE / "sandbox", Path(coursekit.__file__).parent)


def checks_version(course: Path) -> str:
    """The code that checks are made from."""
    return _code(LESSON_MODULES, Path(solutions_lib.__file__).parent, course / "exercises")
