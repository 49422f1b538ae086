"""True things to say about the results, where the mistake itself was not found."""

import itertools
from typing import Any

import numpy as np

from ..compare import Band, shape
from .finding import Finding
from .results import as_array, pairs
from .trial import Trial


def wrong_shape(trial: Trial) -> Finding | None:
    first = trial.failure
    got, expected = first.outcome.value, first.case.right
    if as_array(got) is None or trial.is_simulation or shape(got) == shape(expected):
        return None
    found, wanted = (_shape_in_words(shape(value)) for value in (got, expected))
    question = "What should each of them stand for?"
    if not shape(expected):
        question = "Which step should bring them together into one?"
    elif not shape(got):
        question = "Which step merges values that should stay apart, or picks only one?"
    return Finding("returned the wrong shape", f"You return {found}, not {wanted}. {question}")


def _shape_in_words(sizes: tuple[int, ...]) -> str:
    if len(sizes) > 1:
        return f"a {'x'.join(map(str, sizes))} table"
    return f"a row of {sizes[0]:,}" if sizes else "a single value"


def wrong_spread(trial: Trial) -> Finding | None:
    """Compare the share of the draws at or below each point with what it should be."""
    first = trial.failure
    band, shares = first.case.expected, as_array(first.outcome.value)
    if not isinstance(band, Band) or band.points is None or shares is None:
        return None
    gaps = shares - band.centre
    signs = [sign for sign, _ in itertools.groupby(np.sign(gaps[abs(gaps) > band.margin / 2]))]
    words = {
        (1,): "too small on the whole. Is each the quantity asked for, with the right chances?",
        (-1,): "too large on the whole. Is each the quantity asked for, with the right chances?",
        (-1, 1): "bunched too closely together. What should make them differ more?",
        (1, -1): "spread too widely. What should keep them closer together?",
    }.get(tuple(signs))
    return Finding("drew from the wrong distribution", f"Your draws are {words}") if words else None


def _conditions(names: list[str], arguments: tuple[Any, ...]) -> dict[str, bool]:
    """Things that may be true of an input, in words, and whether each is."""
    facts: dict[str, bool] = {}
    earlier: dict[str, float] = {}
    for name, given in zip(names, arguments, strict=True):
        if isinstance(given, np.ndarray):
            facts[f"`{name}` is square"] = given.ndim > 1 and len(set(given.shape)) == 1
            facts[f"`{name}` has two axes"] = given.ndim == 2
            facts[f"`{name}` has one axis"] = given.ndim == 1
            facts[f"all of `{name}` are equal"] = len(np.unique(given)) == 1
            facts[f"`{name}` has two {'rows' if given.ndim > 1 else 'items'}"] = len(given) == 2
        elif type(given) in (int, float):
            facts |= {f"`{name}` is {value}": given == value for value in (0, 1, 0.5)}
            facts |= {f"`{other}` equals `{name}`": given == v for other, v in earlier.items()}
            earlier[name] = given
    return facts


def right_only_when(trial: Trial) -> Finding | None:
    results = trial.ordinary
    passed = [result.passed for result in results]
    if not any(passed) or passed.count(False) < 2 or trial.is_simulation:
        return None
    conditions = [_conditions(trial.check.parameters, result.case.arguments) for result in results]
    for words in conditions[0]:
        if [facts.get(words) for facts in conditions] == passed:
            advice = f"Of the inputs tried, it is right only where {words}. What relies on that?"
            return Finding("handled only a special case", advice)
    return None


def wrong_total(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if not both or any(g.shape != e.shape or e.size < 2 for g, e in both):
        return None
    got = np.array(trial.failure.outcome.value, dtype=float)
    for axis, what in [(None, "Your values add"), (-1, "A row of yours adds")]:
        totals = np.ravel(got.sum(axis=axis))
        worst = totals[np.argmax(abs(totals - 1))]
        if all(np.allclose(e.sum(axis=axis), 1) for _, e in both) and abs(worst - 1) > 1e-3:
            advice = (
                f"{what} up to {worst:.4g}, and should add up to 1. Which step should see to it?"
            )
            return Finding("gave probabilities that do not add up to 1", advice)
    return None


def one_sided(trial: Trial) -> Finding | None:
    wrong = [(r.outcome.value, r.case.right) for r in trial.ordinary if not r.passed]
    if not wrong or not all(type(got) is type(right) is bool for got, right in wrong):
        return None
    if all(got for got, _ in wrong):
        advice = "It says True for this input. Which requirement does your code not test?"
        return Finding("left out a condition", advice)
    advice = "It says False here. Which of your tests fails, and why?"
    return None if any(got for got, _ in wrong) else Finding("tested too strictly", advice)


def imprecise(trial: Trial) -> Finding | None:
    if trial.is_simulation:
        return None
    for result in trial.failures:
        got, expected = as_array(result.outcome.value), as_array(result.case.right)
        if got is None or expected is None or got.shape != expected.shape:
            return None
        if not np.allclose(got, expected, rtol=2e-3, atol=0):
            return None
    advice = "Your result is close, but not close enough. Which step rounds or approximates?"
    return Finding("approximated too roughly", advice) if len(trial.failures) > 2 else None


RULES = [right_only_when, wrong_spread, wrong_shape, wrong_total, imprecise, one_sided]
