"""The grades in the sheet that the instructor downloaded from the LMS."""

from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..gradebook.by_exercise import exercise_scores
from ..gradebook.dates import read_dates
from ..gradebook.deadlines import Lateness, lateness
from ..gradebook.grades import standings
from ..gradebook.records import Records
from ..lms.grade_sheets import HOW_TO_UPLOAD, find_column, find_target
from ..lms.people import Person
from ..lms.roster import PLAIN, Roster, read_roster
from ..submissions.attempts import stored
from ..submissions.deliveries import BLACKBOARD, MOODLE
from ..submissions.moodle_facts import MoodleFacts
from ..submissions.students import Directory
from .by_exercise import Export
from .filling import Filled, Grade, files_to_upload, fill, short_comment


def into_sheet(
    course: Course,
    records: Records,
    assignments: list[str],
    were_named: bool,
    path: Path,
    kind: str | None,
    column: str | None,
) -> Export:
    roster = read_roster(path)
    if roster.kind == PLAIN or kind not in (None, roster.kind.lower()):
        system = kind or "Canvas, Moodle, Blackboard or Brightspace"
        raise CourseError(f"{path} is not a {system} grade sheet.")
    if roster.kind != MOODLE and not were_named and not column:
        listed = [name for name in assignments if find_column(roster, name) is not None]
        assignments = listed or assignments
    if len(assignments) > 1 and (column or roster.kind == MOODLE):
        raise CourseError(f"That is one column, so name one of: {', '.join(assignments)}.")
    columns = [_fill_column(course, records, roster, name, column) for name in assignments]
    if len({filled.target.score for filled in columns}) < len(columns):
        raise CourseError(f"Two assignments fit one column of {path}. Name one, and its --column.")
    notes, advice = [], list(HOW_TO_UPLOAD[roster.kind])
    for name, filled in zip(assignments, columns, strict=True):
        heading = roster.sheet.header[filled.target.score]
        notes.append(f"{name}: {len(filled.people)} scores in the column {heading}.")
        notes += [f"  {note}" for note in filled.notes]
    if roster.kind == BLACKBOARD and columns[0].target.comment is None:
        advice.append("To send comments too, download the one column, with its comments included.")
    return Export(files_to_upload(roster, columns), notes, tuple(advice))


def _fill_column(
    course: Course, records: Records, roster: Roster, name: str, column: str | None
) -> Filled:
    target, directory = find_target(roster, name, column), Directory(records.gradebook, name)
    numbers = {person.participant for person in roster.rows} - {""}
    if numbers and directory.participants and numbers.isdisjoint(directory.participants):
        raise CourseError(f"{roster.sheet.path} is not the worksheet of {name}.")
    students, everyone = directory.find_rows(roster.rows), standings(course, records, name)
    late = lateness(course, records.gradebook, name)
    scores = exercise_scores(records, name) if target.comment is not None else {}
    outdated = {}
    if roster.kind == MOODLE:
        outdated = _outdated(course, records, name, roster, students, late)
    grades = {}
    for standing in everyone:
        student = standing.student_id
        if standing.score is None:
            grades[student] = Grade(standing)
        elif standing.overridden:
            grades[student] = Grade(standing, short_comment(standing, "", []))
        else:
            lost = [e.exercise for e in scores.get(student, ()) if (e.score or 0) < e.max_score]
            how_late = str(late[student]) if student in late and late[student].seconds else ""
            comment = short_comment(standing, how_late, lost)
            grades[student] = Grade(standing, comment, outdated.get(student, ""))
    return fill(roster, target, students, grades)


def _outdated(
    course: Course,
    records: Records,
    name: str,
    roster: Roster,
    students: dict[Person, str],
    late: dict[str, Lateness],
) -> dict[str, str]:
    """Those of whom this worksheet knows more than the one that `collect` had."""
    dates = read_dates(course, records.gradebook, name)
    moodle = MoodleFacts(roster, students, dates.zone)
    again = "Run `bayes-course collect` with this worksheet and a fresh download."
    outdated = {}
    for student, due in moodle.due_dates().items():
        collected, time = stored(course.submitted(student, name)).time, moodle.time(student)
        if time and collected and f"{time} UTC" > collected:
            outdated[student] = f"as they have handed in again. {again}"
        elif student in late and due and dates.due and due > dates.given.get(student, dates.due):
            outdated[student] = f"as they have a new extension. {again}"
    return outdated
