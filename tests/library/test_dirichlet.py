"""solutions_lib.dirichlet: against independent calculations, at the edges and on bad input."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import solutions_lib as lib
from tests.library.compare import close


@pytest.mark.parametrize("alphas", [[1, 1, 1], [0.01, 2.5, 7], [2e5, 3e5, 5e5]])
def test_dirichlet(alphas):
    thetas = np.array([[0.2, 0.3, 0.5], [0.9, 0.05, 0.05]])
    close(lib.dirichlet_log_pdf(thetas, alphas), stats.dirichlet.logpdf(thetas.T, alphas), 1e-9)
    posterior = np.add(alphas, [4, 0, 9])
    close(lib.dirichlet_predictive(alphas, [4, 0, 9]), stats.dirichlet.mean(posterior))


@pytest.mark.parametrize("rows", [(), (3,), (2, 3)])
@pytest.mark.parametrize("priors", [(), (3,), (2, 1)])
def test_rows_and_priors_broadcast(rows, priors):
    rng = np.random.default_rng(0)
    thetas, alphas = rng.dirichlet([2, 3, 4], rows), rng.uniform(0.5, 9, (*priors, 3))
    one_by_one = np.vectorize(stats.dirichlet.logpdf, signature="(n),(n)->()")
    close(lib.dirichlet_log_pdf(thetas, alphas), one_by_one(thetas, alphas), 1e-9)


def test_dirichlet_on_the_edge_of_the_simplex():
    log_pdf = lib.dirichlet_log_pdf([0, 0.5, 0.5], [[0.5, 1, 1], [1, 1, 1], [2, 1, 1]])
    close(log_pdf, [math.inf, math.log(2), -math.inf])


def test_unseen_values_get_what_the_predictive_gives_them():
    predictive = lib.dirichlet_predictive([0.5] * 5, [4, 1, 0, 0, 0])
    assert_allclose(lib.unseen_probability([4, 1], 5, 0.5), predictive[2:].sum())
    assert lib.unseen_probability([], 5, 0.5) == 1
    assert lib.unseen_probability([4, 1], 2, 0.5) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (lib.unseen_probability, ([3, 0], 4, 1), "seen must be positive"),
        (lib.unseen_probability, ([[3, 1]], 4, 1), "one row"),
        (lib.unseen_probability, ([3, 1, 1], 2, 1), "n_values must be at least 3"),
        (lib.unseen_probability, ([3], 2, 0), "alpha must"),
        (lib.dirichlet_log_pdf, ([0.5, 0.6], [1, 1]), "theta must sum to 1"),
        (lib.dirichlet_log_pdf, ([0, 0, 1], [0.5, 2, 1]), "no limit"),
        (lib.dirichlet_update, ([1], [2, 3]), "shapes do not match"),
        (lib.dirichlet_predictive, ([], []), "empty"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
