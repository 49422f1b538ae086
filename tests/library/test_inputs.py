"""Broadcasting, and a named cause for every kind of bad input."""

import inspect
import math
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import solutions_lib as lib

NAN = math.nan
HALVES = [0.5, 0.5]
TABLE = [[0.4, 0.6], [0.0, 0.0]]
TOP = np.array([[True, True], [False, False]])

# One valid value for each parameter name, so that a call to any function can be built.
NUMBERS = {
    "alpha": 2, "beta": 3, "delta": 0.05, "epsilon": 0.1, "heads": 3, "high": 0.75, "low": 0.25,
    "mass": 0.9, "mean": 0.3, "n": 10, "n_black": 3, "n_white": 4, "sample_size": 8, "tails": 2,
    "theta": 0.4,
}  # fmt: skip
OTHERS = {
    "a": TOP, "alphas": [1, 2], "axis": 0, "b": TOP, "counts": [3, 4], "density": abs,
    "domain_sizes": [2, 3], "event": TOP, "f": abs, "flips": [1, 0], "joint": TABLE, "keep": 0,
    "likelihoods": HALVES, "p_x": HALVES, "p_y_given_x": [HALVES, HALVES], "prior": HALVES,
    "thetas": [0.2, 0.7], "value": 0, "weights": HALVES,
}  # fmt: skip
MODULES = {"bernoulli", "beta", "bounds", "densities", "dirichlet", "grids", "prediction", "tables"}
FUNCTIONS = [
    function
    for function in (getattr(lib, name) for name in lib.__all__)
    if getattr(function, "__module__", "").rpartition(".")[2] in MODULES
    and function is not lib.is_distribution
]


def arguments(function):
    valid = NUMBERS | OTHERS | ({"theta": HALVES} if function is lib.dirichlet_log_pdf else {})
    return {name: valid[name] for name in inspect.signature(function).parameters}


def scalars(function):
    return [name for name, value in arguments(function).items() if isinstance(value, int | float)]


BROADCASTING = [f for f in FUNCTIONS if len(NUMBERS.keys() & scalars(f)) >= 2]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_argument_is_checked(function):
    valid = arguments(function)
    function(**valid)
    for name in valid.keys() - {"f", "density"}:
        negative = [] if name in {"low", "high"} else [-5]
        for bad in [NAN, math.inf, "1", None, 1j, *negative]:
            with pytest.raises(ValueError, match=rf"\b{name} must"):
                function(**valid | {name: np.full(np.shape(valid[name]), bad).tolist()})


@pytest.mark.parametrize("function", BROADCASTING)
def test_arrays_give_what_their_entries_give(function):
    valid = arguments(function)
    for name in scalars(function):
        values = [valid[name], valid[name] + 1 if valid[name] >= 1 else valid[name] * 0.9]
        together = function(**valid | {name: values})
        apart = [function(**valid | {name: value}) for value in values]
        if isinstance(together, tuple):
            together = np.transpose(np.broadcast_arrays(*together))
        assert np.shape(together) == np.shape(apart)
        assert_allclose(together, apart, rtol=1e-12, equal_nan=False)


@pytest.mark.parametrize("function", BROADCASTING)
def test_shapes_that_do_not_broadcast_are_named(function):
    valid = arguments(function)
    first, *_, last = scalars(function)
    with pytest.raises(ValueError, match=rf"shapes do not match: .*{first} has shape \(2,\)"):
        function(**valid | {first: [valid[first]] * 2, last: [valid[last]] * 3})


@pytest.mark.parametrize(
    ("function", "args", "cause"),
    [
        (lib.normalize, ([0, 0],), "sum to 0"),
        (lib.normalize, ([],), "sum to 0"),
        (lib.normalize, ([[1, 2], [3]],), "rectangular"),
        (lib.table_size, ([2, 0],), "at least 1"),
        (lib.table_size, ([2.5],), "integer"),
        (lib.table_size, (3,), "a size for each variable"),
        (lib.marginal, ([[0.4, 0.1], [0.2, 0.2]], 0), "must sum to 1, but sums to 0.9"),
        (lib.marginal, (TABLE, 2), "keep must be from -2 to 1"),
        (lib.event_probability, (TABLE, [[1, 0], [0, 1]]), "Boolean mask"),
        (lib.event_probability, (TABLE, [True, False]), "shape"),
        (lib.conditional_probability, (TABLE, TOP, ~TOP), "impossible condition"),
        (lib.condition, (TABLE, 0, 1), "impossible condition"),
        (lib.condition, (TABLE, 0, 2), "value must be from 0 to 1"),
        (lib.condition, (HALVES, 0, 0), "2 or more axes"),
        (lib.joint_from_conditional, (HALVES, [[0.1, 0.7], [0.9, 0.3]]), "each row"),
        (lib.joint_from_conditional, (HALVES, [HALVES]), "shapes do not match"),
        (lib.bayes_rule, ([1, 0], [0, 1]), "impossible observation"),
        (lib.bayes_rule, (HALVES, [0.3]), "shapes do not match"),
        (lib.urn_probability, (0, 0), "empty"),
        (lib.sufficient_statistics, ([0, 1, 2],), "only 1s"),
        (lib.likelihood, ([0.5, 1.5], 1, 1), "between 0 and 1, got 1.5"),
        (lib.likelihood, ([0.5, NAN], 1, 1), "got NaN"),
        (lib.binomial_probability, (0.5, 1.5, 1), "whole"),
        (lib.mle, ([1, 0], 0), "no data"),
        (lib.pac_sample_size, (0, 0.05), "epsilon must be positive"),
        (lib.pac_sample_size, (1e-200, 0.05), "too small"),
        (lib.pac_accuracy, (10, 1), "strictly between"),
        (lib.average_prediction, ([0.5], HALVES), "shapes do not match"),
        (lib.evidence, ([0.2, 0.7], [1, 1], 1, 1), "prior must sum to 1"),
        (lib.grid_posterior, ([0, 0.5], [1, 0], 1, 0), "impossible data"),
        (lib.beta_mean, (0, 1), "alpha must be positive"),
        (lib.credible_interval, (2, 2, 95), "mass must be between 0 and 1"),
        (lib.map_estimate, (1, 1, 0, 0), "no single mode"),
        (lib.map_estimate, (0.5, 0.5, 0, 0), "no single mode"),
        (lib.beta_from_mean, (1, 10), "strictly between"),
        (lib.dirichlet_log_pdf, ([0.5, 0.6], [1, 1]), "theta must sum to 1"),
        (lib.dirichlet_log_pdf, ([0, 0, 1], [0.5, 2, 1]), "no limit"),
        (lib.dirichlet_update, ([1], [2, 3]), "shapes do not match"),
        (lib.dirichlet_predictive, ([], []), "empty"),
        (lib.interval_probability, (abs, 0.6, 0.4), "low must not be greater"),
        (lib.interval_probability, (lambda t: -1, 0, 1), "non-negative"),
        (lib.interval_probability, (lambda t: NAN, 0, 1), "is NaN"),
        (lib.interval_probability, (lambda t: 1 / t, 0, 1), "does not converge"),
        (lib.posterior_expectation, (lambda t: NAN, 2, 2), "is NaN"),
        (lib.posterior_expectation, (lambda t: t**-2, 1, 1), "must be finite"),
        (lib.posterior_expectation, (lambda t: t / (1 - t), 2, 1), "does not converge"),
        (lib.posterior_expectation, (lambda t: math.log1p(-t), 1, 0.01), "grows too fast"),
    ],
)
def test_the_cause_is_named(function, args, cause):
    with pytest.raises(ValueError, match=cause):
        function(*args)


def test_impossible_data_have_an_evidence_of_zero():
    assert lib.evidence([0, 1], HALVES, 1, 1) == 0


def test_importing_the_library_loads_nothing_slow():
    code = "import sys, solutions_lib; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "solutions_lib" in loaded
    assert not loaded & {"scipy.stats", "scipy.integrate", "scipy.optimize", "coursekit"}
