"""`bayes-course exam`, and its papers in a browser."""

import re

import pytest

from bayes_course.editions.new_course import init
from tests.classroom import run_command

ROSTER = "student_id,name\nada,Ada Lovelace\n../bo,<b>Bo</b> Diddley\n"
WITH_MATHS = """
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="twice",
        lesson="03",
        title="Twice",
        story="If $p$ is {p}, what is $p^2$?",
        numbers={"p": span(0.1, 0.9)},
        reference=lambda p: p**2,
        working=["Multiply $p$ by itself: `answer = p * p`."],
        mistakes=[Mistake("took it once", "It comes twice.", "p")],
    )
]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("exam") / "course"
    init(root)
    (root / "roster.csv").write_text(ROSTER)
    return root


def test_each_student_has_a_paper_that_the_key_fits(course):
    run_command(course, "exam", "--roster", "roster.csv", "--problem", "lighthouse_log")
    folder = course / "exams" / "exam"
    names = sorted(path.name for path in (folder / "papers").iterdir())
    assert names == ["001_ada.html", "002_bo.html", "all.html"]
    keys = (folder / "keys" / "keys.html").read_text()
    answers = []
    for name, student in zip(names, ["(ada)", "(../bo)"], strict=False):
        paper = (folder / "papers" / name).read_text()
        fog, _, clear, _ = map(int, re.findall(r">(\d+)</td>", paper))
        answers.append(f"{fog / (fog + clear):.3f}")
        assert f"{student}</td><td>{answers[-1]}<" in keys
        assert answers[-1] not in paper
        assert "<b>Bo" not in paper + keys


def test_a_late_student_changes_nobodys_paper_and_keys_are_not_lost(course):
    def exam(roster, *more, status=0):
        (course / "late.csv").write_text(roster)
        arguments = ["exam", "ps1", "--title", "Midterm", "--roster", "late.csv", *more]
        return run_command(course, *arguments, status=status)

    papers = course / "exams" / "midterm" / "papers"
    exam(ROSTER)
    exam(ROSTER)
    before = (papers / "001_ada.html").read_text()
    longer = ROSTER.replace("ada,", "abe,Abe Wald\nada,")
    assert "--replace" in exam(longer, status=1)
    exam(longer, "--replace")
    assert [path.read_text() for path in papers.glob("*ada*")] == [before]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no students yet"),
        (["--versions", "0"], "--versions"),
        (["--versions", "2", "--roster", "roster.csv"], "not both"),
        (["--versions", "2", "--problem", "nonesuch"], "no problem nonesuch"),
        (["ps1", "--versions", "2", "--questions", "99"], "too few"),
        (["--versions", "2", "--title", "../"], "letter or a digit"),
    ],
)
def test_a_bad_request_gets_one_line(course, arguments, message):
    (line,) = run_command(course, "exam", *arguments, status=1).splitlines()
    assert message in line


def test_versions_differ_and_print_on_their_own_pages(course, page):
    run_command(course, "exam", "--title", "Final", "--versions", "3")
    folder = course / "exams" / "final"
    rows = re.findall(r"<tr><td>Version \d</td>(.*)</tr>", (folder / "keys/keys.html").read_text())
    columns = list(zip(*(re.findall(r"<td>(.*?)</td>", row) for row in rows), strict=True))
    assert [len(set(column)) for column in columns] == [3] * 6
    page.goto((folder / "papers" / "all.html").as_uri())
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 3 * 2


def test_a_dropped_student_gets_no_paper_and_mathematics_is_drawn(room):
    with room.course.gradebook() as gradebook:
        for student in ("ada", "gone"):
            gradebook.add_student(student)
    (room.root / "exercises/mine.py").write_text(WITH_MATHS)
    room.run("adjust", "drop", "gone", "--reason", "Left")
    assert "Papers: 1." in room.run("exam", "--problem", "twice")
    for page in ("papers/001_ada.html", "keys/keys.html"):
        assert "<math" in (room.root / "exams/exam" / page).read_text()
