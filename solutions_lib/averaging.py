"""More on a finite list of models: choosing weights, updating in steps, and runs of heads."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from . import _checks as check
from ._checks import Floats
from .grids import grid_posterior, grid_predictive


def weight_on_high(low: ArrayLike, high: ArrayLike, target: ArrayLike) -> Floats:
    """The w for which (1 - w) low + w high = target: (target - low) / (high - low).

    >>> float(weight_on_high(0.5, 1.0, target=0.625))
    0.25
    """
    low, high = check.probability("low", low), check.probability("high", high)
    target = check.probability("target", target)
    check.broadcastable(low=low, high=high, target=target)
    check.forbid(low >= high, "low must be less than high")
    check.forbid((target < low) | (target > high), "target must be between low and high")
    return (target - low) / (high - low)


def weights_from_logs(logs: ArrayLike) -> Floats:
    """exp(l_i) / sum over j of exp(l_j), along the last axis. A log of -inf is a weight of 0.

    >>> weights_from_logs([-5000, -np.inf, -5000])
    array([0.5, 0. , 0.5])
    """
    logs = check.within("logs", logs, -np.inf, np.finfo(float).max, "finite or -inf")
    logs = check.dimensions("logs", logs, at_least=1)
    check.forbid(~np.isfinite(logs).any(axis=-1), "logs must have at least one finite entry")
    return softmax(logs, axis=-1)


def card_by_card_predictions(thetas: ArrayLike, prior: ArrayLike, cards: ArrayLike) -> Floats:
    """P(heads | the first i cards) for i = 0, ..., len(cards). A card is 1 (heads) or 0 (tails).

    >>> card_by_card_predictions([0.5, 1.0], [0.5, 0.5], cards=[1, 1, 0]).round(3)
    array([0.75 , 0.833, 0.9  , 0.5  ])
    """
    cards = check.finite("cards", cards)
    thetas, prior = check.probability("thetas", thetas), check.distributions("prior", prior)
    for name, row in {"thetas": thetas, "prior": prior, "cards": cards}.items():
        check.forbid(row.ndim != 1, f"{name} must have one axis, got shape {row.shape}")
    check.forbid((cards != 0) & (cards != 1), "cards must hold only 1s (heads) and 0s (tails)")
    heads = np.concatenate([[0], np.cumsum(cards)])
    return grid_predictive(thetas, prior, heads, np.arange(heads.size) - heads)


def chance_all_work(
    thetas: ArrayLike, prior: ArrayLike, heads: ArrayLike, tails: ArrayLike, k: ArrayLike
) -> Floats:
    """P(the next k are all heads | D) = sum over i of theta_i^k P(M_i | D).

    >>> round(float(chance_all_work([0.5, 1.0], [0.5, 0.5], heads=2, tails=0, k=2)), 12)
    0.85
    """
    thetas, k = check.probability("thetas", thetas), check.whole("k", k)[..., np.newaxis]
    posterior = grid_posterior(thetas, prior, heads, tails)
    check.broadcastable(posterior=posterior, k=k)
    # The posterior may sum to a rounding error more than 1.
    return np.minimum((thetas**k * posterior).sum(axis=-1), 1)
