"""An exercise that has no code may have been answered in words, which only a person can score."""

import itertools
import re
from collections.abc import Iterator

from coursekit.lesson import Check
from coursekit.quiz import QuizCheck
from coursekit.running import code
from coursekit.running.choosing import ChosenVersion
from coursekit.running.matching import Match, Placed
from coursekit.value_check import ValueCheck

from .strays import Strays

_ANSWER_AMONG_CODE = re.compile(
    r"""^[ \t]*+(
        \#[^\d\n]*+\d[\d./%]*+                    # a comment that ends on its first number
        | \#*+(?=.*[./]\d)[\d .+*/()=%-]++        # arithmetic on fractions
        | \#[ \t]*+return\b.*+                    # a function that is commented out
    )[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_NUMBER = re.compile(r"(-?\d{0,20}[.,]?\d{1,20})(?: ?/ ?([1-9]\d{0,20})| ?(%))?")
_MOST_NUMBERS = 1000


def doubts(choice: ChosenVersion, strays: Strays) -> dict[str, str]:
    found, doubted = choice.found, {}
    for index, name in found.lesson.tests.items():
        test = found.parts[index]
        attempts = found.attempts.get(test.answer, []) if test.answer is not None else []
        if any(p.cell.is_code or code.read(p.source).parses for p in attempts):
            continue
        if test.answer is not None and _has_text_beside(index, test.answer, found, strays):
            doubted[test.id] = f"{name} has no code, but the text beside it may be the answer."
        elif path := _file_with_answer(found.lesson.checks.get(name), choice, strays):
            doubted[test.id] = f"{name} has no code, but text in {path} may be the answer."
    return doubted


def _has_text_beside(test: int, answer: int, found: Match, strays: Strays) -> bool:
    places = [placed.index for part in (answer, test) for placed in found.copies(part)]
    near = (found.cells[at] for place in places for at in _next_to(place, found))
    return any(_may_answer(placed, answer, strays) for placed in near)


def _next_to(place: int, found: Match) -> range:
    """The cell, and the added ones on both sides of it."""
    ours = [placed.index for placed in found.cells if placed.part is not None]
    above = max((at for at in ours if at < place), default=-1)
    return range(above + 1, min((at for at in ours if at > place), default=len(found.cells)))


def _may_answer(placed: Placed, answer: int, strays: Strays) -> bool:
    if not placed.changed or set(placed.answers) - {answer}:
        return False
    own = strays.own_text(placed.source)
    return bool(_ANSWER_AMONG_CODE.search(own) if placed.cell.is_code else own)


def _file_with_answer(check: Check | None, choice: ChosenVersion, strays: Strays) -> str:
    """The one whose text has the right number, or any number after the exercise's name."""
    if not isinstance(check, ValueCheck | QuizCheck):
        return ""
    for passage in strays.remarks:
        text = passage.cell.source
        named = (line.partition(check.name)[2] for line in text.splitlines())
        if isinstance(check, ValueCheck):
            right = any(map(check.accepts, _numbers(text)))
        else:  # the id may be in words too, and elsewhere any number would fit one of the draws
            is_in_quiz = choice.main is not None and passage.file is choice.main.file
            tried = itertools.product(range(len(check.draws.rows)), _numbers(text))
            right = is_in_quiz and any(check.draws.is_right(*each) for each in tried)
        if right or any(map(_NUMBER.search, named)):
            return passage.file.path
    return ""


def _numbers(text: str) -> Iterator[float]:
    """
    >>> list(_numbers("It is 0,25 or 3/4, so 12.5 % of -2."))
    [0.25, 0.75, 0.125, -2.0]
    """
    for digits, below, percent in _NUMBER.findall(text)[:_MOST_NUMBERS]:
        yield float(digits.replace(",", ".")) / (100 if percent else int(below or 1))
