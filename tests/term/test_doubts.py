"""Scores that wait for the instructor, and deciding a whole class's at once."""

import json
import os

import nbformat

from tests.classroom import PS1
from tests.term.small_course import Sheet, exercise, function, notebook

THIRD = """
EXERCISES.append(Function(name="triple", reference=lambda x: 3 * x, examples=[(1.0,)], draw=draw))
"""


def scores(small):
    return {student: row["score"] for student, row in small.export().items()}


def add_a_notebook(small):
    cells = exercise("triple", function("triple", "return 3 * x"), 2)
    (small.root / "source" / PS1 / "third.ipynb").write_text(notebook("third", *cells))
    with open(small.root / "exercises" / "mine.py", "a") as declarations:
        declarations.write(THIRD)
    assert "New in this release: triple" in small.run("release")


def test_a_notebook_that_was_added_is_missing_only_for_those_who_had_it(small):
    small.hand_in_on_time("early", small.answered())
    small.hand_in_on_time("half", small.answered(names=["first"]))
    unlabelled = {n: json.loads(c) | {"metadata": {}} for n, c in small.answered().items()}
    small.hand_in_on_time("bare", {n: json.dumps(c).encode() for n, c in unlabelled.items()})
    small.grade()
    add_a_notebook(small)
    small.run("release")  # a further release must not forget it
    small.hand_in_on_time("lazy", small.answered())
    assert "an earlier release, without third" in small.grade()
    assert scores(small) == {"bare": "", "early": "", "half": "", "lazy": "4.0"}

    told = small.run("adjust", "settle", PS1, 100, "-e", "third", "-r", "It came late")
    assert "Still held back: 0" in told
    assert scores(small) == {"bare": "6.0", "early": "6.0", "half": "5.0", "lazy": "4.0"}
    assert [s for s, row in small.export().items() if "came late" not in row["note"]] == ["lazy"]
    small.run("feedback")
    assert "came late" in (small.root / "feedback" / "early" / PS1 / "feedback.html").read_text()


def test_doubts_are_settled_by_exercise_or_all_at_once_and_a_students_own_score_wins(small):
    for student in ("ada", "bob"):
        small.hand_in_on_time(student, small.answered(guess="int(input())"))
    small.hand_in_on_time("cy", small.answered(guess=2))
    small.grade()
    assert "from 0 to 100" in small.run("adjust", "settle", PS1, 101, "-r", "No", status=1)
    assert "held back: 2" in small.run("adjust", "settle", PS1, 0, "-e", "double", "-r", "Other")
    small.run("adjust", "score", PS1, "bob", 1, "-e", "guess", "-r", "Seen")
    small.run("adjust", "settle", PS1, 0, "-r", "As it runs")
    assert scores(small) == {"ada": "3.0", "bob": "4.0", "cy": "3.0"}
    small.run("adjust", "settle", PS1, 50, "-r", "Half")
    assert scores(small) == {"ada": "3.5", "bob": "4.0", "cy": "3.0"}
    for number in (4, 3):
        small.run("adjust", "undo", number)
    assert scores(small)["ada"] == ""


def test_a_doubt_about_a_library_is_tried_again_and_can_still_be_settled(small):
    small.hand_in_on_time(
        "ada", small.answered(guess="1\nfrom math import not_yet_there as guess\ndel guess")
    )
    assert "Install the version" in small.grade()
    small.run("adjust", "settle", PS1, 100, "-r", "Ours is old")
    assert "1 graded" in small.grade()
    assert scores(small) == {"ada": "4.0"}


def reword(small, words):
    with small.editing("second") as source:
        source["cells"][0]["source"] = words
    small.run("release")


def test_an_answer_to_a_question_that_has_changed_is_in_doubt(small):
    small.hand_in_on_time("right", small.answered())
    small.hand_in_on_time("wrong", small.answered(double="wrong", guess=2))
    unlabelled = {n: json.loads(c) | {"metadata": {}} for n, c in small.answered().items()}
    small.hand_in_on_time("bare", {n: json.dumps(c).encode() for n, c in unlabelled.items()})
    reword(small, "Guess, in better words.")
    assert "Held back" not in small.grade()
    small.write_source(Sheet(key=2))
    reword(small, "Guess another number.")
    small.hand_in_on_time("new", small.answered())
    assert "guess seems to answer an earlier release's question" in small.grade()
    assert scores(small) == {"bare": "", "right": "", "wrong": "2.0", "new": "3.0"}


def test_a_question_that_changes_in_two_releases_is_in_doubt_too(small):
    small.hand_in_on_time("ada", small.answered())
    small.write_source(Sheet(key=2))
    with small.editing("second") as source:
        source["cells"].append(nbformat.v4.new_markdown_cell("The end."))
    small.run("release")
    assert "Held back" not in small.grade()
    reword(small, "Guess another number.")
    assert "guess seems to answer an earlier release's question" in small.grade()


def test_an_old_version_that_was_touched_last_costs_nothing(small):
    for student, essay in (("ada", "Because."), ("bob", "A draft.")):
        old = small.answered(double="wrong", essay=essay)["first.ipynb"]
        folder = small.hand_in(student, small.answered() | {"old/first.ipynb": old})
        (folder / "timestamp.txt").write_text("2027-01-01 10:00 UTC")
        os.utime(folder / "first.ipynb", (1e9, 1e9))
    assert "bob: Another version of first scores more" in small.grade()
    assert scores(small) == {"ada": "4.0", "bob": ""}


def test_a_later_attempt_with_no_work_leads_to_the_earlier_one(small):
    small.configure("c.LatePolicy.percent_per_day = 50", "c.Deadlines.due = {'ps1': '2027-01-02'}")
    blank = {"first.ipynb": json.dumps(small.blank("first")).encode()}
    later = {"ada": blank, "bob": small.answered(), "cy": {"sicknote.pdf": b"%PDF"}}
    for student, files in later.items():
        small.hand_in_on_time(student, small.answered(guess=2))
        first = small.root / "submitted" / student / PS1
        (first.parent / "earlier_attempts" / PS1).mkdir(parents=True)
        first.rename(first.parent / "earlier_attempts" / PS1 / "1")
        (small.hand_in(student, files) / "timestamp.txt").write_text("2027-01-03 10:00 UTC")
    small.grade()
    assert scores(small) == {"ada": "", "bob": "2.0", "cy": ""}
    assert all(f"adjust attempt {PS1} {each}" in small.run("status") for each in ("ada", "cy"))
    assert "To grade it together with the earlier work" in small.run("status")
    small.run("adjust", "attempt", PS1, "ada", 1, "-r", "Nothing new")
    (first / "grade_as_is").touch()
    small.grade()
    assert scores(small) == {"ada": "3.0", "bob": "2.0", "cy": "1.5"}
