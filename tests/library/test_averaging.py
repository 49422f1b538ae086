import numpy as np
import pytest

import solutions_lib as lib
from coursekit.data import WLAN_PRIOR, WLAN_THETAS
from solutions_lib import averaging

WLAN = WLAN_THETAS, WLAN_PRIOR


def test_the_weight_gives_the_target_back():
    targets = np.array([0.2, 0.598, 0.9])
    w = averaging.weight_on_high(0.2, 0.9, targets)
    assert lib.average_prediction([0.2, 0.9], np.stack([1 - w, w], -1)) == pytest.approx(targets)


def test_weights_survive_logs_far_from_zero():
    logs = np.log([1, 3]) + np.array([[-1e5], [0], [1e5]])
    np.testing.assert_allclose(averaging.weights_from_logs(logs), [[0.25, 0.75]] * 3)


def test_the_predictions_of_the_cards_multiply_to_the_evidence():
    first, second, third, fourth = averaging.card_by_card_predictions(*WLAN, [1, 0, 0])
    assert first * (1 - second) * (1 - third) == pytest.approx(lib.evidence(*WLAN, 1, 2))
    assert (first, fourth) == pytest.approx((0.598, 0.523), abs=5e-4)


def test_no_cards_leave_the_prior_prediction():
    assert averaging.card_by_card_predictions(*WLAN, []) == pytest.approx([0.598])


def test_a_run_is_a_ratio_of_evidences():
    k = np.arange(6)
    ratio = lib.evidence(*WLAN, 1 + k, 2) / lib.evidence(*WLAN, 1, 2)
    assert averaging.chance_all_work(*WLAN, 1, 2, k) == pytest.approx(ratio)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (averaging.weight_on_high, (0.5, 0.5, 0.5), "less than high"),
        (averaging.weight_on_high, (0.2, 0.5, 0.6), "target must be between low"),
        (averaging.weight_on_high, (0.2, 1.5, 0.6), "high must be between 0 and 1"),
        (averaging.weights_from_logs, ([0, np.nan],), "NaN"),
        (averaging.weights_from_logs, ([0, np.inf],), "finite or -inf"),
        (averaging.weights_from_logs, ([-np.inf],), "at least one finite"),
        (averaging.weights_from_logs, ([],), "at least one finite"),
        (averaging.weights_from_logs, (0,), "axes"),
        (averaging.card_by_card_predictions, (*WLAN, [2]), "only 1s"),
        (averaging.card_by_card_predictions, (*WLAN, [[1]]), "one axis"),
        (averaging.card_by_card_predictions, ([1], [1], [0]), "impossible data"),
        (averaging.chance_all_work, (*WLAN, 1, 2, 1.5), "k must be whole"),
        (averaging.chance_all_work, (*WLAN, [1, 2], 2, [1, 2, 3]), "shapes"),
    ],
)
def test_bad_input_is_refused(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
