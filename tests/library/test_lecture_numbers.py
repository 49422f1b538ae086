"""Every number worked out in the two lectures, corrected where the slides are wrong."""

import numpy as np
from pytest import approx

import solutions_lib as lib
from coursekit.data import WLAN_PRIOR, WLAN_THETAS

WEATHER = np.array([[0.4, 0.1], [0.2, 0.3]])
COLD, RAIN = np.indices((2, 2)) == 1


def test_weather_table():
    assert lib.is_distribution(WEATHER)
    assert lib.event_probability(WEATHER, RAIN) == approx(0.4)
    assert lib.marginal(WEATHER, 0) == approx([0.5, 0.5])
    assert lib.marginal(WEATHER, 1) == approx([0.6, 0.4])
    assert lib.condition(WEATHER, 0, 0) == approx([0.8, 0.2])
    assert lib.conditional_probability(WEATHER, RAIN, COLD) == approx(0.6)


def test_product_rule():
    joint = lib.joint_from_conditional([0.8, 0.2], [[0.1, 0.9], [0.7, 0.3]])
    assert joint.ravel() == approx([0.08, 0.72, 0.14, 0.06])


def test_thumbtack_mle():
    assert lib.mle([3, 30], [2, 20]) == approx([0.6, 0.6])
    assert lib.log_likelihood_slope(0.6, 3, 2) == approx(0)


def test_sequence_likelihoods():
    assert lib.likelihood(0.6, 1, 2) == approx(0.096)
    assert lib.likelihood([0.7, 0.1], 2, 3) == approx([0.01323, 0.00729])


def test_pac_sample_size():
    assert lib.pac_sample_size(0.1, 0.05) == 185
    assert lib.hoeffding_bound(185, 0.1) < 0.05 < lib.hoeffding_bound(184, 0.1)


def test_wlan_cards():
    assert lib.average_prediction(WLAN_THETAS, WLAN_PRIOR) == approx(0.598)
    assert lib.grid_predictive(WLAN_THETAS, WLAN_PRIOR, 1, 2) == approx(0.523, abs=5e-4)


def test_two_white_balls():
    assert lib.mle(0, 2) == lib.map_estimate(1, 1, 0, 2) == 0
    assert lib.beta_predictive(1, 1, 0, 2) == 1 / 4


def test_rule_of_succession():
    assert lib.beta_update(1, 1, 7, 3) == (8, 4)
    assert lib.laplace_estimate(7, 3) == approx(2 / 3)
