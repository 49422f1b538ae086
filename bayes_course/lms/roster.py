"""Who is in the class, from an LMS's grade sheet or a plain list."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import CourseError
from .people import Person, fold, split_name
from .sheet import Row, Sheet, cell, read_sheet
from .systems import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .worksheet import Worksheet, is_worksheet

PLAIN = "csv"

_LOGIN = (
    "SIS Login ID",
    "login id",
    "username",
    "login",
    "student id",
    "user id",
    "id",
    "netid",
    "student number",
    "id number",
    "OrgDefinedId",
)
_OTHER_ID = ("OrgDefinedId", "student id", "student number", "id number")
_EMAIL = ("email", "email address", "mail")
_LAST = ("last name", "surname", "family name", "last")
_FIRST = ("first name", "given name", "forename", "first")
_FULL = ("full name", "name", "student", "student name")
NAME_HEADINGS = _LAST + _FIRST + _FULL


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    kind: str
    rows: dict[Person, Row]


def names_people(header: Row) -> bool:
    return not set(map(fold, header)).isdisjoint(map(fold, _LOGIN + _EMAIL + _LAST + _FULL))


def _kind(header: Row, below: Row) -> str | None:
    headings = {fold(heading) for heading in header}
    if "id" in headings and headings & {"sisloginid", "sisuserid"}:
        return CANVAS
    if {"id", "student", "section"} <= headings:
        return CANVAS
    if is_worksheet(header, below):
        return MOODLE
    if not names_people(header):
        return None
    if "endoflineindicator" in headings:
        return BRIGHTSPACE
    if "username" in headings and any(re.search(r"\|\d+\s*$", heading) for heading in header):
        return BLACKBOARD
    return PLAIN


def _value(sheet: Sheet, row: Row, *headings: str) -> str:
    # A spreadsheet may have turned the id 101 into 101.0, and Brightspace starts each with #.
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell(row, sheet.column(*headings)).lstrip("#"))


def person_in(sheet: Sheet, row: Row) -> Person:
    """Whom a row of a plain list is about."""
    last, first = _value(sheet, row, *_LAST), _value(sheet, row, *_FIRST)
    if not (last or first):
        last, first = split_name(_value(sheet, row, *_FULL))
    login, other = _value(sheet, row, *_LOGIN), _value(sheet, row, *_OTHER_ID)
    email = _value(sheet, row, *_EMAIL)
    if "@" not in email and (login or last or first):  # all who have "N/A" are not one person
        email = ""
    return Person(last, first, login or other, email, other_id=other)


def _canvas_person(sheet: Sheet, row: Row) -> Person | None:
    named, user = person_in(sheet, row), _value(sheet, row, "ID")
    if not user.isdigit() or named.name == "Test Student":
        return None
    login = _value(sheet, row, "SIS Login ID")
    login, email = ("", login) if "@" in login else (login, "")
    return Person(named.last_name, named.first_name, login, email, user)


def read_roster(path: Path, namesakes: bool = False) -> Roster:
    """With `namesakes`, a second row that says only Ann Lee is another person: Ann Lee (2)."""
    wanted = "a student_id, email or name column"
    sheet = read_sheet(path, lambda row, below: bool(_kind(row, below)), wanted)
    body, worksheet = sheet.body(), Worksheet(sheet)
    kind = _kind(sheet.header, body[0][1] if body else []) or PLAIN
    rows: dict[Person, Row] = {}
    seen: dict[str, int] = {}
    met: Counter[str] = Counter()
    for line, row in body:
        if kind == CANVAS:
            person = _canvas_person(sheet, row)
        else:
            person = worksheet.person(row) if kind == MOODLE else person_in(sheet, row)
        if person is None or fold(str(person)) in ("", "total"):
            continue
        if namesakes and str(person) == person.name:
            met[fold(person.name)] += 1
            if (count := met[fold(person.name)]) > 1:
                person = replace(person, last_name=f"{person.last_name} ({count})")
        label = person.lms_id or person.participant or person.label
        if re.fullmatch(r"\d[.,]\d+E\+\d+", label):
            raise CourseError(
                f"{path}, row {line}: a spreadsheet has rounded the id {label}. Use the file as "
                "it was downloaded, or format that column as text."
            )
        if seen.setdefault(label.casefold(), line) != line and rows.get(person) != row:
            both = f"rows {seen[label.casefold()]} and {line}"
            raise CourseError(f"{path}: {both} are both {label}. Give each student their own id.")
        rows.setdefault(person, row)
    if not rows:
        raise CourseError(f"{path} lists no students.")
    return Roster(sheet, kind, rows)
