"""`record`, and the syllabus that its marks count in."""

import re

import pytest

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.worked import ROOT

MARKS = ["ada_l", 45], ["zoe", "absent"]


@pytest.fixture(scope="session")
def marked_once(released_small, tmp_path_factory):
    """Ada has all of ps1 and none of ps2. Zoë and Tom handed in nothing, and it is too late."""
    room = released_small.copy(tmp_path_factory.mktemp("marked"))
    room.add_assignment("ps2")
    room.configure("c.Deadlines.due = {}")
    room.run("release", "ps2")
    lms.collect(room, {lms.moodle(lms.ADA, "a.ipynb"): ""}, lms.submitted_by(lms.ADA))
    lms.collect(room, {lms.canvas(lms.ADA, "a.ipynb"): ""}, lms.canvas_sheet(), "ps2")
    for name, score in {"ps1": 7, "ps2": 0}.items():
        room.run("adjust", "score", name, "ada_l", score, "-r", "Oral")
    record(room, *MARKS)
    return room


@pytest.fixture
def marked(marked_once, scratch):
    return marked_once.copy(scratch)


def record(room, *rows, name="midterm", out_of=60, header=("student_id", "score"), status=0):
    lms.save(room, "marks.csv", [header, *rows])
    return room.run("record", name, "marks.csv", "--out-of", out_of, status=status)


def midterm(room):
    return [row["score"] or row["status"] for row in room.export("midterm").values()]


def test_a_later_sheet_adds_and_corrects_and_a_blank_changes_nothing(marked):
    assert midterm(marked) == ["45.0", "not_graded", "no_submission"]
    assert "midterm: 1 recorded, 1 absent, 1 with no mark" in marked.run("status")
    assert "No total: midterm is not graded" in marked.export("--totals")["tom"]["note"]
    record(marked, ["ada_l", ""], ["Zoë Müller", "30,5"], ["103", "EX"])
    assert midterm(marked) == ["45.0", "excused", "30.5"]
    told = record(marked, ["ada_l", "50/60"], ["tom", 12.125], ["Average", 31])
    assert "ada_l, midterm: 45 -> 50" in told and "adjust undo 3" in told
    marked.run("adjust", "undo", 3)
    marked.run("adjust", "score", "midterm", "zoe", 60, "-r", "Appeal")
    assert midterm(marked) == ["50.0", "12.125", "60.0"]
    assert "none -> 45 (recorded out of 60, from marks.csv)" in marked.run("history", "midterm")
    assert "whole score" in marked.run("adjust", "waive", "midterm", "zoe", "-r", "No", status=1)
    assert "lacks tom, zoe" in record(marked, ["ada_l", 50], out_of=50, status=1)
    marked.run("record", "midterm", "--remove")
    assert "midterm" not in marked.run("status") and "50 -> none" in marked.run("history")
    record(marked, *MARKS)
    assert midterm(marked) == ["45.0", "not_graded", "no_submission"]


def test_all_that_is_wrong_is_named_and_nothing_is_entered(marked):
    rows = [["ada_l", "", 1], ["zo", "", 2], ["tom", "", 61], ["102", "", "-1"], ["103", "", "85%"]]
    rows += [["101", "", 3], ["zoe", "Tom Bayes", 4]]
    told = record(marked, *rows, header=["id", "name", "Mark (60)"], status=1)
    for cause in ("Did you mean zoe?", "tom: '61'", "'-1'", "'85%'", "another mark", "another's"):
        assert cause in told
    assert midterm(marked) == ["45.0", "not_graded", "no_submission"]
    assert "--column" in record(marked, ["tom", 1, 2], header=["id", "mark", "total"], status=1)


def test_marks_and_an_assignment_cannot_share_a_name(marked):
    for name in ("ps1", "PS2", PS1, "Midterm", "total", "a/b"):
        record(marked, *MARKS, name=name, status=1)
    marked.add_assignment("midterm")
    assert "Rename its folder" in marked.run("release", "midterm", status=1)


def test_a_name_that_is_cut_short_makes_no_second_exam(marked):
    assert "could mean midterm" in record(marked, *MARKS, name="mid", status=1)
    exams = "['midterm', 'mid', 'final', 'quiz10']"
    marked.configure(f"c.Syllabus.categories = {{'exams': {{'weight': 100, 'of': {exams}}}}}")
    for name in ("fin", "Final"):
        assert "could mean final" in record(marked, *MARKS, name=name, status=1)
    for name in ("mid", "final", "quiz1"):
        record(marked, *MARKS, name=name)


@pytest.mark.parametrize(
    "sheet",
    [lms.canvas_sheet(), lms.moodle_sheet(week=1), lms.blackboard_sheet(), lms.brightspace_sheet()],
    ids=["canvas", "moodle", "blackboard", "brightspace"],
)
def test_marks_go_into_each_lms(marked, sheet):
    header = [re.sub("PS1( Probability)?", "Midterm", heading) for heading in sheet[0]]
    lms.save(marked, "sheet.csv", [header, *sheet[1:]])
    told = marked.run("export", "midterm", "--sheet", "sheet.csv", "-o", "upload.csv")
    sent = (marked.root / "upload.csv").read_text()
    assert "midterm: 1 scores" in told and "37.50" in sent and "Notebooks" not in sent


def test_marks_go_into_no_other_assignments_column(marked):
    record(marked, *MARKS, name="ps1_oral")
    for sheet in (lms.blackboard_sheet(), lms.moodle_sheet()):
        lms.save(marked, "sheet.csv", sheet)
        marked.run("export", "ps1_oral", "--sheet", "sheet.csv", "-o", "upload.csv", status=1)


def test_without_a_syllabus_an_exam_is_never_dropped(marked):
    record(marked, ["ada_l", 0])
    marked.run("adjust", "score", "ps2", "ada_l", 0.5, "-r", "Appeal")
    weights = ["--weight", "ps1=1", "--weight", "ps2=1", "--weight", "midterm=2"]
    ada = marked.export("--totals", "--drop-lowest", 1, *weights)["ada_l"]
    assert (ada["total"], ada["note"][:13]) == ("50.0", "Dropped: ps2.")


def test_a_week_that_was_not_collected_is_nobodys_zero(marked):
    marked.add_assignment("ps3")
    marked.configure("c.Deadlines.due = {}")
    marked.run("release", "ps3")
    before = marked.export("--totals")
    marked.run("adjust", "excuse", "ps3", "zoe", "-r", "Ill")
    assert marked.export("--totals") == before
    marked.run("adjust", "score", "ps3", "zoe", 1, "-r", "Oral")
    assert marked.export("--totals")["ada_l"]["note"] == "No total: ps3 is not collected yet."


def test_totals_go_into_the_lms(marked):
    sheet = lms.canvas_sheet()
    sheet[0][4], sheet[2][4] = "Course Total (7)", "100"
    lms.save(marked, "sheet.csv", sheet)
    said = marked.run("export", "--totals", "--sheet", "sheet.csv", "-o", "up.csv")
    assert [row[-1] for row in lms.read(marked.root / "up.csv")[2:]] == ["58.33", "0.00"]
    assert "No total: midterm is not graded" in said


def test_a_student_whom_only_the_lms_excuses_gets_no_total_in_it(marked):
    sheet = lms.canvas_sheet()
    sheet[0][4], sheet[2][4] = "Course Total (7)", "100"
    next(row for row in sheet if "zoe" in row)[5] = "EX"
    lms.save(marked, "sheet.csv", sheet)

    def export(*what):
        said = marked.run("export", *what, "--sheet", "sheet.csv", "-o", "up.csv")
        return said, [row[2] for row in lms.read(marked.root / "up.csv")[2:]]

    assert "adjust excuse" in export("ps1")[0]
    said, sent = export("--totals")
    assert f"adjust excuse {PS1} zoe" in said and sent == ["ada_l"]
    marked.run("adjust", "excuse", "ps1", "zoe", "-r", "Ill")
    assert export("--totals")[1] == ["ada_l", "zoe"]


def test_the_shipped_syllabus_and_next_year(marked):
    shipped = re.search(r"(?s)# c\.Syllabus.*?\n\n", (ROOT / "nbgrader_config.py").read_text())[0]
    marked.configure(re.sub("(?m)^# ", "", shipped))
    ada = marked.export("--totals")["ada_l"]
    assert (ada["homework (40%)"], ada["total"], ada["letter"]) == ("100.0", "88.33", "")
    assert "Without ps3" in ada["note"] and "final: in the syllabus" in marked.run("status")
    assert marked.export("ps1", "ps2", "midterm", "--totals")["ada_l"]["letter"] == "B"
    options = "export", "--totals", "-o", "totals.csv"
    assert "leave those out" in marked.run(*options, "--drop-lowest", 1, status=1)
    assert "in no category" in record(marked, *MARKS, name="talk")
    assert "has talk" in marked.run(*options, status=1)
    marked.run("init", "../next", "--from", ".")
    told = type(marked)(marked.root.parent / "next").run("status")
    assert "midterm: in the syllabus, with no marks yet" in told


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("categories = {'a': {'weight': 90, 'of': ['ps1']}}", "add up to 90"),
        ("categories = {'a': {'weight': 100, 'of': 'ps1'}}", "a list of names"),
        ("categories = {'a': {'weight': '100', 'of': ['ps1']}}", "must be a number"),
        ("categories = {'a': {'weight': 100, 'of': ['ps1'], 'drop': 1}}", "write it as"),
        ("categories = {'a': {'weight': 100, 'of': ['ps1'], 'drop_lowest': 1}}", "from 0 to 0"),
        ("categories = {n: {'weight': 50, 'of': ['ps1']} for n in 'ab'}", "in both a and b"),
        ("letters = {'A': 90, 'B': 80}", "0 to the last"),
        ("letters = {'A': 90, 'B': 90, 'F': 0}", "A and B"),
        ("letter = {'F': 0}", "Use c.Syllabus.letters"),
    ],
)
def test_a_syllabus_that_cannot_be_right_is_refused(small, setting, cause):
    small.configure(f"c.Syllabus.{setting}")
    assert cause in small.run("status", status=1)
