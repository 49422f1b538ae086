"""We extend nbgrader: its commands work on our course, and ours on its."""

import csv
import json
import random
import shutil
from pathlib import Path

import nbformat
import nbgrader
import pytest

from bayes_course.authoring.build import read_source
from bayes_course.demo.synthetic import Author
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, Classroom, cell, code, labelled


def tree(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_three_ways_of_grading_give_equal_scores(room, tmp_path):
    ours = room
    ours.hand_in("worked")
    shutil.copytree(ours.root / "release" / PS1, ours.root / "submitted" / "untouched" / PS1)
    authors, rng = (
        [Author(ours.course, s) for s in read_source(ours.course, PS1).splits],
        random.Random(1),
    )
    mixed = {f"{a.split.name}.ipynb": json.dumps(a.write(rng, 0.3)).encode() for a in authors}
    ours.hand_in("mixed", mixed)
    leans = "def bayes_rule(prior, likelihoods):\n    return prior * likelihoods"
    fails_an_edge = "def marginal(joint, keep):\n    assert 1 not in joint.shape\n    return np.moveaxis(joint, keep, 0).reshape(joint.shape[keep], -1).sum(1)"
    ours.hand_in("partial", bayes_rule=leans, marginal=fails_an_edge)
    configured, plain = (Classroom(shutil.copytree(ours.root, tmp_path / n)) for n in "ab")
    (plain.root / "nbgrader_config.py").write_text("")
    (plain.root / "gradebook.db").unlink()
    plain.nbgrader("generate_assignment", PS1, "--force")

    ours.grade()
    configured.nbgrader("autograde", PS1)
    plain.nbgrader("autograde", PS1)
    scores = ours.cell_scores()
    assert scores == configured.cell_scores()
    # We are kinder in one way: an answer that fails only by an earlier one keeps its points.
    kinder, theirs = ours.helped(), plain.cell_scores()
    assert {key for key in scores if scores[key] != theirs[key]} == kinder
    assert kinder
    assert all(scores[key] > theirs[key] for key in kinder)
    assert any(score and score % 1 for score in scores.values()), "partial credit was not compared"
    rows = ours.export()
    assert rows == configured.export()
    assert all(rows[student] == plain.export()[student] for student in ("worked", "untouched"))
    assert float(rows["worked"]["score"]) == float(rows["worked"]["max_score"]) - 3
    assert float(rows["untouched"]["score"]) == 0


def test_generate_assignment_gives_the_same_release(room):
    ours = tree(room.root / "release" / PS1)
    room.nbgrader("generate_assignment", PS1, "--force")
    assert tree(room.root / "release" / PS1) == ours


def test_autograde_feedback_and_export_work_with_our_config(room):
    room.hand_in("cheat", marginal="from solutions_lib import marginal")
    room.hand_in("renamed", {f"Copy of {name}": c for name, c in room.files().items()})
    room.hand_in("pdf", {"work.pdf": b"%PDF"})
    with room.course.gradebook() as gradebook:
        gradebook.add_student("renamed", last_name="King, Jr.", first_name="=SUM(1,2)")
    room.nbgrader("autograde", PS1)
    scores = room.cell_scores()
    assert [scores[s, MARGINALS, "test_marginal"] for s in ("cheat", "renamed")] == [0, 3]
    for graded in room.root.glob("autograded/*/*/*.ipynb"):
        nbformat.validate(nbformat.read(graded, 4))

    room.nbgrader("generate_feedback", PS1)
    page = (room.root / "feedback" / "cheat" / PS1 / "feedback.html").read_text()
    assert "hidden_check" not in page
    assert "reference, which an answer cannot use" in page

    room.nbgrader("export", "--to", "out.csv")
    with open(room.root / "out.csv", newline="") as file:
        rows = {r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == PS1}
    assert rows == room.export()
    assert (rows["renamed"]["last_name"], rows["renamed"]["first_name"]) == (
        "King, Jr.",
        "'=SUM(1,2)",
    )
    assert (rows["pdf"]["status"], rows["pdf"]["score"]) == ("not_graded", "")


def test_validate_passes_right_work_and_names_a_mistake(room):
    folder = room.root / "release" / PS1
    (folder / "right.ipynb").write_text(json.dumps(room.solved(MARGINALS)))
    (folder / "wrong.ipynb").write_text(json.dumps(room.solved(MARGINALS, marginal=WRONG_MARGINAL)))
    assert "Success!" in room.nbgrader("validate", str(folder / "right.ipynb"))
    assert "You summed over the variable" in room.nbgrader("validate", str(folder / "wrong.ipynb"))


def test_nbgraders_example_course_gets_the_scores_of_plain_nbgrader(tmp_path):
    example = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"
    ours, plain = Classroom(tmp_path / "ours"), Classroom(tmp_path / "plain")
    for room in (ours, plain):
        for folder in ("source", "submitted"):
            shutil.copytree(example / folder, room.root / folder)
    plain.nbgrader("generate_assignment", "ps1")
    plain.nbgrader("autograde", "ps1")
    ours.grade()
    # That notebook has text which the source lacks, so a person looks before its blank gets 0.
    for_a_marker = {("bitdiddle", "problem1", "sum_of_squares_application"): None}
    assert ours.cell_scores() == plain.cell_scores() | for_a_marker
    assert len(set(ours.cell_scores().values())) > 2


def test_an_instructors_own_cells_work_beside_ours(room):
    tests = {
        "asserts": (
            "assert double(2) == 4\n### BEGIN HIDDEN TESTS\nassert double(9) == 18\n### END HIDDEN TESTS",
            2,
            0,
        ),
        "partial": ("np.float64(sum(double(x) == 2 * x for x in (2, 3)))", 2, 1),
        "stderr": ("import sys\nif double(3) != 6:\n    print('no', file=sys.stderr)", 2, 0),
    }
    with room.editing(BAYES) as source:
        answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
        source["cells"].append(labelled(code(answer), "double", solution=True))
        for name, (test, _, _) in tests.items():
            source["cells"].append(labelled(code(test), name, grade=True, points=2))
        task = {"cell_type": "markdown", "source": "Comment your code."}
        source["cells"].append(labelled(task, "style", task=True, locked=True, points=1))
        source["cells"].append(
            labelled(code("plt.plot([1])"), "plot", grade=True, solution=True, points=1)
        )
    room.run("release", PS1)
    noisy = "import sys\ndef double(x):\n    print(np.log(0), file=sys.stderr)\n    return x + x"
    room.hand_in("right", double=noisy, plot="plt.plot([1, 2]);")
    room.hand_in("wrong", double="def double(x):\n    return x * x")
    room.grade()
    scores = room.cell_scores()
    for name, (_, *expected) in tests.items():
        assert [scores[student, BAYES, name] for student in ("right", "wrong")] == expected
    assert scores["right", BAYES, "style"] is scores["right", BAYES, "plot"] is None
    graded = json.loads(room.path("autograded/right", BAYES).read_bytes())
    assert "image/png" in cell(graded, "plot")["outputs"][0]["data"]
    room.run("feedback")
    assert "double(9)" not in (room.root / "feedback" / "wrong" / PS1 / "feedback.html").read_text()


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        (
            "import solutions_lib as lib\nassert marginal(weather, 0) is not lib",
            "Write the expected",
        ),
        (
            "check(marginal)\nfrom bayes_course.hidden import hidden_check\nhidden_check('marginal')",
            "HIDDEN TESTS",
        ),
        ("hidden_check('nonesuch')", "no module in exercises/ declares"),
        ("### BEGIN HIDDEN TESTS\nassert 1", "No end hidden tests"),
    ],
)
def test_a_cell_that_cannot_work_is_refused_at_release(room, test, advice):
    before = tree(room.root / "release")
    with room.editing(MARGINALS) as source:
        cell(source, "test_marginal")["source"] = test
    assert advice in room.run("release", status=1)
    assert tree(room.root / "release") == before
