"""`mark`: the pages out, and the saved files back into the gradebook."""

import json
import re
import shutil

import pytest

from bayes_course.marking.questions import split_rubric
from bayes_course.submissions.groups import save_groups
from tests.classroom import BAYES, PS1
from tests.reports.written import QUESTION, STUDENTS, answer_text, hand_in


def page_data(room, marker="marker"):
    """What the page knows, with each answer's student if its text gives that away."""
    text = (room.root / "marking" / PS1 / f"{marker}.html").read_text()
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', text)[1])
    shown = dict(re.findall(r'<template id="answer-(\w+)">(.*?)</template>', text, re.DOTALL))
    (question,) = data["questions"]
    data["answers"] = {
        student: answer
        for answer in question["answers"]
        for student in STUDENTS
        if answer_text(student) in shown[answer["id"]]
    }
    return data


def saved(room, data, name="marks.json", made=1, comment="", **scores):
    marks = [
        data["answers"][student] | {"score": score, "comment": comment, "made": made}
        for student, score in scores.items()
    ]
    header = {field: data[field] for field in ("format", "assignment", "marker")}
    (room.root / name).write_text(json.dumps(header | {"marks": marks}))
    return name


def recorded(room, student):
    with room.course.gradebook() as gradebook:
        where = QUESTION, BAYES, PS1, student
        grade, comment = gradebook.find_grade(*where), gradebook.find_comment(*where)
        return grade.manual_score, comment.manual_comment, grade.needs_manual_grade


UNMARKED = None, None, True


@pytest.fixture
def data(graded):
    graded.run("mark", "ps1")
    return page_data(graded)


def test_a_penalty_that_a_mark_moves_is_told_at_once(graded, data):
    graded.configure("c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2027-02-01'}")
    (graded.root / "submitted" / "ada" / PS1 / "timestamp.txt").write_text("2027-02-02 10:00")
    graded.export()
    assert "late penalty" in graded.run("mark", "ps1", saved(graded, data, ada=2))
    assert "late penalty" not in graded.run("export", "-o", "grades.csv")


def test_marks_reach_the_gradebook_and_a_correction_is_logged(graded, data):
    before = graded.export()["ada"]
    output = graded.run("mark", "ps1", saved(graded, data, comment="Good.", ada=2, tom=0))
    assert "2 entered, 2 still to mark" in output
    assert recorded(graded, "ada") == (2, "Good.", False)
    after = graded.export()["ada"]
    assert (after["status"], float(after["score"])) == ("graded", float(before["score"]) + 2)
    assert "0 entered, 2 known already" in graded.run("mark", "ps1", "marks.json")

    later = saved(graded, data, "later.json", made=2, ada=3)
    assert f"{QUESTION}: 2 -> 3 (marked by marker)" in graded.run("mark", "ps1", later)
    graded.run("mark", "ps1", "marks.json")
    assert recorded(graded, "ada") == (3, None, False)
    assert "2 -> 3" in graded.run("history")

    graded.mark("ada", 1)
    graded.run("mark", "ps1", later, "marks.json")
    assert recorded(graded, "ada")[0] == 1, "reading a file again must not undo the formgrader"


def test_shares_are_even_and_stay_put(graded):
    graded.run("mark", "ps1", "--markers", "ann, bo")
    ann, bo = page_data(graded, "ann"), page_data(graded, "bo")
    assert len(ann["answers"]) == len(bo["answers"]) == 2
    assert ann["answers"].keys() | bo["answers"].keys() == set(STUDENTS)
    graded.run("mark", "ps1", saved(graded, ann, **dict.fromkeys(ann["answers"], 1)))
    graded.run("mark", "ps1")
    assert page_data(graded, "bo")["answers"] == bo["answers"]
    assert page_data(graded, "ann") == ann, "she may have a correction to save"
    assert "shared out anew" in graded.run("mark", "ps1", "--markers", "cy")
    assert page_data(graded, "cy")["answers"].keys() == bo["answers"].keys()


def test_no_name_is_in_the_pages_source(graded, data):
    text = (graded.root / "marking" / PS1 / "marker.html").read_text()
    text = re.sub(r"(?s)<script>/\*!.*?</script>", "", text)  # the libraries, with their authors
    words = set(re.findall(r"[^\W_]+", re.sub(r"base64,[^\"]*", "", text).casefold()))
    assert not words & {"ada", "lovelace", "grace", "hopper", "zoe", "müller", "tom", "example"}
    assert "By Bayes' rule, says [name]" in text


@pytest.mark.parametrize("score", [3.5, -1, float("nan"), float("inf"), 10**400, None])
def test_a_mark_out_of_range_is_refused_by_name(graded, data, score):
    file = saved(graded, data, comment="Hm.", ada=score, tom=1)
    assert f"Ada Lovelace (ada), {QUESTION}: marker " in graded.run("mark", "ps1", file, status=1)
    assert (recorded(graded, "ada"), recorded(graded, "tom")[0]) == (UNMARKED, 1)


def test_conflicts_are_refused_by_name(graded, data):
    graded.mark("ada", 1)
    mine = saved(graded, data, ada=2, tom=2, zoe=3)
    theirs = saved(graded, data | {"marker": "bo"}, "bo.json", tom=1, zoe=3)
    output = graded.run("mark", "ps1", mine, theirs, status=1)
    assert re.search(r"Ada Lovelace.*entered since \(score: 1\)", output)
    assert re.search("Tom Bayes.*marker gave 2 and bo gave 1", output)
    assert [recorded(graded, s)[0] for s in ("ada", "tom", "zoe")] == [1, None, 3]
    assert "1 -> 2" in graded.run("mark", "ps1", mine, "--overwrite")
    assert "Tom Bayes" in graded.run("mark", "ps1", theirs, status=1)


def test_an_answer_that_changed_is_refused_before_and_after_grading(graded, data):
    file = saved(graded, data, ada=3)
    hand_in(graded, "ada", "I have thought again.")
    assert "hand-in changed" in graded.run("mark", "ps1", file, status=1)
    graded.grade()
    output = graded.run("mark", "ps1", file, "--overwrite", status=1)
    assert re.search("Ada Lovelace.*answer has changed", output)
    assert recorded(graded, "ada") == UNMARKED


def test_a_mark_out_of_other_points_is_refused(graded, data):
    with graded.editing(BAYES) as notebook:
        for cell in notebook["cells"]:
            if cell["metadata"].get("nbgrader", {}).get("grade_id") == QUESTION:
                cell["metadata"]["nbgrader"]["points"] = 6
    graded.run("release", "ps1")
    graded.grade()
    output = graded.run("mark", "ps1", saved(graded, data, ada=3), status=1)
    assert "and it is now 6" in output
    assert "does not add up to 6" in graded.run("mark", "ps1")


def test_a_groups_answer_is_marked_once_and_is_no_pair(graded):
    for student in ("grace", "tom"):
        shutil.rmtree(graded.root / "submitted" / student)
        shutil.copytree(graded.root / "submitted/ada", graded.root / "submitted" / student)
    with graded.course.gradebook() as gradebook:
        save_groups(gradebook.db, PS1, {"engines": ["ada", "grace"]})
        gradebook.db.commit()
    graded.grade()
    assert "3 to mark" in graded.run("mark", "ps1")
    data = page_data(graded)
    every = [data["questions"][0]["answers"][n] | {"points": 3} for n in range(3)]
    data["answers"] = dict(zip("abc", every, strict=True))
    graded.run("mark", "ps1", saved(graded, data, a=1, b=2, c=3))
    scores = {student: recorded(graded, student)[0] for student in STUDENTS}
    assert scores["ada"] == scores["grace"]
    assert set(scores.values()) == {1, 2, 3}
    graded.run("report")
    report = (graded.root / "reports" / f"{PS1}.html").read_text()
    assert "alike (1)" in report
    assert "<b>Ada Lovelace (ada), Grace Hopper (grace)</b> and <b>Tom Bayes (tom)</b>" in report


def test_an_adjusted_score_is_left_alone(graded, data):
    graded.run("adjust", "void", "ps1", QUESTION, "--reason", "It was unclear")
    assert "Not needed (1)" in graded.run("mark", "ps1", saved(graded, data, ada=0), "--overwrite")
    assert recorded(graded, "ada")[0] == 3


def test_a_bad_file_gets_one_line_and_changes_nothing(graded, data):
    good = saved(graded, data, ada=2)
    text = (graded.root / good).read_text()
    other_class = text.replace(data["answers"]["ada"]["id"], "0" * 32)
    wrong_types = [text.replace('"score": 2', f'"score": {s}') for s in ('"2"', "true")]
    for bad in ("", "[]", "<html>", text[:-9], text.replace(PS1, "ps2"), other_class, *wrong_types):
        (graded.root / "bad.json").write_text(bad)
        output = graded.run("mark", "ps1", good, "bad.json", status=1)
        assert output.startswith("Error: bad.json") and output.count("\n") == 1
    for markers in ("../up", "ann,Ann", ""):
        assert graded.run("mark", "ps1", "--markers", markers, status=1).count("\n") == 1
    assert recorded(graded, "ada") == UNMARKED


def test_a_rubric_is_read_as_people_write_it():
    text = (
        "Because.\n\n## Rubric\n\n* 1 point: one\n  and more\n- **1.5 points**, two: so\n\nA note."
    )
    model, lines = split_rubric(text)
    assert lines == [(1, "one and more"), (1.5, "two: so")]
    assert model.split() == ["Because.", "A", "note."]
