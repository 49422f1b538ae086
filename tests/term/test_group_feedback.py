"""A page that a whole group reads has nothing that belongs to one of its members."""

import json
import random
import zipfile

import pytest

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.term.test_one_grade import enter

GROUP = [["student_id", "group"], ["ada_l", "Owls"], ["zoe", "Owls"]]
EXCEPTIONS = [
    "waive ps1 {}",
    "late ps1 {} 3",
    "excuse ps1 {}",
    "score ps1 {} 1",
    "score ps1 {} 0 -e essay",
    "score ps1 {} 2 -e double",
]


@pytest.fixture
def owls(small):
    files = {lms.canvas(lms.ADA, n, late=True): c for n, c in small.answered("wrong").items()}
    lms.collect(small, files, lms.canvas_sheet(), groups=GROUP, times=[["id", "days"], ["zoe", 1]])
    small.grade()
    for student in ("ada_l", "zoe"):
        enter(small, student, 2)
    return small


def group_page(room):
    room.run("feedback", "--zip", "back.zip")
    with zipfile.ZipFile(room.root / "back.zip") as archive:
        (name,) = archive.namelist()
        return json.loads(archive.read(name))["cells"][0]["outputs"][0]["data"]["text/html"]


def test_no_exception_for_a_member_changes_the_groups_page(owls):
    before, rng = group_page(owls), random.Random(0)
    assert "Feedback for Owls" in before and "x - 99" in before and "2 / 3" in before
    assert not any(own in before for own in ("Ada", "Zoë", "points off"))
    for student in ("ada_l", "zoe"):
        start = len(EXCEPTIONS) + 1 if student == "zoe" else 0
        for typed in rng.sample([*EXCEPTIONS, "drop {}"], len(EXCEPTIONS) + 1):
            owls.run("adjust", *typed.format(student).split(), "-r", "In hospital")
            assert group_page(owls) == before, typed
        for number in range(len(EXCEPTIONS) + 1):
            owls.run("adjust", "undo", start + number + 1)


def test_a_mark_or_a_comment_that_one_member_has_is_left_out(owls):
    enter(owls, "ada_l", 1)
    with owls.course.gradebook() as gradebook:
        gradebook.find_comment("essay", "first", PS1, "ada_l").manual_comment = "Get well soon."
        gradebook.db.commit()
    page = group_page(owls)
    assert "no mark for the group" in page and "Get well" not in page


def test_a_comment_on_a_former_groups_answer_stays_off_a_students_own_page(owls):
    with owls.course.gradebook() as gradebook:
        gradebook.find_comment("essay", "first", PS1, "zoe").manual_comment = "Get well, Ada."
        gradebook.db.commit()
    own = owls.answered(essay="My own.")
    files = {lms.canvas(lms.ZOE, name, serial=9001): content for name, content in own.items()}
    lms.collect(owls, files, groups=[GROUP[0], ["ada_l", "Owls"], ["zoe", "Larks"]])
    owls.grade()
    owls.run("feedback")
    page = (owls.root / "feedback" / "zoe" / PS1 / "feedback.html").read_text()
    assert "My own." in page and "Get well" not in page


def test_work_that_awaits_grading_gets_no_page(owls):
    owls.run("feedback")
    owls.hand_in("zoe", owls.answered())
    assert f"No page until you run `bayes-course grade {PS1}` (1):\n  zoe" in owls.run("feedback")
    assert not list(owls.root.glob("feedback/zoe/*/*.html"))


@pytest.mark.parametrize("member", ["ada_l", "zoe"])
def test_a_file_put_in_one_members_folder_stays_off_the_groups_page(owls, member):
    for name, content in owls.answered("wrong").items():
        own = content.replace(b"x - 99", b"x - 77")
        (owls.root / "submitted" / member / PS1 / name).write_bytes(own)
    owls.grade()
    assert "x - 99" in group_page(owls) and "x - 77" not in group_page(owls)


@pytest.mark.parametrize("team", ["team2", "owls"])
def test_a_canvas_group_that_was_never_listed_still_gets_no_members_reason(small, team):
    files = {f"{team}_{lms.ADA.number}_9000_{n}": c for n, c in small.answered("wrong").items()}
    lms.collect(small, files, lms.canvas_sheet())
    small.grade()
    small.run("adjust", "score", "ps1", "ada_l", "1", "-r", "In hospital")
    assert "x - 99" in group_page(small) and "In hospital" not in group_page(small)
