"""Each system's download in the shapes that sites give it, and layouts that are refused."""

import pytest

from tests.classroom import BAYES, MARGINALS, PS1
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, collect, submitted, work

TIME = "2027-02-01 21:26:00 UTC\n"


def ilias(s):
    return {
        f"Übung 1/Abgaben/{s.last}_{s.first}_{s.login}_{s.number}/a.ipynb": s.login,
        "Übung 1/Übung 1.xlsx": "",
    }


def sakai(s, time="20270201212600200"):
    return {
        f"PS 1/{s.last}, {s.first}({s.login})/Submission attachment(s)/a.ipynb": s.login,
        f"PS 1/{s.last}, {s.first}({s.login})/timestamp.txt": time,
        "PS 1/Bayes, Tom(tom)/comments.txt": "",
        "PS 1/grades.csv": "",
    }


def gradescope(s):
    metadata = "".join(
        f"submission_{p.number}:\n  :submitters:\n  - :name: {p.first} {p.last}\n"
        f"    :sid: '0{p.number}'\n    :email: {p.login}@example.edu\n"
        "  :created_at: 2027-02-01 13:26:00.000000000 -08:00\n...\n"
        for p in (ADA, ZOE)
    )
    return {
        f"assignment_7_export/submission_{s.number}/a.ipynb": s.login,
        "assignment_7_export/submission_metadata.yml": metadata,
    }


def named(pattern):
    return lambda s: {pattern.format(**s._asdict()): s.login}


LAYOUTS = {
    "ILIAS": ilias,
    "Sakai": sakai,
    "Sakai, ISO time": lambda s: sakai(s, "2027-02-01T21:26:00Z"),
    "Gradescope": gradescope,
    "Brightspace, day first": named(
        "{number}-7 - {first} {last} - 1 February, 2027 926 PM/a.ipynb"
    ),
    "Brightspace, login": named("{number}-7 - {login} {first} {last} - Feb 1, 2027 926 PM/a.ipynb"),
    "Brightspace, flat": named(
        "{number}-7 - N{number} - {first} {last}- 1 February, 2027 926 PM - a.ipynb"
    ),
    "Blackboard, Chinese": named("作业_{login}_尝试_2027-02-01-21-26-00_a.ipynb"),
}
IDS_WITH_NO_ROSTER = {
    "Brightspace, flat": ["N101", "N102"],
    "Brightspace, day first": ["ada-lovelace-101-adalovelace", "zoë-müller-102-zoemuller"],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("roster", [lms.plain_roster(), None], ids=["roster", "none"])
def test_a_layout_gives_the_right_students_and_times(room, layout, roster):
    output = collect(room, LAYOUTS[layout](ADA) | LAYOUTS[layout](ZOE), roster)
    assert f"{layout.split(',')[0]}: 2 new hand-ins" in output
    ids = ["ada_l", "zoe"] if roster else IDS_WITH_NO_ROSTER.get(layout, ["ada_l", "zoe"])
    assert submitted(room) == {
        f"{student}/{PS1}/a.ipynb": text
        for student, text in zip(ids, ["ada_l", "zoe"], strict=True)
    }
    times = [*submitted(room, "*/*/timestamp.txt").values()]
    assert times == ([] if layout == "ILIAS" else [TIME, TIME])


@pytest.mark.parametrize(
    "paths",
    [
        ["ada.ipynb", "zoe.ipynb"],
        ["hand-ins/ada.ipynb", "hand-ins/zoe.ipynb"],
        [f"all/{who}-{name}.ipynb" for who in "ab" for name in (MARGINALS, BAYES)],
        [f"Section {n}/{who}/{BAYES}.ipynb" for n in "AB" for who in "abc"],
        ["x/Abgaben/one/a.ipynb", "x/Abgaben/two/a.ipynb", "x/all.zip"],
        [f"export/submission_{n}/{BAYES}.ipynb" for n in (1, 2)],
    ],
)
def test_a_layout_that_is_not_understood_enrols_nobody(room, paths):
    assert "no clear folder for each student" in collect(room, dict.fromkeys(paths, "x"), status=1)
    with room.course.gradebook() as gradebook:
        assert gradebook.students == []
    assert not submitted(room, "**/*")


def test_a_sakai_student_may_have_one_name(room):
    collect(room, sakai(ADA) | {"PS 1/Sukarno,(sukarno)/Submission attachment(s)/a.ipynb": "s"})
    assert work(room) == {"ada_l": "ada_l", "sukarno": "s"}


def test_folders_with_no_time_are_not_on_time_in_silence(room):
    room.configure("c.Deadlines.due = {'ps1': '2027-02-01'}")
    files = {"ada/a.ipynb": "a", "zoe/a.ipynb": "z", "zoe/timestamp.txt": TIME}
    assert "1 folders have no timestamp.txt" in collect(room, files)


def test_a_folder_for_one_new_student_is_clear_enough(room):
    collect(room, {f"ada/{name}.ipynb": "a" for name in (MARGINALS, BAYES)})
    assert work(room) == {"ada": "a"}


def test_one_students_files_cannot_pass_for_a_download(room):
    files = {f"ada_l/x/Last_First_login_{n}/a.ipynb": "a" for n in range(9)}
    collect(room, files | {"zoe/a.ipynb": "z"}, lms.plain_roster())
    assert {path.split("/")[0] for path in submitted(room, "**/*.ipynb")} == {"ada_l", "zoe"}


@pytest.mark.parametrize(
    "name",
    [
        "team_3_101_9000_a.ipynb",
        "team_3_LATE_101_9000_10_a.ipynb",
        "team_3_101_9000_10_a.ipynb",
        "lovelaceada_101_9000_20270201_a.ipynb",
        "lovelaceada_101_9000_102_9001_a.ipynb",
    ],
)
def test_canvass_ids_are_found_among_other_numbers(room, name):
    collect(room, {name: "a"}, lms.canvas_sheet([*lms.CLASS, lms.Student("A", "B", "three", 3)]))
    assert work(room) == {"ada_l": "a"}


def in_german(sheet, maximum):
    words = {"Participant ": "Teilnehmer/in", "50.00": maximum, "Monday": "Montag", "Yes": "Ja"}
    headings = {"Identifier": "ID", "Full name": "Vollständiger Name", "Email address": "E-Mail"}
    rows = [[headings.get(h, h if h == "Status" else f"Spalte {h}") for h in sheet[0]], *sheet[1:]]
    for english, german in words.items():
        rows = [[text.replace(english, german) for text in row] for row in rows]
    return rows


@pytest.mark.parametrize("maximum", ["100", "100,0", "100,00", "100,000"])
def test_a_german_worksheet(graded, maximum):
    sheet = in_german(lms.moodle_sheet(), maximum)
    collect(graded, {lms.moodle(ZOE, "a.ipynb"): "z"}, sheet, "ps2")
    assert submitted(graded, "*/ps2*/*.ipynb") == {"zoe/ps2_likelihood/a.ipynb": "z"}
    graded.mark("zoe", 3)
    graded.run("export", "ps1", "--sheet", "sheet.csv", "-o", "out.csv")
    assert lms.read(graded.root / "out.csv")[2][4] == ("100,00" if "," in maximum else "100.00")


@pytest.mark.parametrize("language", ["English", "German", "no worksheet"])
def test_blind_marking(room, language):
    sheet = [[row[0], *row[3:]] for row in lms.moodle_sheet()]
    sheet[1][1] = "Submitted for grading - 2 hours late"
    word = "Teilnehmerin" if language == "German" else "Participant"
    files = {f"{word}_{s.number}_assignsubmission_file/a.ipynb": s.login for s in (ADA, ZOE)}
    collect(room, files, {"English": sheet, "German": in_german(sheet, "100")}.get(language))
    assert work(room) == {"participant-101": "ada_l", "participant-102": "zoe"}
    collect(room, files, lms.moodle_sheet())
    assert len(work(room)) == 2
    assert room.export()["participant-101"]["last_name"] == "Lovelace"
