"""The plain export, with a row for each student and assignment."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..gradebook.work import Grade

COLUMNS: dict[str, Callable[[Grade], object]] = {
    "student_id": lambda grade: grade.student.id,
    "last_name": lambda grade: grade.student.last_name,
    "first_name": lambda grade: grade.student.first_name,
    "assignment": lambda grade: grade.assignment.name,
    "status": lambda grade: grade.status,
    "score": lambda grade: grade.score,
    "max_score": lambda grade: grade.assignment.max_score,
    "note": lambda grade: " ".join([grade.note, *(f"Flagged: {f}." for f in grade.flags)]).strip(),
}


@dataclass(frozen=True)
class Export:
    """`notes` are about what is in the files, and `advice` is on what to do with them."""

    files: list[bytes]
    notes: list[str]
    advice: tuple[str, ...] = ()


def plain_csv(grades: Iterable[Grade]) -> bytes:
    return as_csv([*COLUMNS], ([value(grade) for value in COLUMNS.values()] for grade in grades))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    for row in (header, *rows):
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return sheet.getvalue().encode(errors="replace")
