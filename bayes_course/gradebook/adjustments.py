"""The instructor's exceptions. Each class is a kind, and becomes a subcommand of `adjust`.

Of two adjustments with the same subject, the later holds.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from ..errors import CourseError
from .work import Grade, Status, Work, rescaled

# In place of a student's id for a void, and of an assignment's name for a drop.
ALL = ""
MOST_DAYS = 1000


@dataclass(frozen=True)
class Adjustment:
    """`value` is the number that was typed. It was `out_of` so many points at the time.

    An exercise has the name that people see, and is the `cell` of a `notebook` in the gradebook.
    """

    # Its command's arguments: fields' names, then any other word for the number in `value`.
    # [word] may be left out, and --exercise is an option.
    arguments: ClassVar[str] = "assignment student"
    # A higher rank overrules later, and so wins. Within a rank, the older goes first.
    rank: ClassVar[int] = 0

    reason: str
    assignment: str = ALL
    student: str = ALL
    value: float = 0
    exercise: str = ""
    notebook: str = ""
    cell: str = ""
    out_of: float = 0
    id: int = 0
    time: datetime | None = None

    @classmethod
    def kind(cls) -> str:
        return cls.__name__.lower()

    @property
    def key(self) -> str:
        """Of its exercise, among a student's scores."""
        return f"{self.notebook}/{self.cell}"

    @property
    def subject(self) -> str:
        """What it decides."""
        return self.key if self.cell else self.kind()

    def check(self, work: Work) -> None:
        """Raises CourseError if it cannot be made for this work."""

    def amend(self, work: Work) -> Work:
        """The records as they are to be graded."""
        return work

    def overrule(self, grade: Grade) -> Grade:
        """The grade as it is to stand."""
        return grade

    def effect(self) -> str:
        """What the student reads, before the reason."""
        raise NotImplementedError

    @property
    def note(self) -> str:
        stop = "" if self.reason.endswith((".", "!", "?")) else "."
        return f"{self.effect()}: {self.reason}{stop}"

    def __str__(self) -> str:
        return f"{', '.join(filter(None, [self.student, self.assignment]))}: {self.note}"

    def _require_value(self, what: str, least: float, most: float) -> None:
        if not least <= self.value <= most:
            raise CourseError(f"{what} must be from {least} to {most:g}, not {self.value:g}.")

    def _require_work(self, work: Work) -> None:
        if not work.attempts and work.scores is None:
            raise CourseError(f"{self.student} has handed in nothing for {self.assignment}.")

    def _with_share(self, work: Work, score: float, out_of: float) -> Work:
        """With this score for its exercise, unless a later release has removed that."""
        if not work.scores or self.subject not in work.scores:
            return work
        mark = rescaled(score, out_of, work.assignment.points[self.subject])
        cell = work.scores[self.subject]._replace(mark=mark, pending=False)
        return replace(work, scores=work.scores | {self.subject: cell})

    def _settled(self, grade: Grade, status: Status, score: float | None = None) -> Grade:
        """A grade that stands whatever was handed in, with this as its only reason."""
        slip = grade.late.slip
        notes = [self.note, str(slip)] if slip and status != Status.DROPPED else [self.note]
        settled = Grade(grade.work, grade.late, status, score, notes=notes)
        return replace(settled, adjustments=[self], overridden=score is not None)


class Void(Adjustment):
    """Give everyone an exercise's full points. The maximum stays."""

    arguments = "assignment exercise"

    def amend(self, work: Work) -> Work:
        return self._with_share(work, 1, out_of=1)

    def effect(self) -> str:
        return f"Full points for everyone on {self.exercise}, which was voided"


class Score(Adjustment):
    """Set a student's score, or one exercise's.

    A whole score is final: no late penalty comes off it. It also settles a student who is held
    back or handed in nothing.
    """

    arguments = "assignment student points --exercise"

    def check(self, work: Work) -> None:
        if self.cell and work.scores is None:
            raise CourseError(
                f"{self.student} has no graded work for {self.assignment}. To set the whole score, "
                "drop --exercise."
            )
        self._require_value("The points", 0, self.out_of)

    def amend(self, work: Work) -> Work:
        return self._with_share(work, self.value, self.out_of)

    def overrule(self, grade: Grade) -> Grade:
        if self.cell:
            return grade
        if self.out_of == (most := grade.assignment.max_score):
            return self._settled(grade, Status.GRADED, self.value)
        why = f"{self.effect()} of {self.out_of:g}, and the maximum is now {most:g}."
        advice = "Set it again with `bayes-course adjust score`."
        return Grade(grade.work, grade.late, Status.NOT_GRADED, None, [why], advice)

    def effect(self) -> str:
        if self.cell:
            return f"The score for {self.exercise} was set to {self.value:g} of {self.out_of:g}"
        return f"The score was set to {self.value:g}"


@dataclass(frozen=True)
class Settle(Adjustment):
    """Decide all the scores that are held in doubt.

    Each gets at least this percentage of its points. With 0, the grader's scores stand.
    """

    arguments = "assignment percent --exercise"

    @property
    def subject(self) -> str:
        return f"doubts in {self.key}"

    def __post_init__(self) -> None:
        self._require_value("The percentage", 0, 100)

    def amend(self, work: Work) -> Work:
        covered = [key for key in work.doubts if self._covers(*key.split("/", 1))]
        if not (covered and work.scores and work.summary):
            return replace(work, adjustments=[a for a in work.adjustments if a is not self])
        scores = dict(work.scores)
        for key in covered:
            least = work.assignment.points[key] * self.value / 100
            scores[key] = scores[key]._replace(automatic=max(scores[key].automatic or 0, least))
        doubts = {key: why for key, why in work.summary.doubts.items() if key not in covered}
        return replace(work, scores=scores, summary=replace(work.summary, doubts=doubts))

    def _covers(self, notebook: str, cell: str) -> bool:
        return self.notebook in ("", notebook) and self.cell in ("", cell)

    def effect(self) -> str:
        what = f"A score in doubt{self.exercise and f' for {self.exercise}'}"
        return f"{what} gets at least {self.value:g}%" if self.value else f"{what} stands"


class Excuse(Adjustment):
    """Leave an assignment out of a student's term."""

    subject = "score"

    def overrule(self, grade: Grade) -> Grade:
        return self._settled(grade, Status.EXCUSED)

    def effect(self) -> str:
        return "Excused"


class Drop(Adjustment):
    """Take a student out of the course. Their work is kept."""

    arguments, rank = "student", 1

    def overrule(self, grade: Grade) -> Grade:
        return self._settled(grade, Status.DROPPED)

    def effect(self) -> str:
        return "Dropped from the course"


class Late(Adjustment):
    """Count a hand-in as this many days late."""

    arguments, subject = "assignment student days", "late"

    def check(self, work: Work) -> None:
        self._require_work(work)
        self._require_value("The days", 0, MOST_DAYS)

    def amend(self, work: Work) -> Work:
        return replace(work, days_late=self.value)

    def effect(self) -> str:
        if not self.value:
            return "Lateness was waived"
        return f"Counted as {self.value:g} {'day' if self.value == 1 else 'days'} late"


class Waive(Late):
    """Count a hand-in as on time."""

    arguments = "assignment student"


class AttemptChoice(Adjustment):
    """Choose the attempt that counts. With no number, list them."""

    arguments = "assignment student [number]"

    @classmethod
    def kind(cls) -> str:
        return "attempt"

    def check(self, work: Work) -> None:
        self._require_work(work)
        self._require_value("The attempt", 1, len(work.attempts))
        if self.value % 1:
            raise CourseError(f"There is no attempt {self.value:g}.")

    def effect(self) -> str:
        return f"Attempt {self.value:g} counts"


KINDS = {
    kind.kind(): kind for kind in (Void, Score, Settle, Excuse, Drop, Waive, Late, AttemptChoice)
}


def in_force(adjustments: list[Adjustment], assignment: str, student: str) -> list[Adjustment]:
    """Of `adjustments`, the oldest first, those that hold for this student's assignment."""
    theirs = (a for a in adjustments if a.student in (student, ALL))
    return list({a.subject: a for a in theirs if a.assignment in (assignment, ALL)}.values())
