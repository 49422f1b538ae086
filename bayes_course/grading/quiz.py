"""Finishing a quiz's grading: whose numbers count, and the working for the feedback."""

import re
from dataclasses import replace

from coursekit.problems import Draws, as_number
from coursekit.quiz import DRAWN_FOR, QuizCheck, folded
from coursekit.running.runner import Runner
from coursekit.verdict import SOLVED, WRONG, Verdict

from .results import QuizAnswer

# Letters that Unicode does not take apart into a plain one and an accent, so `folded` keeps them.
# Folding them now would change the numbers of a quiz that is already out.
_PLAIN = {
    "ø": "o",
    "ł": "l",
    "ı": "i",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}


def known_ids(run: Runner, own_ids: list[str]) -> list[str]:
    """The id may have been erased or retyped after the work."""
    return [who for who in dict.fromkeys(map(folded, [*run.typed_ids, *own_ids])) if who]


def settle_quiz(run: Runner, ids: list[str]) -> list[QuizAnswer]:
    """Improves `run.results`. Returns the answers, to be compared with the classmates'."""
    checks, names = run.found.lesson.questions, run.found.lesson.tests
    questions = [
        (checks[names[i]], result) for i, result in run.results.items() if names[i] in checks
    ]

    def fit(who: str) -> tuple[int, int]:
        verdicts = [check.judge(who, result.value) for check, result in questions]
        return sum(v.status == SOLVED for v in verdicts), sum(bool(v.mistake) for v in verdicts)

    # One id counts for the whole quiz, or each further id would be a further guess.
    who = max(ids, key=fit, default="")
    if who and fit(who)[0] < len(questions):
        # Among so many spellings, one right answer could be chance.
        others = [other for each in ids for other in _spellings(each) if fit(other)[0] > 1]
        who = max([who, *others], key=fit)
    answers = []
    for check, result in questions if who else ():
        if (number := as_number(result.value)) is not None:
            result.verdict = check.judge(who, number)
            answers.append(compared(check, who, number))
        result.verdict = _with_working(result.verdict, check.draws, check.draw_for(who))
    return answers


def right_for_another_id(run: Runner, quiz: list[QuizAnswer], ids: list[str]) -> dict[str, str]:
    """By test, a doubt of each wrong answer that was perhaps worked before the id was changed."""
    if all(answer.draw in answer.right_for for answer in quiz):
        return {}
    lesson, saved = run.found.lesson, repr([placed.cell.outputs for placed in run.found.cells])
    shown = re.findall(rf"{DRAWN_FOR}(\w+)", saved)
    tests = {name: lesson.parts[index].id for index, name in lesson.tests.items()}
    return {
        tests[answer.question]: f"{answer.question} is right for the id {who[:40]}, but the rest "
        f"of the quiz was graded for {answer.typed_id[:40]}."
        for answer in quiz
        for who in dict.fromkeys([*ids, *shown])
        if answer.draw not in answer.right_for
        if lesson.questions[answer.question].draw_for(who) in answer.right_for
    }


def _spellings(who: str) -> list[str]:
    """The id in plain letters, and with one such letter put back: in one place, or in all."""
    plain = who.translate(str.maketrans(_PLAIN))
    found = [plain]
    for letter, simple in _PLAIN.items():
        places = [at for at in range(len(plain))[:30] if plain.startswith(simple, at)]
        found += [plain[:at] + letter + plain[at + len(simple) :] for at in places]
        found.append(plain.replace(simple, letter))
    return [other for other in dict.fromkeys(found) if other != who]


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
