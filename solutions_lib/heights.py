"""The height of a density: from the probabilities of slices, and from Bayes' rule."""

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats
from .bernoulli import log_likelihood
from .densities import Function

# Gauss-Legendre points on [0, 1], 8 in each of 32 pieces. The pieces shrink towards the ends, as
# the peak of a likelihood does.
_CUTS = np.sin(np.linspace(0, np.pi / 2, 33)) ** 2
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(8)
_HALVES = np.diff(_CUTS)[:, np.newaxis] / 2
_POINTS = (_CUTS[:-1, np.newaxis] + _HALVES * (1 + _NODES)).ravel()
_WIDTHS = (_HALVES * _NODE_WEIGHTS).ravel()

# Beyond this the likelihood's peak is too narrow for those points.
_MAX_FLIPS = 1000


def density_heights(edges: ArrayLike, probabilities: ArrayLike) -> Floats:
    """The height of each bar whose area is its probability: p_i / (edge_(i+1) - edge_i).

    >>> density_heights([0, 0.25, 1], [0.625, 0.375])
    array([2.5, 0.5])
    """
    edges = check.dimensions("edges", check.finite("edges", edges), at_least=1)
    probabilities, widths = check.distributions("probabilities", probabilities), np.diff(edges)
    check.forbid(widths <= 0, "edges must increase")
    check.same_last_axis(slices=widths, probabilities=probabilities)
    return probabilities / widths


def posterior_height(
    theta: ArrayLike, prior: Function, heads: ArrayLike, tails: ArrayLike
) -> Floats:
    """p(theta | D) = P(D | theta) p(theta) / the integral of the same from 0 to 1.

    The integral uses fixed points, so `prior` must be smooth and bounded, with no peak narrower
    than about 0.02, and there may be at most 1,000 flips.

    >>> round(float(posterior_height(0.5, lambda theta: 1, heads=2, tails=0)), 9)
    0.75
    """
    theta = check.probability("theta", theta)
    heads, tails = check.whole("heads", heads), check.whole("tails", tails)
    check.broadcastable(theta=theta, heads=heads, tails=tails)
    check.forbid(heads + tails > _MAX_FLIPS, f"heads + tails must be at most {_MAX_FLIPS:,}")

    def log_prior(points: Floats) -> Floats:
        heights = check.non_negative("prior", np.vectorize(prior, otypes=[float])(points))
        with np.errstate(divide="ignore"):
            return np.log(heights)

    logs = log_likelihood(_POINTS, heads[..., np.newaxis], tails[..., np.newaxis])
    logs = logs + log_prior(_POINTS)
    peak = logs.max(axis=-1)
    check.forbid(peak == -np.inf, "prior must not be 0 everywhere")
    area = np.exp(logs - peak[..., np.newaxis]) @ _WIDTHS
    return np.exp(log_likelihood(theta, heads, tails) + log_prior(theta) - peak) / area
