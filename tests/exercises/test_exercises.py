"""Every exercise is strict and fair. `--seeds 20` tries more course seeds."""

import inspect
import math
import re
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np
import pytest

from bayes_course import cells
from bayes_course.exercises import catalogue
from bayes_course.exercises.kinds import Choice, Function, Number
from bayes_course.exercises.loading import modules
from coursekit import store
from coursekit.calls import Outcome
from coursekit.compare import Band
from coursekit.judging import passes
from coursekit.verdict import SOLVED, WRONG
from tests.worked import NOTEBOOKS, ROOT, cells_of, exercises_of, solutions

EXERCISES = catalogue(ROOT)


def each(*kinds):
    found = [
        pytest.param(notebook, EXERCISES[name], id=f"{notebook.stem}-{name}")
        for notebook in NOTEBOOKS
        for name in exercises_of(notebook)
        if isinstance(EXERCISES.get(name), kinds)
    ]
    return pytest.mark.parametrize(("notebook", "exercise"), found)


@cache
def checks_of(name, seeds):
    """The visible check as a student gets it, then a hidden one for each seed."""
    exercise = EXERCISES[name]
    return [store.loads(store.dumps(exercise.visible())), *map(exercise.hidden, range(seeds))]


@pytest.fixture
def checks(exercise, request):
    return checks_of(exercise.name, request.config.getoption("--seeds"))


@pytest.mark.parametrize(
    "notebook", list(filter(exercises_of, NOTEBOOKS)), ids=lambda path: path.stem
)
def test_a_notebook_has_the_exercises_of_its_module(notebook):
    declared = modules(ROOT)[f"exercises/n{notebook.stem}.py"].EXERCISES
    assert [exercise.name for exercise in declared] == exercises_of(notebook)
    assert len(declared) >= 3


@each(Function, Number, Choice)
def test_the_worked_solution_gets_full_marks(notebook, exercise, checks):
    for check in checks:
        verdict = check.run(solutions(notebook)[exercise.name])
        assert verdict.status == SOLVED, verdict.message(exercise.name)


@each(Function)
def test_right_answers_in_other_styles_get_full_marks(notebook, exercise, checks):
    module = import_module(f"tests.exercises.other_styles.n{notebook.stem}")
    answers = {n: f for n, f in vars(module).items() if n.startswith(f"{exercise.name}__")}
    assert len(answers) >= 2
    for style, answer in answers.items():
        for check in checks:
            verdict = check.run(answer)
            assert verdict.status == SOLVED, verdict.message(style)


@each(Function, Number, Choice)
def test_each_mistake_loses_points_and_gets_its_own_sentence(notebook, exercise, checks):
    assert len(exercise.mistakes) >= (1 if isinstance(exercise, Number) else 2)
    assert len({m.name for m in exercise.mistakes}) == len(exercise.mistakes)
    assert len({m.advice for m in exercise.mistakes}) == len(exercise.mistakes)
    for mistake in exercise.mistakes:
        for check in checks:
            verdict = check.run(mistake.wrong)
            assert verdict.status == WRONG, f"'{mistake.name}' passes"
            assert verdict.mistake == mistake.name, verdict.message(mistake.name)
            assert mistake.advice in verdict.message(exercise.name)
            assert verdict.share <= (0.75 if "right on ordinary" in verdict.advice else 0.5)


def rounded(value, places):
    if isinstance(value, list):
        return [rounded(item, places) for item in value]
    return round(value, places) if isinstance(value, float) else value


@each(Function)
def test_rounding_that_passes_check_passes_the_hidden_inputs(notebook, exercise, checks):
    def survives(check, places):
        results = ((case, Outcome(rounded(case.right, places))) for case in check.cases)
        return all(passes(case, result, check.tolerance) for case, result in results)

    for places in () if exercise.simulation else (2, 3, 4, 6, 8, 10, 12):
        assert len({survives(check, places) for check in checks}) == 1, places
    if not survives(checks[0], 10):
        text = next(t for t in map(cells.text, cells_of(notebook)) if f"`{exercise.name}(" in t)
        assert re.search("not round|significant digits", text)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("is_distribution", lambda p: (p >= 0).all() and abs(p.sum() - 1) < 1e-8),
        ("is_distribution", lambda p: (p >= 0).all() and np.isclose(p.sum(), 1, atol=1e-9)),
        ("acceptance_probability", lambda here, there: min(1, math.exp(there) / math.exp(here))),
        ("penalty_taker_ratio", (0.8**4 * 0.2) / (0.4**4 * 0.6)),
        (
            "count_predictive",
            lambda k, a, b, t: math.comb(int(a) + k - 1, k) * b**a * t**k / (b + t) ** (a + k),
        ),
    ],
)
def test_a_near_miss_is_caught_by_check_as_well_as_the_grader(name, answer, request):
    for check in checks_of(name, request.config.getoption("--seeds")):
        assert check.run(answer).status == WRONG


@each(Function)
def test_memorising_the_visible_cases_earns_nothing(notebook, exercise, checks):
    def right(case):
        return Outcome(case.expected.centre if isinstance(case.expected, Band) else case.expected)

    for check in checks[1:]:
        for guess in [right(case) for case in checks[0].cases]:
            outcomes = [guess if case.secret else right(case) for case in check.cases]
            assert check.judge(outcomes).share == 0


@each(Function)
def test_the_notebook_and_the_check_agree_on_the_parameters(notebook, exercise):
    signature = inspect.signature(solutions(notebook)[exercise.name])
    assert list(signature.parameters) == exercise.parameters


@each(Function, Number, Choice)
def test_there_are_hints_and_an_explanation(notebook, exercise):
    assert len(exercise.hints) in (2, 3)
    assert len(exercise.why.split()) >= 8


@each(Number, Choice)
def test_the_answer_is_not_in_the_clear(notebook, exercise, checks):
    frozen = store.dumps(checks[0])
    assert exercise.why not in frozen
    assert not any(mistake.advice in frozen for mistake in exercise.mistakes)
    if isinstance(exercise, Choice):
        assert checks[0].options == "ABCDEF"[: len(checks[0].options)]
        return
    digits = f"{float(exercise.answer):.{exercise.decimals}f}"
    digits = digits.rstrip("0") if "." in digits else digits
    if len(digits.replace(".", "").lstrip("-0")) >= 3:  # shorter numbers turn up by chance
        given = [cells.text(c) for c in cells_of(notebook) if not cells.marks(c).get("solution")]
        shown = [*given, store.dumps(replace(checks[0], replies={}))]
        shown += [mistake.advice for mistake in exercise.mistakes]
        assert not re.search(rf"(?<![\d.]){re.escape(digits.rstrip('.'))}\b", " ".join(shown))
