from fractions import Fraction

import numpy as np
from scipy.stats import contingency


def sum_out__slices(joint, axis):
    return sum(np.take(joint, value, axis) for value in range(joint.shape[axis])).tolist()


def sum_out__einsum(joint, axis):
    return np.einsum(joint, range(joint.ndim), [a for a in range(joint.ndim) if a != axis])


def marginal__loops(joint, keep):
    totals = [0] * joint.shape[keep]
    for index, p in np.ndenumerate(joint):
        totals[index[keep]] += p
    return totals


def marginal__scipy(joint, keep):
    return contingency.margins(joint)[keep].ravel()


def overlap_bounds__complements(p_a, p_b):
    low = 1 - (1 - p_a) - (1 - p_b)
    return [low if low > 0 else 0, p_a if p_a < p_b else p_b]


def overlap_bounds__fractions(p_a, p_b):
    a, b = sorted([Fraction(str(p_a)), Fraction(str(p_b))])
    return max(a + b - 1, 0), a
