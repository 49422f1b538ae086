"""Who is in the class, from Canvas's gradebook, Moodle's worksheet or a plain list."""

import contextlib
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import dateutil.parser

from ..errors import CourseError
from .people import Person, fold, split_name
from .sheet import Row, Sheet, cell, read_sheet

CANVAS, MOODLE, PLAIN = "canvas", "moodle", "csv"

_LOGIN = (
    "SIS Login ID",
    "username",
    "login",
    "login id",
    "student id",
    "user id",
    "id",
    "netid",
    "student number",
    "id number",
    "OrgDefinedId",
)
_EMAIL = ("email", "email address", "mail")
_LAST = ("last name", "surname", "family name", "last")
_FIRST = ("first name", "given name", "forename", "first")
_FULL = ("full name", "name", "student", "student name")
_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t]*?\s*(\d+)")


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    kind: str
    rows: dict[Person, Row]

    def handed_in(self, person: Person) -> tuple[datetime | None, bool]:
        """When, and whether late, as far as an English Moodle worksheet says."""
        row, column = self.rows[person], self.sheet.column
        when, status = cell(row, column("Last modified (submission)")), cell(row, column("Status"))
        late = bool(re.search(r"\blate\b", status, re.IGNORECASE))
        # Only a date that cannot be misread: its month is spelt out, or its year comes first.
        if re.search(r"[A-Za-z]{3}.*\d{4}|^\d{4}-", when) and ":" in when:
            with contextlib.suppress(ValueError, OverflowError):
                return dateutil.parser.parse(when), late
        return None, late


def _kind(header: Row, below: Row) -> str | None:
    headings = {fold(heading) for heading in header}
    if "id" in headings and headings & {"sisloginid", "sisuserid"}:
        return CANVAS
    if {"id", "student", "section"} <= headings:
        return CANVAS
    # Moodle's headings are in the user's language, but its rows begin alike in all of them.
    numbered = [bool(_PARTICIPANT.fullmatch(cell(row, 0))) for row in (header, below)]
    has_maximum = any(re.fullmatch(r"\d+[.,]\d\d", text) for text in below[3:])
    looks_so = numbered == [False, True] and has_maximum and sum(map(bool, header)) >= 8
    if {"identifier", "maximumgrade"} <= headings or (looks_so and "lastname" not in headings):
        return MOODLE
    return PLAIN if headings & set(map(fold, _LOGIN + _EMAIL + _LAST + _FULL)) else None


def _person(sheet: Sheet, kind: str, row: Row) -> Person | None:
    def value(*headings: str) -> str:
        # A spreadsheet may have turned the id 101 into 101.0.
        return re.sub(r"^(\d+)[.,]0+$", r"\1", cell(row, sheet.column(*headings)))

    last, first = (
        (value(*_LAST), value(*_FIRST))
        if value(*_LAST) or value(*_FIRST)
        else split_name(value(*_FULL))
    )
    if kind == PLAIN:
        # Brightspace starts each id with #.
        return Person(last, first, value(*_LOGIN).lstrip("#"), value(*_EMAIL))
    if kind == CANVAS:
        is_student = value("ID").isdigit() and (last, first) != ("Student", "Test")
        login = value("SIS Login ID")
        email = login if "@" in login else ""
        return (
            Person(last, first, "" if email else login, email, value("ID")) if is_student else None
        )
    column = sheet.column("Identifier") or 0
    numbered = _PARTICIPANT.fullmatch(cell(row, column))
    email = next((text.strip() for text in row if re.fullmatch(r"\s*\S+@\S+\s*", text)), "")
    last, first = (last, first) if last else split_name(cell(row, 1))
    return Person(last, first, "", email, participant=numbered[1]) if numbered else None


def read_roster(path: Path) -> Roster:
    wanted = "a student_id, email or name column"
    sheet = read_sheet(path, lambda row, below: bool(_kind(row, below)), wanted)
    body = sheet.body()
    kind = _kind(sheet.header, body[0][1] if body else []) or PLAIN
    rows: dict[Person, Row] = {}
    seen: dict[str, int] = {}
    for line, row in body:
        if any(map(str.strip, row[len(sheet.header) :])):
            raise CourseError(
                f"{path}, row {line}, has more cells than the header. Quote its name."
            )
        person = _person(sheet, kind, row)
        if person is None or not fold(str(person)):
            continue
        label = person.lms_id or person.participant or person.login or person.email or person.name
        if seen.setdefault(label.casefold(), line) != line and rows.get(person) != row:
            both = f"rows {seen[label.casefold()]} and {line}"
            raise CourseError(f"{path}: {both} are both {label}. Give each student their own id.")
        rows.setdefault(person, row)
    if not rows:
        raise CourseError(f"{path} lists no students.")
    return Roster(sheet, kind, rows)
