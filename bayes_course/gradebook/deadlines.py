"""Due dates, extensions and late penalties: from nbgrader_config.py into nbgrader's own columns."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from nbgrader import api
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc
from sqlalchemy import select
from traitlets import Dict, Float, TraitError, Unicode
from traitlets.config import Configurable

from ..course import Course
from ..errors import CourseError
from ..grading.handin import LATE_MARK, TIMESTAMP
from .tables import CONFIGURED_DATES

DAY = 24 * 60 * 60


class Deadlines(Configurable):
    timezone = Unicode("UTC", help="The zone of these dates and of the LMS.").tag(config=True)
    due: Dict = Dict(help="Assignment to due date.").tag(config=True)
    extensions: Dict = Dict(value_trait=Dict(), help="Assignment to student to date.").tag(
        config=True
    )

    def utc(self, local: datetime) -> datetime:
        """The gradebook holds times in UTC, with no zone."""
        try:
            zone = local.tzinfo or ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError):
            raise CourseError(
                f"c.Deadlines.timezone: {self.timezone!r} is no zone. Write it as Europe/Helsinki."
            ) from None
        return local.replace(tzinfo=zone).astimezone(UTC).replace(tzinfo=None)

    def parse(self, written: object) -> datetime:
        """A date with no time means the end of that day, and 23:59 the end of that minute."""
        text = str(written).strip()
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise CourseError(f'c.Deadlines: write {text!r} as "2027-02-01 23:59".') from None
        if ":" not in text or (moment.hour, moment.minute) == (23, 59):
            moment = moment.replace(hour=23, minute=59, second=59)
        return self.utc(moment)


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
    """`timed` is False where the LMS said only that it was late."""

    seconds: float
    timed: bool

    def __str__(self) -> str:
        if not self.timed:
            return "Marked late by the LMS, with no time: counted as one day"
        days = math.ceil(self.seconds / DAY)
        return "Up to a day late" if days == 1 else f"Up to {days} days late"


def deadlines(course: Course) -> Deadlines:
    try:
        settings = Deadlines(config=course.config)
    except TraitError as error:
        raise CourseError(f"c.Deadlines: {error}") from None
    # A misspelt name would otherwise be no deadline, in silence.
    for dates in (settings.due, settings.extensions):
        named = {course.assignments([name])[0]: value for name, value in dates.items()}
        dates.clear()
        dates.update(named)
    return settings


def _handed_in_at(course: Course, student: str, assignment: str) -> datetime | None:
    file = course.submitted(student, assignment) / TIMESTAMP
    written = file.read_text(errors="replace").strip() if file.is_file() else ""
    try:
        return parse_utc(written) if written else None
    except (ValueError, OverflowError):
        raise CourseError(f"{file} should hold a time like 2027-02-01 18:30:00 UTC.") from None


def _set_dates(
    course: Course,
    gradebook: api.Gradebook,
    assignment: api.Assignment,
    submissions: list[api.SubmittedAssignment],
) -> None:
    settings, name = deadlines(course), assignment.name
    dates = {str(s): settings.parse(when) for s, when in settings.extensions.get(name, {}).items()}
    for who in dates if submissions else ():
        if not gradebook.db.get(api.Student, who) and not course.submitted(who, name).is_dir():
            raise CourseError(f"c.Deadlines.extensions: no student has the id {who!r}.")
    if name in settings.due:
        dates[""] = settings.parse(settings.due[name])
    ours = CONFIGURED_DATES.c.assignment == name
    earlier = set(gradebook.db.scalars(select(CONFIGURED_DATES.c.student).where(ours)))
    if "" in dates or "" in earlier:
        assignment.duedate = dates.get("")
    if dates and assignment.duedate is None:
        raise CourseError(f"c.Deadlines.extensions has {name}, which has no due date.")
    for submission in assignment.submissions if earlier - dates.keys() else submissions:
        who = submission.student_id
        if course.submitted(who, name).is_dir():
            submission.timestamp = _handed_in_at(course, who, name)
        if who in dates:
            submission.extension = max(dates[who] - assignment.duedate, timedelta(0))
        elif who in earlier or assignment.duedate is None:
            submission.extension = None
    if earlier != dates.keys():
        gradebook.db.execute(CONFIGURED_DATES.delete().where(ours))
        for who in dates:
            gradebook.db.execute(CONFIGURED_DATES.insert().values(assignment=name, student=who))


def _lateness(course: Course, submission: api.SubmittedAssignment) -> Lateness | None:
    if submission.timestamp and submission.duedate:
        seconds = submission.total_seconds_late
        return Lateness(seconds, timed=True) if seconds else None
    marked = (course.submitted(submission.student_id, submission.name) / LATE_MARK).exists()
    return Lateness(1, timed=False) if marked and not submission.extension else None


def apply_deadlines(
    course: Course, gradebook: api.Gradebook, name: str, only: str = ""
) -> dict[str, Lateness]:
    """Bring dates and penalties up to date, manual scores included. Returns who was late."""
    try:
        assignment = gradebook.find_assignment(name)
        policy = AssignLatePenalties(config=course.config).plugin_class(config=course.config)
    except api.MissingEntry:
        return {}
    except TraitError as error:
        raise CourseError(f"The late policy in nbgrader_config.py: {error}") from None
    submissions = [gradebook.find_submission(name, only)] if only else assignment.submissions
    notebook, late = api.SubmittedNotebook, {}
    with gradebook.db.no_autoflush:  # nothing is written, or locked, until the commit
        _set_dates(course, gradebook, assignment, submissions)
        penalised = select(notebook.assignment_id).where(notebook.late_submission_penalty > 0)
        had_penalty = set(gradebook.db.scalars(penalised))
        for submission in submissions:
            who, lateness = submission.student_id, _lateness(course, submission)
            if lateness:
                late[who] = lateness
            for each in submission.notebooks if lateness or submission.id in had_penalty else ():
                off = lateness and policy.late_submission_penalty(who, each.score, lateness.seconds)
                each.late_submission_penalty = min(max(off, 0), each.score) if off else None
    gradebook.db.commit()
    return late
