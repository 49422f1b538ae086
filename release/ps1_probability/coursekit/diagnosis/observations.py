"""True things to say about the results, where the mistake itself was not found."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..compare import Band, agree, shape
from ..wording import show
from .finding import Finding
from .results import as_array, ordinary, pairs
from .trial import Trial
from .watching import described


def not_numbers(trial: Trial) -> Finding | None:
    first = trial.failures[0]
    value = first.value
    if first.outcome.error or value is None or as_array(first.case.right) is None:
        return None
    if as_array(first.outcome.value) is not None:
        return None
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if isinstance(value, list | tuple) and value:
        value = value[0]
    if not isinstance(value, str | dict | set) and not hasattr(value, "__dict__"):
        return None
    kinds = {bool: "True or False, with no quotes", int: "a number", float: "a number"}
    wanted = kinds.get(type(first.case.right), "numbers")
    advice = f"You return {described(value)}, and the result should be {wanted}."
    return Finding("returned the wrong kind of thing", advice)


def wrong_shape(trial: Trial) -> Finding | None:
    first = trial.failures[0]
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


def wrong_sample(trial: Trial) -> Finding | None:
    first = trial.failures[0]
    size, draws = getattr(first.case.expected, "size", 0), first.value
    if not size or first.outcome.error or draws is None or isinstance(draws, Iterator):
        return None
    if not hasattr(draws, "__len__") or getattr(draws, "ndim", 1) == 0:
        advice = "You return a single number. The result should hold every one of the draws."
        return Finding("returned the wrong shape", advice)
    if len(draws) and hasattr(draws[0], "__len__"):
        advice = "Each item of your result is itself a row of values. It should be one draw."
        return Finding("returned the wrong shape", advice)
    if len(draws) != size:
        advice = f"You return {len(draws):,} draws, not {size:,}. What decides how many there are?"
        return Finding("drew the wrong number of values", advice)
    if len(set(np.ravel(draws).tolist())) == 1:
        same = show(np.ravel(draws)[0].item())
        advice = f"All of your draws are {same}. What should make them differ?"
        return Finding("gave the same draw every time", advice)
    return None


def wrong_spread(trial: Trial) -> Finding | None:
    """Compare the share of the draws at or below each point with what it should be."""
    first = trial.failures[0]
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


def some_items_right(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if not both or trial.is_simulation or any(g.shape != e.shape or g.ndim != 1 for g, e in both):
        return None
    size = len(both[0][1])
    if any(len(expected) != size for _, expected in both):
        return None
    tolerance = trial.check.tolerance
    is_right = [
        all(agree(g[i].item(), e[i].item(), tolerance) for g, e in both) for i in range(size)
    ]
    right = [_ordinal(i) for i in range(min(size, 4)) if is_right[i]]
    if not right or all(is_right) or len(both) < 4:
        return None
    verb = "is" if len(right) == 1 else "are"
    advice = (
        f"The {' and '.join(right)} of your values {verb} right every time. "
        f"The {_ordinal(is_right.index(False))} is not: look at how that one is worked out."
    )
    return Finding("had only some of the values right", advice)


def _ordinal(index: int) -> str:
    """Counting from 0.

    >>> [_ordinal(index) for index in (0, 4, 11, 21)]
    ['first', '5th', '12th', '22nd']
    """
    if index < 4:
        return ["first", "second", "third", "fourth"][index]
    tens, units = divmod((index + 1) % 100, 10)
    ending = "th" if tens == 1 else {1: "st", 2: "nd", 3: "rd"}.get(units, "th")
    return f"{index + 1}{ending}"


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
            facts[f"`{name}` has two items"] = len(given) == 2
        elif type(given) in (int, float):
            facts |= {f"`{name}` is {value}": given == value for value in (0, 1, 0.5)}
            facts |= {f"`{other}` equals `{name}`": given == v for other, v in earlier.items()}
            earlier[name] = given
    return facts


def right_only_when(trial: Trial) -> Finding | None:
    results = ordinary(trial)
    passed = [result.passed for result in results]
    if not any(passed) or passed.count(False) < 2 or trial.is_simulation:
        return None
    conditions = [_conditions(trial.check.parameters, result.case.arguments) for result in results]
    for words in conditions[0]:
        if [facts.get(words) for facts in conditions] == passed:
            advice = f"Of the inputs tried, it is right only where {words}. What relies on that?"
            return Finding("handled only a special case", advice)
    return None


def _first_wrong(trial: Trial) -> np.ndarray:
    return np.array(trial.failures[0].outcome.value, dtype=float)


def outside_zero_to_one(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if len(both) < 4 or not all(((e >= 0) & (e <= 1)).all() for _, e in both):
        return None
    got = _first_wrong(trial)
    if got.min() < -1e-9 or got.max() > 1 + 1e-9:
        side = "below 0" if got.min() < -1e-9 else "above 1"
        advice = f"Yours goes {side}, which no right result does here. Which step lets it?"
        return Finding("gave a result out of range", advice)
    return None


def wrong_total(trial: Trial) -> Finding | None:
    both = pairs(trial)
    if not both or any(g.shape != e.shape or e.size < 2 for g, e in both):
        return None
    got = _first_wrong(trial)
    for axis, what in [(None, "Your values add"), (-1, "A row of yours adds")]:
        totals = np.ravel(got.sum(axis=axis))
        worst = totals[np.argmax(abs(totals - 1))]
        if all(np.allclose(e.sum(axis=axis), 1) for _, e in both) and abs(worst - 1) > 1e-3:
            advice = (
                f"{what} up to {worst:.4g}, and should add up to 1. Which step should see to it?"
            )
            return Finding("gave probabilities that do not add up to 1", advice)
    return None


def _nudges(trial: Trial) -> Iterator[tuple[str, Any, Any, list[float]]]:
    """An argument, its old and larger values, then the answer's and the right result at each."""
    first = trial.results[0]
    for case in trial.check.nudged if not trial.failures[0].case.edge else []:
        changed = zip(trial.check.parameters, first.case.arguments, case.arguments, strict=True)
        values = [first.outcome.value, trial.call(trial.function, case).outcome.value]
        values += [first.case.right, case.right]
        are_numbers = all(type(value) in (int, float) for value in values)
        if are_numbers and not agree(values[2], values[3], trial.check.tolerance):
            for name, old, new in changed:
                if type(old) in (int, float) and old != new:
                    yield name, old, new, values


def part_is_right(trial: Trial) -> Finding | None:
    """An error that stays the same as an argument moves lies in a part without that argument."""
    nudges = [] if trial.results[0].passed else list(_nudges(trial))
    for part, error in [("factor", np.divide), ("term", np.subtract)]:
        fine = [
            f"`{name}`"
            for name, _, _, (got, got_after, right, right_after) in nudges
            if got and np.isclose(error(got, right), error(got_after, right_after), 1e-7, 0)
        ]
        if fine:
            advice = (
                f"Your result follows {' and '.join(fine)} as it should. It is off by a {part} "
                f"that depends only on the rest. Which {part} is missing, or is one too many?"
            )
            return Finding(f"were off by a {part}", advice)
    return None


def wrong_response(trial: Trial) -> Finding | None:
    """The slip may be far from where this argument is used, so this names no mistake."""
    for name, old, new, (got, got_after, right, right_after) in _nudges(trial):
        if (got_after - got) * (right_after - right) < 0:
            should, does = ("rise", "falls") if right_after > right else ("fall", "rises")
            step = f"When `{name}` goes from {show(old)} to {show(new)}"
            return Finding("", f"{step}, the result should {should}, and yours {does}.")
    return None


def one_sided(trial: Trial) -> Finding | None:
    results = ordinary(trial)
    wrong = [(r.outcome.value, r.case.right) for r in results if not r.passed]
    if wrong and all(
        type(got) is type(right) is bool and got == wrong[0][0] for got, right in wrong
    ):
        if wrong[0][0]:
            advice = "It says True for this input. Which requirement does your code not test?"
            return Finding("left out a condition", advice)
        return Finding(
            "tested too strictly", "It says False here. Which of your tests fails, and why?"
        )
    return None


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


def always_one_way(trial: Trial) -> Finding | None:
    """This names no mistake, so the answer still counts as undiagnosed."""
    both = pairs(trial)
    if len(trial.failures) < 4 or any(got.ndim or expected.ndim for got, expected in both):
        return None
    results = zip(both, ordinary(trial), strict=False)
    signs = {float(np.sign(got - expected)) for (got, expected), r in results if not r.passed}
    if signs == {1}:
        return Finding("", "Wherever it is wrong, it is too large. What makes it so?")
    if signs == {-1}:
        return Finding("", "Wherever it is wrong, it is too small. What makes it so?")
    return None


RULES = [
    wrong_sample,
    wrong_spread,
    wrong_shape,
    some_items_right,
    right_only_when,
    wrong_total,
    imprecise,
    part_is_right,
    outside_zero_to_one,
    one_sided,
    wrong_response,
    always_one_way,
]
