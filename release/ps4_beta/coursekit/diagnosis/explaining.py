"""The order in which the rules are asked. The first that has something to say is heard."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..calls import describe
from ..function_check import FunctionCheck, telling
from ..lesson import Check
from ..value_check import ValueCheck
from ..wording import contrast, show_inputs
from . import errors, floats, numbers, observations, reading, results
from . import trial as trials
from .code import read
from .finding import Finding
from .repair import repair
from .syntax import syntax_error
from .trial import Trial, global_generator_kept


def explain(
    check: Check, source: str, namespace: dict[str, Any], seconds: float
) -> dict[str, Any] | None:
    deadline = trials.clock() + seconds
    code = read(source, check.name)
    if code is None and (broken := syntax_error(source)):
        return vars(broken)
    if isinstance(check, ValueCheck):
        found = numbers.explain(check, code, namespace, deadline)
        return vars(found) if found else None
    if not isinstance(check, FunctionCheck):
        return None
    with global_generator_kept():
        trial = Trial(check, code if code and code.function else None, namespace, deadline)
        trial.run()
        if trial.code and trial.failures and not trial.code_is_what_was_tested():
            trial = Trial(check, None, namespace, deadline)
            trial.run()
        if not trial.failures:
            return None
        declared = _is_declared(trial)
        found = next(filter(None, _findings(trial, declared)), None)
    case = trial.failures[0].case
    if not found and trial.is_spare(case) and not declared:
        found = Finding("", "It gets the examples right, but not this input.")
    if not found:
        return None
    if case.edge:
        advice = f"It is right on ordinary inputs, but not with {case.edge}. {found.advice}"
        found = replace(found, advice=advice)
    return vars(found) | (_failed_case(trial) if trial.is_spare(case) else {})


def _findings(trial: Trial, declared: bool) -> Iterator[Finding | None]:
    code, crash = trial.code, errors.crash(trial)
    if code:
        yield from (rule(trial, code) for rule in [*reading.PLAIN, *floats.PLAIN])
    if crash:
        yield from (rule(crash) for rule in errors.PLAIN)
    yield observations.not_numbers(trial)
    if not (crash and trial.failures[0].case.edge):  # an edit could hide that, and not mend it
        yield repair(trial, thorough=not declared)
    if declared:
        return  # what follows says less than the instructor's own sentence
    yield _nearly_declared(trial)
    if code:
        yield from (rule(trial, code) for rule in reading.SUSPECT)
    if code and not crash:
        yield reading.argument_unused(trial, code)
    yield from (rule(trial) for rule in results.RULES)
    if code:
        yield from (rule(trial, code) for rule in floats.CLUES)
    if crash:
        yield from (rule(crash) for rule in errors.SYMPTOMS)
    if code:
        yield from (rule(trial, code) for rule in reading.CLUES)
    yield from (rule(trial) for rule in observations.RULES)


def _fitting_mistake(trial: Trial) -> int | None:
    """The declared mistake that gives the same as the answer, on the scored cases that ran."""
    scored = [result for result in trial.results if result.case.mistaken]
    for mistake in range(len(trial.check.mistakes)):
        fits = all(trial.alike(r, replace(r, outcome=r.case.mistaken[mistake])) for r in scored)
        if fits and any(not result.passed for result in scored):
            return mistake
    return None


def _is_declared(trial: Trial) -> bool:
    """Whether the verdict names a mistake already. Had its results told, we would not be asked."""
    tells = any(telling(r.outcome) for r in trial.failures if r.case.mistaken)
    return not tells and _fitting_mistake(trial) is not None


def _nearly_declared(trial: Trial) -> Finding | None:
    """A declared mistake, made by an answer that treats the edge cases in a way of its own."""
    mistake = _fitting_mistake(trial)
    if mistake is None or sum(bool(r.case.mistaken) for r in trial.failures) < 2:
        return None
    return Finding(*trial.check.mistakes[mistake])


def _failed_case(trial: Trial) -> dict[str, str]:
    """A spare input, to show in place of a secret one."""
    failure = trial.failures[0]
    expected, got = contrast(failure.case.expected, failure.outcome.value)
    if failure.error:
        got = describe(failure.error)
    inputs = show_inputs(trial.check.parameters, failure.case.arguments)
    return {"inputs": inputs, "expected": expected, "got": got}
