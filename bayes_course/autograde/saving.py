"""Storing a result: its scores in nbgrader's tables, beside any marks, and its details in ours.

nbgrader's own methods commit for every cell, which would take longer than the grading.
"""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from nbgrader.api import new_uuid
from sqlalchemy import Row, select, text
from sqlalchemy.orm import Session

from ..database import history
from ..database.tables import MARKED, RESULTS, replace_rows
from ..files import digest
from ..gradebook.deadlines import time_of_hand_in
from ..gradebook.records import Records
from ..gradebook.work import Inputs, Work
from ..grading.results import CellResult, Graded, NotebookResult, dump_notebooks

# An exercise, with its automatic score before and after, and its points if they changed.
Moved = tuple[str, float | None, float | None, float | None]

_CELLS = """
    SELECT notebook.assignment_id, notebook.name, notebook.id, base_cell.name, base_cell.id, type
    FROM assignment JOIN notebook ON notebook.assignment_id = assignment.id
    LEFT JOIN base_cell ON base_cell.notebook_id = notebook.id WHERE assignment.name = :name"""
_STORED = """
    SELECT submitted_notebook.notebook_id AS released, submitted_notebook.id AS notebook, grade.id,
        cell_id, auto_score, manual_score, needs_manual_grade
    FROM submitted_notebook LEFT JOIN grade ON grade.notebook_id = submitted_notebook.id
    WHERE assignment_id = :submission"""
_ADD_NOTEBOOK = """
    INSERT INTO submitted_notebook (id, assignment_id, notebook_id)
    VALUES (:id, :submission, :released)"""
_SAVE_GRADE = """
    INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)
    VALUES (:id, :notebook, :cell, :score, :pending) ON CONFLICT (cell_id, notebook_id)
    DO UPDATE SET auto_score = :score, needs_manual_grade = :pending"""
_SAVE_COMMENT = """
    INSERT INTO comment (id, notebook_id, cell_id, auto_comment)
    VALUES (:id, :notebook, :cell, :comment) ON CONFLICT (cell_id, notebook_id)
    DO UPDATE SET auto_comment = :comment"""


def _row_id(database: Session, table: str, **columns: str) -> str:
    """The id of the row with these values, which is added if need be."""
    where = " AND ".join(f"{name} = :{name}" for name in columns)
    found = database.scalar(text(f"SELECT id FROM {table} WHERE {where}"), columns)
    if found is None:
        columns = {"id": new_uuid()} | columns
        values = ", ".join(f":{name}" for name in columns)
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values})"
        database.execute(text(insert), columns)
    return str(found or columns["id"])


class NewResult(NamedTuple):
    work: Work
    inputs: Inputs
    graded: Graded


def save_results(records: Records, results: list[NewResult]) -> None:
    """In one short transaction, so that a killed run leaves nothing half-recorded."""
    for result in results:
        _save(records, *result)
    if results:
        records.db.commit()


def _save(records: Records, work: Work, inputs: Inputs, graded: Graded) -> None:
    database, name, student = records.db, work.assignment.name, work.student.id
    rows = database.execute(text(_CELLS), {"name": name}).all()
    notebook_ids, cells = {}, defaultdict(list)
    for _, notebook, notebook_id, *cell in rows:
        notebook_ids[notebook] = notebook_id
        cells[notebook].append(cell)
    before = {n.name: n for n in records.notebooks(name, student) if n.name in notebook_ids}
    _row_id(database, "student", id=student)
    if graded.notebooks:
        submission = _Submission(database, rows[0][0], student)
        for result in graded.notebooks:
            notebook = result.name
            submission.add(notebook_ids[notebook], cells[notebook], result, before.get(notebook))
        submission.write()
        for exercise, old, new, points in submission.moved:
            why = f"{work.outdated}{'' if points is None else f', and it is now out of {points:g}'}"
            history.log(database, [history.Change(name, student, exercise, old, new, why)])
    now = before | {notebook.name: notebook for notebook in graded.notebooks}
    notebooks = [now[each] for each in sorted(now)]
    summary = json.dumps(vars(graded.summary.with_those_of(notebooks)))
    row = inputs._asdict() | {"summary": summary, "notebooks": dump_notebooks(notebooks)}
    row["handed_in"] = time_of_hand_in(work)
    replace_rows(database, RESULTS, [row], assignment=name, student=student)


class _Submission:
    """Gathers the rows of one hand-in, so that each table takes one statement."""

    def __init__(self, database: Session, assignment_id: str, student: str) -> None:
        self.database = database
        self.id = _row_id(
            database, "submitted_assignment", assignment_id=assignment_id, student_id=student
        )
        self.stored: dict[str, list[Row]] = defaultdict(list)
        for row in database.execute(text(_STORED), {"submission": self.id}):
            self.stored[row.released].append(row)
        self.notebooks: list[dict[str, Any]] = []
        self.grades: list[dict[str, Any]] = []
        self.comments: list[dict[str, Any]] = []
        self.moved: list[Moved] = []

    def add(
        self, released: str, cells: list[Any], result: NotebookResult, before: NotebookResult | None
    ) -> None:
        """`released` is the id of the notebook that this is a copy of."""
        rows = self.stored[released]
        notebook = rows[0].notebook if rows else self._new_notebook(released)
        stored = {row.cell_id: row for row in rows if row.id}
        scored = {cell.id: cell for cell in result.cells}
        earlier = {cell.id: cell for cell in before.cells} if before else {}
        for name, cell_id, kind in cells:
            row = {"id": new_uuid(), "notebook": notebook, "cell": cell_id}
            if kind in ("GradeCell", "TaskCell"):
                cell, grade = scored[name], stored.get(cell_id)
                pending, old = cell.score is None, earlier.get(name, cell)
                if grade and grade.manual_score is not None:
                    pending = _needs_second_look(self.database, grade, old, cell)
                elif stored:
                    points = cell.points if cell.points != old.points else None
                    was = grade.auto_score if grade else None
                    self.moved.append((cell.name, was, cell.score, points))
                self.grades.append(row | {"score": cell.score, "pending": pending})
            if kind in ("SolutionCell", "TaskCell"):
                comment = "No response." if name in result.blank else None
                self.comments.append(row | {"comment": comment})

    def _new_notebook(self, released: str) -> str:
        self.notebooks.append({"id": new_uuid(), "submission": self.id, "released": released})
        return str(self.notebooks[-1]["id"])

    def write(self) -> None:
        for statement, rows in (
            (_ADD_NOTEBOOK, self.notebooks),
            (_SAVE_GRADE, self.grades),
            (_SAVE_COMMENT, self.comments),
        ):
            if rows:
                self.database.execute(text(statement), rows)


def _needs_second_look(database: Session, grade: Row, old: CellResult, new: CellResult) -> bool:
    """A manual score stays, but a person should see whether it fits another answer than its own."""
    if old.answer == new.answer and old.pictures in ("", new.pictures):
        return bool(grade.needs_manual_grade)
    was, now = (
        digest([c.answer, c.pictures, repr((grade.manual_score, c.points))]) for c in (old, new)
    )
    if grade.needs_manual_grade:
        return now != database.scalar(select(MARKED.c.digest).filter_by(grade=grade.id))
    replace_rows(database, MARKED, [{"digest": was}], grade=grade.id)
    return True
