"""Each exception takes effect, lasts, is shown, and can be taken back exactly."""

import contextlib
import sqlite3

import pytest

from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, written_id
from tests.lms import downloads as lms

WHY = "--reason", "Agreed <in> class"


def scores(room):
    return {s: float(r["score"]) if r["score"] else r["status"] for s, r in room.export().items()}


def rows(room, *tables):
    with contextlib.closing(sqlite3.connect(room.root / "gradebook.db")) as database:
        return [sorted(database.execute(f"SELECT * FROM {t}"), key=repr) for t in tables]


def state(room):
    exported = room.export()
    return exported, rows(room, "grade", "submitted_notebook", "submitted_assignment")


def in_formgrader(room, student):
    with room.course.gradebook() as gradebook:
        submission = gradebook.find_submission(PS1, student)
        return submission.score - submission.late_submission_penalty


def points(room, grade_id="test_marginal"):
    return cell(room.blank(MARGINALS), grade_id)["metadata"]["nbgrader"]["points"]


def test_each_kind_takes_effect_lasts_and_is_undone_exactly(term):
    before, was = state(term), scores(term)
    term.run("adjust", "void", "ps1", "marginal", *WHY)
    term.run("adjust", "score", "ps1", "ada", 0.5, "-e", written_id(term.blank(BAYES)), *WHY)
    term.run("adjust", "waive", "ps1", "bob", *WHY)
    term.run("adjust", "score", "ps1", "cy", 7, *WHY)
    term.run("adjust", "excuse", "ps1", "Di Ray", *WHY)
    now = scores(term)
    with term.course.gradebook() as gradebook:
        on_time = gradebook.find_submission(PS1, "bob").score
    assert was["bob"] == pytest.approx(0.8 * on_time)
    assert now == {"ada": on_time + 0.5, "bob": on_time, "cy": 7, "di": "excused"}
    assert [in_formgrader(term, s) for s in ("ada", "bob")] == [now["ada"], now["bob"]]

    term.run("release", "ps1")
    term.run("grade", "--force", "--jobs", 1)
    assert scores(term) == now
    assert all("Agreed <in> class." in row["note"] for row in term.export().values())
    term.run("feedback")
    for student in now:
        page = (term.root / "feedback" / student / PS1 / "feedback.html").read_text()
        assert "Agreed &lt;in&gt; class" in page
    assert len(term.run("adjust", "list").splitlines()) == 5
    history = term.run("history")
    assert all(f"adjustment {number}." in history for number in range(1, 6))
    assert "cy, ps1_probability: none -> 7" in history

    for number in (3, 1, 5, 2, 4):
        term.run("adjust", "undo", number)
    assert state(term) == before
    assert "no adjustments" in term.run("adjust", "list")


def test_a_void_reaches_later_work_and_follows_the_release(term):
    was, worth = scores(term), points(term)
    term.run("adjust", "void", "ps1", "marginal", *WHY)
    full = scores(term)["ada"]
    assert full > was["ada"]
    term.hand_in_on_time("eve", marginal=WRONG_MARGINAL)
    with term.editing(MARGINALS) as notebook:
        cell(notebook, "test_marginal")["metadata"]["nbgrader"]["points"] = worth + 3
    term.run("release", "ps1")
    term.grade()
    assert (scores(term)["ada"], scores(term)["eve"]) == (full + 3, full + 2)
    term.run("adjust", "undo", 1)
    assert scores(term)["eve"] == scores(term)["ada"] - 1 < full


def test_a_voided_exercise_can_be_removed_but_not_a_mark_beneath_one(term):
    written = written_id(term.blank(BAYES))
    term.run("adjust", "void", "ps1", written, *WHY)
    assert term.export()["bob"]["status"] == "graded"
    with term.editing(BAYES) as notebook:
        notebook["cells"].remove(cell(notebook, written))
    assert "manual scores" in term.run("release", "ps1", status=1)
    term.mark("ada", None)
    term.run("release", "ps1")
    term.grade()
    assert "voided" not in term.export()["ada"]["note"]
    term.run("adjust", "undo", 1)


def test_a_mark_entered_over_an_adjustment_waits_beneath_it(term):
    was = scores(term)["ada"]
    term.run("adjust", "score", "ps1", "ada", 0, "-e", written_id(term.blank(BAYES)), *WHY)
    term.mark("ada", 2)
    assert scores(term)["ada"] == was - 1
    term.run("adjust", "undo", 1)
    assert scores(term)["ada"] == was + 1


def test_the_later_of_two_holds_and_a_drop_outranks_both(term):
    term.run("adjust", "score", "ps1", "bob", 5, *WHY)
    assert "adjustment 1 already" in term.run("adjust", "score", "ps1", "bob", 5, *WHY, status=1)
    term.run("adjust", "drop", "bob", *WHY)
    term.run("adjust", "excuse", "ps1", "bob", *WHY)
    assert "replaces" in term.run("adjust", "list").splitlines()[0]
    for number, expected in ((2, "dropped"), (3, "excused"), (1, 5)):
        assert scores(term)["bob"] == expected
        term.run("adjust", "undo", number)


def test_a_whole_score_is_held_when_the_maximum_changes(term):
    term.run("adjust", "score", "ps1", "di", 5, *WHY)
    with term.editing(MARGINALS) as notebook:
        cell(notebook, "test_marginal")["metadata"]["nbgrader"]["points"] += 1
    term.run("release", "ps1")
    assert "the maximum is now" in term.export()["di"]["note"]
    term.run("adjust", "score", "ps1", "di", 5, *WHY)
    assert scores(term)["di"] == 5


def test_set_lateness_is_final_and_settles_an_unknown_time(term):
    two_days = scores(term)["bob"]
    (term.root / "submitted/bob" / PS1 / "timestamp.txt").write_text("01.05.2027 10:00")
    term.configure("c.Deadlines.extensions = {'ps1': {'bob': '2027-02-02'}}")
    assert scores(term)["bob"] == "not_graded"
    term.run("adjust", "late", "ps1", "bob", 2, *WHY)
    assert scores(term)["bob"] == two_days


def test_extensions_under_both_names_of_an_assignment_all_count(term):
    both = {PS1: {"bob": "2027-02-04"}, "ps1": {"ada": "2027-02-04", "bob": "2027-02-02"}}
    term.configure(f"c.Deadlines.extensions = {both}")
    assert "late" not in term.export()["bob"]["note"]


def test_a_new_hand_in_names_the_score_that_was_set_for_the_old_one(term):
    def collect(day, **answers):
        files = term.files(**answers)
        return lms.collect(term, {lms.blackboard(lms.ZOE, n, day): c for n, c in files.items()})

    collect(1, marginal=WRONG_MARGINAL)
    term.grade()
    term.run("adjust", "void", "ps1", written_id(term.blank(BAYES)), *WHY)
    term.run("adjust", "score", "ps1", "zoe", 0, "-e", "marginal", *WHY)
    assert "adjust undo" not in collect(1, marginal=WRONG_MARGINAL)
    said = collect(2)
    assert "adjust undo" in said and "2. zoe, ps1_probability: The score for marginal" in said
    assert "voided" not in said


def test_a_chosen_attempt_counts_with_its_own_time_through_later_downloads(term):
    def collect(day, **answers):
        files = term.files(**answers)
        lms.collect(term, {lms.blackboard(lms.ZOE, n, day): c for n, c in files.items()})

    def regraded():
        term.grade()
        return scores(term)["zoe"]

    was = scores(term)
    collect(1, marginal=WRONG_MARGINAL)
    collect(3)
    assert regraded() == was["bob"]
    listed = term.run("adjust", "attempt", "ps1", "zoe").splitlines()
    assert "2027-02-01" in listed[0] and "(counts)" in listed[1]
    assert "grade ps1" in term.run("adjust", "attempt", "ps1", "zoe", 1, *WHY)
    assert scores(term)["zoe"] == "not_graded"
    assert regraded() == was["ada"] - 1
    term.run("adjust", "attempt", "ps1", "zoe", 2, *WHY)
    collect(6, marginal="def marginal(joint, keep):\n    return 0")
    assert regraded() == was["bob"]
    term.run("adjust", "undo", 2)
    assert regraded() == was["ada"] - 1
    term.run("adjust", "undo", 1)
    assert regraded() < was["bob"] and "5 days late" in term.export()["zoe"]["note"]
    assert not list(term.root.rglob(".chosen*"))


def test_a_chosen_attempt_that_is_gone_holds_the_student(term):
    term.run("adjust", "attempt", "ps1", "bob", 1, *WHY)
    term.hand_in("bob")
    assert "no longer in submitted/" in term.export()["bob"]["note"]
    assert scores(term)["bob"] == "not_graded"


def test_bad_input_gets_one_line_and_changes_nothing(term):
    before, logs = state(term), rows(term, "bayes_course_history", "bayes_course_adjustment")
    refusals = {
        "void ps1 marginl -r x": "Did you mean marginal?",
        "void ps9 marginal -r x": "no assignment",
        "excuse ps1 ada": "--reason",
        "excuse ps1 adda -r x": "Did you mean ada?",
        "score ps1 ada -1 -r x": "from 0 to",
        "score ps1 ada nan -r x": "from 0 to",
        "score ps1 ada 999 -r x": "from 0 to",
        "score ps1 ada 7,5 -r x": "not a valid",
        "score ps1 ada 9 -e marginal -r x": "from 0 to",
        "score ps1 cy 1 -e marginal -r x": "no graded work",
        "waive ps1 di -r x": "handed in nothing",
        "late ps1 ada inf -r x": "from 0 to",
        "attempt ps1 ada 2 -r x": "from 1 to 1",
        "attempt ps1 ada -r x": "number",
        "undo 1": "no adjustment 1",
    }
    for typed, expected in refusals.items():
        (line,) = term.run("adjust", *typed.split(), status=1).splitlines()
        assert expected in line
    assert state(term) == before
    assert rows(term, "bayes_course_history", "bayes_course_adjustment") == logs


def test_going_back_to_the_answer_that_was_marked_needs_no_second_look(term):
    def status():
        term.grade()
        return term.export()["zoe"]["status"]

    for day, answer in enumerate(["First.", "Second."], 1):
        files = term.files(**{written_id(term.blank(BAYES)): answer})
        lms.collect(term, {lms.blackboard(lms.ZOE, n, day): c for n, c in files.items()})
        assert status() == "awaiting_manual"
        if day == 1:
            term.mark("zoe", 2)
    term.run("adjust", "attempt", "ps1", "zoe", 1, *WHY)
    assert status() == "graded"
