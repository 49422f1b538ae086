"""The instructor's notebook, as the frame that a hand-in is rebuilt on."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from coursekit.store import Check

from .. import cells
from ..cells import Cell
from . import code


class Role(Enum):
    TEXT = auto()
    ILLUSTRATION = auto()
    GIVEN = auto()
    ANSWER = auto()
    WRITTEN = auto()
    TEST = auto()


@dataclass(frozen=True)
class Part:
    """One cell. `released` is as students got it, and `code` includes any hidden tests.

    An answer has the `names` that its worked solution defines. A test, or a task, has the index
    of the `answer` that it is about, and a `check` if it is one of our exercises.
    """

    role: Role
    released: Cell
    code: str
    section: str
    names: frozenset[str] = frozenset()
    answer: int | None = None
    check: Check | None = None

    @property
    def id(self) -> str:
        return cells.grade_id(self.released)

    @property
    def points(self) -> float | None:
        marks = cells.marks(self.released)
        return float(marks.get("points", 0)) if marks.get("grade") or marks.get("task") else None


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    key: str
    metadata: dict[str, Any]
    parts: list[Part]


def _role(cell: Cell) -> Role:
    marks = cells.marks(cell)
    if cell["cell_type"] != "code":
        return Role.WRITTEN if marks.get("solution") else Role.TEXT
    if marks.get("solution"):
        return Role.ANSWER
    if marks.get("grade"):
        return Role.TEST
    return Role.ILLUSTRATION if cells.is_illustration(cell) else Role.GIVEN


def make_parts(
    source: list[Cell], master: list[Cell], released: list[Cell], checks: Mapping[str, Check]
) -> list[Part]:
    roles = [_role(cell) for cell in source]
    defined = [
        code.read(cells.text(cell)).defines if role in (Role.ANSWER, Role.GIVEN) else frozenset()
        for cell, role in zip(source, roles, strict=True)
    ]
    times_defined = Counter(name for names in defined for name in names)
    ids = [cells.grade_id(cell) for cell in source]
    parts, section, answer = [], "", None
    for index, (cell, role) in enumerate(zip(source, roles, strict=True)):
        if role is Role.TEXT:
            section = [section, *re.findall(r"^## (.+)", cells.text(cell), re.MULTILINE)][-1]
        extra: dict[str, Any] = {}
        if role is Role.ANSWER:
            answer = index
            telling = frozenset(name for name in defined[index] if times_defined[name] == 1)
            extra["names"] = frozenset([ids[index]]) if ids[index] in checks else telling
        elif name := cells.tested_exercise(cell):
            extra = {"answer": ids.index(name), "check": checks[name]}
        elif role is Role.TEST:
            extra["answer"] = answer
        parts.append(Part(role, released[index], cells.text(master[index]), section, **extra))
    return parts
