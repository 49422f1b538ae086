"""The order in which a notebook is run: the student's cells, with the lesson's own put back."""

from collections import defaultdict
from dataclasses import dataclass

from ..lesson import Role
from . import code
from .matching import Match, Placed

# How many of the first places where a test stands are used, and of the last. The best counts.
_MAX_PLACES = 3


@dataclass(frozen=True)
class Run:
    """Run code: the student's `cell`, the lesson's `part`, or a definition that is needed early."""

    source: str
    cell: Placed | None = None
    part: int | None = None
    unless_defined: str = ""


@dataclass(frozen=True)
class Test:
    """Judge a test. `attempt` is the student's cell that last answered it."""

    part: int
    attempt: Placed | None


Step = Run | Test


def steps(found: Match) -> list[Step]:
    order = _Order(found)
    for placed in found.cells:
        order.add(placed)
    order.catch_up(len(found.parts))
    return _quiz_last(found, order.steps)


def _quiz_last(found: Match, in_order: list[Step]) -> list[Step]:
    """A quiz question is judged once, at the end, or it could be answered in several ways."""
    parts = [index for index, name in found.lesson.tests.items() if name in found.lesson.questions]
    others = [step for step in in_order if not (isinstance(step, Test) and step.part in parts)]
    for index in parts:
        answer = found.parts[index].answer
        attempts = [] if answer is None else found.attempts.get(answer, [])
        others.append(Test(index, attempts[-1] if attempts else None))
    return others


def _tests_after(found: Match) -> dict[Placed, list[Test]]:
    """The tests to run after each cell: wherever the student checks, and after the last attempt."""
    checked_in = defaultdict(list)
    for placed in found.cells:
        if placed.is_code and placed.changed:
            for name in code.checked(placed.source):
                checked_in[name].append(placed)
    tests = defaultdict(list)
    for index in found.lesson.tests:
        part = found.parts[index]
        attempts = [] if part.answer is None else found.attempts.get(part.answer, [])
        places = sorted({*found.copies(index), *checked_in[part.exercise]}, key=lambda p: p.index)
        if attempts:
            places = [place for place in places if place.index >= attempts[0].index] or attempts
            if attempts[-1].index > places[-1].index:
                places.append(attempts[-1])
        for place in dict.fromkeys(places[:_MAX_PLACES] + places[-_MAX_PLACES:]):
            before = [attempt for attempt in attempts if attempt.index <= place.index]
            tests[place].append(Test(index, before[-1] if before else None))
    return dict(tests)


class _Order:
    """Walks down the student's cells, and keeps the lesson's own cells in step with them."""

    def __init__(self, found: Match) -> None:
        self.found = found
        self.steps: list[Step] = []
        self.reached = 0
        self.tests_after = _tests_after(found)
        self.has_a_place = {test.part for tests in self.tests_after.values() for test in tests}
        self.first_defined: dict[str, Placed] = {}
        for placed in found.cells:
            if placed.changed and placed.is_code:
                for name in code.read(placed.source).definitions:
                    self.first_defined.setdefault(name, placed)

    def add(self, placed: Placed) -> None:
        # A test that was moved says nothing of how far the notebook has got.
        anchor = placed.part
        if anchor is not None and self.found.parts[anchor].role == Role.TEST:
            anchor = None
        for part in placed.answers if anchor is None else [anchor, *placed.answers]:
            self.catch_up(part)
        if placed.changed and placed.is_code:
            self.bring_forward(placed)
            self.steps.append(Run(placed.source, cell=placed))
        if anchor is not None:
            self.catch_up(anchor + 1)  # the lesson's version of a given cell has the last word
        for test in self.tests_after.get(placed, ()):
            self.catch_up(test.part)
            self.steps.append(test)

    def catch_up(self, end: int) -> None:
        """Add the lesson's parts before `end`, each once and in the lesson's order."""
        for index in range(self.reached, end):
            part = self.found.parts[index]
            is_blank = part.role == Role.ANSWER and index not in self.found.attempts
            if part.role == Role.GIVEN or is_blank:
                self.steps.append(Run(part.code, part=index))
            elif part.role == Role.TEST and index not in self.has_a_place:
                self.steps.append(Test(index, None))
        self.reached = max(self.reached, end)

    def bring_forward(self, placed: Placed) -> None:
        """People run cells in any order, so a helper may stand below the answer that uses it."""
        needed, early = code.words(placed.source), []
        for name in needed:  # the list grows with what the helpers need in turn
            home = self.first_defined.get(name)
            if home and home.index > placed.index:
                del self.first_defined[name]
                definition = code.read(home.source).definitions[name]
                early.append((home.index, Run(definition, unless_defined=name)))
                needed += code.words(definition)
        early.reverse()  # within a cell, what a helper needs comes before it
        self.steps += [run for _, run in sorted(early, key=lambda pair: pair[0])]
