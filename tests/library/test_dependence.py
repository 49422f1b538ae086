"""Edges and bad input for removing, adjusting for and reversing a dependence."""

import numpy as np
import pytest

from coursekit import data
from solutions_lib import dependence

TEST = [[0.9, 0.1], [0.05, 0.95]]
NEVER_SECOND = [[1, 0], [1, 0]]


def test_berkeley_reverses_when_adjusted():
    rates = [dependence.adjusted_rate(data.BERKELEY / 4526, group) for group in (0, 1)]
    assert rates == pytest.approx([0.387, 0.430], abs=5e-4)


def test_an_empty_stratum_has_no_weight():
    assert dependence.adjusted_rate([[[0.25, 0], [0.75, 0]]], 0) == 0.25


def test_an_independent_table_is_left_as_it_is():
    table = np.outer([0.2, 0.8, 0], [0.3, 0.7])
    assert dependence.independent_table(table) == pytest.approx(table)


def test_no_results_leave_the_prior():
    assert dependence.update_on_results([0.2, 0.8], TEST, []) == pytest.approx([0.2, 0.8])


def test_long_runs_of_opposite_results_cancel():
    results = [0] * 1000 + [1] * 1000
    posterior = dependence.update_on_results([0.2, 0.8], [[0.9, 0.1], [0.1, 0.9]], results)
    assert posterior == pytest.approx([0.2, 0.8])


def test_reversing_twice_gives_the_table_back():
    p_x = np.array([0.2, 0.8])
    backwards = dependence.reverse_conditional(p_x, TEST)
    assert dependence.reverse_conditional(p_x @ TEST, backwards) == pytest.approx(np.array(TEST))


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (dependence.adjusted_rate, ([[0.5, 0.5]], 0), "joint must have 3 axes"),
        (dependence.adjusted_rate, ([[[0.5], [0.5]]], 1), "group must be from 0 to 0"),
        (dependence.adjusted_rate, ([[[0.5, 0]], [[0, 0.5]]], 0), "absent from a stratum"),
        (dependence.independent_table, ([0.5, 0.5],), "joint must have 2 axes"),
        (dependence.update_on_results, ([0.5, 0.5], TEST, [2]), "results must be from 0 to 1"),
        (dependence.update_on_results, ([0.5, 0.5], TEST, [0.5]), "results must be whole"),
        (dependence.update_on_results, ([0.5, 0.5], TEST, 0), "results must have 1 axis"),
        (dependence.update_on_results, ([0.5, 0.5], NEVER_SECOND, [1]), "impossible results"),
        (dependence.reverse_conditional, ([1.0], TEST), "shapes do not match"),
        (dependence.reverse_conditional, ([0.5, 0.5], np.transpose(TEST)), "each row of"),
        (dependence.reverse_conditional, ([0.5, 0.5], NEVER_SECOND), "impossible observation"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
