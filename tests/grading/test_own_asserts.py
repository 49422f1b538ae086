"""An instructor's own `assert` exercises: what may be right at home is held, and no more."""

import json
import shutil

import pytest

from bayes_course.grading.handin import HandIn
from bayes_course.grading.job import Job, grade
from coursekit.running.reading import File
from tests.classroom import PS1, cell, code, labelled, markdown, place
from tests.grading.conftest import Result
from tests.term.small_course import SmallCourse, function, notebook

SHOTS = "made,tried\n1,4\n2,6\n"
MODULE = """import csv
def column(name):
    return [int(row[name]) for row in csv.DictReader(open("data/shots.csv"))]
def unused():
    return 1
"""
GIVEN = """import math, shots
made, tried = shots.column("made"), shots.column("tried")
def half(x, y):
    return x"""
RATE = "### BEGIN SOLUTION\nrate = sum(made) / sum(tried)\n### END SOLUTION"
ERROR = {"output_type": "error", "ename": "AssertionError", "evalue": "", "traceback": []}
WIDER = {"data/shots.csv": "made,tried,missed\n1,4,3\n2,6,4\n"}
BY_MISSES = 'rate = 1 - sum(shots.column("missed")) / sum(tried)'
WRONG_RATE, WRONG_HALF = "rate = math.sqrt(made[0] / tried[0])", "def half(x):\n    return 1"


def asserts(name, visible, hidden):
    source = f"assert {visible}\n### BEGIN HIDDEN TESTS\nassert {hidden}\n### END HIDDEN TESTS"
    return labelled(code(source), f"test_{name}", grade=True, locked=True, points=1)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    room = SmallCourse.make(tmp_path_factory.mktemp("own") / "course")
    folder = room.root / "source" / PS1
    shutil.rmtree(folder)
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "shots.csv").write_text(SHOTS)
    (folder / "shots.py").write_text(MODULE)
    cells = [
        markdown("Find the rate, and halve a number.") | {"id": "question"},
        labelled(code(GIVEN), "given", locked=True),
        labelled(code(RATE), "rate", solution=True),
        asserts("rate", "0 < rate < 1", "rate == sum(made) / sum(tried)"),
        labelled(code(function("half", "return x / 2")), "half", solution=True),
        asserts("half", "half(2) == 1", "half(8) == 4"),
    ]
    (folder / "own.ipynb").write_text(notebook("own", *cells))
    room.run("release")
    return room


def graded(room, work, files=None):
    files = {"own.ipynb": json.dumps(work)} | (files or {})
    handin = HandIn([File(name, text.encode()) for name, text in files.items()])
    release = room.course.frozen(PS1).read_bytes()
    return Result(grade(Job(release, room.course.policy(), "ada", handin)))


def run_at_home(work, *outputs):
    for name in ("test_rate", "test_half"):
        cell(work, name).update(execution_count=1, outputs=list(outputs))
    return work


def test_a_saved_pass_is_in_doubt_only_if_the_visible_lines_fail_here(own):
    work = own.solved("own", rate="rate = deleted / sum(tried)", half=WRONG_HALF)
    assert not graded(own, work).held
    assert not graded(own, run_at_home(work, ERROR)).held
    result = graded(own, run_at_home(work))
    assert result.lost == {"test_rate", "test_half"}
    assert result.held.startswith("test_rate passed") and "half" not in result.held
    cell(work, "test_rate")["source"] = "# assert 0 < rate < 1"
    assert not graded(own, work).held


@pytest.mark.parametrize(
    ("rate", "given", "files", "named"),
    [
        (BY_MISSES, GIVEN, WIDER, "data/shots.csv"),
        (BY_MISSES, GIVEN, {"shots.csv": WIDER["data/shots.csv"]}, "data/shots.csv"),
        (
            "rate = made / tried",
            GIVEN,
            {"shots.py": MODULE.replace("[int", "sum([int").replace("))]", "))])")},
            "shots.py",
        ),
        ("rate = made / tried", f"{GIVEN}\nmade, tried = sum(made), sum(tried)", {}, "`made`"),
    ],
    ids=["data", "data without its folder", "module", "given cell"],
)
def test_an_answer_that_uses_what_was_put_back_is_in_doubt(own, rate, given, files, named):
    work = own.solved("own", rate=rate, half=WRONG_HALF)
    cell(work, "given")["source"] = given
    held = graded(own, work, files).held
    assert named in held and "half" not in held
    assert not graded(own, run_at_home(work, ERROR), files).held


def test_saving_again_or_adding_to_what_was_given_casts_no_doubt(own):
    work = run_at_home(own.solved("own", rate=WRONG_RATE))
    cell(work, "given")["source"] = GIVEN.replace("math,", "os, math,") + "\nprint(made)  # mine"
    files = {
        "data/shots.csv": "\ufeff" + SHOTS.replace("\n", "\r\n"),
        "shots.py": MODULE.replace("return 1", "return 2") + "def mine(): pass\n",
    }
    result = graded(own, work, files)
    assert result.lost == {"test_rate"} and not result.held


def test_an_answer_further_down_counts_though_the_lesson_has_its_name_too(own):
    work = own.solved("own")
    work["cells"].append(code(cell(work, "half")["source"]))
    work["cells"][place(work, "half")] = cell(own.blank("own"), "half")
    assert not graded(own, work).lost


def test_data_that_a_later_release_changed_is_a_changed_question(own, scratch):
    room, old = own.copy(scratch), own.solved("own", rate="rate = 3 / 10", half=WRONG_HALF)
    (room.root / "source" / PS1 / "data" / "shots.csv").write_text(SHOTS.replace("2,", "3,"))
    room.run("release")
    for work in (old, old | {"metadata": {}}):
        held = graded(room, work).held
        assert "test_rate seems" in held and "half" not in held
    assert not graded(room, room.solved("own", rate="rate = 3 / 10")).held
