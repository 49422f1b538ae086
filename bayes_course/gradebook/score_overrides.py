"""Voids and overrides of one exercise, written as nbgrader's manual scores.

So the formgrader shows them. The mark that each one covers is kept, for when it is undone.
"""

import math
from dataclasses import dataclass

import sqlalchemy as sql

from ..database import history
from ..database.queries import POINTS, SET_MANUAL_SCORE, by_cell
from ..database.tables import COVERED
from .adjustments import Adjustment, Database, Kind, in_force, recorded

_GRADES = f"""
    SELECT grade.id, student_id, notebook.name || '/' || base_cell.name AS subject, base_cell.name,
        auto_score, manual_score, needs_manual_grade, {POINTS} AS points,
        covered.laid, covered.out_of, covered.mark, covered.pending, covered.exercise
    FROM {by_cell("grade")}
    LEFT JOIN bayes_course_covered AS covered ON covered.grade = grade.id
    WHERE assignment.name = :name AND base_cell.name IN :cells"""


@dataclass(frozen=True)
class _Mark:
    """A manual score, and whether a person has yet to look at the answer."""

    score: float | None
    pending: bool


def cover(
    database: Database, assignment: str, student: str = "", undone: Adjustment | None = None
) -> None:
    """Bring the manual scores into line with the adjustments. The caller commits."""
    adjustments = [each for each in recorded(database, assignment) if each.cell]
    cells = {each.cell for each in (*adjustments, undone) if each and each.cell}
    if not cells:
        return
    query = sql.text(f"{_GRADES} AND student_id = :student" if student else _GRADES)
    query = query.bindparams(sql.bindparam("cells", list(cells), expanding=True))
    for grade in database.execute(query, {"name": assignment, "student": student}).all():
        adjustment = in_force(adjustments, grade.student_id).get(grade.subject)
        if adjustment:
            _lay(database, assignment, grade, adjustment)
        elif grade.laid is not None:
            database.execute(COVERED.delete().filter_by(grade=grade.id))
            _set(database, assignment, grade, _own_mark(grade), grade.exercise, "undone")


def cover_all(database: Database) -> None:
    """A mark that was entered over an adjustment goes beneath it."""
    for assignment in {each.assignment for each in recorded(database) if each.cell}:
        cover(database, assignment)


def own_score(database: Database, grade_id: str, manual_score: float | None) -> float | None:
    """What a marker entered for a grade that has this manual score."""
    covered = database.execute(COVERED.select().filter_by(grade=grade_id)).one_or_none()
    return covered.mark if covered and covered.laid == manual_score else manual_score


def _lay(database: Database, assignment: str, grade: sql.Row, adjustment: Adjustment) -> None:
    score = grade.points
    if adjustment.kind == Kind.EXERCISE:
        score = rescaled(adjustment.value, adjustment.out_of, grade.points)
    is_laid = (grade.manual_score, grade.laid, grade.out_of) == (score, score, grade.points)
    if is_laid and not grade.needs_manual_grade:
        return
    own = _own_mark(grade)
    database.execute(COVERED.delete().filter_by(grade=grade.id))
    kept = {"mark": own.score, "pending": own.pending, "exercise": adjustment.exercise}
    database.execute(
        COVERED.insert(), {"grade": grade.id, "laid": score, "out_of": grade.points} | kept
    )
    reason = f"{'voided' if adjustment.kind == Kind.VOID else 'set'}: {adjustment.reason}"
    _set(database, assignment, grade, _Mark(score, False), adjustment.exercise, reason)


def _own_mark(grade: sql.Row) -> _Mark:
    """The mark that the grade would have with no adjustment."""
    score, pending = grade.manual_score, bool(grade.needs_manual_grade)
    if _is_still_covered(grade):
        score = None if grade.mark is None else rescaled(grade.mark, grade.out_of, grade.points)
        pending = pending or grade.pending
    return _Mark(None, grade.auto_score is None) if score is None else _Mark(score, pending)


def _is_still_covered(grade: sql.Row) -> bool:
    if grade.laid is None or grade.manual_score is None:
        return False
    laid = rescaled(grade.laid, grade.out_of, grade.points)
    return math.isclose(grade.manual_score, laid, abs_tol=1e-9)


def rescaled(score: float, out_of: float, points: float) -> float:
    """A manual score keeps its share when a release changes the cell's points."""
    if out_of == points:
        return score
    return round(score * points / out_of, 10) if out_of else 0


def _set(
    database: Database, assignment: str, grade: sql.Row, mark: _Mark, exercise: str, reason: str
) -> None:
    database.execute(
        SET_MANUAL_SCORE, {"id": grade.id, "score": mark.score, "pending": mark.pending}
    )
    before, after = (grade.auto_score if s is None else s for s in (grade.manual_score, mark.score))
    change = history.Change(assignment, grade.student_id, exercise, before, after, reason)
    history.log(database, [change])
