"""Inference over a finite list of Bernoulli models.

The models lie along the last axis. `heads` and `tails` broadcast against any axes before it, so
arrays of counts give one posterior, evidence or prediction for each data set.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax

from . import _checks as check
from ._checks import Floats
from .bernoulli import log_likelihood


def average_prediction(thetas: ArrayLike, weights: ArrayLike) -> Floats:
    """P(heads) = sum over i of theta_i P(M_i).

    >>> float(average_prediction([0.5, 1.0], [0.75, 0.25]))
    0.625
    """
    thetas, weights = check.probability("thetas", thetas), check.distributions("weights", weights)
    check.same_last_axis(thetas=thetas, weights=weights)
    # The weights may sum to a rounding error more than 1.
    return np.minimum((thetas * weights).sum(axis=-1), 1)


def evidence(thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike) -> Floats:
    """P(D) = sum over i of P(D | theta_i) P(M_i). For long sequences use `grid_log_evidence`.

    >>> round(float(evidence([0.5, 1.0], [0.5, 0.5], heads=2, tails=0)), 12)
    0.625
    """
    return np.exp(grid_log_evidence(thetas, prior, heads, tails))


def grid_log_evidence(
    thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """ln P(D), which stays finite where P(D) underflows.

    >>> round(float(grid_log_evidence([0.5, 1.0], [0.5, 0.5], heads=5000, tails=5000)), 2)
    -6932.16
    """
    return logsumexp(_log_joint(thetas, prior, heads, tails), axis=-1)


def grid_posterior(
    thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """P(M_i | D) = P(D | theta_i) P(M_i) / P(D).

    >>> grid_posterior([0.5, 1.0], [0.5, 0.5], heads=2, tails=0)
    array([0.2, 0.8])
    """
    log_joint = _log_joint(thetas, prior, heads, tails)
    check.forbid(
        log_joint.max(axis=-1) == -np.inf,
        "impossible data: they have probability 0 under every model that the prior allows",
    )
    return softmax(log_joint, axis=-1)


def grid_predictive(
    thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """P(heads | D) = sum over i of theta_i P(M_i | D).

    >>> round(float(grid_predictive([0.5, 1.0], [0.5, 0.5], heads=2, tails=0)), 12)
    0.9
    """
    return average_prediction(thetas, grid_posterior(thetas, prior, heads, tails))


def _log_joint(thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike) -> Floats:
    """ln P(D | theta_i) + ln P(M_i)."""
    thetas, prior = check.probability("thetas", thetas), check.distributions("prior", prior)
    check.same_last_axis(thetas=thetas, prior=prior)
    heads, tails = (count[..., np.newaxis] for count in check.counts(heads, tails))
    check.broadcastable(thetas=thetas, prior=prior, heads=heads, tails=tails)
    with np.errstate(divide="ignore"):
        return log_likelihood(thetas, heads, tails) + np.log(prior)
