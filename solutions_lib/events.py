"""The probabilities of some particular events, and how many values it takes to be fairly sure."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats


def probability_of_not(p: ArrayLike) -> Floats:
    """P(not a) = 1 - P(a).

    >>> float(probability_of_not(0.25))
    0.75
    """
    return 1 - check.probability("p", p)


def fewest_guesses(p: ArrayLike, confidence: float) -> int:
    """The size of the smallest set of values whose probability is at least `confidence`.

    A total that falls short by under 1e-9 counts as enough, so that rounding cannot decide.

    >>> fewest_guesses([0.1, 0.6, 0.3], 0.8), fewest_guesses([0.1, 0.6, 0.3], 0.9)
    (2, 2)
    """
    p = check.distribution("p", p)
    wanted = check.open_probability("confidence", confidence)
    check.forbid(wanted.ndim > 0, "confidence must be a single number")
    totals = np.sort(p, axis=None)[::-1].cumsum()
    return 1 + int(np.count_nonzero(totals[:-1] < wanted - check.SUM_TOLERANCE))


def win_draw_lose(joint: ArrayLike) -> tuple[float, float, float]:
    """P(X > Y), P(X = Y) and P(X < Y), where joint[x, y] = P(X = x, Y = y).

    >>> win_draw_lose([[0.25, 0.125], [0.5, 0.125]])
    (0.5, 0.375, 0.125)
    """
    joint = check.distribution("joint", joint)
    check.forbid(joint.ndim != 2, f"joint must have 2 axes, got shape {joint.shape}")
    return float(np.tril(joint, -1).sum()), float(joint.trace()), float(np.triu(joint, 1).sum())


def no_shared_birthday(people: SupportsIndex, days: SupportsIndex) -> float:
    """The product of (days - k) / days over k = 0, ..., people - 1, by the chain rule.

    >>> round(no_shared_birthday(23, 365), 4), no_shared_birthday(8, 7)
    (0.4927, 0.0)
    """
    people, days = check.integer("people", people, 0), check.integer("days", days, 1)
    if people > days:
        return 0.0
    probability = 1.0
    for taken in range(people):
        probability *= (days - taken) / days
        if probability == 0:
            break
    return probability
