"""Single scores that may be unfair, so that the instructor has to decide them."""

import re

from coursekit.running.choosing import ChosenVersion
from coursekit.running.reading import RELEASE
from coursekit.running.runner import Runner
from coursekit.verdict import SOLVED

from .frozen import Template
from .notes import absent_exercises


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


def shows_a_pass(saved: bytes, exercise: str) -> bool:
    """`saved` is the notebook's file, which has the outputs from the student's own machine."""
    said = re.escape(exercise).encode() + rb": (right\.|passes|has the form)"
    starts = [found.start() for found in re.finditer(said, saved)] if exercise else []
    # Not as the end of a longer name.
    return any(re.search(rb"(\W|\\n)$", saved[at - 2 : at]) for at in starts)
