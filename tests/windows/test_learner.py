"""A self-learner, from run.py to a checked lesson."""

import json
import urllib.request

import nbformat
import pytest
from nbclient import NotebookClient

from bayes_course import cells
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, code, solve
from tests.waiting import jupyter_lab
from tests.windows.commands import RUN_PY, run
from tests.worked import ROOT

ENDLESS = "def marginal(joint, keep):\n    while True:\n        pass"


@pytest.fixture(scope="module")
def copy(home):
    assert "Start at" in run(home, *RUN_PY, "learn", "--no-open")
    return home / "my-bayes-course"


def answer(copy, lesson, **answers):
    mine = copy / PS1 / f"{lesson}.ipynb"
    notebook = solve(mine, ROOT / "source" / PS1 / mine.name, **answers)
    mine.write_text(json.dumps(notebook, ensure_ascii=False), "utf-8")
    return mine


def in_a_kernel(path, *more):
    """All that the notebook shows, with `more` cells at its end."""
    notebook = json.loads(path.read_bytes())
    notebook["cells"] += [code(source) | {"id": f"more{n}"} for n, source in enumerate(more)]
    for cell in notebook["cells"]:
        cell["source"] = cells.text(cell)
    where = {"metadata": {"path": path.parent}}
    ran = NotebookClient(nbformat.from_dict(notebook), startup_timeout=600, resources=where)
    outputs = [cell.get("outputs") for cell in ran.execute().cells]
    return json.dumps(outputs, ensure_ascii=False)


def test_learn_opens_jupyterlab_once(copy, home, monkeypatch):
    monkeypatch.setenv("BROWSER", "cmd /c rem %s")  # which opens nothing
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with jupyter_lab([*RUN_PY, "learn"], home, home / "server") as address:
        assert b"JupyterLab" in direct.open(address("lab/tree/START.ipynb")).read()
        assert MARGINALS.encode() in direct.open(address("api/contents/START.ipynb")).read()
        assert "running already" in run(home, *RUN_PY, "learn")


def test_a_lesson_checks_hints_and_draws_in_a_kernel(copy):
    mine = answer(copy, MARGINALS, marginal=f"{WRONG_MARGINAL}  # θ, Łódź")
    extras = "import coursekit as kit; kit.hint('marginal'); kit.solution('marginal')"
    shown = in_a_kernel(mine, extras, "kit.practice()")
    for expected in ("You summed over", "Hint 1", "Why it works", "image/png"):
        assert expected in shown


def test_check_names_the_mistake_and_stops_an_endless_loop(copy, home):
    mine = answer(copy, MARGINALS, marginal=WRONG_MARGINAL)
    assert "You summed over" in run(home, *RUN_PY, "check", mine, status=1)
    answer(copy, MARGINALS, marginal=ENDLESS)
    assert "10 seconds" in run(home, *RUN_PY, "check", mine, status=1)


def test_the_start_page_shows_progress_and_a_lesson_can_be_restored(copy, home):
    work = answer(copy, MARGINALS).read_bytes()
    answer(copy, BAYES)
    assert in_a_kernel(copy / "START.ipynb").count("✓") >= 2
    run(home, *RUN_PY, "learn", "--no-open", "--restore", 3)
    assert (copy / PS1 / "old" / f"{MARGINALS} (1).ipynb").read_bytes() == work
    assert b"YOUR CODE HERE" in (copy / PS1 / f"{MARGINALS}.ipynb").read_bytes()


def test_every_worked_solution_passes_check(copy, home):
    for source in ROOT.glob("source/*/[0-9]*.ipynb"):
        mine = copy / source.parent.name / source.name
        mine.write_text(json.dumps(solve(mine, source)), "utf-8")
    assert "exercises pass" in run(home, *RUN_PY, "check")  # it exits with 1 if any is wrong
