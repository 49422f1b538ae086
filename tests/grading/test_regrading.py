"""What instructors do between one run and the next."""

import json
import sqlite3
import subprocess
import threading

import pytest

from tests.classroom import (
    BAYES,
    COMMAND,
    MARGINALS,
    PS1,
    WRONG_MARGINAL,
    cell,
    code,
    labelled,
    place,
    written_id,
)


def score(room, student="ada"):
    return float(room.export()[student]["score"])


def written_at(room):
    return {path: path.stat().st_mtime_ns for path in room.root.glob("autograded/*/*/*.ipynb")}


def rewritten(room, before):
    return {(p.parts[-3], p.stem) for p, time in written_at(room).items() if before.get(p) != time}


def test_a_clean_run_prints_progress_and_a_summary_and_no_warning(room):
    room.hand_in("ada")
    room.hand_in("grace")
    done = subprocess.run([*COMMAND, "grade"], cwd=room.root, capture_output=True, text=True)
    assert done.stderr == ""
    progress, summary = done.stdout.splitlines()
    assert "2/2" in progress
    assert summary == f"{PS1}: 2 graded, 0 unchanged."


def test_only_the_notebook_that_was_handed_in_again_is_graded_again(graded):
    before, old = written_at(graded), score(graded)
    assert "0 graded, 2 unchanged" in graded.grade()
    graded.hand_in("ada")
    assert graded.export()["ada"]["status"] == "not_graded"
    graded.grade()
    assert rewritten(graded, before) == {("ada", MARGINALS)}
    assert (score(graded), graded.export()["ada"]["status"]) == (old + 3, "graded")


def test_a_changed_written_answer_keeps_its_score_but_is_looked_at_again(graded):
    old = score(graded)
    graded.hand_in("ada", marginal=WRONG_MARGINAL, **{written_id(graded.blank(BAYES)): "New."})
    graded.grade()
    assert (score(graded), graded.export()["ada"]["status"]) == (old, "awaiting_manual")


def test_changed_points_regrade_that_notebook_and_keep_manual_work(graded):
    before, old = written_at(graded), score(graded)
    with graded.editing(MARGINALS) as source:
        cell(source, "test_sum_out")["metadata"]["nbgrader"]["points"] = 5
    graded.run("release", PS1)
    assert graded.export()["ada"]["score"] == ""
    graded.grade()
    assert rewritten(graded, before) == {("ada", MARGINALS), ("grace", MARGINALS)}
    assert score(graded) == old + 4
    graded.run("feedback")
    page = (graded.root / "feedback" / "ada" / PS1 / "feedback.html").read_text()
    assert "5 / 5" in page
    assert "Nearly." in page


def test_a_changed_reference_regrades_what_it_affects(graded):
    before = written_at(graded)
    with open(graded.root / "exercises" / f"n{MARGINALS}.py", "a") as declarations:
        declarations.write(
            "from dataclasses import replace\n"
            "other = replace(marginal, reference=lambda joint, keep: joint.sum(axis=keep))\n"
            "EXERCISES = [other if e is marginal else e for e in EXERCISES]"
        )
    with graded.editing(MARGINALS) as source:
        cell(source, "marginal")["source"] = WRONG_MARGINAL
    graded.run("release", PS1)
    graded.grade()
    assert {notebook for _, notebook in rewritten(graded, before)} == {MARGINALS}
    scores = graded.cell_scores()
    assert [scores[s, MARGINALS, "test_marginal"] for s in ("ada", "grace")] == [3, 0]


def test_a_cell_and_a_notebook_may_be_added_after_grading_began(graded):
    old = score(graded)
    with graded.editing(MARGINALS) as source:
        test = cell(source, "test_sum_out")
        labels = test["metadata"]["nbgrader"] | {"grade_id": "extra", "points": 2}
        added = code("assert sum_out(weather, 0)[1] == 0.4") | {
            "metadata": {"nbgrader": labels},
            "id": "e",
        }
        source["cells"].insert(place(source, "test_sum_out"), added)
    extra = source | {"cells": [added | {"source": "assert answer", "id": "f"}]}
    extra["cells"].insert(0, labelled(code("answer = 1"), "answer", solution=True))
    (graded.root / "source" / PS1 / "99_extra.ipynb").write_text(json.dumps(extra))
    graded.run("release", PS1)
    assert "an earlier release, without 99_extra" in graded.grade()
    graded.run("adjust", "settle", PS1, 0, "-r", "The new zip was posted")
    assert score(graded) == old + 2
    assert "No readable notebook for 99_extra" in graded.export()["ada"]["note"]


def test_removing_a_cell_that_was_marked_by_hand_is_refused_and_nothing_is_lost(graded):
    released, scores = graded.blank(BAYES), graded.cell_scores()
    with graded.editing(BAYES) as source:
        del source["cells"][place(source, written_id(source))]
    assert "has manual scores or comments" in graded.run("release", status=1)
    assert (graded.blank(BAYES), graded.cell_scores()) == (released, scores)


def test_the_penalty_follows_the_deadline_and_extensions(graded):
    full = score(graded)
    stamp = graded.root / "submitted" / "ada" / PS1 / "timestamp.txt"
    stamp.write_text("2027-02-03 04:00:00 UTC")
    config = graded.root / "nbgrader_config.py"
    graded.configure("c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2027-02-01'}")
    assert score(graded) == pytest.approx(0.8 * full)
    graded.configure("c.Deadlines.timezone = 'America/New_York'")
    assert score(graded) == pytest.approx(0.9 * full)
    assert "Up to a day late" in graded.export()["ada"]["note"]
    without_extension = config.read_text()
    graded.configure("c.Deadlines.extensions = {'ps1': {'ada': '2027-02-02 23:30'}}")
    assert score(graded) == full
    config.write_text(without_extension)
    graded.mark("ada", 3)
    assert score(graded) == pytest.approx(0.9 * (full + 1))
    stamp.unlink()
    assert "it did not come through the LMS" in graded.export()["ada"]["note"]
    stamp.write_text("2027-02-01 10:00")
    assert score(graded) == full + 1


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("due = {'ps9': '2027-02-01'}", "no assignment ps9"),
        ("due = {'ps1': '01/02/2027'}", "2027-02-01 23:59"),
        ("due = {'ps1': '2027-02-01'}; c.Deadlines.timezone = 'Mars'", "no zone"),
        ("extensions = {'ps1': {'ada': '2027-02-01'}}", "has no due date"),
        ("extensions = {'ps1': {'ada': '2027-02-02'}, 'ps1': {}}", "the extension of 'ada'"),
        ("extensions = {'ps1': {'ada': '2027-02-02'}}; c.Deadlines.extensions = {}", "of 'ada'"),
        (
            "due = {'ps1': '2027-02-01'}; c.Deadlines.extensions = {'ps1': {'adda': '2027-02-02'}}",
            "no student has the id 'adda'",
        ),
    ],
)
def test_a_deadline_that_cannot_be_right_is_refused(room, setting, cause):
    room.hand_in("ada")
    room.configure(f"c.Deadlines.{setting}")
    assert cause in room.run("grade", "--jobs", 1, status=1)


def test_a_second_run_says_why_it_cannot_start(room):
    room.hand_in("ada")
    with room.course.locked():
        assert "Another run" in room.run("grade", status=1)


def test_a_run_waits_while_the_formgrader_writes(graded):
    graded.hand_in("ada")
    database = sqlite3.connect(graded.root / "gradebook.db", check_same_thread=False)
    database.execute("UPDATE comment SET manual_comment = 'typed meanwhile'")
    threading.Timer(2, database.commit).start()
    assert "1 graded" in graded.grade()
    comments = database.execute("SELECT DISTINCT manual_comment FROM comment").fetchall()
    database.close()
    assert comments == [("typed meanwhile",)]


def test_a_new_photo_under_the_same_words_is_looked_at_again(room):
    files = room.files(**{written_id(room.blank(BAYES)): "![](tree.png)"})
    room.hand_in("ada", files | {"tree.png": b"first"})
    room.grade()
    room.mark("ada", 2)
    room.hand_in("ada", files | {"tree.png": b"second"})
    room.grade()
    assert room.export()["ada"]["status"] == "awaiting_manual"
