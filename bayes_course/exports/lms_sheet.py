"""The grades in the sheet that the instructor downloaded from the LMS."""

from dataclasses import replace
from pathlib import Path

from ..errors import CourseError
from ..gradebook.deadlines import Lateness
from ..gradebook.records import Records
from ..gradebook.work import RECORDED, Grade, Status
from ..lms.grade_sheets import HOW_TO_UPLOAD, find_column, find_target
from ..lms.roster import PLAIN, Roster, read_roster
from ..lms.systems import BLACKBOARD, MOODLE
from ..submissions.moodle_facts import MoodleFacts
from ..submissions.students import Students
from .by_exercise import exercise_rows
from .filling import Filled, SheetGrade, files_to_upload, fill, short_comment
from .plain import Export
from .totals import Totals

# The column for the totals, unless another is named. Plain "Total" is the LMS's own sum.
TOTAL = "Course total"


def into_sheet(
    records: Records,
    assignments: list[str],
    were_named: bool,
    path: Path,
    kind: str | None,
    column: str | None,
) -> Export:
    roster = _grade_sheet(path, kind)
    if roster.kind != MOODLE and not were_named and not column:
        listed = [name for name in assignments if _has_column(records, roster, name)]
        assignments = listed or assignments
    if len(assignments) > 1 and (column or roster.kind == MOODLE):
        raise CourseError(f"That is one column, so name one of: {', '.join(assignments)}.")
    columns = [_fill_column(records, roster, n, column, records.grades(n)) for n in assignments]
    if len({filled.target.score for filled in columns}) < len(columns):
        raise CourseError(f"Two assignments fit one column of {path}. Name one, and its --column.")
    return _export(roster, assignments, columns, [])


def totals_into_sheet(
    records: Records, totals: Totals, path: Path, kind: str | None, column: str | None
) -> Export:
    """The LMS takes them as it would recorded marks out of 100."""
    roster, grades = _grade_sheet(path, kind), []
    for (first, *_), result in totals.students.values():
        whole = replace(first.assignment, name=TOTAL, points={RECORDED: 100})
        status = Status.NOT_GRADED if result.total is None else Status.GRADED
        work = replace(first.work, assignment=whole, attempts=[])
        grades.append(Grade(work, Lateness(0), status, result.total, result.notes))
    return _export(
        roster, [TOTAL], [_fill_column(records, roster, TOTAL, column, grades)], totals.told
    )


def _grade_sheet(path: Path, kind: str | None) -> Roster:
    roster = read_roster(path)
    if roster.kind == PLAIN or kind not in (None, roster.kind.lower()):
        system = kind or "Canvas, Moodle, Blackboard or Brightspace"
        raise CourseError(f"{path} is not a {system} grade sheet.")
    return roster


def _export(
    roster: Roster, assignments: list[str], columns: list[Filled], told: list[str]
) -> Export:
    notes, advice = list(told), list(HOW_TO_UPLOAD[roster.kind])
    for name, filled in zip(assignments, columns, strict=True):
        heading = roster.sheet.header[filled.target.score]
        notes.append(f"{name}: {len(filled.people)} scores in the column {heading}.")
        notes += [f"  {note}" for note in filled.notes]
    if roster.kind == BLACKBOARD and columns[0].target.comment is None:
        advice.append("To send comments too, download the one column, with its comments included.")
    return Export(files_to_upload(roster, columns), notes, tuple(advice))


def _has_column(records: Records, roster: Roster, name: str) -> bool:
    return find_column(roster, name, exactly=name in records.recorded) is not None


def _fill_column(
    records: Records, roster: Roster, name: str, column: str | None, grades: list[Grade]
) -> Filled:
    is_recorded = any(grade.assignment.is_recorded for grade in grades)
    if is_recorded and roster.kind != MOODLE:
        column = column or name  # in full, or project_talk would go into the column Project
    target, students = find_target(roster, name, column), Students(records.db, name)
    numbers = {person.participant for person in roster.rows} - {""}
    rows, zone = students.identify_rows(roster.rows), records.course.deadlines.zone
    is_another = numbers and students.participants and numbers.isdisjoint(students.participants)
    numbered = {person.participant: student for person, student in rows.items()}
    if is_another or (is_recorded and students.is_numbered_elsewhere(numbered)):
        raise CourseError(f"{roster.sheet.path} is not the worksheet of {name}.")
    moodle = MoodleFacts(roster, rows, zone) if roster.kind == MOODLE else None
    entries = {}
    for grade in grades:
        comment = ""
        if grade.score is not None and target.comment is not None and not is_recorded:
            lost = [
                e.exercise
                for e in exercise_rows(records, grade, {})
                if (e.score or 0) < e.max_score
            ]
            comment = short_comment(grade, lost)
        entries[grade.student.id] = SheetGrade(
            grade, comment, _news(moodle, grade) if moodle else ""
        )
    return fill(roster, target, rows, entries)


def _news(moodle: MoodleFacts, grade: Grade) -> str:
    """What this worksheet knows of the student that the one which `collect` had did not."""
    student, work = grade.student.id, grade.work
    if student not in moodle.submissions or not work.attempts or grade.overridden:
        return ""
    again = "Run `bayes-course collect` with this worksheet and a fresh download."
    time, due = moodle.time(student), moodle.due_date(student)
    if time and "" < work.attempts[0].lms_time < f"{time} UTC":
        return f"as they have handed in again. {again}"
    if grade.late.seconds != 0 and due and work.due and due > work.due:
        return f"as they have a new extension. {again}"
    return ""
