"""An exam's papers: the same problems for everyone, and each paper with its own numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coursekit.figures import Panel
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
    """`problem` holds one draw, this paper's. Only a judgement has `options`, and perhaps a figure.

    `wrong_answers` has what a marker may meet, each with its cause.
    """

    problem: Draws | Choices
    points: int
    answer: str
    wrong_answers: list[tuple[str, str]]
    options: dict[str, str] = field(default_factory=dict)
    figure: list[Panel] = field(default_factory=list)


def question_of(problem: Draws | Choices) -> Question:
    if isinstance(problem, Choices):
        answer, wrong = problem.answer(0), list(problem.wrong_options(0).items())
        options, figure = problem.options(0), problem.figures[0]
        return Question(problem, JUDGEMENT_POINTS, answer, wrong, options, figure)
    assert problem.key
    mistakes = zip(problem.key.mistakes, problem.key.wrong[0], strict=True)
    wrong = [(problem.rounded(value), f"{name}.") for (name, _), value in mistakes]
    return Question(problem, CALCULATION_POINTS, problem.rounded_answer(0), wrong)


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
    shared = [question_of(problem.frozen([row])) for row in problem.distinct(seed, count)]

    def question(sitter: Sitter) -> Question:
        if sitter.version is not None:
            return shared[sitter.version % len(shared)]
        if has_figure:
            return shared[int(digest([seed, problem.name, sitter.key]), 16) % len(shared)]
        return question_of(problem.frozen([next(problem.draw(f"{seed} {sitter.key}"))]))

    return [question(sitter) for sitter in sitters]
