"""Edges and bad input for the probabilities of particular events."""

import math

import pytest

from solutions_lib import events


def test_certain_and_impossible_are_opposites():
    assert events.probability_of_not([0, 1]).tolist() == [1, 0]


@pytest.mark.parametrize(("confidence", "guesses"), [(1e-12, 1), (0.6, 1), (0.9, 2), (0.9999, 3)])
def test_fewest_guesses_counts_a_tie_as_enough_and_never_guesses_the_impossible(
    confidence, guesses
):
    assert events.fewest_guesses([0.0, 0.3, 0.1, 0.6], confidence) == guesses


def test_a_side_that_never_scores_never_wins():
    assert events.win_draw_lose([[0.25, 0.5, 0.25]]) == (0, 0.25, 0.75)


@pytest.mark.parametrize("people", [0, 1, 23, 365, 366])
def test_birthdays_agree_with_counting(people):
    counted = math.perm(365, people) / 365**people
    assert events.no_shared_birthday(people, 365) == pytest.approx(counted, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (events.probability_of_not, (1.5,), "p must be between 0 and 1"),
        (events.fewest_guesses, ([0.5, 0.6], 0.5), "p must sum to 1"),
        (events.fewest_guesses, ([0.5, 0.5], 80), "confidence must be strictly between"),
        (events.fewest_guesses, ([0.5, 0.5], [0.5, 0.6]), "confidence must be a single number"),
        (events.win_draw_lose, ([0.5, 0.5],), "joint must have 2 axes"),
        (events.win_draw_lose, ([[1, 2], [3, 4]],), "joint must sum to 1"),
        (events.no_shared_birthday, (2.5, 365), "people must be an integer"),
        (events.no_shared_birthday, (2, 0), "days must be at least 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
