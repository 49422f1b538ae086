"""An exam's papers: the same problems for everyone, and each paper with its own numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from coursekit.judgements import Choices
from coursekit.problems import Draws

from ..exercises.judgements import Judgement
from ..exercises.loading import AnyProblem
from ..files import digest
from .sitters import Sitter

CALCULATION_POINTS, JUDGEMENT_POINTS = 10, 5
# A figure takes time to draw, so a class shares this many of each.
FIGURES = 20


@dataclass(frozen=True)
class Question:
    """`problem` holds one draw, this paper's."""

    problem: Draws | Choices

    @property
    def is_choice(self) -> bool:
        return isinstance(self.problem, Choices)

    @property
    def points(self) -> int:
        return JUDGEMENT_POINTS if self.is_choice else CALCULATION_POINTS

    @property
    def options(self) -> dict[str, str]:
        return self.problem.options(0) if isinstance(self.problem, Choices) else {}

    @property
    def answer(self) -> str:
        problem = self.problem
        return problem.answer(0) if isinstance(problem, Choices) else problem.rounded_answer(0)

    @property
    def wrong_answers(self) -> list[tuple[str, str]]:
        """What a marker may meet, each with its cause."""
        problem = self.problem
        if isinstance(problem, Choices):
            return list(problem.wrong_options(0).items())
        assert problem.key
        mistakes = zip(problem.key.mistakes, problem.key.wrong[0], strict=True)
        return [(problem.rounded(value), f"{name}.") for (name, _), value in mistakes]


@dataclass(frozen=True)
class Paper:
    sitter: Sitter
    questions: Sequence[Question]

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)

    @property
    def fingerprint(self) -> str:
        """Changes if what it asks changes, or an answer."""
        asked = ([q.problem.question(0), *q.options.values(), q.answer] for q in self.questions)
        return digest(text for texts in asked for text in texts)[:16]


def draw_papers(problems: Sequence[AnyProblem], sitters: list[Sitter], seed: str) -> list[Paper]:
    columns = [_questions(problem, sitters, seed) for problem in problems]
    return [Paper(sitter, row) for sitter, *row in zip(sitters, *columns, strict=True)]


def _questions(problem: AnyProblem, sitters: list[Sitter], seed: str) -> list[Question]:
    """One for each sitter. It does not depend on who else sits the exam.

    Two versions share an answer only once the problem has run out of different ones.
    """
    has_figure = isinstance(problem, Judgement) and problem.figure
    count = FIGURES if has_figure else sum(sitter.version is not None for sitter in sitters)
    shared = [Question(problem.frozen([row])) for row in problem.distinct(seed, count)]

    def question(sitter: Sitter) -> Question:
        if sitter.version is not None:
            return shared[sitter.version % len(shared)]
        if has_figure:
            return shared[int(digest([seed, problem.name, sitter.key]), 16) % len(shared)]
        return Question(problem.frozen([next(problem.draw(f"{seed} {sitter.key}"))]))

    return [question(sitter) for sitter in sitters]
