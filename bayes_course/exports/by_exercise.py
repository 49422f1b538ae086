"""The export with a row for each student and exercise."""

from collections.abc import Iterator
from typing import NamedTuple

from ..gradebook.exercise_scores import exercise_scores
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from .plain import Export, as_csv


class ExerciseRow(NamedTuple):
    """`score` is before any late penalty, and None until a person has marked the answer."""

    notebook: str
    exercise: str
    score: float | None
    max_score: float
    mistake: str
    comment: str


def by_exercise(records: Records, assignments: list[str]) -> Export:
    rows: list[tuple[object, ...]] = []
    notes = []
    for name in assignments:
        comments = records.comments(name)
        for grade in records.grades(name):
            student = grade.student.id
            if grade.overridden or (grade.assignment.is_recorded and grade.score is not None):
                whole = "", "(whole assignment)", grade.score, grade.assignment.max_score
                rows.append((student, name, *whole, "", grade.note))
            elif grade.score is not None:
                rows += [
                    (student, name, *row)
                    for row in exercise_rows(records, grade, comments[student])
                ]
            elif grade.status == Status.NOT_GRADED:
                notes.append(f"  {student}, {name}: left out. {grade.note}")
    content = as_csv(("student_id", "assignment", *ExerciseRow._fields), rows)
    return Export([content], [f"Rows: {len(rows)}, before any late penalty.", *notes])


def exercise_rows(
    records: Records, grade: Grade, comments: dict[str, str]
) -> Iterator[ExerciseRow]:
    """In the order of the notebooks."""
    left, points = dict(grade.work.scores or {}), grade.assignment.points
    for notebook in records.notebooks(grade.assignment.name, grade.student.id):
        for each in (
            e for e in exercise_scores(grade, notebook, comments) if left.pop(e.key, None)
        ):
            cell, score = each.cell, None if each.score is None else each.entered.earned
            comment = f"{each.comment} {each.adjustment.note if each.adjustment else ''}".strip()
            mistake = cell.verdict.mistake if cell.verdict else ""
            yield ExerciseRow(notebook.name, cell.name, score, points[each.key], mistake, comment)
    for key, entered in sorted(left.items()):  # what plain nbgrader graded has no details of ours
        notebook_name, _, cell_id = key.partition("/")
        score = None if entered.score is None else entered.earned
        yield ExerciseRow(notebook_name, cell_id, score, points[key], "", comments.get(key, ""))
