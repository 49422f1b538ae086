"""Recording the times, or the days late, that the instructor gives with `collect --times`."""

from datetime import datetime

from ..submissions.attempts import Attempt, give_time
from ..submissions.groups import groups
from .records import Records


def give_times(records: Records, name: str, times: dict[str, datetime | float]) -> int:
    """Each is for the attempt that counts, and for its copies in the group. Returns how many."""
    work = records.work(name)
    given = {s: (work[s].counted[0], when) for s, when in times.items() if work[s].counted}
    copies: list[tuple[Attempt, datetime | float]] = []
    for members in groups(records.db, name).values():
        rows = [given[member] for member in members if member in given]
        for attempt in (a for s in members if s in work for a in work[s].attempts):
            said = {when for counted, when in rows if counted.is_same(attempt)}
            if len(said) == 1:
                copies.append((attempt, said.pop()))
    timed = {attempt.folder: (attempt, when) for attempt, when in (*copies, *given.values())}
    for attempt, when in timed.values():
        give_time(attempt, when)
    records.forget()
    return len(timed)
