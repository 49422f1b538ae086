"""How late a hand-in was, and what that costs. Every rule about late work is here."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets import Float, Int

from ..course import Course
from ..grading.handin import TIMESTAMP
from ..lms.systems import FOLDERS, MOODLE
from ..places import assignment_order
from ..submissions.attempts import Attempt
from ..times import UnclearTime, read_time, time_or_none
from .adjustments import MOST_DAYS, AttemptChoice
from .work import Work

DAY = 24 * 60 * 60


class LatePolicy(LateSubmissionPlugin):
    """`c.LatePolicy` in nbgrader_config.py."""

    percent_per_day = Float(0, min=0, help="Taken off for each day begun.").tag(config=True)
    grace_minutes = Float(0, min=0, max=MOST_DAYS * 24 * 60, help="Added to each due date.").tag(
        config=True
    )
    slip_days = Int(0, min=0, max=MOST_DAYS, help="Free days late, for the term.").tag(config=True)

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        if not self.percent_per_day:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        return round(score * math.ceil(total_seconds_late / DAY) * self.percent_per_day / 100, 2)


@dataclass(frozen=True)
class LateRules:
    """Grace and slip days come off first. The `plugin`, ours or another, charges for the rest."""

    plugin: LateSubmissionPlugin
    grace: timedelta
    slip_days: int

    @classmethod
    def of(cls, course: Course) -> "LateRules":
        plugin = course.configured(course.configured(AssignLatePenalties).plugin_class)
        ours = plugin if isinstance(plugin, LatePolicy) else course.configured(LatePolicy)
        return cls(plugin, timedelta(minutes=ours.grace_minutes), ours.slip_days)


class SlipDays(NamedTuple):
    """A student's, after an assignment.

    While the lateness of the assignment `unsettled` is open, `left` is the most that they can have.
    """

    left: int
    used: int = 0
    unsettled: str = ""

    def after(self, name: str, days: int | None) -> "SlipDays":
        """`days` is None if it is not known how many that assignment takes."""
        if days is None:
            return SlipDays(self.left, 0, self.unsettled or (name if self.left else ""))
        used = min(days, self.left)
        return SlipDays(self.left - used, used, self.unsettled if self.left > used else "")

    def __str__(self) -> str:
        if self.unsettled:
            return f"Slip days: not known until the lateness of {self.unsettled} is settled."
        return f"Slip days: {f'{self.used} used here, ' if self.used else ''}{self.left} left."


@dataclass(frozen=True)
class Lateness:
    """`seconds` is after the grace period. It is None if it cannot be told, and `doubt` says why.

    If the penalty depends on what is not known, the grade is held, and `advice` says how to settle
    it. `penalties` is by notebook, as nbgrader keeps them. `slip` is None in a course without any.
    """

    seconds: float | None
    doubt: str = ""
    advice: str = ""
    penalties: dict[str, float] = field(default_factory=dict)
    slip: SlipDays | None = None

    @property
    def days(self) -> int | None:
        """Part of a day counts as a day."""
        return None if self.seconds is None else math.ceil(self.seconds / DAY)

    def __str__(self) -> str:
        if not self.days:
            return self.doubt
        return "Up to a day late" if self.days == 1 else f"Up to {self.days} days late"


def lateness(term: Mapping[str, Work], name: str, rules: LateRules) -> Lateness:
    """Of one assignment. `term` has the student's work on each, as adjustments amend it."""
    work = term[name]
    late, before = _how_late(work, rules.grace), SlipDays(0)
    if rules.slip_days:
        before = _slip_days_before(term, name, rules)
        late = replace(late, slip=before.after(name, _days_to_cover(work, rules.grace)))
    if late.seconds and before.unsettled:
        doubt = f"It is late, and the slip days that were left depend on {before.unsettled}"
        advice = f"Settle that first: see `bayes-course status {before.unsettled}`."
        late = replace(late, doubt=doubt, advice=advice, slip=before)
    if late.doubt:
        matters = rules.plugin.late_submission_penalty(work.student.id, 100.0, 365 * DAY)
        return late if matters else replace(late, advice="")
    charged = (late.seconds or 0) - before.left * DAY
    return replace(late, penalties=_penalties(work, charged, rules.plugin)) if charged > 0 else late


def _penalties(work: Work, seconds: float, plugin: LateSubmissionPlugin) -> dict[str, float]:
    earned: dict[str, float] = defaultdict(float)
    for cell, score in (work.scores or {}).items():
        earned[cell.partition("/")[0]] += score.earned
    penalties = {}
    for notebook, total in earned.items():
        off = plugin.late_submission_penalty(work.student.id, total, seconds) or 0
        penalties[notebook] = max(0, min(off, total))
    return penalties


def _slip_days_before(term: Mapping[str, Work], name: str, rules: LateRules) -> SlipDays:
    """They are used in the order of the class's due dates, which no extension changes."""

    def turn(work: Work) -> tuple[datetime, tuple[bool, str]]:
        return work.assignment.due or datetime.max, assignment_order(work.assignment.name)

    slip, its_turn = SlipDays(rules.slip_days), turn(term[name])
    for work in sorted(term.values(), key=turn):
        if turn(work) < its_turn:
            slip = slip.after(work.assignment.name, _days_to_cover(work, rules.grace))
    return slip


def _days_to_cover(work: Work, grace: timedelta) -> int | None:
    """None if that is not known. Work that no penalty could come off takes no slip day."""
    is_decided = any(adjustment.subject == "score" for adjustment in work.adjustments)
    if is_decided or not work.is_handed_in or not work.assignment.max_score:
        return 0
    if (work.attempts and not work.counted) or is_late_for_nothing(work, grace):
        return None
    return _how_late(work, grace).days


def is_late_for_nothing(work: Work, grace: timedelta) -> bool:
    """Whether the latest attempt has no new work, and an earlier one may be fewer days late."""
    is_chosen = any(isinstance(adjustment, AttemptChoice) for adjustment in work.adjustments)
    if is_chosen or not (work.summary and work.summary.adds_nothing):
        return False
    days = _how_late(work, grace).days or 0
    earlier = (replace(work, counted=[attempt]) for attempt in work.counted[1:])
    return any((_how_late(each, grace).days or 0) < days for each in earlier)


def time_of_hand_in(work: Work) -> datetime | None:
    """In UTC. Days late that the instructor gave count from the class's due date."""
    if not work.counted:
        return work.recorded_time
    attempt, due = work.counted[0], work.assignment.due
    if attempt.days_late is not None and due:
        return due + timedelta(attempt.days_late)
    return time_or_none(attempt.timestamp, work.assignment.zone) if attempt.timestamp else None


def _how_late(work: Work, grace: timedelta) -> Lateness:
    if work.days_late is not None:  # an adjustment is final: no extension or grace comes off
        return Lateness(work.days_late * DAY)
    time = time_of_hand_in(work)
    if work.due and time:
        return Lateness(_seconds_after(work.due + grace, time, work.assignment.zone))
    if not work.counted:
        return Lateness(0)
    attempt, name = work.counted[0], work.assignment.name
    if attempt.days_late is not None:
        return Lateness(attempt.days_late * DAY)
    if attempt.marked_late and time:
        return Lateness(
            None, "Marked late by the LMS", f"Give {name} a due date in c.Deadlines.due."
        )
    is_on_time = attempt.marked_late is False and not attempt.timestamp
    if is_on_time or not (work.due or attempt.marked_late):
        return Lateness(0)
    advice = f"Give the time or the days late with `bayes-course collect {name} --times FILE`."
    return Lateness(None, _why_no_time(attempt, work), advice)


def _seconds_after(due: datetime, time: datetime, zone: tzinfo) -> float:
    """The day on which the clocks go back is one day, though it has 25 hours."""
    on_due, on_time = (t.replace(tzinfo=UTC).astimezone(zone) for t in (due, time))
    elapsed, by_the_clock = (time - due).total_seconds(), (on_time - on_due).total_seconds()
    return min(elapsed, by_the_clock) if elapsed > DAY else max(0, elapsed)


def _why_no_time(attempt: Attempt, work: Work) -> str:
    if attempt.timestamp:
        try:
            read_time(attempt.timestamp, work.assignment.zone)
        except UnclearTime as error:
            return f"The time of hand-in in {TIMESTAMP}, {attempt.timestamp[:40]!r}, {error}"
    if attempt.system == MOODLE:
        return "The time of hand-in is unknown until `collect` has a fresh worksheet as --roster"
    if attempt.marked_late:
        return "Marked late by the LMS, with no time"
    if attempt.system in ("", FOLDERS):
        return "The time of hand-in is unknown: it did not come through the LMS"
    return f"The time of hand-in is unknown: the {attempt.system} download gave none that is clear"
