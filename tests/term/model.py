"""What the manual says that a grade is, written apart from the engine."""

import itertools
import math
from dataclasses import dataclass, field

from tests.classroom import PS1
from tests.term.small_course import Sheet

HELD = "not_graded"
LETTERS = {"A": 75, "B": 50, "C": 25, "F": 0}


@dataclass
class Attempt:
    """Times are in hours since the term began. `hours` is None where the LMS gave no time."""

    serial: int
    double: str
    essay: str
    guess: int
    hours: int | None
    marked_late: bool = False
    days_late: int | None = None


@dataclass(frozen=True)
class Adjustment:
    """`subject` is what it decides, and `student` is None for a void."""

    student: str | None
    subject: str
    value: object = None
    assignment: str = PS1


@dataclass
class Extra:
    """Another assignment, of one point. `work` has each student's hours, if known, and score."""

    due: float
    work: dict[str, tuple[int | None, int]] = field(default_factory=dict)


@dataclass
class Model:
    """`marks` has each essay's share of its points, and `adjustments` is by number.

    `recorded` has, by name and student, a score out of 20 or "absent". `grace` is in hours.
    """

    released: Sheet = field(default_factory=Sheet)
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    marks: dict[str, float] = field(default_factory=dict)
    adjustments: dict[int, Adjustment] = field(default_factory=dict)
    extensions: dict[str, int] = field(default_factory=dict)
    due: float = 24.5
    percent: int = 10
    grace: float = 0
    slip_days: int = 0
    extras: dict[str, Extra] = field(
        default_factory=lambda: {"ps2": Extra(10.5), "ps3": Extra(40.5)}
    )
    recorded: dict[str, dict[str, float | str]] = field(default_factory=dict)
    categories: dict[str, dict] = field(default_factory=dict)

    @property
    def maximum(self):
        return sum(self.released.points.values())

    def decided(self, student, name=PS1):
        theirs = (a for a in self.adjustments.values() if a.student in (student, None))
        return {a.subject: a.value for a in theirs if a.assignment == name or a.subject == "drop"}

    def counted(self, student):
        return self.attempts[student][self.decided(student).get("attempt", 0) - 1]

    def days_late(self, student, name):
        """None if it is not known."""
        decided = self.decided(student, name)
        if "total" in decided or student not in self.handed_in(name):
            return 0
        if "late" in decided:
            return decided["late"]
        if name != PS1:
            hours, due = self.extras[name].work[student][0], self.extras[name].due
            return None if hours is None else max(0, math.ceil((hours - due - self.grace) / 24))
        attempt, allowed = self.counted(student), self.extensions.get(student, 0) + self.grace
        if attempt.days_late is not None:
            return max(0, math.ceil(attempt.days_late - allowed / 24))
        if attempt.hours is not None:
            return max(0, math.ceil((attempt.hours - self.due - allowed) / 24))
        return None if attempt.marked_late else 0

    def handed_in(self, name):
        if name in self.recorded:
            return {s for s, mark in self.recorded[name].items() if mark != "absent"}
        return self.attempts if name == PS1 else self.extras[name].work

    def histories(self, student, name):
        """The days charged and the slip days left, in each way that the term can have gone."""
        dues = {PS1: self.due} | {each: extra.due for each, extra in self.extras.items()}
        so_far = sorted(
            (due, each) for each, due in dues.items() if (due, each) <= (dues[name], name)
        )
        known = [self.days_late(student, each) for _, each in so_far]
        for *before, days in itertools.product(*([0, 99] if d is None else [d] for d in known)):
            left = max(0, self.slip_days - sum(before))
            yield max(0, days - left), max(0, left - days)

    def grade(self, student, name=PS1):
        """The score once all is graded and marked, or else the status."""
        decided, sheet = self.decided(student, name), self.released
        if "drop" in decided:
            return "dropped"
        if decided.get("total") == "excused":
            return "excused"
        if "total" in decided:
            score, out_of = decided["total"]
            return score if out_of == self.out_of(name) else HELD
        if name in self.recorded:
            mark = self.recorded[name].get(student, HELD)
            return "no_submission" if mark == "absent" else mark
        if student not in self.handed_in(name):
            return "no_submission"
        charged = {days for days, _ in self.histories(student, name)}
        if len(charged) > 1 and self.percent:
            return HELD
        kept = max(0, 1 - min(charged) * self.percent / 100)
        if name != PS1:
            return self.extras[name].work[student][1] * kept
        attempt = self.counted(student)
        shares = {
            "double": attempt.double == "right",
            "quadruple": 1,
            "guess": attempt.guess == sheet.key,
            "essay": self.marks.get(student),
        }
        shares |= {name: decided[name] for name in shares.keys() & decided.keys()}
        if shares["essay"] is None:
            return "awaiting_manual"
        earned = sum(shares[name] * points for name, points in sheet.points.items())
        return earned * kept

    def out_of(self, name):
        return self.maximum if name == PS1 else 20 if name in self.recorded else 1

    def begun(self):
        students = {adjustment.student for adjustment in self.adjustments.values()} - {None}

        def is_scored(name):
            decided = (self.decided(student, name) for student in students)
            return any(isinstance(d.get("total"), tuple) and "drop" not in d for d in decided)

        extras = [name for name, extra in self.extras.items() if extra.work or is_scored(name)]
        return [PS1, *extras, *self.recorded]

    def total(self, student):
        """In percent, or None."""
        weighted = weights = 0
        for category in self.categories.values():
            names = [name for name in category["of"] if name in self.begun()]
            grades = {name: self.grade(student, name) for name in names}
            if {HELD, "awaiting_manual"} & set(grades.values()):
                return None
            uncollected = [n for n in names if n not in self.recorded and not self.handed_in(n)]
            if any(grades[name] == "no_submission" for name in uncollected):
                return None
            shares = sorted(
                0 if grade == "no_submission" else grade / self.out_of(name)
                for name, grade in grades.items()
                if grade != "excused"
            )
            if kept := shares[category["drop_lowest"] :] or shares[-1:]:
                weighted += category["weight"] * sum(kept) / len(kept)
                weights += category["weight"]
        return 100 * weighted / weights if weights else None
