"""What people entered in the formgrader."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import text

from ..database.queries import by_cell
from .records import Records

_GRADES = text(f"""
    SELECT student_id, notebook.name, base_cell.name, manual_score, extra_credit
    FROM {by_cell("grade")}
    WHERE assignment.name = :name AND COALESCE(manual_score, extra_credit) IS NOT NULL""")
_COMMENTS = text(f"""
    SELECT student_id, notebook.name, base_cell.name, manual_comment
    FROM {by_cell("comment")}
    WHERE assignment.name = :name AND manual_comment IS NOT NULL""")


@dataclass
class Entry:
    score: float | None = None
    extra_credit: float | None = None
    comment: str = ""


Entries = dict[tuple[str, str], Entry]


def manual_entries(records: Records, assignment: str) -> dict[str, Entries]:
    """By student, then by (notebook, cell id)."""
    entries: dict[str, Entries] = defaultdict(lambda: defaultdict(Entry))
    with records.engine.connect() as connection:
        for student, notebook, cell, *scores in connection.execute(_GRADES, {"name": assignment}):
            entries[student][notebook, cell] = Entry(*scores)
        for student, notebook, cell, comment in connection.execute(_COMMENTS, {"name": assignment}):
            entries[student][notebook, cell].comment = comment
    return entries
