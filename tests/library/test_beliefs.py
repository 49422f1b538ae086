"""Priors as curves, ratios of heights, the Bayes factor and tails."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from solutions_lib import beliefs


def flat(theta):
    return 1


def test_the_mle_rules_out_a_side_when_every_flip_agrees():
    assert beliefs.chance_mle_rules_out(0.3, 6) == pytest.approx(
        stats.binom.pmf([0, 6], 6, 0.3).sum()
    )
    assert beliefs.chance_mle_rules_out([0, 1, 0.3], [5, 5, 1]) == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("reach", [0.01, 0.3, 0.5])
def test_the_tent_is_the_triangular_distribution(reach):
    thetas = np.linspace(0, 1, 401)
    expected = stats.triang.pdf(thetas, 0.5, 0.5 - reach, 2 * reach)
    assert beliefs.tent_density(thetas, reach) == pytest.approx(expected, abs=1e-9)


def test_a_ratio_of_heights_survives_underflow():
    thetas = np.array([0.49, 0.5, 0.52])
    posterior = stats.beta(5069, 4934)
    ratios = beliefs.posterior_height_ratio(lambda theta: theta, thetas, 0.5, 5067, 4933)
    assert ratios == pytest.approx(posterior.pdf(thetas) / posterior.pdf(0.5))


def test_what_the_prior_rules_out_stays_out():
    assert beliefs.posterior_height_ratio(lambda theta: theta < 0.8, 0.9, 0.5, 900, 100) == 0


def test_the_standard_deviation():
    assert beliefs.beta_sd([0.5, 3e5], 2) == pytest.approx(stats.beta.std([0.5, 3e5], 2))


@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (3, 0), (7, 3), (5067, 4933)])
def test_the_bayes_factor_against_exact_arithmetic(heads, tails):
    n = heads + tails
    exact = Fraction((n + 1) * math.comb(n, heads), 2**n)
    assert beliefs.fair_coin_bayes_factor(1, 1, heads, tails) == pytest.approx(float(exact))


def test_the_upper_tail_at_the_ends_and_far_out():
    assert beliefs.beta_upper_tail([0, 1], 2, 3).tolist() == [1, 0]
    assert beliefs.beta_upper_tail(0.5, 1, 200) == pytest.approx(0.5**200, abs=0)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (beliefs.chance_mle_rules_out, (1.5, 2), "theta"),
        (beliefs.chance_mle_rules_out, (0.5, 0), "no data"),
        (beliefs.chance_mle_rules_out, (0.5, 2.5), "whole"),
        (beliefs.chance_mle_rules_out, ([0.1, 0.2], [1, 2, 3]), "shapes"),
        (beliefs.tent_density, (0.5, 0), "reach"),
        (beliefs.tent_density, (0.5, 0.6), "reach"),
        (beliefs.tent_density, (math.nan, 0.2), "theta"),
        (beliefs.posterior_height_ratio, (flat, 0.5, 0, 1, 1), "0 at base"),
        (beliefs.posterior_height_ratio, (flat, 0.5, 0.4, -1, 1), "heads"),
        (beliefs.posterior_height_ratio, (lambda theta: -1, 0.5, 0.4, 1, 1), "prior"),
        (beliefs.beta_sd, (0, 1), "alpha"),
        (beliefs.fair_coin_bayes_factor, (1, 0, 1, 1), "beta"),
        (beliefs.fair_coin_bayes_factor, (1, 1, 1, -1), "tails"),
        (beliefs.beta_upper_tail, (2, 1, 1), "threshold"),
    ],
)
def test_bad_input_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
