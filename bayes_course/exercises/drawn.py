"""What every drawn problem has: a story, numbers that are drawn for it, and a working."""

import inspect
import math
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from coursekit.problems import Values

from ..errors import CourseError
from .arithmetic import CALCULATION, calculate

# After this many unfit draws in a row, a problem has no more to give.
PATIENCE = 2000
# What Python makes of \text, \frac or \beta between dollars, in a string that is not raw.
_EATEN_BACKSLASH = re.compile(r"\$[^$\n]*[\a\b\f\r\t\v][a-z][^$\n]*\$")


def pick(values: Sequence[Any], rng: random.Random) -> Any:
    """Python promises that `random()` of a seed never changes, and does not promise `choice`."""
    return values[int(rng.random() * len(values))]


def call_with(function: Callable[..., Any], values: Values) -> Any:
    """`function` takes any of the values, by name."""
    return function(**{name: values[name] for name in inspect.signature(function).parameters})


@dataclass(frozen=True, kw_only=True)
class Drawn:
    """`lesson` is a notebook's name, or its start: "06" will do for 06_topic.

    `numbers` gives the values that each name in the `story` can take, or arithmetic on the names
    before it. Each step of the `working` may calculate, as in "Both: `both = p * q`.". `only_if`
    is arithmetic on all these names. An exam has a question on each core `topic`.
    """

    name: str
    lesson: str
    title: str
    story: str
    numbers: dict[str, Sequence[Any] | str]
    working: Sequence[str]
    only_if: str = "True"
    topic: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.working, str):
            raise CourseError(f"Problem {self.name}: its working should be a list of steps.")
        if any(map(_EATEN_BACKSLASH.search, self._texts())):
            raise CourseError(f'Problem {self.name}: write mathematics in a raw string, r"...".')

    def _texts(self) -> list[str]:
        return [self.story, *self.working]

    def belongs_to(self, notebook: str) -> bool:
        return notebook == self.lesson or notebook.startswith(f"{self.lesson}_")

    def work(self, numbers: Values) -> Values:
        """The numbers, and all that the working calculates from them."""
        values = dict(numbers)
        for name, arithmetic in self._calculations():
            values[name] = self._calculate(arithmetic, values)
        return values

    def _any_numbers(self, rng: random.Random, given: Values) -> Values:
        numbers = dict(given)
        for name, source in self.numbers.items():
            if isinstance(source, str):
                value = self._calculate(source, numbers)
                numbers[name] = round(value, 10) if isinstance(value, int | float) else value
            else:
                numbers[name] = pick(source, rng)
        return numbers

    def _calculations(self) -> list[tuple[str, str]]:
        return CALCULATION.findall(" ".join(self.working))

    def _calculate(self, arithmetic: str, values: Values) -> Any:
        try:
            return calculate(arithmetic, values)
        except (ArithmeticError, ValueError):
            return math.nan  # these numbers are unfit, and others will be drawn
        except (NameError, SyntaxError, TypeError) as error:
            raise CourseError(f"Problem {self.name}, in `{arithmetic}`: {error}") from error

    def _faulty(self, error: Exception) -> CourseError:
        said = f"Problem {self.name}: {type(error).__name__}: {error}"
        braces = "A name in braces must be one of its numbers, and other braces must be doubled."
        return CourseError(f"{said}. {braces}" if isinstance(error, LookupError) else said)
