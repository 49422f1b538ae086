"""Every change to a recorded score: who, which exercise, from what to what, and why."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from datetime import datetime

import sqlalchemy as sql
from sqlalchemy.orm import Session

from ..times import utc_now
from .tables import HISTORY


@dataclass(frozen=True)
class Change:
    """`exercise` may also be another part of the score, such as "late penalty"."""

    assignment: str
    student: str
    exercise: str
    before: float | None
    after: float | None
    reason: str

    def __str__(self) -> str:
        before, after = ("none" if s is None else f"{s:g}" for s in (self.before, self.after))
        where = ", ".join(filter(None, [self.student, self.assignment, self.exercise]))
        if self.before is None and self.after is None:
            return f"{where}: {self.reason}"
        return f"{where}: {before} -> {after} ({self.reason})"


def log(database: Session, changes: Iterable[Change], even_if_equal: bool = False) -> None:
    """Call this in the transaction that makes the changes. The command prints them as it ends."""
    moved = [change for change in changes if even_if_equal or change.before != change.after]
    if moved:
        database.execute(HISTORY.insert(), [asdict(c) | {"time": utc_now()} for c in moved])


def latest(database: Session) -> int:
    return database.scalar(sql.select(sql.func.max(HISTORY.c.id))) or 0


def since(database: Session, entry: int = 0) -> list[tuple[datetime, Change]]:
    """The changes after `entry`, oldest first, each with its time in UTC."""
    columns = [HISTORY.c[field.name] for field in fields(Change)]
    query = sql.select(HISTORY.c.time, *columns).where(HISTORY.c.id > entry)
    return [(time, Change(*rest)) for time, *rest in database.execute(query.order_by(HISTORY.c.id))]
