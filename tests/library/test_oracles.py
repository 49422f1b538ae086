"""The library against exact fractions, 50-digit arithmetic and scipy.stats."""

import math
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import solutions_lib as lib

PARAMETERS = [0.01, 0.5, 1, 2.5, 1000, 1e6]
PAIRS = list(product(PARAMETERS, repeat=2))
GIRLS, BOYS = 241_945, 251_527
CELLS = {cell: Fraction(i + 1, 300) for i, cell in enumerate(np.ndindex(2, 3, 4))}
JOINT = np.array(list(CELLS.values()), dtype=float).reshape(2, 3, 4)


@pytest.fixture(autouse=True)
def fifty_digits():
    with mpmath.workdps(50):
        yield


def close(actual, expected, rtol=1e-12, atol=0):
    expected = np.array(expected, dtype=float)
    assert np.shape(actual) == expected.shape
    assert_allclose(actual, expected, rtol=rtol, atol=atol, equal_nan=False)


def total(axis, value):
    return sum(p for cell, p in CELLS.items() if cell[axis] == value)


@pytest.mark.parametrize("axis", [0, 1, 2, -1, -3])
def test_marginal_and_condition(axis):
    close(lib.marginal(JOINT, axis), [total(axis, value) for value in range(JOINT.shape[axis])])
    given = [p / total(axis, 1) for cell, p in CELLS.items() if cell[axis] == 1]
    close(lib.condition(JOINT, axis, 1), np.reshape(given, np.delete(JOINT.shape, axis)))


def test_events():
    x, y, _ = np.indices(JOINT.shape)
    both = sum(CELLS[1, 2, z] for z in range(4))
    close(lib.event_probability(JOINT, (x == 1) & (y == 2)), both)
    close(lib.conditional_probability(JOINT, x == 1, y == 2), both / total(1, 2))


@pytest.mark.parametrize("p", [[], [0.5, 0.4], [1.5, -0.5], [math.nan, 1], [math.inf], [0.333] * 3])
def test_what_is_not_a_distribution(p):
    assert lib.is_distribution(p) is False


def test_extreme_weights():
    close(lib.normalize([1.5e308, 0.5e308]), [0.75, 0.25])
    close(lib.bayes_rule([0.25, 0.75, 0], [5e-324, 5e-324, 1]), [0.25, 0.75, 0])


def test_counts_are_exact_integers():
    counts = [
        lib.table_size(np.full(50, 3)),
        lib.table_size([]),
        lib.pac_sample_size(0.001, 0.01),
        *lib.sufficient_statistics(np.ones(300, dtype=np.uint8)),
        *lib.sufficient_statistics([]),
    ]
    assert counts == [3**50, 1, 2_649_159, 300, 0, 0, 0]
    assert {type(count) for count in counts} == {int}
    assert_array_equal(lib.sufficient_statistics([[1, 1, 1], [0, 1, 0]]), [[3, 1], [0, 2]])


@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (0, 4), (4, 0), (3, 7), (60, 41)])
def test_bernoulli_model_including_both_ends(heads, tails):
    thetas = [Fraction(i, 8) for i in range(9)]
    exact = [theta**heads * (1 - theta) ** tails for theta in thetas]
    orders = math.comb(heads + tails, heads)
    close(lib.likelihood(thetas, heads, tails), exact)
    close(lib.binomial_probability(thetas, heads, tails), [orders * p for p in exact])

    prior = [Fraction(i + 1, 45) for i in range(9)]
    joint = np.multiply(prior, exact)
    close(lib.evidence(thetas, prior, heads, tails), sum(joint))
    close(lib.grid_posterior(thetas, prior, heads, tails), joint / sum(joint))
    close(lib.grid_predictive(thetas, prior, heads, tails), sum(joint * thetas) / sum(joint))


def test_slope():
    slope = mpmath.diff(lambda theta: mpmath.log(theta**3 * (1 - theta) ** 8), 0.4)
    close(lib.log_likelihood_slope(0.4, 3, 8), slope)
    close(lib.log_likelihood_slope([0, -0.0, 1], 3, 8), [math.inf, math.inf, -math.inf])
    close(lib.log_likelihood_slope([0, 1], [0, 3], [8, 0]), [-8, 3])


def test_paris_births():
    thetas = [0.4895, 0.49, 0.4905, 0.5]
    exact = np.array([t**GIRLS * (1 - t) ** BOYS for t in map(mpmath.mpf, thetas)])
    prior = [0.25] * 4
    close(lib.log_likelihood(thetas, GIRLS, BOYS), [mpmath.log(p) for p in exact])
    close(lib.grid_log_evidence(thetas, prior, GIRLS, BOYS), mpmath.log(sum(exact) / 4))
    close(lib.grid_posterior(thetas, prior, GIRLS, BOYS), exact / sum(exact), rtol=1e-9)
    orders = mpmath.binomial(GIRLS + BOYS, GIRLS)
    close(lib.binomial_probability(thetas, GIRLS, BOYS), exact * orders, rtol=1e-8)
    tail = lib.interval_probability(lambda t: lib.beta_pdf(t, GIRLS + 1, BOYS + 1), 0.5, 1)
    close(tail, stats.beta.sf(0.5, GIRLS + 1, BOYS + 1), rtol=1e-8)


@pytest.mark.parametrize(("alpha", "beta"), PAIRS)
def test_beta_distribution(alpha, beta):
    a, b, theta = mpmath.mpf(alpha), mpmath.mpf(beta), alpha / (alpha + beta)
    t, normalizer = mpmath.mpf(theta), mpmath.beta(a, b)
    close(lib.beta_pdf(theta, alpha, beta), t ** (a - 1) * (1 - t) ** (b - 1) / normalizer, 2e-8)
    close(lib.beta_normalizer(alpha, beta), normalizer, rtol=2e-8)
    log_evidence = mpmath.log(mpmath.beta(a + 3, b + 8) / normalizer)
    close(lib.beta_log_evidence(alpha, beta, 3, 8), log_evidence, atol=2e-8)
    close(lib.beta_mean(alpha, beta), stats.beta.mean(alpha, beta))
    close(lib.beta_variance(alpha, beta), stats.beta.var(alpha, beta))
    close(lib.beta_cdf(theta, alpha, beta), stats.beta.cdf(theta, alpha, beta), rtol=1e-9)
    close(lib.credible_interval(alpha, beta, 0.9), stats.beta.interval(0.9, alpha, beta), 1e-7)


def test_beta_at_both_ends():
    close(lib.beta_pdf(0, [0.5, 1, 2], 3), [math.inf, 3, 0])
    close(lib.beta_pdf(1, 3, [0.5, 1, 2]), [math.inf, 3, 0])
    close(lib.credible_interval(2, 5, 1), [0, 1])


@pytest.mark.parametrize(
    ("alpha", "beta"), [(3, 9), (1, 4), (4, 1), (0.5, 1), (1, 0.5), (0.5, 1.5), (1.2, 0.3)]
)
def test_mode_is_where_the_density_is_highest(alpha, beta):
    thetas = np.linspace(0, 1, 1001)
    close(lib.beta_mode(alpha, beta), thetas[stats.beta.logpdf(thetas, alpha, beta).argmax()])


@pytest.mark.parametrize("alphas", [[1, 1, 1], [0.01, 2.5, 7], [2e5, 3e5, 5e5]])
def test_dirichlet(alphas):
    thetas = np.array([[0.2, 0.3, 0.5], [0.9, 0.05, 0.05]])
    close(lib.dirichlet_log_pdf(thetas, alphas), stats.dirichlet.logpdf(thetas.T, alphas), 1e-9)
    posterior = np.add(alphas, [4, 0, 9])
    close(lib.dirichlet_predictive(alphas, [4, 0, 9]), stats.dirichlet.mean(posterior))


def test_dirichlet_on_the_edge_of_the_simplex():
    log_pdf = lib.dirichlet_log_pdf([0, 0.5, 0.5], [[0.5, 1, 1], [1, 1, 1], [2, 1, 1]])
    close(log_pdf, [math.inf, math.log(2), -math.inf])


@pytest.mark.parametrize(("alpha", "beta"), PAIRS)
def test_posterior_expectation(alpha, beta):
    mean, variance = stats.beta.stats(alpha, beta)
    close(lib.posterior_expectation(lambda t: t, alpha, beta), mean, rtol=1e-9)
    close(lib.posterior_expectation(lambda t: (t - mean) ** 2, alpha, beta), variance, rtol=1e-7)


def test_expectation_of_awkward_functions():
    close(lib.posterior_expectation(math.log, 0.1, 3), mpmath.psi(0, 0.1) - mpmath.psi(0, 3.1))
    close(lib.posterior_expectation(lambda t: t**-2, 3, 1), 3, rtol=1e-9)
    close(lib.posterior_expectation(lambda t: t - 0.5, 3, 3), 0, atol=1e-12)
    far_in_the_tail = mpmath.beta(52, 50) / mpmath.beta(2, 50)
    close(lib.posterior_expectation(lambda t: t**50, 2, 50), far_in_the_tail, rtol=1e-9)
    close(lib.posterior_expectation(lambda t: 0.3 < t < 0.305, 1, 1), 0.005, rtol=1e-8)


def test_jumps_are_found_wherever_they_lie():
    for edge in np.random.default_rng(0).uniform(0.05, 0.95, 60):
        close(lib.posterior_expectation(lambda t, edge=edge: t < edge, 2, 1), edge**2, rtol=1e-9)
        close(lib.interval_probability(lambda t, edge=edge: t < edge, 0, 1), edge, rtol=1e-9)


@pytest.mark.parametrize(
    ("alpha", "beta"), [(0.01, 0.01), (0.5, 0.5), (0.01, 1e6), (1e6, 0.01), (2, 1e6), (7e5, 1e6)]
)
def test_area_under_poles_and_narrow_peaks(alpha, beta):
    close(lib.interval_probability(lambda t: lib.beta_pdf(t, alpha, beta), 0, 1), 1, rtol=1e-7)


def test_a_narrow_peak_on_a_flat_density_is_found():
    for centre in np.linspace(0.31, 0.69, 25):

        def density(t, centre=centre):
            return 0.5 + 0.5 * math.exp(-(((t - centre) / 1e-4) ** 2) / 2) / (1e-4 * math.tau**0.5)

        close(lib.interval_probability(density, 0, 1), 1, rtol=1e-8)


def test_an_interval_that_stops_short_of_a_pole():
    close(lib.interval_probability(lambda t: 0.01 * t**-0.99, 1e-12, 1), 1 - 1e-12**0.01, 1e-9)


def test_empty_and_tiny_intervals():
    highs = np.array([0.3, math.nextafter(0.3, 1), 0.3 + 1e-13])
    close(lib.interval_probability(lambda t: 2, 0.3, highs), 2 * (highs - 0.3))
