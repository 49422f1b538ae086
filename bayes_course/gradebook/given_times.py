"""Recording the times, or the days late, that the instructor gives with `collect --times`."""

from datetime import UTC, datetime

from ..submissions.attempts import Attempt, give_time
from ..submissions.groups import groups
from ..times import time_or_none
from .records import Records


def give_times(records: Records, name: str, times: dict[str, datetime | float]) -> int:
    """Each is for the attempt that counts, and for its copies in the group. Returns how many."""
    work = records.work(name)
    given = {s: (work[s].counted[0], when) for s, when in times.items() if work[s].counted}
    timed = {attempt.folder: (attempt, when) for attempt, when in given.values()}
    for members in groups(records.db, name).values():
        rows = [given[member] for member in members if member in given]
        attempts = [attempt for s in members if s in work for attempt in work[s].attempts]
        # A member who joins later gets what was said before.
        earlier = [(a, when) for a in attempts if (when := _given(a)) is not None]
        for attempt in attempts:
            said = _said_of(attempt, rows) or (
                _given(attempt) is None and _said_of(attempt, earlier)
            )
            if said and len(said) == 1:
                timed.setdefault(attempt.folder, (attempt, said.pop()))
    for attempt, when in timed.values():
        give_time(attempt, when)
    if timed:
        records.forget()
    return len(timed)


def _said_of(
    attempt: Attempt, rows: list[tuple[Attempt, datetime | float]]
) -> set[datetime | float]:
    return {when for other, when in rows if other.is_same(attempt)}


def _given(attempt: Attempt) -> datetime | float | None:
    if attempt.days_late is None and attempt.timestamp.endswith(" UTC"):
        return (
            time_or_none(attempt.timestamp, UTC) if attempt.timestamp != attempt.lms_time else None
        )
    return attempt.days_late
