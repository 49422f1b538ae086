import numpy as np
import pytest
from scipy import stats

from solutions_lib import heights


def flat(theta):
    return 1


def test_heights_match_a_histogram():
    draws, edges = [0.05, 0.2, 0.3, 0.7, 0.9], [0, 0.1, 0.5, 1]
    expected = np.histogram(draws, edges, density=True)[0]
    assert heights.density_heights(edges, [0.2, 0.4, 0.4]) == pytest.approx(expected)


@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (1, 2), (30, 0), (0, 1000), (480, 520)])
def test_the_posterior_matches_the_closed_form(heads, tails):
    thetas = np.linspace(0, 1, 201)
    got = heights.posterior_height(thetas, lambda x: 12 * x**2 * (1 - x), heads, tails)
    assert got == pytest.approx(stats.beta.pdf(thetas, 3 + heads, 2 + tails), rel=1e-6)


def test_counts_broadcast():
    assert heights.posterior_height(1, flat, [0, 1, 2], 0) == pytest.approx([1, 2, 3])


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (heights.density_heights, ([0, 0, 1], [0.5, 0.5]), "increase"),
        (heights.density_heights, ([0, 1], [0.5, 0.5]), "shapes"),
        (heights.density_heights, ([0, 1], [0.5]), "sum to 1"),
        (heights.posterior_height, (1.5, flat, 1, 1), "theta"),
        (heights.posterior_height, (0.5, flat, -1, 1), "heads"),
        (heights.posterior_height, (0.5, flat, 600, 600), "at most 1,000"),
        (heights.posterior_height, (0.5, lambda x: x - 0.2, 1, 1), "non-negative"),
        (heights.posterior_height, (0.5, lambda x: 0, 1, 1), "0 everywhere"),
    ],
)
def test_bad_input_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
