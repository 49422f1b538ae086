"""The instructor's exceptions, each with its reason. Of two about one thing, the later holds."""

from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sql
from sqlalchemy.orm import Session

from ..database.tables import ADJUSTMENTS

Database = sql.Connection | Session
# In place of a student's id for a void, and of an assignment's name for a drop.
ALL = ""


class Kind(StrEnum):
    VOID = "void"
    EXERCISE = "exercise"
    TOTAL = "total"
    EXCUSE = "excuse"
    DROP = "drop"
    LATE = "late"
    ATTEMPT = "attempt"


@dataclass(frozen=True)
class Adjustment:
    """`value` is points, days late, or an attempt's number.

    An exercise has the name that people see, and is the `cell` of a `notebook` in the gradebook.
    It was worth `out_of` points when this was recorded.
    """

    kind: Kind
    assignment: str
    student: str
    reason: str
    value: float = 0
    exercise: str = ""
    notebook: str = ""
    cell: str = ""
    out_of: float = 0
    id: int | None = None
    time: datetime | None = None

    @property
    def subject(self) -> str:
        """What it decides."""
        if self.cell:
            return f"{self.notebook}/{self.cell}"
        return {Kind.LATE: "lateness", Kind.EXCUSE: "total"}.get(self.kind, self.kind.value)

    @property
    def effect(self) -> str:
        value = f"{self.value:g}"
        match self.kind:
            case Kind.VOID:
                return f"Full points for everyone on {self.exercise}, which was voided"
            case Kind.EXERCISE:
                return f"The score for {self.exercise} was set to {value} of {self.out_of:g}"
            case Kind.TOTAL:
                return f"The score was set to {value}"
            case Kind.EXCUSE:
                return "Excused"
            case Kind.DROP:
                return "Dropped from the course"
            case Kind.LATE if not self.value:
                return "Lateness was waived"
            case Kind.LATE:
                return f"Counted as {value} {'day' if self.value == 1 else 'days'} late"
            case Kind.ATTEMPT:
                return f"Attempt {value} counts"

    @property
    def note(self) -> str:
        """What the student reads."""
        stop = "" if self.reason.endswith((".", "!", "?")) else "."
        return f"{self.effect}: {self.reason}{stop}"

    def __str__(self) -> str:
        return f"{', '.join(filter(None, [self.student, self.assignment]))}: {self.note}"


def recorded(database: Database, assignment: str | None = None) -> list[Adjustment]:
    """All of them, or those that bear on one assignment. The oldest comes first."""
    query = ADJUSTMENTS.select().filter_by(undone=False).order_by(ADJUSTMENTS.c.id)
    if assignment is not None:
        query = query.where(ADJUSTMENTS.c.assignment.in_([assignment, ALL]))
    rows = [dict(row) for row in database.execute(query).mappings()]
    for row in rows:
        row["kind"] = Kind(row["kind"])
        del row["undone"]
    return [Adjustment(**row) for row in rows]


def in_force(adjustments: list[Adjustment], student: str) -> dict[str, Adjustment]:
    """Of one assignment's adjustments, those that hold for this student, by subject."""
    return {each.subject: each for each in adjustments if each.student in (student, ALL)}


def is_replaced(adjustment: Adjustment, others: list[Adjustment]) -> bool:
    same_work = [each for each in others if each.assignment == adjustment.assignment]
    return in_force(same_work, adjustment.student)[adjustment.subject] != adjustment


def days_late(database: Database, assignment: str) -> dict[str, float]:
    """By student, the lateness that the instructor has set. 0 waives it."""
    return {a.student: a.value for a in recorded(database, assignment) if a.kind == Kind.LATE}


def with_chosen_attempt(database: Database, assignment: str) -> set[str]:
    return {a.student for a in recorded(database, assignment) if a.kind == Kind.ATTEMPT}


def add(database: Database, adjustment: Adjustment) -> Adjustment:
    """Returns it with its number and its time."""
    number = (database.scalar(sql.select(sql.func.max(ADJUSTMENTS.c.id))) or 0) + 1
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    adjustment = replace(adjustment, id=number, time=now)
    database.execute(ADJUSTMENTS.insert(), asdict(adjustment) | {"undone": False})
    return adjustment


def remove(database: Database, adjustment: Adjustment) -> None:
    """The row stays, so that its number is never given to another."""
    database.execute(ADJUSTMENTS.update().filter_by(id=adjustment.id).values(undone=True))
