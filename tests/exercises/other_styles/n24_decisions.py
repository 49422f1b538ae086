import math

import numpy as np
from scipy import integrate, special, stats


def chance_b_beats_a__quad(alpha_a, beta_a, alpha_b, beta_b):
    def height(x):
        density = x ** (alpha_b - 1) * (1 - x) ** (beta_b - 1) / special.beta(alpha_b, beta_b)
        return density * special.betainc(alpha_a, beta_a, x)

    return integrate.quad(height, 0, 1)[0]


def chance_b_beats_a__grid_with_ends(alpha_a, beta_a, alpha_b, beta_b):
    x = np.linspace(0, 1, 1000)
    return sum(stats.beta.pdf(x, alpha_a, beta_a) * stats.beta.sf(x, alpha_b, beta_b)) / 1000


def chance_b_beats_a__loop(alpha_a, beta_a, alpha_b, beta_b):
    xs = [(i + 0.5) / 2000 for i in range(2000)]
    a = [math.pow(x, alpha_a - 1) * math.pow(1 - x, beta_a - 1) for x in xs]
    b = [math.pow(x, alpha_b - 1) * math.pow(1 - x, beta_b - 1) for x in xs]
    below = total = 0
    for p, q in zip(a, b, strict=True):
        total += q * (below + p / 2)
        below += p
    return total / sum(a) / sum(b)


def expected_losses__loops(samples):
    rows = samples.tolist()
    return [sum(max(row) - row[i] for row in rows) / len(rows) for i in range(len(rows[0]))]


def expected_losses__difference_of_means(samples):
    return np.mean(np.amax(samples, 1)) - np.mean(samples, 0)


def thompson_choices__loop(alphas, betas, n, rng):
    choices = []
    for _ in range(n):
        rates = [rng.beta(a, b) for a, b in zip(alphas, betas, strict=True)]
        choices.append(rates.index(max(rates)))
    return choices


def thompson_choices__scipy(alphas, betas, n, rng):
    rates = [stats.beta(a, b).rvs(n, random_state=rng) for a, b in zip(alphas, betas, strict=True)]
    return np.argmax(rates, axis=0)
