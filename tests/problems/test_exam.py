"""`bayes-course exam`, and its papers in a browser."""

import re
import shutil

import pytest

from bayes_course.course import Course
from bayes_course.editions.new_course import init
from bayes_course.exams.papers import Paper, question_of
from bayes_course.exams.printing import papers_page
from bayes_course.exams.questions import candidates, choose, core_topics
from bayes_course.exams.sitters import joined, sitter_for, versions
from bayes_course.exercises.loading import problem_bank
from bayes_course.lms.people import Person
from tests.classroom import run_command
from tests.worked import ROOT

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


def test_a_late_student_gets_one_more_paper_and_no_key_is_lost(course):
    def exam(roster, *more, status=0):
        (course / "late.csv").write_text(roster)
        return run_command(
            course, "exam", "--title", "Midterm", "--roster", "late.csv", *more, status=status
        )

    def written(folder="midterm"):
        return {path.name: path.read_text() for path in (course / "exams" / folder).rglob("*.html")}

    exam(ROSTER, "ps1", "ps2")
    before = written()
    # Bo has left the list since, but may have sat the exam.
    said = exam("student_id,name\nabe,Abe Wald\nADA,Ada Lovelace\n", "ps2", "ps1")
    after = written()
    assert set(after) - set(before) == {"003_abe.html"}
    assert "003_abe.html" in said
    assert after["001_ada.html"].replace("ADA", "ada") == before["001_ada.html"]
    keys = re.findall(r'(?s)<table class="key">.*?</table>', before["keys.html"])
    assert all(key in after["keys.html"].replace("ADA", "ada") for key in keys)

    bo = course / "exams/midterm/papers/002_bo.html"
    stamp = bo.stat().st_mtime_ns
    exam("student_id,name\nADA,Ada Lovelace\n", "ps1", "ps2")
    assert bo.stat().st_mtime_ns == stamp

    assert "--replace" in exam(ROSTER, "ps3", status=1)
    assert written() == after
    exam(ROSTER, "ps3", "--replace")
    assert written("midterm.replaced-1") == after != written()
    shutil.rmtree(course / "exams/midterm/keys")
    assert "Restore that file" in exam(ROSTER, "ps3", status=1)


@pytest.mark.parametrize(
    ("later", "is_the_same"),
    [
        (Person("Lee", "Ann", "ann2", "office@u.edu"), True),
        (Person("Lee", "Ann"), True),
        (Person("Ray", "Ann", "ANN"), True),
        (Person("Ray", "Bo", "bo", "office@u.edu"), False),
        (Person("Lee", "Ann", "alee"), False),
    ],
)
def test_a_later_list_finds_a_students_paper_and_gives_it_to_no_other(later, is_the_same):
    ann = sitter_for(Person("Lee", "Ann", "ann", "office@u.edu"), "")
    keys = [sitter.key for sitter in joined([ann], [sitter_for(later, "")])]
    assert keys == (["ann"] if is_the_same else ["ann", later.login])


def test_namesakes_get_a_paper_each(course):
    (course / "names.csv").write_text("name,section\nAnn Lee,1\nBo Ray,1\nAnn Lee,1\nann lee,2\n")
    for _ in range(2):
        said = run_command(course, "exam", "ps1", "--title", "Names", "--roster", "names.csv")
        assert "Papers: 4," in said
    keys = (course / "exams/names/keys/keys.html").read_text()
    rows = re.findall(r"(?i)<tr><td>(Ann Lee.*?)</td>(.*)</tr>", keys)
    assert len({name for name, _ in rows}) == len({answers for _, answers in rows}) == 3


@pytest.mark.parametrize("assignments", [["ps1"], ["ps1", "ps2", "ps3", "ps4"], ["ps8"], []])
def test_an_exam_covers_the_core_topics_with_both_kinds_and_no_quiz_question(course, assignments):
    offered = candidates(Course.open(course), assignments)
    topics = core_topics([candidate.problem for candidate in offered])
    assert topics
    for seed in range(30):
        problems = choose(offered, None, f"seed {seed}")
        assert len({problem.name for problem in problems}) == max(6, len(topics))
        assert set(core_topics(problems)) == set(topics)
        assert sum(problem.kind == "judgement" for problem in problems) == len(problems) // 3
        assert not any(problem.quiz for problem in problems)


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


def test_versions_differ(course):
    run_command(course, "exam", "ps1", "--title", "Resit", "--versions", "3")
    keys = (course / "exams/resit/keys/keys.html").read_text()
    rows = re.findall(r"<tr><td>Version \d</td>(.*)</tr>", keys)
    columns = list(zip(*(re.findall(r"<td>(.*?)</td>", row) for row in rows), strict=True))
    assert [len(set(column)) for column in columns] == [3] * 6


def test_no_problem_overflows_its_page_so_each_paper_starts_a_sheet(page):
    problems = problem_bank(ROOT).values()
    questions = [question_of(p.frozen([next(p.draw("print"))])) for p in problems]
    papers = [Paper(sitter, questions[n::7]) for n, sitter in enumerate(versions(7))]
    page.set_content(papers_page("Everything", papers))
    lengths = re.findall(r"page 1 of (\d+)", page.content())
    assert [int(length) % 2 for length in lengths] == [0] * 7
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == sum(map(int, lengths))


def test_a_dropped_student_gets_no_paper_and_mathematics_is_drawn(room):
    with room.course.gradebook() as gradebook:
        for student in ("ada", "gone"):
            gradebook.add_student(student)
    (room.root / "exercises/mine.py").write_text(WITH_MATHS)
    room.run("adjust", "drop", "gone", "--reason", "Left")
    assert "Papers: 1," in room.run("exam", "--problem", "twice")
    for page in ("papers/001_ada.html", "keys/keys.html"):
        assert "<math" in (room.root / "exams/exam" / page).read_text()
