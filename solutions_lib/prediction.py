"""Estimates and predictions from a Beta prior and some flips."""

from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats
from .beta import beta_mean, beta_mode, beta_update


def map_estimate(alpha: ArrayLike, beta: ArrayLike, heads: ArrayLike, tails: ArrayLike) -> Floats:
    """The posterior's mode: (alpha + heads - 1) / (alpha + beta + heads + tails - 2).

    That formula fails where a posterior parameter is below 1; the mode is then 0 or 1.

    >>> map_estimate([2, 0.5], [2, 0.5], heads=0, tails=2)
    array([0.25, 0.  ])
    """
    return beta_mode(*beta_update(alpha, beta, heads, tails))


def beta_predictive(
    alpha: ArrayLike, beta: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """P(heads | D) = (alpha + heads) / (alpha + beta + heads + tails), the posterior mean.

    >>> float(beta_predictive(2, 2, heads=3, tails=1))
    0.625
    """
    return beta_mean(*beta_update(alpha, beta, heads, tails))


def laplace_estimate(heads: ArrayLike, tails: ArrayLike) -> Floats:
    """P(heads | D) under a uniform prior: (heads + 1) / (heads + tails + 2).

    >>> float(laplace_estimate(heads=0, tails=2))
    0.25
    """
    return beta_predictive(1, 1, heads, tails)


def beta_from_mean(mean: ArrayLike, sample_size: ArrayLike) -> tuple[Floats, Floats]:
    """(alpha, beta) = (mean * sample_size, (1 - mean) * sample_size).

    >>> [float(parameter) for parameter in beta_from_mean(0.75, sample_size=8)]
    [6.0, 2.0]
    """
    mean = check.open_probability("mean", mean)
    sample_size = check.positive("sample_size", sample_size)
    check.broadcastable(mean=mean, sample_size=sample_size)
    return mean * sample_size, (1 - mean) * sample_size


def prior_weight(alpha: ArrayLike, beta: ArrayLike, n: ArrayLike) -> Floats:
    """The prior's share of the prediction after n flips: (alpha + beta) / (alpha + beta + n).

    >>> float(prior_weight(1, 1, n=8))
    0.2
    """
    n = check.non_negative("n", n)
    alpha, beta = check.beta_parameters(alpha, beta, n=n)
    return (alpha + beta) / (alpha + beta + n)
