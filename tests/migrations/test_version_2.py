"""What users stored with version 2 opens whole.

fixtures/version2.tar.xz was made by commit 019c778. It holds a course collected from Canvas, with
late marks, given times, a group, a chosen attempt, an emailed hand-in, marks and adjustments; that
folder's exports and history; and a learner's copy of two lessons.
"""

import contextlib
import shutil
import sqlite3

import pytest

from bayes_course.learner.working_copy import prepare
from bayes_course.migrations import format_3
from tests.classroom import MARGINALS, PS1, run_command

FIXTURE = "version2.tar.xz"


def test_a_course_folder_gives_the_same_grades_and_goes_on_working(stored, old, export):
    gradebook = (old.root / "gradebook.db").read_bytes()
    assert old.export() == export
    assert (old.root / "gradebook.db.before-format-3").read_bytes() == gradebook
    old.run("export", "--by-exercise", "-o", "exercises.csv")
    assert (old.root / "exercises.csv").read_text() == (stored / "by_exercise.csv").read_text()
    assert "0 graded, 7 unchanged" in old.grade()
    old.run("release")
    old.run("grade", "--force", "-j1")
    assert "with 5 pages" in old.run("feedback", "--zip", "back.zip")
    assert (old.export(), old.run("history")) == (export, (stored / "history.txt").read_text())


def test_its_adjustments_can_be_undone(old):
    for number in (2, 4):  # Ada's chosen attempt, and the score over Flo's mark of 2
        old.run("adjust", "undo", number)
    old.grade()
    rows = old.export()
    assert "Marked late by the LMS" in rows["ada"]["note"]
    assert rows["flo"]["score"] == "4.0"


def test_a_gradebook_is_migrated_whole_or_not_at_all(old, export, monkeypatch):
    before = (old.root / "gradebook.db").read_bytes()
    with monkeypatch.context() as patched:
        patched.setattr(format_3, "_STATEMENTS", [*format_3._STATEMENTS, "SELECT nothing"])
        old.run("status", status=1)
    assert (old.root / "gradebook.db").read_bytes() == before
    assert old.export() == export


@pytest.mark.parametrize("lost", ["the stamp", "the gradebook"])
def test_a_part_that_is_restored_from_before_is_migrated_again(old, export, lost):
    old.run("status")
    if lost == "the stamp":
        (old.root / ".course.json").unlink()
    else:
        shutil.copy(old.root / "gradebook.db.before-format-3", old.root / "gradebook.db")
    assert old.export() == export


def test_a_clone_of_it_makes_up_no_secret(old):
    for name in (".released", "release", "submitted", "autograded"):
        shutil.rmtree(old.root / name)
    for name in (".course_seed", "gradebook.db"):
        (old.root / name).unlink()
    assert "without its secret" in old.run("release", status=1)


def test_its_stamp_knows_its_secret_at_once(old):
    old.run("status")
    (old.root / ".course_seed").write_text("7")
    assert "another course's secret" in old.run("release", status=1)


def test_work_that_was_collected_from_a_folder_stays_on_time_in_a_moodle_course(old, export):
    with contextlib.closing(sqlite3.connect(old.root / "gradebook.db")) as database, database:
        database.execute(f"INSERT INTO bayes_course_participant VALUES ('{PS1}', '7', 'gus')")
        database.execute(
            "INSERT INTO bayes_course_collected (assignment, student, system, digest, serial, reply) "
            f"VALUES ('{PS1}', 'gus', 'a folder for each student', '', 0, '')"
        )
    assert old.export() == export


def test_a_later_format_is_refused(old):
    (old.root / ".course.json").write_text('{"format": 99, "new": 1}')
    assert "later bayes-course" in old.run("status", status=1)


def test_a_learners_copy_is_checked_as_it_is_and_keeps_its_work(stored, released):
    mine = stored / "copy" / PS1 / f"{MARGINALS}.ipynb"
    work, before = mine.read_bytes(), run_command(stored, "check", "copy", status=1)
    assert "You summed over" in before
    prepare(stored / "copy", course=released.root)
    assert mine.read_bytes() == work
    assert "You summed over" in run_command(stored, "check", mine, status=1)
