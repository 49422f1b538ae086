"""A copy of a course makes up nothing that it lacks."""

import re
import shutil
import subprocess

import pytest

from bayes_course.files import write_whole
from tests.classroom import Classroom, run_command
from tests.term.small_course import Sheet, SmallCourse


@pytest.fixture
def clone(room, tmp_path):
    for command in ("init -q", "add .", "-c user.name=A -c user.email=a@example.org commit -qm A"):
        subprocess.run(["git", *command.split()], cwd=room.root, check=True)
    subprocess.run(["git", "clone", "-q", room.root, tmp_path / "clone"], check=True)
    return Classroom(tmp_path / "clone")


def test_a_clone_refuses_until_it_has_the_secret_and_the_release(room, clone):
    clone.hand_in("ada")
    for command in ("release", "exam --versions 1 --questions 1"):
        assert "Bring .course_seed" in clone.run(*command.split(), status=1)
    assert not (clone.root / ".course_seed").exists()
    (clone.root / ".course_seed").write_text("7")
    assert "another course's secret" in clone.run("release", status=1)
    shutil.copy(room.root / ".course_seed", clone.root)
    assert "Bring .released/" in clone.run("grade", status=1)
    shutil.copytree(room.root / ".released", clone.root / ".released")
    assert "1 graded" in clone.grade()


def test_work_from_a_release_that_was_never_made_here_is_held_until_it_is_accepted(small, tmp_path):
    other = SmallCourse(shutil.copytree(small.root, tmp_path / "other"))
    small.hand_in_on_time("ada", small.answered())
    small.write_source(Sheet(double=3))
    small.run("release")
    other.write_source(Sheet(double=7))
    other.run("release")
    small.hand_in_on_time("bob", other.answered())
    told = small.grade()
    assert "1 graded" in told
    small.configure(f"c.Content.other_releases = [{re.search('add (.*) to c.Content', told)[1]}]")
    small.grade()
    assert {row["score"] for row in small.export().values()} == {"5.0"}


@pytest.mark.parametrize(
    "name",
    ["gradebook (conflicted copy).db", "gradebook-ARNOLD-PC.db", "gradebook.db.old-mac.conflict"],
)
def test_a_conflicted_copy_of_the_gradebook_stops_what_goes_out(small, name):
    small.hand_in_on_time("ada", small.answered())
    for each in (name, "gradebook-backup.db"):
        shutil.copy(small.root / "gradebook.db", small.root / each)
    for command in ("export -o grades.csv", "feedback"):
        assert small.run(*command.split(), status=1).startswith(f"Error: {name} may be")
    assert name in small.run("status")
    (small.root / name).unlink()
    assert "ada" in small.export()


def test_an_init_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    def interrupt(path, *content, **options):
        if path.name == "lessons.zip":
            raise KeyboardInterrupt
        write_whole(path, *content, **options)

    with monkeypatch.context() as patched:
        patched.setattr("bayes_course.files.write_whole", interrupt)
        run_command(tmp_path, "init", "course", status=1)
    assert "cut short" in run_command(tmp_path / "course", "status", status=1)
    run_command(tmp_path, "init", "course")
    assert "not released" in run_command(tmp_path / "course", "status")
