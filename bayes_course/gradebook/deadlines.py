"""Who was late, and the penalties for it, in nbgrader's own columns."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sql
from nbgrader import api
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets import Float, TraitError

from ..course import Course
from ..database import history
from ..database.queries import EARNED
from ..errors import CourseError
from .adjustments import days_late
from .arrivals import Arrival, read_arrivals
from .dates import Dates, read_dates, save_dates

DAY = 24 * 60 * 60


class LatePolicy(LateSubmissionPlugin):
    percent_per_day = Float(0, min=0, help="Taken off for each day begun.").tag(config=True)

    def late_submission_penalty(
        self, student_id: str, score: float, total_seconds_late: float
    ) -> float | None:
        if not self.percent_per_day:
            return super().late_submission_penalty(student_id, score, total_seconds_late)
        return round(score * math.ceil(total_seconds_late / DAY) * self.percent_per_day / 100, 2)


@dataclass(frozen=True)
class Lateness:
    """`seconds` is None if it cannot be told, and `doubt` then says why.

    Where the penalty depends on that, `unknown` says why the grade must be held back and how to
    settle it.
    """

    seconds: float | None
    doubt: str = ""
    unknown: str = ""

    def __str__(self) -> str:
        if self.doubt or self.seconds is None:
            return self.doubt
        days = math.ceil(self.seconds / DAY)
        return "Up to a day late" if days == 1 else f"Up to {days} days late"


def lateness(course: Course, gradebook: api.Gradebook, name: str) -> dict[str, Lateness]:
    """Those who were late, or may have been. Nothing is written."""
    dates = read_dates(course, gradebook, name)
    arrivals = read_arrivals(course, gradebook, name, dates.zone)
    late = _late(name, dates, _policy(course), arrivals, _submissions(gradebook, name))
    return _adjusted(late, gradebook, name)


def apply_deadlines(
    course: Course, gradebook: api.Gradebook, name: str, only: str = ""
) -> list[str]:
    """Bring the gradebook's dates and penalties up to date. Returns what to tell the instructor."""
    if not gradebook.db.scalar(sql.select(api.Assignment.id).filter_by(name=name)):
        return []
    dates, policy = read_dates(course, gradebook, name), _policy(course)
    if dates.given != dates.applied:
        only = ""  # changed dates are noticed once, so they must reach everyone now
    submissions = _submissions(gradebook, name, only)
    arrivals = read_arrivals(course, gradebook, name, dates.zone, only)
    late = _adjusted(_late(name, dates, policy, arrivals, submissions), gradebook, name)
    notes = save_dates(gradebook, name, dates)
    for student, row in submissions.items():
        time = arrivals[student].time if student in arrivals else row.timestamp
        extension = dates.extension(student, row.extension)
        if (time, extension) != (row.timestamp, row.extension):
            submission = gradebook.db.get(api.SubmittedAssignment, row.id)
            submission.timestamp, submission.extension = time, extension
    for student, row in submissions.items():
        theirs = late.get(student)
        if (theirs or row.penalised) and not (theirs and theirs.unknown):
            _penalise(gradebook, name, row, theirs, policy)
    gradebook.db.commit()
    return notes


def _policy(course: Course) -> LateSubmissionPlugin:
    try:
        return AssignLatePenalties(config=course.config).plugin_class(config=course.config)
    except TraitError as error:
        raise CourseError(f"The late policy in nbgrader_config.py: {error}") from None


def _submissions(gradebook: api.Gradebook, name: str, only: str = "") -> dict[str, sql.Row]:
    """Plain rows: nbgrader's objects each add up their scores as they load, which is slow."""
    table, notebooks = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
    penalised = sql.exists().where(
        notebooks.c.assignment_id == table.c.id, notebooks.c.late_submission_penalty > 0
    )
    query = sql.select(table, penalised.label("penalised")).join(api.Assignment.__table__)
    query = query.where(api.Assignment.name == name)
    if only:
        query = query.where(table.c.student_id == only)
    return {row.student_id: row for row in gradebook.db.execute(query)}


def _late(
    name: str,
    dates: Dates,
    policy: LateSubmissionPlugin,
    arrivals: dict[str, Arrival],
    submissions: dict[str, sql.Row],
) -> dict[str, Lateness]:
    removed = {s: Arrival(row.timestamp) for s, row in submissions.items() if s not in arrivals}
    late = {}
    for student, arrival in (arrivals | removed).items():
        stored = submissions[student].extension if student in submissions else None
        seconds = _seconds_late(arrival, dates.due, dates.extension(student, stored))
        if seconds is None and arrival.counts_a_day:
            if not dates.extension(student, stored):
                late[student] = Lateness(
                    1, "Marked late by the LMS, with no time: counted as one day"
                )
        elif seconds is None:
            matters = policy.late_submission_penalty(student, 100.0, 365 * DAY)
            doubt, remedy = _doubt(name, arrival)
            late[student] = Lateness(None, doubt, f"{doubt}. {remedy}" if matters else "")
        elif seconds > 0:
            late[student] = Lateness(seconds)
    return late


def _adjusted(
    late: dict[str, Lateness], gradebook: api.Gradebook, name: str
) -> dict[str, Lateness]:
    """The days that the instructor has set are final: no extension comes off them."""
    decided = {s: Lateness(days * DAY) for s, days in days_late(gradebook.db, name).items()}
    return {student: how for student, how in (late | decided).items() if how.seconds != 0}


def _seconds_late(
    arrival: Arrival, due: datetime | None, extension: timedelta | None
) -> float | None:
    extra = extension.total_seconds() if extension else 0
    if arrival.days_late is not None:
        return arrival.days_late * DAY - extra
    if due and arrival.time:
        return (arrival.time - due).total_seconds() - extra
    return None if arrival.marked_late or (due and arrival.doubt) else 0


def _doubt(name: str, arrival: Arrival) -> tuple[str, str]:
    """What is not known, and how to settle it."""
    if arrival.time:
        return "Marked late by the LMS", f"Give {name} a due date in c.Deadlines.due."
    return (
        arrival.doubt or "Marked late by the LMS, with no time",
        f"Give the time or the days late with `bayes-course collect {name} --times FILE`.",
    )


def _penalise(
    gradebook: api.Gradebook,
    name: str,
    submission: sql.Row,
    late: Lateness | None,
    policy: LateSubmissionPlugin,
) -> None:
    student, before, after = submission.student_id, 0.0, 0.0
    for notebook, score, old in gradebook.db.execute(_SCORES, {"id": submission.id}).all():
        new = None
        if late and late.seconds:
            off = policy.late_submission_penalty(student, score, late.seconds) or 0
            new = min(max(off, 0), score) or None
        if new != old:
            gradebook.db.execute(_SET_PENALTY, {"id": notebook, "penalty": new})
        before, after = before + (old or 0), after + (new or 0)
    reason = str(late).lower() if late else "not late"
    change = history.Change(
        name, student, "late penalty", round(before, 4), round(after, 4), reason
    )
    history.log(gradebook.db, [change])


_SCORES = sql.text(f"""
    SELECT submitted_notebook.id, SUM({EARNED}), late_submission_penalty
    FROM submitted_notebook JOIN grade ON grade.notebook_id = submitted_notebook.id
    WHERE assignment_id = :id GROUP BY submitted_notebook.id""")
_SET_PENALTY = sql.text(
    "UPDATE submitted_notebook SET late_submission_penalty = :penalty WHERE id = :id"
)
