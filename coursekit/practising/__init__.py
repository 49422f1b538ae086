"""Practice on problems with fresh numbers. Its modules are loaded only when it is used."""

import os
import sys
from typing import Any


def practice(lesson: Any = None, *, answer: Any = None, box: bool = True) -> None:
    """Practise on problems with fresh numbers.

    `practice()` mixes what is due for review with what is weak or new. `practice(6)` deals from
    lesson 6, and `practice("ps2")` from an assignment. Type your answer in the box, or run
    `practice(answer=0.25)` in another cell. With `box=False` the problem is only text.
    """
    if os.environ.get("NBGRADER_EXECUTION"):
        return  # nbgrader is running the notebook, and nobody is there to answer
    from . import commands

    if answer is None:
        commands.ask(lesson, box)
    else:
        commands.answer(answer, sys._getframe(1).f_globals)
