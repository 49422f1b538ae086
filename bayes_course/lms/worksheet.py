"""Moodle's grading worksheet. Its headings are in the user's language, but their order is fixed."""

import re
from dataclasses import dataclass
from functools import cached_property

from .people import Person, fold, split_name
from .sheet import Row, Sheet, cell, number

_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t]*?\s*(\d+)")
_EMAIL = re.compile(r"\S+@\S+")
_EXTENSION = re.compile(r"extension granted until:?\s*(.*?)(?: - |\n|$)", re.IGNORECASE)
_STATUS = ("Status", "Statut", "Estado", "Estatus", "Stato", "Tila")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep", "Grupp", "Grupa", "Ryhmä")
_NO = {"no", "nein", "non", "nao", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "否"}


def points(text: str) -> float | None:
    """Moodle can show three decimals, and separates no thousands.

    >>> points("100,000")
    100.0
    """
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+[.,]\d{3}", text) else number(text)


def is_worksheet(header: Row, below: Row) -> bool:
    headings = set(map(fold, header))
    if {"identifier", "maximumgrade"} <= headings:
        return True
    numbered = [bool(_PARTICIPANT.fullmatch(cell(row, 0))) for row in (header, below)]
    if numbered != [False, True] or sum(map(bool, header)) < 7 or "lastname" in headings:
        return False
    # The maximum grade, and after it whether the grade can be changed and two times.
    return any(
        points(text.strip())
        and (re.search(r"[.,]\d\d$", text) or any(map(_is_time, below[place + 2 :])))
        for place, text in enumerate(below[3:-2], 3)
    )


def _is_time(text: str) -> bool:
    return text.strip() == "-" or bool(re.search(r"\d:\d\d", text))


@dataclass(frozen=True)
class Submission:
    """What a row says of the hand-in. The times are as written, and only English is understood."""

    time: str
    submitted: bool
    late: bool
    draft: bool
    own_due_date: str
    group: str


@dataclass(frozen=True)
class Worksheet:
    sheet: Sheet

    @cached_property
    def maximum_column(self) -> int | None:
        """In another language, the last column with one number all the way down."""
        if (named := self.sheet.column("Maximum Grade")) is not None:
            return named
        rows = [row for _, row in self.sheet.body() if _PARTICIPANT.fullmatch(cell(row, 0))]
        values = [{cell(row, index) for row in rows} for index in range(len(self.sheet.header))]
        same = [i for i, v in enumerate(values) if len(v) == 1 and points(min(v)) and i > 2]
        return same[-1] if same else None

    @cached_property
    def comment_column(self) -> int | None:
        if (named := self.sheet.column("Feedback comments")) is not None:
            return named
        last = len(self.sheet.header) - 1
        is_comment = re.search("feedback|[ck]omm?ent", fold(self.sheet.header[last]))
        return last if is_comment else None

    @cached_property
    def _name_column(self) -> int | None:
        """With blind marking there is none, and the status comes second."""
        if self.sheet.column("Identifier") is not None:
            return self.sheet.column("Full name")
        second = [cell(row, 1) for _, row in self.sheet.body()]
        is_status = self.sheet.column(*_STATUS) == 1 or len(set(second)) < len(second) / 2
        return None if is_status or self.maximum_column == 3 else 1

    def person(self, row: Row) -> Person | None:
        numbered = _PARTICIPANT.fullmatch(cell(row, self.sheet.column("Identifier") or 0))
        if not numbered:
            return None
        about_them = map(
            str.strip, [cell(row, self.sheet.column("Email address")), *row[: self.maximum_column]]
        )
        email = next((text for text in about_them if _EMAIL.fullmatch(text)), "")
        last, first = split_name(cell(row, self._name_column))
        return Person(last, first, "", email, participant=numbered[1])

    def is_locked(self, row: Row) -> bool:
        """Whether the grade can be changed follows the maximum, and any workflow's state."""
        if (named := self.sheet.column("Grade can be changed")) is not None:
            return fold(cell(row, named)) in _NO
        most = self.maximum_column
        return most is not None and any(fold(cell(row, most + n)) in _NO for n in (1, 2))

    def submission(self, row: Row) -> Submission:
        column = self.sheet.column
        time, status = cell(row, column("Last modified (submission)")), cell(row, column("Status"))
        extension = _EXTENSION.search(status)
        due = extension[1] if extension else cell(row, column("Due date"))
        group = cell(row, column(*_GROUP))  # the column is there only in a team assignment
        return Submission(
            time.strip("-"),
            status.startswith("Submitted"),
            bool(re.search(r"\blate\b", status, re.IGNORECASE)),
            bool(re.search(r"\bdraft\b", status, re.IGNORECASE)),
            due.strip(" -"),
            "" if re.match("not a member|member of more", group, re.IGNORECASE) else group,
        )
