"""An instructor's week, on a course of three lessons, with names that Windows forbids."""

import csv
import sys
import zipfile

import pytest

from tests.classroom import MARGINALS, PS1, WRONG_MARGINAL, Classroom
from tests.lms.downloads import Student, as_csv, canvas, canvas_sheet, zipped
from tests.windows.commands import BAYES_COURSE, run

LUKASZ = Student("Łukasz", "Wójcik", "lukasz", 101)
AUX = Student("Ann", "Ux", "aux", 102)
LOOPER = Student("Lou", "Per", "lou", 103)
CLASS = [LUKASZ, AUX, LOOPER]


def command(room, *arguments, status=0):
    return run(room.root, BAYES_COURSE, *arguments, status=status)


def grades(room):
    command(room, "export", PS1, "-o", "grades.csv")
    with open(room.root / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def released(home):
    room = Classroom.make(home / "course")
    assert "ran unconfined" in command(room, "release", "ps1")
    return room


@pytest.fixture(scope="module")
def packed(released, home):
    """What a student hands in, having unzipped the release and solved it."""
    with zipfile.ZipFile(released.root / "release" / f"{PS1}.zip") as archive:
        archive.extractall(home)
    for name, content in released.files().items():
        (home / PS1 / name).write_bytes(content)
    assert "Hand in" in run(home / PS1, sys.executable, "-m", "coursekit", "pack")
    (hand_in,) = (home / PS1).glob("*_handin.zip")
    return hand_in.read_bytes()


@pytest.fixture(scope="module")
def graded(released, packed):
    room = released
    wrong = room.files(marginal=WRONG_MARGINAL)
    wrong["PS1: what?.ipynb"] = wrong.pop(f"{MARGINALS}.ipynb")
    wrong |= {"con.py": b"pass", "notes.": b"", "more.zip": zipped({"nul.txt": "x"})}
    endless = room.files(marginal="def marginal(joint, keep):\n    while True:\n        pass")
    files = {canvas(LUKASZ, "handin.zip"): packed}
    for student, theirs in ((AUX, wrong), (LOOPER, endless)):
        files |= {canvas(student, name): content for name, content in theirs.items()}
    (room.root / "download.zip").write_bytes(zipped(files))
    (room.root / "sheet.csv").write_bytes(as_csv(canvas_sheet(CLASS)).encode())
    command(room, "collect", "ps1", "download.zip", "--roster", "sheet.csv")
    assert "--unconfined" in command(room, "grade", status=1)
    assert "3 graded" in command(room, "grade", "--unconfined", "--jobs", 2)
    return room


def test_forbidden_names_are_stored_under_others(graded):
    stored = {path.name for path in (graded.root / "submitted" / "_aux" / PS1).iterdir()}
    assert {"PS1_ what_.ipynb", "_con.py", "notes_"} <= stored


def test_the_scores_are_right_and_the_same_in_one_process(graded):
    scores = graded.cell_scores()
    lost = {key for key, score in scores.items() if score != scores[("lukasz", *key[1:])]}
    assert lost == {(student, MARGINALS, "test_marginal") for student in ("_aux", "lou")}
    row = grades(graded)["lukasz"]
    assert (row["first_name"], float(row["max_score"]) - float(row["score"])) == ("Łukasz", 3)
    command(graded, "grade", "--unconfined", "--jobs", 1, "--force")
    assert graded.cell_scores() == scores


def test_marks_reach_the_sheet_the_feedback_and_the_report(graded):
    command(graded, "mark", "ps1", "--markers", "ann")
    assert "My own words." in next(graded.root.glob("marking/**/ann.html")).read_text("utf-8")
    for student in ("lukasz", "_aux", "lou"):
        graded.mark(student, 3, "Świetnie")
    command(graded, "adjust", "score", "ps1", "lou", 1, "--reason", "Żal")
    assert "\\u017bal" in command(graded, "adjust", "list")
    command(graded, "export", "ps1", "--sheet", "sheet.csv", "-o", "upload.csv")
    upload = (graded.root / "upload.csv").read_bytes()
    assert "Wójcik, Łukasz".encode() in upload
    assert b"\r\r\n" not in upload
    command(graded, "feedback", "ps1", "--zip", "feedback.zip")
    page = (graded.root / "feedback" / "_aux" / PS1 / "feedback.html").read_text("utf-8")
    assert "You summed over" in page
    assert "Świetnie" in page
    command(graded, "report", "ps1")
    assert "summed over" in (graded.root / "reports" / f"{PS1}.html").read_text("utf-8")
    assert PS1 in command(graded, "status")


def test_the_gradescope_zip_is_fit_for_linux(released):
    command(released, "gradescope", "ps1", "-o", "autograder.zip")
    with zipfile.ZipFile(released.root / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            script = archive.getinfo(name)
            assert b"\r" not in archive.read(script)
            assert (script.create_system, script.external_attr >> 16 & 0o100) == (3, 0o100)


def test_the_demo_says_that_it_cannot_confine(home):
    told = run(home, BAYES_COURSE, "demo", "a demo")
    for expected in ("cannot be confined here", "--unconfined", "22 graded", 'cd "a demo"'):
        assert expected in told
    assert "papers" in run(home / "a demo", BAYES_COURSE, "exam", "ps1")
