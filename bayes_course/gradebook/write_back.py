"""Copying what was derived into nbgrader's own columns, for the formgrader and its API.

A copy that is out of date changes no export.
"""

import contextlib
import warnings
from collections import defaultdict
from datetime import datetime

import sqlalchemy as sql
from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy.orm import Session

from ..database import history
from ..database.queries import SUBMITTED_NOTEBOOKS
from ..database.tables import COPIED_DATES, RESULTS, replace_rows
from .dates import CLASS
from .deadlines import time_of_hand_in
from .reading import submission_rows
from .records import Records
from .score_overrides import write_overrides
from .work import Grade

_PENALTIES = sql.text(f"""
    SELECT student_id, submitted_notebook.id, notebook.name, late_submission_penalty AS penalty
    FROM {SUBMITTED_NOTEBOOKS} JOIN notebook ON notebook.id = submitted_notebook.notebook_id
    WHERE assignment.name = :name""")
_SET_PENALTY = sql.text(
    "UPDATE submitted_notebook SET late_submission_penalty = :penalty WHERE id = :id"
)


def write_scores(records: Records, name: str) -> None:
    """The adjusted exercises and the late penalties. The caller commits."""
    if grades := records.grades(name):
        write_overrides(records.db, grades[0].assignment, grades)
        _write_penalties(records.db, name, grades)


def _write_penalties(database: Session, name: str, grades: list[Grade]) -> None:
    stored = defaultdict(list)
    for row in database.execute(_PENALTIES, {"name": name}):
        stored[row.student_id].append(row)
    for grade in (grade for grade in grades if not grade.late.advice):
        student, late = grade.student.id, grade.late
        for row in stored[student]:
            if (penalty := late.penalties.get(row.name) or None) != row.penalty:
                database.execute(_SET_PENALTY, {"id": row.id, "penalty": penalty})
        before = round(sum(row.penalty or 0 for row in stored[student]), 4)
        after, why = round(sum(late.penalties.values()), 4), str(late).lower() or "not late"
        why += f". {late.slip}".removesuffix(".") if late.slip else ""
        history.log(database, [history.Change(name, student, "late penalty", before, after, why)])


def _as_nbgrader_reads_it(timestamp: str) -> datetime | None:
    """The formgrader takes work for ungraded unless its column has the time in the latest file."""
    with contextlib.suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        return parse_utc(timestamp) if timestamp else None
    return None


def write_dates(records: Records, name: str) -> list[str]:
    """The caller commits. Returns a sentence if this undoes a due date set in the formgrader."""
    database, dates, work = records.db, records.dates(name), records.work(name)
    submissions, assignments = api.SubmittedAssignment.__table__, api.Assignment.__table__
    for student, row in submission_rows(database, name).items():
        theirs = work[student]
        time = (
            _as_nbgrader_reads_it(theirs.attempts[0].timestamp)
            if theirs.attempts
            else row.timestamp
        )
        now = {"timestamp": time, "extension": theirs.extension}
        if now != {"timestamp": row.timestamp, "extension": row.extension}:
            database.execute(submissions.update().filter_by(id=row.id), now)
        if theirs.inputs and (time := time_of_hand_in(theirs)) != theirs.recorded_time:
            result = RESULTS.update().filter_by(assignment=name, student=student)
            database.execute(result, {"handed_in": time})
    if dates.copied != dates.given:
        rows = [{"student": student, "date": date} for student, date in dates.given.items()]
        replace_rows(database, COPIED_DATES, rows, assignment=name)
    stored = database.scalar(sql.select(assignments.c.duedate).filter_by(name=name))
    if stored == dates.due:
        return []
    database.execute(assignments.update().filter_by(name=name), {"duedate": dates.due})
    if dates.copied.get(CLASS) in (None, stored):
        return []
    return [
        f"{name}: the due date set in the formgrader is not used, because c.Deadlines.due in "
        "nbgrader_config.py wins. Change it there."
    ]
