"""A source notebook as coursekit's plain data: its cells' roles, and its checks."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from coursekit import store
from coursekit.lesson import Check, Lesson, Part, Role
from coursekit.running import code

from .. import cells
from ..cells import Cell
from ..errors import CourseError
from ..exercises.kinds import Exercise
from ..exercises.problems import Problem
from .split import Split
from .steps import with_steps


def lesson(
    split: Split,
    exercises: Mapping[str, Exercise | Problem],
    seed: int | None = None,
    ready_made: Mapping[str, Check] | None = None,
) -> Lesson:
    """With the visible checks or, given a seed, with the hidden ones and the hidden tests' code.

    `ready_made` has checks to use in place of those that the declarations would make.
    """
    source, made = split.source.cells, ready_made or {}
    declared = {name: made.get(name) or _check(exercises[name], seed) for name in split.tested}
    checks = with_steps(declared, source)
    written = [cells.grade_id(cell) for cell in source if cells.is_written(cell)]
    parts = _parts(split, checks, with_hidden_code=seed is not None)
    title, minutes = cells.title(source, split.name), cells.minutes(source)
    return Lesson(split.name, title, minutes, checks, written, {}, parts)


def _check(exercise: Exercise | Problem, seed: int | None) -> Check:
    try:
        check = exercise.visible() if seed is None else exercise.hidden(seed)
        store.dumps(check)  # here, where a failure can still be put down to its exercise
    except Exception as error:
        kind = "" if isinstance(error, CourseError) else f"{type(error).__name__}: "
        reason = " ".join(f"{kind}{error}".split())
        raise CourseError(f"The declaration of {exercise.name} fails: {reason}") from error
    return check


def _role(cell: Cell) -> Role:
    if cell["cell_type"] != "code":
        return Role.WRITTEN if cells.is_answer(cell) else Role.TEXT
    if cells.is_answer(cell):
        return Role.ANSWER
    if cells.marks(cell).get("grade"):
        return Role.TEST
    return Role.ILLUSTRATION if cells.is_illustration(cell) else Role.GIVEN


def _parts(split: Split, checks: Mapping[str, Check], with_hidden_code: bool) -> list[Part]:
    source = split.source.cells
    ids = [cells.grade_id(cell) for cell in source]
    with_code = (cell for cell in source if _role(cell) in (Role.ANSWER, Role.GIVEN))
    times_defined = Counter(n for cell in with_code for n in code.read(cells.text(cell)).defines)
    parts: list[Part] = []
    section, last_answer = "", None
    for cell, master, released in zip(
        source, split.master.cells, split.released.cells, strict=True
    ):
        role, name = _role(cell), cells.grade_id(cell)
        fields: dict[str, Any] = {}
        if role == Role.TEXT:
            section = [section, *re.findall(r"^## (.+)", released.source, re.MULTILINE)][-1]
        elif role == Role.ANSWER:
            last_answer = len(parts)
            telling = [n for n in code.read(cells.text(cell)).defines if times_defined[n] == 1]
            fields["names"] = [name] if name in checks else sorted(telling)
        elif exercise := cells.tested_exercise(cell):
            fields = {"answer": ids.index(exercise), "exercise": exercise}
        elif role == Role.TEST:
            fields["answer"] = last_answer
        is_run = role in (Role.GIVEN, Role.TEST) and "exercise" not in fields
        if with_hidden_code and is_run and master.source != released.source:
            fields["hidden_code"] = master.source
        cell_id, points = released.get("id", ""), cells.points(cell)
        parts.append(Part(role, released.source, name, cell_id, points, section, **fields))
    return parts
