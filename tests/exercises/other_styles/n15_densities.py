import numpy as np
from scipy import integrate, stats


def density_heights__loop(edges, probabilities):
    return [p / (edges[i + 1] - edges[i]) for i, p in enumerate(probabilities)]


def density_heights__histogram(edges, probabilities):
    return np.histogram(edges[:-1], edges, weights=probabilities, density=True)[0]


def interval_probability__loop(density, low, high):
    width = (high - low) / 200
    return sum(density(low + (i + 0.5) * width) * width for i in range(200))


def interval_probability__quad(density, low, high):
    return integrate.quad(density, low, high)[0]


def interval_probability__left_ends(density, low, high):
    return density(np.linspace(low, high, 10_000, endpoint=False)).mean() * (high - low)


def posterior_height__loop(theta, prior, heads, tails):
    area = 0
    for i in range(200):
        x = (i + 0.5) / 200
        area += prior(x) * x**heads * (1 - x) ** tails / 200
    return prior(theta) * theta**heads * (1 - theta) ** tails / area


def posterior_height__scipy(theta, prior, heads, tails):
    x = np.linspace(0, 1, 501)
    area = integrate.simpson(prior(x) * stats.binom.pmf(heads, heads + tails, x), x=x)
    return prior(theta) * stats.binom.pmf(heads, heads + tails, theta) / area


def posterior_height__mean_of_a_grid(theta, prior, heads, tails):
    x = np.linspace(0, 1, 1000)
    area = np.mean(prior(x) * x**heads * (1 - x) ** tails)
    return prior(theta) * theta**heads * (1 - theta) ** tails / area
