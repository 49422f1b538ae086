import math
from fractions import Fraction

import numpy as np
from scipy import stats


def dirichlet_update__list(alphas, counts):
    return [alpha + count for alpha, count in zip(alphas, counts, strict=True)]


def dirichlet_update__one_at_a_time(alphas, counts):
    for value, count in enumerate(counts):
        for _ in range(count):
            alphas[value] += 1
    return tuple(alphas)


def dirichlet_predictive__loops(alphas, counts):
    total = sum(alphas) + sum(counts)
    return [(alphas[i] + counts[i]) / total for i in range(len(alphas))]


def dirichlet_predictive__scipy(alphas, counts):
    return stats.dirichlet.mean(alphas + counts)


def dirichlet_log_pdf__math(theta, alphas):
    total = math.lgamma(sum(alphas))
    for share, alpha in zip(theta, alphas, strict=True):
        total += (alpha - 1) * math.log(share) - math.lgamma(alpha)
    return total


def dirichlet_log_pdf__scipy(theta, alphas):
    return stats.dirichlet.logpdf(theta, alphas)


def unseen_probability__complement(seen, n_values, alpha):
    total = sum(seen) + alpha * n_values
    return 1 - sum((count + alpha) / total for count in seen)


def unseen_probability__padded(seen, n_values, alpha):
    posterior = np.concatenate([seen, np.zeros(n_values - len(seen))]) + alpha
    return (posterior / posterior.sum())[len(seen) :].sum()


def unseen_probability__fraction(seen, n_values, alpha):
    each = Fraction(str(alpha))
    return (n_values - len(seen)) * each / (n_values * each + int(sum(seen)))
