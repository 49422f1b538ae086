"""The class's answers to the questions that a person marks. A group's is one answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coursekit.lesson import squeezed

from .. import cells
from ..cells import Cell
from ..files import digest
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..grading.graded_notebook import inert
from ..pages.shown import Shown, answer_in, graded_cells, shown
from ..submissions.groups import group_of
from ..submissions.students import Student
from .marks import Slot, slots
from .questions import Question


def state_of(marks: Iterable[tuple[float | None, str]]) -> str:
    """Stands for some scores and comments, so that a change to them can be noticed."""
    return digest([repr(list(marks))])[:16]


@dataclass
class Answer:
    """`rest` is the student's other work in that notebook, which the answer may speak of."""

    question: Question
    cells: list[Shown]
    rest: list[Shown]
    students: list[Student] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.slots[0].id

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
    for question in asked:
        for slot in slots(records.db, assignment, question.template.name, question.part.id):
            grade = everyone[slot.student]
            folder = records.course.autograded(slot.student, assignment)
            found = _withheld(grade, question) or _read(folder, grade.student, question, slot)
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


def _read(folder: Path, student: Student, question: Question, slot: Slot) -> Answer | Withheld:
    notebook = graded_cells(folder, question.template.name)
    answer = answer_in(notebook, question.part.id)
    if not notebook or not (answer or question.is_task):
        why = "The notebook in autograded/ cannot be read. Run `bayes-course grade --force`."
        return Withheld(student, question, why)
    if slot.automatic is not None and not slot.pending:
        return Withheld(student, question, "The answer is now blank.", is_settled=True)
    if answer is None:
        return Answer(question, _own_work(notebook, question), [])
    if slot.automatic is None and squeezed(answer.text) == question.part.squeezed:
        why = "The cell is empty, but a document in submitted/ may hold the answer."
        return Withheld(student, question, f"{why} Use the formgrader.", not slot.pending)
    return Answer(question, [answer], _own_work(notebook, question))


def _own_work(notebook: list[Cell], question: Question) -> list[Shown]:
    given = {part.text for part in question.template.lesson.parts}
    return [
        shown(cell)
        for cell in notebook
        if cells.text(cell) not in given and cells.grade_id(cell) != question.part.id
    ]
