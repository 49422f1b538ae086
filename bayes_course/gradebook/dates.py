"""When an assignment is due, for the class and for each student with an extension."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from nbgrader import api
from sqlalchemy import select
from traitlets import Dict, TraitError, Unicode
from traitlets.config import Configurable

from ..course import Course, full_name
from ..database.tables import CONFIGURED_DATES, LMS_DATES
from ..errors import CourseError
from ..times import in_utc
from .names import read_names

# In place of a student's id, for the assignment's own due date.
CLASS = ""


class Deadlines(Configurable):
    timezone = Unicode("UTC", help="The zone of these dates and of the LMS.").tag(config=True)
    due: Dict = Dict(help="Assignment to due date.").tag(config=True)
    extensions: Dict = Dict(value_trait=Dict(), help="Assignment to student to date.").tag(
        config=True
    )

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise CourseError(
                f"c.Deadlines.timezone: {self.timezone!r} is no zone. Write it as Europe/Helsinki."
            ) from None

    def parse(self, written: object) -> datetime:
        """A date with no time means the end of that day, and 23:59 the end of that minute."""
        text = str(written).strip()
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise CourseError(f'c.Deadlines: write {text!r} as "2027-02-01 23:59".') from None
        if ":" not in text or (moment.hour, moment.minute) == (23, 59):
            moment = moment.replace(hour=23, minute=59, second=59)
        return in_utc(moment, self.zone)


def deadlines(course: Course) -> Deadlines:
    try:
        settings = Deadlines(config=course.config)
    except TraitError as error:
        raise CourseError(f"c.Deadlines: {error}") from None
    # A misspelt name would otherwise be no deadline, in silence.
    known = course.assignments()
    for dates in (settings.due, settings.extensions):
        named = {full_name(name, known): value for name, value in dates.items()}
        dates.clear()
        dates.update(named)
    return settings


@dataclass(frozen=True)
class Dates:
    """One assignment's, in UTC.

    `given` is what nbgrader_config.py and the LMS say now, by student or CLASS. `applied` is what
    they said when the gradebook was last brought up to date. `from_lms` are the students whose
    date is the LMS's.
    """

    zone: ZoneInfo
    due: datetime | None
    given: dict[str, datetime]
    applied: dict[str, datetime | None]
    from_lms: set[str]

    def lms_extensions(self) -> dict[str, str]:
        """A sentence for each student to whom the LMS gave more time than the class has."""
        sentences = {}
        for student in sorted(self.from_lms):
            if self.due and self.given[student] - self.due >= timedelta(minutes=1):
                until = self.given[student].replace(tzinfo=UTC).astimezone(self.zone)
                sentences[student] = f"Extension until {until:%Y-%m-%d %H:%M}, from the worksheet."
        return sentences

    def extension(self, student: str, stored: timedelta | None) -> timedelta | None:
        """`stored` is the gradebook's, which stands if it did not come from us."""
        if self.due is None:
            return None
        if student in self.given:
            return max(self.given[student] - self.due, timedelta(0))
        return None if student in self.applied else stored


def read_dates(course: Course, gradebook: api.Gradebook, name: str) -> Dates:
    settings, database = deadlines(course), gradebook.db
    rows = database.execute(CONFIGURED_DATES.select().filter_by(assignment=name))
    applied = {row.student: row.date for row in rows}
    given = _extensions(course, gradebook, settings, name)
    due = None
    if name in settings.due:
        due = given[CLASS] = settings.parse(settings.due[name])
    elif CLASS not in applied:
        due = database.scalar(select(api.Assignment.duedate).filter_by(name=name))
    if given and due is None:
        raise CourseError(f"c.Deadlines.extensions has {name}, which has no due date.")
    rows = database.execute(LMS_DATES.select().filter_by(assignment=name))
    from_lms = {r.student: r.date for r in rows if r.date > given.get(r.student, datetime.min)}
    return Dates(settings.zone, due, given | from_lms, applied, set(from_lms))


def _extensions(
    course: Course, gradebook: api.Gradebook, settings: Deadlines, name: str
) -> dict[str, datetime]:
    """Those in nbgrader_config.py, by id. Until work is graded, a student may yet be unknown."""
    if not settings.extensions.get(name):
        return {}
    names = read_names(course, gradebook)
    graded = select(api.Assignment.id).filter_by(name=name).where(api.Assignment.submissions.any())
    is_graded = gradebook.db.scalar(graded) is not None
    given: dict[str, datetime] = {}
    for typed, written in settings.extensions[name].items():
        student, date = str(typed), settings.parse(written)
        if is_graded or names.fitting(student):
            student = names.find(student, "c.Deadlines.extensions")
        given[student] = max(date, given.get(student, date))
    return given


def save_dates(gradebook: api.Gradebook, name: str, dates: Dates) -> list[str]:
    """Returns a sentence if this undoes a due date that was set in the formgrader."""
    assignment, notes = gradebook.find_assignment(name), []
    before = dates.applied.get(CLASS)
    if before and assignment.duedate not in (before, dates.due):
        notes.append(
            f"{name}: the due date set in the formgrader is not used, because c.Deadlines.due in "
            "nbgrader_config.py wins. Change it there."
        )
    assignment.duedate = dates.due
    if dates.applied != dates.given:
        gradebook.db.execute(CONFIGURED_DATES.delete().filter_by(assignment=name))
        for student, date in dates.given.items():
            row = {"assignment": name, "student": student, "date": date}
            gradebook.db.execute(CONFIGURED_DATES.insert(), row)
    return notes
