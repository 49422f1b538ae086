"""Answers on which the diagnosis could fail, run on and on, or say what is not so."""

import time

import numpy as np
import pytest

from bayes_course.exercises.kinds import Number
from coursekit import diagnosis
from coursekit.diagnosis import edits, floats, observations, reading, results, trial
from coursekit.diagnosis.code import read
from coursekit.diagnosis.repair import Search
from tests.kit.trying import check_for, defined, source_of, trial_of, verdict_on


@pytest.fixture(autouse=True)
def cpu_clock(monkeypatch):
    monkeypatch.setattr(trial, "clock", time.process_time)
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("p * q", "np.where(p > 0, p + q, 0)", "wrong operation"),
        ("p * row.sum()", "np.sum((p, row) * 2)", "a tuple of 4 items"),
        ("np.sin(row)", "[x for x in x]", "The names that it has here are `row`."),
        ("np.sin(row)", "np.cos(row).sum(axis=1)", "no such axis"),
        ("np.sin(p)", "p[p]", "Here `p` is the number 0.623. This"),
        ("np.sin(p)", "math.ceil(p * math.inf)", "cannot convert float infinity"),
    ],
)
def test_what_is_said(right, wrong, words):
    assert words in verdict_on(right, wrong).advice


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        (reading.generator_restarted, "flips", "np.random.default_rng(rng).random(n) > p"),
        (reading.verdict_compared, "table.sum(axis=0)", "table.any(axis=0) > 0"),
        (reading.return_in_loop, "sum(items)", "|for x in items:| if x < 0:|  continue| return x"),
        (reading.no_return_reached, "p", "|if p < 2:| return|return p"),
        (reading.no_return_reached, "p", "|if p < 2:| return None|return p"),
        (reading.endless_loop, "row", "|while row[0] < 10 ** 6:| row[0] += 1|return row"),
        (floats.tie_lost, ("p", (2.0,)), "p * (np.zeros(2 + int(p)) < np.ones(2)).all()"),
    ],
)
def test_a_rule_on_the_code_that_does_not_fit_is_silent(rule, right, wrong):
    study = trial_of(right, wrong)
    assert rule(study, study.code) is None


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        (observations.not_numbers, "row", "np.ma.array(2 * row)[None]"),
        (observations.one_sided, "p", "p > 0"),
        (observations.wrong_sample, "flips", "(rng.random() < p for _ in range(n))"),
        (results.constant_factor, "p", "p * 1.00001"),
        (results.argument_misread, "p", "p.sum()"),
    ],
)
def test_a_rule_on_the_results_that_does_not_fit_is_silent(rule, right, wrong):
    assert rule(trial_of(right, wrong)) is None


def test_one_draw_in_an_array_with_no_axes_is_a_single_number():
    found = observations.wrong_sample(trial_of("flips", "np.array(rng.random())"))
    assert "a single number" in found.advice


def test_the_item_that_is_called_wrong_is_wrong():
    found = observations.some_items_right(trial_of("[p] * 7", "[p] * 6 + [0]"))
    assert "The 7th is not" in found.advice


def test_taking_away_is_not_called_a_product():
    wrong = "|t = 1|for x in items:| t -= x|return t"
    search = Search(trial_of("sum(items)", wrong), float("inf"))
    assert not list(search.repairs([edits.statements.both_start_and_step]))


def test_a_slow_loop_on_a_spare_input_is_not_called_wrong():
    check = check_for("p")
    examples = [case.arguments[0] for case in check.cases]
    source = source_of("p", f"|i = 0|while p not in {examples} and i < 10 ** 6:| i += 1|return p")
    assert diagnosis.diagnose(check, source, defined(source)) is None


def test_an_answer_that_is_stuck_in_a_library_is_stopped(monkeypatch):
    monkeypatch.setattr(trial, "GRACE", 0)
    source = source_of("p", "|import heapq|return sum(heapq.merge(range(10 ** 8), [p]))")
    start = time.process_time()
    assert diagnosis.diagnose(check_for("p"), source, defined(source), waited=2) is None
    assert time.process_time() - start < 1


def test_an_edit_cannot_turn_a_small_power_into_a_huge_one():
    start = time.process_time()
    verdict_on("np.sin(n)", "|m = n // 2 + 4|return max(range(m ** 2)) % 7")
    assert time.process_time() - start < 1.5


TWO_THIRTEENTHS = Number(name="x", answer=2 / 13).visible()


def test_a_long_sum_is_not_searched_for_long():
    source = "x = " + " + ".join(f"0.3 ** {k} * 0.7 ** {100 - k}" for k in range(60))
    start = time.process_time()
    diagnosis.diagnose(TWO_THIRTEENTHS, source, defined(source), waited=2)
    assert time.process_time() - start < 1


def test_a_sum_too_deep_to_read_is_passed_over():
    assert read("x = " + " + ".join(["1"] * 1500), "x") is None


def test_a_call_on_the_line_of_a_number_is_not_run_again():
    source, calls = "x = 2 / 14; check('x')", []
    diagnosis.diagnose(TWO_THIRTEENTHS, source, {"x": 2 / 14, "check": calls.append})
    assert calls == []


def test_arithmetic_that_did_not_give_the_number_is_not_pointed_at():
    source = "x = 2 / 14\nx *= 5"
    assert diagnosis.diagnose(TWO_THIRTEENTHS, source, defined(source)) is None
