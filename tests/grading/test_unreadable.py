"""Not graded is never 0."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_course import cells
from tests.classroom import BAYES, MARGINALS, code
from tests.grading.damage import zipped

NAME = f"{MARGINALS}.ipynb"


def test_each_unreadable_hand_in_keeps_a_row_with_its_cause(room):
    whole = room.files()[NAME]
    deep = whole.replace(b'"nbformat":', b'"x": ' + b"[" * 200 + b"]" * 200 + b', "nbformat":')
    other = json.dumps(room.solved("07_generative_models")).encode()
    bad = {
        "cut": ({NAME: whole[:-500]}, "cut short"),
        "empty": ({NAME: b""}, "is empty"),
        "script": ({"03_marginals.py": b"def marginal(): pass"}, "not a Jupyter notebook"),
        "page": ({"03_marginals.html": b"<html>"}, "not a Jupyter notebook"),
        "pdf": ({NAME: b"%PDF-1.7\xff\xfe"}, "not a Jupyter notebook"),
        "other": ({NAME: other}, "is 07_generative_models of ps2_likelihood"),
        "unrelated": ({NAME: json.dumps({"cells": [code("x = 1")]}).encode()}, "none of this"),
        "large": ({NAME: whole + b" " * 2_000_000}, "larger than the limit of 1 MB"),
        "bomb": ({"a.zip": zipped({NAME: b" " * 50_000_000})}, "larger than the limit"),
        "deep": ({NAME: deep}, "nested more than 100"),
        "deeper": ({NAME: b"[" * 100_000}, "nested more than 100"),
        "zip": ({"a.zip": b"PK\x03\x04 broken"}, "cannot be opened"),
        "nothing": ({"data.csv": b"1,2"}, "data.csv is not a Jupyter notebook"),
    }
    room.configure("c.Limits.file_mb = 1")
    for student, (files, _) in bad.items():
        room.hand_in(student, files)
    room.hand_in("zoe")
    room.grade()
    rows = room.export()
    for student, (_, cause) in bad.items():
        assert (rows[student]["status"], rows[student]["score"]) == ("not_graded", "")
        assert cause in rows[student]["note"]
    assert float(rows["zoe"]["score"]) > 0


CONFLICT = b'{"cells": [\n<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n]}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (f"{BAYES}.ipynb", CONFLICT),
        (f"{BAYES}.ipynb", b""),
        (f"{MARGINALS} (1).ipynb", CONFLICT),
        (f"{BAYES}.pdf", b"%PDF"),
        ("rest.zip", b"PK broken"),
        ("rest.7z", b"7z"),
    ],
)
def test_work_that_cannot_be_read_holds_the_student_though_the_rest_can(
    grader, released, name, content
):
    files = {NAME: released.solved(MARGINALS), name: content}
    assert name in grader(files).held
    settled = grader(files | {"grade_as_is": b""})
    assert not settled.lost
    assert f"No readable notebook for {BAYES}." in settled.notes


def test_a_notebook_that_is_simply_missing_earns_0(grader, released):
    clutter = {"Untitled.ipynb": {"cells": []}, "a.ipynb": {"cells": [code("1")]}}
    clutter |= {f"{MARGINALS}.pdf": b"%PDF", "onlinetext.html": b"<p>I ran out of time.</p>"}
    result = grader({NAME: released.solved(MARGINALS)} | clutter)
    assert (result.held, result.scores["bayes_rule"]) == ("", 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("done.tar.gz", b"packed"),
        (f"{BAYES}.html", b"<html>"),
        (f"{BAYES}.docx", b"PK"),
        ("homework.pdf", b"%PDF"),
        ("mine.md", b"def bayes_rule(prior, likelihoods):"),
    ],
)
def test_a_blank_notebook_beside_what_may_be_its_work_is_held(grader, released, name, content):
    files = {NAME: released.solved(MARGINALS), name: content}
    for blank in ({}, {"b.ipynb": released.blank(BAYES)}):
        assert f"{name} may hold the work of {BAYES}," in grader(files | blank).held


def test_a_placeholder_of_icloud_is_no_clutter(grader, released):
    files = {NAME: json.dumps(released.solved(MARGINALS)).encode(), f".{BAYES}.ipynb.icloud": b"b"}
    assert f"may hold the work of {BAYES}" in grader({"a.zip": zipped(files)}).held


def test_another_assignments_notebook_is_not_told_by_one_name(grader, released):
    other = released.solved("07_generative_models")["cells"]
    name = next(cells.grade_id(c) for c in other if cells.marks(c).get("solution"))
    assert "none of this" in grader({"a.ipynb": {"cells": [code(f"{name} = 1")]}}).held


def test_an_unreadable_second_hand_in_does_not_show_the_old_score(room):
    room.hand_in("ada")
    room.grade()
    room.mark("ada", 2)
    before = room.export()["ada"]
    room.hand_in("ada", {NAME: b""})
    room.grade()
    assert room.export()["ada"]["score"] == ""
    room.hand_in("ada")
    room.grade()
    assert room.export()["ada"] == before


JUNK = st.recursive(
    st.none() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["nbgrader", "grade_id", "id", "a", "image/png"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=60)
@given(
    st.integers(0, 30),
    st.sampled_from(["", "source", "metadata", "cell_type", "id", "attachments"]),
    JUNK,
)
def test_junk_in_one_cell_never_stops_the_grader(grader, released, index, field, junk):
    notebook = released.solved(MARGINALS)
    notebook["cells"][index] = notebook["cells"][index] | {field: junk} if field else junk
    assert len(grader(notebook).lost) <= 1


@pytest.mark.parametrize(
    "setting", ["c.Limits.seconds = 3", "c.Limits.memory_mb = 'lots'", "c.oops("]
)
def test_a_bad_setting_is_refused_in_a_line(room, setting):
    room.hand_in("ada")
    room.configure(setting)
    assert room.run("grade", status=1).strip().count("\n") == 0
