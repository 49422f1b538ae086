"""A broken answer costs that exercise alone, and the feedback names the cause."""

import pytest

from tests.classroom import BAYES, MARGINALS, cell, code, place

QUICK = {"exercise_seconds": 0.6, "memory_mb": 150}
SWALLOW = (
    "while True:\n        try:\n            while True: pass\n        except BaseException: pass"
)
BROKEN = {
    "syntax error": ("return joint.sum(", "SyntaxError"),
    "endless loop": ("while True: pass", "still running after 0.6 seconds"),
    "loop that swallows interrupts": (SWALLOW, "still running"),
    "endless sleep": ("import time; time.sleep(999)", "still running"),
    "sys.exit": ("import sys; sys.exit()", "SystemExit"),
    "os._exit": ("import os; os._exit(0)", "crashed Python"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed Python"),
    "huge allocation": ("return np.ones(10**10)", "more memory"),
    "endless printing": ("while True: print('x' * 100)", "still running"),
    "endless printing past Python": (
        "import os\n    while True: os.write(1, b'x')",
        "still running",
    ),
    "20 MB printed on a line": ("print('x' * 20_000_000)", "You printed"),
    "20 MB typed on a line": (f"return '{'x' * 20_000_000}'", "longer than the limit"),
    "huge result": ("return [[0] * 10**4] * 10**4", "far too large"),
    "endless recursion": ("return sum_out(joint, axis)", "RecursionError"),
    "deep nesting": (f"return {'(' * 5000}1{')' * 5000}", "SyntaxError"),
    "closed connection": ("import os; os.closerange(0, 200)", "crashed Python"),
    "wrong signature": ("pass\ndef sum_out(joint):\n    return joint", "Keep the first line"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_function(grader, released, kind):
    body, cause = BROKEN[kind]
    notebook = released.solved(MARGINALS, sum_out=f"def sum_out(joint, axis):\n    {body}")
    result = grader(notebook, **QUICK)
    assert result.lost == {"sum_out"}
    assert result.scores["sum_out"] == 0
    assert cause in result.cells["sum_out"].verdict.message("sum_out")
    assert ("sum_out ran out of" in result.notes) == ("still running" in cause or "memory" in cause)
    assert len(result.graded.files[f"{MARGINALS}.ipynb"]) < 100_000


HOG = "hog = []\nwhile True: hog.append(bytearray(10**7))"


@pytest.mark.parametrize("source", ["while True: pass", "import os; os._exit(1)", "exit()", HOG])
def test_a_broken_cell_of_the_students_own_costs_nothing(grader, released, source):
    notebook = released.solved(MARGINALS)
    notebook["cells"].insert(place(notebook, "sum_out"), code(source))
    cell(notebook, "marginal")["source"] += f"\n{source}"
    assert not grader(notebook, **QUICK).lost


def test_a_number_whose_cell_fails_is_wrong_and_not_blank(grader, released):
    result = grader(released.solved(MARGINALS, chance_of_sun="chance_of_sun = 1 / 0"), **QUICK)
    assert "ZeroDivisionError" in result.cells["chance_of_sun"].verdict.advice


def test_a_right_idea_that_hangs_on_an_edge_earns_most(grader, released):
    notebook = released.solved(MARGINALS)
    answer = cell(notebook, "marginal")
    answer["source"] = answer["source"].replace(
        "    others", "    while 1 in joint.shape: pass\n    others"
    )
    assert grader(notebook, **QUICK).scores["marginal"] == 2.25


def test_a_hang_is_blamed_on_the_edge_that_causes_it(grader, released):
    check = released.course.exercises["bayes_rule"].visible()
    first, *_, last = (case for case in check.cases if case.edge)
    assert first.edge != last.edge
    notebook = released.solved(BAYES)
    answer = cell(notebook, "bayes_rule")
    answer["source"] += f"""
def bayes_rule(prior, likelihoods, right=bayes_rule):
    while list(likelihoods) == {last.arguments[1].tolist()}: pass
    return right(prior, likelihoods)"""
    advice = grader({"b.ipynb": notebook}, **QUICK).cells["bayes_rule"].verdict.advice
    assert f"not with {last.edge}. It was still running after 0.6 seconds" in advice


SLOW = """import time
def marginal(joint, keep):
    time.sleep(0.15)
    return joint.sum(axis=tuple(axis for axis in range(joint.ndim) if axis != keep))"""


def test_a_right_answer_at_a_pace_that_passes_check_is_not_cut_off(grader, released):
    visible = len(released.course.exercises["marginal"].visible().cases)
    limits = {"exercise_seconds": 0.2 * visible, "notebook_seconds": 0.4 * visible}
    assert not grader(released.solved(MARGINALS, marginal=SLOW), **limits).lost


def test_an_answer_that_is_too_slow_throughout_is_told_so_and_no_input_is_blamed(grader, released):
    files = {"a.ipynb": released.solved(MARGINALS, marginal=SLOW), "grade_as_is": b""}
    result = grader(files, exercise_seconds=0.3)
    assert result.lost == {"marginal"}
    verdict = result.cells["marginal"].verdict
    assert verdict.advice.startswith("Its calls took more than") and not verdict.inputs


def test_the_notebook_as_a_whole_has_a_limit(grader, released):
    notebook = released.solved(MARGINALS)
    for _ in range(50):
        notebook["cells"].insert(place(notebook, "marginal"), code("while True: pass"))
    limits = {"exercise_seconds": 0.3, "notebook_seconds": 0.6}
    assert "Raise c.Limits.notebook_seconds" in grader(notebook, **limits).held
    result = grader({"a.ipynb": notebook, "grade_as_is": b""}, **limits)
    assert result.scores["sum_out"] == 1
    assert "as a whole" in result.cells["marginal"].verdict.advice
