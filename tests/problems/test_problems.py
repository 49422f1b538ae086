"""Every problem, over many draws. `PROBLEM_DRAWS=1000 pytest` tries each that often."""

import itertools
import os
import re
from dataclasses import replace

import pytest

from bayes_course.errors import CourseError
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.loading import problem_bank
from bayes_course.exercises.problems import Problem, span
from coursekit import store
from coursekit.verdict import NOT_ATTEMPTED, SOLVED, WRONG
from tests.worked import ROOT

BANK = problem_bank(ROOT)
PROBLEMS = {name: problem for name, problem in BANK.items() if isinstance(problem, Problem)}
DRAWS = int(os.environ.get("PROBLEM_DRAWS", 25))
ILL_FORMED = re.compile(r"[{}`*$]|\b(nan|inf|None)\b|\d[eE][-+−]\d|\d\.\d{12}|  |\b1 times\b")


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_holds_for_every_draw(name):
    problem = PROBLEMS[name]
    drawn = list(itertools.islice(problem.draw("test"), DRAWS))
    draws = problem.frozen(drawn)
    # What a release shows of a quiz is its numbers, so there must be none but the story's.
    assert set(re.findall(r"{(\w+)", problem.story.replace("{{", ""))) == set(problem.numbers)
    for draw, numbers in enumerate(drawn):
        question, working = draws.question(draw), draws.working(draw)
        assert "?" in question
        assert not ILL_FORMED.search(re.sub(r"\$[^$]+\$", "x", " ".join([question, *working])))
        assert "−" not in re.sub(r"\(.*\)|\D − ", "", question), "a negative number was drawn"

        expected = problem.expected(numbers)
        last = re.findall(r"= (−?[\d,]+(?:\.\d+)?)", " ".join(working))[-1]
        assert float(last.replace("−", "-").replace(",", "")) == pytest.approx(
            expected, rel=1e-5, abs=1e-9
        )
        assert draws.ill_formed(expected) is None
        assert draws.judge(draw, expected).status == SOLVED
        assert draws.judge(draw, draws.rounded_answer(draw)).status == SOLVED
        assert draws.judge(draw, expected + 1.1 * 10**-problem.decimals).status == WRONG

        for mistake, wrong in zip(problem.mistakes, draws.key.wrong[draw], strict=True):
            verdict = draws.judge(draw, round(wrong, problem.decimals))
            assert (verdict.status, verdict.mistake) == (WRONG, mistake.name)


def test_every_lesson_has_problems_of_both_kinds():
    for lesson in range(1, 41):
        kinds = [p.kind for p in BANK.values() if p.lesson == f"{lesson:02}" and not p.quiz]
        assert set(kinds) == {"calculation", "judgement"}, lesson
    assert all(len(problem.mistakes) >= 2 for problem in PROBLEMS.values())


SHARE = Problem(
    name="share",
    lesson="01",
    title="A share",
    story="Of {n} hats, {p:%} are red and {k} are blue. What share is blue?",
    numbers={"n": range(20, 90), "p": span(0.05, 0.2), "k": range(2, 9)},
    reference=lambda n, k: k / n,
    working=["Blue over all: `answer = k / n`."],
    mistakes=[Mistake("gave odds", "Divide by all.", "k / (n - k)")],
)


def test_a_draw_reads_and_is_judged_as_declared():
    draws = SHARE.frozen([{"n": 30, "p": 0.07, "k": 4}])
    assert draws.question(0).startswith("Of 30 hats, 7% are red and 4 are blue.")
    assert draws.working(0) == ["Blue over all: 4 / 30 = 0.133333."]
    for right in (4 / 30, 0.133, 0.134, "0.1333", [0.133]):
        assert draws.judge(0, right).status == SOLVED
    for wrong in (0.132, 0.135, 13.3, True, "a lot", [0, 133], float("nan"), 10**400):
        assert draws.judge(0, wrong).status == WRONG
    assert draws.judge(0, None).status == NOT_ATTEMPTED
    assert draws.judge(0, 0.154).mistake == "gave odds"
    assert "rounded" in draws.judge(0, 0.13).advice
    assert "0.133" not in store.dumps(draws.without_key())


def test_a_seed_gives_the_same_numbers_on_any_python():
    assert next(SHARE.draw("a seed")) == {"n": 54, "p": 0.19, "k": 6}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"reference": lambda n, k: k / (n + 1)}, "but its reference gives"),
        ({"working": ["No sums."]}, "end its working on"),
        ({"working": ["`answer = k / m`"]}, "'m' is not defined"),
        ({"story": "Of {m} hats?"}, "KeyError"),
        ({"mistakes": [Mistake("was right", "", "k / n")]}, "hardly any numbers"),
        ({"only_if": "n < 0"}, "hardly any numbers"),
    ],
)
def test_a_faulty_declaration_is_refused(change, message):
    faulty = replace(SHARE, **change)
    with pytest.raises(CourseError, match=f"Problem share.*{message}"):
        faulty.frozen(faulty.distinct("seed", 3))
