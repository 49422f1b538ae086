"""Peaks, streaks, urns and unseen values: against other routes, at the edges and on bad input."""

import math
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import solutions_lib as lib
from solutions_lib import pseudocounts


@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (3, 2), (0, 9), (61_000, 39_000)])
def test_the_peak_of_a_fine_grid_is_the_mode(heads, tails):
    thetas = np.linspace(0, 1, 1001)
    prior = lib.normalize(stats.beta.pdf(thetas, 3, 5))
    found = pseudocounts.map_on_grid(thetas, prior, heads, tails)
    assert found == pytest.approx(lib.map_estimate(3, 5, heads, tails), abs=0.001)


def test_a_streak_is_a_moment_of_the_beta():
    moments = [stats.beta(2.5, 4).moment(k) for k in range(5)]
    assert_allclose(pseudocounts.streak_probability(2.5, 4, range(5)), moments)
    assert_allclose(pseudocounts.streak_probability(1, 1, 10**6), 1 / (10**6 + 1))


@pytest.mark.parametrize("steps", [0, 1, 7, 2000])
def test_the_urn_is_beta_binomial(steps):
    expected = stats.betabinom.pmf(np.arange(steps + 1), steps, [[2], [0.5]], 3)
    assert_allclose(pseudocounts.polya_distribution([2, 0.5], 3, steps), expected)


@pytest.mark.parametrize("target", ["0.56", "0.6", "0.7", "0.83", "0.9", "0.95"])
def test_overturning_agrees_with_counting_even_in_a_tie(target):
    least = next(n for n in count() if (9 + Fraction("0.55") * n) / (10 + n) < Fraction(target))
    assert pseudocounts.flips_to_overturn(9, 1, 0.55, float(target)) == least


def test_unseen_values_get_what_the_predictive_gives_them():
    predictive = lib.dirichlet_predictive([0.5] * 5, [4, 1, 0, 0, 0])
    assert_allclose(pseudocounts.unseen_probability([4, 1], 5, 0.5), predictive[2:].sum())
    assert pseudocounts.unseen_probability([], 5, 0.5) == 1
    assert pseudocounts.unseen_probability([4, 1], 2, 0.5) == 0


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("map_on_grid", ([0.2, 1.5], [0.5, 0.5], 1, 1), "thetas must"),
        ("map_on_grid", ([0.2, 0.5], [0.5, 0.5], -1, 1), "heads must"),
        ("streak_probability", (0, 1, 2), "alpha must"),
        ("streak_probability", (1, 1, 2.5), "k must be whole"),
        ("streak_probability", ([1, 2], 1, [1, 2, 3]), "shapes do not match"),
        ("polya_distribution", (1, 0, 3), "white must"),
        ("polya_distribution", (1, 1, -1), "steps must"),
        ("flips_to_overturn", (9, 1, 0.6, 0.6), "never gets there"),
        ("flips_to_overturn", (9, 1, math.nan, 0.6), "rate must"),
        ("flips_to_overturn", ([9, 8], 1, 0.5, 0.6), "alpha must be a single number"),
        ("unseen_probability", ([3, 0], 4, 1), "seen must be positive"),
        ("unseen_probability", ([[3, 1]], 4, 1), "one row"),
        ("unseen_probability", ([3, 1, 1], 2, 1), "n_values must be at least 3"),
        ("unseen_probability", ([3], 2, 0), "alpha must"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(pseudocounts, name)(*arguments)
