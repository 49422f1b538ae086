"""The plain export: a row for each student and assignment."""

import csv
import io
from collections.abc import Iterable

from ..gradebook.standings import Standing

COLUMNS = ("student_id", "last_name", "first_name", "assignment", "status", "score", "max_score")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def plain_csv(standings: Iterable[Standing]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow([*COLUMNS, "note"])
    for standing in standings:
        note = " ".join([*standing.notes, *(f"Flagged: {flag}." for flag in standing.flags)])
        cells = [*(getattr(standing, column) for column in COLUMNS), note]
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return sheet.getvalue()
