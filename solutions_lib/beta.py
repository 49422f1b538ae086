"""The Beta distribution, and its conjugate update by coin flips.

A posterior is a Beta too, so `beta_mean(*beta_update(alpha, beta, heads, tails))` is the
posterior mean, and likewise for the mode, the variance and the rest.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betainccinv, betaincinv, betaln, xlog1py, xlogy

from . import _checks as check
from ._checks import Floats


def beta_log_normalizer(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """ln B(alpha, beta), which stays finite where B underflows.

    >>> round(float(beta_log_normalizer(1000, 1000)), 2)
    -1388.48
    """
    return betaln(*check.beta_parameters(alpha, beta))


def beta_normalizer(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """B(alpha, beta) = Gamma(alpha) Gamma(beta) / Gamma(alpha + beta), the density's divisor.

    >>> round(1 / float(beta_normalizer(2, 3)), 9)
    12.0
    """
    return np.exp(beta_log_normalizer(alpha, beta))


def beta_log_pdf(theta: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """(alpha - 1) ln(theta) + (beta - 1) ln(1 - theta) - ln B(alpha, beta), with 0 ln 0 = 0.

    >>> round(float(beta_log_pdf(0.5, 2, 2)), 4)
    0.4055
    """
    theta = check.probability("theta", theta)
    alpha, beta = check.beta_parameters(alpha, beta, theta=theta)
    return xlogy(alpha - 1, theta) + xlog1py(beta - 1, -theta) - betaln(alpha, beta)


def beta_pdf(theta: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """theta^(alpha - 1) (1 - theta)^(beta - 1) / B(alpha, beta). At 0 and 1, its limit.

    >>> beta_pdf([0, 0.5, 1], 2, 1)
    array([0., 1., 2.])
    """
    return np.exp(beta_log_pdf(theta, alpha, beta))


def beta_cdf(theta: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """The area under the density from 0 to theta.

    >>> float(beta_cdf(0.5, 2, 1))
    0.25
    """
    theta = check.probability("theta", theta)
    return betainc(*check.beta_parameters(alpha, beta, theta=theta), theta)


def beta_mean(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """E[theta] = alpha / (alpha + beta).

    >>> float(beta_mean(3, 1))
    0.75
    """
    alpha, beta = check.beta_parameters(alpha, beta)
    return alpha / (alpha + beta)


def beta_variance(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """Var[theta] = alpha beta / ((alpha + beta)^2 (alpha + beta + 1)).

    >>> float(beta_variance(2, 2))
    0.05
    """
    alpha, beta = check.beta_parameters(alpha, beta)
    total = alpha + beta
    return (alpha / total) * (beta / total) / (total + 1)


def beta_mode(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """(alpha - 1) / (alpha + beta - 2) if both exceed 1, else the end the density rises to.

    >>> beta_mode([8, 0.5, 1], [4, 3, 0.5])
    array([0.7, 0. , 1. ])
    """
    alpha, beta = check.beta_parameters(alpha, beta)
    check.forbid((alpha == 1) & (beta == 1), "no single mode: Beta(1, 1) is flat")
    check.forbid(
        (alpha < 1) & (beta < 1),
        "no single mode: a Beta with both parameters below 1 rises towards both 0 and 1",
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        interior = (alpha - 1) / ((alpha - 1) + (beta - 1))
    return np.where((alpha > 1) & (beta > 1), interior, alpha > beta)[()]


def credible_interval(alpha: ArrayLike, beta: ArrayLike, mass: ArrayLike) -> tuple[Floats, Floats]:
    """(low, high) that holds `mass` of Beta(alpha, beta), leaving (1 - mass) / 2 on each side.

    >>> [round(float(end), 3) for end in credible_interval(8, 4, mass=0.95)]
    [0.39, 0.891]
    """
    mass = check.probability("mass", mass)
    alpha, beta = check.beta_parameters(alpha, beta, mass=mass)
    tail = (1 - mass) / 2
    return betaincinv(alpha, beta, tail), betainccinv(alpha, beta, tail)


def beta_update(
    alpha: ArrayLike, beta: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> tuple[Floats, Floats]:
    """The posterior's parameters: (alpha + heads, beta + tails).

    >>> [float(parameter) for parameter in beta_update(1, 1, heads=7, tails=3)]
    [8.0, 4.0]
    """
    alpha, beta = check.beta_parameters(alpha, beta)
    heads, tails = check.counts(heads, tails, alpha=alpha, beta=beta)
    return alpha + heads, beta + tails


def beta_log_evidence(
    alpha: ArrayLike, beta: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """ln P(D) = ln B(alpha + heads, beta + tails) - ln B(alpha, beta), for one sequence D.

    >>> round(float(np.exp(beta_log_evidence(1, 1, heads=3, tails=0))), 12)
    0.25
    """
    return betaln(*beta_update(alpha, beta, heads, tails)) - beta_log_normalizer(alpha, beta)
