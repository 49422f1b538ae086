"""One dealt problem: what is shown of it, and what is said to an answer."""

import base64
import html
from dataclasses import dataclass
from typing import Any

from .. import diagnosis, figures
from ..display import Output, boxed, markdown
from ..judgements import Choices
from ..problems import Draws, as_number, numbered
from ..values import plain
from ..verdict import SOLVED, WRONG, Verdict
from . import calculator, journal
from .dealing import Deal, Dealer
from .schedule import Reason

GIVE_UP = "?"
_REASONS = {
    Reason.MISSED: "You missed this one last time.",
    Reason.REVIEW: "Due for review.",
    Reason.WEAK: "From one of your weak lessons.",
}


@dataclass(frozen=True)
class Given:
    """An answer, with the code that gave it: `cell` ends on `answer = ...`."""

    value: Any
    cell: str
    earlier_cells: list[str]
    namespace: dict[str, Any]


class Turn:
    def __init__(self, dealer: Dealer, deal: Deal) -> None:
        self.dealer, self.deal, self.draw = dealer, deal, deal.draw
        self.topic, self.problem = dealer.problems[deal.problem]
        self.steps = self.problem.working(self.draw)
        self.is_choice = isinstance(self.problem, Choices)

    def question(self) -> list[Output]:
        problem, draw = self.problem, self.draw
        reason = f" · *{_REASONS[self.deal.reason]}*" if self.deal.reason in _REASONS else ""
        outputs = [markdown(f"**{problem.title}**{reason}\n\n{problem.question(draw)}")]
        if isinstance(problem, Choices):
            if panels := problem.figures[draw]:
                outputs.append(_picture(figures.png(panels), problem.description(draw)))
            options = problem.options(draw).items()
            outputs.append(markdown("\n\n".join(f"**{x}.** {text}" for x, text in options)))
        return outputs

    def first_steps(self, count: int) -> Output:
        return markdown(numbered(self.steps[:count]))

    def solution(self) -> Output:
        lesson = f"This was from lesson {self.topic.number}, *{self.topic.lesson.title}*."
        return markdown(f"{self.problem.worked_out(self.draw)} {lesson}")

    def read(self, typed: str) -> Given:
        """Raises `Unreadable`."""
        if self.is_choice:
            return Given(typed, "", [], {})
        python = calculator.as_python(typed)
        return Given(calculator.calculate(python), f"answer = {python}", [], calculator.NAMES)

    def judge(self, given: Given) -> Verdict:
        """Raises `Unreadable` for a slip of form, which costs no attempt."""
        value = plain(given.value)
        verdict = self.problem.judge(self.draw, value)
        if verdict.status == SOLVED or verdict.mistake:
            return verdict
        if self.problem.ill_formed(value):
            raise calculator.Unreadable(verdict.advice or "Put your answer in place of the dots.")
        assert isinstance(self.problem, Draws)  # every wrong option has its own mistake
        check = self.problem.fixed(self.draw, "answer")
        answer = diagnosis.Answer(check, given.cell, given.earlier_cells, [])
        found = diagnosis.diagnose(answer, given.namespace | {"answer": as_number(value)})
        followed = diagnosis.merged(verdict, found)
        return followed if followed.line or followed.reached else verdict

    def feedback(self, verdict: Verdict, is_first: bool) -> list[Output]:
        """`is_first` says whether this answer went into the record."""
        notes = [] if is_first else ["Only your first answer is recorded."]
        if verdict.status == SOLVED:
            return [boxed(" ".join([f"Right: {verdict.got}.", *notes]), SOLVED)]
        missed = f"Not yet. You answered {verdict.got}."
        if self.is_choice:  # an option's reason is Markdown, and may have mathematics
            return [boxed(missed, WRONG), markdown(verdict.advice)]
        return [boxed("\n".join([missed, *verdict.explanation()]), WRONG)]


def unsaved_warning() -> list[Output]:
    if not any(journal.unsaved.values()):
        return []
    return [boxed("This folder cannot be written to, so a restart will forget your practice.")]


def _picture(png: bytes, description: str) -> Output:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<img alt="{html.escape(description)}" src="{source}" style="max-width: 100%">'
    return {"text/plain": f"Figure: {description}", "text/html": image}
