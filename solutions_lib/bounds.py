"""How many flips are enough: Hoeffding's inequality, solved for each of its three quantities."""

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as check
from ._checks import Floats, Ints


def hoeffding_bound(n: ArrayLike, epsilon: ArrayLike) -> Floats:
    """P(|MLE - theta| >= epsilon) <= 2 exp(-2 n epsilon^2). The bound is not capped at 1.

    >>> round(float(hoeffding_bound(100, 0.1)), 4)
    0.2707
    """
    n, epsilon = check.non_negative("n", n), check.non_negative("epsilon", epsilon)
    check.broadcastable(n=n, epsilon=epsilon)
    return 2 * np.exp(-2 * n * epsilon**2)


def pac_sample_size(epsilon: ArrayLike, delta: ArrayLike) -> int | Ints:
    """The least whole n with n >= ln(2 / delta) / (2 epsilon^2).

    >>> pac_sample_size(epsilon=0.1, delta=0.05)
    185
    """
    epsilon, delta = check.positive("epsilon", epsilon), check.open_probability("delta", delta)
    check.broadcastable(epsilon=epsilon, delta=delta)
    with np.errstate(divide="ignore", over="ignore"):
        needed = _log_two_over(delta) / (2 * epsilon**2)
    check.forbid(needed >= 2.0**63, "epsilon is too small: the sample size overflows 64 bits")
    # Without this allowance for rounding, the accuracy of n flips could ask for n + 1.
    n = np.maximum(np.ceil(needed * (1 - 1e-15)), 1).astype(np.int64)
    return int(n) if n.ndim == 0 else n


def pac_accuracy(n: ArrayLike, delta: ArrayLike) -> Floats:
    """The epsilon that n flips reach with probability 1 - delta: sqrt(ln(2 / delta) / (2 n)).

    >>> round(float(pac_accuracy(185, delta=0.05)), 4)
    0.0998
    """
    n, delta = check.positive("n", n), check.open_probability("delta", delta)
    check.broadcastable(n=n, delta=delta)
    return np.sqrt(_log_two_over(delta) / (2 * n))


def _log_two_over(delta: Floats) -> Floats:
    return np.log(2) - np.log(delta)
