"""An assignment's notebooks and cells in the gradebook.

nbgrader's own step refuses any added or removed cell once grading has begun. This one refuses
only a removal that would lose what a person entered.
"""

import json
from typing import Any

from nbformat import NotebookNode
from nbgrader import api, utils

from ..cells import grade_id, marks
from ..errors import CourseError


def save_structure(gradebook: api.Gradebook, name: str, masters: dict[str, NotebookNode]) -> None:
    assignment = gradebook.update_or_create_assignment(name)
    known = {notebook.name: notebook for notebook in assignment.notebooks}
    for notebook_name, master in masters.items():
        notebook = known.pop(notebook_name, None)
        if notebook is None:
            notebook = api.Notebook(name=notebook_name, assignment=assignment)
            gradebook.db.add(notebook)
        notebook.kernelspec = json.dumps(master.metadata.get("kernelspec", {}))
        _save_cells(gradebook, notebook, master.cells)
    for notebook in known.values():
        _save_cells(gradebook, notebook, [])
        for row in (*notebook.submissions, notebook):
            gradebook.db.delete(row)
    gradebook.db.commit()


def _rows(cell: NotebookNode) -> dict[type, dict[str, Any]]:
    """The rows that stand for a cell, by table."""
    graded = {"max_score": float(marks(cell).get("points", 0)), "cell_type": cell.cell_type}
    rows: dict[type, dict[str, Any]] = {}
    if utils.is_grade(cell):
        rows[api.GradeCell] = graded
    if utils.is_task(cell):
        rows[api.TaskCell] = graded
    if utils.is_solution(cell):
        rows[api.SolutionCell] = {}
    if rows or utils.is_locked(cell):
        rows[api.SourceCell] = {
            "cell_type": cell.cell_type,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": marks(cell).get("checksum"),
        }
    return rows


def _save_cells(
    gradebook: api.Gradebook, notebook: api.Notebook, cells: list[NotebookNode]
) -> None:
    stored = (*notebook.grade_cells, *notebook.task_cells, *notebook.solution_cells)
    known = {(type(row), row.name): row for row in (*stored, *notebook.source_cells)}
    for cell in cells:
        for table, columns in _rows(cell).items():
            row = known.pop((table, grade_id(cell)), None)
            if row is None:
                gradebook.db.add(table(name=grade_id(cell), notebook=notebook, **columns))
            for column, value in columns.items() if row else ():
                setattr(row, column, value)
    for row in known.values():
        grades = getattr(row, "grades", None) or []
        comments = getattr(row, "comments", None) or []
        if any(g.manual_score is not None or g.extra_credit for g in grades) or any(
            c.manual_comment for c in comments
        ):
            raise CourseError(
                f"{notebook.name} no longer has the cell {row.name}, which has manual scores or "
                "comments. Put it back (0 points will do), or clear them in the formgrader."
            )
        for gone in (*grades, *comments, row):
            gradebook.db.delete(gone)
