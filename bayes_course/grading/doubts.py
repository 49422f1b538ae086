"""Single scores that may be unfair, so that the instructor has to decide them."""

import re

from coursekit.quiz import WELL_FORMED
from coursekit.running.choosing import ChosenVersion
from coursekit.running.reading import RELEASE
from coursekit.running.runner import Runner
from coursekit.verdict import SOLVED

from .frozen import Template
from .notes import absent_exercises
from .results import QuizAnswer


def never_asked(template: Template, choice: ChosenVersion) -> dict[str, str]:
    """Cells that a notebook of this release lacks were deleted. In any other, they may be new."""
    if not choice.main or choice.main.release == template.released["metadata"].get(RELEASE):
        return {}
    return {
        part.id: f"The work seems to be of an earlier release, without {part.exercise or part.id}."
        for part in absent_exercises(choice)
    }


def passed_at_home(run: Runner, saved: bytes) -> dict[str, str]:
    """Whatever the two machines differ in, it shows as a `check` that passed there and not here.

    An answer that was edited after its last check looks the same, so the outputs earn nothing.
    """
    return {
        part.id: f"{part.exercise} passed `check` in the saved notebook, but does not here."
        for index, result in run.results.items()
        if (part := run.found.parts[index]).points
        and result.verdict.status != SOLVED
        and not result.passes_check
        and shows_a_pass(saved, part.exercise)
    }


def right_at_home(run: Runner, saved: bytes, quiz: list[QuizAnswer]) -> dict[str, str]:
    """A quiz whose cells were run out of order gives other numbers when it is run from the top."""
    found, answers = {}, {answer.question: answer for answer in quiz}
    for index, result in run.results.items():
        part = run.found.parts[index]
        if not (answer := answers.get(part.exercise)) or result.verdict.status == SOLVED:
            continue
        draws = run.found.lesson.questions[part.exercise].draws
        shown = _said(saved, part.exercise, WELL_FORMED + r"(-?\d{1,20}(?:\.\d+)?(?:e.\d+)?)")
        if right := [n for n in map(float, shown) if draws.is_right(answer.draw, n)]:
            found[part.id] = (
                f"{part.exercise} was {right[-1]:g} in the saved notebook, which is right, but "
                f"running it from the top gives {answer.number:g}."
            )
    return found


def shows_a_pass(saved: bytes, exercise: str) -> bool:
    return bool(exercise and _said(saved, exercise, r"(right\.|passes|has the form)"))


def _said(saved: bytes, exercise: str, pattern: str) -> list[bytes]:
    """What `check` said of it in `saved`, the notebook's file, and not of a longer name."""
    return [
        said[1]
        for said in re.finditer(f"{re.escape(exercise)}: {pattern}".encode(), saved)
        if re.search(rb"(\W|\\n)$", saved[said.start() - 2 : said.start()])
    ]
