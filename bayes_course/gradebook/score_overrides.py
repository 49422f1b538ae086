"""A void or an exercise's adjusted score, shown in the formgrader as a manual score.

nbgrader has one place for that and for a marker's own mark, so the mark is kept aside meanwhile.
"""

import math
from collections.abc import Iterable, Iterator

import sqlalchemy as sql
from sqlalchemy.orm import Session

from ..database import history
from ..database.queries import SET_MANUAL_SCORE, by_cell
from ..database.tables import OVERRIDES, replace_rows, rows_of
from .work import Assignment, Grade, rescaled

_GRADES = sql.text(f"""
    SELECT grade.id, student_id, notebook.name || '/' || base_cell.name AS cell, auto_score,
        manual_score, needs_manual_grade, override, out_of, mark, pending, exercise
    FROM {by_cell("grade")} LEFT JOIN {OVERRIDES.name} AS kept ON kept.grade = grade.id
    WHERE assignment.name = :name AND (override IS NOT NULL OR base_cell.name IN :cells)
    """).bindparams(sql.bindparam("cells", expanding=True, type_=sql.String))


def _rows(database: Session, name: str, cells: Iterable[str] = ()) -> list[sql.Row]:
    """The grades that have an override, and those of these cells."""
    if not cells and not database.scalar(sql.select(OVERRIDES.c.grade).limit(1)):
        return []
    return list(database.execute(_GRADES, {"name": name, "cells": list(cells)}))


def _own_mark(row: sql.Row, points: float) -> tuple[float | None, bool]:
    """The mark that the grade would have with no adjustment, and whether that is pending."""
    mark, pending = row.manual_score, bool(row.needs_manual_grade)
    # Unless a marker has typed another since, the manual score is the override.
    is_set = row.override is not None and mark is not None
    if is_set and math.isclose(mark, rescaled(row.override, row.out_of, points), abs_tol=1e-9):
        mark = None if row.mark is None else rescaled(row.mark, row.out_of, points)
        pending = pending or bool(row.pending)
    return (None, row.auto_score is None) if mark is None else (mark, pending)


def marks_under_overrides(
    database: Session, assignment: Assignment
) -> Iterator[tuple[str, str, float | None, bool]]:
    """Each one's student, cell, mark, and whether it is pending."""
    for row in _rows(database, assignment.name):
        yield row.student_id, row.cell, *_own_mark(row, assignment.points[row.cell])


def has_own_mark(database: Session, grade_id: str, manual_score: float | None) -> bool:
    for kept in rows_of(database, OVERRIDES, grade=grade_id):
        if kept.override == manual_score:
            return kept.mark is not None
    return manual_score is not None


def write_overrides(database: Session, assignment: Assignment, grades: list[Grade]) -> None:
    by_student = {grade.student.id: grade.work for grade in grades}
    cells = {a.cell for work in by_student.values() for a in work.adjustments if a.cell}
    for row in _rows(database, assignment.name, cells):
        work, points = by_student[row.student_id], assignment.points[row.cell]
        adjustment = next((a for a in work.adjustments if a.subject == row.cell), None)
        mark, pending = _own_mark(row, points)
        if adjustment and work.scores:
            score = work.scores[row.cell].mark
            stored = row.manual_score, row.override, row.out_of, bool(row.needs_manual_grade)
            if stored == (score, score, points, False):
                continue
            kept = {"override": score, "out_of": points, "mark": mark, "pending": pending}
            replace_rows(
                database, OVERRIDES, [kept | {"exercise": adjustment.exercise}], grade=row.id
            )
            mark, pending, exercise, reason = score, False, adjustment.exercise, adjustment.note
        elif row.override is not None:
            replace_rows(database, OVERRIDES, [], grade=row.id)
            exercise, reason = row.exercise, "undone"
        else:
            continue
        database.execute(SET_MANUAL_SCORE, {"id": row.id, "score": mark, "pending": pending})
        before, after = (row.auto_score if s is None else s for s in (row.manual_score, mark))
        change = history.Change(assignment.name, row.student_id, exercise, before, after, reason)
        history.log(database, [change])
