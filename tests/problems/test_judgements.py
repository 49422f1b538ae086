"""Every judgement problem, over many draws. `PROBLEM_DRAWS=1000 pytest` tries each that often."""

import itertools
import os
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bayes_course.errors import CourseError
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.loading import problem_bank
from coursekit import store
from coursekit.figures import Bars, Line, Panel, Points, Rule, png
from coursekit.verdict import NOT_ATTEMPTED, SOLVED, WRONG
from tests.worked import ROOT

JUDGEMENTS = {name: p for name, p in problem_bank(ROOT).items() if isinstance(p, Judgement)}
DRAWS = int(os.environ.get("PROBLEM_DRAWS", 60))
ILL_FORMED = re.compile(r"[{}$]|\b(nan|inf|None)\b|\d[eE][-+−]\d|\d\.\d{9}|\w  \w|\b1 times\b")


@pytest.mark.parametrize("name", JUDGEMENTS)
def test_a_judgement_holds_for_every_draw_and_no_habit_passes_it(name):
    problem = JUDGEMENTS[name]
    choices = problem.frozen(problem.distinct("test", DRAWS))
    picked_right = Counter()
    for draw in range(DRAWS):
        options, reasons = choices.options(draw), choices.wrong_options(draw)
        texts = [choices.question(draw), choices.worked_out(draw), choices.description(draw)]
        text = " ".join([*texts, *options.values(), *reasons.values()])
        assert "?" in choices.question(draw)
        assert not ILL_FORMED.search(re.sub(r"\$[^$]+\$|`[^`]+`", "x", text))
        assert len(set(options.values())) == len(options) >= 3
        assert all(reasons.values())
        by_length = sorted(options, key=lambda letter: len(options[letter]))
        habits = {"shortest": by_length[0], "longest": by_length[-1]} | {x: x for x in options}
        for habit, letter in habits.items():
            picked_right[habit] += choices.judge(draw, letter).status == SOLVED
    assert max(picked_right.values()) <= DRAWS / 2, picked_right


def panels(slope, seed):
    x = np.arange(8)
    y = slope * x + np.random.default_rng(seed).normal(size=8)
    return [Panel([Points(y, x), Line(slope * x, x, "fit"), Rule(y=0)]), Panel([Bars([1, 2])])]


TREND = Judgement(
    name="trend",
    lesson="33",
    title="A trend",
    story="{who} Which way does it go?",
    cases=[{"who": "Ann's line rises by {slope} a step."}, {"who": "Bo's slope is {slope}."}],
    numbers={"slope": range(-1, 9), "seed": range(100)},
    options={
        "up": Option("Up", "A slope of {slope} is not positive."),
        "flat": Option("Neither way", "A slope of {slope} is not 0."),
        "down": Option("Down", "A slope of {slope} is not negative."),
    },
    right="'up' if slope > 0 else 'down' if slope < 0 else 'flat'",
    working=["Two steps add `rise = 2 * slope`."],
    figure=panels,
    description="Eight points near a line.",
)


def test_a_draw_reads_and_is_judged_as_declared():
    frozen = TREND.frozen([{"case": 1, **TREND.cases[1], "slope": 3, "seed": 0}])
    choices = store.loads(store.dumps(frozen))
    assert choices.question(0) == "Bo's slope is 3. Which way does it go?"
    assert choices.worked_out(0) == "1. Two steps add 2 × 3 = 6.\n\nThe answer is **A**: Up."
    assert [choices.judge(0, a).status for a in ("A", " a) ", "B", "D", "AB", 1, None)] == [
        *[SOLVED] * 2,
        *[WRONG] * 4,
        NOT_ATTEMPTED,
    ]
    assert choices.judge(0, "c").advice == "A slope of 3 is not negative."
    assert png(choices.figures[0]).startswith(b"\x89PNG")


def test_each_option_is_right_as_often_as_another_whatever_the_numbers_favour():
    assert set(Counter(TREND.for_practice().right).values()) == {4}
    slopes = Counter(np.sign(n["slope"]) for n in itertools.islice(TREND.draw("a seed"), 600))
    assert all(160 < slopes[sign] < 240 for sign in (-1, 0, 1))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"only_if": "slope > 0"}, "Each option must be right in some draws"),
        ({"right": "'sideways'"}, "'sideways', which is no option"),
        ({"reference": lambda slope: "up"}, "but its reference gives up"),
        ({"story": "{whom}?"}, "KeyError"),
        ({"figure": lambda height: []}, "KeyError"),
        ({"story": "Is it $\frac{{1}}{{2}}$?"}, "raw string"),
        ({"story": r"Is it $\frac{1}{2}$?"}, "braces must be doubled"),
        ({"working": "One step."}, "a list of steps"),
        ({"options": {"up": "Up"}}, "each option as Option"),
        ({"figure": lambda: Panel([])}, "a list of one to four"),
        ({"description": ""}, "give its figure a description"),
    ],
)
def test_a_faulty_declaration_is_refused(change, message):
    with pytest.raises(CourseError, match=f"Problem trend.*{message}"):
        replace(TREND, **change).for_practice()


def test_the_manuals_examples_hold():
    manual = (ROOT / "docs" / "writing-problems.md").read_text()
    declared, problems = {}, []
    for code in re.findall(r"(?s)```python\n(.*?)```", manual):
        exec(code, declared)
        problems += declared.pop("PROBLEMS", [])
    calculation, judgement = (problem.for_practice() for problem in problems)
    assert "at least one rings" in calculation.question(0)
    assert set(judgement.right) == {0, 1, 2}
    assert png(declared["figure"](slope=2, seed=1)).startswith(b"\x89PNG")
