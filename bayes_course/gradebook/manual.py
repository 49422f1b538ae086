"""What people entered in the formgrader."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import text

from .records import Records

_ENTRIES = """
    SELECT student_id, notebook.name, base_cell.name, {columns} FROM assignment
    JOIN submitted_assignment ON submitted_assignment.assignment_id = assignment.id
    JOIN submitted_notebook ON submitted_notebook.assignment_id = submitted_assignment.id
    JOIN notebook ON notebook.id = submitted_notebook.notebook_id
    JOIN {table} ON {table}.notebook_id = submitted_notebook.id
    JOIN base_cell ON base_cell.id = {table}.cell_id
    WHERE assignment.name = :name AND COALESCE({columns}, NULL) IS NOT NULL"""


@dataclass
class Entry:
    score: float | None = None
    extra_credit: float | None = None
    comment: str = ""


Entries = dict[tuple[str, str], Entry]


def manual_entries(records: Records, assignment: str) -> dict[str, Entries]:
    """By student, then by (notebook, cell id)."""
    entries: dict[str, Entries] = defaultdict(lambda: defaultdict(Entry))
    grades = text(_ENTRIES.format(table="grade", columns="manual_score, extra_credit"))
    comments = text(_ENTRIES.format(table="comment", columns="manual_comment"))
    with records.engine.connect() as connection:
        for student, notebook, cell, *scores in connection.execute(grades, {"name": assignment}):
            entries[student][notebook, cell] = Entry(*scores)
        for student, notebook, cell, comment in connection.execute(comments, {"name": assignment}):
            entries[student][notebook, cell].comment = comment
    return entries
