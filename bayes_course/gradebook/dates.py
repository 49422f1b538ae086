"""When an assignment is due, for the class and for each student with an extension."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from nbgrader import api
from sqlalchemy import select
from sqlalchemy.orm import Session

from ..course import Course
from ..database.tables import COPIED_DATES, rows_of
from ..errors import CourseError
from ..submissions.deliveries import lms_dates
from ..submissions.students import Students

# In place of a student's id, for the assignment's own due date.
CLASS = ""


@dataclass(frozen=True)
class Dates:
    """One assignment's, in UTC.

    `given` is what nbgrader_config.py and the LMS say, by student or CLASS, and `from_lms` are
    the LMS's. `copied` is what we last wrote into nbgrader's columns. Any other date there was
    set by a person, and holds where none is given.
    """

    due: datetime | None
    given: dict[str, datetime]
    from_lms: set[str]
    copied: dict[str, datetime | None]

    def extension(self, student: str, stored: timedelta | None) -> timedelta | None:
        if self.due is None:
            return None
        if student in self.given:
            return max(self.given[student] - self.due, timedelta(0))
        return None if student in self.copied else stored


def read_dates(course: Course, database: Session, students: Students, name: str) -> Dates:
    copied = {row.student: row.date for row in rows_of(database, COPIED_DATES, assignment=name)}
    given = _extensions(course, database, students, name)
    due = course.due_dates.get(name)
    if due:
        given[CLASS] = due
    elif CLASS not in copied:
        due = database.scalar(select(api.Assignment.duedate).filter_by(name=name))
    if given and due is None:
        raise CourseError(f"c.Deadlines.extensions has {name}, which has no due date.")
    later = {s: d for s, d in lms_dates(database, name).items() if d > given.get(s, datetime.min)}
    return Dates(due, given | later, set(later), copied)


def _extensions(
    course: Course, database: Session, students: Students, name: str
) -> dict[str, datetime]:
    """Those in nbgrader_config.py, by id. Until work is graded, a student may yet be unknown."""
    graded = select(api.Assignment.id).filter_by(name=name).where(api.Assignment.submissions.any())
    given: dict[str, datetime] = {}
    for student, date in course.extensions.get(name, {}).items():
        if students.fitting(student) or database.scalar(graded):
            student = students.find(student, "c.Deadlines.extensions")
        given[student] = max(date, given.get(student, date))
    return given
