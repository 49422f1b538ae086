"""How variables depend on each other: removing, adjusting for and reversing a dependence."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats
from .tables import bayes_rule


def adjusted_rate(joint: ArrayLike, group: SupportsIndex) -> float:
    """The sum over s of P(outcome 0 | group, s) P(s). The axes are group, outcome and stratum s.

    >>> adjusted_rate(np.array([[[3, 1], [1, 3]], [[4, 0], [4, 0]]]) / 16, group=0)
    0.625
    """
    joint = check.distribution("joint", joint)
    check.forbid(joint.ndim != 3, f"joint must have 3 axes, got shape {joint.shape}")
    group = check.integer("group", group, 0, len(joint) - 1)
    mix = joint.sum(axis=(0, 1))
    own = joint[group][:, mix > 0]
    totals = own.sum(axis=0)
    check.forbid(totals == 0, f"impossible condition: group {group} is absent from a stratum")
    return float((own[0] / totals) @ mix[mix > 0])


def independent_table(joint: ArrayLike) -> Floats:
    """P(x) P(y): the table with the marginals of `joint` in which x and y are independent.

    >>> independent_table([[0.4, 0.1], [0.2, 0.3]])
    array([[0.3, 0.2],
           [0.3, 0.2]])
    """
    joint = check.distribution("joint", joint)
    check.forbid(joint.ndim != 2, f"joint must have 2 axes, got shape {joint.shape}")
    return np.outer(joint.sum(axis=1), joint.sum(axis=0))


def update_on_results(prior: ArrayLike, p_y_given_x: ArrayLike, results: ArrayLike) -> Floats:
    """P(x | y1, ..., yn), proportional to P(x) P(y1 | x) ... P(yn | x). `results` are columns.

    >>> update_on_results([0.5, 0.5], [[0.75, 0.25], [0.25, 0.75]], [0, 0])
    array([0.9, 0.1])
    """
    prior, table = _prior_and_table("prior", prior, p_y_given_x)
    seen = check.whole("results", results)
    check.forbid(seen.ndim != 1, f"results must have 1 axis, got shape {seen.shape}")
    check.forbid(seen >= table.shape[1], f"results must be from 0 to {table.shape[1] - 1}")
    columns, counts = np.unique(seen.astype(int), return_counts=True)
    # In logs, so that a value of x which early results all but rule out can still come back.
    with np.errstate(divide="ignore"):
        logs = np.log(prior) + (np.log(table[:, columns]) * counts).sum(axis=1)
    check.forbid(logs.max() == -np.inf, "impossible results: they have probability 0")
    weights = np.exp(logs - logs.max())
    return weights / weights.sum()


def reverse_conditional(p_x: ArrayLike, p_y_given_x: ArrayLike) -> Floats:
    """P(x | y) = P(y | x) P(x) / P(y) for every y. Rows are x going in, and y coming out.

    >>> reverse_conditional([0.8, 0.2], [[0.1, 0.9], [0.7, 0.3]]).round(3)
    array([[0.364, 0.636],
           [0.923, 0.077]])
    """
    p_x, table = _prior_and_table("p_x", p_x, p_y_given_x)
    return np.array([bayes_rule(p_x, column) for column in table.T])


def _prior_and_table(name: str, prior: ArrayLike, p_y_given_x: ArrayLike) -> tuple[Floats, Floats]:
    prior = check.distribution(name, prior)
    table = check.distributions("p_y_given_x", p_y_given_x)
    if prior.ndim != 1 or table.shape[:-1] != prior.shape:
        raise ValueError(
            f"shapes do not match: {name} needs 1 axis and p_y_given_x a row for each of its "
            f"values, got shapes {prior.shape} and {table.shape}"
        )
    return prior, table
