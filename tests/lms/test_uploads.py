"""Each file that goes back to an LMS, held against the rules by which that LMS reads it."""

import csv
import io
import re
import sqlite3
import zipfile
from dataclasses import replace

import nbformat
import pytest

from bayes_course.exports import lms_sheet as exporting
from bayes_course.gradebook.records import Records
from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, read


def export(room, rows, *options, status=0, delimiter=",", encoding="utf-8"):
    (room.root / "s.csv").write_bytes(lms.as_csv(rows, delimiter).encode(encoding))
    return room.run("export", "--sheet", "s.csv", "-o", "out.csv", *options, status=status)


def adas_score(room):
    row = room.export()["ada_l"]
    return f"{float(row['score']) / float(row['max_score']) * 50:.2f}"


def with_grades(monkeypatch, change):
    real = Records.grades
    monkeypatch.setattr(Records, "grades", lambda *given: [*map(change, real(*given))])


def test_canvas_is_sent_only_the_cells_that_we_fill(graded):
    sheet = lms.changed(lms.changed(lms.canvas_sheet(), ADA, ps1="95"), ZOE, ps1="12")
    output, score = export(graded, sheet), adas_score(graded)
    assert read(graded.root / "out.csv") == [
        ["Student", "ID", "SIS Login ID", "Section", "PS1 Probability (8)"],
        ["Points Possible", "", "", "", "50.00"],
        ["Lovelace, Ada", "101", "ada_l", "A", score],
    ]
    for told in (f"changed from 95 to {score}", "left as 12, awaiting", "Grades > Import", "late"):
        assert told in output


def test_columns_with_different_rows_go_in_different_files(graded):
    second = graded.solved("07_generative_models")
    graded.hand_in(
        "tom", {"a.ipynb": nbformat.writes(nbformat.from_dict(second)).encode()}, "ps2_likelihood"
    )
    graded.grade()
    with sqlite3.connect(graded.root / "gradebook.db") as database:
        database.execute(
            "UPDATE grade SET manual_score = 1, needs_manual_grade = 0 WHERE needs_manual_grade"
        )
    database.close()
    sheet = lms.with_column(lms.canvas_sheet(), 6, "PS2 (9)", ["", "10", "", "", "", ""])
    assert "Upload each" in export(graded, sheet)
    first, second = (read(graded.root / name) for name in ("out.csv", "out-2.csv"))
    assert [row[1] for row in first[2:]] == ["101", "102"]
    assert (second[0][4:], [row[1] for row in second[2:]]) == (["PS2 (9)"], ["103"])
    assert all(text for row in first[2:] + second[2:] for text in row)


def test_canvas_sheets_of_other_shapes(graded):
    graded.mark("zoe", 3)
    excused = lms.changed(lms.canvas_sheet(), ADA, ps1="EX")
    european = [[text.replace(".", ",") for text in row] for row in [["Grades"], *excused]]
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        assert "excused" in export(graded, european, delimiter=";", encoding=encoding)
        lines = (graded.root / "out.csv").read_text(encoding).splitlines()
        assert (lines[0][:10], lines[2:]) == ("Student;ID", ["Müller, Zoë;102;zoe;A;50,00"])
    export(graded, lms.canvas_sheet(), "--column", "quiz")
    assert [row[4:] for row in read(graded.root / "out.csv")][::3] == [["Quiz (7)"], ["5.00"]]
    export(graded, lms.changed(lms.canvas_sheet(), ZOE, student="=SUM(1,2)"))
    assert read(graded.root / "out.csv")[3][0] == "'=SUM(1,2)"
    assert "It has: Quiz (7)" in export(graded, lms.canvas_sheet(), "--column", "Exam", status=1)
    assert "has a score, but no row" in export(graded, lms.canvas_sheet([ADA]))
    assert "not a moodle" in export(graded, lms.canvas_sheet(), "--format", "moodle", status=1)
    no_points = [row for row in lms.canvas_sheet() if "Points" not in row[0]]
    assert "not a clear number" in export(graded, no_points, status=1)


def test_a_grade_that_the_lms_would_not_take_is_not_reported_as_filled(graded):
    locked = lms.moodle_sheet()
    locked[1][6] = "No"
    in_german = lms.with_column(locked, 6, "Workflow", ["Freigegeben"] * 3)
    in_german[0][7], in_german[1][7] = "Bewertung kann geändert werden", "Nein"
    for sheet in (lms.changed(lms.canvas_sheet(), ADA, ps1="N/A"), locked, in_german):
        output = export(graded, sheet)
        assert "0 scores" in output and re.search("Ada.* would (discard|skip) it", output)
        assert adas_score(graded) not in (graded.root / "out.csv").read_text("utf-8")


def test_excused_dropped_and_overridden_students(graded):
    for adjustment in ("excuse ps1 ada_l", "drop zoe", "score ps1 tom 0"):
        graded.run("adjust", *adjustment.split(), "-r", "Agreed")
    export(graded, lms.canvas_sheet())
    assert [row[2::2] for row in read(graded.root / "out.csv")[2:]] == [
        ["ada_l", "EX"],
        ["tom", "0.00"],
    ]
    assert "enter it in the LMS" in export(graded, lms.brightspace_sheet())
    assert [row[1] for row in read(graded.root / "out.csv")[1:]] == ["#tom"]


def test_moodles_worksheet_gets_a_score_and_a_comment_and_loses_nothing(graded, monkeypatch):
    real = exporting.short_comment
    monkeypatch.setattr(exporting, "short_comment", lambda s, *_: real(s, ["marginal", "<b>"]))
    sheet = lms.changed(lms.moodle_sheet(), ADA, feedback="See me.")
    sheet = lms.changed(sheet, ZOE, feedback="Good.", grade="7.00")
    assert "Upload grading worksheet" in export(graded, sheet)
    once = read(graded.root / "out.csv")
    comment = once[1][-1]
    assert re.fullmatch(r"See me\. Notebooks: .* Points lost in marginal, &lt;b&gt;\.", comment)
    assert once == lms.changed(sheet, ADA, grade=adas_score(graded), feedback=comment)
    export(graded, once)
    assert read(graded.root / "out.csv") == once
    with_grades(
        monkeypatch, lambda s: replace(s, status="graded", score=s.assignment.max_score + 1)
    )
    assert "cut to Moodle's maximum" in export(graded, sheet)
    assert read(graded.root / "out.csv")[2][4] == "50.00"


@pytest.mark.parametrize("lateness", ["", " Up to 2 days late."])
def test_what_a_person_wrote_after_our_comment_is_kept(graded, lateness):
    ours = f"Notebooks: 1.5 of 20 points.{lateness} Points lost in a_b and 2 more."
    export(graded, lms.changed(lms.moodle_sheet(), ADA, feedback=f"Hello. {ours} See me."))
    assert read(graded.root / "out.csv")[1][-1].startswith("Hello. See me. Notebooks: ")


def test_a_comment_that_the_sheets_encoding_lacks_a_letter_for(graded, monkeypatch):
    monkeypatch.setattr(exporting, "short_comment", lambda *_: "Points lost in θ_hat.")
    export(graded, lms.moodle_sheet(), encoding="cp1252")
    assert b"Points lost in &#952;_hat." in (graded.root / "out.csv").read_bytes()


def test_a_worksheet_that_knows_more_than_collect_did_gets_no_stale_grade(room):
    room.configure("c.LatePolicy.percent_per_day = 50", "c.Deadlines.due = {'ps1': '2027-01-31'}")
    lms.collect(room, {lms.moodle(ADA, n): c for n, c in room.files().items()}, lms.moodle_sheet())
    room.grade()
    room.mark("ada_l", 3)
    for news, told, score in [
        ({}, "1 scores", "25.00"),
        ({"last": "Friday, 5 February 2027, 10:22 AM"}, "handed in again", ""),
        ({"status": "Extension granted until: 5 February 2027, 1:00 PM"}, "a new extension", ""),
    ]:
        assert told in export(room, lms.changed(lms.moodle_sheet(), ADA, **news))
        assert read(room.root / "out.csv")[1][4] == score
    assert "not the worksheet of" in export(room, lms.moodle_sheet(week=1), status=1)


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_blackboards_sheet(graded, delimiter, encoding):
    sheet = lms.blackboard_sheet()
    output = export(graded, sheet, delimiter=delimiter, encoding=encoding)
    assert "Work Offline" in output
    assert "changed from" not in output
    text = (graded.root / "out.csv").read_text(encoding)
    assert text.startswith(f'"Last Name"{delimiter}')
    header, ada = csv.reader(io.StringIO(text), delimiter=delimiter)
    assert header == sheet[0][:4] + sheet[0][5:]
    assert ada[2:7] == ["ada_l", "N101", adas_score(graded), "seen", "SMART_TEXT"]
    assert ("marginal" in ada[7], ada[8]) == (True, "HTML")
    assert "To send comments" in export(graded, lms.blackboard_sheet(comments=False))
    assert read(graded.root / "out.csv")[0][4:] == ["PS1 [Total Pts: 50 Score] |3229258"]


def test_brightspaces_sheet(graded):
    sheet = lms.brightspace_sheet()
    assert "Enter Grades > Import" in export(graded, sheet)
    assert read(graded.root / "out.csv") == [
        ["OrgDefinedId", "Username", sheet[0][6], "End-of-Line Indicator"],
        ["#N101", "#ada_l", adas_score(graded), "#"],
    ]


def feedback_zip(room):
    output = room.run("feedback", "ps1", "--zip", "back.zip")
    with zipfile.ZipFile(room.root / "back.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, output


def page(room, student):
    return (room.root / "feedback" / student / PS1 / "feedback.html").read_bytes()


def as_version_1_left_it(room):
    with sqlite3.connect(room.root / "gradebook.db") as database:
        for change in (
            "DROP TABLE bayes_course_collected",
            "DROP TABLE bayes_course_format",
            "DROP TABLE bayes_course_covered",
            "ALTER TABLE bayes_course_result DROP COLUMN redo",
            "ALTER TABLE bayes_course_result DROP COLUMN handed_in",
            "ALTER TABLE bayes_course_result DROP COLUMN file_stats",
        ):
            database.execute(change)
    database.close()


@pytest.mark.parametrize("version", [1, 2])
def test_canvas_feedback_names_an_attachment_and_is_of_its_type(graded, version):
    lms.collect(graded, {"team_3_103_9007_2_ps1.zip": lms.zipped(graded.files())})
    graded.grade()
    if version == 1:
        as_version_1_left_it(graded)
    files, output = feedback_zip(graded)
    by_ids = {tuple(filter(str.isdigit, name.split("_")))[:2]: name for name in files}
    assert {ids: name.rpartition(".")[2] for ids, name in by_ids.items()} == {
        ("101", "9000"): "ipynb",
        ("102", "9001"): "ipynb",
        ("103", "9007"): "zip",
    }
    notebook = nbformat.reads(files[by_ids["101", "9000"]].decode(), 4)
    nbformat.validate(notebook)
    assert "Well argued" in notebook.cells[0].outputs[0].data["text/html"]
    inner = zipfile.ZipFile(io.BytesIO(files[by_ids["103", "9007"]]))
    assert b"Feedback for the group of" in inner.read("feedback.html")
    assert "no final grade yet (2)" in output
    assert "Re-Upload Submissions" in output


def test_moodle_feedback_has_a_folder_for_each_member_of_a_team(room):
    sheet = lms.with_column(lms.submitted_by(ADA, lms.ZOE), 4, "Group", ["Owls", "Owls", "Tits"])
    sheet[1][1] = "Ada_7 Love/lace"
    lms.collect(room, {"Owls_103_assignsubmission_file/a.ipynb": "x"}, sheet)
    room.grade()
    files, output = feedback_zip(room)
    assert {tuple(name.split("_")[1:]): content for name, content in files.items()} == {
        (number, "assignsubmission", "file", "/feedback.html"): page(room, student)
        for number, student in (("101", "ada_l"), ("102", "zoe"))
    }
    assert "worksheet first" in output
    as_version_1_left_it(room)
    assert feedback_zip(room)[0] == files


def test_brightspace_feedback_goes_in_the_folder_of_the_latest_attempt(room):
    times = "Feb 9, 2027 101 PM", "Feb 10, 2027 101 PM"
    files = {lms.brightspace(ADA, "a.ipynb", time): time for time in times}
    lms.collect(room, files, lms.brightspace_sheet())
    as_version_1_left_it(room)
    assert "download again" in room.run("feedback", "--zip", "back.zip", status=1)
    assert "1 unchanged" in lms.collect(room, files)
    room.hand_in("zoe")
    room.grade()
    files, output = feedback_zip(room)
    assert files == {lms.brightspace(ADA, "feedback.html", times[1]): page(room, "ada_l")}
    assert "Not in the zip (1):\n  zoe" in output


def test_no_zip_is_made_for_a_system_that_takes_none(room):
    lms.collect(room, {lms.blackboard(ADA, "a.ipynb"): "a"})
    assert "came from Blackboard" in room.run("feedback", "--zip", "back.zip", status=1)
    assert not (room.root / "back.zip").exists()
