"""The record of practice: the first answer to each problem that was dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from datetime import date
from pathlib import Path
from typing import Any

from . import journal

# In each assignment's folder.
FILE = ".practice"
# A lesson is judged on its latest answers, and is weak if less than this share of them is right.
RECENT, STRONG = 5, 0.8


@dataclass(frozen=True)
class PracticeAnswer:
    time: float
    lesson: str
    problem: str
    draw: int
    right: bool


Log = Sequence[PracticeAnswer]


def _parse(time: Any, lesson: Any, problem: Any, draw: Any, right: Any) -> PracticeAnswer:
    date.fromtimestamp(float(time))  # raises if no calendar has this time
    return PracticeAnswer(float(time), str(lesson), str(problem), int(draw), bool(right))


def read(folders: Iterable[Path]) -> list[PracticeAnswer]:
    """Oldest first."""
    answers = [answer for folder in folders for answer in journal.read(folder / FILE, _parse)]
    return sorted(answers, key=lambda answer: answer.time)


def append(folder: Path, answer: PracticeAnswer) -> None:
    journal.append(folder / FILE, astuple(answer))


def recent_results(log: Log) -> dict[str, list[bool]]:
    """For each lesson that was practised, whether its latest answers were right."""
    lessons = sorted({answer.lesson for answer in log})
    return {name: [a.right for a in log if a.lesson == name][-RECENT:] for name in lessons}


def is_weak(results: Sequence[bool]) -> bool:
    return sum(results) < STRONG * len(results)
