"""The diagnosis as a whole: what it says, what it must not touch, and what it must not trust."""

import sys
import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bayes_course.errors import CourseError
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Function, Mistake, Number
from coursekit import calls, diagnosis, notebook, store
from coursekit.diagnosis import guard, memory, trial
from coursekit.verdict import SOLVED, WRONG, Verdict
from tests.kit.trying import FLIPS, check_for, defined, marked, source_of, trial_of, verdict_on

OPPOSITE = Function(
    name="f", reference=lambda p: 1 - p, examples=[(0.25,)], draw=lambda rng: (rng.random(),)
)


@pytest.fixture(autouse=True)
def cpu_clock(monkeypatch):
    monkeypatch.setattr(trial, "clock", time.process_time)


def test_the_message_shows_the_line_marks_the_place_and_keeps_the_answer_back():
    assert verdict_on("k / n", "|share = k / k|return share").message("f").splitlines()[2:] == [
        "    share = k / k",
        "                ^",
        "  The rest looks right. `k` is the wrong variable here. What should `k` be divided by?",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "place", "words"),
    [
        ("sum(items)", "|t = 0|for i in range(1, len(items)):| t += items[i]|return t", "1", "run through"),
        ("sum(items)", "|t = 0|for i in range(len(items)):| t += i|return t", "i", "position"),
        ("sum(items)", "|for x in items:| t = 0| t += x|return t", "t = 0", "every pass"),
        ("items[-1]", "items[len(items)]", "len(items)", "Positions count from 0"),
        ("max(items)", "|m = items[0]|for x in items:| if x < m:|  m = x|return m", "<", "comparison"),
        ("[x for x in items if x % 2]", "[x for x in items if x // 2]", "//", "wrong operation"),
        ("sorted(items)", "items.sort()", "items.sort()", "None"),
        ("len(text.split())", "len(text)", "text", "letter by letter"),
        ("text.upper()", "|text.upper()|return text", "text.upper()", "nothing keeps it"),
        ("text[::-1]", "|r = ''|for c in text:| r = r + c|return r", "r + c", "wrong way round"),
        ("text.lower().count('a')", "text.count('a')", "text", "capitals"),
        ("p * np.log(q) + np.log(p)", "p * np.log2(q) + np.log2(p)", "log2", "another place too"),
        ("(row ** 2).sum()", "np.sqrt((row ** 2).mean())", "np.sqrt((row ** 2).mean())", "one more slip"),
        ("(p - q) / (n - k)", "(p - q) / (k - n)", "(p - q) / (k - n)", "wrong sign"),
        ("row ** 2 / (row @ row)", "row ** 2 / row[0]", "row[0]", "dividing by"),
        ("row * np.sin(p)", "row if row > 0 else 0", "row > 0", "all of them"),
        ("row * np.sin(p)", "row[9]", "row[9]", "does not exist"),
        ("math.comb(n + k + 1, 2)", "|g = lambda a, b: math.comb(sum([a, b]), 2)|return g(n, k)", "n, k", "Something here"),
        ("p * q", "|θ = p|return θ + q", "+", "wrong operation"),
    ],
)  # fmt: skip
def test_ordinary_python_with_no_mistakes_declared(right, wrong, place, words):
    verdict = verdict_on(right, wrong)
    assert (marked(verdict), words in verdict.advice) == (place, True), verdict.message("f")


def test_the_notebook_is_left_as_it_was():
    source = (
        "def helper(x):\n    seen.append(x)\n    return np.random.random()\n"
        "def f(row):\n    lesson_row[0] += helper(1)\n    return row.mean()\n"
    )
    namespace = defined(source) | {"seen": []}
    exec(source, namespace)
    before, state = dict(namespace), np.random.get_state()[1:3]
    assert diagnosis.diagnose(check_for("row.sum()"), source, namespace)
    assert all(namespace[name] is before[name] for name in namespace)
    assert (namespace["seen"], namespace["lesson_row"][0]) == ([], 0.1)
    assert np.random.get_state()[2] == state[1]


def test_a_source_that_is_not_what_was_tested_is_not_pointed_at():
    found = diagnosis.diagnose(
        check_for("p * q"), source_of("pq", "p + q"), defined(source_of("pq", "p * q * 3"))
    )
    assert (found["line"], "3 times" in found["advice"]) == ("", True)


def test_edits_that_never_end_are_cut_short():
    wrong = "|i = 0|while i < n:| try:|  i += 1| except:|  pass|return i ** 2 + 7 * n ** 3"
    start = time.process_time()
    assert verdict_on("math.factorial(n)", wrong).status == WRONG
    assert time.process_time() - start < 1.5


@pytest.mark.parametrize(
    "step",
    [
        "9 ** 9 ** 9",
        "[0] * 10 ** 9",
        "np.ones((10 ** 5, 10 ** 5))",
        "np.ones(10 ** 5)[:, None] < np.ones(10 ** 5)",
        "np.random.default_rng().random(size=(10 ** 5, 10 ** 5))",
        "math.factorial(10 ** 6)",
        "sum(range(10 ** 12))",
    ],
)
def test_a_huge_step_is_refused_before_it_starts(step):
    with pytest.raises(MemoryError) as refusal:
        exec(compile(guard.guarded(step), "", "exec"), defined("") | guard.NAMES)
    assert refusal.traceback[-1].name == "_limit"


@pytest.mark.parametrize("step", ["a.append(a)", "a += a", "b *= b", "c = np.append(c, c)"])
def test_a_variable_that_swells_is_stopped(step):
    study = trial_of("p", "-p")
    start = "|a, b, c = [p], 3, np.ones(2)|for i in range(18):"
    swelling = study.define(source_of("p", f"{start}| {step}|return p"))
    assert study.call(swelling, study.cases[0], most_items=5000).outcome.error == calls.STOPPED


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory in this way")
def test_memory_is_capped_only_during_a_diagnosis():
    with memory.capped(), pytest.raises(MemoryError):
        np.empty(memory.SPARE_BYTES + 2**27, dtype=np.uint8)
    np.empty(memory.SPARE_BYTES + 2**27, dtype=np.uint8)


def test_an_edit_that_puts_a_list_inside_itself_does_no_harm():
    wrong = "|out = []|t = 0|for x in row:| t += x| out.append(x * x / t)|return np.array(out)"
    start = time.process_time()
    assert verdict_on("np.sin(row)", wrong).status == WRONG
    assert time.process_time() - start < 1.5


@pytest.mark.parametrize(
    "body", ["|while True: pass", "|while True:| try:|  p += 1| except:|  pass"]
)
def test_the_time_limit_works_without_threads(monkeypatch, body):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(calls, "SECONDS", 0.1)
    assert check_for("p").run(defined(source_of("p", body))["f"]).mistake == "did not finish"


@pytest.mark.parametrize(
    "found",
    [
        None,
        [],
        {"advice": 3},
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
    found = diagnosis.diagnose(diagnosis.public(check), source, defined(source))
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


def number_verdict(answer, typed, decimals=3):
    check = Number(name="x", answer=answer, decimals=decimals).visible()
    namespace = defined(source := f"x = {typed}")
    return notebook.explained(notebook.verdict(check, namespace), check, source, namespace)[0]


@pytest.mark.parametrize(
    ("answer", "typed", "mistake"),
    [
        (2 / 13, "2 / 13", ""),
        (2 / 13, "11 / 13", "took an event for its opposite"),
        (2 / 13, "6.5", "turned a fraction upside down"),
        (2 / 13, "0.15", "were close but not exact"),
        (2 / 13, "0,154", "wrote a decimal comma"),
        (2 / 13, "0.2 / 0.2 + 1.1", "left out brackets"),
        (2 / 13, "0.1818", "gave odds for a probability"),
        (2 / 13, "2 / 14", "miscounted one side of a fraction"),
        (2 / 13, "3.7", "gave an impossible probability"),
        (2 / 13, "0.71", ""),
        (2 / 13, "'15.4%'", "wrote a number as text"),
        (0.7**2 * 0.3**3, "0.7 ** 3 * 0.3 ** 2", "used the wrong power"),
        (0.54, "0.6 * 0.7 + 0.4 * 0.3 + 0.11", ""),
        (0.6**3, "0.6 ** 2", "used the wrong power"),
        (49, "7 ^ 2", "wrote a caret for a power"),
    ],
)
def test_a_wrong_number_is_explained(answer, typed, mistake):
    assert number_verdict(answer, typed).mistake == mistake


def test_rounding_is_mentioned_only_when_it_could_be_the_cause():
    check = Number(name="x", answer=0.72).visible()
    assert "rounded" in check.run(0.7).advice
    assert "rounded" not in check.run(0.6).advice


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
    assert diagnosis.diagnose(check, source, namespace)["mistake"] == "took a sine"


def test_a_syntax_error_is_marked_even_if_an_older_answer_is_defined():
    older = defined(source_of("p", "p + 1"))
    found = diagnosis.diagnose(check_for("2 * p"), source_of("p", "2p"), older)
    assert (found["mistake"], found["line"]) == ("had a syntax error", "return 2p")


@pytest.fixture
def run_cells(monkeypatch, capsys):
    """A real IPython, and a kit whose only exercises are `f` and the number `x`."""
    checks = {
        "f": replace(check_for("p * q"), hints=["Think."]),
        "g": replace(check_for("2 * p * q"), name="g"),
        "x": Number(name="x", answer=2 / 13).visible(),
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
    assert "x = 0.2 / 0.2 + 1.1" in run_cells("x = 1", "x = 0.2 / 0.2 + 1.1", "check('x')")
    assert "It uses `f`" in run_cells("def g(p, q): return 2 * f(p, q)", "check('g')")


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
