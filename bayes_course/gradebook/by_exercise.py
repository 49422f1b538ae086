"""The gradebook's score for each student and exercise, with the mistake and the comment."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import text

from ..database.queries import POINTS, by_cell
from .adjustments import in_force, recorded
from .manual import manual_entries
from .records import Records

_GRADES = f"""
    SELECT student_id, notebook.name, base_cell.name,
        COALESCE(manual_score, auto_score) + COALESCE(extra_credit, 0), {POINTS}
    FROM {by_cell("grade")} WHERE assignment.name = :name"""


class ExerciseScore(NamedTuple):
    """`score` is before any late penalty, and None until a person has marked the answer."""

    notebook: str
    exercise: str
    score: float | None
    max_score: float
    mistake: str
    comment: str


def exercise_scores(records: Records, assignment: str) -> dict[str, list[ExerciseScore]]:
    """By student, in the order of the notebooks."""
    grades: dict[str, dict[tuple[str, str], tuple[float | None, float]]] = defaultdict(dict)
    with records.engine.connect() as connection:
        adjustments = recorded(connection, assignment)
        rows = connection.execute(text(_GRADES), {"name": assignment})
        for student, notebook, cell, score, most in rows:
            grades[student][notebook, cell] = score, most
    entries, scores = manual_entries(records, assignment), {}
    for student, theirs in grades.items():
        comments = {key: entry.comment for key, entry in entries.get(student, {}).items()}
        adjusted = {(a.notebook, a.cell): a.note for a in in_force(adjustments, student).values()}
        found = []
        for notebook in records.notebooks(assignment, student):
            for cell in (c for c in notebook.cells if (notebook.name, c.id) in theirs):
                score, most = theirs.pop((notebook.name, cell.id))
                mistake = cell.verdict.mistake if cell.verdict else ""
                comment = comments.get((notebook.name, cell.answer_id), "")
                comment = f"{comment} {adjusted.get((notebook.name, cell.id), '')}".strip()
                found.append(ExerciseScore(notebook.name, cell.name, score, most, mistake, comment))
        # What plain nbgrader graded has no details of ours.
        for key, points in sorted(theirs.items()):
            found.append(ExerciseScore(*key, *points, "", comments.get(key, "")))
        scores[student] = found
    return scores
