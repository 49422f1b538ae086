"""Laws that tie the functions to each other."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose
from pytest import approx

import solutions_lib as lib

quick = settings(derandomize=True, deadline=None, database=None, max_examples=40)

counts = st.integers(0, 100_000)
few = st.integers(0, 30)
parameters = st.floats(0.01, 1e6)
proportions = st.floats(0.001, 0.999)
joints = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(0.01, 100)).map(
    lib.normalize
)


def close(actual, expected, rtol=1e-9, atol=0):
    assert_allclose(actual, expected, rtol=rtol, atol=atol, equal_nan=False)


@quick
@given(joints)
def test_product_rule_rebuilds_the_joint_and_bayes_rule_reverses_it(joint):
    p_x = lib.marginal(joint, 0)
    p_y_given_x = np.array([lib.condition(joint, 0, x) for x in range(len(joint))])
    close(lib.joint_from_conditional(p_x, p_y_given_x), joint)
    close(lib.bayes_rule(p_x, p_y_given_x[:, 0]), lib.condition(joint, 1, 0))


@quick
@given(counts, counts, proportions)
def test_nothing_is_likelier_than_the_mle(heads, tails, theta):
    best = lib.log_likelihood(lib.mle(heads + 1, tails), heads + 1, tails)
    assert lib.log_likelihood(theta, heads + 1, tails) <= best + 1e-9


@quick
@given(st.integers(1, 10**9), proportions)
def test_the_three_forms_of_the_bound_agree(n, delta):
    epsilon = lib.pac_accuracy(n, delta)
    assert lib.pac_sample_size(epsilon, delta) == n
    close(lib.hoeffding_bound(n, epsilon), delta)


@quick
@given(st.integers(1, 500), proportions, st.floats(0.01, 0.5))
def test_hoeffding_bounds_the_exact_probability(n, theta, epsilon):
    heads = np.arange(n + 1)
    chances = lib.binomial_probability(theta, heads, n - heads)
    assert chances.sum() == approx(1)
    assert chances[abs(heads / n - theta) >= epsilon].sum() <= lib.hoeffding_bound(n, epsilon)


@quick
@given(parameters, parameters, counts, counts, counts, counts)
def test_beta_updates_in_batches_equal_one_update(alpha, beta, h1, t1, h2, t2):
    halfway = lib.beta_update(alpha, beta, h1, t1)
    close(lib.beta_update(*halfway, h2, t2), lib.beta_update(alpha, beta, h1 + h2, t1 + t2))
    in_turn = lib.beta_log_evidence(alpha, beta, h1, t1) + lib.beta_log_evidence(*halfway, h2, t2)
    close(in_turn, lib.beta_log_evidence(alpha, beta, h1 + h2, t1 + t2), atol=1e-7)


@quick
@given(few, few, few, few)
def test_grid_updates_in_batches_equal_one_update(h1, t1, h2, t2):
    thetas, prior = np.linspace(0, 1, 11), lib.normalize(np.arange(1, 12))
    in_turn = lib.grid_posterior(thetas, lib.grid_posterior(thetas, prior, h1, t1), h2, t2)
    close(in_turn, lib.grid_posterior(thetas, prior, h1 + h2, t1 + t2))


@quick
@given(st.floats(1, 20), st.floats(1, 20), few, few)
def test_a_fine_grid_approaches_the_beta(alpha, beta, heads, tails):
    thetas = (np.arange(4000) + 0.5) / 4000
    on_grid = thetas, lib.normalize(lib.beta_pdf(thetas, alpha, beta)), heads, tails
    exact = alpha, beta, heads, tails
    close(lib.grid_predictive(*on_grid), lib.beta_predictive(*exact), rtol=1e-3)
    close(lib.grid_log_evidence(*on_grid), lib.beta_log_evidence(*exact), atol=1e-3)


@quick
@given(proportions, parameters, counts, counts)
def test_the_prediction_blends_prior_mean_and_mle(mean, size, heads, tails):
    alpha, beta = lib.beta_from_mean(mean, size)
    share = lib.prior_weight(alpha, beta, heads + 1 + tails)
    blend = share * mean + (1 - share) * lib.mle(heads + 1, tails)
    close(lib.beta_predictive(alpha, beta, heads + 1, tails), blend)


@quick
@given(counts, counts)
def test_map_under_a_uniform_prior_is_the_mle(heads, tails):
    close(lib.map_estimate(1, 1, heads, tails + 1), lib.mle(heads, tails + 1))


@quick
@given(st.floats(0.5, 1e6), st.floats(1, 1e6), st.floats(0.01, 0.99))
def test_credible_interval_has_equal_tails(alpha, beta, mass):
    ends = lib.credible_interval(alpha, beta, mass)
    close(lib.beta_cdf(ends, alpha, beta), [(1 - mass) / 2, (1 + mass) / 2], rtol=1e-6)


@quick
@given(proportions, parameters, parameters, counts, counts)
def test_a_dirichlet_on_two_values_is_a_beta(theta, alpha, beta, heads, tails):
    log_pdf = lib.dirichlet_log_pdf([theta, 1 - theta], [alpha, beta])
    close(log_pdf, lib.beta_log_pdf(theta, alpha, beta), atol=1e-7)
    predictive = lib.dirichlet_predictive([alpha, beta], [heads, tails])
    close(predictive[0], lib.beta_predictive(alpha, beta, heads, tails))
