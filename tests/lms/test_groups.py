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
    output = collect(room, {"Team A_101_assignsubmission_file/a.ipynb": "a"})
    assert "a group whose members are not known" in output
    assert work(room) == {}
    collect(room, TEAMS)  # these pass for students, until the worksheet comes
    collect(room, TEAMS, WORKSHEET)
    assert work(room).items() >= {"ada_l": "red", "zoe": "red", "tom": "blue"}.items()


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
