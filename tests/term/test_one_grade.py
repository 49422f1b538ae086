"""Every command, and the formgrader, has the same grade for a student."""

import re

import pytest
from nbgrader.apps import NbGraderAPI

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE
from tests.lms.test_lateness import give


def on_canvas(room, student, late=True, serial=9000, **answers):
    files = {lms.canvas(student, n, late, serial): c for n, c in room.answered(**answers).items()}
    return lms.collect(room, files, lms.canvas_sheet())


def enter(room, student, score, cell="essay"):
    """As the formgrader does. Returns the total that nbgrader then has."""
    with room.course.gradebook() as gradebook:
        grade = gradebook.find_grade(cell, "first", PS1, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        gradebook.db.commit()
        submission = gradebook.find_submission(PS1, student)
        return submission.score - submission.late_submission_penalty


def test_a_time_goes_to_the_attempt_that_counts(small):
    on_canvas(small, ADA)
    on_canvas(small, ADA, serial=9001, guess=2)
    small.run("adjust", "attempt", "ps1", "ada_l", 1, "-r", "Asked")
    give(small, ["ada_l", "2027-02-01 10:00", ""])
    small.grade()
    enter(small, "ada_l", 3)
    assert small.export()["ada_l"]["score"] == "7.0"
    small.run("adjust", "undo", 1)
    assert "Marked late by the LMS, with no time" in small.grade()


@pytest.mark.parametrize("time", ["12.00", "1200", "12"])
def test_a_due_time_with_no_colon_is_refused(small, time):
    small.configure(f"c.Deadlines.due = {{'ps1': '2027-02-01 {time}'}}")
    assert "has no clear time of day" in small.run("status", status=1)


def test_a_score_that_was_typed_for_code_that_then_changed_is_named(small):
    on_canvas(small, ADA, late=False, double="wrong")
    small.grade()
    enter(small, "ada_l", 3)
    enter(small, "ada_l", 1, "test_double")
    on_canvas(small, ADA, late=False, serial=9001)
    small.grade()
    told = small.run("status")
    assert "bayes-course mark" not in told
    assert "manual score for test_double" in told and "test_double" in small.run("mark", "ps1")
    small.run(*re.search("`bayes-course (adjust.*?)`", told)[1].replace("POINTS", "2").split())
    assert [small.export()["ada_l"][column] for column in ("status", "score")] == ["graded", "7.0"]


def test_grade_and_status_count_the_same_students_as_held(small):
    on_canvas(small, ADA)
    on_canvas(small, ZOE, late=False)
    small.hand_in("pdf", {"work.pdf": b"%PDF"})
    told = small.grade()
    assert "1 graded, 0 unchanged" in told
    assert "Held back (2)" in told and "Held back (2)" in small.run("status")


def test_the_penalty_follows_a_mark_in_the_formgrader_at_once(small):
    on_canvas(small, ADA)
    give(small, ["ada_l", "", "5"])
    small.grade()
    assert enter(small, "ada_l", 3) == float(small.export()["ada_l"]["score"]) == 3.5


def test_days_late_outlast_the_hand_ins_folder(small):
    on_canvas(small, ADA)
    give(small, ["ada_l", "", "5"])
    small.grade()
    (small.root / "submitted").rename(small.root / "archived")
    assert small.export()["ada_l"]["score"] == "2.0"


def test_a_record_that_a_student_sent_through_the_exchange_stops_nobody(small):
    small.hand_in_on_time("ada", small.answered() | {".attempt.json": b'{"days_late": "none"}'})
    small.grade()
    assert small.export()["ada"]["score"] == "4.0"


def test_the_formgrader_lists_work_with_given_days_as_graded(small):
    on_canvas(small, ADA)
    give(small, ["ada_l", "", "5"])
    small.grade()
    course = small.course
    (row,) = NbGraderAPI(course.directory, config=course.config).get_submissions(PS1)
    assert (row["autograded"], row["score"]) == (True, 4)


def test_a_member_who_joins_the_group_later_gets_the_time_that_was_given(small):
    files = {lms.canvas(ADA, name, late=True): c for name, c in small.answered().items()}
    lms.collect(small, files, lms.canvas_sheet(), times=[["id", "days"], ["ada_l", 5]])
    lms.collect(small, files, groups=[["id", "group"], ["ada_l", "A"], ["zoe", "A"]])
    small.grade()
    assert [small.export()[student]["score"] for student in ("ada_l", "zoe")] == ["2.0", "2.0"]


def test_teams_that_passed_for_students_give_their_members_no_zero(room):
    lms.collect(room, {"Red Owls_103_assignsubmission_file/a.ipynb": "x"})
    lms.collect(room, {lms.folders(ADA, "a.ipynb"): "a"}, lms.plain_roster(), "ps2")
    assert "zoe: No total" in room.run("export", "ps1", "--totals", "-o", "totals.csv")
    assert "may be a team's" in room.run("feedback", "ps1", "--zip", "back.zip", status=1)
