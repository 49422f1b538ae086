"""The order in which a hand-in is run: the student's cells, with the instructor's put back."""

from collections import defaultdict
from dataclasses import dataclass

from . import code
from .match import Match
from .template import Role

# How many of the first copies of a test are run, and of the last. The best of them counts.
_MAX_COPIES = 3


@dataclass(frozen=True)
class Run:
    """Run code: the student's `cell`, the instructor's `part`, or a definition run early."""

    source: str
    cell: int | None = None
    part: int | None = None
    unless_defined: str = ""


@dataclass(frozen=True)
class Test:
    """Score a part. `attempt` is the student's cell that last answered it."""

    part: int
    attempt: int | None


Step = Run | Test


def _test_places(found: Match) -> dict[int, list[Test]]:
    """The tests to run after each cell: wherever the student checks, or else after the attempts."""
    places, asked = defaultdict(list), defaultdict(list)
    for index, cell in enumerate(found.cells):
        for name in code.checked(cell.source) if cell.is_code and found.own[index] else ():
            asked[name].append(index)
    for index, part in enumerate(found.parts):
        if part.role is not Role.TEST:
            continue
        attempts = [] if part.answer is None else found.attempts.get(part.answer, [])
        checks = asked.get(part.check.name, []) if part.check else []
        stands = sorted({*found.copies(index), *checks})
        after = [place for place in stands if not attempts or place >= attempts[0]] or attempts
        for place in dict.fromkeys(after[:_MAX_COPIES] + after[-_MAX_COPIES:]):
            attempt = max((a for a in attempts if a <= place), default=None)
            places[place].append(Test(index, attempt))
    return places


class _Order:
    def __init__(self, found: Match) -> None:
        self.found = found
        self.steps: list[Step] = []
        self.reached = 0
        self.places = _test_places(found)
        self.placed = {test.part for tests in self.places.values() for test in tests}
        self.later: dict[str, tuple[int, str]] = {}
        for index, cell in reversed(list(enumerate(found.cells))):
            if found.own[index] and cell.is_code:
                defined = code.read(cell.source).definitions
                self.later |= {name: (index, source) for name, source in defined.items()}

    def catch_up(self, end: int) -> None:
        """Add the instructor's parts before `end`, each once and in the instructor's order."""
        for index in range(self.reached, end):
            part = self.found.parts[index]
            unanswered = part.role is Role.ANSWER and index not in self.found.attempts
            if part.role is Role.GIVEN or unanswered:
                self.steps.append(Run(part.code, part=index))
            elif part.role is Role.TEST and index not in self.placed:
                self.steps.append(Test(index, None))
        self.reached = max(self.reached, end)

    def bring_forward(self, source: str, place: int) -> None:
        """People run cells in any order, so a helper may stand below the answer that uses it."""
        needed, early = code.words(source), []
        for name in needed:  # the list grows with what the helpers need in turn
            if name in self.later and self.later[name][0] > place:
                index, definition = self.later.pop(name)
                early.append((index, Run(definition, unless_defined=name)))
                needed += code.words(definition)
        early.reverse()  # within a cell, what a helper needs comes before it
        self.steps += [run for _, run in sorted(early, key=lambda pair: pair[0])]

    def add_cell(self, index: int) -> None:
        cell, owner = self.found.cells[index], self.found.owner[index]
        # A test that was moved says nothing of how far the notebook has got.
        anchored = owner is not None and self.found.parts[owner].role is not Role.TEST
        answered = [part for part, cells in self.found.attempts.items() if index in cells]
        self.catch_up(max([owner or 0] * anchored + answered, default=0))
        if self.found.own[index] and cell.is_code:
            self.bring_forward(cell.source, index)
            self.steps.append(Run(cell.source, cell=index))
        if anchored:  # after the student's version of a given cell, so that ours has the last word
            self.catch_up((owner or 0) + 1)
        for test in self.places.get(index, ()):
            self.catch_up(test.part)
            self.steps.append(test)


def steps(found: Match) -> list[Step]:
    order = _Order(found)
    for index in range(len(found.cells)):
        order.add_cell(index)
    order.catch_up(len(found.parts))
    return order.steps
