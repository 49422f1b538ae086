"""Lateness is known, or that student is held back."""

import os
from datetime import datetime

import pytest

from bayes_course.gradebook.records import Records
from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, collect

POLICY = "c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2027-02-01'}"
THURSDAY = "Thursday, 4 February 2027, 10:22 AM"


def days(room):
    with Records(room.course) as records:
        late = {g.student.id: g.late for g in records.grades(PS1) if g.late.seconds != 0}
    return {
        s: "held" if how.advice else how.seconds and -(-how.seconds // 86400)
        for s, how in late.items()
    }


def give(room, *rows, status=0):
    lms.save(room, "times.csv", [["student_id", "time", "days_late"], *rows])
    return room.run("collect", "ps1", "--times", "times.csv", status=status)


def test_an_unclear_timestamp_holds_that_student_only(graded):
    full = float(graded.export()["zoe"]["score"])
    graded.configure(*POLICY, "c.Deadlines.timezone = 'Europe/Helsinki'")
    for student, time in {"ada_l": "01.05.2027 10:00", "zoe": "2027-02-02 00:30"}.items():
        (graded.root / "submitted" / student / PS1 / "timestamp.txt").write_text(time)
    assert days(graded) == {"ada_l": "held", "zoe": 1}
    rows = graded.export()
    assert (rows["ada_l"]["score"], float(rows["zoe"]["score"])) == ("", pytest.approx(0.9 * full))
    assert "day or the month first" in rows["ada_l"]["note"]
    assert "zoe, ps1_probability, late penalty: 0 ->" in graded.run("history")


def test_canvass_late_mark_is_held_until_the_times_file_settles_it(room):
    files = {lms.canvas(s, "a.ipynb", late=True): s.login for s in (ADA, ZOE)}
    assert "unknown" not in collect(room, files, lms.canvas_sheet())
    assert days(room) == {"ada_l": None, "zoe": None}
    room.configure(*POLICY, "c.Deadlines.extensions = {'ps1': {'zoe': '2027-02-02'}}")
    assert "Lateness unknown (2): ada_l, zoe" in collect(room, files)
    give(room, ["101", "2027-02-03 09:00", ""], ["zoe", "", "4"], ["tom", "", ""])
    collect(room, files)
    assert days(room) == {"ada_l": 2, "zoe": 3}
    give(room, ["ada_l", "", "0"])
    collect(room, {lms.canvas(ZOE, "a.ipynb", late=True, serial=9001): "again"})
    assert days(room) == {"zoe": "held"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["zoe", "02/03/2027 10:00", ""], "row 3: '02/03/2027 10:00' could have the day"),
        (["zoe", "", "-1"], "not a number of days"),
        (["zoe", "2027-02-03 09:00", "1"], "not both"),
        (["zo", "", "1"], "Did you mean zoe?"),
        (["tom", "", "1"], "has not handed in"),
        (["ada_l", "", "2"], "an earlier row says otherwise"),
    ],
)
def test_a_times_file_that_cannot_be_right_changes_nothing(graded, row, cause):
    assert cause in give(graded, ["ada_l", "", "1"], row, status=1)
    assert days(graded) == {}


def test_days_late_in_wide_digits_or_with_an_exponent(room):
    room.configure(*POLICY)
    files = {lms.canvas(s, "a.ipynb", late=True): s.login for s in lms.CLASS}
    rows = [["id", "days"], ["ada_l", "\uff12"], ["zoe", "2E+00"], ["tom", "\uff11\uff0e\uff15"]]
    collect(room, files, lms.canvas_sheet(), times=rows)
    assert days(room) == {"ada_l": 2, "zoe": 2, "tom": 2}


def test_moodle_work_is_held_until_a_fresh_worksheet_gives_its_time(room):
    room.configure(*POLICY)
    first, second = ({lms.moodle(ADA, "a.ipynb"): text} for text in ("first", "second"))
    collect(room, first)
    assert days(room) == {"ada-lovelace": "held"}
    collect(room, first, lms.submitted_by(ADA))
    assert days(room) == {}
    for _ in range(2):
        assert "fresh worksheet" in collect(room, second, lms.submitted_by(ADA))
        assert (days(room), lms.work(room)) == (
            {"ada-lovelace": "held"},
            {"ada-lovelace": "second"},
        )
    collect(room, second, lms.changed(lms.submitted_by(ADA), ADA, last=THURSDAY))
    assert days(room) == {"ada-lovelace": 3}


def test_work_that_only_the_worksheet_knows_of_is_held_until_it_comes(room):
    files = {lms.moodle(s, n): c for s in (ADA, ZOE) for n, c in room.files().items()}
    stale = {name: content for name, content in files.items() if "Ada" in name}
    assert "zoe: the worksheet says submitted" in collect(room, stale, lms.submitted_by(ADA, ZOE))
    room.grade()
    rows = room.export()
    assert (rows["zoe"]["status"], rows["tom"]["status"]) == ("not_graded", "no_submission")
    collect(room, files, lms.submitted_by(ADA, ZOE))
    room.grade()
    rows = room.export()
    assert rows["zoe"]["score"] == rows["ada_l"]["score"] != ""
    assert len(room.run("adjust", "attempt", "ps1", "zoe").splitlines()) == 1


def test_a_time_after_the_download_was_saved_is_not_that_works(room):
    room.configure("c.LatePolicy.percent_per_day = 10", "c.Deadlines.due = {'ps1': '2021-02-01'}")
    sheet = lms.changed(lms.submitted_by(ADA), ADA, last="Thursday, 4 February 2021, 10:22 AM")
    lms.save(room, "sheet.csv", sheet)
    download = room.root / "download.zip"
    download.write_bytes(lms.zipped({lms.moodle(ADA, "a.ipynb"): "work"}))
    for day, expected in [(2, "held"), (6, 3)]:
        os.utime(download, (datetime(2021, 2, day).timestamp(),) * 2)
        room.run("collect", "ps1", download, "--roster", "sheet.csv")
        assert days(room) == {"ada_l": expected}


def test_moodles_extensions_overrides_and_drafts(room):
    room.configure(*POLICY)
    files = {lms.moodle(s, "a.ipynb"): s.login for s in lms.CLASS}
    plain = lms.moodle_sheet()
    for student in lms.CLASS:
        plain = lms.changed(plain, student, last=THURSDAY)
    status = f"Submitted for grading - Extension granted until: {THURSDAY} - "
    sheet = lms.changed(plain, ADA, status=status)
    sheet = lms.changed(sheet, lms.ABSENT, status="Draft (not submitted)")
    sheet = lms.with_column(sheet, 4, "Due date", ["", "Wednesday, 3 February 2027, 11:59 PM", ""])
    assert "tom: a draft" in collect(room, files, sheet)
    assert days(room) == {"zoe": 1, "tom": 3}
    collect(room, files, plain)
    assert days(room) == {"ada_l": 3, "zoe": 3, "tom": 3}


def test_the_configured_due_date_wins_over_the_formgraders_and_says_so(graded):
    def set_in_the_formgrader():
        with graded.course.gradebook() as gradebook:
            gradebook.update_or_create_assignment(PS1, duedate=datetime(2027, 3, 1))

    def applied():
        told = graded.run("export", "-o", "grades.csv")
        with graded.course.gradebook() as gradebook:
            return gradebook.find_assignment(PS1).duedate.month, told.count("wins")

    set_in_the_formgrader()
    assert applied() == (3, 0)
    graded.configure(*POLICY)
    assert applied() == (2, 0)
    set_in_the_formgrader()
    assert "nbgrader_config.py wins" in graded.run("export", "-o", "grades.csv")
    assert applied() == (2, 0)


def test_reading_lateness_writes_nothing(graded):
    graded.configure(*POLICY)
    (graded.root / "submitted" / "zoe" / PS1 / "timestamp.txt").write_text("2027-02-03 10:00")
    graded.run("history")
    before = (graded.root / "gradebook.db").read_bytes()
    assert days(graded) == {"zoe": 2}
    assert (graded.root / "gradebook.db").read_bytes() == before


def test_a_return_to_work_that_was_first_collected_with_no_time_counts(room):
    room.configure(*POLICY)
    first, second = ({lms.moodle(ADA, "a.ipynb"): text} for text in ("first", "second"))
    collect(room, first, lms.plain_roster())
    collect(room, second, lms.submitted_by(ADA))
    collect(room, first, lms.changed(lms.submitted_by(ADA), ADA, last=THURSDAY))
    assert (lms.work(room), days(room)) == ({"ada_l": "first"}, {"ada_l": 3})


def test_collecting_again_takes_up_a_corrected_time_zone(room):
    room.configure("c.Deadlines.due = {'ps1': '2027-02-01 11:00'}")
    files = {lms.blackboard(ADA, "a.ipynb"): "handed in at 10:22"}
    collect(room, files)
    room.configure("c.Deadlines.timezone = 'Europe/Helsinki'")
    collect(room, files)
    assert days(room) == {}


def test_a_students_files_cannot_pass_for_our_records(room):
    room.configure(*POLICY)
    files = {lms.blackboard(ADA, "a.ipynb", day): f"day {day}" for day in (1, 3)}
    files[lms.blackboard(ADA, ".chosen", 1)] = ""
    files[lms.blackboard(ADA, ".attempt.json", 3)] = '["x", "2000", 0]'
    collect(room, files, lms.plain_roster())
    assert lms.work(room) == {"ada_l": "day 3"}
    assert days(room) == {"ada_l": 2}
