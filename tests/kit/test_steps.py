"""Following a learner's steps: where they come from, what is said, and what stays secret."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_course.exercises.kinds import Function, Mistake
from coursekit import last_check, notebook, store
from coursekit.check_picture import picture
from coursekit.verdict import AHEAD, MISSED, REACHED
from coursekit.wording import show_inputs
from tests.kit.trying import (
    FLIPS,
    check_for,
    defined,
    examined,
    marked,
    number_check,
    source_of,
    stepped,
    verdict_on,
)

KEYS = """
# Step: missed in the coat. What must both happen?
missed = 0.62 * 0.27
elsewhere = 1 - 0.62
# Step: finding nothing. In how many places could
#   the keys be?
# A private remark.
nothing = missed + elsewhere
# Step: the coat's share. Which goes on top?
x = missed / nothing
"""
keys = number_check(KEYS, "They are in the coat with probability 62%, and missed with 0.27.")
BAYES = "|joint = row * weights|evidence = joint.sum()|return joint / evidence"


def marks(verdict):
    return [(mark, name) for mark, name, _ in verdict.steps if mark in (REACHED, MISSED)]


def test_a_word_problem_is_followed_to_the_first_step_that_it_misses():
    assert examined(keys, "top = 0.27 * 0.62\nx = top / 0.45").message("x").splitlines() == [
        "x: not yet. You answered 0.372.",
        "  ✓ missed in the coat: `top`",
        "  ✗ finding nothing",
        "    In how many places could the keys be?",
        "  · the coat's share",
    ]


def test_variables_are_steps_where_no_comment_names_any():
    verdict = verdict_on(BAYES, "|a = weights * row|return a / np.sin(a) ** 3")
    assert marks(verdict) == [(REACHED, "joint"), (MISSED, "evidence")]
    assert marked(verdict) == "np.sin(a) ** 3"


def test_the_wrong_function_is_marked_though_another_slip_follows():
    verdict = verdict_on(BAYES, "|a = weights * row|return np.sin(a) / a.mean()")
    assert (marked(verdict), marks(verdict)[-1]) == ("a.mean", (MISSED, "evidence"))


def test_a_self_study_copy_follows_the_input_that_it_shows():
    exercise = Function(
        name="f",
        reference=lambda row: row / row.sum(),
        examples=[([1, 2, 4, 8],), ([3, 5, 7, 9],)],
        draw=lambda rng: (rng.integers(20, 99, 2),),
    )
    check = stepped(exercise.hidden(0), source_of(["row"], "|total = row.sum()|return row / total"))
    verdict = examined(check, source_of(["row"], "row / np.sin(row) ** 3"))
    assert "On this input it comes to 15." in verdict.message("f")


def test_a_loop_reaches_the_step_that_an_array_does():
    loops = "|t = 0|for i in range(4):| both = row[i] * weights[i]| t += both|return row / t + 7"
    assert marks(verdict_on(BAYES, loops))[:2] == [(REACHED, "joint"), (REACHED, "evidence")]


def test_a_later_step_vouches_for_the_earlier_ones():
    verdict = verdict_on(BAYES, "np.sin(row) / (row @ weights)")
    assert marks(verdict) == [(REACHED, "evidence"), (MISSED, "the result")]


def test_a_step_that_was_rounded_by_hand_is_reached():
    assert marks(examined(keys, "x = 0.167 / 0.45"))[0] == (REACHED, "missed in the coat")


def test_a_miscopied_number_is_marked():
    assert marked(examined(keys, "x = 0.62 * 0.72 / (0.62 * 0.27 + 0.38)")) == "0.72"


def test_a_repair_that_would_undo_a_step_is_passed_over():
    check = number_check("rest = (1 - 0.213) * 0.17\nx = 0.213 * 0.83 + rest")
    verdict = examined(check, "x = 0.213 * 0.83 - (1 - 0.213) * 0.17")
    assert verdict.line[verdict.start :] == "- (1 - 0.213) * 0.17"


def test_an_older_cell_with_a_random_draw_is_not_pointed_at():
    older = "y = np.random.rand()\nx = 0.62 * 0.27 / (0.62 * 0.27 - 0.38)"
    assert examined(keys, older, defined("x = 0.81")).line == ""


def test_a_bare_number_is_asked_for_its_first_step():
    verdict = examined(keys, "x = 0.9")
    assert marks(verdict) == [(MISSED, "missed in the coat")]
    assert "Type your working" in verdict.advice


def test_a_cell_that_cannot_be_replayed_is_followed_by_its_variables():
    source = "import decimal\ntop = float(decimal.Decimal('0.1674'))\nx = top / 7"
    assert marks(examined(keys, source))[0] == (REACHED, "missed in the coat")


def test_a_random_step_is_asked_about_and_never_called_missed():
    worked = "|tails = 1 - p|draws = rng.random(n)|return draws > tails"
    check = stepped(FLIPS, source_of(FLIPS.parameters, worked))
    verdict = examined(check, source_of(FLIPS.parameters, "np.sin(rng.random(n)) > (1 - p) ** 3"))
    assert [mark for mark, _, _ in verdict.steps] == [REACHED, AHEAD, AHEAD]


@pytest.mark.parametrize(
    ("typed", "is_named"),
    [("0.1674", True), ("0.62 * 0.27", True), ("1 / 6 + 0.0005", False)],
)
def test_a_declared_mistake_is_not_named_for_working_that_only_comes_near(typed, is_named):
    check = number_check(KEYS, mistakes=[Mistake("did not divide", "Divide.", 0.62 * 0.27)])
    assert (examined(check, f"x = {typed}").mistake == "did not divide") == is_named


def test_a_release_holds_no_value_of_a_step_and_no_code():
    text = store.dumps(keys)
    assert re.findall(r"\d\.\d+", json.dumps(json.loads(text)["steps"])) == []
    assert keys.given == [0.62, 0.27]
    assert not any(secret in text for secret in ("0.167", "0.547", "0.305", "private", "missed +"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(-60, 60), st.sampled_from(["{} / 1000", "{}e-3", "0.{} * 1"]))
def test_no_reply_tells_a_near_guess_from_a_far_one(gap, form):
    def reply(thousandths):
        verdict = examined(keys, f"x = {form.format(thousandths)}")
        return verdict.mistake, verdict.advice, verdict.steps, verdict.line

    if gap not in (-1, 0):  # 0.305 and 0.306 are right
        assert reply(306 + gap) == reply(911)


def test_the_last_check_is_remembered():
    def told(source):
        return last_check.progress("remembered", examined(keys, source))

    assert told("x = 0.5 / 0.45") == ""
    assert told("x = 0.62 * 0.27 / 0.45") == "That mended a step: missed in the coat."
    assert told("x = 0.62 * 0.27 / 0.45") == "That mended a step: missed in the coat."
    assert "finding nothing" in told("x = 5 * 0.62 * 0.27 / (0.62 * 0.27 + 0.38) + 7")
    assert "lost a step that you had: finding nothing" in told("x = 0.62 * 0.27 / 0.7")
    assert "back where you were" in told("x = 0.5 / 0.45")


@pytest.mark.parametrize(
    ("check", "answer", "is_drawn"),
    [
        (check_for("table / 2"), lambda table: table, True),
        (check_for("np.tile(row, 3)"), lambda row: np.repeat(row, 3), True),
        (FLIPS, lambda p, n, rng: rng.random(n) > p, True),
        (check_for("table / 2"), lambda table: table * 1e308, False),
        (check_for("row / 2"), lambda row: row, False),
        (check_for("table / 2"), lambda table: "text", False),
    ],
)
def test_a_curve_a_table_or_a_sample_is_drawn(check, answer, is_drawn):
    assert picture(check.cases[0], check.call(answer)[0]).startswith("iVBOR") == is_drawn


def test_the_picture_is_of_the_input_that_the_message_shows(monkeypatch):
    check, shown = check_for("table / 2"), []
    monkeypatch.setattr(store, "find", lambda name: check)
    monkeypatch.setattr(notebook, "in_notebook", lambda: True)
    monkeypatch.setattr(notebook, "say", lambda text, kind: shown.append(text))
    monkeypatch.setattr(notebook, "picture", lambda case, outcome: shown.append(case))
    exec("def f(table):\n    return table\ncheck('f')", {"check": notebook.check})
    text, case = shown
    assert show_inputs(check.parameters, case.arguments) in text
