"""A drawn problem whose answer is a choice. Which option is right changes with the draw."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from coursekit.figures import Panel
from coursekit.judgements import CASE, Choices
from coursekit.problems import Values

from ..errors import CourseError
from .arithmetic import shown
from .drawn import PATIENCE, Drawn, call_with, pick

# For each option, how many of the draws in practice make it right. A figure's data take room.
PRACTICE_DRAWS, WITH_A_FIGURE = 8, 4


@dataclass(frozen=True)
class Option:
    """`reason` is for whoever picks it in a draw where it is wrong."""

    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Judgement(Drawn):
    """`right` is arithmetic that gives the name of the right one of the `options`.

    One of the `cases` is drawn first, and its entries join the numbers. `figure` and `reference`
    take any of these by name. `reference` names the right option by another route, or gives None
    for numbers that leave it unclear. `description` tells the figure to one who cannot see it.
    """

    options: dict[str, Option]
    right: str
    cases: Sequence[Values] = ()
    numbers: dict[str, Sequence[Any] | str] = field(default_factory=dict)
    reference: Callable[..., str | None] | None = None
    figure: Callable[..., Sequence[Panel]] | None = None
    description: str = ""
    kind: ClassVar[str] = "judgement"
    # Among so few options, neither a guess nor a copied answer could be told from honest work.
    quiz: ClassVar[bool] = False

    def _texts(self) -> list[str]:
        if not all(isinstance(option, Option) for option in self.options.values()):
            raise CourseError(f"Problem {self.name}: write each option as Option(text, reason).")
        worded = [text for option in self.options.values() for text in astuple(option)]
        worded += [str(value) for case in self.cases for value in case.values()]
        return [*super()._texts(), *worded]

    def for_practice(self) -> Choices:
        rng, each = random.Random(self.name), WITH_A_FIGURE if self.figure else PRACTICE_DRAWS
        drawn = [self._draw_for(option, rng) for option in list(self.options) * each]
        return self.frozen(drawn)

    def draw(self, seed: str) -> Iterator[Values]:
        """Fit numbers without end. Each option is as likely as another to be the right one."""
        rng = random.Random(f"{self.name} {seed}")
        while True:
            yield self._draw_for(pick(list(self.options), rng), rng)

    def distinct(self, seed: str, count: int) -> list[Values]:
        """Draws such that no option is right for two before each has been right for one."""
        rng = random.Random(f"{self.name} {seed}")
        options = itertools.cycle(sorted(self.options, key=lambda _: rng.random()))
        return [self._draw_for(next(options), rng) for _ in range(count)]

    def frozen(self, draws: Sequence[Values]) -> Choices:
        """As plain data."""
        if self.figure and not self.description:
            raise CourseError(f"Problem {self.name}: give its figure a description.")
        worked = [self.work(numbers) for numbers in draws]
        in_cases = {name for case in self.cases for name in case}
        choices = Choices(
            name=self.name,
            title=self.title,
            story=self.story,
            texts=[option.text for option in self.options.values()],
            reasons=[option.reason for option in self.options.values()],
            steps=[shown(step) for step in self.working],
            figure_text=self.description,
            cases=list(self.cases),
            rows=[{name: v[name] for name in v if name not in in_cases} for v in worked],
            right=[list(self.options).index(self._right(values)) for values in worked],
            figures=[self._panels(values) for values in worked],
        )
        self._confirm(choices)
        return choices

    def _draw_for(self, option: str, rng: random.Random) -> Values:
        for _ in range(PATIENCE):
            place = pick(range(len(self.cases)), rng) if self.cases else None
            case = {} if place is None else {CASE: place, **self.cases[place]}
            numbers = self._any_numbers(rng, case)
            if self._is_fit(self.work(numbers), option):
                return numbers
        raise CourseError(
            f"Problem {self.name}: hardly any numbers meet its only_if and make {option} the right "
            "option. Each option must be right in some draws."
        )

    def _is_fit(self, values: Values, option: str) -> bool:
        if not all(math.isfinite(value) for value in values.values() if isinstance(value, float)):
            return False
        if self._calculate(self.only_if, values) is not True or self._right(values) != option:
            return False
        found = self._call(self.reference, values) if self.reference else option
        if found not in (option, None):
            raise CourseError(
                f"Problem {self.name}: with {values} `right` gives {option}, "
                f"but its reference gives {found}."
            )
        return found == option

    def _right(self, values: Values) -> str:
        option = self._calculate(self.right, values)
        if option not in self.options:
            raise CourseError(f"Problem {self.name}: `right` gives {option!r}, which is no option.")
        return option

    def _call(self, function: Callable[..., Any], values: Values) -> Any:
        try:
            return call_with(function, values)
        except Exception as error:
            raise self._faulty(error) from error

    def _panels(self, values: Values) -> list[Panel]:
        panels = self._call(self.figure, values) if self.figure else []
        if self.figure and not (isinstance(panels, Sequence) and 1 <= len(panels) <= 4):
            raise CourseError(f"Problem {self.name}: a figure is a list of one to four panels.")
        return [
            replace(panel, marks=[replace(m, x=_short(m.x), y=_short(m.y)) for m in panel.marks])
            for panel in panels
        ]

    def _confirm(self, choices: Choices) -> None:
        try:
            for draw in range(len(choices.rows)):
                for wording in (choices.question, choices.wrong_options, choices.description):
                    wording(draw)
                choices.worked_out(draw)
        except (LookupError, ValueError, TypeError) as error:
            raise self._faulty(error) from error


def _short(values: Any) -> Any:
    """Plain numbers, with no more digits than a picture can show."""
    array = np.asarray(values)
    if array.dtype.kind != "f":
        return array.tolist()
    reach = np.ptp(array) or abs(array).max() or 1
    return array.round(3 - math.floor(math.log10(reach))).tolist()
