"""Marks for written answers, in the same rows that the formgrader reads and writes."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from ..database.queries import SET_MANUAL_SCORE, by_cell
from ..database.tables import RECEIPTS, SHARES, replace_rows, rows_of

_SLOTS = sql.text(f"""
    SELECT grade.id, student_id, auto_score, manual_score, needs_manual_grade,
        comment.id, COALESCE(manual_comment, '')
    FROM {by_cell("grade")}
    JOIN comment ON comment.notebook_id = grade.notebook_id
    JOIN base_cell AS commented ON commented.id = comment.cell_id AND commented.name = :cell
    WHERE assignment.name = :assignment AND notebook.name = :notebook AND base_cell.name = :cell
    ORDER BY grade.id""")
_COMMENT = sql.text("UPDATE comment SET manual_comment = :comment WHERE id = :id")


class Slot(NamedTuple):
    """Where one student's mark for one question goes. nbgrader's `id` is random, and lasts."""

    id: str
    student: str
    automatic: float | None
    score: float | None
    pending: bool
    comment_id: str
    comment: str


@dataclass(frozen=True)
class Receipt:
    """The last mark that was read for an answer: whose, when they made it, and the state after."""

    marker: str
    made: int
    state: str

    def stands_for(self, marker: str, state: str) -> bool:
        """Whether the mark that is recorded now is still that marker's own."""
        return (self.marker, self.state) == (marker, state)


def slots(database: Session, assignment: str, notebook: str, cell: str) -> list[Slot]:
    where = {"assignment": assignment, "notebook": notebook, "cell": cell}
    return [Slot(*row) for row in database.execute(_SLOTS, where)]


def save_mark(database: Session, slot: Slot, score: float, comment: str) -> None:
    database.execute(SET_MANUAL_SCORE, {"id": slot.id, "score": score, "pending": False})
    database.execute(_COMMENT, {"id": slot.comment_id, "comment": comment or None})


def shares(database: Session, assignment: str) -> dict[str, str]:
    """Which marker was given each answer."""
    return {row.answer: row.marker for row in rows_of(database, SHARES, assignment=assignment)}


def save_shares(database: Session, assignment: str, markers: dict[str, str]) -> None:
    rows = [{"answer": answer, "marker": marker} for answer, marker in markers.items()]
    replace_rows(database, SHARES, rows, assignment=assignment)


def receipts(database: Session, assignment: str) -> dict[str, Receipt]:
    rows = rows_of(database, RECEIPTS, assignment=assignment)
    return {row.answer: Receipt(row.marker, row.made, row.state) for row in rows}


def save_receipt(database: Session, assignment: str, answer: str, receipt: Receipt) -> None:
    replace_rows(database, RECEIPTS, [asdict(receipt)], assignment=assignment, answer=answer)
