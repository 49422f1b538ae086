import numpy as np
from scipy import integrate, optimize, special, stats


def posterior_expectation__midpoints(f, alpha, beta):
    thetas = (np.arange(1000) + 0.5) / 1000
    return np.mean(f(thetas) * stats.beta.pdf(thetas, alpha, beta))


def posterior_expectation__loop(f, alpha, beta):
    total = weights = 0
    for i in range(1, 10_000):
        theta = i / 10_000
        weight = theta ** (alpha - 1) * (1 - theta) ** (beta - 1)
        total += weight * f(theta)
        weights += weight
    return total / weights


def posterior_expectation__quad(f, alpha, beta):
    return integrate.quad(lambda x: f(x) * stats.beta.pdf(x, alpha, beta), 0, 1)[0]


def simulated_expectation__loop(f, alpha, beta, n, rng):
    return sum(f(rng.beta(alpha, beta)) for _ in range(n)) / n


def simulated_expectation__scipy(f, alpha, beta, n, rng):
    return np.average(f(stats.beta.rvs(alpha, beta, size=n, random_state=rng)))


def simulated_expectation__gammas(f, alpha, beta, n, rng):
    heads, tails = rng.gamma(alpha, size=n), rng.gamma(beta, size=n)
    return f(heads / (heads + tails)).sum() / n


def credible_interval__scipy(alpha, beta, mass):
    return stats.beta.interval(mass, alpha, beta)


def credible_interval__roots(alpha, beta, mass):
    def quantile(area):
        return optimize.brentq(lambda x: special.betainc(alpha, beta, x) - area, 0, 1)

    return [quantile(0.5 - mass / 2), quantile(0.5 + mass / 2)]


def beta_upper_tail__survival(threshold, alpha, beta):
    return stats.beta(alpha, beta).sf(threshold)


def beta_upper_tail__incomplete_beta(threshold, alpha, beta):
    return special.betainc(beta, alpha, 1 - threshold)
