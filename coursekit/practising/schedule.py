"""When a problem is due for review, and which one to deal next. All follows from the record."""

from collections.abc import Mapping
from datetime import date, timedelta
from enum import StrEnum, auto
from random import Random

from .record import RECENT, Log, is_weak, recent_results

# Days to the next review, after one right answer in a row, two, and so on.
INTERVALS = (1, 3, 7, 21, 60)
# A missed problem comes back after this many other answers, or after this long.
GAP, GAP_SECONDS = 2, 3600

# Our own generator, so that practice neither follows nor disturbs a seed that the notebook set.
_chance = Random()


class Reason(StrEnum):
    MISSED = auto()
    REVIEW = auto()
    WEAK = auto()
    NEW = auto()
    MORE = auto()


def review_days(log: Log) -> dict[str, date]:
    """The day on which each problem is next due. A right answer before that day moves nothing."""
    streaks: dict[str, int] = {}
    days: dict[str, date] = {}
    for answer in log:
        name, day = answer.problem, date.fromtimestamp(answer.time)
        if not answer.right:
            streaks[name], days[name] = 0, day
        elif day >= days.get(name, day):
            streaks[name] = min(streaks.get(name, 0) + 1, len(INTERVALS))
            days[name] = day + timedelta(INTERVALS[streaks[name] - 1])
    return days


def next_problem(lessons: Mapping[str, str], log: Log, now: float) -> tuple[str, Reason]:
    """One of the problems in `lessons`, which has the lesson of each.

    A missed one goes first. Then what is due, what is weak and what is new take turns.
    """
    latest = {answer.problem: place for place, answer in enumerate(log)}
    days, today = review_days(log), date.fromtimestamp(now)
    met = sorted((name for name in lessons if name in latest), key=lambda n: (days[n], latest[n]))
    rested = [
        name
        for name in met
        if len(log) - latest[name] > GAP or now - log[latest[name]].time > GAP_SECONDS
    ]
    if missed := [name for name in rested if not log[latest[name]].right]:
        return missed[0], Reason.MISSED

    new = [name for name in lessons if name not in latest]
    weak = {lesson for lesson, results in recent_results(log).items() if is_weak(results)}
    groups = {
        Reason.REVIEW: [name for name in rested if days[name] <= today][:1],
        Reason.WEAK: [name for name in rested + new if lessons[name] in weak],
        Reason.NEW: new,
    }
    if reasons := [reason for reason, names in groups.items() if names]:
        reason = reasons[len(log) % len(reasons)]
        return _likeliest_if_missed(groups[reason], log), reason
    others = [name for name in met if name != log[-1].problem]
    return _likeliest_if_missed(rested or others or met, log), Reason.MORE


def _likeliest_if_missed(names: list[str], log: Log) -> str:
    results = ([a.right for a in log if a.problem == name][-RECENT:] for name in names)
    weights = [(1 + each.count(False)) / (1 + each.count(True)) for each in results]
    return _chance.choices(names, weights)[0]


def next_draw(name: str, draws: int, log: Log) -> int:
    """No numbers come twice until all have come once."""
    seen = [answer.draw for answer in log if answer.problem == name]
    fewest = min(map(seen.count, range(draws)))
    return _chance.choice([draw for draw in range(draws) if seen.count(draw) == fewest])
