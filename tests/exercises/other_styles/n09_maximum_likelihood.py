import math
from fractions import Fraction

import numpy as np
from scipy import optimize, stats


def most_likely_theta__max_with_a_key(candidates, heads, tails):
    return max(candidates, key=lambda t: heads * math.log(t) + tails * math.log(1 - t))


def most_likely_theta__scipy(candidates, heads, tails):
    return candidates[stats.binom.logpmf(heads, heads + tails, candidates).argsort()[-1]]


def log_likelihood_slope__one_fraction(theta, heads, tails):
    t = Fraction(str(theta))
    return (heads - (heads + tails) * t) / (t * (1 - t))


def log_likelihood_slope__central_difference(theta, heads, tails):
    def height(t):
        return heads * math.log(t) + tails * math.log(1 - t)

    return (height(theta + 1e-6) - height(theta - 1e-6)) / 2e-6


def mle__fraction(heads, tails):
    return Fraction(heads, heads + tails)


def mle__mean_of_the_flips(heads, tails):
    return np.repeat([1, 0], [heads, tails]).mean()


def mle_with_misreads__cases(heads, tails, error):
    share = heads / (heads + tails)
    if share <= error:
        return 0
    if share >= 1 - error:
        return 1
    return 0.5 + (share - 0.5) / (1 - 2 * error)


def mle_with_misreads__optimiser(heads, tails, error):
    def cost(theta):
        q = theta * (1 - error) + (1 - theta) * error
        return -heads * math.log(q) - tails * math.log(1 - q)

    return optimize.minimize_scalar(cost, bounds=(0, 1), method="bounded").x


def mle_with_misreads__search(heads, tails, error):
    thetas = np.linspace(0, 1, 1001)
    q = thetas * (1 - error) + (1 - thetas) * error
    return thetas[np.argmax(q**heads * (1 - q) ** tails)]
