"""How the learner's results are related to the right ones, on every ordinary case."""

import itertools
from collections.abc import Callable

import numpy as np

from ..compare import Band
from .finding import Finding
from .trial import Trial

Pairs = list[tuple[np.ndarray, np.ndarray]]


def as_array(value: object) -> np.ndarray | None:
    """None unless it is one or more numbers."""
    try:
        array = np.array(value)
    except (ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" and array.size else None


def pairs(trial: Trial) -> Pairs:
    """(got, expected) for each ordinary case, or nothing unless all of them are numbers."""
    found = []
    for result in trial.ordinary:
        got, expected = as_array(result.outcome.value), as_array(result.case.right)
        if got is None or expected is None or getattr(result.case.expected, "points", None):
            return []
        found.append((got, expected))
    return [] if trial.failure.case.edge else found


def _always(trial: Trial, both: Pairs, turned: Callable[[np.ndarray], np.ndarray]) -> bool:
    """Whether `turned` makes every result right. Two kinds of result are too few to tell."""
    for (got, expected), result in zip(both, trial.ordinary, strict=False):
        new, band = np.asarray(turned(got)), result.case.expected
        margin = band.margin if isinstance(band, Band) else 1e-12 * (expected == 0)
        allowed = max(1e-6, trial.check.tolerance.relative) * abs(expected) + margin
        if new.shape != expected.shape or not np.all(abs(new - expected) <= allowed):
            return False
    return len({expected.tobytes() for _, expected in both}) > 2


_RELATIONS: list[tuple[Callable[[np.ndarray], np.ndarray], str, str]] = [
    (
        np.squeeze,
        "kept an extra axis",
        "The numbers are right, but inside an extra pair of brackets.",
    ),
    (np.negative, "had a sign wrong", "Your result has the right size and the wrong sign."),
    (
        lambda got: 1 - got,
        "took an event for its opposite",
        "Your result is the probability of the opposite event. Which outcome is asked for?",
    ),
    (lambda got: 1 / got, "turned a fraction upside down", "Your result is upside down."),
    (np.transpose, "mixed up rows and columns", "Your rows should be columns. What is a row for?"),
    (np.flip, "had the order reversed", "You have the right values, in reverse order."),
    (np.log, "left out a logarithm", "Your result is right, but not on the log scale."),
    (np.exp, "left a value on the log scale", "Your result is the log of what is asked for."),
    (np.sqrt, "left out a square root", "Your result is the square of what is asked for."),
    (np.square, "left out a square", "Your result is the square root of what is asked for."),
    (lambda got: got / 100, "gave a percentage", "That is a percentage. Give a fraction of 1."),
    (
        lambda got: got / got.sum() if got.size > 1 else np.nan * got,
        "did not normalise",
        "Your values are in the right proportions, but have the wrong total. What should it be?",
    ),
    (np.sum, "did not add up", "You return separate values, and one number is asked for."),
    (
        lambda got: np.atleast_1d(got)[1:],
        "kept an item too many",
        "Your first item is one too many.",
    ),
    (
        lambda got: np.atleast_1d(got)[:-1],
        "kept an item too many",
        "Your last item is one too many.",
    ),
    (
        lambda got: got + 1,
        "were off by one",
        "Your result is always 1 too small. What is left out?",
    ),
    (lambda got: got - 1, "were off by one", "Your result is always 1 too large. What is extra?"),
]


def simple_relation(trial: Trial) -> Finding | None:
    both = pairs(trial)
    for turned, mistake, advice in _RELATIONS:
        if _always(trial, both, turned):
            return Finding(mistake, advice)
    return None


def rounded(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if trial.is_simulation or len({got.tobytes() for got, _ in both}) <= 2:
        return None
    for places in range(9):
        if all(np.array_equal(got, expected.round(places)) for got, expected in both):
            advice = "Your result is right, but rounded. Return it with all of its digits."
            return Finding("rounded too early", advice)
    return None


def constant_factor(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if not both or trial.is_simulation or both[0][0].shape != both[0][1].shape:
        return None
    factor = both[0][0].sum() / both[0][1].sum()
    if f"{factor:.4g}" != "1" and _always(trial, both, lambda got: got / factor):
        advice = f"Your result is always {factor:.4g} times the right one. Which constant is off?"
        return Finding("were off by a constant factor", advice)
    gap = (both[0][0] - both[0][1]).mean()
    if _always(trial, both, lambda got: got - gap):
        advice = f"Your result is always off by {gap:+.4g}. Which constant term is wrong?"
        return Finding("were off by a constant term", advice)
    return None


def _counts(trial: Trial) -> dict[str, np.ndarray]:
    """Each count among the arguments, and each length, on every ordinary case."""
    found = {}
    for position, name in enumerate(trial.check.parameters):
        given = [result.case.arguments[position] for result in trial.ordinary]
        if all(type(value) is int for value in given):
            found[name] = np.array(given)
        elif all(isinstance(value, list) or np.ndim(value) for value in given):
            found[f"len({name})"] = np.array([len(value) for value in given])
    return found


def count_as_factor(trial: Trial) -> Finding | None:
    """A sum for an average, or a count divided by `n` in place of `runs`."""
    both, counts = pairs(trial), _counts(trial)
    if not both:
        return None
    ratios = {f"{a} / {b}": counts[a] / counts[b] for a, b in itertools.permutations(counts, 2)}
    for name, factors in (counts | ratios).items():
        scaled = [(got / f, expected) for (got, expected), f in zip(both, factors, strict=True)]
        if _always(trial, scaled, np.array):
            advice = f"Your result is `{name}` times the right one. What should you divide by?"
            return Finding("divided by the wrong quantity", advice)
    return None


RULES = [simple_relation, rounded, constant_factor, count_as_factor]
