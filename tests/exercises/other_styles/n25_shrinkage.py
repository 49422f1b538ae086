import itertools
import math
from fractions import Fraction

import numpy as np
from scipy import special, stats


def summed_squared_error__loop(estimates, truths):
    return sum((e - t) * (e - t) for e, t in zip(estimates, truths, strict=True))


def summed_squared_error__distance(estimates, truths):
    return math.dist(estimates, truths) ** 2


def league_log_evidence__lgamma(mean, sample_size, hits, at_bats):
    def log_b(a, b):
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    a = mean * sample_size
    b = sample_size - a
    return sum(
        math.log(math.comb(at_bats, k)) + log_b(a + k, b + at_bats - k) - log_b(a, b) for k in hits
    )


def league_log_evidence__frozen(mean, sample_size, hits, at_bats):
    counts = stats.betabinom(at_bats, mean * sample_size, (1 - mean) * sample_size)
    return sum(np.log(counts.pmf(hits)))


def best_league_prior__product(means, sample_sizes, hits, at_bats):
    def evidence(pair):
        a, b = pair[0] * pair[1], (1 - pair[0]) * pair[1]
        return np.prod(stats.betabinom.pmf(hits, at_bats, a, b))

    return list(max(itertools.product(means, sample_sizes), key=evidence))


def best_league_prior__mesh(means, sample_sizes, hits, at_bats):
    m, s = (grid.ravel() for grid in np.meshgrid(means, sample_sizes))
    a, b = m * s, s - m * s
    best = sum(special.betaln(a + k, b + at_bats - k) - special.betaln(a, b) for k in hits).argmax()
    return np.array([m[best], s[best]])


def shrinkage_risk__bias_and_variance(theta, at_bats, mean, sample_size):
    w = sample_size / (sample_size + at_bats)
    return (w * (mean - theta)) ** 2 + (1 - w) ** 2 * theta * (1 - theta) / at_bats


def shrinkage_risk__fractions(theta, at_bats, mean, sample_size):
    theta, mean, total = Fraction(str(theta)), Fraction(str(mean)), 0
    for k in range(at_bats + 1):
        chance = math.comb(at_bats, k) * theta**k * (1 - theta) ** (at_bats - k)
        total += chance * ((k + sample_size * mean) / (at_bats + sample_size) - theta) ** 2
    return total
