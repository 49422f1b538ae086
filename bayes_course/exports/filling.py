"""Filling in the grade sheet that the instructor downloaded from the LMS."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field

from ..errors import CourseError
from ..gradebook.work import Grade
from ..lms.grade_sheets import Target, to_upload
from ..lms.people import Person
from ..lms.roster import NAME_HEADINGS, Roster
from ..lms.sheet import Row, cell, number
from ..lms.systems import BLACKBOARD, CANVAS, MOODLE
from ..lms.worksheet import Worksheet, points
from ..submissions.students import Student
from .plain import as_text

# What `short_comment` writes, so that the next export replaces it and keeps what a person wrote.
_OUR_COMMENT = re.compile(
    r" ?Notebooks: [\d.]+ of [\d.]+ points\."
    r"(?: Up to (?:a day|\d+ days) late\.| Marked late by the LMS[^.]*\.)?"
    r"(?: Slip days: [^.]*\.)?"
    r"(?: Points lost in [^.]*\.)?"
)
_NAMED_IN_A_COMMENT = 4
EXCUSED = ("ex", "exempt")


@dataclass(frozen=True)
class SheetScore:
    """`share` is of the maximum. `why_not` says why it must not be sent, if that is so."""

    student: Student
    share: float | None
    why_not: str = ""
    is_excused: bool = False
    comment: str = ""


@dataclass
class Filled:
    name: str
    target: Target
    people: list[Person] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def short_comment(grade: Grade, lost: list[str]) -> str:
    """`lost` names the exercises that did not get all their points."""
    sentences = [f"Notebooks: {grade.score:g} of {grade.assignment.max_score:g} points."]
    if grade.overridden:
        return sentences[0]
    if grade.late.seconds:
        sentences.append(f"{grade.late}.")
    if grade.late.slip:
        sentences.append(str(grade.late.slip))
    if lost:
        named, more = ", ".join(lost[:_NAMED_IN_A_COMMENT]), len(lost) - _NAMED_IN_A_COMMENT
        sentences.append(f"Points lost in {named}{f' and {more} more' if more > 0 else ''}.")
    return " ".join(sentences)


def fill(
    roster: Roster, name: str, target: Target, students: dict[Person, str], scores: list[SheetScore]
) -> Filled:
    """Write one assignment's scores into the roster's rows, scaled to the sheet's maximum."""
    read_number = points if roster.kind == MOODLE else number
    sheet, maximum = roster.sheet, read_number(target.maximum)
    if not maximum:
        raise CourseError(
            f"{sheet.path}: the maximum of {sheet.header[target.score]} is {target.maximum!r}, "
            "not a clear number of points."
        )
    point, entries = _decimal_point(roster, target), {each.student.id: each for each in scores}
    filled, worksheet = Filled(name, target), Worksheet(sheet)
    for person, row in roster.rows.items():
        entry, old = entries.get(students.get(person, "")), cell(row, target.score)
        reason = _reason_to_leave(entry, old, roster.kind)
        if not reason and roster.kind == MOODLE and worksheet.is_locked(row):
            reason = "as Moodle would skip it: the grade is locked or overridden in its gradebook."
        if entry is None or reason:
            filled.notes.append(f"{person}: {f'left as {old}' if old else 'left blank'}, {reason}")
            continue
        new = "EX"
        if entry.share is not None:
            score = entry.share * maximum
            if score > maximum and roster.kind == MOODLE:
                filled.notes.append(f"{person}: extra credit cut to Moodle's maximum.")
                score = maximum
            new = f"{score:.2f}".replace(".", point)
        if old and old.casefold() != "needs grading" and read_number(old) != read_number(new):
            filled.notes.append(f"{person}: changed from {old} to {new}.")
        row += [""] * (len(sheet.header) - len(row))
        row[target.score] = new
        _add_comment(row, target, entry.comment)
        filled.people.append(person)
    in_sheet = set(students.values())
    filled.notes += [
        f"{entry.student.shown_name} ({student}): has a score, but no row."
        for student, entry in entries.items()
        if student not in in_sheet and entry.share is not None
    ]
    return filled


def _decimal_point(roster: Roster, target: Target) -> str:
    written = [target.maximum, *(cell(row, target.score) for row in roster.rows.values())]
    marks = (found[1] for text in written if (found := re.search(r"\d([.,])\d+$", text)))
    return next(marks, "," if roster.sheet.delimiter == ";" else ".")


def _reason_to_leave(entry: SheetScore | None, old: str, kind: str) -> str:
    if entry is None:
        return "as no one student of this course fits this row."
    if old.casefold() in EXCUSED:
        advice = (
            "" if entry.is_excused else " For the totals, use `bayes-course adjust excuse` too."
        )
        return f"excused in the LMS.{advice}"
    if kind == CANVAS and old.upper() == "N/A":
        return "as Canvas would discard it: it is not assigned to them, or is still anonymous."
    if entry.is_excused:
        return "" if kind == CANVAS else "excused. This sheet cannot say so: enter it in the LMS."
    return entry.why_not


def _add_comment(row: Row, target: Target, comment: str) -> None:
    """Both Moodle and Blackboard show it as HTML."""
    if target.comment is not None and comment:
        theirs = _OUR_COMMENT.sub("", row[target.comment]).strip()
        row[target.comment] = f"{theirs} {html.escape(comment)}".strip()
        if target.comment_format is not None and not theirs:
            row[target.comment_format] = "HTML"


def files_to_upload(roster: Roster, columns: list[Filled]) -> list[bytes]:
    """No cell may be sent that was not filled, so columns share a file only if they share rows."""
    sheet, together = roster.sheet, defaultdict(list)
    names = {sheet.column(heading) for heading in NAME_HEADINGS}
    for row in roster.rows.values():
        for column, text in enumerate(row):
            if column in names and text.strip("- "):
                row[column] = as_text(text)
    for filled in [column for column in columns if column.people] or columns:
        together[tuple(filled.people)].append(filled.target)
    quoted = roster.kind == BLACKBOARD
    return [
        sheet.to_bytes(to_upload(roster, targets, [roster.rows[p] for p in people]), quoted)
        for people, targets in together.items()
    ]
