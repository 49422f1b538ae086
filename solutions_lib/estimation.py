"""Point estimates of theta, how often they miss, and how many flips keep the misses rare."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc

from . import _checks as check
from ._checks import Floats, Ints
from .bernoulli import log_likelihood, mle
from .bounds import pac_sample_size

# In floating point 0.6 - 0.5 is below 0.1. A gap this close to epsilon counts as equal to it.
TIE = 1e-12


def most_likely_theta(candidates: ArrayLike, heads: ArrayLike, tails: ArrayLike) -> Floats:
    """The candidate with the greatest theta^heads (1 - theta)^tails, or the first of equals.

    >>> float(most_likely_theta([0.1, 0.7], heads=2, tails=3))
    0.7
    """
    candidates = check.probability("candidates", candidates)
    check.forbid(candidates.ndim != 1 or not candidates.size, "candidates must be a non-empty row")
    heads, tails = check.counts(heads, tails)
    scores = log_likelihood(candidates, heads[..., None], tails[..., None])
    check.forbid(np.isneginf(scores).all(axis=-1), "the data are impossible under every candidate")
    return candidates[scores.argmax(axis=-1)]


def mle_with_misreads(heads: ArrayLike, tails: ArrayLike, error: ArrayLike) -> Floats:
    """The MLE when each flip is recorded the wrong way up with probability `error` < 1/2.

    It is (share of heads - error) / (1 - 2 error), kept within [0, 1].

    >>> mle_with_misreads([5, 1], [3, 7], error=0.25)
    array([0.75, 0.  ])
    """
    error = check.probability("error", error)
    check.forbid(error >= 0.5, "error must be below 0.5")
    heads, tails = check.counts(heads, tails, error=error)
    return np.clip((mle(heads, tails) - error) / (1 - 2 * error), 0, 1)


def exact_miss_probability(theta: ArrayLike, n: ArrayLike, epsilon: ArrayLike) -> Floats:
    """P(|heads / n - theta| >= epsilon) over n flips: the two tails of a binomial.

    >>> round(float(exact_miss_probability(0.5, n=100, epsilon=0.1)), 4)
    0.0569
    """
    theta, epsilon = check.probability("theta", theta), check.positive("epsilon", epsilon)
    n = check.positive("n", check.whole("n", n))
    check.broadcastable(theta=theta, n=n, epsilon=epsilon)
    reach = np.minimum(epsilon, 2) - TIE
    too_few = np.floor(n * (theta - reach))
    too_many = np.maximum(np.ceil(n * (theta + reach)), too_few + 1)
    return np.minimum(_at_least(n - too_few, n, 1 - theta) + _at_least(too_many, n, theta), 1)


def _at_least(k: Floats, n: Floats, p: Floats) -> Floats:
    """P(k or more successes in n trials)."""
    inside = np.clip(k, 1, n)
    return np.where(k < 1, 1, np.where(k > n, 0, betainc(inside, n - inside + 1, p)))


def pac_sample_size_for_many(epsilon: ArrayLike, delta: ArrayLike, tacks: ArrayLike) -> int | Ints:
    """The least whole n with tacks * 2 exp(-2 n epsilon^2) <= delta: the union bound.

    >>> pac_sample_size_for_many(epsilon=0.1, delta=0.05, tacks=100)
    415
    """
    epsilon, delta = check.positive("epsilon", epsilon), check.open_probability("delta", delta)
    tacks = check.positive("tacks", check.whole("tacks", tacks))
    check.broadcastable(epsilon=epsilon, delta=delta, tacks=tacks)
    return pac_sample_size(epsilon, delta / tacks)


def flips_that_suffice(misses: ArrayLike, delta: ArrayLike) -> tuple[int, int]:
    """The least n with misses[n - 1] <= delta, and the least n from which that always holds.

    >>> flips_that_suffice([0.5, 0.1, 0.3, 0.1], delta=0.2)
    (2, 4)
    """
    misses, delta = check.probability("misses", misses), check.open_probability("delta", delta)
    check.forbid(misses.ndim != 1 or not misses.size, "misses must be a non-empty row")
    check.forbid(delta.ndim != 0, "delta must be a single number")
    good = misses <= delta
    check.forbid(not good[-1], "the last of misses must be at most delta")
    last_bad = np.flatnonzero(~good).max(initial=-1)
    return int(good.argmax()) + 1, int(last_bad) + 2
