"""The records that a grade is derived from, and the grade itself. All are plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # `--help` reads this module, and must not wait for these
    from ..grading.results import Summary
    from ..submissions.attempts import Attempt
    from ..submissions.students import Student
    from .adjustments import Adjustment
    from .deadlines import Lateness

# Marks from elsewhere are manual scores of this one cell. No source notebook's name has such a dot.
RECORDED = ".recorded/mark"


@dataclass(frozen=True)
class Assignment:
    """A cell is known as "notebook/id". A person marks those in `written`. `due` is in UTC."""

    name: str
    points: dict[str, float]
    written: set[str]
    due: datetime | None
    zone: tzinfo

    @property
    def max_score(self) -> float:
        return round(float(sum(self.points.values())), 10)

    @property
    def is_recorded(self) -> bool:
        """Whether it was marked elsewhere, as an exam is, and entered with `record`."""
        return RECORDED in self.points


class CellScore(NamedTuple):
    """What the grader found, and what a person gave. It is `pending` until a person has looked."""

    automatic: float | None
    mark: float | None
    extra_credit: float | None
    pending: bool

    @property
    def score(self) -> float | None:
        """Without any extra credit."""
        return self.automatic if self.mark is None else self.mark

    @property
    def earned(self) -> float:
        return (self.score or 0.0) + (self.extra_credit or 0.0)


class Inputs(NamedTuple):
    """Digests of what a result was made from: the release, the hand-in, and the limits.

    `file_stats` tells quickly that no file has been touched. `redo` names an `Outdated`, if the
    result has to be made again whatever the rest says.
    """

    version: str
    handin: str
    setting: str | None
    file_stats: str | None
    redo: str | None = None


class Outdated(StrEnum):
    """Why a hand-in has to be graded. Each completes "because ..."."""

    NEW = "it has not been graded yet"
    RETRY = "it could not be graded before"
    HANDIN = "the hand-in changed"
    RELEASE = "the assignment was released again"
    REMOVED = "its scores were removed from the gradebook"
    # With these, the recorded score stands until `grade` replaces it.
    SETTING = "the limits or the confinement changed"
    UNSHOWN = "its notebooks were removed from autograded/"
    ASKED = "you asked for it"


@dataclass(frozen=True)
class Work:
    """All that is recorded of one student and one assignment."""

    student: Student
    assignment: Assignment
    adjustments: list[Adjustment]
    # All their attempts, the latest first; and the one that counts, then those before it.
    attempts: list[Attempt]
    counted: list[Attempt]
    # The time that the gradebook has, for a hand-in whose folder is gone.
    recorded_time: datetime | None
    extension: timedelta | None
    is_lms_extension: bool
    # None if the hand-in is not in nbgrader's tables.
    scores: dict[str, CellScore] | None
    # None until it is graded. Plain nbgrader leaves scores, but no `inputs`.
    summary: Summary | None
    inputs: Inputs | None
    outdated: Outdated | None
    # The setting that keeps `grade` from this student, if one does.
    skipped_by: str
    # If its files were moved or touched, but hold the same.
    new_file_stats: str = ""
    # Set by an adjustment.
    days_late: float | None = None

    @property
    def due(self) -> datetime | None:
        """The student's own due date."""
        return self.assignment.due and self.assignment.due + (self.extension or timedelta(0))

    @property
    def is_graded(self) -> bool:
        return bool(self.summary and self.summary.graded and self.scores is not None)

    @property
    def is_handed_in(self) -> bool:
        """Graded work still counts once its folder has been archived."""
        return bool(self.attempts) or self.is_graded

    @property
    def is_stale(self) -> bool:
        """Work that waits for a library is tried on each run, but its result holds meanwhile."""
        return self.outdated not in (None, Outdated.RETRY)

    @property
    def doubts(self) -> dict[str, str]:
        """By cell, why the grader's score cannot stand, where no person has given another."""
        found, scores = self.summary.doubts if self.summary else {}, self.scores or {}
        return {k: why for k, why in found.items() if k in scores and scores[k].mark is None}


class Status(StrEnum):
    GRADED = "graded"
    AWAITING_MANUAL = "awaiting_manual"
    NOT_GRADED = "not_graded"
    NO_SUBMISSION = "no_submission"
    EXCUSED = "excused"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Grade:
    """`score` is after any late penalty, and None unless the work was graded."""

    work: Work  # as the adjustments have amended it
    late: Lateness
    status: Status
    score: float | None = None
    # The reasons, which the student may read; and what the instructor can do about them.
    notes: list[str] = field(default_factory=list)
    advice: str = ""
    # Those that made it what it is.
    adjustments: list[Adjustment] = field(default_factory=list)
    needs_grading: bool = False
    # The instructor set the whole score, so it is no sum of the exercises'.
    overridden: bool = False
    # The cells that a person has yet to look at.
    pending: list[str] = field(default_factory=list)

    @property
    def student(self) -> Student:
        return self.work.student

    @property
    def assignment(self) -> Assignment:
        return self.work.assignment

    @property
    def note(self) -> str:
        return " ".join([*self.notes, self.advice]).strip()

    @property
    def flags(self) -> list[str]:
        return self.work.summary.flags if self.work.summary else []

    @property
    def is_held(self) -> bool:
        """Whether it waits for the instructor, and not just for `grade`."""
        return self.status == Status.NOT_GRADED and not self.needs_grading


def rescaled(score: float, out_of: float, points: float) -> float:
    """A manual score keeps its share when a release changes the cell's points."""
    if out_of == points:
        return score
    return round(score * points / out_of, 10) if out_of else 0
