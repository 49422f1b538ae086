"""Discrete distributions as tables: NumPy arrays with one axis for each variable."""

import math
from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats


def is_distribution(p: ArrayLike) -> bool:
    """Whether every P(x) >= 0 and sum P(x) = 1, to within 1e-9. A table with NaN is not one.

    >>> is_distribution([0.6, 0.1, 0.3, 0.0]), is_distribution([1.2, -0.2])
    (True, False)
    """
    p = check.numbers("p", p)
    return bool((p >= 0).all() and 1 - check.SUM_TOLERANCE <= p.sum() <= 1 + check.SUM_TOLERANCE)


def normalize(weights: ArrayLike) -> Floats:
    """P(x) = w(x) / sum w, over the whole table.

    >>> normalize([3, 1])
    array([0.75, 0.25])
    """
    weights = _rescaled(check.non_negative("weights", weights))
    return _divide_by_total(weights, "weights sum to 0, so they cannot be normalised")


def table_size(domain_sizes: Iterable[SupportsIndex]) -> int:
    """Entries in a joint table: d1 * d2 * ... * dn, exactly.

    >>> table_size([2, 3, 4]), table_size([10] * 20)
    (24, 100000000000000000000)
    """
    if not np.iterable(domain_sizes):
        raise ValueError(f"domain_sizes must list a size for each variable, got {domain_sizes!r}")
    return math.prod(check.integer("each of domain_sizes", size, 1) for size in domain_sizes)


def event_probability(joint: ArrayLike, event: ArrayLike) -> float:
    """P(E) = sum of P(x) over the outcomes x that the Boolean mask `event` marks.

    >>> event_probability([[0.4, 0.1], [0.2, 0.3]], [[True, True], [False, False]])
    0.5
    """
    joint = check.distribution("joint", joint)
    return min(1.0, float(joint[check.mask("event", event, joint.shape)].sum()))


def marginal(joint: ArrayLike, keep: SupportsIndex) -> Floats:
    """P(x) = sum over y of P(x, y), where x is the axis `keep` and y is every other axis.

    >>> marginal([[0.4, 0.1], [0.2, 0.3]], keep=1)
    array([0.6, 0.4])
    """
    joint = check.dimensions("joint", check.distribution("joint", joint), at_least=1)
    keep = check.integer("keep", keep, -joint.ndim, joint.ndim - 1) % joint.ndim
    return joint.sum(axis=tuple(axis for axis in range(joint.ndim) if axis != keep))


def conditional_probability(joint: ArrayLike, a: ArrayLike, b: ArrayLike) -> float:
    """P(a | b) = P(a, b) / P(b), for Boolean masks `a` and `b`.

    >>> rain, cold = [[False, True], [False, True]], [[False, False], [True, True]]
    >>> conditional_probability([[0.4, 0.1], [0.2, 0.3]], rain, cold)
    0.6
    """
    joint = check.distribution("joint", joint)
    a, b = check.mask("a", a, joint.shape), check.mask("b", b, joint.shape)
    both, only_b = joint[a & b].sum(), joint[~a & b].sum()
    check.forbid(both + only_b == 0, "impossible condition: b has probability 0")
    return float(both / (both + only_b))


def condition(joint: ArrayLike, axis: SupportsIndex, value: SupportsIndex) -> Floats:
    """P(y | x) = P(x, y) / P(x), where x is index `value` of `axis`. That axis is dropped.

    >>> condition([[0.4, 0.1], [0.2, 0.3]], axis=0, value=0)
    array([0.8, 0.2])
    """
    joint = check.dimensions("joint", check.distribution("joint", joint), at_least=2)
    axis = check.integer("axis", axis, -joint.ndim, joint.ndim - 1)
    value = check.integer("value", value, 0, joint.shape[axis] - 1)
    cause = f"impossible condition: value {value} of axis {axis} has probability 0"
    return _divide_by_total(np.moveaxis(joint, axis, 0)[value], cause)


def joint_from_conditional(p_x: ArrayLike, p_y_given_x: ArrayLike) -> Floats:
    """The product rule, P(x, y) = P(x) P(y | x). Rows are x in both tables.

    If `p_x` is itself a joint table, y becomes one more axis: the chain rule.

    >>> joint_from_conditional([0.8, 0.2], [[0.1, 0.9], [0.7, 0.3]])
    array([[0.08, 0.72],
           [0.14, 0.06]])
    """
    p_x = check.distribution("p_x", p_x)
    p_y_given_x = check.distributions("p_y_given_x", p_y_given_x)
    if p_y_given_x.shape[:-1] != p_x.shape:
        raise ValueError(
            f"shapes do not match: p_x has shape {p_x.shape}, and p_y_given_x, which needs "
            f"a row for each x, has shape {p_y_given_x.shape}"
        )
    return p_x[..., np.newaxis] * p_y_given_x


def bayes_rule(prior: ArrayLike, likelihoods: ArrayLike) -> Floats:
    """P(x | y) = P(y | x) P(x) / P(y), where `likelihoods` holds P(y | x) for each x.

    >>> bayes_rule([0.8, 0.2], [0.1, 0.7]).round(3)
    array([0.364, 0.636])
    """
    prior = check.distribution("prior", prior)
    likelihoods = check.non_negative("likelihoods", likelihoods)
    check.same_shape(prior=prior, likelihoods=likelihoods)
    weights = prior * _rescaled(np.where(prior > 0, likelihoods, 0))
    return _divide_by_total(weights, "impossible observation: it has probability 0 under the prior")


def _rescaled(weights: Floats) -> Floats:
    """Bring the largest weight near 1, away from overflow and underflow, by an exact power of 2."""
    return np.ldexp(weights, -math.frexp(weights.max(initial=0))[1])


def _divide_by_total(weights: Floats, cause: str) -> Floats:
    total = weights.sum()
    check.forbid(total == 0, cause)
    return weights / total
