"""The diagnosis as a whole: what it says, what it must not touch, and what it must not trust."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bayes_course.errors import CourseError
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Function, Mistake, Number
from coursekit import calls, diagnosis, notebook, store
from coursekit.verdict import SOLVED, WRONG, Verdict
from tests.kit.trying import (
    FLIPS,
    check_for,
    defined,
    examined,
    marked,
    number_check,
    source_of,
    verdict_on,
)

OPPOSITE = Function(
    name="f", reference=lambda p: 1 - p, examples=[(0.25,)], draw=lambda rng: (rng.random(),)
)


def diagnosed(check, source, namespace):
    outcomes = check.call(namespace["f"])
    return diagnosis.diagnose(diagnosis.Answer(check, source, [], outcomes), namespace)


def test_the_message_shows_the_line_marks_the_place_and_keeps_the_answer_back():
    assert verdict_on("k / n", "|share = k / k|return share").message("f").splitlines()[2:] == [
        "    share = k / k",
        "                ^",
        "  The rest looks right. `k` is the wrong variable here. What should `k` be divided by?",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "place", "words"),
    [
        ("sum(items)", "|t = 0|for i in range(1, len(items)):| t += items[i]|return t", "1", "off by one"),
        ("items[-1]", "items[len(items)]", "len(items)", "off by one"),
        ("max(items)", "|m = items[0]|for x in items:| if x < m:|  m = x|return m", "<", "comparison"),
        ("sorted(items)", "items.sort()", "items.sort()", "None"),
        ("row * np.sin(p)", "row if row > 0 else 0", "row > 0", "all of them"),
        ("row * np.sin(p)", "row[9]", "row[9]", "does not exist"),
        ("p * q", "|θ = p|return θ + q", "+", "wrong operation"),
    ],
)  # fmt: skip
def test_ordinary_python_with_no_mistakes_declared(right, wrong, place, words):
    verdict = verdict_on(right, wrong)
    assert (marked(verdict), words in verdict.advice) == (place, True), verdict.message("f")


def test_a_source_that_is_not_what_was_tested_is_not_pointed_at():
    tested = defined(source_of("pq", "p * q * 3"))
    found = diagnosed(check_for("p * q"), source_of("pq", "p + q"), tested)
    assert (found["line"], "3 times" in found["advice"]) == ("", True)


def test_the_smallest_input_that_fails_is_shown_beside_the_nearest_that_passes():
    check = Function(
        name="f",
        reference=lambda row: row.sum(),
        examples=[([1, 2, 3, 4, 5],), ([7],), ([1, 2, 3],), ([4, 5],)],
        draw=lambda rng: (rng.integers(1, 9, 4),),
    ).visible()
    verdict = check.run(lambda row: row[:2].sum())
    assert (verdict.inputs, verdict.passing) == (
        "With row=[1, 2, 3]:",
        "It is right with row=[4, 5].",
    )


@pytest.mark.parametrize(
    "body", ["|while True: pass", "|while True:| try:|  p += 1| except:|  pass"]
)
def test_the_time_limit_works_without_threads(monkeypatch, body):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(calls, "SECONDS", 0.1)
    assert check_for("p").run(defined(source_of("p", body))["f"]).mistake == "did not finish"


def test_the_input_that_is_blamed_for_a_hang_is_one_that_was_tried(monkeypatch):
    monkeypatch.setattr(calls, "SECONDS", 0.1)
    check = replace(OPPOSITE, reference=len, examples=[([1, 2],), ([5],)], draw=lambda rng: ([3],))
    endless = defined(source_of(["obj"], "|while True: pass"))["f"]
    assert check.visible().run(endless).inputs == "With obj=[1, 2]:"


@pytest.mark.parametrize(
    "found",
    [
        None,
        [],
        {"advice": 3},
        {"steps": [["✓", "a\x1b[2J", 3], "abc", ["?", "", ""], None]},
        {"mistake": "=cmd()", "advice": "x"},
        {"mistake": "was odd", "advice": "x" * 10**6, "status": SOLVED, "share": 1.0},
        {"mistake": "was odd", "advice": "a\x1b[2J", "line": "ab", "start": -5, "end": 10**9},
    ],
)
def test_what_comes_from_the_students_process_is_not_trusted(found):
    verdict = diagnosis.merged(Verdict(WRONG, 0.25), found)
    assert (verdict.status, verdict.share) == (WRONG, 0.25)
    assert verdict.mistake in ("", "was odd")
    assert len(verdict.message("f")) < 1000 and "\x1b" not in verdict.message("f")


def test_a_secret_input_is_never_shown_and_a_public_one_takes_its_place():
    # Both visible inputs are above 0.2.
    check, source = OPPOSITE.hidden(1), source_of("p", "min(1 - p, 0.8)")
    verdict = check.run(defined(source)["f"])
    assert (verdict.status, verdict.inputs, verdict.expected, verdict.got) == (WRONG, "", "", "")
    assert diagnosis.public(check) == OPPOSITE.visible()
    found = diagnosed(diagnosis.public(check), source, defined(source))
    told = diagnosis.merged(verdict, found)
    assert told.inputs in [f"With p={case.arguments[0]:.10g}:" for case in check.spare]


def test_an_error_cannot_quote_a_secret_input():
    visible = [case.arguments for case in OPPOSITE.visible().cases]

    def answer(p):
        if (p,) not in visible:
            raise type(f"Got{p}Error", (Exception,), {})(p)
        return 1 - p

    assert not any(map(str.isdigit, OPPOSITE.hidden(1).run(answer).message("f")))


def test_a_declared_mistake_must_fit_the_passed_cases_too():
    check = Function(
        name="f",
        reference=lambda heads, tails: heads / (heads + tails),
        examples=[(3, 1)],
        draw=lambda rng: (draws.count(rng, 1, 9), draws.count(rng, 1, 9)),
        edges={"no heads": lambda rng: (0, 4)},
        mistakes=[Mistake("left out the brackets", "", lambda heads, tails: heads / heads + tails)],
    ).visible()
    assert check.run(lambda heads, tails: 1 / (1 + tails / heads)).mistake == ""
    declared = check.run(lambda heads, tails: heads / heads + tails)
    assert (declared.mistake, diagnosis.wanted(declared)) == ("left out the brackets", False)


def test_a_harmful_habit_keeps_its_points_and_is_mentioned():
    def in_place(row):
        row /= row.sum()
        return row

    check = check_for("row / row.sum()")
    assert (check.run(in_place).share, "changes the `row`" in check.run(in_place).advice) == (
        1,
        True,
    )
    assert "But" not in check.run(lambda row: row / row.sum()).advice
    own = np.random.default_rng(0)
    assert "draws nothing" in FLIPS.run(lambda p, n, rng: own.random(n) < p).advice
    assert "never uses `n`" in FLIPS.run(lambda p, n, rng: rng.random(1500) < p).advice
    assert "But" not in FLIPS.run(lambda p, n, rng: rng.random(n) < p).advice


@pytest.mark.parametrize(
    ("answer", "typed", "mistake"),
    [
        ("2 / 13", "2 / 13", ""),
        ("2 / 13", "0.846", "took an event for its opposite"),
        ("2 / 13", "15.4", "gave a percentage"),
        ("2 / 13", "0,154", "wrote a decimal comma"),
        ("0.23 / 1.37", "0.23 / 0.23 + 1.14", "misplaced brackets"),
        ("2 / 13", "3.7", "gave an impossible probability"),
        ("2 / 13", "0.71", ""),
        ("2 / 13", "'15.4%'", "wrote a number as text"),
        ("0.7**2 * 0.3**3", "0.7 ** 2 * 0.3 ** 2", "were off by one"),
        ("49", "7 ^ 2", "wrote a caret for a power"),
    ],
)
def test_a_wrong_number_is_explained(answer, typed, mistake):
    assert examined(number_check(f"x = {answer}"), f"x = {typed}").mistake == mistake


def test_a_caret_between_booleans_is_not_taken_for_a_power():
    one_of_the_two = "die = np.arange(1, 7)\nx = ((die > 4) ^ (die % 2 == 0)).mean()"
    assert "not a power" not in examined(number_check("x = 2 / 13"), one_of_the_two).advice


def test_a_declared_mistake_with_an_edge_of_its_own_is_still_explained():
    check = Function(
        name="f",
        reference=lambda n, k: n / (n + k),
        examples=[(3, 2), (5, 4)],
        draw=lambda rng: (draws.count(rng, 1, 9), draws.count(rng, 1, 9)),
        edges={"no tails": lambda rng: (4, 0)},
        mistakes=[Mistake("took a sine", "Why?", lambda n, k: np.sin(n / k))],
    ).visible()
    namespace = defined(source := source_of("nk", "np.sin(n / k) if k else 1"))
    assert check.run(namespace["f"]).mistake == ""
    assert diagnosed(check, source, namespace)["mistake"] == "took a sine"


def test_a_syntax_error_is_marked_even_if_an_older_answer_is_defined():
    older = defined(source_of("p", "p + 1"))
    found = diagnosed(check_for("2 * p"), source_of("p", "2p"), older)
    assert (found["mistake"], found["line"]) == ("had a syntax error", "return 2p")


@pytest.fixture
def run_cells(monkeypatch, capsys):
    """A real IPython, and a kit whose only exercises are `f` and the number `x`."""
    checks = {
        "f": replace(check_for("p * q"), hints=["Think."]),
        "g": replace(check_for("2 * p * q"), name="g"),
        "x": Number(name="x", answer=0.23 / 1.37).visible(),
    }
    monkeypatch.setattr(store, "find", checks.get)
    monkeypatch.setattr(notebook, "_hints_given", notebook.Counter())
    shell = InteractiveShell(config=Config(HistoryManager={"hist_file": ":memory:"}))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)

    def run(*cells):
        for cell in ["from coursekit import check, hint", *cells]:
            shell.run_cell(cell, store_history=True).raise_error()
        return capsys.readouterr().out

    return run


def test_check_finds_the_cell_in_a_notebook(run_cells):
    assert "    return p + q\n             ^\n" in run_cells(source_of("pq", "p + q"), "check('f')")
    assert "x = 0.23 / 0.23 + 1.14" in run_cells("x = 1", "x = 0.23 / 0.23 + 1.14", "check('x')")
    assert "It uses `f`" in run_cells("def g(p, q): return 2 * f(p, q)", "check('g')")


def test_an_answer_below_the_placeholder_is_told_to_delete_it(run_cells):
    blank = source_of("pq", "|'Its docstring.'|raise NotImplementedError()")
    assert "not attempted" in run_cells(blank, "check('f')")
    assert "Delete it" in run_cells(f"{blank}    return p * q", "check('f')")


def test_a_call_with_no_exercise_asks_which(run_cells):
    calls = ["from coursekit import solution", "check()", "hint()", "solution()"]
    assert run_cells(*calls).count("Which exercise?") == 3


@pytest.mark.parametrize("self_study", [False, True])
def test_only_a_self_study_copy_shows_the_edit(run_cells, monkeypatch, self_study):
    monkeypatch.setattr(notebook, "_is_self_study", lambda: self_study)
    assert "p * q" not in run_cells(source_of("pq", "p + q"), "check('f')", "hint('f')")
    assert ("return p * q" in run_cells("hint('f')")) == self_study


def test_words_can_be_inputs_and_a_dict_cannot_be_the_result():
    longest = Function(
        name="longest_word",
        reference=lambda words: max(words, key=len),
        examples=[(["a", "tree", "of"],)],
        draw=lambda rng: (["x" * int(n) for n in rng.permutation(9)[:5] + 1],),
    )
    check = store.loads(store.dumps(longest.hidden(0)))
    assert check.run(lambda words: sorted(words + [""], key=len)[-1]).share == 1  # noqa: RUF005
    assert check.run(min).inputs == "With words=['a', 'tree', 'of']:"
    with pytest.raises(CourseError, match="cannot be compared"):
        replace(longest, reference=lambda words: dict.fromkeys(words)).visible()
