"""The instructor's own lists about students: their groups, and when they handed in."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, tzinfo
from pathlib import Path

from ..errors import CourseError
from ..lms.people import Person, fold
from ..lms.roster import names_people, person_in
from ..lms.sheet import Row, Sheet, cell, number, read_sheet
from ..times import UnclearTime, read_time
from .groups import Groups, members_of
from .students import Students

_GROUP = ("group", "group name", "team", "team name")
_TIME = ("time", "timestamp", "submitted", "submitted at", "submission time", "handed in")
_DAYS = ("days late", "late days", "days")
# Those who work alone must not become a group called "none".
_NO_GROUP = re.compile(
    r"\W*|n/?a|nan|none|no group|alone|solo|individual|#[A-Z/0]+[!?]?", re.IGNORECASE
)
_MAX_DAYS = 1000


def people_in_groups(path: Path) -> set[Person]:
    sheet = _read(path, _GROUP, "group")
    return {person_in(sheet, row) for _, row in sheet.body()} - {Person()}


def read_groups(path: Path, students: Students) -> Groups:
    sheet = _read(path, _GROUP, "group")
    column = sheet.column(*_GROUP)
    names: dict[str, str] = {}
    group_of: dict[str, str] = {}
    rows = [(line, row) for line, row in sheet.body() if not _NO_GROUP.fullmatch(cell(row, column))]
    for where, student, row in _students(sheet, rows, students):
        written = unicodedata.normalize("NFKC", cell(row, column))
        # A difference that is hard to see must not split a group.
        seen = "".join(c for c in written.casefold() if c.isprintable() and c != " ")
        name = names.setdefault(seen, written)
        if group_of.setdefault(student, name) != name:
            raise CourseError(f"{where}: {student} is in both {group_of[student]} and {name}.")
    if not group_of:
        raise CourseError(f"{path} puts nobody in a group.")
    return members_of(group_of)


def read_times(path: Path, students: Students, zone: tzinfo) -> dict[str, datetime | float]:
    """For each student, the time of hand-in in UTC, or else the days after the due date."""
    sheet = _read(path, _TIME + _DAYS, "time or days_late")
    time_column, days_column = sheet.column(*_TIME), sheet.column(*_DAYS)
    rows = [(n, row) for n, row in sheet.body() if cell(row, time_column) or cell(row, days_column)]
    times: dict[str, datetime | float] = {}
    for where, student, row in _students(sheet, rows, students):
        when = _when(where, cell(row, time_column), cell(row, days_column), zone)
        if times.setdefault(student, when) != when:
            raise CourseError(f"{where}: an earlier row says otherwise of {student}.")
    if not times:
        raise CourseError(f"{path} gives no time and no days late.")
    return times


def _when(where: str, time: str, days: str, zone: tzinfo) -> datetime | float:
    if time and days:
        raise CourseError(f"{where}: give the time or the days late, not both.")
    if days:
        count = number(re.sub(r"(?i)\s*days?$", "", days))
        if count is None or count > _MAX_DAYS:
            raise CourseError(f"{where}: {days!r} is not a number of days from 0 to {_MAX_DAYS}.")
        return count
    try:
        return read_time(time, zone)
    except UnclearTime as error:
        raise CourseError(f"{where}: {time!r} {error}. Write it as 2027-02-01 18:30.") from None


def _read(path: Path, headings: tuple[str, ...], wanted: str) -> Sheet:
    def is_header(row: Row, below: Row) -> bool:
        return names_people(row) and not set(map(fold, row)).isdisjoint(map(fold, headings))

    return read_sheet(path, is_header, f"a student_id, email or name column, and {wanted}")


def _students(
    sheet: Sheet, rows: list[tuple[int, Row]], students: Students
) -> Iterator[tuple[str, str, Row]]:
    """Each row with where it is and whom it is about."""
    people = {line: person_in(sheet, row) for line, row in rows}
    known = students.identify(people.values())
    for line, row in rows:
        where, person = f"{sheet.path}, row {line}", people[line]
        yield where, known.get(person) or students.find(person.label, where), row
