"""Areas and expectations under a density, by numerical integration.

An adaptive rule only refines what its first samples see, so both integrals are cut into pieces
that are too short to hide a peak.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaln, expit, logit

from . import _checks as check
from ._checks import Floats

# From one float to one real number of any type.
Function = Callable[[float], Any]

# An integral whose estimated relative error is larger than this is refused.
_TOLERANCE = 1e-6

# A Beta's width goes as sqrt(theta (1 - theta)), and so do the gaps between these cuts.
_CUTS = np.sin(np.linspace(0, np.pi / 2, 129)) ** 2

# The closest to 0 and 1 that f is evaluated.
_NEAR_ZERO, _NEAR_ONE = 1e-300, 1 - 2.0**-53


def interval_probability(density: Function, low: ArrayLike, high: ArrayLike) -> Floats:
    """P(low <= theta <= high) = the integral of density(theta) from low to high.

    Finds any peak wider than about 1/10,000 of the interval, and narrower ones near its ends.

    >>> round(float(interval_probability(lambda theta: 2 * theta, 0, 0.5)), 12)
    0.25
    """
    low, high = check.finite("low", low), check.finite("high", high)
    check.broadcastable(low=low, high=high)
    check.forbid(low > high, "low must not be greater than high")
    return _each(_area, density, low, high)


def posterior_expectation(f: Function, alpha: ArrayLike, beta: ArrayLike) -> Floats:
    """E[f(theta)] = the integral of f(theta) Beta(theta; alpha, beta) from 0 to 1.

    `f` is never called at 0 or 1, so it may be a logarithm.

    >>> round(float(posterior_expectation(lambda theta: theta**2, 2, 2)), 9)
    0.3
    """
    return _each(_expectation, f, *check.beta_parameters(alpha, beta))


def _area(density: Function, low: float, high: float) -> float:
    def height(theta: float) -> float:
        value = _call("density", density, theta)
        if value < 0:
            raise ValueError(f"density must be non-negative, but density({theta}) is {value}")
        return value

    cuts = np.append(np.minimum(low + (high - low) * _CUTS[:-1], high), high)
    pieces, error = _integrate(height, cuts)
    check.forbid(
        (pieces < 0).any() or error > _TOLERANCE * pieces.sum(),
        "the integral of density does not converge",
    )
    return float(pieces.sum())


def _expectation(f: Function, alpha: float, beta: float) -> float:
    # In the log odds x every Beta is one smooth bump, even where it has poles in theta.
    log_normalizer = float(betaln(alpha, beta))

    def weight(x: float) -> float:
        slope = alpha if x < 0 else -beta
        return math.exp(slope * x - (alpha + beta) * math.log1p(math.exp(-abs(x))) - log_normalizer)

    def weighted(x: float) -> float:
        w = weight(x)
        return w * _call("f", f, min(float(expit(x)), _NEAR_ONE)) if w > 1e-300 else 0.0

    steps = np.concatenate([-(2.0 ** np.arange(-1, 10)), [0], 2.0 ** np.arange(-1, 10)])
    around_peak = math.log(alpha) - math.log(beta) + math.sqrt(1 / alpha + 1 / beta) * steps
    ends = logit([_NEAR_ZERO, _NEAR_ONE])
    cuts = np.unique(np.clip(np.concatenate([ends, steps, around_peak]), *ends))
    pieces, error = _integrate(weighted, cuts)
    total, size = pieces.sum(), np.abs(pieces).sum()
    # Dividing by the integrated weight cancels the rounding error of the normaliser.
    total_mass = _integrate(weight, cuts)[0].sum()

    # Beta(0.01, 0.01) has a third of its mass closer to 1 than any float. There f must be flat.
    for mass, edge, neighbour in [
        (betainc(alpha, beta, _NEAR_ZERO), _NEAR_ZERO, 2 * _NEAR_ZERO),
        (betainc(beta, alpha, 1 - _NEAR_ONE), _NEAR_ONE, 2 * _NEAR_ONE - 1),
    ]:
        if mass > 1e-305:
            value = _call("f", f, edge)
            total, size = total + mass * value, size + mass * abs(value)
            total_mass += mass
            error += mass * abs(value - _call("f", f, neighbour))
    check.forbid(
        error > _TOLERANCE * size,
        "the integral of f does not converge: f is too rough, or grows too fast near 0 or 1",
    )
    return float(total / total_mass)


def _integrate(function: Callable[[float], float], cuts: Floats) -> tuple[Floats, float]:
    """The integral between each pair of neighbouring cuts, and their total estimated error."""
    from scipy.integrate import quad  # Slow to import, and most notebooks never need it.

    # full_output silences quad's warnings: only the error of the whole sum matters.
    results = [
        quad(function, start, stop, epsabs=1e-300, epsrel=1e-10, limit=100, full_output=True)
        for start, stop in pairwise(cuts)
    ]
    return np.array([result[0] for result in results]), sum(result[1] for result in results)


def _call(name: str, function: Function, theta: float) -> float:
    value = float(function(theta))
    if not math.isfinite(value):
        shown = "NaN" if math.isnan(value) else value
        raise ValueError(f"{name} must be finite, but {name}({theta}) is {shown}")
    return value


def _each(
    integral: Callable[[Function, float, float], float], function: Function, a: Floats, b: Floats
) -> Floats:
    """One integral for each pair of parameters."""
    pairs = np.broadcast(a, b)
    values = [integral(function, float(x), float(y)) for x, y in pairs]
    return np.reshape(values, pairs.shape)[()]
