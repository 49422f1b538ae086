"""Why a prior is wanted, how to draw one, and questions to put to a posterior."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincc

from . import _checks as check
from ._checks import Floats
from .bernoulli import log_likelihood
from .beta import beta_log_evidence, beta_variance


def chance_mle_rules_out(theta: ArrayLike, n: ArrayLike) -> Floats:
    """P(the MLE from n flips is 0 or 1) = theta^n + (1 - theta)^n.

    >>> float(chance_mle_rules_out(0.5, n=3))
    0.25
    """
    theta, n = check.probability("theta", theta), check.whole("n", n)
    check.broadcastable(theta=theta, n=n)
    check.forbid(n == 0, "no data: the MLE is undefined when n is 0")
    return theta**n + (1 - theta) ** n


def tent_density(theta: ArrayLike, reach: ArrayLike) -> Floats:
    """max(0, reach - |theta - 1/2|) / reach^2: a triangle of area 1, centred on 1/2.

    >>> tent_density([0.125, 0.375, 0.5], reach=0.25)
    array([0., 2., 4.])
    """
    theta = check.probability("theta", theta)
    reach = check.within("reach", reach, math.nextafter(0, 1), 0.5, "above 0 and at most 0.5")
    check.broadcastable(theta=theta, reach=reach)
    return np.maximum(0, reach - np.abs(theta - 0.5)) / reach / reach


def posterior_height_ratio(
    prior: Callable[[float], Any],
    theta: ArrayLike,
    base: ArrayLike,
    heads: ArrayLike,
    tails: ArrayLike,
) -> Floats:
    """P(theta | D) / P(base | D) = P(D | theta) P(theta) / (P(D | base) P(base)).

    `prior` takes one number, and need not be normalised.

    >>> round(float(posterior_height_ratio(lambda theta: theta, 0.25, 0.5, heads=0, tails=2)), 12)
    1.125
    """
    theta, base = check.probability("theta", theta), check.probability("base", base)
    heads, tails = check.counts(heads, tails, theta=theta, base=base)

    def log_height(at: Floats) -> Floats:
        heights = [prior(float(value)) for value in np.ravel(at)]
        with np.errstate(divide="ignore"):
            log_prior = np.log(check.non_negative("prior", heights)).reshape(np.shape(at))
        return log_likelihood(at, heads, tails) + log_prior

    log_base = log_height(base)
    check.forbid(log_base == -np.inf, "the posterior is 0 at base, so there is no ratio")
    return np.exp(log_height(theta) - log_base)


def beta_sd(alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """The standard deviation: sqrt(alpha beta / ((alpha + beta)^2 (alpha + beta + 1))).

    >>> float(beta_sd(1.5, 1.5))
    0.25
    """
    return np.sqrt(beta_variance(alpha, beta))


def fair_coin_bayes_factor(
    alpha: ArrayLike, beta: ArrayLike, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """P(D | theta = 1/2) / P(D | theta ~ Beta(alpha, beta)). Above 1 favours the fair coin.

    >>> round(float(fair_coin_bayes_factor(1, 1, heads=5067, tails=4933)), 1)
    32.5
    """
    log_rival = beta_log_evidence(alpha, beta, heads, tails)
    return np.exp(log_likelihood(0.5, heads, tails) - log_rival)


def beta_upper_tail(threshold: ArrayLike, alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """P(theta > threshold) under Beta(alpha, beta), accurate where 1 - cdf rounds to 0.

    >>> f"{beta_upper_tail(0.5, 241_946, 251_528):.2e}"
    '1.15e-42'
    """
    threshold = check.probability("threshold", threshold)
    return betaincc(*check.beta_parameters(alpha, beta, threshold=threshold), threshold)
