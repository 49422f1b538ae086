"""The grades as files: for the LMS, by exercise, or as the term's totals."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..gradebook.by_exercise import ExerciseScore, exercise_scores
from ..gradebook.collected import BLACKBOARD, MOODLE
from ..gradebook.dates import read_dates
from ..gradebook.deadlines import lateness
from ..gradebook.records import Records
from ..gradebook.standings import DROPPED, EXCUSED, NO_SUBMISSION, Standing, standings
from ..lms.attempts import stored
from ..lms.directory import Directory
from ..lms.fill import Filled, Grade, files_to_upload, fill, short_comment
from ..lms.grade_sheets import HOW_TO_UPLOAD, find_column, find_target
from ..lms.moodle_facts import MoodleFacts
from ..lms.people import Person
from ..lms.plain_csv import as_csv
from ..lms.roster import PLAIN, Roster, read_roster
from ..lms.totals import Rules, total


@dataclass(frozen=True)
class Export:
    """`notes` are about what is in the files, and `advice` is on what to do with them."""

    files: list[bytes]
    notes: list[str]
    advice: tuple[str, ...] = ()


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
    comments = _comments(course, records, name, everyone) if target.comment is not None else {}
    outdated = _outdated(course, records, name, roster, students) if roster.kind == MOODLE else {}
    for standing in (standing for standing in everyone if standing.overridden):
        outdated.pop(standing.student_id, None)
    grades = {
        s.student_id: Grade(s, comments.get(s.student_id, ""), outdated.get(s.student_id, ""))
        for s in everyone
    }
    return fill(roster, target, students, grades)


def _comments(
    course: Course, records: Records, name: str, everyone: list[Standing]
) -> dict[str, str]:
    scores, late = exercise_scores(records, name), lateness(course, records.gradebook, name)
    comments = {}
    for standing in (standing for standing in everyone if standing.score is not None):
        student = standing.student_id
        lost = [e.exercise for e in scores.get(student, ()) if (e.score or 0) < e.max_score]
        how_late = str(late[student]) if student in late and late[student].seconds else ""
        details = ("", []) if standing.overridden else (how_late, lost)
        comments[student] = short_comment(standing, *details)
    return comments


def _outdated(
    course: Course, records: Records, name: str, roster: Roster, students: dict[Person, str]
) -> dict[str, str]:
    """Those of whom this worksheet knows more than the one that `collect` had."""
    dates = read_dates(course, records.gradebook, name)
    moodle, late = (
        MoodleFacts(roster, students, dates.zone),
        lateness(course, records.gradebook, name),
    )
    again = "Run `bayes-course collect` with this worksheet and a fresh download."
    outdated = {}
    for student, due in moodle.due_dates().items():
        collected, time = stored(course.submitted(student, name)).time, moodle.time(student)
        if time and collected and f"{time} UTC" > collected:
            outdated[student] = f"as they have handed in again. {again}"
        elif student in late and due and dates.due and due > dates.given.get(student, dates.due):
            outdated[student] = f"as they have a new extension. {again}"
    return outdated


def by_exercise(course: Course, records: Records, assignments: list[str]) -> Export:
    rows: list[tuple[object, ...]] = []
    notes = []
    for name in assignments:
        scores = exercise_scores(records, name)
        for standing in standings(course, records, name):
            student = standing.student_id
            if standing.overridden:
                whole = "", "(whole assignment)", standing.score, standing.max_score
                rows.append((student, name, *whole, "", standing.note))
            elif standing.score is not None:
                rows += [(student, name, *score) for score in scores.get(student, ())]
            elif standing.status not in (NO_SUBMISSION, EXCUSED, DROPPED):
                notes.append(f"  {student}, {name}: left out. {standing.note}")
    content = as_csv(("student_id", "assignment", *ExerciseScore._fields), rows)
    return Export([content.encode()], [f"Rows: {len(rows)}, before any late penalty.", *notes])


def totals(course: Course, records: Records, rules: Rules) -> Export:
    by_student: dict[str, list[Standing]] = defaultdict(list)
    may_have_work = defaultdict(set)
    directory, now = Directory(records.gradebook, ""), datetime.now(UTC).replace(tzinfo=None)
    anonymous = set(filter(directory.is_anonymous, directory.students))
    for name in rules.weights:
        everyone, dates = (
            standings(course, records, name),
            read_dates(course, records.gradebook, name),
        )
        is_blind = any(s.student_id in anonymous and s.status != NO_SUBMISSION for s in everyone)
        for standing in (
            s for s in everyone if s.student_id not in anonymous and s.status != DROPPED
        ):
            student = standing.student_id
            by_student[student].append(standing)
            if is_blind or (
                dates.due and max(dates.due, dates.given.get(student, dates.due)) > now
            ):
                may_have_work[student].add(name)
    rows, held = [], []
    for student, theirs in sorted(by_student.items()):
        result = total(theirs, rules, may_have_work[student])
        cells = [result.cells.get(name, "") for name in rules.weights]
        who = student, theirs[0].last_name, theirs[0].first_name
        rows.append([*who, *cells, result.percent, result.note])
        if result.percent is None:
            held.append(f"  {student}: {result.note}")
    header = ("student_id", "last_name", "first_name", *rules.weights, "total", "note")
    told = [str(rules), f"Totals, in percent, for {len(rows) - len(held)} of {len(rows)} students."]
    return Export([as_csv(header, rows).encode()], told + held)


def read_weights(
    course: Course, assignments: list[str], given: tuple[str, ...]
) -> dict[str, float]:
    """From options such as ps1=20. With none, the assignments weigh the same."""
    weights: dict[str, float] = {}
    for option in given:
        short, _, written = option.partition("=")
        try:
            weight = float(written.removesuffix("%"))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < 1e9:
            raise CourseError(f"--weight {option}: write it as ps1=20, with a number from 0 up.")
        (name,) = course.assignments([short])
        if name in weights or name not in assignments:
            raise CourseError(f"--weight {option}: weigh each once, of {', '.join(assignments)}.")
        weights[name] = weight
    if given and (lacking := [name for name in assignments if name not in weights]):
        raise CourseError(f"{lacking[0]} has no --weight. Give it one, which may be 0.")
    return {name: weights.get(name, 1) for name in assignments}
