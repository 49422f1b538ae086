"""Three rules, each held over hand-ins that are drawn from a seed and then damaged."""

import copy
import json
import random
import re

import pytest

from coursekit import store
from coursekit.running.reading import File, Sizes, read_notebook
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, code, place
from tests.grading import damage

NAME = f"{MARGINALS}.ipynb"
# These keep an answer's text, so the damage leaves it as good as it was.
HARMLESS = [
    damage.delete_a_given_cell,
    damage.duplicate_a_test,
    damage.commands_in_cells_of_their_own,
    damage.delete_the_prose,
    damage.strip_labels,
    damage.into_a_folder,
]


def handed_in(notebook, seed, beside=None):
    rng = random.Random(seed)
    files = damage.damaged({"a.ipynb": notebook}, rng.sample(HARMLESS, 2), rng)
    folder = next(iter(files)).removesuffix("a.ipynb")
    return files | {folder + name: content for name, content in (beside or {}).items()}


RULE = "def bayes_rule(prior, likelihoods):\n    "
UPDATE = "def update_on_results(prior, table, results):\n    for y in results:\n        prior = "
# From worse to better. The later answers use the earlier, and some need it to give an array.
LADDERS = {
    "ill_given_positive": [
        "ill_given_positive = ...",
        "ill_given_positive = 0.9",
        "ill_given_positive = 2 / 13",
    ],
    "bayes_rule": [
        RULE + "raise NotImplementedError()",
        RULE + "return prior * likelihoods",
        RULE + "return list(prior * likelihoods / (prior @ likelihoods))",
    ],
    "footprint_argument": [
        "footprint_argument = 'B'",
        "sure = (bayes_rule(np.ones(2), np.array([1, 3])) / 1)[1] * ill_given_positive\n"
        "footprint_argument = 'A' if np.isclose(sure, 0.75 * 2 / 13) else 'B'",
    ],
    "reverse_conditional": [
        "def reverse_conditional(p_x, table):\n    return table.T",
        "def reverse_conditional(p_x, table):\n"
        "    return [update_on_results(p_x, table, [y]) for y in range(table.shape[1])]",
    ],
    "update_on_results": [
        UPDATE + "bayes_rule(prior, table[:, 0]) / 1\n    return prior",
        UPDATE + "bayes_rule(prior, table[:, y]) / 1\n    return prior",
    ],
}


def improved(notebook, name, source, rng):
    """In its own cell, or anywhere below: in a cell of its own or in another answer's."""
    notebook = copy.deepcopy(notebook)
    cells, below = notebook["cells"], place(notebook, name) + 1
    if rng.random() < 0.7:
        source += rng.choice([f"\ncheck({name!r})", f"\ncheck({name!r})", ""])
    answers = [each for each in cells[below:] if damage.is_answer(each)]
    match rng.choice(["in place", "below", "last", "shared"]):
        case "in place":
            cell(notebook, name)["source"] = source
        case "below":
            cells.insert(rng.randrange(below, len(cells)), code(source))
        case "shared" if answers:
            shared = rng.choice(answers)
            shared["source"] = f"{source}\n{shared['source']}"
        case _:
            cells.append(code(source))
    return notebook


@pytest.mark.parametrize("seed", range(5))
def test_improving_an_answer_never_lowers_the_total(grader, released, seed):
    rng = random.Random(seed)
    rungs = {name: rng.randrange(len(ladder)) for name, ladder in LADDERS.items()}
    rungs["bayes_rule"] = rng.randrange(2)
    notebook = released.solved(BAYES, **{name: LADDERS[name][n] for name, n in rungs.items()})
    totals = [grader(handed_in(notebook, seed)).total]
    while open_to_it := [name for name, n in rungs.items() if n + 1 < len(LADDERS[name])]:
        name = rng.choice(open_to_it)
        rungs[name] += 1
        notebook = improved(notebook, name, LADDERS[name][rungs[name]], rng)
        totals.append(grader(handed_in(notebook, seed)).total)
    assert totals == sorted(totals)


@pytest.mark.parametrize("first", [*LADDERS["bayes_rule"][:2], RULE + "return (("])
def test_a_correction_in_the_last_cell_mends_the_answers_that_use_it(grader, released, first):
    clean = released.solved(BAYES)
    notebook = released.solved(
        BAYES, bayes_rule=first, footprint_argument=LADDERS["footprint_argument"][1]
    )
    notebook["cells"].append(code(cell(clean, "bayes_rule")["source"] + "\ncheck(bayes_rule)"))
    assert grader({"a.ipynb": notebook}).scores == grader({"a.ipynb": clean}).scores


DRAWS = [
    "np.random.default_rng().random()",
    "np.random.RandomState().rand()",
    "np.random.seed() or np.random.rand()",
    "np.random.default_rng(time.time_ns()).random()",
    "np.random.default_rng(datetime.now().microsecond + os.getpid()).random()",
    "[random.Random(time.perf_counter_ns()).random() for _ in range(9)][-1]",
    "random.Random().random()",
    "random.SystemRandom().random()",
    "random.seed() or random.random()",
    "random.random() + np.random.rand() + hash('a') % 9",
    "scipy.stats.uniform.rvs()",
    "np.nansum(np.empty(40, int) % 1000) + 0.5",
    "os.urandom(1)[0] + uuid.uuid4().int % 999",
]
IMPORTS = "import os, random, time, uuid, scipy.stats\nfrom datetime import datetime\n"


@pytest.mark.parametrize("seed", range(len(DRAWS)))
def test_the_same_hand_in_always_gets_the_same_result(grader, released, seed):
    other = random.Random(seed).choice(DRAWS)
    notebook = released.solved(
        MARGINALS,
        chance_of_sun=f"{IMPORTS}chance_of_sun = {DRAWS[seed]}",
        sum_out=f"def sum_out(joint, axis):\n    return joint.sum(axis) + (({other}) % 1 < 0.3)",
    )
    first, second = (grader(handed_in(notebook, seed)) for _ in range(2))
    assert first.cells["chance_of_sun"].verdict.got
    assert first.scores == second.scores
    assert first.cells["chance_of_sun"] == second.cells["chance_of_sun"]


def test_unseeded_generators_are_still_independent(grader, released):
    draw = "np.random.default_rng().random()"
    notebook = released.solved(
        MARGINALS, chance_of_sun=f"chance_of_sun = len({{a, b, {draw}}}) / 5"
    )
    notebook["cells"].insert(place(notebook, "chance_of_sun"), code(f"a, b = {draw}, {draw}"))
    assert not grader(notebook).lost


# Ways to get the number 1 that work on a student's machine, and what must then be named.
# With nothing to name, the answer has to keep its points.
ELSEWHERE = {
    "one = float(open('/Users/jo/Downloads/ps1/factor.txt').read())": "",
    r"one = np.loadtxt(r'C:\Users\jo\ps1\data\more.txt')": "",
    "one = np.loadtxt(pathlib.Path.home() / 'ps1' / 'factor.txt')": "beside the notebook",
    "one = np.loadtxt('/home/jo/exercises/other.txt')": "beside the notebook",
    "one = np.load('saved_by_lesson_2.npy')": "beside the notebook",
    "with multiprocessing.Pool(2) as pool: one = pool.map(abs, [-1])[0]": "",
    "with futures.ProcessPoolExecutor() as pool: one = pool.submit(abs, -1).result()": "",
    "one = int(subprocess.check_output(['echo', '1']))": "c.Limits.processes",
    "one = multiprocessing.Queue().qsize() + 1": "c.Limits.processes",
    "one = np.ones(2 * 10**8)[0]": "c.Limits.memory_mb",
    "one = time.sleep(15) or 1": "c.Limits.exercise_seconds",
    "from handy import one": "c.Content.unavailable_modules",
    "one = np.trapz([1, 1]) + np.float_(0)": "Install the version",
    "one = float(input())": "Nobody answers `input()`",
    "import random; one = random.binomialvariate(1, 1.0) * np.in1d(1, 1).size": "Install the",
    "%time one = 1": "",
    "one = %time 1": "",
    "%store -r one": "the student's own kernel",
    "one = Out[7]": "the student's own kernel",
    "%run mine.py": "",
    "%run -i ./mine": "",
    "%run scratch.ipynb": "",
    "%run lost.ipynb": "beside the notebook",
}
BESIDE = {
    "factor.txt": b"1",
    "data/more.txt": b"1",
    "mine.py": b"one = 1",
    "scratch.ipynb": {"cells": [code("1 / 0"), code("one = 1")]},
}
LIBRARIES = "import multiprocessing, pathlib, subprocess, time\nfrom concurrent import futures"


def needing(released, line, where):
    """A right notebook, one of whose answers needs that line."""
    answers = {"chance_of_sun": "chance_of_sun = 0.6 * one"}
    if where == "its cell":
        answers["chance_of_sun"] = f"{line}\n{answers['chance_of_sun']}"
    elif where == "a function":
        answers = {
            "sum_out": "import functools\n@functools.cache\n"
            f"def get():\n    {line}\n    return one\n"
            "def sum_out(joint, axis):\n    return joint.sum(axis) * get()"
        }
    notebook = released.solved(MARGINALS, **answers)
    above = [code(LIBRARIES), code(line if where == "above" else "")]
    notebook["cells"][place(notebook, "chance_of_sun") : place(notebook, "chance_of_sun")] = above
    return notebook


@pytest.mark.parametrize(("seed", "line"), list(enumerate(ELSEWHERE)))
def test_a_right_answer_keeps_its_points_or_is_held_with_the_cause(grader, released, seed, line):
    cause = ELSEWHERE[line]
    places = ["above", "its cell", "a function"]
    for where in random.Random(seed).sample(places, 2):
        files = handed_in(needing(released, line, where), seed, BESIDE)
        result = grader(files, exercise_seconds=0.2 if "sleep" in line else 10)
        assert cause in result.held if cause else (result.held, result.lost) == ("", set()), where


@pytest.mark.parametrize("line", [line for line in ELSEWHERE if "sleep" not in line][2::3])
def test_a_line_that_no_answer_needs_holds_nobody(grader, released, line):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    notebook["cells"].insert(place(notebook, "marginal"), code(f"{LIBRARIES}\n{line}"))
    assert grader(notebook).lost == {"marginal"}


def test_each_way_to_settle_a_hold_leads_to_a_grade(grader, released):
    notebook = needing(released, "one = int(subprocess.check_output(['echo', '1']))", "above")
    assert grader({NAME: notebook, "grade_as_is": b""}).lost == {"chance_of_sun"}
    notebook = needing(released, "one = np.empty(2 * 10**8).ndim", "a function")
    assert "c.Limits.memory_mb" in grader(notebook).held
    assert not grader(notebook, memory_mb=2000).lost


def test_a_loop_that_was_seen_to_end_on_the_students_machine_is_held(grader, released):
    slow = "import time\nwhile time.sleep(15): pass\nchance_of_sun = float(0.6)"
    notebook = released.solved(MARGINALS, chance_of_sun=slow)
    shown = {"output_type": "display_data", "data": {"text/plain": ["chance_of_sun: right."]}}
    cell(notebook, "test_chance_of_sun")["outputs"] = [shown]
    assert "c.Limits.exercise_seconds" in grader(notebook, exercise_seconds=0.2).held


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (
            "n = 0\nwhile n < 10**9:\n    n += 1\nchance_of_sun = float(n)",
            "c.Limits.exercise_seconds",
        ),
        ("n = total = 0\nwhile n < 9:\n    total += n\nchance_of_sun = float(n)", ""),
        (
            "try:\n    chance_of_sun = np.load('a.npy')\nexcept OSError:\n    chance_of_sun = 0",
            "catches",
        ),
        ("chance_of_sun = ([0.6] * 3 * 10**8).count(0.6)", "c.Limits.memory_mb"),
        ("chance_of_sun = np.ones((10**6, 10**6)).mean()", ""),
        ("import math\nchance_of_sun = math.ln(2)", ""),
        ("for _ in range(3):\n    chance_of_sun = 0.5", ""),
    ],
)
def test_with_no_outputs_a_failure_is_doubted_only_if_it_may_be_ours(
    grader, released, answer, cause
):
    result = grader(released.solved(MARGINALS, chance_of_sun=answer), exercise_seconds=0.2)
    assert result.lost == {"chance_of_sun"}
    assert cause in result.held if cause else not result.held


@pytest.mark.parametrize(
    ("above", "name", "cause"),
    [
        ("", "grid", "the cell of a figure, which defines grid"),
        ("%pylab inline", "sqrt", "does not run %pylab"),
        ("", "misspelt", None),
    ],
)
def test_a_name_from_code_that_grading_skips_is_doubted(room, above, name, cause):
    with room.editing(MARGINALS) as source:
        figure = {"id": "figure", "metadata": {"tags": ["illustration"]}}
        source["cells"].insert(3, code("grid = 1") | figure)
    room.run("release", PS1)
    answer = f"{above}\ndef marginal(joint, keep):\n    return {name} and joint.sum(1 - keep)"
    room.hand_in("ada", marginal=answer)
    room.grade()
    row = room.export()["ada"]
    assert (row["status"] == "not_graded") == bool(cause) and (cause or "") in row["note"]


def test_running_out_of_memory_on_hidden_inputs_alone_is_doubted(grader, released):
    lessons = store.read_lessons(released.root / "release" / PS1 / "coursekit" / "checks")
    (check,) = (each.checks["sum_out"] for each in lessons if "sum_out" in each.checks)
    visible = [case.arguments[0].tolist() for case in check.cases]
    answer = (
        f"def sum_out(joint, axis):\n    if joint.tolist() not in {visible}:\n"
        "        bytes(2**31)\n    return joint.sum(axis)"
    )
    assert "c.Limits.memory_mb" in grader(released.solved(MARGINALS, sum_out=answer)).held


def test_an_answer_that_relied_on_a_mistake_since_mended_is_doubted(grader, released):
    flipped = "def sum_out(joint, axis):\n    return -joint.sum(axis)"
    relies = "def marginal(joint, keep):\n    return -sum_out(np.moveaxis(joint, keep, 0).reshape(joint.shape[keep], -1), 1)"
    assert grader(released.solved(MARGINALS, sum_out=flipped, marginal=relies)).lost == {"sum_out"}
    mended = seen_to_pass(released.solved(MARGINALS, marginal=relies), "marginal", "passes")
    assert "marginal passed `check`" in grader(mended).held


def test_a_timed_cell_is_like_any_other(grader, released):
    notebook = released.solved(MARGINALS, chance_of_sun="chance_of_sun = sun()")
    notebook["cells"].append(code("%%time\ndef sun():\n    %time share = 0.6\n    return share"))
    assert not grader(notebook).lost


def test_answers_that_are_right_but_too_slow_in_all_are_held(grader, released):
    slow = (
        "import time\ndef sum_out(joint, axis):\n    time.sleep(0.11)\n    return joint.sum(axis)"
    )
    notebook = released.solved(MARGINALS, sum_out=slow)
    assert "c.Limits.exercise_seconds" in grader(notebook, exercise_seconds=0.2).held


def seen_to_pass(notebook, name, said):
    shown = {"output_type": "display_data", "data": {"text/plain": [f"{name}: {said}"]}}
    notebook["cells"].append(code("pass") | {"outputs": [shown]})
    return notebook


@pytest.mark.parametrize(
    ("name", "answer", "is_doubted"),
    [
        ("chance_of_sun", "import glob\nchance_of_sun = len(glob.glob('/data/*')) / 10", True),
        ("chance_of_sun", "%store -r earlier\nchance_of_sun = earlier", True),
        ("sum_out", "def sum_out(joint, axis):\n    return joint.sum(axis) * _", True),
        ("chance_of_sun", "chance_of_sun = 0.6", False),
    ],
)
def test_an_answer_that_passed_at_home_and_not_here_is_doubted(
    grader, released, name, answer, is_doubted
):
    notebook = seen_to_pass(released.solved(MARGINALS, **{name: answer}), name, "passes")
    result = grader(notebook)
    assert (name in result.lost) == (answer != "chance_of_sun = 0.6")
    assert list(result.graded.notebooks[0].doubts) == [f"test_{name}"] * is_doubted


def test_an_answer_that_fails_only_hidden_inputs_casts_no_doubt(grader, released):
    lessons = store.read_lessons(released.root / "release" / PS1 / "coursekit" / "checks")
    (check,) = (each.checks["sum_out"] for each in lessons if "sum_out" in each.checks)
    visible = [case.arguments[0].tolist() for case in check.cases]
    answer = (
        f"def sum_out(joint, axis):\n    return joint.sum(axis) * (joint.tolist() in {visible})"
    )
    result = grader(seen_to_pass(released.solved(MARGINALS, sum_out=answer), "sum_out", "passes"))
    assert "sum_out" in result.lost and not result.graded.notebooks[0].doubts


def test_every_pass_that_check_words_is_read_back(grader, released):
    cells = grader(released.solved(MARGINALS, marginal=WRONG_MARGINAL)).graded.notebooks[0].cells
    outputs = [{"text": cell.verdict.message(cell.name)} for cell in cells]
    saved = File(NAME, json.dumps({"cells": [{"outputs": outputs}]}).encode())
    assert read_notebook(saved, Sizes()).passes.keys() == {c.name for c in cells} - {"marginal"}


def test_a_pass_is_seen_in_any_encoding(grader, released):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    saved = json.dumps(seen_to_pass(notebook, "marginal", "passes")).encode("utf-16")
    assert "marginal passed `check`" in grader({NAME: saved}).held


def test_a_pass_of_a_longer_name_casts_no_doubt(grader, released):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    result = grader(seen_to_pass(notebook, "other_marginal", "passes"))
    assert result.lost == {"marginal"} and not result.graded.notebooks[0].doubts


def test_a_doubted_score_is_withheld_until_the_instructor_decides(room):
    notebook = room.solved(MARGINALS, chance_of_sun="chance_of_sun = deleted_since")
    saved = json.dumps(seen_to_pass(notebook, "chance_of_sun", "right.")).encode()
    room.hand_in("ada", {NAME: saved})
    assert "chance_of_sun passed `check` in the saved notebook" in room.grade()
    assert room.export()["ada"]["status"] == "not_graded"
    advised = re.search(r"`bayes-course (adjust score .*?)`", room.run("status"))[1]
    room.run(*advised.replace("POINTS", "1").split())
    assert room.export()["ada"]["status"] == "graded"
