"""An assignment's notebooks and cells in the gradebook.

nbgrader's own step refuses any added or removed cell once grading has begun. This one refuses
only a removal that would lose what a person entered.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader import api, utils

from .. import cells
from ..cells import Cell
from ..database import history
from ..database.history import Change
from ..database.tables import RESULTS
from ..errors import CourseError
from ..grading.frozen import Frozen
from .score_overrides import has_own_mark
from .work import Outdated, rescaled


def stage_structure(gradebook: api.Gradebook, release: Frozen) -> None:
    """Bring the cells and their points into line with the release. The caller commits."""
    assignment = _find(gradebook, release.assignment)
    if assignment is None:
        assignment = api.Assignment(name=release.assignment, course_id=gradebook.course_id)
        gradebook.db.add(assignment)
    known = {notebook.name: notebook for notebook in assignment.notebooks}
    changes: list[Change] = []
    with gradebook.db.no_autoflush:
        for template in release.templates:
            notebook = known.pop(template.name, None)
            if notebook is None:
                notebook = api.Notebook(name=template.name, assignment=assignment)
                gradebook.db.add(notebook)
            notebook.kernelspec = json.dumps(template.released["metadata"].get("kernelspec", {}))
            changes += _stage_cells(gradebook, notebook, from_dict(template.master))
        for notebook in known.values():
            if any(
                _is_marked(gradebook, row) for row in (*notebook.grade_cells, *notebook.task_cells)
            ):
                raise CourseError(
                    f"{notebook.name}.ipynb is no longer in source/, and has marks. Put it back "
                    "or, if you renamed it, give it that name again."
                )
            changes += _stage_cells(gradebook, notebook, [])
            for row in (*notebook.submissions, notebook):
                gradebook.db.delete(row)
    if any(isinstance(row, api.Grade) for row in gradebook.db.deleted):
        # Even if this release is taken back, those scores are gone, and must be made again.
        results = RESULTS.update().filter_by(assignment=release.assignment, redo=None)
        gradebook.db.execute(results.values(redo=Outdated.RELEASE.name))
    history.log(gradebook.db, changes)


def has_structure(gradebook: api.Gradebook, name: str, masters: dict[str, list[Cell]]) -> bool:
    """Whether the gradebook has just these notebooks, with these points and these locked cells."""
    assignment = _find(gradebook, name)
    stored = {n.name: _outline_of_rows(n) for n in (assignment.notebooks if assignment else ())}
    return stored == {notebook: _outline(master) for notebook, master in masters.items()}


def follows(gradebook: api.Gradebook, release: Frozen) -> bool:
    masters = {template.name: template.master for template in release.templates}
    return has_structure(gradebook, release.assignment, masters)


def is_registered(gradebook: api.Gradebook, name: str) -> bool:
    assignment = _find(gradebook, name)
    return bool(assignment and assignment.notebooks)


def _find(gradebook: api.Gradebook, name: str) -> api.Assignment | None:
    return gradebook.db.query(api.Assignment).filter_by(name=name).one_or_none()


def _outline(master: Iterable[Cell]) -> set[tuple[str, Any]]:
    outline: set[tuple[str, Any]] = set()
    for cell in master:
        if cells.points(cell) is not None:
            outline.add((cells.grade_id(cell), cells.points(cell)))
        if cell["cell_type"] == "code" and utils.is_locked(from_dict(cell)):
            outline.add((cells.grade_id(cell), cells.text(cell)))
    return outline


def _outline_of_rows(notebook: api.Notebook) -> set[tuple[str, Any]]:
    points = {(row.name, row.max_score) for row in (*notebook.grade_cells, *notebook.task_cells)}
    locked = [row for row in notebook.source_cells if row.locked and row.cell_type == "code"]
    return points | {(row.name, row.source) for row in locked}


def _rows(cell: NotebookNode) -> dict[type, dict[str, Any]]:
    """The rows that stand for a cell, by table."""
    graded = {"max_score": cells.points(cell), "cell_type": cell.cell_type}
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
            "checksum": cells.marks(cell).get("checksum"),
        }
    return rows


def _stage_cells(
    gradebook: api.Gradebook, notebook: api.Notebook, master: list[NotebookNode]
) -> list[Change]:
    stored = (*notebook.grade_cells, *notebook.task_cells, *notebook.solution_cells)
    known = {(type(row), row.name): row for row in (*stored, *notebook.source_cells)}
    changes: list[Change] = []
    for cell in master:
        for table, columns in _rows(cell).items():
            row = known.pop((table, cells.grade_id(cell)), None)
            if row is None:
                gradebook.db.add(table(name=cells.grade_id(cell), notebook=notebook, **columns))
                continue
            if "max_score" in columns and columns["max_score"] != row.max_score:
                changes += _rescale_marks(row, columns["max_score"])
            for column, value in columns.items():
                setattr(row, column, value)
    for row in known.values():
        changes += _remove(gradebook, notebook, row)
    return changes


def _change(grade: api.Grade, before: float | None, after: float | None, reason: str) -> Change:
    return Change(grade.assignment.name, grade.student.id, grade.name, before, after, reason)


def _score(grade: api.Grade) -> float | None:
    score: float | None = grade.auto_score if grade.manual_score is None else grade.manual_score
    return score


def _rescale_marks(cell: Any, points: float) -> Iterator[Change]:
    """A person's mark keeps its share of the points. A mark out of 0 has none: it is asked anew."""
    reason = f"the cell went from {cell.max_score:g} to {points:g} points"
    for grade in cell.grades:
        if grade.manual_score is None:
            continue
        before = grade.manual_score
        if cell.max_score:
            grade.manual_score = rescaled(before, cell.max_score, points)
        else:
            grade.manual_score, grade.needs_manual_grade = None, True
        yield _change(grade, before, grade.manual_score, reason)


def _is_marked(gradebook: api.Gradebook, row: Any) -> bool:
    return any(
        grade.extra_credit or has_own_mark(gradebook.db, grade.id, grade.manual_score)
        for grade in getattr(row, "grades", None) or []
    )


def _remove(gradebook: api.Gradebook, notebook: api.Notebook, row: Any) -> list[Change]:
    grades = getattr(row, "grades", None) or []
    comments = getattr(row, "comments", None) or []
    if _is_marked(gradebook, row) or any(comment.manual_comment for comment in comments):
        raise CourseError(
            f"{notebook.name} no longer has the cell {row.name}, which has manual scores or "
            "comments. Put it back (0 points will do), or clear them in the formgrader."
        )
    changes = [_change(grade, _score(grade), None, "the cell was removed") for grade in grades]
    for gone in (*grades, *comments, row):
        gradebook.db.delete(gone)
    return changes
