"""Each hand-in's result: its scores in nbgrader's tables, and its details in one of ours.

Both are written in the same short transaction, so a killed run leaves nothing half-recorded.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple, Self

import sqlalchemy as sql

from coursekit.quiz import folded

from ..autograde.saving import save_scores
from ..course import Course
from ..database import history
from ..database.tables import RESULTS, create_tables
from ..grading.copying import copying_flags
from ..grading.results import Graded, NotebookResult, Summary, dump_notebooks, load_notebooks
from ..submissions.deliveries import groups
from .score_overrides import cover

_SCORED = """
    SELECT student_id FROM submitted_assignment AS submission
    JOIN assignment ON assignment.id = submission.assignment_id
    WHERE assignment.name = :name {} AND EXISTS (
        SELECT 1 FROM submitted_notebook WHERE assignment_id = submission.id)"""


class Stamp(NamedTuple):
    """What a result was made from: the release, the hand-in, and the limits and confinement.

    `glance` tells quickly that the hand-in's files have not been touched.
    """

    version: str
    handin: str
    setting: str | None
    glance: str | None


class Entry(NamedTuple):
    """A result to record. `why` completes "the score moved because ..."."""

    assignment: str
    student: str
    stamp: Stamp
    graded: Graded
    why: str


class Records:
    def __init__(self, course: Course) -> None:
        self.gradebook = course.gradebook()
        self.engine = self.gradebook.engine
        create_tables(self.engine)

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

    def stamps(self, assignment: str, student: str = "") -> dict[str, Stamp]:
        rows = self._rows(assignment, "student", *Stamp._fields, student=student)
        return {row[0]: Stamp(*row[1:]) for row in rows}

    def scored_students(self, assignment: str, student: str = "") -> set[str]:
        """Who has scores in nbgrader's own tables, which its `db` commands can remove."""
        query = sql.text(_SCORED.format("AND student_id = :student" if student else ""))
        with self.engine.connect() as connection:
            return set(connection.scalars(query, {"name": assignment, "student": student}))

    def held_students(self, assignment: str, student: str = "") -> set[str]:
        rows = self._rows(assignment, "student", "summary", student=student)
        return {student for student, summary in rows if not json.loads(summary)["graded"]}

    def summaries(self, assignment: str) -> dict[str, Summary]:
        rows = self._rows(assignment, "student", "summary")
        summaries = {student: Summary(**json.loads(summary)) for student, summary in rows}
        # These flags depend on the rest of the class, so they are found here and not stored.
        if quizzes := {student: s.quiz for student, s in summaries.items() if s.quiz}:
            teams = groups(self.gradebook, assignment).values()
            for student, flags in copying_flags(quizzes, self._spellings(), teams).items():
                summaries[student].flags += flags
        return summaries

    def _spellings(self) -> dict[str, set[str]]:
        """What each student might type as their id."""
        query = sql.text("SELECT id, email, lms_user_id, first_name, last_name FROM student")
        with self.engine.connect() as connection:
            rows = [[field or "" for field in row] for row in connection.execute(query)]
        return {
            student: set(map(folded, [student, email, lms_id, first + last, last + first]))
            for student, email, lms_id, first, last in rows
        }

    def notebooks(self, assignment: str, student: str) -> list[NotebookResult]:
        rows = self._rows(assignment, "notebooks", student=student)
        return [notebook for (text,) in rows for notebook in load_notebooks(text)]

    def set_version(self, assignment: str, version: str) -> None:
        """Take every settled result of the assignment to be of this release."""
        settled = RESULTS.update().filter_by(assignment=assignment).where(RESULTS.c.version != "")
        with self.engine.begin() as connection:
            connection.execute(settled.values(version=version))

    def set_glances(self, assignment: str, glances: dict[str, str]) -> None:
        with self.engine.begin() as connection:
            for student, glance in glances.items():
                row = RESULTS.update().filter_by(assignment=assignment, student=student)
                connection.execute(row.values(glance=glance))

    def save(self, entries: list[Entry]) -> None:
        before = [self.notebooks(entry.assignment, entry.student) for entry in entries]
        with self.engine.begin() as connection:
            for entry, notebooks in zip(entries, before, strict=True):
                _save(connection, entry, {notebook.name: notebook for notebook in notebooks})


def _save(connection: sql.Connection, entry: Entry, before: dict[str, NotebookResult]) -> None:
    assignment, student, stamp, graded, why = entry
    names, moved = save_scores(connection, assignment, student, graded.notebooks, before)
    for exercise, old, new, points in moved:
        reason = why if points is None else f"{why}, and it is now out of {points:g}"
        change = history.Change(assignment, student, exercise, old, new, reason)
        history.log(connection, [change])
    cover(connection, assignment, student)
    now = before | {notebook.name: notebook for notebook in graded.notebooks}
    notebooks = [now[name] for name in sorted(names) if name in now]
    summary = vars(graded.summary.with_those_of(notebooks))
    row = {"assignment": assignment, "student": student}
    connection.execute(RESULTS.delete().filter_by(**row))
    details = {"summary": json.dumps(summary), "notebooks": dump_notebooks(notebooks)}
    connection.execute(RESULTS.insert(), row | stamp._asdict() | details)
