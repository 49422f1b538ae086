"""Estimates and their misses, against exact arithmetic and brute force."""

import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import solutions_lib as lib
from solutions_lib import estimation


@pytest.mark.parametrize("n", [1, 2, 5, 10, 20, 50, 101])
def test_the_miss_probability_agrees_with_fractions_even_at_ties(n):
    for theta in (Fraction(tenths, 10) for tenths in range(11)):
        for epsilon in (Fraction(1, 20), Fraction(1, 10), Fraction(3, 10), Fraction(1)):
            exact = sum(
                math.comb(n, k) * theta**k * (1 - theta) ** (n - k)
                for k in range(n + 1)
                if abs(Fraction(k, n) - theta) >= epsilon
            )
            got = estimation.exact_miss_probability(float(theta), n, float(epsilon))
            assert got == pytest.approx(float(exact), rel=1e-9, abs=0)


def test_the_miss_probability_at_extreme_epsilons():
    assert estimation.exact_miss_probability(0.5, 10, 1e-300) <= 1
    assert estimation.exact_miss_probability(0.5, 10, 1e308) == 0


def test_hoeffding_bounds_the_miss_probability():
    theta, n = np.linspace(0, 1, 51)[:, None], np.array([1, 7, 50, 185, 10_000])
    misses = estimation.exact_miss_probability(theta, n, 0.1)
    assert misses.shape == (51, 5)
    assert (misses <= lib.hoeffding_bound(n, 0.1)).all()


def test_101_flips_suffice_for_every_theta_but_105_do_not():
    def worst(n):
        ties = np.arange(n + 1) / n + 0.1
        at_ties = estimation.exact_miss_probability(ties[ties <= 1], n, 0.1).max()
        elsewhere = estimation.exact_miss_probability(np.linspace(0, 1, 501), n, 0.1).max()
        assert elsewhere <= at_ties + 1e-12
        return at_ties

    assert estimation.flips_that_suffice([worst(n) for n in range(1, 186)], 0.05) == (101, 106)


def test_flips_that_suffice_at_the_edges():
    assert estimation.flips_that_suffice([0.1], 0.2) == (1, 1)
    assert estimation.flips_that_suffice([0.3, 0.2, 0.1], 0.2) == (2, 2)


def test_the_most_likely_theta_survives_underflow_and_broadcasts():
    best = estimation.most_likely_theta([0, 0.4, 0.5, 1], [0, 500_000, 3], [2, 500_000, 0])
    assert best.tolist() == [0, 0.5, 1]


@pytest.mark.parametrize("error", [0, 0.1, 0.4])
@pytest.mark.parametrize("heads", [0, 1, 9, 13, 20])
def test_the_mle_with_misreads_is_the_top_of_the_likelihood(heads, error):
    thetas = np.linspace(0, 1, 2001)
    scores = lib.log_likelihood(thetas * (1 - error) + (1 - thetas) * error, heads, 20 - heads)
    got = estimation.mle_with_misreads(heads, 20 - heads, error)
    assert_allclose(got, thetas[scores.argmax()], atol=1e-3)


def test_the_sample_size_for_many_is_the_least_that_works():
    tacks = np.array([1, 2, 100, 10**6])
    n = estimation.pac_sample_size_for_many(0.1, 0.05, tacks)
    assert (tacks * lib.hoeffding_bound(n, 0.1) <= 0.05).all()
    assert (tacks * lib.hoeffding_bound(n - 1, 0.1) > 0.05).all()


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("most_likely_theta", ([], 1, 1), "non-empty row"),
        ("most_likely_theta", (0.5, 1, 1), "non-empty row"),
        ("most_likely_theta", ([1.5], 1, 1), "candidates must be between"),
        ("most_likely_theta", ([0.5], -1, 1), "heads must be"),
        ("most_likely_theta", ([0, 1], 1, 1), "impossible"),
        ("mle_with_misreads", (1, 1, 0.5), "below 0.5"),
        ("mle_with_misreads", (1, 1, -0.1), "error must be"),
        ("mle_with_misreads", (0, 0, 0.1), "no data"),
        ("exact_miss_probability", (math.nan, 5, 0.1), "theta must be"),
        ("exact_miss_probability", (0.5, 0, 0.1), "n must be positive"),
        ("exact_miss_probability", (0.5, 2.5, 0.1), "n must be whole"),
        ("exact_miss_probability", (0.5, 5, 0), "epsilon must be"),
        ("exact_miss_probability", ([0.1, 0.2], [1, 2, 3], 0.1), "shapes do not match"),
        ("pac_sample_size_for_many", (0.1, 2, 10), "delta must be"),
        ("pac_sample_size_for_many", (0.1, 0.05, 0), "tacks must be positive"),
        ("pac_sample_size_for_many", (0.1, 0.05, 1.5), "tacks must be whole"),
        ("flips_that_suffice", ([], 0.1), "non-empty row"),
        ("flips_that_suffice", ([0.05, 0.2], 0.1), "the last of misses"),
        ("flips_that_suffice", ([0.2, 0.05], [0.1, 0.1]), "a single number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(estimation, name)(*arguments)
