"""The learner's `check` and the grader give the same verdicts on the visible cases."""

import json
import os
import random
import shutil
import subprocess
import sys
import zipfile

import pytest

from bayes_course.grading.handin import HandIn
from bayes_course.grading.job import Job, grade
from coursekit import calls
from coursekit.progress import check_folders
from coursekit.running.reading import File
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, code, labelled, place
from tests.grading import damage

NAME = f"{MARGINALS}.ipynb"
HALF_RIGHT = "def overlap_bounds(p_a, p_b):\n    return 0, min(p_a, p_b)"


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released.root / "release" / PS1, tmp_path / PS1)


def both(released, folder, files):
    """What each side says of each exercise."""
    for notebook in folder.glob("*.ipynb"):
        notebook.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    learner = {n: v for progress in check_folders([folder]) for n, v in progress.verdicts.items()}
    handin, course = HandIn([File(*file) for file in files.items()]), released.course
    graded = grade(Job(course.frozen(PS1).read_bytes(), course.policy(), "ada", handin))
    grader = {c.name: c.verdict for n in graded.notebooks for c in n.cells if c.name in learner}
    return [
        {n: (v.status, v.mistake, v.got) for n, v in side.items()} for side in (learner, grader)
    ]


# The learner's `check` reads the .ipynb files that lie in the folder itself.
IN_THE_FOLDER = [*damage.TO_CELLS, damage.swap_names, damage.byte_order_mark]


def test_they_agree_on_every_kind_of_damage_and_on_mixtures(released, folder):
    answers = {"overlap_bounds": HALF_RIGHT, "what_margins_tell": 'what_margins_tell = "A"'}
    clean = {f"{name}.ipynb": released.solved(name, **answers) for name in (MARGINALS, BAYES)}
    rng = random.Random(0)
    for damages in [[d] for d in IN_THE_FOLDER] + [rng.sample(IN_THE_FOLDER, 8) for _ in range(8)]:
        learner, grader = both(released, folder, damage.damaged(clean, damages, rng))
        assert learner == grader, damages
        assert {n for n, v in learner.items() if v[0] != "solved"} == answers.keys()


def test_they_agree_on_a_late_fix_a_late_helper_and_a_crash(released, folder):
    notebook = released.solved(
        MARGINALS, marginal=WRONG_MARGINAL, sum_out="def sum_out(j, a):\n    return below(j, a)"
    )
    right = cell(released.solved(MARGINALS), "marginal")["source"]
    notebook["cells"].insert(place(notebook, "sum_out"), code("import os; os._exit(1)"))
    notebook["cells"].append(code("def below(j, a):\n    return j.sum(a)"))
    notebook["cells"].append(code(f"{right}\nimport coursekit\ncoursekit.check(marginal)"))
    learner, grader = both(released, folder, {NAME: json.dumps(notebook).encode()})
    assert learner == grader
    assert {status for status, _, _ in learner.values()} == {"solved"}


def test_they_agree_on_a_correction_at_the_end_a_pool_a_path_and_chance(released, folder):
    bayes = released.solved(BAYES, bayes_rule="def bayes_rule(prior, likelihoods):\n    return 1")
    right = cell(released.solved(BAYES), "bayes_rule")["source"]
    bayes["cells"].append(code(f"{right}\ncheck(bayes_rule)"))
    pool = "import multiprocessing\ndef f(x): return x\nchance_of_sun = multiprocessing.Pool().apply(f, [0.6])"
    marginals = released.solved(
        MARGINALS,
        chance_of_sun=pool,
        sum_out="%run C:/Users/jo/mine.py",
        what_margins_tell="what_margins_tell = np.random.default_rng().random() + hash('a') % 9",
    )
    files = {NAME: json.dumps(marginals).encode(), "b.ipynb": json.dumps(bayes).encode()}
    files["mine.py"] = cell(released.solved(MARGINALS), "sum_out")["source"].encode()
    learner, grader = both(released, folder, files)
    assert learner == grader
    assert {n for n, v in learner.items() if v[0] != "solved"} == {"what_margins_tell"}


def test_an_endless_loop_costs_the_learner_that_exercise_alone(released, folder, monkeypatch):
    monkeypatch.setattr(calls, "SECONDS", 1.5)
    endless = "def sum_out(joint, axis):\n    while True: pass"
    (folder / NAME).write_text(json.dumps(released.solved(MARGINALS, sum_out=endless)))
    (progress,) = check_folders([folder], only=[folder / NAME])
    assert [n for n, v in progress.verdicts.items() if v.status != "solved"] == ["sum_out"]


def test_the_start_page_runs_only_the_lesson_that_changed(released, folder):
    def save(name, **answers):
        notebook = released.solved(name, **answers)
        notebook["cells"].append(code(f"print({name!r}, file=open('ran.log', 'a'), flush=True)"))
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook))

    save(MARGINALS, marginal=WRONG_MARGINAL)
    save(BAYES)
    check_folders([folder], remember=True)
    (folder / "ran.log").unlink()
    save(MARGINALS)
    everything = check_folders([folder], remember=True)
    assert (folder / "ran.log").read_text().split() == [MARGINALS]
    assert {v.status for progress in everything for v in progress.verdicts.values()} == {"solved"}


def kit(folder, action, **environment):
    command = [sys.executable, "-m", "coursekit", action]
    options = {"cwd": folder, "env": os.environ | environment, "encoding": "cp1252"}
    return subprocess.run(command, capture_output=True, **options)


def test_a_lesson_of_plain_asserts_is_checked_and_packed(room):
    answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    test = "assert double(2) == 4\n### BEGIN HIDDEN TESTS\nassert double(9) == 18\n### END HIDDEN TESTS"
    own = [
        labelled(code(answer), "double", solution=True),
        labelled(code(test), "doubles", grade=True, points=1),
    ]
    lesson = room.blank(MARGINALS) | {"cells": own}
    (room.root / "source" / PS1 / "09_own.ipynb").write_text(json.dumps(lesson))
    room.run("release", PS1)
    folder = room.root / "release" / PS1
    assert "double(9)" not in (folder / "coursekit" / "checks" / "09_own.json").read_text()
    wrong = room.solved("09_own", double="def double(x):\n    raise ValueError('θ')")
    (folder / "09_own.ipynb").write_text(json.dumps(wrong))
    done = kit(folder, "pack", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert "assert double(2) == 4" in done.stdout
    assert "09_own.ipynb" in zipfile.ZipFile(folder / f"{PS1}_handin.zip").namelist()


def test_pack_leaves_no_work_out_and_names_each_file(room, folder):
    backup = room.solved(MARGINALS, marginal=cell(room.blank(MARGINALS), "marginal")["source"])
    (folder / NAME).write_text(json.dumps(room.solved(MARGINALS)))
    os.utime(folder / NAME, (1e9, 1e9))
    (folder / f"{MARGINALS}-Copy1.ipynb").write_text(json.dumps(backup))
    (folder / "table.npy").write_bytes(b"numbers")
    table = kit(folder, "pack").stdout
    assert "table.npy" in table
    assert f"  {NAME}\n" in table.partition("Hand in")[0]
    assert f"{MARGINALS}-Copy1.ipynb" in table
    packed = folder / f"{PS1}_handin.zip"
    room.hand_in("ada", {packed.name: packed.read_bytes()})
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_marginal"] == 3


def test_pack_with_no_notebook_on_disk_makes_no_zip(folder):
    for notebook in folder.glob("*.ipynb"):
        notebook.unlink()
    done = kit(folder, "pack")
    assert (done.returncode, list(folder.glob("*.zip"))) == (1, [])
    assert "Nothing was packed" in done.stderr
