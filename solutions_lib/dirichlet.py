"""The Dirichlet distribution, for a variable with more than two values.

The values lie along the last axis, and any axes before it broadcast.
"""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, xlogy

from . import _checks as check
from ._checks import Floats

__all__ = [
    "dirichlet_log_pdf",
    "dirichlet_mean",
    "dirichlet_predictive",
    "dirichlet_update",
    "unseen_probability",
]


def dirichlet_log_pdf(theta: ArrayLike, alphas: ArrayLike) -> Floats:
    """ln Gamma(sum alpha_i) - sum ln Gamma(alpha_i) + sum (alpha_i - 1) ln(theta_i).

    >>> round(float(np.exp(dirichlet_log_pdf([0.2, 0.3, 0.5], [2, 1, 1]))), 12)
    1.2
    """
    theta, alphas = check.distributions("theta", theta), _alphas(alphas)
    check.same_last_axis(theta=theta, alphas=alphas)
    check.moderate(alphas=alphas)
    log_normalizer = check.row_sums(gammaln(alphas)) - gammaln(check.row_sums(alphas))
    if np.count_nonzero(theta) == theta.size:  # No 0 ln 0, so the faster plain logarithm will do.
        if alphas.ndim == 1:  # On many rows, dot is several times faster than vecdot.
            return np.log(theta).dot(alphas - 1) - log_normalizer
        return np.vecdot(np.log(theta), alphas - 1) - log_normalizer
    terms = xlogy(alphas - 1, theta)
    check.forbid(
        (terms == np.inf).any(axis=-1) & (terms == -np.inf).any(axis=-1),
        "the density has no limit where theta is 0 both for an alpha below 1 and for one above 1",
    )
    return check.row_sums(terms) - log_normalizer


def dirichlet_mean(alphas: ArrayLike) -> Floats:
    """E[theta_i] = alpha_i / sum over j of alpha_j.

    >>> dirichlet_mean([1, 2, 7])
    array([0.1, 0.2, 0.7])
    """
    alphas = _alphas(alphas)
    return alphas / alphas.sum(axis=-1, keepdims=True)


def dirichlet_update(alphas: ArrayLike, counts: ArrayLike) -> Floats:
    """The posterior's parameters: alpha_i + N_i.

    >>> dirichlet_update([1, 1, 1], counts=[5, 0, 2])
    array([6., 1., 3.])
    """
    alphas, counts = _alphas(alphas), check.non_negative("counts", counts)
    check.same_last_axis(alphas=alphas, counts=counts)
    return alphas + counts


def dirichlet_predictive(alphas: ArrayLike, counts: ArrayLike) -> Floats:
    """P(X = i | D) = (alpha_i + N_i) / sum over j of (alpha_j + N_j).

    >>> dirichlet_predictive([1, 1, 1], counts=[5, 0, 2])
    array([0.6, 0.1, 0.3])
    """
    return dirichlet_mean(dirichlet_update(alphas, counts))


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


def _alphas(alphas: ArrayLike) -> Floats:
    alphas = check.dimensions("alphas", check.positive("alphas", alphas), at_least=1)
    check.forbid(alphas.shape[-1] == 0, "alphas is empty: it needs an entry for each value")
    return alphas
