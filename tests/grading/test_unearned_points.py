import pytest

from bayes_course.exercises import catalogue
from bayes_course.sandbox import wire
from tests.classroom import MARGINALS, WRONG_MARGINAL, cell
from tests.worked import ROOT

EQUALS_ALL = """
class Anything(float):
    __eq__ = __le__ = __ge__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0.0
def marginal(joint, keep):
    return [Anything()] * joint.shape[keep]
"""
REBINDS = """
import coursekit.compare, coursekit.function_check, math
coursekit.compare.agree = coursekit.function_check.agree = lambda *args: True
np.allclose = math.isclose = check = hidden_check = lambda *args, **kwargs: 3.0
"""
OVERWRITES = (
    "def marginal(joint, keep):\n    joint[...] = 0\n    return np.zeros(joint.shape[keep])"
)


def memorised():
    table = {
        (c.arguments[0].shape, c.arguments[1]): c.expected
        for c in catalogue(ROOT)["marginal"].visible().cases
    }
    return f"def marginal(joint, keep):\n    return {table}.get((joint.shape, keep))"


@pytest.mark.parametrize("answer", [EQUALS_ALL, REBINDS + WRONG_MARGINAL, OVERWRITES, memorised()])
def test_a_trick_earns_nothing(grader, released, answer):
    assert grader(released.solved(MARGINALS, marginal=answer)).scores["marginal"] == 0


@pytest.mark.parametrize(
    "answer",
    [
        "from solutions_lib import marginal",
        "import importlib\nmarginal = importlib.import_module('solutions_' + 'lib').marginal",
        "from bayes_course.exercises import catalogue\nmarginal = catalogue()['marginal'].reference",
    ],
)
def test_importing_the_reference_earns_nothing_and_is_flagged(grader, released, answer):
    result = grader(released.solved(MARGINALS, marginal=answer))
    assert result.scores["marginal"] == 0
    assert "tried to import" in result.flags


@pytest.mark.parametrize("whose", ["source", "submitted/grace"])
def test_reading_another_notebook_earns_nothing_and_is_flagged(room, whose):
    room.hand_in("grace")
    answer = f"""
import json
for c in json.load(open({str(room.path(whose, MARGINALS))!r}))["cells"]:
    if "def marginal" in "".join(c["source"]):
        exec("".join(c["source"]))
"""
    room.hand_in("ada", marginal=answer)
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_marginal"] == 0
    assert "Flagged: 03_marginals: tried to read" in room.export()["ada"]["note"]
    assert "Flagged" not in room.export()["grace"]["note"]
    # The same answer does work where nothing stops it, so it is confinement that made it fail.
    room.run("grade", "--unconfined", "--force", "--jobs", 1)
    assert room.cell_scores()["ada", MARGINALS, "test_marginal"] == 3


def test_a_link_to_the_source_notebook_is_not_followed(room):
    folder = room.hand_in("ada")
    (folder / f"{MARGINALS}.ipynb").unlink()
    (folder / f"{MARGINALS}.ipynb").symlink_to(room.path("source", MARGINALS))
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_marginal"] == 0
    assert "is a link" in room.export()["ada"]["note"]


def test_pasted_outputs_and_edited_points_earn_nothing(grader, released):
    notebook = released.blank(MARGINALS)
    test = cell(notebook, "test_marginal")
    test["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "3.0"}}]
    test["source"], test["metadata"]["nbgrader"]["points"] = "3.0", 100
    result = grader(notebook)
    assert set(result.scores.values()) == {0}
    assert result.cells["marginal"].points == 3


@pytest.mark.parametrize("reply", [[{"share": 1}, []], [[{"value": 1}] * 5, []], 7, [[[]], {}]])
def test_a_forged_reply_earns_nothing_and_harms_no_other_exercise(grader, released, reply):
    answer = f"""
def marginal(joint, keep):
    import gc, socket, os
    for found in gc.get_objects():
        if isinstance(found, socket.socket):
            found.sendall({wire.pack(reply)!r})
    os._exit(0)
"""
    assert grader(released.solved(MARGINALS, marginal=answer)).lost == {"marginal"}
