"""`export --totals` and `export --by-exercise`."""

import csv
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_course.gradebook.final_grades import Rules, final_grade
from bayes_course.gradebook.syllabus import Category
from tests.lms import downloads as lms

WEIGHTS = {"a": 1, "b": 1, "c": 2}


def final(grades, rules):
    """A grade is a score out of 20, or a status."""
    theirs = [
        SimpleNamespace(
            assignment=SimpleNamespace(name=name, max_score=20),
            status=grade if isinstance(grade, str) else "graded",
            score={"awaiting_manual": 5}.get(grade) if isinstance(grade, str) else grade,
        )
        for name, grade in zip(WEIGHTS, grades, strict=True)
    ]
    return final_grade(theirs, rules)


def total_of(grades, drop_lowest=0, missing="zero"):
    return final(grades, Rules([Category("all", 1, WEIGHTS, drop_lowest)], {}, missing)).total


@pytest.mark.parametrize(
    ("grades", "total", "letter", "note"),
    [
        ((20, 0, 15), 90, "A", "Dropped: b. Total: (60 x 100 (work) + 40 x 75 (exam)) / 100."),
        ((17.999, 0, 17.999), 90, "A", "60 x 90 (work)"),
        ((17.998, 0, 17.998), 89.99, "F", "60 x 89.99 (work)"),
        ((10, "excused", 20), 70, "F", "b is excused. Total: (60 x 50"),
        ((19, 5, "excused"), 95, "A", "Nothing counts in exam, so the rest weighs more."),
        ((20, 20, "not_graded"), None, "", "No total: c is not graded."),
    ],
)
def test_categories_and_letters(grades, total, letter, note):
    categories = [Category("work", 60, {"a": 1, "b": 1}, 1), Category("exam", 40, {"c": 1})]
    found = final(grades, Rules(categories, {"A": 90, "F": 0}))
    assert (found.total, found.letter) == (total, letter)
    assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("grades", "rules", "percent"),
    [
        ((20, 10, 5), {}, 50),
        ((20, 10, 5), {"drop_lowest": 1}, 75),
        ((20, 10, 10), {"drop_lowest": 1}, 75),
        ((20, 10, "no_submission"), {}, 37.5),
        ((20, 10, "no_submission"), {"drop_lowest": 1}, 75),
        ((20, 10, "no_submission"), {"missing": "skip"}, 75),
        ((20, 10, "no_submission"), {"missing": "hold"}, None),
        ((20, "excused", 5), {}, 50),
        ((10, "excused", "excused"), {"drop_lowest": 2}, 50),
        (("excused",) * 3, {}, None),
        ((20, 10, "not_graded"), {"drop_lowest": 1}, None),
        ((20, 10, "awaiting_manual"), {"missing": "skip"}, None),
    ],
)
def test_the_rules(grades, rules, percent):
    assert total_of(grades, **rules) == percent


@given(st.lists(st.integers(0, 20), min_size=3, max_size=3))
def test_dropping_never_lowers_a_total(grades):
    none, one, two = (total_of(grades, drop_lowest=n) for n in range(3))
    assert 5 * min(grades) <= none <= one <= two == 5 * max(grades)


def rows(room, *options):
    output = room.run("export", "-o", "out.csv", *options)
    with open(room.root / "out.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file)), output


def test_the_terms_totals(graded):
    ada = graded.export()["ada_l"]
    percent = 100 * float(ada["score"]) / float(ada["max_score"])
    options = "ps1", "ps2", "--totals", "--weight", "ps1=3", "--weight", "ps2=1"
    assert "ada_l: No total: ps2_likelihood is not collected yet" in rows(graded, *options)[1]
    for student in ("ada_l", "tom", "zoe"):
        graded.run("adjust", "score", "ps2", student, 0, "-r", "Oral")
    found, output = rows(graded, *options)
    assert [row["total"] for row in found] == [str(round(0.75 * percent, 2)), "0.0", ""]
    assert found[0]["ps1_probability"] == str(round(percent, 2))
    assert "Missing work counts as 0" in output
    assert "zoe: No total: ps1_probability is awaiting manual." in output
    graded.configure(
        "c.Deadlines.due = {'ps1': '2020-01-01'}",
        "c.Deadlines.extensions = {'ps1': {'tom': '2200-01-01'}}",
    )
    assert "tom: No total: ps1_probability is not due yet" in rows(graded, *options)[1]


def test_work_that_is_marked_blind_is_not_taken_for_missing(graded):
    lms.collect(graded, {"anon_x1_55_a.ipynb": "whose?"}, assignment="ps2")
    found, _ = rows(graded, "--totals")
    assert [(row["student_id"], row["total"]) for row in found] == [
        ("ada_l", ""),
        ("tom", ""),
        ("zoe", ""),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("ps1 ps2 --totals --weight ps1=2", "ps2_likelihood has no --weight"),
        ("--totals --weight ps1=nan", "write it as ps1=20"),
        ("--totals --weight ps9=1", "no assignment ps9"),
        ("--totals --drop-lowest 1", "no assignment to count"),
        ("--drop-lowest 1", "go with --totals"),
        ("--totals --by-exercise", "goes with neither"),
    ],
)
def test_rules_that_cannot_be_right_are_refused(graded, options, cause):
    assert cause in graded.run("export", "-o", "out.csv", *options.split(), status=1)
    assert not (graded.root / "out.csv").exists()


def test_by_exercise(graded):
    found, _ = rows(graded, "--by-exercise")
    columns = "student_id,assignment,notebook,exercise,score,max_score,mistake,comment"
    assert ",".join(found[0]) == columns
    for student, standing in graded.export().items():
        theirs = [row for row in found if row["student_id"] == student]
        assert sum(float(row["score"] or 0) for row in theirs) == float(standing["score"] or 0)
    assert [(r["student_id"], r["exercise"]) for r in found if r["mistake"]] == [
        ("ada_l", "marginal")
    ]
    assert [r["comment"] for r in found if r["comment"]] == ["'=Well argued."]
    assert [r["student_id"] for r in found if not r["score"]] == ["zoe"]
    graded.hand_in("zoe", {"a.ipynb": b"changed"})
    found, output = rows(graded, "--by-exercise")
    assert {row["student_id"] for row in found} == {"ada_l"}
    assert "zoe, ps1_probability: left out" in output


def test_adjustments_show_by_exercise_and_in_the_totals(graded):
    graded.run("adjust", "score", "ps2", "ada_l", 0, "-r", "Oral")
    for adjustment in ("void ps1 marginal", "drop zoe", "score ps1 tom 5", "excuse ps2 tom"):
        graded.run("adjust", *adjustment.split(), "-r", "Agreed")
    found, _ = rows(graded, "--by-exercise")
    agreed = [
        (r["student_id"], r["exercise"], r["score"]) for r in found if "Agreed" in r["comment"]
    ]
    full = next(row["max_score"] for row in found if row["exercise"] == "marginal")
    assert agreed == [("ada_l", "marginal", full), ("tom", "(whole assignment)", "5.0")]
    (ada, tom), _ = rows(graded, "--totals")
    assert (ada["student_id"], tom["ps2_likelihood"]) == ("ada_l", "EX")
    assert tom["total"] == tom["ps1_probability"] != ""
