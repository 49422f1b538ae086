"""Grace and slip days: what the student and the instructor are told. The model has the sums."""

import zipfile

import pytest

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.term.test_one_grade import enter

ON_TIME, A_DAY_LATE = "2027-02-09 00:14", "2027-02-10 00:14"


@pytest.fixture(scope="session")
def two_weeks_once(released_small, tmp_path_factory):
    """With one slip day, ada is a day late for ps2, and bob is inside the grace period."""
    room = released_small.copy(tmp_path_factory.mktemp("two_weeks"))
    room.add_assignment("ps2")
    room.configure(
        "c.Deadlines.due['ps2'] = '2027-02-08'",
        "c.LatePolicy.grace_minutes = 15",
        "c.LatePolicy.slip_days = 1",
    )
    room.run("release", "ps2")
    room.hand_in_one("ada", "ps2", A_DAY_LATE)
    room.hand_in_one("bob", "ps2", ON_TIME)
    room.grade()
    return room


@pytest.fixture
def two_weeks(two_weeks_once, scratch):
    return two_weeks_once.copy(scratch)


def scores(room):
    return {student: row["score"] for student, row in room.export("ps2").items()}


def page(room, student):
    return (room.root / "feedback" / student / "ps2" / "feedback.html").read_text()


def test_the_feedback_says_what_is_left(two_weeks):
    two_weeks.run("feedback")
    assert scores(two_weeks) == {"ada": "1.0", "bob": "1.0"}
    assert "Slip days: 1 used here, 0 left." in page(two_weeks, "ada")
    assert two_weeks.export("ps2")["bob"]["note"] == "Slip days: 1 left."


def test_earlier_work_that_is_collected_later_says_which_grade_it_moved(two_weeks):
    two_weeks.run("feedback")
    files = two_weeks.answered() | {"timestamp.txt": b"2027-02-02 10:00"}
    told = lms.collect(two_weeks, {f"ada/{name}": content for name, content in files.items()})
    assert "ada, ps2, late penalty: 0 -> 0.1" in told
    assert "Next: bayes-course feedback ps2" in two_weeks.run("status", "ps2")
    told = two_weeks.run("adjust", "waive", "ps1", "ada", "-r", "Ill")
    assert "ada, ps2, late penalty: 0.1 -> 0" in told


def test_an_unknown_time_holds_only_the_later_work_that_is_late(two_weeks):
    for student in ("ada", "bob"):
        two_weeks.hand_in(student, two_weeks.answered())
    rows = two_weeks.export("ps2")
    assert scores(two_weeks) == {"ada": "", "bob": "1.0"}
    assert f"depend on {PS1}" in rows["ada"]["note"] and "not known" in rows["bob"]["note"]


def test_a_late_attempt_with_no_new_work_takes_no_slip_day_unasked(two_weeks):
    blank = {"first.ipynb": two_weeks.path("release", "first").read_bytes()}
    for time, files in {"01 10:00": two_weeks.answered(), "02 10:00": blank}.items():
        files = files | {"timestamp.txt": f"2027-02-{time}"}
        lms.collect(two_weeks, {f"ada/{name}": content for name, content in files.items()})
    assert "has no new work" in two_weeks.grade()
    assert scores(two_weeks)["ada"] == ""


def test_another_plugin_charges_for_what_slip_days_leave(two_weeks):
    two_weeks.configure(
        "c.AssignLatePenalties.plugin_class = 'nbgrader.plugins.LateSubmissionPlugin'",
        "c.LateSubmissionPlugin.penalty_method = 'zero'",
    )
    assert scores(two_weeks) == {"ada": "1.0", "bob": "1.0"}
    two_weeks.configure("c.LatePolicy.grace_minutes = 14")
    assert scores(two_weeks) == {"ada": "0.0", "bob": "1.0"}


def test_each_member_of_a_group_has_their_own_and_the_groups_page_has_none(two_weeks):
    two_weeks.configure("c.Deadlines.extensions = {'ps1': {'zoe': '2027-02-02'}}")
    files = {lms.canvas(lms.ADA, n, late=True): c for n, c in two_weeks.answered().items()}
    groups, times = [["id", "group"], ["ada_l", "A"], ["zoe", "A"]], [["id", "days"], ["zoe", 1]]
    lms.collect(two_weeks, files, lms.canvas_sheet(), groups=groups, times=times)
    two_weeks.grade()
    assert enter(two_weeks, "ada_l", 3) == 7
    rows = two_weeks.export()
    assert "0 left" in rows["ada_l"]["note"] and "1 left" in rows["zoe"]["note"]
    two_weeks.run("feedback", "ps1", "--zip", "back.zip")
    with zipfile.ZipFile(two_weeks.root / "back.zip") as archive:
        (sent,) = map(archive.read, archive.namelist())
    assert b"Feedback for A" in sent and b"Slip" not in sent


@pytest.mark.parametrize(
    ("due", "time", "score"),
    [
        ("2026-10-24 23:59", "2026-10-25 23:30", "1.0"),
        ("2026-10-24 23:59", "2026-10-26 00:30", "0.9"),
        ("2026-03-28 23:59", "2026-03-30 00:30", "1.0"),
    ],
)
def test_a_change_of_the_clocks_costs_no_day(two_weeks, due, time, score):
    two_weeks.configure(
        "c.Deadlines.timezone = 'Europe/Helsinki'",
        f"c.Deadlines.due['ps2'] = '{due}'",
        "c.LatePolicy.percent_per_day = 10",
    )
    (two_weeks.root / "submitted/ada/ps2/timestamp.txt").write_text(time)
    assert scores(two_weeks)["ada"] == score
