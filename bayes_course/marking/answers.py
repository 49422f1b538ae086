"""The class's answers to the questions that a person marks. A group's is one answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coursekit.lesson import Role, squeezed

from .. import cells
from ..cells import Cell
from ..files import digest
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..grading.frozen import Template
from ..grading.graded_notebook import STANDS_FOR, inert
from ..pages.shown import Shown, answer_in, graded_cells, shown
from ..submissions.groups import group_of
from ..submissions.students import Student
from .marks import Slot, slots
from .questions import Question

# A student's own cells, by the heading above them.
_Sections = dict[str, list[Shown]]


def state_of(marks: Iterable[tuple[float | None, str]]) -> str:
    """Stands for some scores and comments, so that a change to them can be noticed."""
    return digest([repr(list(marks))])[:16]


@dataclass
class Answer:
    """`rest` is the student's other work in that notebook, which the answer may speak of.

    In a project, `cells` has all their work under the question's heading, and `rest` the whole.
    """

    question: Question
    cells: list[Shown]
    rest: list[Shown]
    students: list[Student] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.slots[0].id

    @property
    def project(self) -> tuple[str, str] | None:
        """The same for all the parts of one project."""
        whose = min(student.id for student in self.students)
        return (self.question.template.name, whose) if self.question.is_of_a_project else None

    @cached_property
    def fingerprint(self) -> str:
        """Of what the student wrote, as the formgrader has it. A plot may differ in each run."""
        pictures = (p for cell in self.cells if not cell.is_code for p in cell.pictures.values())
        texts = (cell.text if cell.is_code else inert(cell.text) for cell in self.cells)
        return digest([*texts, *pictures])[:16]

    @property
    def state(self) -> str:
        return state_of((slot.score, slot.comment) for slot in self.slots)

    @property
    def is_waiting(self) -> bool:
        most = self.question.points + 1e-9
        return any(slot.pending or (slot.score or 0) > most for slot in self.slots)


@dataclass(frozen=True)
class Withheld:
    """An answer that cannot be marked on a page. It `is_settled` if it needs no mark."""

    student: Student
    question: Question
    why: str
    is_settled: bool = False


def written_answers(
    records: Records, assignment: str, asked: list[Question]
) -> tuple[list[Answer], dict[str, Withheld]]:
    """The answers, in no order that tells whose they are; and those withheld, by slot id."""
    everyone = {grade.student.id: grade for grade in records.grades(assignment)}
    teams = group_of(records.db, assignment)
    answers: dict[tuple[str, str, str], Answer] = {}
    withheld = {}
    projects: dict[tuple[Path, str], _Sections] = {}
    for question in asked:
        for slot in slots(records.db, assignment, question.template.name, question.part.id):
            grade = everyone[slot.student]
            folder = records.course.autograded(slot.student, assignment)
            found = _withheld(grade, question) or _read(
                folder, grade.student, question, slot, projects
            )
            if isinstance(found, Withheld):
                withheld[slot.id] = found
                continue
            whose = f"group {teams[slot.student]}" if slot.student in teams else slot.id
            answer = answers.setdefault((question.key, whose, found.fingerprint), found)
            answer.students.append(grade.student)
            answer.slots.append(slot)
    return list(answers.values()), withheld


def _withheld(grade: Grade, question: Question) -> Withheld | None:
    if grade.status in (Status.EXCUSED, Status.DROPPED, Status.NO_SUBMISSION) or grade.overridden:
        return Withheld(grade.student, question, grade.note, is_settled=True)
    for adjustment in grade.work.adjustments:
        if adjustment.subject == question.key:
            return Withheld(grade.student, question, adjustment.note, is_settled=True)
    if grade.needs_grading or (grade.work.summary and not grade.work.summary.graded):
        return Withheld(grade.student, question, grade.note)
    return None


def _read(
    folder: Path,
    student: Student,
    question: Question,
    slot: Slot,
    projects: dict[tuple[Path, str], _Sections],
) -> Answer | Withheld:
    """`projects` keeps those read so far, so that their parts share one copy of each plot."""
    notebook = graded_cells(folder, question.template.name)
    answer = answer_in(notebook, question.part.id)
    if not notebook or not (answer or question.is_task):
        why = "The notebook in autograded/ cannot be read. Run `bayes-course grade --force`."
        return Withheld(student, question, why)
    if slot.automatic is not None and not slot.pending:
        return Withheld(student, question, "The answer is now blank.", is_settled=True)
    if question.is_of_a_project:
        key = folder, question.template.name
        if key not in projects:
            projects[key] = _sections(notebook, question.template)
        sections = projects[key]
        whole = [cell for title, own in sections.items() for cell in (Shown(f"## {title}"), *own)]
        return Answer(question, sections[question.part.section], whole)
    if answer is None:
        return Answer(question, _own_work(notebook, question), [])
    astray = [c for c in notebook if c["metadata"].get(STANDS_FOR) == question.part.id]
    rest = [cell for cell in notebook if cell not in astray]
    if slot.automatic is None and squeezed(answer.text) == question.part.squeezed:
        if astray:
            return Answer(question, [shown(astray[0])], _own_work(rest, question))
        why = "The cell is empty, but a document in submitted/ may hold the answer."
        return Withheld(student, question, f"{why} Use the formgrader.", not slot.pending)
    return Answer(question, [answer, *map(shown, astray)], _own_work(rest, question))


def _sections(notebook: list[Cell], template: Template) -> _Sections:
    """Work under a heading that has no question goes with the question before, or the first."""
    parts = template.lesson.parts
    given = {part.text for part in parts}
    sections: _Sections = {part.section: [] for part in parts if part.points is not None}
    headings = {p.text: p.section for p in parts if p.role == Role.TEXT and p.section in sections}
    section = next(iter(sections))
    for cell in notebook:
        section = headings.get(cells.text(cell), section)
        if cells.text(cell) not in given:
            sections[section].append(shown(cell))
    return sections


def _own_work(notebook: list[Cell], question: Question) -> list[Shown]:
    given = {part.text for part in question.template.lesson.parts}
    return [
        shown(cell)
        for cell in notebook
        if cells.text(cell) not in given and cells.grade_id(cell) != question.part.id
    ]
