"""Each hand-in's result: its scores in nbgrader's tables, and its details in one of ours.

Both are written in one short transaction, so a killed run leaves nothing half-recorded.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple, Self

import sqlalchemy as sql

from ..course import Course
from ..grading.job import Graded
from ..grading.results import NotebookResult, Summary, dump_notebooks, load_notebooks
from .scores import save_scores
from .tables import RESULTS


class Stamp(NamedTuple):
    """What a result was made from: the course's version, and the hand-in's."""

    version: str
    handin: str


class Records:
    def __init__(self, course: Course) -> None:
        self.gradebook = course.gradebook()
        self.engine = self.gradebook.engine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.gradebook.close()

    def _rows(self, assignment: str, *columns: str, student: str = "") -> Iterator[sql.Row]:
        query = sql.select(*(RESULTS.c[name] for name in columns))
        query = query.where(RESULTS.c.assignment == assignment)
        with self.engine.connect() as connection:
            chosen = query.where(RESULTS.c.student == student) if student else query
            return iter(connection.execute(chosen).all())

    def stamps(self, assignment: str) -> dict[str, Stamp]:
        return {r[0]: Stamp(*r[1:]) for r in self._rows(assignment, "student", "version", "handin")}

    def summaries(self, assignment: str) -> dict[str, Summary]:
        rows = self._rows(assignment, "student", "summary")
        return {student: Summary(**json.loads(summary)) for student, summary in rows}

    def notebooks(self, assignment: str, student: str) -> list[NotebookResult]:
        rows = self._rows(assignment, "notebooks", student=student)
        return [notebook for (text,) in rows for notebook in load_notebooks(text)]

    def save(self, assignment: str, student: str, stamp: Stamp, graded: Graded) -> None:
        before = {notebook.name: notebook for notebook in self.notebooks(assignment, student)}
        with self.engine.begin() as connection:
            names = save_scores(connection, assignment, student, graded.notebooks, before)
            now = before | {notebook.name: notebook for notebook in graded.notebooks}
            notebooks = [now[name] for name in sorted(names) if name in now]
            flags = [f"{n.name}: {flag}" for n in notebooks for flag in n.flags]
            summary = vars(graded.summary) | {"flags": flags if graded.summary.graded else []}
            row = {"assignment": assignment, "student": student}
            connection.execute(RESULTS.delete().filter_by(**row))
            details = {"summary": json.dumps(summary), "notebooks": dump_notebooks(notebooks)}
            connection.execute(RESULTS.insert(), row | stamp._asdict() | details)
