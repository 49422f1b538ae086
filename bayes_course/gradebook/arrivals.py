"""When each hand-in came, as far as the small files beside it say. Nothing here writes."""

import os
import re
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy import select

from ..course import Course
from ..database.tables import COLLECTED, PARTICIPANTS, RESULTS
from ..grading.handin import LATE_MARK, TIMESTAMP
from ..submissions.deliveries import CANVAS, FOLDERS, MOODLE
from ..times import UnclearTime, read_time
from .adjustments import with_chosen_attempt

# How LATE_MARK begins once the instructor has given a number of days.
DAYS_LATE = "Days late: "


@dataclass(frozen=True)
class Arrival:
    """`time` is in UTC. `doubt` says why there is none, where there should be one.

    Where a late mark `counts_a_day`, it is not held for want of a time.
    """

    time: datetime | None
    marked_late: bool = False
    days_late: float | None = None
    doubt: str = ""
    counts_a_day: bool = False


def read_arrivals(
    course: Course, gradebook: api.Gradebook, name: str, zone: tzinfo, only: str = ""
) -> dict[str, Arrival]:
    """For each student who has a folder in `submitted/`."""
    systems = _systems(gradebook, name)
    # Text, not Path: this runs for every hand-in of the term before most commands.
    before, _, after = str(course.submitted("{student}", name)).rpartition("{student}")
    folders = {s: f"{before}{s}{after}" for s in ([only] if only else course.students(name))}
    for student in with_chosen_attempt(gradebook.db, name) & folders.keys():
        folders[student] = str(course.attempts(student, name)[0])
    arrivals = {
        student: _arrival(folder, zone, systems.get(student, FOLDERS))
        for student, folder in folders.items()
        if not only or os.path.isdir(folder)
    }
    of_version_1 = select(RESULTS.c.student).filter_by(assignment=name, setting=None)
    for student in arrivals.keys() & set(gradebook.db.scalars(of_version_1)):
        arrivals[student] = _as_version_1_read_it(arrivals[student], folders[student])
    return arrivals


def _as_version_1_read_it(arrival: Arrival, folder: str) -> Arrival:
    """An upgrade moves no recorded grade. This lasts until the hand-in is graded again."""
    written = _text(f"{folder}/{TIMESTAMP}")
    try:
        time = parse_utc(written) if written else None
    except (ValueError, OverflowError):
        return arrival
    return replace(arrival, time=time, doubt="", counts_a_day=True)


def _systems(gradebook: api.Gradebook, name: str) -> dict[str, str]:
    """The LMS that each student's work came from. Version 1 kept only Moodle's numbers."""
    numbers = select(PARTICIPANTS.c.student, PARTICIPANTS.c.number).filter_by(assignment=name)
    sources = select(COLLECTED.c.student, COLLECTED.c.system).filter_by(assignment=name)
    systems = {s: MOODLE for s, number in gradebook.db.execute(numbers) if number.isdigit()}
    # A file that came by email, and was collected from a folder, leaves the LMS's doubt in place.
    rows = gradebook.db.execute(sources.order_by(COLLECTED.c.system != FOLDERS))
    return systems | {row.student: row.system for row in rows}


def _arrival(folder: str, zone: tzinfo, system: str) -> Arrival:
    written, mark = _text(f"{folder}/{TIMESTAMP}"), _text(f"{folder}/{LATE_MARK}")
    days = re.match(rf"{DAYS_LATE}(\d+(?:\.\d+)?)", mark) if mark else None
    time, doubt = None, ""
    if written:
        try:
            time = read_time(written, zone)
        except UnclearTime as error:
            doubt = f"The time of hand-in in {TIMESTAMP}, {written[:40]!r}, {error}"
    elif system == MOODLE:
        doubt = "The time of hand-in is unknown until `collect` has a fresh worksheet as --roster"
    elif system not in (CANVAS, FOLDERS):  # Canvas gives no time, but marks what is late
        doubt = f"The time of hand-in is unknown: the {system} download gave none that is clear"
    return Arrival(time, mark is not None, float(days[1]) if days else None, doubt)


def _text(file: str) -> str | None:
    if not os.path.isfile(file):
        return None
    with open(file, "rb", buffering=0) as opened:
        return opened.read(200).decode(errors="replace").lstrip("\ufeff").strip()
