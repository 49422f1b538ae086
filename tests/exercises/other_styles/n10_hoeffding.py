import math
from fractions import Fraction

import numpy as np
from scipy import stats


def simulated_miss_rate__loops(theta, n, epsilon, runs, rng):
    misses = 0
    for _ in range(runs):
        heads = sum(rng.random() < theta for _ in range(n))
        if abs(heads / n - theta) >= epsilon:
            misses += 1
    return misses / runs


def simulated_miss_rate__table_of_flips(theta, n, epsilon, runs, rng):
    estimates = rng.choice([1, 0], size=(runs, n), p=[theta, 1 - theta]).mean(axis=1)
    return 1 - np.mean((theta - epsilon < estimates) & (estimates < theta + epsilon))


def exact_miss_probability__fractions(theta, n, epsilon):
    centre, reach = Fraction(str(theta)), Fraction(str(epsilon))
    hits = [k for k in range(n + 1) if abs(Fraction(k, n) - centre) < reach]
    return 1 - sum(math.comb(n, k) * theta**k * (1 - theta) ** (n - k) for k in hits)


def exact_miss_probability__two_tails(theta, n, epsilon):
    low = math.floor(round(n * (theta - epsilon), 8))
    high = math.ceil(round(n * (theta + epsilon), 8))
    return stats.binom.cdf(low, n, theta) + stats.binom.sf(high - 1, n, theta)


def exact_miss_probability__isclose(theta, n, epsilon):
    distance = np.abs(np.arange(n + 1) / n - theta)
    missed = (distance > epsilon) | np.isclose(distance, epsilon)
    return stats.binom.pmf(np.arange(n + 1), n, theta) @ missed


def hoeffding_bound__power_of_e(n, epsilon):
    return 2 / math.e ** (2 * n * epsilon * epsilon)


def hoeffding_bound__a_factor_for_each_flip(n, epsilon):
    bound = 2
    for _ in range(n):
        bound *= math.exp(-2 * epsilon**2)
    return bound
