"""Writing one hand-in's scores into nbgrader's tables, leaving alone what a person entered.

nbgrader's own methods commit for every cell, which would take longer than the grading.
"""

from collections import defaultdict
from typing import Any

from nbgrader.api import new_uuid
from sqlalchemy import Connection, Row, select, text

from ..database.tables import MARKED
from ..files import digest
from ..grading.results import CellResult, NotebookResult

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


def _row_id(connection: Connection, table: str, **columns: str) -> str:
    """The id of the row with these values, which is added if need be."""
    where = " AND ".join(f"{name} = :{name}" for name in columns)
    found = connection.scalar(text(f"SELECT id FROM {table} WHERE {where}"), columns)
    if found is None:
        columns = {"id": new_uuid()} | columns
        values = ", ".join(f":{name}" for name in columns)
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values})"
        connection.execute(text(insert), columns)
    return str(found or columns["id"])


def save_scores(
    connection: Connection,
    assignment: str,
    student: str,
    results: list[NotebookResult],
    before: dict[str, NotebookResult],
) -> tuple[set[str], list[Moved]]:
    """Returns the names of the assignment's notebooks, and the recorded scores that moved."""
    rows = connection.execute(text(_CELLS), {"name": assignment}).all()
    notebook_ids = {row[1]: row[2] for row in rows}
    cells = defaultdict(list)
    for _, notebook, _, *cell in rows:
        cells[notebook].append(cell)
    _row_id(connection, "student", id=student)
    if not results:
        return set(notebook_ids), []
    submission = _Submission(connection, rows[0][0], student)
    for result in results:
        submission.add(
            notebook_ids[result.name], cells[result.name], result, before.get(result.name)
        )
    submission.write()
    return set(notebook_ids), submission.moved


class _Submission:
    """Gathers the rows of one hand-in, so that each table takes one statement."""

    def __init__(self, connection: Connection, assignment_id: str, student: str) -> None:
        self.connection = connection
        self.id = _row_id(
            connection, "submitted_assignment", assignment_id=assignment_id, student_id=student
        )
        self.stored: dict[str, list[Row]] = defaultdict(list)
        for row in connection.execute(text(_STORED), {"submission": self.id}):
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
                    pending = _needs_second_look(self.connection, grade, old, cell)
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
                self.connection.execute(text(statement), rows)


def _needs_second_look(
    connection: Connection, grade: Row, old: CellResult, new: CellResult
) -> bool:
    """A manual score stays, but a person should see whether it fits another answer than its own."""
    if old.answer == new.answer and old.pictures in ("", new.pictures):
        return bool(grade.needs_manual_grade)
    was, now = (
        digest([c.answer, c.pictures, repr((grade.manual_score, c.points))]) for c in (old, new)
    )
    if grade.needs_manual_grade:
        return now != connection.scalar(select(MARKED.c.digest).filter_by(grade=grade.id))
    connection.execute(MARKED.delete().filter_by(grade=grade.id))
    connection.execute(MARKED.insert(), {"grade": grade.id, "digest": was})
    return True
