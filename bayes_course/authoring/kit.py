"""The copy of `coursekit` that goes with an assignment, with its visible checks."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import coursekit
from coursekit import store
from coursekit.lesson import Lesson

from ..exercises.loading import AnyProblem

README = Path(__file__).with_name("student_readme.md")


def with_practice(lesson: Lesson, problems: Iterable[AnyProblem]) -> Lesson:
    own = [p for p in problems if p.belongs_to(lesson.notebook) and not p.quiz]
    return replace(lesson, practice=[problem.for_practice() for problem in own])


def coursekit_files(lessons: list[Lesson]) -> dict[str, bytes]:
    kit = Path(coursekit.__file__).parent
    files = {m.relative_to(kit.parent).as_posix(): m.read_bytes() for m in kit.rglob("*.py")}
    for lesson in lessons:
        files[f"coursekit/checks/{lesson.notebook}.json"] = store.dumps(lesson).encode()
    return files
