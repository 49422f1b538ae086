import os
import re
import shutil

import pytest

from bayes_course.submissions.attempts import all_attempts
from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, Student, collect, submitted, work, zipped

TWINS = [Student("Alex", "Kim", "akim1", 201), Student("Alex", "Kim", "akim2", 202)]


@pytest.mark.parametrize(
    "name_of",
    [
        lms.canvas,
        lms.moodle,
        lambda s, n: lms.moodle(s, n, joint="_/"),
        lambda s, n: lms.moodle(s, n, joint="_"),
        lambda s, n: f"unzipped/{lms.canvas(s, n)}",
        lms.blackboard,
        lms.brightspace,
        lambda s, n: lms.brightspace(s, n, "Feb 1, 2027 9:05 PM"),
        lms.folders,
        lambda s, n: f"{s.login}/{PS1}/{n}",
        lambda s, n: f"anon_x{s.number}_55_{n}",
    ],
)
def test_a_download_needs_no_roster_and_collecting_twice_changes_nothing(room, name_of):
    files = {name_of(s, "03_marginals_1_2.ipynb"): s.login for s in (ADA, ZOE)}
    collect(room, files)
    placed = submitted(room)
    assert sorted(placed.values()) == ["ada_l", "zoe"]
    assert all(path.endswith(f"/{PS1}/03_marginals_1_2.ipynb") for path in placed)
    everything = submitted(room, "**/*")
    assert "0 new hand-ins, 2 unchanged" in collect(room, files)
    assert submitted(room, "**/*") == everything


@pytest.mark.parametrize("sheets", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_student_stays_one_student_though_moodles_numbers_change(room, sheets):
    for week, with_sheet in enumerate(sheets):
        sheet = lms.moodle_sheet(week=week) if with_sheet else None
        collect(room, {lms.moodle(ZOE, "a.ipynb", week): "z"}, sheet, f"ps{week + 1}")
    assert len(submitted(room)) == 2
    assert len({path.split("/")[0] for path in submitted(room)}) == 1


@pytest.mark.parametrize("name_of", [lms.canvas, lms.moodle, lms.blackboard, lms.brightspace])
def test_two_students_with_one_name_are_kept_apart(room, name_of):
    collect(room, {name_of(twin, "a.ipynb"): twin.login for twin in TWINS})
    assert sorted(submitted(room).values()) == ["akim1", "akim2"]


@pytest.mark.parametrize(("student", "folders"), [("akim1", 1), ("other", 2)])
def test_a_name_with_a_new_address_waits_to_be_told_one_student_or_two(room, student, folders):
    before, after = TWINS
    collect(room, {lms.moodle(before, "a.ipynb"): "a"}, lms.moodle_sheet([before]))
    second = {lms.moodle(after, "b.ipynb", week=1): "b"}, lms.moodle_sheet([after], week=1), "ps2"
    advice = re.search("`nbgrader (db student add akim1 .+)`", collect(room, *second, status=1))
    room.nbgrader(*advice[1].replace("akim1", student).split())
    collect(room, *second)
    assert len(submitted(room)) == 2
    assert len({path.split("/")[0] for path in submitted(room)}) == folders


def test_namesakes_on_moodle_are_told_apart_by_the_worksheet_and_never_guessed(room):
    collect(room, {lms.moodle(t, "a.ipynb"): t.login for t in TWINS}, lms.moodle_sheet(TWINS))
    second = {lms.moodle(TWINS[1], "b.ipynb", week=1): "akim2"}
    assert "more than one student has this name" in collect(room, second, assignment="ps2")
    assert len(submitted(room)) == 2
    collect(room, second, lms.moodle_sheet(TWINS[::-1], week=1), "ps2")
    assert all(path.startswith(content) for path, content in submitted(room).items())
    assert len(submitted(room)) == 3


@pytest.mark.parametrize(
    ("early", "late"),
    [
        (lms.canvas(ADA, "a.ipynb"), lms.canvas(ADA, "a-1.ipynb", serial=9001)),
        (lms.blackboard(ADA, "a.ipynb", 9), lms.blackboard(ADA, "a.ipynb", 10)),
        (
            lms.brightspace(ADA, "a.ipynb", "Feb 1, 2027 1159 AM"),
            lms.brightspace(ADA, "a.ipynb", "Feb 1, 2027 101 PM"),
        ),
    ],
)
@pytest.mark.parametrize("in_order", [True, False])
def test_the_latest_attempt_counts_and_the_earlier_is_kept(room, early, late, in_order):
    for files in [{early: "early"}, {late: "late"}][:: 1 if in_order else -1]:
        collect(room, files)
    assert list(submitted(room).values()) == ["late"]
    assert list(submitted(room, "*/earlier_attempts/**/*.ipynb").values()) == ["early"]


def test_times_carry_over_in_the_courses_zone_and_a_student_cannot_set_them(room):
    room.configure("c.Deadlines.timezone = 'Europe/Helsinki'")
    files = {lms.blackboard(ADA, "a.ipynb", day): str(day) for day in (2, 1)}
    files[lms.blackboard(ADA, "timestamp.txt", 2)] = "2000-01-01"
    files[lms.blackboard(ADA, "")[:-1] + ".txt"] = "Name: Ada Lovelace (ada_l)\nAssignment: x"
    collect(room, files)
    assert submitted(room, "*/*/timestamp.txt") == {
        f"ada_l/{PS1}/timestamp.txt": "2027-02-02 08:22:00 UTC\n"
    }
    assert room.export()["ada_l"]["last_name"] == "Lovelace"


def test_a_worksheet_given_later_brings_the_time(room):
    files = {lms.moodle(ADA, "a.ipynb"): "a"}
    collect(room, files)
    collect(room, files, lms.moodle_sheet())
    assert list(submitted(room, "**/timestamp.txt").values()) == ["2027-02-01 10:22:00 UTC\n"]


def test_a_file_that_cannot_be_placed_is_listed(room):
    output = collect(room, {lms.canvas(ADA, "a.ipynb"): "a", "stray.ipynb": "?"})
    assert "not placed (1):\n  stray.ipynb" in output


def test_an_unzipped_folder_is_collected_and_left_alone(room, tmp_path):
    file = tmp_path / "download" / lms.moodle(ZOE, "a.ipynb")
    file.parent.mkdir(parents=True)
    file.write_text("z")
    room.run("collect", PS1, tmp_path / "download")
    assert submitted(room) == {f"zoë-müller/{PS1}/a.ipynb": file.read_text()}


GOOD = {lms.canvas(ADA, "a.ipynb"): "a" * 1000, lms.canvas(ZOE, "b.ipynb"): bytes(range(256))}


@pytest.mark.parametrize(
    ("download", "cause"),
    [
        (zipped(GOOD)[:-40], "not a readable zip"),
        (zipped(GOOD).replace(bytes(range(40, 50)), bytes(10)), "not a readable zip"),
        (zipped(GOOD | {"../outside.txt": "x"}), "leaves its folder"),
        (zipped(GOOD | {"a\\..\\..\\outside.txt": "x"}), "leaves its folder"),
        (zipped(GOOD | {lms.canvas(ZOE, "big"): bytes(3 << 20)}), "past the limit of 2 MB"),
        (zipped({"loose.ipynb": "x"}), "is not a Canvas"),
    ],
    ids=["cut", "corrupt", "escape", "escape on Windows", "too large", "unknown"],
)
def test_a_bad_download_is_refused_with_nothing_written(room, download, cause):
    room.configure("c.Limits.download_mb = 2")
    before = set(room.root.parent.rglob("*"))
    assert cause in collect(room, download, status=1)
    assert set(room.root.parent.rglob("*")) - before == {room.root.parent / "download.zip"}
    with room.course.gradebook() as gradebook:
        assert gradebook.students == []


def test_a_name_that_is_a_formula_stays_text(room):
    odd = Student("=SUM(1,2)", "King, Jr.", "+mlk", 5)
    collect(room, {lms.folders(ADA, "a.ipynb"): "a"}, lms.plain_roster([ADA, odd]))
    row = room.export()["mlk"]
    assert (row["first_name"], row["last_name"], row["status"]) == (
        "'=SUM(1,2)",
        "King, Jr.",
        "no_submission",
    )


def test_namesakes_with_logins_that_look_like_their_name_are_kept_apart(room):
    for login in ("john.smith", "john.smith2"):
        john = Student("John", "Smith", login, 1)
        receipt = {lms.blackboard(john, "")[:-1] + ".txt": f"Name: John Smith ({login})"}
        collect(room, {lms.blackboard(john, "a.ipynb"): login} | receipt)
    assert sorted(submitted(room).values()) == ["john.smith", "john.smith2"]


def test_a_roster_links_a_login_to_a_student_who_was_known_by_name(room):
    collect(room, {lms.moodle(ZOE, "a.ipynb"): "1"})
    collect(room, {lms.blackboard(ZOE, "a.ipynb"): "2"}, lms.plain_roster([ZOE]), "ps2")
    assert [path.split("/")[0] for path in submitted(room)] == ["zoë-müller"] * 2


def test_one_students_subfolder_is_not_taken_for_a_student(room):
    files = {"ada_l/homework/a.ipynb": "a"}
    assert "--roster" in collect(room, files, status=1)
    collect(room, files, lms.plain_roster())
    assert submitted(room, "**/*.ipynb") == {f"ada_l/{PS1}/homework/a.ipynb": "a"}


@pytest.mark.parametrize(("third_time", "counts"), [(3e8 + 1e9, "A"), (1e8 + 1e9, "B")])
def test_a_return_to_earlier_work_counts_but_an_old_download_does_not(
    room, tmp_path, third_time, counts
):
    file = tmp_path / "download" / lms.moodle(ZOE, "a.ipynb")
    file.parent.mkdir(parents=True)
    for content, time in (("A", 1e8 + 1e9), ("B", 2e8 + 1e9), ("A", third_time)):
        file.write_text(content)
        os.utime(file, (time, time))
        room.run("collect", PS1, tmp_path / "download")
    assert list(submitted(room).values()) == [counts]


def test_an_attempt_that_is_only_text_holds_the_student(room):
    files = {lms.blackboard(ADA, name): content for name, content in room.files().items()}
    for student in (ADA, ZOE):
        files[lms.blackboard(student, "", day=2)[:-1] + ".txt"] = "Name:\n\nIt is all on Colab."
    collect(room, files)
    room.grade()
    assert [row["status"] for row in room.export().values()] == ["not_graded"] * 2
    room.run("adjust", "attempt", "ps1", ADA.login, 1, "-r", "Only a comment")
    room.grade()
    assert room.export()[ADA.login]["status"] == "awaiting_manual"


@pytest.mark.parametrize("name_of", [lms.canvas, lms.moodle, lms.blackboard, lms.brightspace])
def test_one_students_odd_file_names_stop_nobody(room, name_of):
    odd = [
        "ps1\\",
        "x" * 300 + ".ipynb",
        "data",
        "data/a.txt",
        "..\\..\\..\\up.txt",
        "d/" * 3000 + "f",
    ]
    files = {name_of(ADA, name): name for name in [*odd, "timestamp.txt/x", "new\nline"]}
    output = collect(room, files | {name_of(ZOE, "a.ipynb"): "z"}, lms.plain_roster())
    assert "2 new hand-ins" in output
    assert work(room) == {"ada_l": odd[1], "zoe": "z"}
    assert set(submitted(room, "ada_l/**/*").values()) >= set(odd[1:])


def test_jupyters_checkpoints_stay_with_the_hand_in(room):
    checkpoint = ".ipynb_checkpoints/a-checkpoint.ipynb"
    files = {lms.moodle(ADA, "a.ipynb"): "blank", lms.moodle(ADA, checkpoint): "work"}
    collect(room, files | {checkpoint: "the instructor's"}, lms.moodle_sheet())
    assert submitted(room, "**/*checkpoint.ipynb") == {f"ada_l/{PS1}/{checkpoint}": "work"}


@pytest.mark.parametrize("name_of", [lms.canvas, lms.moodle, lms.blackboard])
@pytest.mark.parametrize("how", ["overwritten", "a new folder", "collected"])
def test_an_emailed_file_stays_until_the_student_hands_in_again(room, tmp_path, name_of, how):
    def download(content, time, name):
        shutil.rmtree(tmp_path / "lms", ignore_errors=True)
        file = tmp_path / "lms" / name
        file.parent.mkdir(parents=True)
        file.write_text(content)
        os.utime(file, (time, time))
        return room.run("collect", PS1, tmp_path / "lms")

    collect(room, {lms.folders(ZOE, "a.ipynb"): "z"}, lms.canvas_sheet())
    download("old", 1e9, name_of(ADA, "a.ipynb"))
    if how == "overwritten":
        (room.root / "submitted" / "ada_l" / PS1 / "a.ipynb").write_text("emailed")
    elif how == "a new folder":
        room.hand_in("ada_l", {"a.ipynb": b"emailed"})
    else:
        collect(room, {"ada_l/a.ipynb": "emailed"})
    for time in (4e9, 4.1e9):
        assert "0 new hand-ins" in download("old", time, name_of(ADA, "a.ipynb"))
        assert work(room)["ada_l"] == "emailed"
    later = name_of(ADA, "a.ipynb").replace("_9000_", "_9001_").replace("02-01", "02-02")
    download("new", 4.2e9, later)
    assert work(room)["ada_l"] == "new"
    assert (
        all_attempts(room.course.submitted("ada_l", PS1))[1].folder / "a.ipynb"
    ).read_text() == "emailed"


def test_deleting_a_hand_in_that_was_put_in_place_brings_back_the_lmss(room):
    folder = room.hand_in("ada_l", {"a.ipynb": b"emailed"})
    files = {lms.blackboard(ADA, "a.ipynb", day): f"day {day}" for day in (1, 2)}
    assert "that you put in place stays" in collect(room, files, lms.plain_roster())
    assert work(room) == {"ada_l": "emailed"}
    shutil.rmtree(folder)
    assert "taken from an earlier one" in collect(room, files)
    assert work(room) == {"ada_l": "day 2"}


def test_what_a_killed_run_left_is_removed(room):
    (room.root / ".collect-abc" / "attempt").mkdir(parents=True)
    collect(room, GOOD)
    assert not list(room.root.glob(".collect-*"))


def test_names_that_differ_only_in_case_are_kept_apart_on_any_disk(room):
    collect(room, {lms.canvas(ADA, name): name for name in ("a.ipynb", "A.ipynb")})
    assert len({path.casefold() for path in submitted(room)}) == 2
