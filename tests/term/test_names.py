"""Every command and setting knows a student by the same names."""

import pytest

from bayes_course.errors import CourseError
from bayes_course.gradebook.records import Records
from bayes_course.lms.people import Person
from tests.lms import downloads as lms


@pytest.fixture
def names(room):
    with Records(room.course) as records:
        students = records.students
    students.learn("muller-7", Person("Müller", "Zoë", "zoe42", "zm@uni.edu", "7"), trusted=True)
    students.learn("kim1", Person("Kim", "Alex"), trusted=True)
    students.learn("kim2", Person("Kim", "Alex", email="kim1@uni.edu"), trusted=True)
    return students


@pytest.mark.parametrize("typed", ["Muller-7", "ZOE42", "zm@uni.edu", "zm", "7", "Muller, Zoe"])
def test_each_spelling_finds_her(names, typed):
    assert names.find(typed) == "muller-7"


@pytest.mark.parametrize(
    ("typed", "told"),
    [("Alex Kim", "kim1 or kim2"), ("Zoe Miller", "Did you mean muller-7"), ("", "No student")],
)
def test_nobody_is_guessed(names, typed, told):
    with pytest.raises(CourseError, match=told):
        names.find(typed)


def test_history_adjust_extensions_and_status_agree(term):
    with term.course.gradebook() as gradebook:
        gradebook.update_or_create_student("bob", first_name="Bo", last_name="Ng", lms_user_id="77")
    assert "late penalty" in term.run("history", "--student", "Bo Ng")
    assert "No student" in term.run("history", "--student", "nobody", status=1)
    assert "(counts)" in term.run("adjust", "attempt", "ps1", "77")
    term.configure("c.Deadlines.extensions = {'ps1': {77: '2027-02-02'}}")
    assert "Up to a day late" in term.export()["bob"]["note"]
    term.configure("c.Deadlines.extensions['ps1']['bobb'] = '2027-02-02'")
    assert "Did you mean bob?" in term.run("status", status=1)


def test_after_a_change_of_name_and_login_either_finds_her_and_the_new_is_shown(room):
    married = lms.ADA._replace(last="King", login="aking")
    files = {lms.canvas(lms.ADA, "a.ipynb"): "a"}
    lms.collect(room, files, lms.canvas_sheet())
    for login in ("aking", "ada_l"):
        lists = {"times": [["id", "days"], [login, "1"]], "groups": [["id", "group"], [login, "A"]]}
        lms.collect(room, files, lms.canvas_sheet([married, lms.ZOE]), **lists)
        room.run("history", "--student", login)
    lms.collect(room, files, lms.canvas_sheet())  # an older sheet
    assert [row["last_name"] for row in room.export().values()] == ["King", "Bayes", "Müller"]
    room.run("exam", "--questions", 1)
    papers = (room.root / "exams" / "exam" / "papers" / "all.html").read_text()
    assert "Ada King (aking)" in papers and "ada_l" not in papers


def test_a_login_that_is_given_to_someone_else_keeps_the_two_apart(room):
    files = {lms.canvas(lms.ADA, "a.ipynb"): "ada's"}
    lms.collect(room, files, lms.canvas_sheet([lms.ADA]))
    newcomer = lms.Student("Ada", "Lee", "ada_l", 104)
    sheet = lms.canvas_sheet([newcomer, lms.ADA._replace(login="aking")])
    lms.collect(room, files | {lms.canvas(newcomer, "a.ipynb"): "hers"}, sheet)
    assert lms.work(room) == {"ada_l": "ada's", "ada_l-2": "hers"}
    assert len(room.export()) == 2
    assert "ada_l, ps1" in room.run("adjust", "excuse", "ps1", "aking", "-r", "Ill")
    assert "could be aking or ada_l" in room.run("history", "--student", "ada_l", status=1)


@pytest.mark.parametrize(
    ("name", "students"), [("Zoë Müller", ["zoe"]), ("Dan Xu", ["new", "zoe"])]
)
def test_a_new_login_with_a_known_address_is_the_same_student_only_if_the_name_fits(
    room, name, students
):
    for login, called in (("zoe", "Zoë Müller"), ("new", name)):
        roster = [["student_id", "name", "email"], [login, called, "zm@uni.edu"]]
        lms.collect(room, {lms.blackboard(lms.ZOE._replace(login=login), "a.ipynb"): login}, roster)
    assert list(room.export()) == students
    assert room.export()["zoe"]["last_name"] == "Müller"
