"""Finishing a quiz's grading: whose numbers count, and the working for the feedback."""

from dataclasses import replace

from coursekit.problems import Draws, as_number
from coursekit.quiz import QuizCheck, folded
from coursekit.running.runner import Runner
from coursekit.verdict import SOLVED, WRONG, Verdict

from .results import QuizAnswer


def settle_quiz(run: Runner, own_ids: list[str]) -> list[QuizAnswer]:
    """Improves `run.results`. Returns the answers, to be compared with the classmates'."""
    checks, names = run.found.lesson.questions, run.found.lesson.tests
    questions = [
        (checks[names[i]], result) for i, result in run.results.items() if names[i] in checks
    ]

    def right_for(who: str) -> int:
        return sum(check.judge(who, result.value).status == SOLVED for check, result in questions)

    # The id may have been erased or retyped after the work. One id counts for the whole quiz.
    ids = [who for who in map(folded, [run.typed_id, *own_ids]) if who]
    who = max(ids, key=right_for, default="")
    answers = []
    for check, result in questions if who else ():
        if (number := as_number(result.value)) is not None:
            result.verdict = check.judge(who, number)
            answers.append(compared(check, who, number))
        result.verdict = _with_working(result.verdict, check.draws, check.draw_for(who))
    return answers


def compared(check: QuizCheck, who: str, number: float) -> QuizAnswer:
    """An answer beside the keys of all the draws."""
    draws, verdict = check.draws, check.judge(who, number)
    right_for = [draw for draw in range(len(draws.rows)) if draws.is_right(draw, number)]
    explained = verdict.status == SOLVED or bool(verdict.mistake)
    return QuizAnswer(check.name, who, check.draw_for(who), number, right_for, explained)


def _with_working(verdict: Verdict, draws: Draws, draw: int) -> Verdict:
    verdict = replace(verdict, question=draws.question(draw), working=draws.working(draw))
    if verdict.status != WRONG:
        return verdict
    return replace(verdict, expected=draws.rounded_answer(draw), got=verdict.got or "no number")
