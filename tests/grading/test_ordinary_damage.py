import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, code, place
from tests.grading import damage

HALF_RIGHT = "def overlap_bounds(p_a, p_b):\n    return 0, min(p_a, p_b)"


@pytest.fixture(scope="module")
def clean(released):
    answers = {"overlap_bounds": HALF_RIGHT, "what_margins_tell": 'what_margins_tell = "A"'}
    return {f"{name}.ipynb": released.solved(name, **answers) for name in (MARGINALS, BAYES)}


@pytest.fixture(scope="module")
def due(grader, clean):
    result = grader(clean)
    assert result.lost == {"overlap_bounds", "what_margins_tell"}
    assert result.notes == ""
    return result.scores


@pytest.mark.parametrize("one", damage.ALL, ids=lambda d: d.__name__)
def test_each_kind_of_damage_gets_its_due(grader, clean, due, one):
    for seed in range(3):
        assert grader(damage.damaged(clean, [one], random.Random(seed))).scores == due


@settings(max_examples=150)
@given(st.sets(st.sampled_from(damage.ALL), min_size=2), st.integers(0, 10**6))
def test_no_combination_of_damage_changes_a_score(grader, clean, due, damages, seed):
    assert grader(damage.damaged(clean, damages, random.Random(seed))).scores == due


@pytest.mark.parametrize(
    ("one", "note"),
    [
        (damage.rename, "was graded as 03_marginals.ipynb"),
        (damage.duplicate_an_answer, "more than once"),
        (damage.delete_a_test, "were missing"),
        (damage.edit_a_test, "differed from the course's"),
        (damage.move_a_test_up, "came before their answers"),
        (damage.answer_in_a_new_cell, "outside their own cells"),
        (damage.strip_labels, "lost their labels"),
        (damage.byte_order_mark, "byte order mark"),
        (damage.other_kernel_and_version, "conda-env-py"),
        (damage.commands_in_cells_of_their_own, "A cell of yours failed"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_repair_is_noted(grader, clean, one, note):
    assert note in grader(damage.damaged(clean, [one], random.Random(0))).notes


def test_an_answer_may_change_its_argument(grader, released):
    answer = "def sum_out(joint, axis):\n    joint *= 2\n    return joint.sum(axis) / 2"
    assert not grader(released.solved(MARGINALS, sum_out=answer)).lost


def test_an_answer_at_the_very_end_counts_if_the_test_came_before_any(grader, released):
    notebook = released.solved(MARGINALS)
    notebook["cells"].append(code(cell(notebook, "marginal")["source"]))
    cell(notebook, "marginal")["source"] = cell(released.blank(MARGINALS), "marginal")["source"]
    assert not grader(notebook).lost


def test_a_helper_file_beside_the_notebook_can_be_imported(grader, released):
    answer = cell(released.solved(MARGINALS), "marginal")["source"].encode()
    notebook = released.solved(MARGINALS, marginal="from mine import marginal")
    assert not grader({"a/x.ipynb": notebook, "a/mine.py": answer}).lost


def test_of_two_versions_with_one_time_the_higher_number_is_graded(grader, released):
    old, new = released.solved(MARGINALS, marginal=WRONG_MARGINAL), released.solved(MARGINALS)
    result = grader({"03_marginals.ipynb": old, "03_marginals (1).ipynb": new})
    assert not result.lost
    assert "03_marginals (1).ipynb was graded, and not 03_marginals.ipynb" in result.notes


def test_a_later_blank_copy_or_scrap_does_not_replace_the_work(grader, released):
    files = {"03_marginals.ipynb": released.solved(MARGINALS)}
    files["03_marginals (2).ipynb"] = released.blank(MARGINALS)
    files["Untitled99.ipynb"] = {"cells": [code(WRONG_MARGINAL)]}
    assert not grader(files).lost


def test_the_later_file_is_graded_and_the_hand_in_is_left_as_it_was(room):
    old = json.dumps(room.solved(MARGINALS, marginal=WRONG_MARGINAL)).encode()
    folder = room.hand_in("ada", room.files() | {"03_marginals (7).ipynb": old})
    os.utime(folder / "03_marginals (7).ipynb", (1e9, 1e9))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_marginal"] == 3
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert (room.root / "autograded" / "ada" / PS1 / f"{MARGINALS}.ipynb").exists()


def test_an_abandoned_copy_with_the_same_time_does_not_beat_the_finished_one(grader, released):
    abandoned = released.blank(MARGINALS)
    cell(abandoned, "marginal")["source"] = WRONG_MARGINAL
    files = {
        "03_marginals.ipynb": released.solved(MARGINALS),
        "03_marginals-Copy1.ipynb": abandoned,
    }
    assert not grader(files).lost


def test_a_correction_that_the_student_checked_below_the_test_counts(grader, released):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    right = cell(released.solved(MARGINALS), "marginal")["source"]
    notebook["cells"].append(code(f"{right}\ncheck(marginal)"))
    assert not grader(notebook).lost


def test_an_old_attempt_that_was_turned_into_text_is_not_run(grader, released):
    notebook = released.solved(MARGINALS)
    old = cell(notebook, "marginal") | {"cell_type": "raw", "source": WRONG_MARGINAL}
    notebook["cells"].insert(place(notebook, "test_marginal"), old)
    assert not grader(notebook).lost


def test_scratch_that_takes_an_answers_name_does_not_break_the_next_answer(grader, released):
    leans = "def marginal(joint, keep):\n    for axis in reversed(range(joint.ndim)):\n        joint = joint if axis == keep else sum_out(joint, axis)\n    return joint"
    notebook = released.solved(MARGINALS, marginal=leans)
    notebook["cells"].insert(place(notebook, "marginal"), code("sum_out = 0.5"))
    notebook["cells"].insert(place(notebook, "marginal"), code("import os; os._exit(0)"))
    assert not grader(notebook).lost


def test_early_scratch_with_an_exercises_name_is_no_attempt(grader, released):
    notebook = released.solved(MARGINALS)
    index = place(notebook, "marginal")
    answer, test = notebook["cells"][index : index + 2]
    notebook["cells"][index : index + 2] = [code("marginal = weather.sum(axis=1)"), test, answer]
    assert not grader(notebook).lost
