"""Ids, names and groups that look alike give nobody another's work or grade."""

import pytest

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, Student, collect, work
from tests.lms.test_groups import GROUPS, TEAMS, WORKSHEET
from tests.lms.test_lateness import POLICY, THURSDAY, days
from tests.lms.test_totals import rows


def test_a_canvas_id_is_not_taken_for_another_students_number(room):
    roster = [["student_id", "name"], ["555", "Ada Lovelace"], ["101", "Tom Bayes"]]
    collect(room, {lms.canvas(ADA, "a.ipynb"): "ada's"}, roster)
    assert work(room) == {"555": "ada's"}


def test_two_rows_of_a_sheet_are_never_one_student(graded):
    sheet = lms.changed(lms.moodle_sheet(), lms.ABSENT, full="Ann Lee", email="ada_l@other.edu")
    graded.run("export", "--sheet", lms.save(graded, "s.csv", sheet), "-o", "out.csv")
    assert [bool(row[4]) for row in lms.read(graded.root / "out.csv")[1:]] == [True, False, False]
    files = {lms.moodle(s, "a.ipynb"): s.first for s in (ADA, Student("Ann", "Lee", "", 103))}
    collect(graded, files, sheet, "ps2")
    assert lms.submitted(graded, "*/ps2*/*.ipynb") == {
        "ada_l/ps2_likelihood/a.ipynb": "Ada",
        "ada_l-2/ps2_likelihood/a.ipynb": "Ann",
    }


def test_two_students_with_no_address_do_not_share_one(room):
    for s in (ADA, ZOE):
        roster = lms.with_column(lms.plain_roster([s]), 1, "email", ["N/A"])
        collect(room, {lms.moodle(s, "a.ipynb"): s.login}, roster)
    assert work(room) == {"ada_l": "ada_l", "zoe": "zoe"}


def test_a_student_with_a_dot_for_a_first_name_is_no_hidden_file(room):
    students = [ADA, Student(".", "Sukarno", "suk", 104)]
    collect(room, {lms.moodle(s, "a.ipynb"): s.login for s in students}, lms.moodle_sheet(students))
    assert work(room) == {"ada_l": "ada_l", "suk": "suk"}


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"], ids=["Windows", "Mac"])
def test_names_in_a_zip_that_does_not_say_how_they_are_encoded(room, encoding):
    name = "Zoë Müller".encode(encoding)
    stand_in = b"x" * len(name)
    download = lms.zipped({f"{stand_in.decode()}/a.ipynb": "z"}).replace(stand_in, name)
    collect(room, download, lms.plain_roster())
    assert work(room) == {"zoe": "z"}


def test_a_students_id_that_is_also_another_groups_name_is_not_guessed_at(room):
    groups = [["student_id", "group"], ["1", "2"], ["2", "1"], ["3", "1"]]
    output = collect(room, {"1/a.ipynb": "1's", "2/a.ipynb": "2's"}, groups=groups, status=1)
    assert "both a student and a group" in output


def test_partners_who_part_on_gradescope_each_have_their_own_work(room):
    ada, tom = "  - :name: Ada Lovelace\n", "  - :name: Tom Bayes\n"
    for teams in ({"ours": ada + tom}, {"ada's": ada, "tom's": tom}):
        files, metadata = {}, ""
        for day, (text, names) in enumerate(teams.items(), len(teams)):
            files[f"submission_{day}/a.ipynb"] = text
            metadata += f"submission_{day}:\n  :created_at: 2027-02-0{day} 10:00\n"
            metadata += f"  :submitters:\n{names}"
        collect(room, files | {"submission_metadata.yml": metadata}, lms.plain_roster())
    assert work(room) == {"ada_l": "ada's", "tom": "tom's"}


@pytest.mark.parametrize("senders", [[ADA], [ADA, ZOE]])
def test_moodles_times_order_and_date_the_work_of_a_groups_file(room, senders):
    room.configure(*POLICY)
    sheet = lms.changed(lms.submitted_by(ADA, ZOE), ADA, last=THURSDAY)
    sheet = sheet if ZOE in senders else lms.changed(sheet, ZOE, last="-")
    collect(room, {lms.moodle(s, "a.ipynb"): s.login for s in senders}, sheet, groups=GROUPS)
    assert (work(room), days(room)) == ({"ada_l": "ada_l", "zoe": "ada_l"}, {"ada_l": 3, "zoe": 3})


def test_a_members_work_with_no_time_is_not_taken_for_the_earlier(room):
    files = {lms.moodle(s, "a.ipynb"): s.login for s in (ADA, ZOE)}
    collect(room, files, lms.changed(lms.moodle_sheet(), ZOE, last="-"), groups=GROUPS)
    assert work(room) == {"ada_l": "ada_l", "zoe": "zoe"}


def test_a_worksheet_with_no_download_takes_nobodys_work_away(room):
    collect(room, TEAMS, WORKSHEET)
    lms.save(room, "sheet.csv", lms.changed(WORKSHEET, ZOE, group="Blue Tits"))
    lms.save(room, "times.csv", [["id", "days"], ["ada_l", "1"]])
    room.run("collect", PS1, "--roster", "sheet.csv", "--times", "times.csv")
    assert work(room) == {"ada_l": "red", "zoe": "red", "tom": "blue"}


def test_revealing_blind_work_does_not_make_a_second_student_with_zeros(graded):
    files = {"Participant_101_assignsubmission_file/a.ipynb": "a"}
    for sheet in (None, lms.moodle_sheet([ADA])):
        collect(graded, files, sheet, "ps2")
    found, _ = rows(graded, "--totals")
    assert {row["student_id"]: row["total"] for row in found} == {"ada_l": "", "tom": "", "zoe": ""}


def test_each_member_has_a_copy_of_their_own(room):
    collect(room, TEAMS, WORKSHEET)
    for student in ("ada_l", "zoe"):
        (room.course.submitted(student, PS1) / "a.ipynb").write_text(student)
    assert work(room) == {"ada_l": "ada_l", "zoe": "zoe", "tom": "blue"}


def test_a_new_blackboard_login_that_ends_in_a_known_one_is_another_student(room):
    files = {lms.blackboard(s, "a.ipynb"): s.login for s in (ZOE, ZOE._replace(login="van_zoe"))}
    collect(room, files, lms.plain_roster())
    assert work(room) == {"zoe": "zoe", "van_zoe": "van_zoe"}
