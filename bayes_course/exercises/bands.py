"""How far a right simulation may stray from the theory."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.compare import Band

# For one case. An exercise has well under 100, so a right answer fails less than once in a million.
FALSE_ALARM = 1e-8


def _margin(n: int, tests: int = 1) -> float:
    """Hoeffding's bound for a mean and the DKW bound for a CDF have this same form."""
    return math.sqrt(math.log(2 * tests / FALSE_ALARM) / (2 * n))


def average(mean: ArrayLike, n: int, spread: float = 1.0) -> Band:
    """The average (or array of averages) of `n` independent draws from a range `spread` wide."""
    centre = np.asarray(mean, dtype=float)
    return Band(centre.tolist(), spread * _margin(n, centre.size))


def sample(points: Sequence[float] | np.ndarray, cdf: ArrayLike, n: int) -> Band:
    """A row of `n` independent draws, with probability `cdf[i]` of being at most `points[i]`."""
    shares = np.asarray(cdf, dtype=float).tolist()
    return Band(shares, _margin(n), [float(point) for point in points], n)
