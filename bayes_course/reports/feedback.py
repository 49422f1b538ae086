"""A page for each student and assignment."""

from dataclasses import dataclass
from pathlib import Path

from ..gradebook.exercise_scores import ExerciseScore, exercise_scores
from ..gradebook.records import Records
from ..gradebook.work import Grade
from ..grading.results import NotebookResult
from ..pages.rendering import render
from ..pages.shown import Shown, answer_in, graded_cells


@dataclass(frozen=True)
class Section:
    """One notebook. `written` has the answers that a person marks, by cell id."""

    notebook: NotebookResult
    counted: list[ExerciseScore]
    practice: list[ExerciseScore]
    written: dict[str, Shown]
    loose_comments: list[tuple[str, str]]

    @property
    def tried(self) -> list[ExerciseScore]:
        return [mark for mark in self.practice if mark.kind != "blank"]


def _section(
    grade: Grade, notebook: NotebookResult, comments: dict[str, str], folder: Path
) -> Section:
    counted: list[ExerciseScore] = []
    practice: list[ExerciseScore] = []
    for mark in exercise_scores(grade, notebook, comments):
        is_aside = mark.is_practice and not (mark.comment or mark.extra)
        (practice if is_aside else counted).append(mark)
    answered = [mark.cell for mark in counted if mark.is_written and mark.cell.answer]
    graded = graded_cells(folder, notebook.name) if answered else []
    written = {cell.id: answer_in(graded, cell.id) or Shown(cell.answer) for cell in answered}
    return Section(notebook, counted, practice, written, _loose_comments(notebook, comments))


def _loose_comments(notebook: NotebookResult, comments: dict[str, str]) -> list[tuple[str, str]]:
    """Comments on cells that no test or score is about."""
    shown, start = {cell.answer_id for cell in notebook.cells}, f"{notebook.name}/"
    here = {
        key.removeprefix(start): text for key, text in comments.items() if key.startswith(start)
    }
    return [(cell, text) for cell, text in here.items() if cell not in shown]


def feedback_page(records: Records, grade: Grade, comments: dict[str, str], group: str = "") -> str:
    student, name = grade.student.id, grade.assignment.name
    notebooks = records.notebooks(name, student) if grade.score is not None else []
    folder = records.course.autograded(student, name)
    sections = [_section(grade, notebook, comments, folder) for notebook in notebooks]
    extra = sum(mark.extra for section in sections for mark in section.counted)
    return render("feedback.html", grade=grade, sections=sections, extra=extra, group=group)
