"""Each rule holds wherever the work is put, and what lies about in a tidy hand-in trips none."""

import json
import random
import shutil

import pytest

from bayes_course.gradebook.records import Records
from bayes_course.grading.graded_notebook import STANDS_FOR
from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, cell, code, markdown, place
from tests.grading import damage
from tests.lms import downloads as lms

NAME, REPLY = f"{MARGINALS}.ipynb", "reply_to_a_worried_friend"
CHECKPOINT = f".ipynb_checkpoints/{MARGINALS}-checkpoint.ipynb"
ESSAY = (
    "Most of the positives are false, since so few people are ill, and so you should ask for a "
    "second test before you worry."
)
DRAFT = "def marginal(joint, keep):\n    return joint.sum()"


def reference(released):
    return json.loads((released.root / "release" / PS1 / "reference.ipynb").read_bytes())


def notebooks(released, **answers):
    return {
        NAME: released.solved(MARGINALS, **answers),
        f"{BAYES}.ipynb": released.solved(BAYES, **{REPLY: "YOUR ANSWER HERE"}),
    }


@pytest.mark.parametrize("seed", range(12))
def test_an_essay_anywhere_is_shown_to_a_marker(grader, released, seed):
    rng, files = random.Random(seed), notebooks(released)
    files["scratch.ipynb"] = {"cells": [code("1 + 1")]}
    files["reference.ipynb"] = reference(released)
    as_code = rng.choice(["# {}", "note = '''{}'''", "print('{}')"]).format(ESSAY)
    cells = [*files.values()][seed % 4]["cells"]
    if seed < 4:
        cells.insert(rng.randrange(len(cells)), rng.choice([markdown(ESSAY), code(as_code)]))
    elif seed < 11:
        old = rng.choice(cells)
        added = as_code if old["cell_type"] == "code" else ESSAY
        old["source"] = f"{''.join(old['source'])}\n{added}"
    else:
        files["friend.py"] = as_code.encode()
    result = grader(files)
    graded = json.loads(result.graded.files[f"{BAYES}.ipynb"])["cells"]
    shown = [c["source"] for c in graded if c["metadata"].get(STANDS_FOR) == REPLY]
    assert result.scores[REPLY] is None and not result.held
    assert ESSAY in "".join([result.cells[REPLY].answer, *shown])


def test_the_markers_page_has_it_and_the_feedback_does_not(room):
    files = notebooks(room)
    files[NAME]["cells"].append(markdown(ESSAY))
    room.hand_in("ada", {name: json.dumps(each).encode() for name, each in files.items()})
    room.grade()
    room.run("mark", PS1)
    assert any(ESSAY in page.read_text() for page in (room.root / "marking").rglob("*.html"))
    room.mark("ada", 2)
    room.run("feedback")
    assert ESSAY not in (room.root / "feedback" / "ada" / PS1 / "feedback.html").read_text()


def test_the_marker_of_a_few_words_sees_the_earlier_attempts_essay(room):
    for day, answer in enumerate([ESSAY, "Same as before."], 1):
        files = room.files(**{REPLY: answer})
        lms.collect(room, {lms.blackboard(lms.ZOE, n, day): c for n, c in files.items()})
    room.grade()
    room.run("mark", PS1)
    pages = [page.read_text() for page in (room.root / "marking").rglob("*.html")]
    assert any("Same as before." in page and ESSAY in page for page in pages)


@pytest.mark.parametrize(
    ("name", "status"),
    [("reply.one", "awaiting_manual"), ("reply.m4a", "awaiting_manual"), ("draws.npy", "graded")],
)
def test_a_file_of_an_unknown_kind_may_be_the_essay(room, name, status):
    room.hand_in("ada", room.files(**{REPLY: ""}) | {name: b"\x93\x00"})
    room.grade()
    assert room.export()["ada"]["status"] == status


@pytest.mark.parametrize(
    ("name", "text", "waits"),
    [
        ("note.py", f"# {ESSAY.upper()}", True),
        ("answers.csv", f'question,answer\nreply,"{ESSAY}"', True),
        ("draws.csv", "draw,side\n" + "1,heads\n2,tails\n" * 20, False),
    ],
)
def test_an_essay_is_found_in_capitals_and_in_a_table(grader, released, name, text, waits):
    result = grader(released.files(**{REPLY: ""}) | {name: text.encode()})
    assert result.scores[REPLY] == (None if waits else 0)


def test_a_notebook_saved_in_the_kits_folder_is_graded(room):
    files = room.files()
    moved = {NAME: json.dumps(room.blank(MARGINALS)).encode(), f"coursekit/{NAME}": files[NAME]}
    room.hand_in("ada", files | moved)
    room.hand_in("bob", files)
    room.grade()
    exported = room.export()
    assert exported["ada"]["score"] == exported["bob"]["score"] != ""


def test_the_marker_of_a_few_words_is_told_of_a_document(room):
    files = room.files(**{REPLY: "To do"}) | {"essay.docx": b"PK"}
    room.hand_in("ada", files)
    room.grade()
    room.run("mark", PS1)
    pages = [page.read_text() for page in (room.root / "marking").rglob("*.html")]
    assert any("To do" in page and "has a document in submitted/" in page for page in pages)


def with_answer_in(where, files, answer):
    added = [code("import numpy as np"), code(answer)]
    if where in files:
        files[where]["cells"] += [markdown(answer)] if where == NAME else added
    elif where.endswith(".ipynb"):
        files[where] = {"cells": added}
    else:
        files[where] = answer.encode()
    return files


@pytest.mark.parametrize("where", [NAME, f"{BAYES}.ipynb", "fix.ipynb", "more/fix.py", "fix.txt"])
def test_a_better_answer_anywhere_casts_doubt_and_a_worse_one_does_not(grader, released, where):
    right = cell(released.solved(MARGINALS), "marginal")["source"]
    better = grader(with_answer_in(where, notebooks(released, marginal=WRONG_MARGINAL), right))
    assert f"{where} has another answer to marginal" in better.held
    assert [[*each.doubts] for each in better.graded.notebooks] == [["test_marginal"], []]
    worse = grader(with_answer_in(where, notebooks(released, marginal=WRONG_MARGINAL), DRAFT))
    assert (worse.held, worse.total) == ("", better.total)


def test_an_answer_in_a_letter_casts_doubt(grader, released):
    letter = f"Please use this:\n\n{DRAFT}\n\nThank you!".encode()
    assert grader(notebooks(released, marginal=WRONG_MARGINAL) | {"a.txt": letter}).held


def test_the_best_of_many_versions_counts(grader, released):
    drafts = {
        f"a ({n}).ipynb": released.solved(MARGINALS, marginal=f"{DRAFT} + {n}") for n in range(1, 6)
    }
    result = grader(drafts | {"a done.ipynb": released.solved(MARGINALS)})
    assert not result.lost and not result.held


@pytest.mark.parametrize("offset", [0, 1, 2])
@pytest.mark.parametrize(
    "added",
    [
        markdown("**Answer:** 0.6"),
        code("# 0.6"),
        code("# 0.4 + 0.2 = 0.6"),
        code("0.6 * 1"),
        code("# def f():\n#     return 0.6 * x"),
        code("print(0.6)"),
        code("p = 0.6\np"),
        code("import math  # for ps1"),
    ],
)
def test_text_beside_a_blank_exercise_casts_doubt(grader, released, added, offset):
    notebook = released.solved(MARGINALS, chance_of_sun="chance_of_sun = ...")
    notebook["cells"].insert(place(notebook, "chance_of_sun") + offset, added)
    assert ("the text beside it" in grader(notebook).held) == ("0.6" in added["source"])


@pytest.mark.parametrize("seed", range(12))
def test_the_answer_to_a_blank_exercise_casts_doubt_wherever_it_is_written(grader, released, seed):
    rng, files = random.Random(seed), notebooks(released, chance_of_sun="chance_of_sun = ...")
    said = ["Answers: 1) 0.60", "Sun has 60%.", "a is 3/5", "chance_of_sun: 0.4 + 0.2"][seed % 4]
    if seed < 10:
        cells = files[rng.choice([*files])]["cells"]
        added = rng.choice([markdown(said), code(f"# {said}")])
        cells.insert(rng.choice([0, len(cells), rng.randrange(len(cells))]), added)
    else:
        files["answers.md"] = said.encode()
    assert "test_chance_of_sun" in grader(files).graded.notebooks[0].doubts


@pytest.mark.parametrize("typed", ["chance_of_sun = ...\n0.6", "print(0.6)", "chance_sun = 0.6"])
def test_a_number_without_the_exercises_name_casts_doubt(grader, released, typed):
    assert "is blank, but" in grader(released.solved(MARGINALS, chance_of_sun=typed)).held


@pytest.mark.parametrize("added", [markdown("On paper: ![](a.png)"), code("Image('a.png')")])
def test_a_picture_casts_doubt_only_on_a_blank(grader, released, added):
    for answer, is_held in (("chance_of_sun = ...", True), ("chance_of_sun = 0.1", False)):
        notebook = released.solved(MARGINALS, chance_of_sun=answer)
        notebook["cells"].append(added)
        assert ("a picture in" in grader({NAME: notebook, "a.png": b"PNG"}).held) == is_held


@pytest.mark.parametrize("where", [f"{BAYES}.ipynb", "correction.ipynb"])
def test_a_correction_outside_a_marked_essay_goes_to_the_marker(room, where):
    files = room.files()
    room.hand_in("ada", files)
    room.grade()
    room.mark("ada", 1)
    notebook = json.loads(files.get(where, '{"cells": []}'))
    notebook["cells"].append(markdown(ESSAY))
    room.hand_in("ada", files | {where: json.dumps(notebook).encode()})
    room.grade()
    assert room.export()["ada"]["status"] == "awaiting_manual"
    room.run("mark", PS1)
    assert any(ESSAY in page.read_text() for page in (room.root / "marking").rglob("*.html"))


def test_other_numbers_in_text_cast_no_doubt(grader, released):
    files = notebooks(released, chance_of_sun="chance_of_sun = ...")
    files[NAME]["cells"].insert(0, markdown("Ada King, 20417, 3/10/2027"))
    files[NAME]["cells"].append(markdown("That took 1.5 hours, and chance_of_sun beat me."))
    assert not grader(files).held


@pytest.mark.parametrize("seed", range(4))
def test_what_lies_about_in_a_tidy_hand_in_changes_nothing(grader, released, seed):
    commented = f"# add up over the other axis, so that one is left\n{WRONG_MARGINAL}"
    files = notebooks(released, marginal=commented, chance_of_sun="chance_of_sun = ...  # to do")
    files[NAME]["cells"].insert(0, markdown("Name: Ada King\n\nWorked with Charles Babbage"))
    files[CHECKPOINT] = released.solved(MARGINALS, marginal=DRAFT, chance_of_sun="")
    files["backup.ipynb"] = released.solved(MARGINALS, marginal=DRAFT, chance_of_sun="")
    files["Untitled.ipynb"] = {"cells": [code(DRAFT), code("marginal = (")]}
    files["reference.ipynb"] = reference(released)
    harmless = [d for d in damage.TO_CELLS if d is not damage.written_answer_in_a_new_cell]
    rng = random.Random(seed)
    for change in rng.sample(harmless, 3):
        change(files[f"{BAYES}.ipynb"], rng)
    result = grader(files)
    assert (result.held, result.scores[REPLY]) == ("", 0)


def test_a_later_attempt_is_new_work_only_if_it_may_change_an_answer(room):
    with room.editing(MARGINALS) as source:
        cell(source, "test_what_margins_tell")["metadata"]["nbgrader"]["points"] = 0
    room.run("release")
    named, wrong = room.solved(MARGINALS), room.files(marginal=WRONG_MARGINAL)
    named["cells"] += [markdown("Name: Ada King"), code("print(1 + 1)")]
    fix = {"cells": [code(cell(named, "marginal")["source"])]}
    for student, first, second in (
        ("draft", room.files(), room.files(marginal=WRONG_MARGINAL, chance_of_sun="")),
        ("unscored", room.files(what_margins_tell="what_margins_tell = ..."), room.files()),
        ("note", room.files(), room.files() | {"sorry.txt": ESSAY.encode(), "a.pdf": b"%PDF"}),
        ("comment", wrong, room.files(marginal=f"{WRONG_MARGINAL}  # with Bo")),
        ("essay", room.files(), room.files(**{REPLY: ESSAY})),
        ("changed", room.files(), wrong),
        ("named", room.files(), room.files() | {NAME: json.dumps(named).encode()}),
        ("mended", wrong, room.files()),
        ("fix", wrong, {"fix.ipynb": json.dumps(fix).encode()}),
    ):
        folder = room.hand_in(student, first)
        shutil.move(folder, folder.parent / "earlier_attempts" / PS1 / "1")
        room.hand_in(student, second)
    room.grade()
    with Records(room.course) as records:
        found = {grade.student.id: grade.work.summary for grade in records.grades(PS1)}
    nothing_new = {student for student in found if found[student].adds_nothing}
    assert nothing_new == {"named", "unscored", "note", "comment"}
    assert [student for student, summary in found.items() if summary.doubts] == ["draft", "fix"]
