from fractions import Fraction

import numpy as np
from scipy import stats


def urn_probability__fraction(n_black, n_white):
    return Fraction(n_black, n_black + n_white)


def urn_probability__mean_of_the_balls(n_black, n_white):
    return np.mean([1] * n_black + [0] * n_white)


def draw_balls__choice(n_black, n_white, n, rng):
    return rng.choice([1] * n_black + [0] * n_white, size=n)


def draw_balls__loop(n_black, n_white, n, rng):
    return [1 if rng.random() * (n_black + n_white) < n_black else 0 for _ in range(n)]


def draw_balls__booleans(n_black, n_white, n, rng):
    return rng.integers(n_black + n_white, size=n) >= n_white


def simulated_likelihood__loops(theta, heads, tails, runs, rng):
    matches = 0
    for _ in range(runs):
        flips = [rng.random() < theta for _ in range(heads + tails)]
        matches += flips.count(False) == tails
    return matches / runs


def simulated_likelihood__scipy(theta, heads, tails, runs, rng):
    counts = stats.binom.rvs(heads + tails, theta, size=runs, random_state=rng)
    return Fraction(counts.tolist().count(heads), runs)
