"""Summing out one variable, and what marginals say about the table that they came from."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats


def sum_out(joint: ArrayLike, axis: SupportsIndex) -> Floats:
    """P(y) = sum over x of P(x, y), where x is `axis` and y is every other axis.

    >>> sum_out([[0.4, 0.1], [0.2, 0.3]], axis=1)
    array([0.5, 0.5])
    """
    joint = check.dimensions("joint", check.distribution("joint", joint), at_least=2)
    return joint.sum(axis=check.integer("axis", axis, -joint.ndim, joint.ndim - 1))


def overlap_bounds(p_a: ArrayLike, p_b: ArrayLike) -> tuple[Floats, Floats]:
    """Fréchet's bounds: max(0, P(a) + P(b) - 1) <= P(a, b) <= min(P(a), P(b)).

    >>> [float(bound) for bound in overlap_bounds(0.5, 0.75)]
    [0.25, 0.5]
    """
    p_a, p_b = check.probability("p_a", p_a), check.probability("p_b", p_b)
    check.broadcastable(p_a=p_a, p_b=p_b)
    return np.maximum(0, p_a + p_b - 1), np.minimum(p_a, p_b)
