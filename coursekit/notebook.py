"""The functions that a learner calls in a notebook."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import diagnosis, last_check, store
from .calls import Outcome
from .check_picture import picture
from .diagnosis import Answer
from .diagnosis.code import is_docstring, read
from .display import in_notebook, markdown, say, show
from .function_check import FunctionCheck
from .lesson import squeezed
from .naming import is_written, meant
from .quiz import DRAWN_FOR, ID, NO_ID, QuizCheck, folded
from .source import cell_of, history
from .values import plain
from .verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict
from .wording import show_inputs

_WHICH = "Which exercise? Put its name, in quotes, between the brackets."

_hints_given: Counter[str] = Counter()
# For each exercise, the edit that would have mended the answer when it was last checked.
_edits: dict[str, str] = {}


def verdict(check: store.Check, namespace: dict[str, Any]) -> Verdict:
    """Run a check on whatever its exercise's name stands for in `namespace`."""
    if check.name not in namespace:
        return Verdict(NOT_ATTEMPTED, advice="Run the cell that defines it, then check again.")
    if isinstance(check, QuizCheck):
        return check.judge(plain(namespace.get(ID)), plain(namespace[check.name]))
    return check.run(namespace[check.name])


@dataclass(frozen=True)
class Checked:
    """`edit` would mend the answer, and `outcomes` are a function's, on the public inputs."""

    verdict: Verdict
    edit: str = ""
    outcomes: Sequence[Outcome] = ()


def examine(
    check: store.Check, namespace: dict[str, Any], source: str = "", earlier: Sequence[str] = ()
) -> Checked:
    """The verdict and, for a wrong answer, its diagnosis. A function is called once on each input.

    Without `source` and `earlier`, the cells come from this kernel's history.
    """
    outcomes: list[Outcome] = []
    if isinstance(check, FunctionCheck) and check.name in namespace:
        outcomes = check.call(namespace[check.name])
        result = check.run(namespace[check.name], outcomes)
    else:
        result = verdict(check, namespace)
    if result.status == SOLVED:
        return Checked(result)
    source, cells = source or cell_of(check.name, namespace), list(earlier) or history()
    if result.status == NOT_ATTEMPTED:
        return Checked(_stub_left_in(result, source, check.name))
    if helper := _unsolved_helper(check.name, namespace, source, cells):
        return Checked(diagnosis.blaming_earlier(result, helper))
    if isinstance(check, FunctionCheck):  # a self-study copy has the hidden cases too
        outcomes = [o for o, case in zip(outcomes, check.cases, strict=True) if not case.secret]
    answer = Answer(diagnosis.public(check), source, cells, outcomes, bool(result.mistake))
    found = diagnosis.diagnose(answer, namespace) if diagnosis.wanted(result) else None
    return Checked(diagnosis.merged(result, found), found["edit"] if found else "", outcomes)


def _stub_left_in(result: Verdict, source: str, name: str) -> Verdict:
    code = read(source, name)
    body = getattr(code.function, "body", None) if code and not result.advice else None
    handed_out = (part.squeezed for part in store.parts())
    has_code = isinstance(body, list) and sum(not is_docstring(line) for line in body) > 1
    if has_code and squeezed(source) not in handed_out:
        advice = "The line `raise NotImplementedError()` is still there, and stops it. Delete it."
        return Verdict(WRONG, mistake="left the placeholder in", advice=advice)
    return result


def _unsolved_helper(name: str, namespace: dict[str, Any], source: str, cells: list[str]) -> str:
    """An earlier exercise that this answer calls, and that is itself wrong."""
    code = read(source, name)
    for used in sorted({node.id for node in code.reads} - {name} if code else ()):
        earlier = store.find(used) if callable(namespace.get(used)) else None
        own_cell = cell_of(used, namespace) if earlier else ""
        if earlier and diagnosis.fails_in_replay(Answer(earlier, own_cell, cells, []), namespace):
            return used
    return ""


def message(check: store.Check, result: Verdict, progress: str = "") -> str:
    lines = [result.message(check.name), *([f"  {progress}"] if progress else [])]
    is_open = not result.mistake or len(result.steps) > len(result.reached)
    if result.status == WRONG and is_open and not result.line and check.hints:
        lines.append(f'  For a nudge, run hint("{check.name}") in a new cell.')
    return "\n".join(lines)


def _draw(check: FunctionCheck, outcomes: Sequence[Outcome], inputs: str) -> None:
    """The result for the `inputs` that the message shows."""
    for case, outcome in zip(check.cases, outcomes, strict=True):
        if show_inputs(check.parameters, case.arguments) == inputs:
            if png := picture(case, outcome):
                words = "Your result, drawn against the expected one."
                show({"text/plain": words, "image/png": png})
            return


def _is_self_study() -> bool:
    return any(lesson.solutions for lesson in store.lessons())


def _look_up(exercise: Any) -> tuple[store.Check | None, dict[str, Any]]:
    caller = sys._getframe(2)
    name = meant(exercise, caller)
    found = store.find(name)
    if not name:
        say(_WHICH)
    elif is_written(name):
        reply = f"{name} is a written question. A person marks it, so it has no check or hint."
        if _is_self_study():
            reply += f' solution("{name}") shows a model answer.'
        say(reply)
    elif found is None:
        say(f'There is no exercise called {name}. Give its name in quotes: check("normalize").')
    return found, caller.f_globals


def _remember(name: str, result: Verdict) -> None:
    """So that `pack` can tell when an answer passed here and was then not saved."""
    with contextlib.suppress(OSError):
        mark = store.FOLDER / f".solved-{name}"
        mark.touch() if result.status == SOLVED else mark.unlink()


def check(exercise: Any = "") -> None:
    """Check an answer: `check(marginal)` for a function, `check("p_sun")` for any exercise."""
    found, namespace = _look_up(exercise)
    if found is None:
        return
    checked = examine(found, namespace)
    result, _edits[found.name] = checked.verdict, checked.edit
    _remember(found.name, result)
    text = message(found, result, last_check.progress(found.name, result))
    if result.status != SOLVED and os.environ.get("NBGRADER_EXECUTION") == "validate":
        print(text, file=sys.stderr)  # how nbgrader's Validate learns that a test failed
    else:
        say(text, result.status)
    if checked.outcomes and isinstance(found, FunctionCheck) and in_notebook():
        _draw(diagnosis.public(found), checked.outcomes, result.inputs)


def question(name: str) -> None:
    """Show a quiz question, with the numbers that belong to your `student_id`."""
    found, namespace = _look_up(name)
    typed = plain(namespace.get(ID))
    if isinstance(found, QuizCheck) and folded(typed):
        text = found.draws.question(found.draw_for(typed))
        text += f"\n\n*{DRAWN_FOR}{folded(typed)}.*"
        show(markdown(text))
    elif found:
        say(NO_ID if isinstance(found, QuizCheck) else f"{found.name} is not a quiz question.")


def ready(*exercises: Any) -> bool:
    """Whether these exercises pass. If not, says what the cell is waiting for."""
    waiting = []
    for exercise in exercises:
        found, namespace = _look_up(exercise)
        if found is None:
            return False
        if verdict(found, namespace).status != SOLVED:
            waiting.append(found.name)
    if waiting:
        has_run = all(name in namespace for name in waiting)
        step = "Solve that" if has_run else "Run the cell with your answer to that"
        say(f"This cell is waiting for {', '.join(waiting)}. {step}, then run it again.")
    return not waiting


def hint(exercise: Any = "") -> None:
    """Show a hint. Each call adds the next, from a nudge to nearly the method."""
    found, _ = _look_up(exercise)
    if found is None:
        return
    _hints_given[found.name] += 1
    shown = found.hints[: _hints_given[found.name]]
    lines = [f"Hint {n} of {len(found.hints)}: {text}" for n, text in enumerate(shown, 1)]
    edit = _edits.get(found.name) if _is_self_study() else ""
    if _hints_given[found.name] < len(found.hints) + bool(edit):
        lines.append("Run this again for the next hint.")
    elif _is_self_study():
        if edit:
            lines.append("This change mends the failure that `check` last showed:")
            lines += [f"    {line}" for line in edit.splitlines()]
        lines.append(f'Still stuck? solution("{found.name}") shows a worked answer.')
    say("\n".join(lines) or f"There are no hints for {found.name}.", "hint")


def solution(exercise: Any = "") -> None:
    """Show a worked solution and why it works. Only a self-study copy has them."""
    namespace = sys._getframe(1).f_globals
    name = meant(exercise, sys._getframe(1))
    known = {key: text for lesson in store.lessons() for key, text in lesson.solutions.items()}
    if name in known and isinstance(found := store.find(name), QuizCheck):
        known[name] = found.draws.worked_out(found.draw_for(plain(namespace.get(ID))))
    if not name:
        say(_WHICH)
    elif name in known:
        show(markdown(known[name]))
    elif known:
        say(f"There is no exercise called {name} in this assignment.")
    else:
        say(f'Solutions come only with a self-study copy. Try hint("{name}").')
