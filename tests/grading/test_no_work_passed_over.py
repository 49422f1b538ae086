"""Whatever in a hand-in looks like an answer is graded, or named to the instructor."""

import json

import nbformat
import pytest

from bayes_course.authoring.kit import README
from tests.classroom import (
    BAYES,
    MARGINALS,
    PS1,
    WRONG_MARGINAL,
    cell,
    code,
    markdown,
    place,
    written_id,
)
from tests.grading import damage

NAME = f"{MARGINALS}.ipynb"
PNG = b"\x89PNG a picture"


def automatic_points_lost(result):
    return {n for n, c in result.cells.items() if c.score is not None and c.score != c.points}


@pytest.mark.parametrize("labelled", [True, False])
def test_one_notebook_split_into_two_files(grader, released, labelled):
    whole = released.solved(MARGINALS)
    cut = place(whole, "marginal")
    if not labelled:
        whole["cells"] = [c | {"metadata": {}, "id": ""} for c in whole["cells"]]
    parts = {"a.ipynb": whole["cells"][:cut], "b.ipynb": whole["cells"][cut:]}
    result = grader({name: whole | {"cells": cells} for name, cells in parts.items()})
    assert not result.lost
    assert "which came from" in result.notes


@pytest.mark.parametrize("stripped", [True, False])
def test_two_notebooks_merged_into_one_file(grader, released, stripped):
    merged = released.solved(BAYES)
    merged["cells"] = released.solved(MARGINALS)["cells"] + merged["cells"]
    if stripped:
        merged["cells"] = [c | {"metadata": {}, "id": ""} for c in merged["cells"]]
    assert not automatic_points_lost(grader({"all.ipynb": merged}))


def test_work_that_is_only_in_a_checkpoint(room):
    blank, solved = (
        json.dumps(n).encode() for n in (room.blank(MARGINALS), room.solved(MARGINALS))
    )
    checkpoint = {f".ipynb_checkpoints/{MARGINALS}-checkpoint.ipynb": solved}
    room.hand_in("ada", room.files() | {NAME: blank} | checkpoint)
    room.hand_in("zipped", {"a.zip": damage.zipped(room.files() | {NAME: blank} | checkpoint)})
    room.hand_in("later", room.files(marginal=WRONG_MARGINAL) | checkpoint)
    room.hand_in("grace")
    room.grade()
    rows = room.export()
    assert rows["ada"]["score"] == rows["zipped"]["score"] == rows["grace"]["score"]
    assert "was taken from .ipynb_checkpoints/" in rows["ada"]["note"]
    assert float(rows["later"]["score"]) == float(rows["grace"]["score"]) - 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("work.py", b"def marginal(joint, keep): ..."),
        ("notes.txt", "def marginal(joint, keep): ...".encode("utf-16")),
        (f"{MARGINALS}.pdf", b"%PDF"),
        ("final.docx", b"PK"),
        ("working.xlsx", b"PK"),
        ("page 2.jpg", b"JFIF"),
        ("final.tar.gz", b"packed"),
    ],
)
def test_points_lost_in_an_unfinished_notebook_are_in_doubt_beside_unread_work(
    grader, released, name, content
):
    notebook = released.solved(
        MARGINALS, marginal=f"# see '{name}'", chance_of_sun="chance_of_sun = 0.5"
    )
    files = released.files() | {NAME: notebook, name: content}
    result = grader(files)
    assert f"{name} may hold the work of {MARGINALS}," in result.held
    assert [set(each.doubts) for each in result.graded.notebooks] == [
        {"test_marginal", "test_chance_of_sun"},
        set(),
    ]
    finished = grader(released.files(marginal=WRONG_MARGINAL) | {name: content})
    assert bool(finished.held) == name.endswith(".gz")


def test_one_answer_in_a_scratch_notebook_is_graded(grader, released):
    scratch = {"cells": [code(cell(released.solved(MARGINALS), "marginal")["source"])]}
    assert not grader({NAME: released.solved(MARGINALS, marginal=""), "a.ipynb": scratch}).lost


def test_what_an_unfinished_notebook_shows_reads_or_imports_casts_no_doubt(grader, released):
    notebook = released.solved(MARGINALS, marginal="")
    uses = "import os, mine\nplot, table = 'plot.pdf', './table.csv.gz'"
    notebook["cells"].append(code(uses))
    files = released.files(reply_to_a_worried_friend="![](my%20tree.png)")
    beside = dict.fromkeys(["mine.py", "plot.pdf", "table.csv.gz", "my tree.png"], b"# marginal")
    result = grader(files | {NAME: notebook, "sorry.txt": b"No time."} | beside)
    assert (result.lost, result.held) == ({"marginal"}, "")


def test_an_earlier_attempt_does_not_pass_for_a_later_printout(room):
    first = room.hand_in("ada")
    (first.parent / "earlier_attempts" / PS1).mkdir(parents=True)
    first.rename(first.parent / "earlier_attempts" / PS1 / "1")
    room.hand_in("ada", {NAME: room.files()[NAME], f"{BAYES}.pdf": b"%PDF"})
    assert f"{BAYES}.pdf may hold later work than earlier attempt 1/" in room.grade()


def test_a_resubmission_takes_what_it_lacks_from_the_earlier_attempt(room):
    room.hand_in("grace")
    first = room.hand_in("ada", room.files(marginal=WRONG_MARGINAL) | {"sun.csv": b"0.6"})
    (first.parent / "earlier_attempts" / PS1).mkdir(parents=True)
    first.rename(first.parent / "earlier_attempts" / PS1 / "1")
    room.hand_in(
        "ada", {NAME: room.files(chance_of_sun="chance_of_sun = np.loadtxt('sun.csv')")[NAME]}
    )
    room.grade()
    rows = room.export()
    assert rows["ada"]["score"] == rows["grace"]["score"]
    assert f"{BAYES} was taken from earlier attempt 1/" in rows["ada"]["note"]
    room.hand_in("ada", {NAME: b"{"})
    room.grade()
    assert room.export()["ada"]["status"] == "not_graded"


def test_a_module_that_the_grader_lacks_holds_the_student_until_it_is_there(room):
    needs = "import handy, math\ndef sum_out(joint, axis):\n    return handy.total(joint, axis)"
    unused = (
        "import handy, math\ndef sum_out(joint, axis):\n    return joint.sum(axis) * math.cos(0)"
    )
    folder = room.hand_in("ada", sum_out=needs)
    room.hand_in("inside", sum_out="def sum_out(joint, axis):\n    import handy\n    return 0")
    room.hand_in("grace", sum_out=unused, marginal=WRONG_MARGINAL)
    assert "imports handy, which the grader does not have" in room.grade()
    rows = room.export()
    assert rows["ada"]["status"] == rows["inside"]["status"] == "not_graded"
    assert room.cell_scores()["grace", MARGINALS, "test_sum_out"] == 1
    room.run("feedback")
    assert "handy" in (room.root / "feedback" / "ada" / PS1 / "feedback.html").read_text()

    (folder / "handy-1.py").write_text("def total(table, axis):\n    return table.sum(axis)")
    room.configure("c.Content.unavailable_modules = ['handy']")
    room.grade()
    scores = room.cell_scores()
    assert [scores[s, MARGINALS, "test_sum_out"] for s in ("ada", "inside")] == [1, 0]

    room.configure("c.Content.unavailable_modules = []")
    for _ in range(2):  # the score from before must not come back
        room.grade()
        assert room.export()["inside"]["status"] == "not_graded"


def test_a_held_student_is_graded_once_the_library_is_installed(room, tmp_path):
    (tmp_path / "libraries").mkdir()
    room.hand_in(
        "ada",
        sum_out="import handy\ndef sum_out(joint, axis):\n    return handy.total(joint, axis)",
    )
    environment = {"PYTHONPATH": str(tmp_path / "libraries")}
    assert "imports handy" in room.run_apart("grade", **environment)
    (tmp_path / "libraries" / "handy.py").write_text("def total(t, axis):\n    return t.sum(axis)")
    assert "1 graded" in room.run_apart("grade", **environment)
    assert room.cell_scores()["ada", MARGINALS, "test_sum_out"] == 1


def test_the_marker_sees_all_of_a_written_answer(grader, released):
    name = written_id(released.blank(BAYES))
    notebook = released.solved(BAYES, **{name: "One. ![](attachment:a.png) ![](my%20photo.png)"})
    cell(notebook, name)["attachments"] = {"a.png": {"image/png": "cGFzdGVk"}}
    notebook["cells"].insert(place(notebook, name) + 1, markdown("And two."))
    result = grader({"b.ipynb": notebook, "my photo.png": PNG})
    shown = cell(json.loads(result.graded.files[f"{BAYES}.ipynb"]), name)
    assert "And two." in shown["source"]
    assert "And two." in result.cells[name].answer
    assert len(shown["attachments"]) == shown["source"].count("](attachment:") == 2


@pytest.mark.parametrize("link", ["![image.png]({})", "[image1]: <{}>"])
def test_a_photo_that_is_spelled_out_in_the_text_is_shown(grader, released, link):
    name, photo = written_id(released.blank(BAYES)), "AAAA" * 100_000
    answer = link.format(f"data:image/png;base64,{photo}") + " So it is."
    result = grader({"b.ipynb": released.solved(BAYES, **{name: answer})})
    shown = cell(json.loads(result.graded.files[f"{BAYES}.ipynb"]), name)
    assert shown["source"] == "![picture-1](attachment:picture-1) So it is."
    assert shown["attachments"] == {"picture-1": {"image/png": photo}}


def test_a_document_beside_a_blank_written_answer_is_left_to_a_person(grader, released):
    name = written_id(released.blank(BAYES))
    notebook = released.solved(BAYES, **{name: "YOUR ANSWER HERE"})
    assert grader({"b.ipynb": notebook}).scores[name] == 0
    mentions = notebook | {"cells": [code("# see essay.pdf"), *notebook["cells"]]}
    assert grader({"b.ipynb": mentions, "essay.pdf": b"%PDF"}).scores[name] is None
    result = grader({NAME: released.solved(MARGINALS), "b.ipynb": notebook, "essay.pdf": b"%PDF"})
    assert result.scores[name] is None
    assert "may hold answers, and were not read: essay.pdf" in result.notes


def test_a_later_definition_that_was_never_checked_counts_if_it_is_better(grader, released):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    notebook["cells"].append(code(cell(released.solved(MARGINALS), "marginal")["source"]))
    assert not grader(notebook).lost
    notebook = released.solved(MARGINALS)
    notebook["cells"].append(code(WRONG_MARGINAL))
    assert not grader(notebook).lost


def test_a_notebook_of_format_3(grader, released):
    old = nbformat.writes(nbformat.reads(json.dumps(released.solved(MARGINALS)), 4), 3)
    assert "worksheets" in old
    assert not grader({NAME: old.encode()}).lost


@pytest.mark.parametrize("names", [["ps1\\"], ["x" * 300 + ".txt"], ["data", "data/a.txt"]])
def test_odd_names_in_one_zip_stop_nobody(room, names):
    room.hand_in("ada", {"a.zip": damage.zipped(room.files() | dict.fromkeys(names, b"1"))})
    room.hand_in("grace")
    room.grade()
    assert room.export()["ada"]["score"] == room.export()["grace"]["score"]


def test_a_written_answer_at_the_end_or_in_a_text_file_reaches_a_person(grader, released):
    name = written_id(released.blank(BAYES))
    notebook = released.solved(BAYES, **{name: "YOUR ANSWER HERE"})
    assert grader({"b.ipynb": notebook, "reply.md": b"Dear friend"}).scores[name] is None
    notebook["cells"] += [code("1 + 1"), notebook["cells"][0], markdown("Dear friend")]
    assert grader({"b.ipynb": notebook}).cells[name].answer == "Dear friend"


@pytest.mark.parametrize("right", ["03_marginals.ipynb", "03_marginals_first_try.ipynb"])
def test_of_two_versions_that_nothing_orders_the_better_counts(grader, released, right):
    wrong = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    files = dict.fromkeys([NAME, "03_marginals_first_try.ipynb"], wrong)
    result = grader(files | {right: released.solved(MARGINALS)})
    assert not result.lost
    assert f"{right} was graded, and not" in result.notes


def test_in_a_merged_file_an_answer_may_call_an_earlier_lessons(grader, released):
    leans = "def bayes_rule(prior, likelihoods):\n    both = prior * likelihoods\n    return both / sum_out(both, 0)"
    merged = released.solved(BAYES, bayes_rule=leans)
    merged["cells"] = released.solved(MARGINALS)["cells"] + merged["cells"]
    assert not automatic_points_lost(grader({"all.ipynb": merged}))


def test_what_a_student_adds_to_a_shipped_module_is_kept_and_what_they_change_is_not(room):
    (room.root / "source" / PS1 / "helpers.py").write_text("ONE = 1\n")
    room.run("release", PS1)
    answer = "import helpers\ndef sum_out(joint, axis):\n    return helpers.mine(joint, axis) * helpers.ONE"
    theirs = b"ONE = 2\ndef mine(table, axis):\n    return table.sum(axis)"
    room.hand_in("ada", room.files(sum_out=answer) | {"helpers.py": theirs})
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_sum_out"] == 1


def test_an_answer_is_borrowed_from_a_shared_cell_with_the_import_that_it_needs(grader, released):
    solved, blank = released.solved(MARGINALS), released.blank(MARGINALS)
    early = released.solved(MARGINALS, overlap_bounds=cell(blank, "overlap_bounds")["source"])
    cell(early, "setup")["source"] = "import cmath\n" + "".join(cell(early, "setup")["source"])
    bounds = cell(solved, "overlap_bounds")["source"].replace(
        "    return", "    cmath.pi\n    return"
    )
    cell(early, "marginal")["source"] = f"{WRONG_MARGINAL}\n{bounds}"
    cell(early, "sum_out")["source"] = cell(blank, "sum_out")["source"]
    late = released.solved(MARGINALS, overlap_bounds=cell(blank, "overlap_bounds")["source"])
    assert not grader({"a (1).ipynb": early, "a (2).ipynb": late}).lost


def test_a_correction_above_a_trial_call_that_hangs_is_what_is_graded(grader, released):
    notebook = released.solved(MARGINALS, marginal=WRONG_MARGINAL)
    right = cell(released.solved(MARGINALS), "marginal")["source"]
    notebook["cells"].insert(place(notebook, "test_marginal"), code(f"{right}\nwhile True: pass"))
    assert not grader(notebook, exercise_seconds=0.5).lost


ESSAY = "Most of the positives are false, since so few people are ill."


def with_essay_in(released, added, at_the_end):
    notebook = released.solved(BAYES, reply_to_a_worried_friend="YOUR ANSWER HERE")
    below = place(notebook, "reply_to_a_worried_friend") + 1
    notebook["cells"].insert(len(notebook["cells"]) if at_the_end else below, added)
    return notebook


@pytest.mark.parametrize("at_the_end", [False, True])
@pytest.mark.parametrize("form", ["%%markdown\n{}", "print('{}')", "reply = '''{}'''"])
def test_an_essay_in_a_code_cell_goes_to_a_marker(grader, released, form, at_the_end):
    notebook = with_essay_in(released, code(form.format(ESSAY)), at_the_end)
    result = grader({"b.ipynb": notebook}).cells["reply_to_a_worried_friend"]
    assert result.score is None and ESSAY in result.answer


RECEIPT = (
    "Name: Ada L (ada)\nAssignment: PS1\n\nSubmission Field:\n{}\n\nComments:\nThere are no student "
    "comments for this assignment.\n\nFiles:\n\tOriginal filename: b.ipynb\n"
)


def test_an_essay_outside_the_notebook_goes_to_a_person_and_mere_clutter_does_not(grader, released):
    def outside(text, own_cell):
        return {
            "onlinetext.html": f"<html><body><p>{text}</p></body></html>".encode(),
            "blackboard_receipt.txt": RECEIPT.format(text or "There is no student text.").encode(),
            "README.md": README.read_bytes() + text.encode(),
            "reply": text.encode() or b"1 2 3",
            "Untitled.ipynb": {"cells": [own_cell]},
        }

    name = "reply_to_a_worried_friend"
    files = {"b.ipynb": released.solved(BAYES, **{name: "YOUR ANSWER HERE"})}
    assert grader(files | outside("", code("1 + 1"))).scores[name] == 0
    for path, content in outside(ESSAY, markdown(ESSAY)).items():
        result = grader(files | {path: content})
        assert result.scores[name] is None
        assert f"were not read: {path}" in result.notes or f"text from {path}" in result.notes


def test_mere_code_below_a_blank_essay_is_no_essay(grader, released):
    notebook = with_essay_in(released, code("print(90 / 585)"), at_the_end=False)
    assert grader({"b.ipynb": notebook}).scores["reply_to_a_worried_friend"] == 0


def test_an_essay_at_the_end_of_another_copy_is_taken_from_there(grader, released):
    later = released.solved(BAYES, reply_to_a_worried_friend="YOUR ANSWER HERE")
    earlier = with_essay_in(released, markdown(ESSAY), at_the_end=True)
    cell(earlier, "bayes_rule")["source"] = cell(earlier, "update_on_results")["source"] = ""
    result = grader({"b (2).ipynb": later, "b.ipynb": earlier}).cells["reply_to_a_worried_friend"]
    assert (result.score, result.answer) == (None, ESSAY)
