"""What the formgrader's buttons call, and nbgrader's exchange, give what our commands give."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from nbgrader.apps import NbGraderAPI

from tests.classroom import MARGINALS, PS1, WRONG_MARGINAL, Classroom, cell


@pytest.fixture
def buttons(graded):
    return NbGraderAPI(graded.course.directory, config=graded.course.config)


def tree(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_generate_makes_the_zip_and_freezes(graded, buttons):
    with graded.editing(MARGINALS) as source:
        cell(source, "test_sum_out")["metadata"]["nbgrader"]["points"] = 5
    before = float(graded.export()["grace"]["score"])
    assert buttons.generate_assignment(PS1)["success"]
    with zipfile.ZipFile(graded.root / "release" / f"{PS1}.zip") as archive:
        assert json.loads(archive.read(f"{PS1}/{MARGINALS}.ipynb")) == graded.blank(MARGINALS)
    assert cell(graded.blank(MARGINALS), "test_sum_out")["metadata"]["nbgrader"]["points"] == 5
    assert "sum_out: 1 -> 5" in buttons.autograde(PS1, "grace")["log"]
    assert float(graded.export()["grace"]["score"]) == before + 4


def test_a_refused_generate_leaves_the_release(graded, buttons):
    before = tree(graded.root / "release")
    with graded.editing(MARGINALS) as source:
        cell(source, "chance_of_sun")["source"] = "chance_of_sun = 0"
    assert "fails chance_of_sun" in buttons.generate_assignment(PS1)["log"]
    assert tree(graded.root / "release") == before


def test_generate_feedback_writes_our_page_with_the_settings_on_disk(graded, buttons):
    (graded.root / "submitted" / "ada" / PS1 / "timestamp.txt").write_text(
        "2027-02-03 04:00:00 UTC"
    )
    graded.configure("c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2027-02-01'}")
    graded.run("feedback")
    ours = tree(graded.root / "feedback")
    assert b"points off" in (graded.root / "feedback" / "ada" / PS1 / "feedback.html").read_bytes()
    (graded.root / "feedback" / "ada" / PS1 / "feedback.html").unlink()
    assert buttons.generate_feedback(PS1)["success"]
    assert tree(graded.root / "feedback") == ours


def test_autograde_loses_nothing_to_a_lock_and_names_a_pdf(graded, buttons):
    before = tree(graded.root / "autograded")
    with graded.course.locked():
        assert "Another run" in buttons.autograde(PS1, "ada")["log"]
    assert tree(graded.root / "autograded") == before
    graded.hand_in("pdf", {"work.pdf": b"%PDF"})
    result = buttons.autograde(PS1, "pdf")
    assert "work.pdf is not a Jupyter notebook" in result["log"]
    assert not result["success"]
    graded.run("adjust", "score", "ps1", "pdf", 5, "-r", "Read by hand")
    assert buttons.generate_feedback(PS1, "pdf")["success"]
    assert "Read by hand" in (graded.root / "feedback" / "pdf" / PS1 / "feedback.html").read_text()


def test_the_exchange_from_release_to_returned_feedback(room, tmp_path):
    shared = [f"c.Exchange.{name} = {str(tmp_path / name)!r}" for name in ("root", "cache")]
    (tmp_path / "root").mkdir()
    room.configure(*shared)
    student = Classroom(tmp_path / "student")
    student.root.mkdir()
    student.configure("c.CourseDirectory.course_id = 'bayes'", *shared)

    room.nbgrader("release_assignment", PS1)
    student.nbgrader("fetch_assignment", PS1)
    files = room.files(marginal=WRONG_MARGINAL)
    for name, content in files.items():
        (student.root / PS1 / name).write_bytes(content)
    student.nbgrader("submit", PS1)
    room.nbgrader("collect", PS1)
    (who,) = room.course.students(PS1)
    room.hand_in("twin", files)
    room.grade()
    assert room.export()[who]["score"] == room.export()["twin"]["score"]
    assert room.export()[who]["note"] == ""
    (room.root / "submitted" / "twin").rename(tmp_path / "twin")
    room.run("feedback")
    room.nbgrader("release_feedback", PS1, "--student", who)
    student.nbgrader("fetch_feedback", PS1)
    (returned,) = student.root.glob(f"{PS1}/feedback/*/{MARGINALS}.html")
    assert (
        returned.read_bytes() == (room.root / "feedback" / who / PS1 / "feedback.html").read_bytes()
    )
    assert b"You summed over" in returned.read_bytes()


def test_nbgrader_can_make_a_gradebook_though_the_environment_is_not_active(room):
    (room.root / "gradebook.db").unlink()
    command = [sys.executable, "-m", "nbgrader", "db", "student", "add", "ada"]
    subprocess.run(command, cwd=room.root, env=os.environ | {"PATH": os.defpath}, check=True)
    assert (room.root / "gradebook.db").exists()
