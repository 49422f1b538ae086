"""What a learner is told when they run cells out of order, and in Colab."""

import os
import re
import shutil
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from bayes_course import cells
from bayes_course.exercises import catalogue
from bayes_course.learner.lab import lab_environment
from coursekit import store
from coursekit.lesson import Lesson
from coursekit.on_screen import note_answers
from coursekit.progress import _find
from tests.classroom import (
    BAYES,
    MARGINALS,
    PS1,
    WRONG_MARGINAL,
    cell,
    code,
    labelled,
    run_command,
    written_id,
)
from tests.term import small_course
from tests.worked import ROOT, cells_of

SETUP = cells.text(cell({"cells": cells_of(ROOT / "source" / PS1 / f"{MARGINALS}.ipynb")}, "setup"))


def run_cells(folder, sources, environment):
    """For each cell, the text that it shows."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    client = NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}})
    client.execute(env=environment)

    def shown(output):
        plain = output.get("text") or output.get("data", {}).get("text/plain", "")
        return re.sub(r"\x1b\[[\d;]*m", "", plain + "\n".join(output.get("traceback", [])))

    return ["\n".join(map(shown, each.outputs)) for each in notebook.cells]


def test_a_name_that_is_missing_gives_a_sentence_on_what_to_run(released, tmp_path):
    shutil.unpack_archive(released.root / "release" / f"{PS1}.zip", tmp_path)
    blank = released.blank(MARGINALS)
    plot = next(filter(cells.is_illustration, blank["cells"]))
    written = written_id(released.blank(BAYES))
    told = {
        "check(marginal)": "The lesson's first code cell has not been run.",
        SETUP: "",
        "check(sum_out)": "Run the cell with your answer to `sum_out` first.",
        "ready('sum_out')": "Run the cell with your answer",
        cells.text(cell(released.solved(MARGINALS), "sum_out")): "",
        cells.text(plot): "comes from a cell above, which has not run",
        "hint(what_margins_tell)": 'Put the name in quotes: hint("what_margins_tell").',
        "what_margins_tell = B": 'Put it in quotes: what_margins_tell = "B"',
        "student_id = jdoe42  # mine": 'Put it in quotes: student_id = "jdoe42"',
        "student_id = jo.doe@uni.edu": 'Put it in quotes: student_id = "jo.doe@uni.edu"',
        "student_id = 00123": 'Put it in quotes: student_id = "00123"',
        "practice()": "Run `from coursekit import practice` first.",
        "sum_out = what_margins_tell = ...; hint(what_margins_tell)": "Hint 1 of",
        "what_margins_tell = 'A'; check(what_margins_tell)": "what_margins_tell: ",
        f"hint('{written}')": "is a written question",
        "margnal": "Check the spelling of `margnal`.",
    }
    replies = run_cells(tmp_path / PS1, told, lab_environment())
    for (source, sentence), reply in zip(told.items(), replies, strict=True):
        assert sentence in reply, source
        assert ("Traceback" in reply) == (source == "margnal"), reply
    assert re.search("Unsaved: .*sum_out", run_command(tmp_path / PS1, "check"))


def test_a_corrected_quiz_answer_is_unsaved_until_it_is_saved(tmp_path, monkeypatch):
    name, checks = "quiz_forgery", tmp_path / "coursekit" / "checks"
    quiz = Lesson("quiz", "Quiz", 5, {name: catalogue(ROOT)[name].visible().without_key()}, [], {})
    checks.mkdir(parents=True)
    (checks / "quiz.json").write_text(store.dumps(quiz))
    monkeypatch.setattr(store, "FOLDER", checks)
    monkeypatch.setattr(store, "lessons", lambda: [quiz])

    def unsaved(saved, ran):
        mine = tmp_path / "quiz.ipynb"
        mine.write_text(
            small_course.notebook("Quiz", labelled(code(f"{name} = {saved}"), name, solution=True))
        )
        os.utime(mine, (0, 0))
        note_answers(f"{name} = {ran}")
        (progress,) = _find(tmp_path, [mine])
        return progress.unsaved([progress])

    assert unsaved(0.1, ran=0.3) == [name]
    assert unsaved(0.3, ran=0.3) == []


@pytest.mark.skipif(not shutil.which("unzip"), reason="needs unzip, as Colab has it")
def test_colab_needs_one_upload_and_one_cell(room, tmp_path):
    """There the notebook is no file, nothing of ours is installed, and google.colab is loaded."""
    (room.root / "source" / "counts.csv").write_text("3,4")
    room.configure("c.Content.shared_files = ['source/counts.csv']")
    room.run("release", PS1)
    shutil.copy(room.root / "release" / f"{PS1}.zip", tmp_path / f"{PS1} (1).zip")
    as_colab = (
        "import sys, types\n"
        "sys.modules['google.colab'] = types.ModuleType('google.colab')\n"
        f"sys.path = [p for p in sys.path if p != {str(ROOT)!r}]"
    )
    (unpack,) = re.findall(
        r"`(!unzip.*?)`", (room.root / "release" / PS1 / "README.md").read_text()
    )
    kit = f"!{sys.executable} -m coursekit"
    told = {
        as_colab: "",
        f"{SETUP}\n": f"run this cell first:\n{unpack}",
        unpack: "",
        SETUP: "File > Download",
        "open('counts.csv').read()": "3,4",
        f"{WRONG_MARGINAL}\ncheck(marginal)": "You summed over",
        f"{kit} check": "cannot see the notebook that is open in Colab",
        f"{kit} pack": "Nothing was packed",
    }
    replies = run_cells(tmp_path, told, os.environ | {"COLAB_RELEASE_TAG": "a release"})
    for (source, sentence), reply in zip(told.items(), replies, strict=True):
        assert sentence in reply, source
    assert not list(tmp_path.glob("*handin*"))
