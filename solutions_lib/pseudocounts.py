"""What follows from treating a prior as extra counts: peaks, streaks, urns and unseen values."""

import math
from fractions import Fraction
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln

from . import _checks as check
from ._checks import Floats
from .beta import beta_log_evidence
from .grids import grid_posterior


def map_on_grid(thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike) -> Floats:
    """The theta with the greatest prior times likelihood; in a tie, the first.

    >>> float(map_on_grid([0.2, 0.5, 0.8], [0.1, 0.8, 0.1], heads=3, tails=0))
    0.5
    """
    best = grid_posterior(thetas, prior, heads, tails).argmax(axis=-1)
    return check.probability("thetas", thetas)[best]


def streak_probability(alpha: ArrayLike, beta: ArrayLike, k: ArrayLike) -> Floats:
    """P(the next k flips are all heads) = E[theta^k] = B(alpha + k, beta) / B(alpha, beta).

    >>> round(float(streak_probability(3, 1, k=3)), 12)
    0.5
    """
    k = check.whole("k", k)
    alpha, beta = check.beta_parameters(alpha, beta, k=k)
    return np.exp(beta_log_evidence(alpha, beta, k, 0))


def polya_distribution(black: ArrayLike, white: ArrayLike, steps: SupportsIndex) -> Floats:
    """P(k black draws from Pólya's urn) for k = 0, ..., steps, along a new last axis.

    It is the beta-binomial: C(steps, k) B(black + k, white + steps - k) / B(black, white).

    >>> polya_distribution(1, 1, steps=3)
    array([0.25, 0.25, 0.25, 0.25])
    """
    black, white = check.positive("black", black), check.positive("white", white)
    check.broadcastable(black=black, white=white)
    steps = check.integer("steps", steps, 0)
    k = np.arange(steps + 1)
    log_orders = -math.log(steps + 1) - betaln(k + 1, steps - k + 1)
    return np.exp(log_orders + beta_log_evidence(black[..., None], white[..., None], k, steps - k))


def flips_to_overturn(alpha: float, beta: float, rate: float, target: float) -> int:
    """The least whole n with (alpha + rate n) / (alpha + beta + n) < target, for single numbers.

    >>> flips_to_overturn(9, 1, rate=0.5, target=0.6)
    31
    """
    a = _as_written("alpha", check.positive("alpha", alpha))
    b = _as_written("beta", check.positive("beta", beta))
    share = _as_written("rate", check.probability("rate", rate))
    goal = _as_written("target", check.probability("target", target))
    excess = a - goal * (a + b)
    if excess < 0:
        return 0
    check.forbid(share >= goal, "rate must be below target, or the prediction never gets there")
    return excess // (goal - share) + 1


def unseen_probability(seen: ArrayLike, n_values: SupportsIndex, alpha: ArrayLike) -> Floats:
    """P(the next value is a new one) = (n_values - len(seen)) alpha / (n_values alpha + N).

    `seen` holds the counts of the values seen so far, N in all, and the prior is a Dirichlet
    with the same `alpha` for each of the `n_values` values.

    >>> float(unseen_probability([4, 2], n_values=4, alpha=1))
    0.2
    """
    seen, alpha = check.positive("seen", seen), check.positive("alpha", alpha)
    check.forbid(seen.ndim != 1, f"seen must be one row of counts, got shape {seen.shape}")
    n_values = check.integer("n_values", n_values, max(seen.size, 1))
    return (n_values - seen.size) * alpha / (n_values * alpha + seen.sum())


def _as_written(name: str, number: Floats) -> Fraction:
    """0.6 as exactly 3/5, so that rounding cannot settle a tie."""
    check.forbid(number.ndim != 0, f"{name} must be a single number, got shape {number.shape}")
    return Fraction(str(float(number)))
