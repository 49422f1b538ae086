import math

import numpy as np
from scipy import optimize


def pac_sample_size__counts_up(epsilon, delta):
    n = 1
    while 2 * math.exp(-2 * n * epsilon**2) > delta:
        n += 1
    return n


def pac_sample_size__numpy_float(epsilon, delta):
    return np.ceil(-0.5 * np.log(delta / 2) / epsilon / epsilon)


def pac_accuracy__powers(n, delta):
    return ((np.log(2) - np.log(delta)) / 2 / n) ** 0.5


def pac_accuracy__root_finder(n, delta):
    return optimize.brentq(lambda epsilon: 2 * math.exp(-2 * n * epsilon**2) - delta, 0, 10)


def pac_sample_size_for_many__counts_up(epsilon, delta, tacks):
    n = 1
    while tacks * 2 * math.exp(-2 * n * epsilon**2) > delta:
        n += 1
    return n


def pac_sample_size_for_many__sum_of_logs(epsilon, delta, tacks):
    return np.ceil((np.log(tacks) + np.log(2) - np.log(delta)) / (2 * epsilon**2))


def flips_that_suffice__walks_in_from_each_end(misses, delta):
    first = 1
    while misses[first - 1] > delta:
        first += 1
    safe = len(misses)
    while safe > 1 and misses[safe - 2] <= delta:
        safe -= 1
    return [first, safe]


def flips_that_suffice__running_maximum(misses, delta):
    worst_from_here = np.maximum.accumulate(misses[::-1])[::-1]
    return np.argmax([misses <= delta, worst_from_here <= delta], axis=1) + 1
