"""What the manual says that a grade is, written apart from the engine."""

import math
from dataclasses import dataclass, field

from tests.term.small_course import Sheet

HELD = "not_graded"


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


@dataclass
class Model:
    """`marks` has each essay's share of its points, and `adjustments` is by number."""

    released: Sheet = field(default_factory=Sheet)
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    marks: dict[str, float] = field(default_factory=dict)
    adjustments: dict[int, Adjustment] = field(default_factory=dict)
    extensions: dict[str, int] = field(default_factory=dict)
    due: float = 24.5
    percent: int = 10

    @property
    def maximum(self):
        return sum(self.released.points.values())

    def decided(self, student):
        theirs = (a for a in self.adjustments.values() if a.student in (student, None))
        return {adjustment.subject: adjustment.value for adjustment in theirs}

    def counted(self, student):
        return self.attempts[student][self.decided(student).get("attempt", 0) - 1]

    def days_late(self, student):
        """None if it is not known."""
        attempt, extension = self.counted(student), self.extensions.get(student, 0)
        if "late" in self.decided(student):
            return self.decided(student)["late"]
        if attempt.days_late is not None:
            return max(0, math.ceil(attempt.days_late - extension / 24))
        if attempt.hours is not None:
            return max(0, math.ceil((attempt.hours - self.due - extension) / 24))
        return None if attempt.marked_late else 0

    def grade(self, student):
        """The score once all is graded and marked, or else the status."""
        decided, sheet = self.decided(student), self.released
        if "drop" in decided:
            return "dropped"
        if decided.get("total") == "excused":
            return "excused"
        if "total" in decided:
            score, out_of = decided["total"]
            return score if out_of == self.maximum else HELD
        if student not in self.attempts:
            return "no_submission"
        attempt, days = self.counted(student), self.days_late(student)
        if days is None and self.percent:
            return HELD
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
        return earned * max(0, 1 - (days or 0) * self.percent / 100)
