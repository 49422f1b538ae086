"""A wrong number under study: the working that was typed, and what can be said of the number."""

import ast
import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from ..steps import EXACT, ROUGH, Quantity, Step
from ..value_check import ValueCheck
from .allowed import Gate
from .code import Code
from .finding import Finding
from .interpreter import Surroundings
from .replay import Replay, replay

_TURNS = [
    (lambda x: x / 100, "gave a percentage", "That looks like a percentage. Give a fraction of 1."),
    (lambda x: -x, "had a sign wrong", "The size is right, and the sign is not."),
    (
        lambda x: 1 - x,
        "took an event for its opposite",
        "That is the chance of the opposite. Which outcome does the question ask about?",
    ),
]


class Working:
    """There is only one input to confirm a guess on, so a guess must fit to many digits."""

    def __init__(self, check: ValueCheck, code: Code | None, surroundings: Surroundings) -> None:
        self.check, self.code, self.surroundings = check, code, surroundings
        self.steps: list[Step] = check.steps
        self.given = check.given
        self.value = Gate().admitted(surroundings.namespace.get(check.name))
        self.number = as_number(self.value)
        self.run = Replay(None, None, {}, 0, False, [])
        self.is_replayed = False
        if code:
            run = replay(code, surroundings)
            self.is_replayed = run.is_whole and not run.error
            self.is_replayed &= self._is_same(as_number(run.value), run.has_drawn)
            self.run = run if self.is_replayed else self._variables(code)

    def _is_same(self, replayed: float | None, has_drawn: bool) -> bool:
        if replayed is None or self.number is None:
            return False
        return math.isclose(replayed, self.number, rel_tol=0.1 if has_drawn else 1e-12)

    def _variables(self, code: Code) -> Replay:
        """Where the cell cannot be replayed, its variables still hold what it left in them."""
        names = self.surroundings.namespace
        lines = [s for s in code.statements if isinstance(s, ast.Assign)]
        held = {line.value: names.get(getattr(line.targets[0], "id", "")) for line in lines}
        known = {node: [Gate().admitted(value)] for node, value in held.items()}
        return Replay(self.value, None, known, 0, False, list(known))

    @property
    def is_bare(self) -> bool:
        """Whether a number was typed with no working."""
        nodes = self.code.nodes if self.code else []
        return not any(isinstance(node, ast.operator | ast.Load) for node in nodes)

    def runs(self, edits: dict[Any, Any], work: int) -> Iterator[Replay]:
        assert self.code
        yield replay(self.code, self.surroundings, None, edits, work) if edits else self.run

    def knows(self, step: int) -> bool:
        return bool(self.steps[step].seals)

    def _found(self, run: Replay) -> Iterator[tuple[Any, Quantity]]:
        for node in run.places:
            is_copied = isinstance(node, ast.Constant) and node.value in (0, 1, 2, *self.given)
            found = [] if is_copied else run.quantities_of(node)
            for quantity in found:  # a loop passes through many small numbers on its way
                if quantity is found[-1] or is_distinctive(quantity.spread or quantity.mean):
                    yield node, quantity

    def places_of(self, step: int, runs: list[Replay]) -> list[Any]:
        name, seals = self.check.name, self.steps[step].seals
        found = self._found(runs[0])
        return [n for n, q in found if q.seal(name, EXACT) in seals or q.seal(name, ROUGH) in seals]

    @property
    def is_followed(self) -> bool:
        """Whether a step that was not found is really missing. Random draws match nothing."""
        has_generator = any(type(value) is np.random.Generator for value in self.run.held.values())
        return self.is_replayed and not (self.run.has_drawn or has_generator)

    def is_mended(self, edits: dict[Any, Any], first: Replay, work: int, is_likely: bool) -> bool:
        number = as_number(first.value)
        is_right = number is not None and self.check.accepts(number)
        return is_right and self.is_no_accident(first, simplest=10 if is_likely else 100)

    def is_no_accident(self, run: Replay, simplest: int = 10) -> bool:
        """Whether its number is exactly the answer or a declared mistake, before any rounding.

        Many slips lead to 1/2, and a calculation can come near to any number.
        """
        number = as_number(run.value) or 0.0
        last = filter(None, map(as_number, [number, *run.held.values()]))
        near = (value for value in last if abs(value - number) <= 10**-self.check.decimals)
        return any(
            is_distinctive(value, simplest) and self.check.is_exactly(value) for value in near
        )


def as_number(value: Any) -> float | None:
    quantity = None if isinstance(value, list | tuple) else Quantity.of(value)
    return quantity.mean if quantity and quantity.size == 1 else None


def is_distinctive(number: float, simplest: int = 10) -> bool:
    """Small counts, and fractions with a denominator up to `simplest`, turn up by chance.

    >>> [is_distinctive(n) for n in (2 / 3, 0.25, 7, 0.15 / 0.55, 185, 0.018)]
    [False, False, False, True, True, True]
    """
    simple = Fraction(number).limit_denominator(simplest)
    return abs(number) >= 30 or not math.isclose(simple, number, rel_tol=1e-9)


def notation(working: Working) -> Finding | None:
    value, code = working.value, working.code
    if isinstance(value, str) and re.fullmatch(r"\s*-?[\d.,/ ]*\d\s*%?\s*", value):
        if "%" in value:
            advice = "That is text. Write a fraction of 1 with no quotes: 0.25 for 25%."
            return Finding("wrote a number as text", advice)
        if set(value) & set(",/"):
            advice = "That is text. Write a number with no quotes, and a point for decimals: 0.25."
            return Finding("wrote a number as text", advice)
    if code is None:
        return None
    typed = getattr(code.answer, "value", None)
    if isinstance(typed, ast.Tuple) and re.fullmatch(r"-?\d+, ?\d+", code.of(typed)):
        advice = "A comma makes a pair of numbers. Python writes decimals with a point, as in 0.25."
        return code.point(typed, "wrote a decimal comma", advice)
    return None


def remark(working: Working) -> Finding | None:
    """None of these depends on how near to the answer it is."""
    check, number = working.check, working.number
    if number is None or not check.decimals:
        return None
    for turned, mistake, advice in _TURNS:
        is_telling = is_distinctive(number) or not 0 < number < 1
        if working.is_bare and is_telling and check.accepts(turned(number)):
            return Finding(mistake, advice)
    if check.below_one and not 0 <= number <= 1:
        advice = "The answer lies between 0 and 1, and yours does not. Which step takes it outside?"
        return Finding("gave an impossible probability", advice)
    return None
