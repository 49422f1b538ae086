"""What the downloads have held, and the due dates that an LMS gave to single students."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from sqlalchemy.orm import Session

from ..database.tables import DELIVERIES, LMS_DATES, replace_rows, rows_of


class Delivery(NamedTuple):
    """An attempt as a download held it.

    It outlasts the attempt's folder, so that a hand-in which the instructor replaced is not put
    back. `reply` is the name under which the LMS takes feedback on it. `sender` is the partner or
    the group that handed it in, if the student did not.
    """

    system: str
    digest: str
    upload_id: int
    reply: str
    sender: str


# By student, in the order of collection.
Deliveries = dict[str, list[Delivery]]


def deliveries(database: Session, assignment: str) -> Deliveries:
    found = defaultdict(list)
    for row in rows_of(database, DELIVERIES, assignment=assignment):
        found[row.student].append(Delivery(*(getattr(row, name) for name in Delivery._fields)))
    return found


def save_deliveries(database: Session, assignment: str, found: Deliveries) -> None:
    rows = [{"student": s, **each._asdict()} for s in found for each in dict.fromkeys(found[s])]
    replace_rows(database, DELIVERIES, rows, assignment=assignment)


def lms_dates(database: Session, assignment: str) -> dict[str, datetime]:
    return {row.student: row.date for row in rows_of(database, LMS_DATES, assignment=assignment)}


def save_lms_dates(database: Session, assignment: str, dates: dict[str, datetime | None]) -> None:
    """None takes away a date that the student had. Other students keep theirs."""
    now = lms_dates(database, assignment) | dates
    rows = [{"student": student, "date": date} for student, date in now.items() if date]
    replace_rows(database, LMS_DATES, rows, assignment=assignment)
