"""The markers' saved files back into the gradebook. A mark that is in doubt is refused."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy.orm import Session

from ..database import history
from ..errors import CourseError
from ..gradebook.records import Records
from ..submissions.students import Student
from .answers import Answer, state_of, written_answers
from .marks import Receipt, receipts, save_mark, save_receipt
from .questions import Question, released_questions
from .saved import LONGEST_COMMENT, Mark, read_saved

_AGAIN = "Mark it again on a new page."


@dataclass
class Read:
    """Counts of answers. Those `known` had that mark already, or a later one by that marker."""

    entered: int = 0
    known: int = 0
    waiting: int = 0
    refused: list[str] = field(default_factory=list)
    not_needed: list[str] = field(default_factory=list)


def read_marks(records: Records, assignment: str, files: list[Path], overwrite: bool) -> Read:
    """With `overwrite`, a file's mark replaces one that someone else has entered since."""
    saved = {file: read_saved(file, assignment) for file in files}
    asked = released_questions(records.course, assignment)
    found, withheld = written_answers(records, assignment, asked)
    answers = {slot.id: answer for answer in found for slot in answer.slots}
    read, offered = Read(), defaultdict(list)
    for file, marks in saved.items():
        if marks and not any(mark.id in answers or mark.id in withheld for mark in marks):
            raise CourseError(f"{file} has no answer of this class. Is it from another course?")
    for mark in _latest([mark for marks in saved.values() for mark in marks]):
        if mark.score is None and not mark.comment:
            continue
        if mark.id in answers:
            offered[answers[mark.id].id].append(mark)
        elif held := withheld.get(mark.id):
            lines = read.not_needed if held.is_settled else read.refused
            lines.append(f"{_whose([held.student], held.question)}: {held.why}")
        else:
            read.refused.append(f"{mark.marker}'s answer {mark.id[:8]} has left the gradebook.")
    settled = set()
    earlier = receipts(records.db, assignment)
    for answer_id, marks in offered.items():
        answer, receipt = answers[answer_id], earlier.get(answer_id)
        if _is_known(marks, answer, receipt, overwrite):
            read.known += 1
        elif why := _objection(marks, answer, receipt, overwrite):
            read.refused.append(f"{_whose(answer.students, answer.question)}: {why}")
        else:
            _enter(records.db, assignment, marks[0], answer)
            settled.add(answer_id)
    records.db.commit()
    read.entered = len(settled)
    read.waiting = sum(answer.is_waiting and answer.id not in settled for answer in found)
    read.waiting += sum(not held.is_settled for held in withheld.values())
    read.refused, read.not_needed = sorted(set(read.refused)), sorted(set(read.not_needed))
    return read


def _latest(marks: list[Mark]) -> list[Mark]:
    """Each marker's last word on each answer."""
    in_order = sorted(marks, key=lambda mark: mark.made)
    return list({(mark.marker, mark.id): mark for mark in in_order}.values())


def _whose(students: list[Student], question: Question) -> str:
    names = (f"{student.shown_name} ({student.id})" for student in students)
    return f"{', '.join(sorted(names))}, {question.part.id}"


def _is_known(marks: list[Mark], answer: Answer, receipt: Receipt | None, overwrite: bool) -> bool:
    def is_recorded(mark: Mark) -> bool:
        entered = {(slot.score, slot.comment) for slot in answer.slots}
        return entered == {(mark.score, mark.comment)} and not answer.is_waiting

    def was_read(mark: Mark) -> bool:
        return receipt is not None and receipt.marker == mark.marker and mark.made <= receipt.made

    return all(is_recorded(mark) or (was_read(mark) and not overwrite) for mark in marks)


def _objection(marks: list[Mark], answer: Answer, receipt: Receipt | None, overwrite: bool) -> str:
    points = answer.question.points
    for mark in marks:
        if mark.fingerprint != answer.fingerprint:
            return f"The answer has changed since {mark.marker} saw it. {_AGAIN}"
        if mark.points != points:
            return (
                f"{mark.marker} marked it out of {mark.points}, and it is now {points:g}. {_AGAIN}"
            )
        if mark.score is None:
            return f"{mark.marker} left a comment, but no score."
        if not 0 <= mark.score <= points:
            return f"{mark.marker} gave {mark.score}, and a mark must be from 0 to {points:g}."
        if len(mark.comment) > LONGEST_COMMENT:
            return f"{mark.marker}'s comment is over {LONGEST_COMMENT:,} characters."
    if len({(mark.score, mark.comment) for mark in marks}) > 1:
        differing = " and ".join(_gave(mark) for mark in marks)
        return f"{differing}, and they differ. Read only the file that should count."
    if overwrite or any(_may_replace(mark, answer, receipt) for mark in marks):
        return ""
    now = " and ".join({f"{s.score:g}": None for s in answer.slots if s.score is not None})
    return (
        f"{_gave(marks[0])}, but another mark or comment has been entered since (score: "
        f"{now or 'none'}). That stands, unless you add --overwrite."
    )


def _gave(mark: Mark) -> str:
    return f"{mark.marker} gave {mark.score:g}{' with a comment' if mark.comment else ''}"


def _may_replace(mark: Mark, answer: Answer, receipt: Receipt | None) -> bool:
    """A marker may replace what their page showed them, or their own earlier mark."""
    is_own = receipt is not None and receipt.stands_for(mark.marker, answer.state)
    return is_own or mark.state == answer.state


def _enter(database: Session, assignment: str, mark: Mark, answer: Answer) -> None:
    assert mark.score is not None
    score, exercise, why = float(mark.score), answer.question.part.id, f"marked by {mark.marker}"
    for slot in answer.slots:
        save_mark(database, slot, score, mark.comment)
        if slot.score is not None:
            moved = history.Change(assignment, slot.student, exercise, slot.score, score, why)
            history.log(database, [moved])
    left = state_of((score, mark.comment) for _ in answer.slots)
    save_receipt(database, assignment, answer.id, Receipt(mark.marker, mark.made, left))
