"""A self-study copy."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.classroom import COMMAND, MARGINALS, PS1, WRONG_MARGINAL, run_command, solve
from tests.waiting import jupyter_lab, wait_until
from tests.worked import NOTEBOOKS, ROOT

# Right on the visible inputs, which have at most three variables.
ONLY_VISIBLE = """
def marginal(joint, keep):
    return joint.sum(axis=tuple(a for a in range(min(joint.ndim, 3)) if a != keep))
"""


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learn")
    assert "Lessons added: 26" in run_command(folder, "learn", "--no-open")
    return folder / "my-bayes-course"


@pytest.fixture
def copy(fresh, tmp_path):
    return shutil.copytree(fresh, tmp_path / "my-bayes-course")


def answer(copy, source, **answers):
    mine = copy / source.parent.name / source.name
    mine.write_text(json.dumps(solve(mine, source, **answers)))
    return mine


MARGINALS_SOURCE = ROOT / "source" / PS1 / f"{MARGINALS}.ipynb"


def test_running_it_again_keeps_work_adds_what_is_missing_and_restores_on_request(copy):
    mine = answer(copy, MARGINALS_SOURCE)
    work = mine.read_text()
    (copy / PS1 / "01_distributions.ipynb").unlink()
    assert "Lessons added: 1" in run_command(copy.parent, "learn", "--no-open")
    assert mine.read_text() == work
    assert re.search(r"Marginals.*?\| 25 \| \\u2713 5 of 5", (copy / "START.ipynb").read_text())
    run_command(copy.parent, "learn", "--no-open", "--restore", "3")
    assert "YOUR CODE HERE" in mine.read_text()
    assert (copy / PS1 / "old" / f"{MARGINALS} (1).ipynb").read_text() == work
    assert "no lesson" in run_command(copy.parent, "learn", "--restore", "99", status=1)


def test_check_runs_the_hidden_checks_and_says_what_to_do_next(copy):
    assert "Next: try" in run_command(copy, "check")
    for source in NOTEBOOKS:
        answer(copy, source)
    assert "Nothing is left to do" in run_command(copy, "check")
    mine = answer(copy, MARGINALS_SOURCE, marginal=ONLY_VISIBLE)
    output = run_command(copy, "check", mine, status=1)
    assert "4 of 5 exercises pass the visible and hidden checks" in output
    assert "Next: fix marginal" in output


def test_solutions_and_model_answers_are_shown(fresh):
    show = (
        "import coursekit as k; k.solution('marginal'); k.solution(k.store.lessons()[5].written[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", show], cwd=fresh / PS1, text=True)
    for shown in ("joint.sum(axis=others)", "Why it works", "Model answer"):
        assert shown in output


def test_learn_check_and_demo_work_with_no_fork_and_no_landlock(copy, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "del os.fork, os.sched_getaffinity\n"
        "sys.modules['landlock'] = sys.modules['pyseccomp'] = None\n"
    )
    paths = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep)

    def run(*arguments, folder=tmp_path, command=COMMAND):
        options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": paths}, "text": True}
        done = subprocess.run([*command, *map(str, arguments)], capture_output=True, **options)
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    mine = answer(copy, MARGINALS_SOURCE, marginal=WRONG_MARGINAL)
    assert "You summed over" in run("check", mine)
    assert "Start at" in run("learn", "--no-open")
    # Each notebook starts Python afresh here, so the demo's class is cut to two.
    small = "import bayes_course.demo.sample_class as c, bayes_course.cli as cli; c.NAMES = 'Blank Flawless'; cli.main()"
    assert "2 graded" in run("demo", command=[sys.executable, "-c", small])
    assert re.search(
        r"flawless.*awaiting_manual,60", (tmp_path / "bayes-demo" / "grades.csv").read_text()
    )
    assert "--unconfined" in run("grade", "--force", folder=tmp_path / "bayes-demo")


# The notebook that was opened last.
OPEN = ".jp-NotebookPanel >> nth=-1 >>"


def type_into(page, marker, text):
    editor = page.locator(f"{OPEN} .jp-CodeCell .cm-content", has_text=marker).first
    editor.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    for _ in ("the answer", "its check"):
        page.keyboard.press("Shift+Enter")


def run_all(page):
    page.locator(f"{OPEN} .jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).last.click()


def test_a_learner_in_a_real_browser(copy, page, tmp_path):
    answer(copy, MARGINALS_SOURCE)
    page.set_viewport_size({"width": 1200, "height": 9000})  # JupyterLab draws only what is in view
    with jupyter_lab([*COMMAND, "learn"], copy.parent, tmp_path / "home") as address:
        page.goto(address(""))
        page.get_by_role("link", name="1. Distributions").first.click()
        lesson = page.locator(".jp-NotebookPanel").last
        lesson.get_by_role("heading", name="Distributions").first.wait_for()
        lesson.locator("mjx-container").first.wait_for()
        run_all(page)
        lesson.get_by_text("normalize: not attempted yet").wait_for()
        start = "def normalize(weights):\n    return weights / "
        type_into(page, "def normalize", f"{start}weights.max()")
        lesson.get_by_text("You made the largest entry 1").wait_for()
        type_into(page, "def normalize", f"{start}weights.sum()")
        lesson.get_by_text("normalize: passes").wait_for()

        page.goto(address(f"lab/tree/{PS1}/{MARGINALS}.ipynb"))
        lesson.get_by_role("heading", name="Marginals").wait_for()
        run_all(page)
        picture = lesson.locator(".widget-output img")
        before = picture.get_attribute("src")
        lesson.locator(".noUi-target").click(position={"x": 20, "y": 2})
        wait_until(lambda: picture.get_attribute("src") != before)
