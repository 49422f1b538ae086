"""A student's total for the term: the weighted mean of their percentages."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from ..course import Course
from ..errors import CourseError
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..submissions.students import Student
from ..times import utc_now
from .plain import Export, as_csv

ZERO, SKIP, HOLD = "zero", "skip", "hold"
MISSING = {
    ZERO: "Missing work counts as 0",
    SKIP: "Missing work is left out",
    HOLD: "Missing work holds the total back",
}


@dataclass(frozen=True)
class Rules:
    weights: dict[str, float]
    drop_lowest: int = 0
    missing: str = ZERO

    def __str__(self) -> str:
        weights = ", ".join(f"{name} {weight:g}" for name, weight in self.weights.items())
        dropped = f" Each student's lowest {self.drop_lowest} dropped." if self.drop_lowest else ""
        return f"Weights: {weights}. {MISSING[self.missing]}.{dropped}"


@dataclass(frozen=True)
class Total:
    """`percent` is None unless every grade that could count is known."""

    cells: dict[str, float | str]
    percent: float | None
    note: str


def total(grades: list[Grade], rules: Rules, may_have_work: Collection[str] = ()) -> Total:
    """Of one student. For the assignments in `may_have_work`, no hand-in is not yet a miss."""
    cells: dict[str, float | str] = {}
    counted, unknown, notes = {}, [], []
    for grade in grades:
        name, is_missing = grade.assignment.name, grade.status == Status.NO_SUBMISSION
        cells[name] = ""
        if grade.status == Status.EXCUSED:
            cells[name] = "EX"
        elif not grade.assignment.max_score:
            continue
        elif grade.status == Status.GRADED and grade.score is not None:
            counted[name] = 100 * grade.score / grade.assignment.max_score
        elif is_missing and rules.missing == SKIP:
            notes.append(f"{name} is missing, and left out.")
        elif is_missing and rules.missing == ZERO and name not in may_have_work:
            counted[name] = 0.0
            notes.append(f"{name} is missing, and counts as 0.")
        elif rules.weights[name]:
            why = (
                "not due yet, or marked blind or by unknown teams"
                if name in may_have_work
                else "missing"
            )
            unknown.append(f"{name} is {why if is_missing else grade.status.replace('_', ' ')}")
    cells |= {name: round(percent, 2) for name, percent in counted.items()}
    # Of two that are equally low, the heavier is dropped.
    order = sorted(counted, key=lambda name: (counted[name], -rules.weights[name]))
    order = [name for name in order if rules.weights[name]]
    if unknown or not order:
        return Total(cells, None, f"No total: {'; '.join(unknown) or 'nothing counts'}.")
    cut = min(rules.drop_lowest, len(order) - 1)
    dropped, kept = order[:cut], order[cut:]
    if dropped:
        notes.append(f"Dropped: {', '.join(dropped)}.")
    weighted = sum(counted[name] * rules.weights[name] for name in kept)
    percent = weighted / sum(rules.weights[name] for name in kept)
    return Total(cells, round(percent, 2), " ".join(notes))


def totals(records: Records, rules: Rules) -> Export:
    if rules.drop_lowest >= sum(map(bool, rules.weights.values())):
        raise CourseError("These weights and --drop-lowest leave no assignment to count.")
    by_student: dict[Student, list[Grade]] = defaultdict(list)
    may_have_work = defaultdict(set)
    for name in rules.weights:
        grades = records.grades(name)
        # Marked blind, or by teams that passed for students, anyone's work may be among it.
        senders = [grade.student for grade in grades if grade.work.attempts]
        is_blind = any(student.is_anonymous for student in senders)
        has_only_names = bool(senders) and not any(student.is_identified for student in senders)
        for grade in grades:
            if not grade.student.is_anonymous and grade.status != Status.DROPPED:
                by_student[grade.student].append(grade)
            is_open = grade.work.due and grade.work.due > utc_now()
            if is_blind or is_open or (has_only_names and grade.student.is_identified):
                may_have_work[grade.student].add(name)
    rows, held = [], []
    for student, theirs in by_student.items():
        result = total(theirs, rules, may_have_work[student])
        cells = [result.cells.get(name, "") for name in rules.weights]
        who = student.id, student.last_name, student.first_name
        rows.append([*who, *cells, result.percent, result.note])
        if result.percent is None:
            held.append(f"  {student.id}: {result.note}")
    header = ("student_id", "last_name", "first_name", *rules.weights, "total", "note")
    told = [str(rules), f"Totals, in percent, for {len(rows) - len(held)} of {len(rows)} students."]
    return Export([as_csv(header, rows)], told + held)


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
