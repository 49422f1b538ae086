"""A class takes a quiz. `QUIZ_CLASS=200 pytest` makes the graded class that large."""

import json
import os
import random
import re
import shutil

import pytest

from bayes_course.authoring.build import read_source, students_files
from bayes_course.editions.new_course import init
from bayes_course.exercises.loading import problem_bank
from bayes_course.grading.copying import copying_flags
from bayes_course.grading.quiz import compared
from coursekit import store
from coursekit.progress import check_folders
from coursekit.quiz import DRAWN_FOR, folded
from coursekit.summary import summary
from coursekit.verdict import SOLVED, WRONG
from tests.classroom import PS1, Classroom, code, place
from tests.lms import downloads as lms
from tests.worked import QUIZZES, ROOT, exercises_of, solutions

QUIZ = "quiz_1"
PROBLEMS = problem_bank(ROOT)
CLASS = int(os.environ.get("QUIZ_CLASS", 12))


def quiz_course(root, seed="2027"):
    """The first assignment, with its quiz alone."""
    init(root)
    (root / ".course_seed").write_text(seed)
    for path in root.glob("source/*/*.ipynb"):
        if path.stem != QUIZ:
            path.unlink()
    for module in root.glob("exercises/[jnp][0-9]*.py"):
        if not module.stem.startswith("p0"):
            module.unlink()
    return Classroom(root)


@pytest.fixture(scope="module")
def posted(tmp_path_factory):
    room = quiz_course(tmp_path_factory.mktemp("quiz") / "course")
    room.run("release")
    return room


@pytest.fixture
def room(posted):
    copy = posted.root.with_name("room")
    shutil.rmtree(copy, ignore_errors=True)
    return Classroom(shutil.copytree(posted.root, copy))


def questions(room):
    """As students have them."""
    (lesson,) = store.read_lessons(room.root / "release" / PS1 / "coursekit" / "checks")
    return lesson.questions


def right_answers(checks, typed):
    """Worked by the reference from the numbers shown, and rounded as asked."""
    answers = {}
    for name, check in checks.items():
        numbers = check.draws.numbers(check.draw_for(typed))
        answers[name] = round(PROBLEMS[name].expected(numbers), check.draws.decimals)
    return answers


def notebook(room, typed, answers):
    cells = {name: f"{name} = {value!r}" for name, value in answers.items()}
    return room.solved(QUIZ, student_id=f"student_id = {typed!r}", **cells)


def hand_in(room, student, typed, answers):
    room.hand_in(student, {"quiz.ipynb": json.dumps(notebook(room, typed, answers)).encode()})


def outcome(room):
    """Each student's score, and flags."""
    rows = room.export().items()
    return {s: (float(r["score"]), r["note"].partition("Flagged: ")[2]) for s, r in rows}


def test_honest_answers_get_full_marks_and_copied_ones_are_caught(room):
    checks, rng = questions(room), random.Random(0)
    honest = [f"ada{n}" for n in range(CLASS * 3 // 4)]
    spell = [str, str.upper, " {} ".format, "{}@uni.edu".format, "A. {}!".format, "{}x".format]
    work = {s: (t := spell[n % 6](s), right_answers(checks, t)) for n, s in enumerate(honest)}
    for student, (typed, answers) in work.items():
        hand_in(room, student, typed, answers)
    copied = {f"copy{n}": rng.choice(honest) for n in range(CLASS - len(honest))}
    for n, (student, source) in enumerate(copied.items()):
        typed, answers = work[source]
        hand_in(room, student, typed if n % 2 else student, answers)

    assert "Flagged" in room.grade()
    found = outcome(room)
    for student in honest:
        assert found[student][0] == 4
        # Of two who share an id that is neither's, nobody can tell which did the work.
        is_made_up = folded(work[student][0]) != student
        assert not found[student][1] or (student in copied.values() and is_made_up)
    for n, (student, source) in enumerate(copied.items()):
        assert source in found[student][1] or " more" in found[student][1]
        assert n % 2 or found[student][0] <= 1

    scores = room.cell_scores()
    room.run("release")
    room.run("grade", "--force", "--jobs", 1)
    assert (questions(room), room.cell_scores(), outcome(room)) == (checks, scores, found)


@pytest.mark.parametrize("quiz", QUIZZES, ids=lambda path: path.stem)
def test_in_a_class_of_200_every_copier_is_flagged_and_no_one_else(quiz):
    checks = {name: PROBLEMS[name].hidden(1) for name in exercises_of(quiz)}
    for name, check in checks.items():
        assert check.judge("example", solutions(quiz)[name]).status == SOLVED
        assert len(check.draws.rows) == 101
    rng, answers = random.Random(0), {}

    def attempt(check, student):
        draws, draw = check.draws, check.draw_for(student)
        slip = draws.answer(rng.randrange(101)) * rng.uniform(0.9, 1.1)
        kinds = [draws.answer(draw), rng.choice(draws.key.wrong[draw]), slip]
        return round(rng.choices(kinds, [7, 2, 1])[0], draws.decimals)

    for student in (f"honest{n}" for n in range(160)):
        answers[student] = {name: attempt(check, student) for name, check in checks.items()}
    sources = {f"copier{n}": f"honest{n}" for n in range(40)}
    answers |= {copier: answers[source] for copier, source in sources.items()}
    quizzes = {
        student: [compared(checks[name], student, number) for name, number in numbers.items()]
        for student, numbers in answers.items()
    }
    flags = copying_flags(quizzes, {student: {student} for student in quizzes})
    flagged = {student for student in flags if flags[student]}
    assert flagged >= sources.keys()
    assert flagged <= {*sources, *sources.values()}


def test_ids_and_answers_of_every_sort(room):
    checks = questions(room)
    first = next(iter(checks))
    hand_in(room, "erased", ..., right_answers(checks, "erased"))
    hand_in(room, "retyped", "re typed 2", right_answers(checks, "retyped"))
    hand_in(room, "00417", 417, right_answers(checks, "00417"))
    hand_in(room, "public", "example", {})
    hand_in(room, "published", "published", {})
    key = PROBLEMS[first].frozen([checks[first].draws.numbers(checks[first].draw_for("erring"))])
    erring = right_answers(checks, "erring") | {first: key.key.wrong[0][0]}
    hand_in(room, "erring", "erring", erring)
    hedged = notebook(room, "hedger", right_answers(checks, "hedger"))
    hedged["cells"].insert(place(hedged, f"test_{first}") + 1, code(f"{first} = 0.001"))
    room.hand_in("hedger", {"quiz.ipynb": json.dumps(hedged).encode()})
    room.grade()
    found = outcome(room)
    assert "worked solutions" in found.pop("public")[1]
    assert found.pop("published")[0] == 0
    scores = {"erased": 4, "retyped": 4, "00417": 4, "erring": 3, "hedger": 3}
    assert found == {student: (score, "") for student, score in scores.items()}

    room.run("feedback")
    (page,) = room.root.glob("feedback/erring/*/*.html")
    text = re.sub(r"<[^>]+>", "", page.read_text())
    assert PROBLEMS[first].mistakes[0].name in text
    assert key.working(0)[-1] in text


def test_right_answers_keep_their_points_however_the_id_was_retyped(room):
    checks = questions(room)
    # Each student's id as it gave the numbers, and as it stands in the notebook.
    spelt = {"s1": ("Søren", "Soren"), "s2": ("Lukasz", "Łukasz"), "s3": ("Yıldız", "YILDIZ")}
    for student, (seen, typed) in spelt.items():
        hand_in(room, student, typed, right_answers(checks, seen))
    helpful = notebook(room, "jo", right_answers(checks, "jo"))
    helpful["cells"] += [code(f"student_id = 'friend{n}'") for n in range(4)]
    room.hand_in("s4", {"quiz.ipynb": json.dumps(helpful).encode()})
    room.grade()
    assert outcome(room) == dict.fromkeys([*spelt, "s4"], (4, ""))


def test_a_quiz_whose_id_was_changed_halfway_is_held(room):
    checks = questions(room)
    first = next(iter(checks))
    answers = right_answers(checks, "20417") | {first: right_answers(checks, "ada")[first]}
    hand_in(room, "ada", "20417", answers)
    room.grade()
    row = room.export()["ada"]
    assert row["status"] == "not_graded" and f"{first} is right for the id ada" in row["note"]


def test_a_quiz_whose_id_is_only_in_the_saved_questions_is_held(room):
    saved = notebook(room, ..., right_answers(questions(room), "Ada King"))
    shown = {"output_type": "display_data", "data": {"text/markdown": f"*{DRAWN_FOR}adaking.*"}}
    saved["cells"].append(code("pass") | {"outputs": [shown]})
    room.hand_in("ada", {"quiz.ipynb": json.dumps(saved).encode()})
    room.grade()
    assert "is right for the id adaking" in room.export()["ada"]["note"]


def test_an_id_gives_the_numbers_that_it_has_always_given(posted):
    check = questions(posted)["quiz_forgery"]
    assert [check.draw_for(who) for who in ("Søren", "Soren", "Zoë", "Łukasz")] == [45, 80, 93, 5]


def test_a_login_that_came_with_a_later_roster_is_her_own_id(room):
    answers = right_answers(questions(room), "ada_l")
    quiz = json.dumps(notebook(room, "ada_l", answers))
    files = {lms.canvas(student, "quiz.ipynb"): quiz for student in (lms.ADA, lms.ZOE)}
    lms.collect(room, files)
    lms.collect(room, files, lms.canvas_sheet([lms.ADA, lms.ZOE]))
    room.grade()
    (ada, hers), (_, zoes) = outcome(room).items()
    assert (hers, zoes[1]) == ((4, ""), f"quiz: used the id of {ada}.")


def test_a_quiz_with_another_courses_numbers_is_held(room, tmp_path):
    other = quiz_course(tmp_path / "course", seed="1")
    other.run("release")
    theirs = notebook(other, "ada", right_answers(questions(other), "ada"))
    room.hand_in("ada", {"quiz.ipynb": json.dumps(theirs).encode()})
    assert "a release that this folder never made" in room.grade()
    assert room.export()["ada"]["status"] == "not_graded"


def test_a_release_confirms_only_the_form(room):
    checks, folder = questions(room), room.root / "release" / PS1
    assert all(check.draws.key is None for check in checks.values())
    answers = dict(zip(checks, [0.5, 25, "a half", ...], strict=True))
    (folder / f"{QUIZ}.ipynb").write_text(json.dumps(notebook(room, "ada", answers)))
    (progress,) = everything = check_folders([folder])
    assert [v.status for v in progress.verdicts.values()] == [SOLVED, WRONG, WRONG, "not attempted"]
    assert "only that the answer has the right form" in summary(everything)


def test_numbers_survive_an_edit_and_the_loss_of_the_seed(room):
    def rows():
        return {name: check.draws.rows for name, check in questions(room).items()}

    before, module = rows(), room.root / "exercises" / "p06_bayes_rule.py"
    module.write_text(module.read_text().replace("span(0.2, 0.65)", "span(0.1, 0.9)"))
    (room.root / ".course_seed").unlink()
    room.run("release")
    assert rows() == before
    module.write_text(re.sub(r"\bhit\b", "caught", module.read_text()))
    assert "give it a new name" in room.run("release", status=1)


def test_another_course_has_other_numbers(posted, tmp_path):
    course = quiz_course(tmp_path / "course", seed="1").course
    files = students_files(course, read_source(course, PS1))
    theirs = store.loads(files[f"coursekit/checks/{QUIZ}.json"]).questions
    assert right_answers(theirs, "ada") != right_answers(questions(posted), "ada")


def test_plain_nbgrader_grades_a_quiz(room):
    checks = questions(room)
    for student in ("ada", "bo"):
        answers = notebook(room, student, right_answers(checks, "ada"))
        room.hand_in(student, {f"{QUIZ}.ipynb": json.dumps(answers).encode()})
    room.nbgrader("autograde", PS1)
    found = outcome(room)
    assert (found["ada"], found["bo"][0]) == ((4, ""), 0)
    assert "ada" in found["bo"][1]


@pytest.mark.parametrize(("was_right", "status"), [(True, "not_graded"), (False, "graded")])
def test_a_right_number_that_a_run_from_the_top_loses_is_held(room, was_right, status):
    checks = questions(room)
    answers, name = right_answers(checks, "ada"), min(checks)
    on_screen = checks[name].judge("ada", answers[name] * (1 if was_right else 0.8))
    shown = {"output_type": "display_data", "data": {"text/plain": [on_screen.message(name)]}}
    saved = notebook(room, "ada", answers | {name: answers[name] / 2})
    saved["cells"].append(code("pass") | {"outputs": [shown]})
    room.hand_in("ada", {f"{QUIZ}.ipynb": json.dumps(saved).encode()})
    room.grade()
    row = room.export()["ada"]
    assert row["status"] == status
    assert (f"{name} was {answers[name]:g} in the saved notebook" in row["note"]) == was_right
