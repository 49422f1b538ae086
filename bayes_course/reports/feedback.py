"""A page for each student and assignment."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from coursekit.verdict import NOT_ATTEMPTED, SOLVED

from ..course import Course
from ..gradebook.grades import DROPPED, NO_SUBMISSION, Standing, standings
from ..gradebook.manual import Entries, Entry, manual_entries
from ..gradebook.records import Records
from ..grading.results import CellResult, NotebookResult
from ..pages.rendering import render
from ..pages.shown import Shown, answer_in, graded_cells


@dataclass(frozen=True)
class Marked:
    """A cell's result together with what the instructor entered for it."""

    cell: CellResult
    by_hand: Entry
    comment: str

    @property
    def score(self) -> float | None:
        """Without any extra credit."""
        return self.cell.score if self.by_hand.score is None else self.by_hand.score

    @property
    def extra(self) -> float:
        return self.by_hand.extra_credit or 0.0

    @property
    def is_written(self) -> bool:
        return self.cell.answer_id == self.cell.id

    @property
    def is_practice(self) -> bool:
        return not self.cell.points and not self.is_written

    @property
    def kind(self) -> str:
        status = self.cell.verdict.status if self.cell.verdict else ""
        if self.score is None:
            return "waiting"
        if self.score >= self.cell.points and (self.cell.points or status in (SOLVED, "")):
            return "solved"
        return "partly" if self.score else "blank" if status == NOT_ATTEMPTED else "wrong"

    @property
    def remark(self) -> str:
        """What a right answer is told besides that it is right, which is the first sentence."""
        verdict = self.cell.verdict
        if verdict is None or verdict.status != SOLVED:
            return ""
        return verdict.advice if self.cell.helped else verdict.advice.partition(". ")[2]


def marked(notebook: NotebookResult, entries: Entries) -> list[Marked]:
    def entry(cell_id: str) -> Entry:
        return entries.get((notebook.name, cell_id), Entry())

    return [Marked(cell, entry(cell.id), entry(cell.answer_id).comment) for cell in notebook.cells]


@dataclass(frozen=True)
class Section:
    """One notebook. `written` has the answers that a person marks, by cell id."""

    notebook: NotebookResult
    counted: list[Marked]
    practice: list[Marked]
    written: dict[str, Shown]
    loose_comments: list[tuple[str, str]]

    @property
    def tried(self) -> list[Marked]:
        return [mark for mark in self.practice if mark.kind != "blank"]


def _section(notebook: NotebookResult, entries: Entries, folder: Path) -> Section:
    counted: list[Marked] = []
    practice: list[Marked] = []
    for mark in marked(notebook, entries):
        is_aside = mark.is_practice and not (mark.comment or mark.extra)
        (practice if is_aside else counted).append(mark)
    answered = [mark.cell for mark in counted if mark.is_written and mark.cell.answer]
    graded = graded_cells(folder, notebook.name) if answered else []
    written = {cell.id: answer_in(graded, cell.id) or Shown(cell.answer) for cell in answered}
    return Section(notebook, counted, practice, written, _loose_comments(notebook, entries))


def _loose_comments(notebook: NotebookResult, entries: Entries) -> list[tuple[str, str]]:
    """Comments on cells that no test or score is about."""
    shown = {cell.answer_id for cell in notebook.cells}
    return [
        (cell, entry.comment)
        for (name, cell), entry in entries.items()
        if name == notebook.name and entry.comment and cell not in shown
    ]


def feedback_pages(
    course: Course, records: Records, assignment: str, students: Callable[[str], bool]
) -> Iterator[tuple[Standing, str]]:
    """For each of these students who handed something in, or was excused or given a score."""
    entries = manual_entries(records, assignment)
    for standing in standings(course, records, assignment):
        student = standing.student_id
        if standing.status in (NO_SUBMISSION, DROPPED) or not students(student):
            continue
        theirs, folder = entries.get(student, {}), course.autograded(student, assignment)
        notebooks = records.notebooks(assignment, student) if standing.score is not None else []
        sections = [_section(notebook, theirs, folder) for notebook in notebooks]
        extra = sum(mark.extra for section in sections for mark in section.counted)
        yield standing, render("feedback.html", standing=standing, sections=sections, extra=extra)
