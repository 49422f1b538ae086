"""Every change to a recorded score: who, which exercise, from what to what, and why."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime

import sqlalchemy as sql
from sqlalchemy.orm import Session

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


def log(connection: sql.Connection | Session, changes: Iterable[Change]) -> None:
    """Call this in the transaction that makes the changes. The command prints them as it ends."""
    log_decisions(connection, [change for change in changes if change.before != change.after])


def log_decisions(connection: sql.Connection | Session, changes: Iterable[Change]) -> None:
    """What the instructor decided is logged even if no score moves."""
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    rows = [asdict(change) | {"time": now} for change in changes]
    if rows:
        connection.execute(HISTORY.insert(), rows)


def latest(engine: sql.Engine) -> int:
    with engine.connect() as connection:
        return connection.scalar(sql.select(sql.func.max(HISTORY.c.id))) or 0


def last_changed(engine: sql.Engine, assignment: str) -> dict[str, datetime]:
    """When each student's score last changed, in UTC."""
    query = sql.select(HISTORY.c.student, sql.func.max(HISTORY.c.time))
    query = query.filter_by(assignment=assignment).group_by(HISTORY.c.student)
    with engine.connect() as connection:
        return {row[0]: row[1] for row in connection.execute(query)}


def since(engine: sql.Engine, entry: int = 0) -> list[tuple[datetime, Change]]:
    """The changes after `entry`, oldest first, each with its time in UTC."""
    columns = [HISTORY.c[field.name] for field in fields(Change)]
    query = sql.select(HISTORY.c.time, *columns).where(HISTORY.c.id > entry).order_by(HISTORY.c.id)
    with engine.connect() as connection:
        return [(time, Change(*rest)) for time, *rest in connection.execute(query)]
