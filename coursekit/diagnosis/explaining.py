"""Putting a diagnosis together: the steps reached, the step missed, and one remark."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from ..calls import describe
from ..function_check import telling
from ..judging import same
from ..verdict import AHEAD
from ..wording import contrast, show, show_inputs
from . import errors, floats, numbers, observations, reading, repair, results
from .finding import Finding
from .following import Route
from .numbers import Working
from .repair import Repair
from .trial import Trial

_ANOTHER_ROUTE = "Your working may go another way. Hold it against each of these steps."
_SHOW_THE_WORKING = "Type your working in the cell, a step to a line, and `check` will follow it."


def of_function(trial: Trial, is_named: bool) -> Finding | None:
    """If a mistake `is_named` already, on thin evidence, only a surer finding takes its place."""
    if not trial.failures:
        return None
    found = _function_finding(trial, is_named)
    case = trial.failure.case
    if case.edge and found.advice:
        advice = f"It is right on ordinary inputs, but not with {case.edge}. {found.advice}"
        found = replace(found, advice=advice)
    return _on_a_spare_input(trial, found) if trial.is_spare(case) else found


def _function_finding(trial: Trial, is_named: bool) -> Finding:
    crash, route = errors.crash(trial), Route(trial)
    if plain := next(filter(None, _plain_faults(trial, crash)), None):
        return plain
    if isinstance(trial.failure.value, dict):  # the wrong kind of thing, as the verdict has said
        return Finding()
    # An edit could hide a crash on an edge, and not mend it.
    is_searched = trial.code and trial.run.is_whole and not (crash and trial.failure.case.edge)
    found = repair.search(trial, list(route.reached), route.missed) if is_searched else None
    if found and found.is_whole:
        return _repaired(route, found, is_all=trial.is_all(found.changes))
    if is_named and not crash and not trial.is_spare(trial.failure.case):
        return Finding()
    if declared := _declared(trial):
        return declared
    if found and trial.code and not crash:
        remark = trial.code.point(found.edit.place, found.edit.mistake, found.edit.advice)
        return _asking(route, route.step_of(found), remark)
    remark = next(filter(None, _remarks(trial, crash)), None) or Finding()
    if not trial.code or trial.is_simulation:
        return _whole_route(route, remark)
    if found_place := trial.stand_in(route.missed):
        step, place = found_place
        remark = remark if remark.line else _in_its_place(trial, place)
        return _asking(route, step, remark, _value_of(trial, step))
    if route.reached or remark.line:
        return _asking(route, route.first_missed, remark, _value_of(trial, route.first_missed))
    return _whole_route(route, remark)


def _plain_faults(trial: Trial, crash: errors.Crash | None) -> Iterator[Finding | None]:
    """Those that leave nothing to search for."""
    if trial.code:
        yield from (rule(trial, trial.code) for rule in [*reading.PLAIN, *floats.PLAIN])
    if crash:
        yield from (rule(crash) for rule in errors.PLAIN)


def _remarks(trial: Trial, crash: errors.Crash | None) -> Iterator[Finding | None]:
    code = trial.code
    if code:
        yield from (rule(trial, code) for rule in [*reading.SUSPECT, *floats.CLUES])
    if crash:
        yield errors.symptom(crash)
    yield from (rule(trial) for rule in results.RULES)
    if code:
        yield from (rule(trial, code) for rule in reading.CLUES)
    yield from (rule(trial) for rule in observations.RULES)


def _declared(trial: Trial) -> Finding | None:
    """A declared mistake that fits the ordinary inputs. The answer may have its own edge cases."""
    scored = [r for r in trial.ordinary if r.case.mistaken]
    if sum(not r.passed and telling(r.outcome) for r in scored) < 2:
        return None
    for index, (name, advice) in enumerate(trial.check.mistakes):
        outcomes = [(r.case, r.outcome, r.case.mistaken[index]) for r in scored]
        if all(same(*each, trial.check.tolerance) for each in outcomes):
            return Finding(name, advice)
    return None


def _in_its_place(trial: Trial, node: ast.AST) -> Finding:
    assert trial.code
    advice = "With that step's value in this place, the rest of your code gives the right result."
    return trial.code.point(node, "", advice)


def _value_of(trial: Trial, step: int) -> str:
    is_inner = step < len(trial.steps) - 1 and trial.knows(step)
    value = trial.failure.case.steps[step][0].value if is_inner else None
    return "" if value is None else f"On this input it comes to {show(value, 4)}."


def _on_a_spare_input(trial: Trial, found: Finding) -> Finding:
    """Only secret inputs failed, and this one can be shown in their place."""
    case, error = trial.failure.case, trial.run.error
    expected, got = contrast(case.expected, trial.failure.outcome.value)
    return replace(
        found,
        advice=found.advice or "It gets the examples right, but not this input.",
        inputs=show_inputs(trial.check.parameters, case.arguments),
        expected=expected,
        got=describe(error) if error else got,
    )


def of_number(working: Working, is_named: bool) -> Finding | None:
    code = working.code
    if found := numbers.notation(working) or (code and reading.caret(working, code)):
        return found
    if working.number is None:
        return None
    if is_named and (working.is_bare or working.is_no_accident(working.run)):
        return None
    unused = reading.value_unused(working, code) if code and working.is_replayed else None
    route, remark = Route(working), unused or numbers.remark(working) or Finding()
    if working.is_bare:
        rounding = f" If you rounded, keep {working.check.decimals} decimal places."
        advice = remark.advice or _SHOW_THE_WORKING + rounding * bool(working.check.decimals)
        return _asking(route, route.first_open, replace(remark, advice=advice))
    if working.is_replayed and (mended := repair.search(working, list(route.reached), [])):
        return _repaired(route, mended, is_all=True)
    if is_named and not working.steps:
        return None
    if route.reached and working.is_followed:
        return _asking(route, route.first_missed, remark)
    return _whole_route(route, remark)


def _repaired(route: Route, found: Repair, is_all: bool) -> Finding:
    code, edit, step = route.study.code, found.edit, route.step_of(found)
    assert code
    advice = f"The rest looks right. {edit.advice}" if is_all else edit.advice
    # The last step's question may be about another slip than the one that was found.
    asked = {step: route.study.steps[step].question} if 0 <= step < route.last else {}
    finding = code.point(edit.place, edit.mistake, advice)
    return replace(finding, steps=route.lines(asked), edit=repair.shown(code, edit))


def _asking(route: Route, step: int, remark: Finding, value: str = "") -> Finding:
    """One step's question, and the names of those after it."""
    steps = route.study.steps
    if not steps:
        return remark
    asked = dict.fromkeys(route.open_from(step), "") | {
        step: f"{steps[step].question} {value}".strip()
    }
    mistake = remark.mistake or f"did not reach {steps[step].name}"
    return replace(remark, mistake=mistake, steps=route.lines(asked))


def _whole_route(route: Route, remark: Finding) -> Finding:
    """The learner may be on another route, so no step is called missed, and each has its say."""
    found = _asking(route, route.first_open, remark)
    if route.first_open == route.last:
        return found
    asked = {step: route.study.steps[step].question for step in route.open_from(route.first_open)}
    return replace(found, advice=remark.advice or _ANOTHER_ROUTE, steps=route.lines(asked, AHEAD))
