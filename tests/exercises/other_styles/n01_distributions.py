import math
from fractions import Fraction
from itertools import accumulate

import numpy as np
from scipy import stats


def probability_of_not__fractions(p):
    return 1 - Fraction(str(p))


def probability_of_not__scipy(p):
    return stats.bernoulli.pmf(0, p)


def is_distribution__loops(p):
    total = 0
    for entry in p.flat:
        if entry < 0 or entry > 1:
            return False
        total += entry
    return math.isclose(total, 1)


def is_distribution__isclose(p):
    return np.min(p) >= 0 and np.isclose(np.sum(p), 1, rtol=0, atol=1e-9)


def is_distribution__rounding(p):
    return not (p < 0).any() and round(p.sum(), 9) == 1


def normalize__loops(weights):
    total = math.fsum(weights.flat)
    return np.reshape([weight / total for weight in weights.flat], weights.shape).tolist()


def normalize__in_place(weights):
    p = weights.astype(float)
    p *= 1 / np.sum(p)
    return p


def fewest_guesses__cumsum(p, confidence):
    return np.searchsorted(np.cumsum(-np.sort(-p)), confidence) + 1


def fewest_guesses__crossing_off(p, confidence):
    left = list(p)
    while 1 - sum(left) < confidence:
        left.remove(max(left))
    return len(p) - len(left)


def fewest_guesses__fractions(p, confidence):
    totals = accumulate(sorted((Fraction(str(x)) for x in p), reverse=True))
    return next(k for k, total in enumerate(totals, 1) if total >= Fraction(str(confidence)))
