"""A drawn problem whose answer is a number. It serves practice, quizzes and exams."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from coursekit.problems import Draws, Key, Values, fill, margin
from coursekit.quiz import EXAMPLE, QuizCheck

from ..errors import CourseError
from .arithmetic import shown
from .drawn import PATIENCE, Drawn, call_with
from .kinds import Mistake

PRACTICE_DRAWS = 60
# How many different answers a quiz question has at most, and at least.
QUIZ_DRAWS, FEWEST_QUIZ_DRAWS = 100, 20


def span(low: float, high: float, step: float = 0.01) -> list[float]:
    """From `low` to `high`, both included."""
    return [round(low + step * i, 10) for i in range(round((high - low) / step) + 1)]


@dataclass(frozen=True, kw_only=True)
class Problem(Drawn):
    """The last calculation of its `working` is called `answer`.

    A mistake's `wrong` is arithmetic on the numbers and the working's names. `reference` takes any
    of the `numbers` by name, and must agree with the working. A `quiz` problem is an exercise that
    a notebook can set, and is kept out of practice.
    """

    reference: Callable[..., Any]
    mistakes: Sequence[Mistake]
    decimals: int = 3
    probability: bool = True
    quiz: bool = False
    kind: ClassVar[str] = "calculation"

    @property
    def hints(self) -> list[str]:
        lesson = self.lesson.partition("_")[0].lstrip("0")
        call = f"practice({lesson if lesson.isdigit() else repr(lesson)})"
        return [f"This is from lesson {lesson}. `{call}` deals other problems, with their working."]

    @property
    def why(self) -> str:
        return self.frozen([self.example()]).worked_out(0)

    def visible(self) -> QuizCheck:
        """For trying a source notebook. A class's numbers come from the course's seed."""
        return self.hidden(0).without_key()

    def hidden(self, seed: int) -> QuizCheck:
        return self.quiz_check(self.distinct(f"quiz {seed}", 1 + QUIZ_DRAWS, self.example()))

    def example(self) -> Values:
        """The numbers that a source notebook's worked solution is for, in every course."""
        return next(self.draw(EXAMPLE))

    def quiz_check(self, draws: Sequence[Values]) -> QuizCheck:
        if len(draws) <= FEWEST_QUIZ_DRAWS:
            raise CourseError(
                f"Problem {self.name} has too few different answers for a quiz: {len(draws) - 1}, "
                f"and it needs {FEWEST_QUIZ_DRAWS}. Widen its numbers, or ask for more decimals."
            )
        return QuizCheck(self.name, self.frozen(draws), self.hints)

    def for_practice(self) -> Draws:
        drawn = itertools.islice(self.draw("practice"), PRACTICE_DRAWS)
        # References can be slow, and no grade hangs on these.
        return self.frozen(list({repr(n): n for n in drawn}.values()), confirmed=3)

    def draw(self, seed: str) -> Iterator[Values]:
        """Fit numbers without end. In them no mistake gives the answer, or another's result."""
        rng, unfit = random.Random(f"{self.name} {seed}"), 0
        while unfit < PATIENCE:
            numbers = self._any_numbers(rng, {})
            if self._is_fit(numbers):
                unfit = 0
                yield numbers
            else:
                unfit += 1
        raise CourseError(
            f"Problem {self.name}: hardly any numbers meet its only_if and tell its mistakes "
            "from its answer and from one another."
        )

    def distinct(self, seed: str, count: int, *first: Values) -> list[Values]:
        """Up to `count` draws, such that no number is right for two. They begin with `first`."""
        chosen: list[Values] = []
        answers: list[float] = []
        for numbers in itertools.chain(first, itertools.islice(self.draw(seed), 20 * count)):
            answer = self.work(numbers)["answer"]
            if all(self._differ(answer, other) for other in answers):
                chosen.append(numbers)
                answers.append(answer)
            if len(chosen) == count:
                break
        return chosen

    def expected(self, numbers: Values) -> float:
        """The answer by the reference."""
        return float(call_with(self.reference, numbers))

    def frozen(self, draws: Sequence[Values], confirmed: int | None = None) -> Draws:
        """As plain data. All draws, or the first `confirmed`, are held against the reference."""
        worked = [self.work(numbers) for numbers in draws]
        for values in worked[:confirmed]:
            self._confirm(values)
        names = [name for name, _ in self._calculations()]
        key = Key(
            working=[shown(step) for step in self.working],
            mistakes=[(mistake.name, mistake.advice) for mistake in self.mistakes],
            names=names,
            rows=[[self._short(values[name]) for name in names] for values in worked],
            wrong=[[round(w, self.decimals + 3) for w in self._wrong(v)] for v in worked],
        )
        rows = [[numbers[name] for name in self.numbers] for numbers in draws]
        wording = (self.name, self.title, self.story, self.decimals, self.probability)
        return Draws(*wording, list(self.numbers), rows, key)

    def _calculations(self) -> list[tuple[str, str]]:
        found = super()._calculations()
        if not found or found[-1][0] != "answer":
            raise CourseError(f"Problem {self.name}: end its working on `answer = ...`.")
        return found

    def _wrong(self, values: Values) -> list[float]:
        return [self._calculate(mistake.wrong, values) for mistake in self.mistakes]

    def _differ(self, one: float, other: float) -> bool:
        return abs(one - other) > 2 * margin(self.decimals)

    def _is_fit(self, numbers: Values) -> bool:
        values = self.work(numbers)
        if self._calculate(self.only_if, values) is not True:
            return False
        results = [values["answer"], *self._wrong(values)]
        return all(map(math.isfinite, results)) and all(
            self._differ(*pair) for pair in itertools.combinations(results, 2)
        )

    def _short(self, value: float) -> float:
        """The six digits that the working shows, or more if the answer's last place needs them."""
        short = float(f"{round(value, 12):.6g}") + 0.0
        return short if abs(short - value) < margin(self.decimals) / 100 else value

    def _confirm(self, values: Values) -> None:
        given = {name: values[name] for name in self.numbers}
        try:
            expected = self.expected(given)
            fill(self.story, given)
            fill(" ".join(map(shown, self.working)), values)
        except Exception as error:
            raise self._faulty(error) from error
        if not abs(values["answer"] - expected) < margin(self.decimals) / 100:
            raise CourseError(
                f"Problem {self.name}: with {given} its working ends on {values['answer']:g}, "
                f"but its reference gives {expected:g}."
            )
