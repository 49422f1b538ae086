"""The grades as tables of our own: by exercise, or as the term's totals."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from ..course import Course
from ..errors import CourseError
from ..gradebook.by_exercise import ExerciseScore, exercise_scores
from ..gradebook.dates import read_dates
from ..gradebook.grades import DROPPED, EXCUSED, NO_SUBMISSION, Standing, standings
from ..gradebook.records import Records
from ..submissions.students import Directory
from .plain import as_csv
from .totals import Rules, total


@dataclass(frozen=True)
class Export:
    """`notes` are about what is in the files, and `advice` is on what to do with them."""

    files: list[bytes]
    notes: list[str]
    advice: tuple[str, ...] = ()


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
        everyone = standings(course, records, name)
        dates = read_dates(course, records.gradebook, name)
        is_blind = any(s.student_id in anonymous and s.status != NO_SUBMISSION for s in everyone)
        for standing in everyone:
            student = standing.student_id
            if student in anonymous or standing.status == DROPPED:
                continue
            by_student[student].append(standing)
            is_open = dates.due and max(dates.due, dates.given.get(student, dates.due)) > now
            if is_blind or is_open:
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
