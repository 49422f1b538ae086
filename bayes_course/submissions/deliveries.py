"""What `collect` has seen: each attempt's source, and the groups."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from nbgrader.api import Gradebook

from ..database.tables import COLLECTED, GROUPS, LMS_DATES

CANVAS, MOODLE, BRIGHTSPACE = "Canvas", "Moodle", "Brightspace"
BLACKBOARD, GRADESCOPE = "Blackboard", "Gradescope"
FOLDERS = "a folder for each student"


class Seen(NamedTuple):
    """An attempt in a download. `reply` is the name under which that system takes feedback.

    One that the student did not hand in came `through` a partner's id, or their group's name.
    """

    system: str
    digest: str
    serial: int
    reply: str
    through: str


def seen(gradebook: Gradebook, assignment: str) -> dict[str, list[Seen]]:
    """By student, in the order of collection."""
    query = COLLECTED.select().filter_by(assignment=assignment).order_by(COLLECTED.c.id)
    attempts = defaultdict(list)
    for row in gradebook.db.execute(query):
        attempt = Seen(row.system, row.digest, row.serial, row.reply, row.through or "")
        attempts[row.student].append(attempt)
    return dict(attempts)


def save_seen(gradebook: Gradebook, assignment: str, attempts: dict[str, list[Seen]]) -> None:
    gradebook.db.execute(COLLECTED.delete().filter_by(assignment=assignment))
    rows = [
        {"assignment": assignment, "student": student, **attempt._asdict()}
        for student, theirs in attempts.items()
        for attempt in dict.fromkeys(theirs)
    ]
    if rows:
        gradebook.db.execute(COLLECTED.insert(), rows)


def groups(gradebook: Gradebook, assignment: str) -> dict[str, list[str]]:
    """Each group's members, by its name. A student who works alone is in none."""
    members = defaultdict(list)
    query = GROUPS.select().filter_by(assignment=assignment).order_by(GROUPS.c.student)
    for row in gradebook.db.execute(query):
        members[row.name].append(row.student)
    return dict(members)


def save_groups(gradebook: Gradebook, assignment: str, members: dict[str, list[str]]) -> None:
    gradebook.db.execute(GROUPS.delete().filter_by(assignment=assignment))
    rows = [
        {"assignment": assignment, "student": student, "name": name}
        for name, students in members.items()
        for student in students
    ]
    if rows:
        gradebook.db.execute(GROUPS.insert(), rows)


def save_lms_dates(
    gradebook: Gradebook, assignment: str, dates: dict[str, datetime | None]
) -> None:
    """None takes away a date that the student had. Other students keep theirs."""
    old = gradebook.db.execute(LMS_DATES.select().filter_by(assignment=assignment))
    dates = {row.student: row.date for row in old} | dates
    gradebook.db.execute(LMS_DATES.delete().filter_by(assignment=assignment))
    rows = [{"assignment": assignment, "student": s, "date": d} for s, d in dates.items() if d]
    if rows:
        gradebook.db.execute(LMS_DATES.insert(), rows)
