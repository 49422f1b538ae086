"""The exports that no LMS's sheet gives a shape to."""

import csv
import io
from collections.abc import Iterable, Sequence

from ..gradebook.grades import Standing

COLUMNS = ("student_id", "last_name", "first_name", "assignment", "status", "score", "max_score")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    for row in (header, *rows):
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return sheet.getvalue()


def plain_csv(standings: Iterable[Standing]) -> str:
    """A row for each student and assignment."""
    rows = []
    for standing in standings:
        note = " ".join([*standing.notes, *(f"Flagged: {flag}." for flag in standing.flags)])
        rows.append([*(getattr(standing, column) for column in COLUMNS), note])
    return as_csv([*COLUMNS, "note"], rows)
