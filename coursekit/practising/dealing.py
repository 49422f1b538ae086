"""Dealing problems, and keeping the one on screen in a file, so that it outlasts the kernel."""

import time
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from ..judgements import Choices
from ..problems import Draws
from . import journal, record, schedule
from .schedule import Reason
from .topics import Topic, history

# Beside the notebook, with a row each time that a problem is shown or moves on.
FILE = ".practice-dealt"
# The selection of a bare `practice()`. Any other is the names of its lessons.
MIXED = ""
# A problem that was skipped stays away for this many deals.
SKIPPED_FOR = 10


@dataclass(frozen=True)
class Deal:
    """`answers_before` is how often the record had these numbers when they were dealt."""

    selection: str
    problem: str
    draw: int
    reason: Reason
    answers_before: int
    time: float


@dataclass(frozen=True)
class Stage:
    steps_shown: int = 0
    is_finished: bool = False


def _parse(deal: list, stage: list) -> tuple[Deal, Stage]:
    selection, problem, draw, reason, before, when = deal
    steps_shown, is_finished = stage
    return (
        Deal(str(selection), str(problem), int(draw), Reason(reason), int(before), float(when)),
        Stage(int(steps_shown), bool(is_finished)),
    )


class Dealer:
    """Each selection of lessons has at most one problem waiting: the last that it was dealt."""

    def __init__(self, home: Path, known: list[Topic]) -> None:
        self.home, self.known = home, known
        self.problems: dict[str, tuple[Topic, Draws | Choices]] = {
            problem.name: (topic, problem) for topic in known for problem in topic.lesson.practice
        }

    def _rows(self) -> list[tuple[Deal, Stage]]:
        """A new edition may have dropped a problem, or some of its draws."""
        return [
            (deal, stage)
            for deal, stage in journal.read(self.home / FILE, _parse)
            if deal.problem in self.problems
            and deal.draw in range(len(self.problems[deal.problem][1].rows))
        ]

    def _dealt(self, selection: str) -> list[Deal]:
        """The latest first."""
        return [deal for deal in reversed(dict(self._rows())) if deal.selection == selection]

    def stage(self, deal: Deal) -> Stage:
        return dict(self._rows()).get(deal, Stage())

    def _save(self, deal: Deal, stage: Stage) -> None:
        journal.append(self.home / FILE, [astuple(deal), astuple(stage)])

    def note_steps(self, deal: Deal, shown: int) -> None:
        self._save(deal, replace(self.stage(deal), steps_shown=shown))

    def finish(self, deal: Deal) -> None:
        self._save(deal, replace(self.stage(deal), is_finished=True))

    def last_shown(self) -> Deal | None:
        return next((deal for deal, _ in reversed(self._rows())), None)

    def waiting_or_new(self, selection: str) -> Deal:
        deal = next(iter(self._dealt(selection)), None)
        if deal is None or self.stage(deal).is_finished:
            deal = self._deal(selection)
        if deal != self.last_shown():
            self._save(deal, self.stage(deal))
        return deal

    def _deal(self, selection: str) -> Deal:
        log, now = history(self.known), time.time()
        chosen = self._selected(selection, log)
        lessons = {p.name: t.lesson.notebook for t in chosen for p in t.lesson.practice}
        for earlier in self._dealt(selection)[:SKIPPED_FOR]:
            if not _is_answered(earlier, log) and len(lessons) > 1:
                lessons.pop(earlier.problem, None)
        name, reason = schedule.next_problem(lessons, log, now)
        draw = schedule.next_draw(name, len(self.problems[name][1].rows), log)
        return Deal(selection, name, draw, reason, _times_answered(name, draw, log), now)

    def _selected(self, selection: str, log: record.Log) -> list[Topic]:
        if named := [t for t in self.known if t.lesson.notebook in selection.split("/")]:
            return named
        practised = {answer.lesson for answer in log}
        begun = [t for t in self.known if t.lesson.notebook in practised or t.is_begun()]
        return begun or [t for t in self.known if t.folder == self.home] or self.known[:1]

    def is_answered(self, deal: Deal) -> bool:
        return _is_answered(deal, history(self.known))

    def record_first_answer(self, deal: Deal, right: bool) -> bool:
        """Whether this was the first. It may have been given in another box or notebook."""
        if self.is_answered(deal):
            return False
        topic, _ = self.problems[deal.problem]
        lesson = topic.lesson.notebook
        record.append(
            topic.folder, record.PracticeAnswer(time.time(), lesson, deal.problem, deal.draw, right)
        )
        return True


def selection_of(chosen: list[Topic]) -> str:
    return "/".join(topic.lesson.notebook for topic in chosen)


def _times_answered(problem: str, draw: int, log: record.Log) -> int:
    return sum((answer.problem, answer.draw) == (problem, draw) for answer in log)


def _is_answered(deal: Deal, log: record.Log) -> bool:
    return _times_answered(deal.problem, deal.draw, log) != deal.answers_before
