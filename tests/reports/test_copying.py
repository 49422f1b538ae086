"""Disguised copies stand out from a class of varied honest work."""

import random
from dataclasses import replace
from functools import cache

import pytest

from bayes_course.grading.results import CellResult, NotebookResult
from bayes_course.reports.copying import search, traits
from bayes_course.reports.copying.highlight import with_phrases_marked
from bayes_course.reports.copying.weighing import Scales
from bayes_course.reports.copying.work import Reader
from coursekit.verdict import WRONG, Verdict
from tests.reports.varied_class import DISGUISES, course, make_class
from tests.reports.written import QUESTION

ESSAY = """Picture a stadium of ten thousand fans, where a steward waves at anyone who looks pale.
Hardly any of those he waves at have the illness, and he would wave at them again tomorrow."""
made = cache(make_class)


def alike(students, **groups):
    reader = Reader(course()[0])
    works = [reader.hand_in(name, groups.get(name, ""), work) for name, work in students.items()]
    return search.find_alike(works, reader.solutions())


def authors(pairs):
    return [frozenset([pair.one.author, pair.other.author]) for pair in pairs]


@pytest.mark.parametrize("seed", [101, 102])
def test_nine_of_ten_copies_are_in_the_top_fifteen_pairs(seed):
    students, copies = made(seed, 200)
    found = alike(students)
    assert len(copies.keys() & authors(found.pairs[:15])) >= 9
    assert len(found.pairs) <= 25


def test_a_ring_of_copiers_does_not_hide_itself_and_a_group_is_no_pair(monkeypatch):
    weighed, likeness = [], Scales.likeness
    monkeypatch.setattr(Scales, "likeness", lambda *a, **k: weighed.append(1) or likeness(*a, **k))
    students, rng = dict(list(made(101, 200)[0].items())[:80]), random.Random(0)
    source, partner = list(students.values())[:2]
    ring = {f"ring{n}": DISGUISES["renamed"].copy(source, rng) for n in range(15)}
    students |= ring | {"a": partner, "b": partner}
    pairs = authors(alike(students, a="team", b="team").pairs)
    assert ring.keys() <= set().union(*pairs)
    assert {"a", "b"} not in pairs
    assert len(weighed) <= (search.NEIGHBOURS + 1) * len(students), "it must not try every pair"


def test_copies_of_the_solutions_are_listed_as_such_and_not_as_pairs():
    def solutions(template):
        cells = [CellResult(n, n, 1, 1, None, text, n) for n, text in template.worked.items()]
        return NotebookResult(template.name, "", "", cells)

    copiers = {f"copier{n}": list(map(solutions, course()[0])) for n in range(20)}
    found = alike(dict(list(made(101, 200)[0].items())[:80]) | copiers)
    assert {likeness.one.author for likeness in found.like_solutions} == set(copiers)
    assert not any(pair <= set(copiers) for pair in authors(found.pairs))


def test_what_the_solutions_cannot_explain_is_always_shown():
    def worked(essay=None, wrong=""):
        def answer(name, text):
            if name == wrong:
                return CellResult(name, name, 1, 0, Verdict(WRONG, got="7"), "7", name)
            return CellResult(name, name, 1, 1, None, (name == QUESTION and essay) or text, name)

        return [
            NotebookResult(t.name, "", "", [answer(*each) for each in t.worked.items()])
            for t in course()[0]
        ]

    students = dict(list(made(101, 200)[0].items())[:30])
    for name in list(students)[:2]:  # honest but for the essay
        students[name] = [
            replace(n, cells=[replace(c, answer=ESSAY) if c.id == QUESTION else c for c in n.cells])
            for n in students[name]
        ]
    lent = set(list(students)[:2])
    students |= dict.fromkeys("ab", worked("It is rare, so relax."))
    students |= dict.fromkeys("cd", worked(wrong="marginal")) | dict.fromkeys("ef", worked())
    pairs = authors(alike(students).pairs)
    assert all(pair in pairs for pair in (lent, set("ab"), set("cd")))
    assert set("ef") not in pairs


@pytest.mark.parametrize(
    "source",
    ["def f(:", "x = " + "1+" * 4000 + "1", "x = 0x" + "f" * 9000, "\0", "'\ud800'"],
    ids=range(5),
)
def test_code_that_cannot_be_parsed_is_still_compared(source):
    assert traits.of_code(source).forms


def test_shared_words_are_marked_and_stay_text():
    marked = with_phrases_marked(
        "<b> So One, two three four <i>", traits.phrases("one two three four")
    )
    assert marked == "&lt;b&gt; So <mark>One, two three four</mark> &lt;i&gt;"
