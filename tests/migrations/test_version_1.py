"""What users stored with version 1 opens whole.

fixtures/version1.tar.xz was made by commit c40eadb. It holds a graded course folder with marks,
comments, dates, the `odds` exercise of the docs and a replaced exercise; that folder's export; and
a learner's copy of two lessons.
"""

import errno
import json
import shutil

import pytest

from bayes_course import migrations
from bayes_course.editions.content import content
from bayes_course.exercises import catalogue
from bayes_course.files import write_whole
from bayes_course.places import TEMPLATE
from tests.classroom import BAYES, MARGINALS, PS1, run_command

FIXTURE = "version1.tar.xz"


def test_a_course_folder_gives_the_same_export_and_goes_on_working(old, export):
    assert old.export() == export
    assert "points off" in export["ada"]["note"]
    old.run("feedback")
    page = (old.root / "feedback" / "ada" / PS1 / "feedback.html").read_text()
    assert "Nearly." in page
    assert "odds against" in page

    exercises = catalogue(old.root)
    assert exercises["sum_out"].hints[0] == "Our own hint."
    assert {"odds", "marginal"} <= exercises.keys()

    assert "0 graded, 4 unchanged" in old.grade()
    assert old.export() == export

    # A student who still holds the old release hands in late.
    old.hand_in_on_time("late")
    assert "1 graded, 4 unchanged" in old.grade()
    rows = old.export()
    assert float(rows.pop("late")["score"]) == float(export["alan"]["score"])
    assert rows == export

    before = old.export()
    old.run("release")
    assert old.export() == before
    assert "Recorded scores that changed" not in old.run("grade", "--force", "-j1")
    assert old.export() == before


def test_a_time_with_no_zone_stays_in_utc(old):
    (old.root / "submitted" / "ada" / PS1 / "timestamp.txt").write_text("2027-02-03 00:30:00")
    old.configure(
        "c.Deadlines.timezone = 'America/New_York'", "c.Deadlines.due = {'ps1': '2027-02-01 20:00'}"
    )
    assert "Up to a day late" in old.export()["ada"]["note"]


def test_a_late_mark_with_no_time_still_counts_as_a_day(old):
    folder = old.root / "submitted" / "ada" / PS1
    (folder / "timestamp.txt").unlink()
    (folder / "late.txt").write_text("The LMS marked this hand-in late.\n")
    assert "Up to a day late: 1.9 points off" in old.export()["ada"]["note"]


@pytest.mark.parametrize("cut_at", ["migration-2", "solutions_lib/beta.py", "late.txt", "format-3"])
def test_a_migration_that_was_cut_short_is_finished_by_the_next_run(
    old, export, monkeypatch, cut_at
):
    (old.root / "submitted" / "alan" / PS1 / "timestamp.txt").unlink()

    def fill_the_disk(path, content):
        if cut_at in str(path):
            raise OSError(errno.ENOSPC, "No space left on device")
        write_whole(path, content)

    with monkeypatch.context() as patched:
        patched.setattr(migrations, "write_whole", fill_the_disk)
        assert "No space" in old.run("history", status=1)
    assert old.export() == export
    assert content(old.root)["solutions_lib/beta.py"] == content(TEMPLATE)["solutions_lib/beta.py"]
    assert not list(old.root.glob(".migration*"))


def test_a_folder_that_version_2_left_half_upgraded_is_finished(old, export):
    (old.root / "exercises" / ".upgrading").touch()
    (old.root / "solutions_lib").mkdir()
    (old.root / "solutions_lib" / "__init__.py").write_text("from .bayes import")
    assert old.export() == export
    assert "0 graded, 4 unchanged" in old.grade()


def test_it_migrates_once(old):
    old.run("status")
    config = old.root / "nbgrader_config.py"
    config.write_text(config.read_text().replace("c.GenerateFeedback", "# c.Generate"))
    edited = config.read_text()
    old.run("history")
    assert config.read_text() == edited


def test_an_edit_that_was_never_released_is_not_taken_for_the_release(old, export):
    with old.editing(MARGINALS) as source:
        source["cells"] = source["cells"][:8]
    assert "has no frozen release" in old.run("grade", status=1)
    assert old.export() == export


def test_nbgraders_commands_work_with_the_old_config(old, export):
    old.nbgrader("autograde", PS1)
    old.nbgrader("generate_feedback", PS1)
    assert (old.root / "feedback" / "ada" / PS1 / "feedback.html").exists()
    assert old.export() == export


def test_a_learners_copy_is_checked_as_it_is(stored):
    output = run_command(stored, "check", "copy", status=1)
    assert "You summed over" in output
    assert "4 of 10 exercises pass" in output


def test_an_old_release_is_graded_by_a_newer_one(old, export):
    held = old.files()
    with old.editing(BAYES) as source:
        for cell in source["cells"]:
            if not cell["metadata"].get("nbgrader"):
                cell["source"] = "".join(cell["source"]) + "\n# reworded"
    shutil.rmtree(old.root / "submitted" / "pdf")
    old.run("release")
    assert json.loads(held[f"{BAYES}.ipynb"]) != old.solved(BAYES)
    old.hand_in_on_time("late", held)
    old.grade()
    assert old.export()["late"]["score"] == export["alan"]["score"]
