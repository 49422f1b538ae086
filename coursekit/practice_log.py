"""What a learner has practised, and from that: what to deal next, and where they are weak."""

import contextlib
import json
import random
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

# In each assignment's folder, with a line for each answer.
FILE = ".practice"
# A missed problem comes back after this many others, or after this long.
GAP, GAP_SECONDS = 2, 3600
# A topic is judged on its latest answers.
RECENT = 5


@dataclass(frozen=True, order=True)
class PracticeAnswer:
    time: float
    lesson: str
    problem: str
    draw: int
    right: bool


def read(folders: Sequence[Path]) -> list[PracticeAnswer]:
    """Oldest first. A damaged line is passed over."""
    attempts = []
    for folder in folders:
        with contextlib.suppress(OSError):
            for line in (folder / FILE).read_bytes().splitlines():
                with contextlib.suppress(ValueError, TypeError):
                    time, lesson, problem, draw, right = json.loads(line)
                    attempts.append(
                        PracticeAnswer(float(time), str(lesson), str(problem), int(draw), right)
                    )
    return sorted(attempts, key=lambda attempt: attempt.time)


def append(folder: Path, attempt: PracticeAnswer) -> None:
    with (folder / FILE).open("a") as file:
        file.write(f"{json.dumps(astuple(attempt))}\n")


def due(names: Sequence[str], log: Sequence[PracticeAnswer], now: float) -> list[str]:
    """The problems last answered wrongly that have rested long enough, the oldest first."""
    latest = {attempt.problem: place for place, attempt in enumerate(log)}
    return [
        log[place].problem
        for place in sorted(latest[name] for name in names if name in latest)
        if not log[place].right and (len(log) - place > GAP or now - log[place].time > GAP_SECONDS)
    ]


def next_problem(names: Sequence[str], log: Sequence[PracticeAnswer], now: float) -> str:
    """One that is due, else a new one, else any: the more often it was missed, the likelier."""
    if waiting := due(names, log, now):
        return waiting[0]
    results = {name: [a.right for a in log if a.problem == name][-RECENT:] for name in names}
    if new := [name for name in names if not results[name]]:
        return random.choice(new)
    rested = [name for name in names if name != log[-1].problem] or names
    weights = [(1 + results[n].count(False)) / (1 + results[n].count(True)) for n in rested]
    return random.choices(rested, weights)[0]


def next_draw(name: str, draws: int, log: Sequence[PracticeAnswer]) -> int:
    """No numbers come twice until all have come once."""
    seen = [attempt.draw for attempt in log if attempt.problem == name]
    fewest = min(map(seen.count, range(draws)))
    return random.choice([draw for draw in range(draws) if seen.count(draw) == fewest])


def recent_results(log: Sequence[PracticeAnswer]) -> dict[str, list[bool]]:
    """For each lesson that was practised, whether its latest answers were right."""
    lessons = sorted({attempt.lesson for attempt in log})
    return {name: [a.right for a in log if a.lesson == name][-RECENT:] for name in lessons}
