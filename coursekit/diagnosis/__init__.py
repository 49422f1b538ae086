"""Following a wrong answer's steps. Nothing here changes a score, or runs the learner's code."""

import re
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from ..calls import Outcome, captured
from ..function_check import FunctionCheck
from ..lesson import Check
from ..value_check import ValueCheck
from ..verdict import AHEAD, MISSED, REACHED, WRONG, Verdict
from . import explaining
from .code import read
from .finding import Finding
from .interpreter import Surroundings
from .numbers import Working
from .replay import replay
from .syntax import syntax_error
from .trial import Trial, judged

AnyCheck = TypeVar("AnyCheck", bound=Check)

_MISTAKE = re.compile("[a-z].{2,90}")
_LONGEST, _MOST_STEPS = 700, 12


@dataclass(frozen=True)
class Answer:
    """A wrong answer: its cell, the cells that ran before it, and a function's public outcomes.

    It `is_named` if its verdict has a tentative mistake.
    """

    check: Check
    source: str
    earlier: list[str]
    outcomes: list[Outcome]
    is_named: bool = False


def wanted(verdict: Verdict) -> bool:
    """Whether a look at the code could change what this verdict says."""
    return verdict.status == WRONG and (verdict.tentative or not verdict.mistake)


def blaming_earlier(verdict: Verdict, other: str) -> Verdict:
    """Any other diagnosis could be of the earlier mistake, showing through."""
    advice = f"It uses `{other}`, which is not right yet. Mend that first."
    return replace(verdict, mistake="", advice=advice, line="", start=0, end=0)


def public(check: AnyCheck) -> AnyCheck:
    """The check without its secret cases."""
    if isinstance(check, FunctionCheck):
        return replace(check, cases=[case for case in check.cases if not case.secret])
    return check


def _surroundings(answer: Answer, namespace: dict[str, Any]) -> Surroundings:
    return Surroundings(namespace, [*answer.earlier, answer.source])


def diagnose(answer: Answer, namespace: dict[str, Any]) -> dict[str, Any] | None:
    """The fields of a `Finding`."""
    try:
        with captured(limit=0), np.errstate(all="ignore"):
            found = _finding(answer, _surroundings(answer, namespace))
    except Exception:  # an answer can be anything at all, and its verdict stands without us
        return None
    return vars(found) if found else None


def _finding(answer: Answer, surroundings: Surroundings) -> Finding | None:
    check, code = answer.check, read(answer.source, answer.check.name)
    if code is None and (broken := syntax_error(answer.source)):
        return broken
    if isinstance(check, ValueCheck) and not check.options:
        return explaining.of_number(Working(check, code, surroundings), answer.is_named)
    if isinstance(check, FunctionCheck) and answer.outcomes:
        trial = Trial(
            check, answer.outcomes, code if code and code.function else None, surroundings
        )
        return explaining.of_function(trial, answer.is_named)
    return None


def fails_in_replay(answer: Answer, namespace: dict[str, Any]) -> bool:
    """Whether a function is seen to be wrong, with no call of it."""
    check, code = answer.check, read(answer.source, answer.check.name)
    if not isinstance(check, FunctionCheck) or not code:
        return False
    with captured(limit=0), np.errstate(all="ignore"):
        for case in (case for case in check.cases if not case.edge):
            run = replay(code, _surroundings(answer, namespace), case.arguments, guarded=True)
            if not run.is_whole:
                return False
            if not judged(check, case, run.outcome).passed:
                return True
    return False


def merged(verdict: Verdict, found: Any) -> Verdict:
    """The verdict with what `diagnose` found. That came from the student's process: check it."""
    if verdict.status != WRONG or not isinstance(found, dict):
        return verdict
    mistake, advice, line = (_text(found.get(key)) for key in ("mistake", "advice", "line"))
    verdict = replace(verdict, steps=_steps(found.get("steps")))
    if not (advice or mistake) or (mistake and not _MISTAKE.fullmatch(mistake)):
        return verdict
    start, end = found.get("start"), found.get("end")
    if not (type(start) is int and type(end) is int and 0 <= start <= end <= len(line)):
        start = end = 0
    if inputs := _text(found.get("inputs"), lines=True):
        expected, got = _text(found.get("expected")), _text(found.get("got"))
        verdict = replace(verdict, inputs=inputs, expected=expected, got=got)
    if not advice and not verdict.mistake:
        advice = verdict.advice if verdict.expected else ""  # such as the edge at which it fails
    return replace(
        verdict, mistake=mistake, advice=advice, line=line, start=start, end=end, tentative=False
    )


def _steps(found: Any) -> list[list[str]]:
    rows = found[:_MOST_STEPS] if isinstance(found, list) else []
    texts = [list(map(_text, row)) for row in rows if isinstance(row, list) and len(row) == 3]
    return [row for row in texts if row[0] in (REACHED, MISSED, AHEAD)]


def _text(value: Any, lines: bool = False) -> str:
    if not isinstance(value, str):
        return ""
    return "".join(c if c.isprintable() or (lines and c == "\n") else " " for c in value[:_LONGEST])
