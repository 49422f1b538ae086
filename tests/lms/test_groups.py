from uuid import uuid4

import pytest

from bayes_course.submissions.groups import groups
from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ABSENT, ADA, ZOE, collect, work

GROUPS = [["student_id", "group"], ["ada_l", "Team 1"], ["zoe", "team  1"], ["tom", ""]]
# Each team's number is also the participant number of someone in the other team.
TEAMS = {
    "Red Owls_103_assignsubmission_file/a.ipynb": "red",
    "Blue Tits_101_assignsubmission_file/a.ipynb": "blue",
}
WORKSHEET = lms.with_column(lms.moodle_sheet(), 4, "Group", ["Red_Owls", "Red_Owls", "Blue Tits"])


def stored_groups(room):
    with room.course.gradebook() as gradebook:
        return groups(gradebook.db, PS1)


def test_each_member_of_a_moodle_team_gets_its_work_and_its_time(room):
    assert "Handed in nothing" not in collect(room, TEAMS, WORKSHEET)
    assert work(room) == {"ada_l": "red", "zoe": "red", "tom": "blue"}
    assert len(lms.submitted(room, "*/*/timestamp.txt")) == 3
    assert stored_groups(room) == {"Red_Owls": ["ada_l", "zoe"], "Blue Tits": ["tom"]}
    assert "3 unchanged" in collect(room, TEAMS)


def test_a_teams_number_is_never_taken_for_a_participants(room):
    assert "another assignment" in collect(room, TEAMS, lms.moodle_sheet(), status=1)
    assert work(room) == {}


@pytest.mark.parametrize(
    ("more", "roster"),
    [(None, lms.plain_roster()), ("Team A_7", None), ("Standardgruppe", None)],
    ids=["the class is known", "a name like a group's", "a folder with no number"],
)
def test_moodle_teams_with_no_worksheet_are_refused(room, more, roster):
    files = TEAMS | ({f"{more}_assignsubmission_file/a.ipynb": "a"} if more else {})
    assert "may be teams'" in collect(room, files, roster, status=1)
    with room.course.gradebook() as gradebook:
        assert (gradebook.students, work(room)) == ([], {})


def test_a_team_that_the_groups_lack_is_no_student_even_under_a_students_name(room):
    files = TEAMS | {lms.moodle(ABSENT, "a.ipynb"): "a team's"}
    groups = [GROUPS[0], ["ada_l", "Red Owls"], ["zoe", "Red Owls"]]
    assert "not placed (2)" in collect(room, files, lms.plain_roster(), groups=groups)
    assert work(room) == {"ada_l": "red", "zoe": "red"}


def test_teams_that_nothing_told_apart_are_named_until_the_worksheet_replaces_them(room):
    assert "students' or teams'" in collect(room, TEAMS)
    second = {lms.moodle(ADA, "b.ipynb", week=1): "b"}
    assert f"collect {PS1} again" in collect(room, second, lms.moodle_sheet(week=1), "ps2")
    assert "adjust drop red-owls" in collect(room, TEAMS, WORKSHEET)
    assert room.course.students(PS1) == ["ada_l", "tom", "zoe"]
    assert "Notes" not in collect(room, second, assignment="ps2")


def test_a_canvas_group_of_any_name_is_not_taken_for_one_student_in_silence(room):
    output = collect(room, {"redowls_101_9000_a.ipynb": "red"}, lms.canvas_sheet())
    assert "counts for ada_l alone. Give --groups" in output
    assert "collect again with --groups: redowls" in room.run("status", PS1)
    zoe = room.export("--totals")["zoe"]
    assert not zoe["total"] and "by groups" in zoe["note"]


@pytest.mark.parametrize("roster", [lms.plain_roster(), None], ids=["roster", "none"])
def test_sakai_lists_a_groups_members(room, roster):
    owls, empty = (f"PS (2027)/{name} ({uuid4()})" for name in ("Owls, red", "Tits"))
    files = {
        f"{owls}/members.txt": "Lovelace, Ada(ada_l); M&#252;ller, Zo&#235;(zoe); Sukarno,(suk)",
        f"{owls}/timestamp.txt": "2027-02-01T21:26:00Z",
        f"{owls}/Submission attachment(s)/a.ipynb": "red",
        f"{empty}/Submission attachment(s)/a.ipynb": "nobody's",
    }
    assert "members are not known" in collect(room, files, roster)
    assert work(room) == {"ada_l": "red", "zoe": "red", "suk": "red"}
    assert len(lms.submitted(room, "*/*/timestamp.txt")) == 3
    with room.course.gradebook() as gradebook:
        assert gradebook.find_student("zoe").last_name == "Müller"


def test_an_ilias_team_needs_its_members_and_each_gets_all_of_its_files(room):
    files = {
        "Übung 1/Abgaben/Team 11/Lovelace_Ada_ada_l_101/a.ipynb": "a",
        "Übung 1/Abgaben/Team 11/Mueller_Zoe_zoe_102/b.ipynb": "b",
    }
    assert "--groups" in collect(room, files, lms.plain_roster(), status=1)
    groups = [GROUPS[0], *([s.login, "A"] for s in lms.CLASS)]
    assert "one team in ILIAS" in collect(
        room, files, lms.plain_roster(), groups=groups[:2], status=1
    )
    collect(room, files, lms.plain_roster(), groups=groups)
    assert lms.submitted(room) == {
        f"{s.login}/{PS1}/{name}.ipynb": name for s in lms.CLASS for name in "ab"
    }


def test_a_slip_in_a_groups_name_joins_the_group_or_is_named(room):
    rows = [GROUPS[0], ["ada_l", "Team 1"], ["zoe", "team1\u200b"], ["tom", "Taem 1"]]
    output = collect(room, {lms.canvas(ADA, "a.ipynb"): "a"}, lms.canvas_sheet(), groups=rows)
    assert work(room) == {"ada_l": "a", "zoe": "a"}
    assert "one member: Taem 1 (tom)" in output


@pytest.mark.parametrize(
    "path",
    [
        "team_1_101_9000_a.ipynb",
        lms.blackboard(ZOE, "a.ipynb"),
        lms.brightspace(ADA, "a.ipynb"),
        "Team 1/a.ipynb",
    ],
)
def test_a_hand_in_counts_for_each_member_in_a_groups_file(room, path):
    roster = lms.canvas_sheet() if path.startswith("team_") else lms.plain_roster()
    output = collect(room, {path: "ours"}, roster, groups=GROUPS)
    assert work(room) == {"ada_l": "ours", "zoe": "ours"}
    assert "Handed in nothing (1):\n  Tom" in output


def test_the_latest_of_the_members_attempts_counts_for_all(room):
    files = {lms.canvas(ZOE, "a.ipynb"): "early", lms.canvas(ADA, "a.ipynb", serial=9001): "late"}
    collect(room, files, lms.canvas_sheet(), groups=GROUPS)
    assert work(room) == {"ada_l": "late", "zoe": "late"}


def test_with_nothing_to_order_them_the_members_work_is_not_mixed(room):
    files = {lms.folders(s, "a.ipynb"): s.login for s in (ADA, ZOE)}
    assert "handed in different work" in collect(room, files, groups=GROUPS)
    assert work(room) == {"ada_l": "ada_l", "zoe": "zoe"}


def test_folders_times_say_which_members_work_is_the_latest(room):
    files = {lms.folders(s, "a.ipynb"): s.login for s in (ADA, ZOE)}
    for student, day in [(ADA, "2027-02-10"), (ZOE, "2027-02-09")]:
        files[lms.folders(student, "timestamp.txt")] = f"{day} 10:00"
    for _ in range(2):
        collect(room, files, groups=GROUPS)
        assert work(room) == {"ada_l": "ada_l", "zoe": "ada_l"}


def test_a_rosters_group_column_makes_no_groups(room):
    roster = lms.with_column(lms.plain_roster(), 1, "Group", ["Tuesday"] * 3)
    collect(room, {lms.folders(ADA, "a.ipynb"): "a"}, roster)
    assert work(room) == {"ada_l": "a"}


def test_gradescopes_submitters_are_a_group(room):
    metadata = "submission_1:\n  :submitters:\n  - :name: Ada Lovelace\n  - :name: Tom Bayes\n"
    files = {"submission_1/a.ipynb": "ours", "submission_metadata.yml": metadata}
    collect(room, files, lms.plain_roster())
    assert work(room) == {"ada_l": "ours", "tom": "ours"}
    assert list(stored_groups(room).values()) == [["ada_l", "tom"]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [(["adda", "Team 2"], "row 5: no student has"), (["ada_l", "Team 2"], "in both Team 1 and")],
)
def test_a_groups_file_that_cannot_be_right_changes_nothing(room, row, cause):
    files = {lms.canvas(ABSENT, "a.ipynb"): "t"}
    assert cause in collect(room, files, lms.canvas_sheet(), groups=[*GROUPS, row], status=1)
    with room.course.gradebook() as gradebook:
        assert (gradebook.students, work(room)) == ([], {})


@pytest.mark.parametrize("word", ["-", "n/a", "None", "#N/A"])
def test_those_in_no_group_are_not_one_group(room, word):
    rows = [GROUPS[0], ["ada_l", word], ["zoe", word], ["tom", "1"]]
    collect(room, {lms.canvas(ADA, "a.ipynb"): "a"}, lms.canvas_sheet(), groups=rows)
    assert work(room) == {"ada_l": "a"}


def test_two_teams_that_a_folders_name_could_mean_are_not_guessed_between(room):
    sheet = lms.changed(WORKSHEET, ZOE, group="RED OWLS")
    assert "Two groups have names like" in collect(room, TEAMS, sheet, status=1)
