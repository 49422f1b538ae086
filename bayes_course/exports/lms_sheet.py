"""The grades in the sheet that the instructor downloaded from the LMS."""

from pathlib import Path

from ..errors import CourseError
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..lms.grade_sheets import HOW_TO_UPLOAD, Target, find_column, find_target, fitting_columns
from ..lms.people import Person
from ..lms.roster import PLAIN, Roster, read_roster
from ..lms.sheet import cell
from ..lms.systems import BLACKBOARD, MOODLE
from ..submissions.moodle_facts import MoodleFacts
from ..submissions.students import Students
from .by_exercise import exercise_rows
from .filling import EXCUSED, Filled, SheetScore, files_to_upload, fill, short_comment
from .plain import Export
from .totals import Totals

# The column for the totals, unless another is named. Plain "Total" is the LMS's own sum.
TOTAL = "Course total"


def read_grade_sheet(path: Path, kind: str | None) -> Roster:
    roster = read_roster(path)
    if roster.kind == PLAIN or kind not in (None, roster.kind.lower()):
        system = kind or "Canvas, Moodle, Blackboard or Brightspace"
        raise CourseError(f"{path} is not a {system} grade sheet.")
    return roster


def into_sheet(
    records: Records, names: list[str], were_named: bool, roster: Roster, column: str | None
) -> Export:
    if roster.kind != MOODLE and not were_named and not column:
        found = {name: find_column(roster, name, name in records.recorded) for name in names}
        names = [name for name in names if found[name] is not None] or names
    if len(names) > 1 and (column or roster.kind == MOODLE):
        raise CourseError(f"That is one column, so name one of: {', '.join(names)}.")
    columns = [_fill_grades(records, roster, name, column) for name in names]
    if len({filled.target.score for filled in columns}) < len(columns):
        raise CourseError(
            f"Two assignments fit one column of {roster.sheet.path}. Name one, and its --column."
        )
    return _export(roster, columns, [])


def totals_into_sheet(
    records: Records, totals: Totals, roster: Roster, column: str | None
) -> Export:
    target, students = _place(records, roster, TOTAL, column, is_assignment=False)
    excused, scores = _excused_in_the_sheet(records, totals.names, roster, students), []
    for student, (grades, result) in totals.students.items():
        counted = (grade.assignment.name for grade in grades if grade.status != Status.EXCUSED)
        if name := next((name for name in counted if (student.id, name) in excused), ""):
            advice = f"Run `bayes-course adjust excuse {name} {student.id} -r WHY`."
            scores.append(SheetScore(student, None, f"as only the LMS excuses {name}. {advice}"))
        elif result.total is None:
            scores.append(SheetScore(student, None, " ".join(["not graded.", *result.notes])))
        else:
            scores.append(SheetScore(student, result.total / 100))
    return _export(roster, [fill(roster, TOTAL, target, students, scores)], totals.told)


def _excused_in_the_sheet(
    records: Records, names: list[str], roster: Roster, students: dict[Person, str]
) -> set[tuple[str, str]]:
    """Each student and assignment. Moodle's worksheet has no other assignment's column."""
    return {
        (student, name)
        for name in (names if roster.kind != MOODLE else ())
        for column in fitting_columns(roster, name, name in records.recorded)
        for person, student in students.items()
        if cell(roster.rows[person], column).casefold() in EXCUSED
    }


def _export(roster: Roster, columns: list[Filled], told: list[str]) -> Export:
    notes, advice = list(told), list(HOW_TO_UPLOAD[roster.kind])
    for filled in columns:
        heading = roster.sheet.header[filled.target.score]
        notes.append(f"{filled.name}: {len(filled.people)} scores in the column {heading}.")
        notes += [f"  {note}" for note in filled.notes]
    if roster.kind == BLACKBOARD and columns[0].target.comment is None:
        advice.append("To send comments too, download the one column, with its comments included.")
    return Export(files_to_upload(roster, columns), notes, tuple(advice))


def _place(
    records: Records, roster: Roster, name: str, column: str | None, is_assignment: bool
) -> tuple[Target, dict[Person, str]]:
    """The columns to fill, and the student of each row."""
    if not is_assignment and roster.kind != MOODLE:
        column = column or name  # in full, or project_talk would go into the column Project
    target, students = find_target(roster, name, column), Students(records.db, name)
    numbers = {person.participant for person in roster.rows} - {""}
    rows = students.identify_rows(roster.rows)
    is_another = numbers and students.participants and numbers.isdisjoint(students.participants)
    if is_another or (not is_assignment and students.is_numbered_elsewhere(rows)):
        raise CourseError(f"{roster.sheet.path} is not the worksheet of {name}.")
    return target, rows


def _fill_grades(records: Records, roster: Roster, name: str, column: str | None) -> Filled:
    is_assignment, zone = name not in records.recorded, records.course.deadlines.zone
    target, students = _place(records, roster, name, column, is_assignment)
    moodle = MoodleFacts(roster, students, zone) if roster.kind == MOODLE else None
    scores = []
    for grade in records.grades(name):
        share = None if grade.score is None else grade.score / (grade.assignment.max_score or 1)
        comment = ""
        if share is not None and target.comment is not None and is_assignment:
            rows = exercise_rows(records, grade, {})
            comment = short_comment(
                grade, [e.exercise for e in rows if (e.score or 0) < e.max_score]
            )
        is_excused = grade.status == Status.EXCUSED
        scores.append(
            SheetScore(grade.student, share, _why_not(grade, moodle), is_excused, comment)
        )
    return fill(roster, name, target, students, scores)


def _why_not(grade: Grade, moodle: MoodleFacts | None) -> str:
    student, work = grade.student.id, grade.work
    if grade.status != Status.GRADED:
        return f"{grade.status.replace('_', ' ')}. {grade.note}".strip()
    if not grade.assignment.max_score:
        return "as the assignment has no points."
    if not moodle or student not in moodle.submissions or not work.attempts or grade.overridden:
        return ""
    # This worksheet may know more than the one that `collect` had.
    again = "Run `bayes-course collect` with this worksheet and a fresh download."
    time, due = moodle.time(student), moodle.due_date(student)
    if time and "" < work.attempts[0].lms_time < f"{time} UTC":
        return f"as they have handed in again. {again}"
    if grade.late.seconds != 0 and due and work.due and due > work.due:
        return f"as they have a new extension. {again}"
    return ""
