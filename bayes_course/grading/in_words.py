"""A blank exercise may be answered in words, in a picture or under another name.

Only a person can score that.
"""

import itertools
import re
from collections.abc import Iterator

from coursekit.quiz import QuizCheck
from coursekit.running import code
from coursekit.running.choosing import ChosenVersion
from coursekit.running.matching import Match, Placed
from coursekit.value_check import ValueCheck

from .strays import Strays, is_by_hand

_COMMENTED_OUT = re.compile(r"^[ \t]*+#[ \t]*+return\b", re.MULTILINE)
_NUMBER = re.compile(r"(?<!\w)(-?\d{0,20}[.,]?\d{1,20})(?: ?/ ?([1-9]\d{0,20})| ?(%))?")
_PICTURE = re.compile(r"!\[|<img\s|\b(Image|imread|Image\.open)\(")
_MOST_NUMBERS = 1000


def doubts(choice: ChosenVersion, strays: Strays) -> dict[str, str]:
    found, doubted = choice.found, {}
    for index, name in found.lesson.tests.items():
        test, check = found.parts[index], found.lesson.checks.get(name)
        value = check if isinstance(check, ValueCheck | QuizCheck) else None
        if test.answer is None or _has_code(found.attempts.get(test.answer, []), value):
            continue
        if _has_text_beside(index, test.answer, found, strays):
            doubted[test.id] = f"{name} is blank, but the text beside it may be the answer."
        elif _shows_a_picture(found, strays):
            doubted[test.id] = f"{name} is blank, but a picture in its notebook may be the answer."
        elif value and (path := _file_with_answer(value, choice, strays)):
            doubted[test.id] = f"{name} is blank, but text in {path} may be the answer."
    return doubted


def _has_code(attempts: list[Placed], value: ValueCheck | QuizCheck | None) -> bool:
    """A number has been given only once it has the exercise's name."""
    if value:
        return any(p.is_code and value.name in code.read(p.source).defines for p in attempts)
    return any(p.cell.is_code or code.read(p.source).parses for p in attempts)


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
    return bool((_NUMBER.search(own) or _COMMENTED_OUT.search(own)) if placed.cell.is_code else own)


def _shows_a_picture(found: Match, strays: Strays) -> bool:
    """One in a written answer's own cell belongs to that answer."""
    shown = (p for p in found.cells if p.changed and _PICTURE.search(p.source))
    others = (p for p in shown if p.part is None or not is_by_hand(found.parts[p.part]))
    return any(_PICTURE.search(strays.own_text(placed.source)) for placed in others)


def _file_with_answer(check: ValueCheck | QuizCheck, choice: ChosenVersion, strays: Strays) -> str:
    """The one whose text has the right number, or any number after the exercise's name."""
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
    >>> list(_numbers("In ps1 it is 0,25 or 3/4, so 12.5 % of -2."))
    [0.25, 0.75, 0.125, -2.0]
    """
    for digits, below, percent in _NUMBER.findall(text)[:_MOST_NUMBERS]:
        yield float(digits.replace(",", ".")) / (100 if percent else int(below or 1))
