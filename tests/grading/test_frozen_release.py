"""What was released is what is graded, and a release is proved first."""

import json
import lzma
import re
import shutil
import zipfile

import pytest

from bayes_course.exports.plain import plain_csv
from bayes_course.grading import versions
from bayes_course.marking import saved
from bayes_course.pages.rendering import render
from tests.classroom import (
    BAYES,
    MARGINALS,
    PS1,
    WRONG_MARGINAL,
    cell,
    code,
    labelled,
    markdown,
    written_id,
)
from tests.grading.damage import zipped

DECLARATIONS = f"exercises/n{MARGINALS}.py"
PICTURE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"


def append(room, name, text):
    with open(room.root / name, "a") as file:
        file.write(text)


def in_the_zip(room):
    with zipfile.ZipFile(room.root / "release" / f"{PS1}.zip") as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def test_reading_the_source_or_upgrading_changes_nothing(graded, monkeypatch):
    before = graded.export()
    with graded.editing(BAYES) as source:  # as JupyterLab saves it after a run
        source["metadata"]["language_info"] = {"name": "python", "version": "3.99"}
        for each in source["cells"]:
            each |= {"execution_count": 7} if each["cell_type"] == "code" else {}
    monkeypatch.setattr(versions, "grader_version", lambda: "another")
    assert graded.export() == before
    assert graded.grade().splitlines()[-1] == f"{PS1}: 0 graded, 2 unchanged."

    append(graded, DECLARATIONS, "# a comment\n")
    assert graded.export() == before
    graded.run("release", PS1)
    assert graded.export() == before
    assert "0 graded, 2 unchanged" in graded.grade()


def test_an_unreleased_exercise_changes_nothing_and_is_mentioned(graded):
    before = graded.export()
    with graded.editing(MARGINALS) as source:
        source["cells"].append(
            labelled(code("assert sum_out(weather, 0)[1]"), "more", grade=True, points=5)
        )
    graded.hand_in("late")
    output = graded.grade()
    assert f"not used: source/{PS1}/{MARGINALS}.ipynb" in output
    rows = graded.export()
    assert rows.pop("late")["max_score"] == before["ada"]["max_score"]
    assert rows == before


def test_grading_reads_nothing_but_the_frozen_release(graded):
    graded.hand_in("late")
    for folder in ("exercises", "solutions_lib", "release", f"source/{PS1}"):
        shutil.rmtree(graded.root / folder)
    graded.grade()
    assert graded.export()["late"]["score"] == graded.export()["grace"]["score"]


def test_two_exercises_of_one_name_are_refused(room):
    (room.root / "exercises" / "mine.py").write_text(
        "from bayes_course.exercises.kinds import Number\nEXERCISES = [Number(name='marginal', answer=1)]"
    )
    output = room.run("release", status=1)
    assert DECLARATIONS in output
    assert "exercises/mine.py" in output


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("chance_of_sun", "0.4 + 0.2", "0.4 + 0.3", "fails chance_of_sun"),
        ("sum_out", "def sum_out", "def add_up", "fails sum_out"),
        ("sum_out", "    return", "    import no_such_library\n    return", "no_such_library"),
        (
            "sum_out",
            "    ### BEGIN",
            "    return joint.sum(axis)\n    ### BEGIN",
            "blank notebook earns points for sum_out",
        ),
    ],
)
def test_a_release_that_would_grade_wrongly_is_refused(graded, name, old, new, said):
    before, frozen = graded.export(), graded.course.frozen(PS1).read_bytes()
    with graded.editing(MARGINALS) as source:
        cell(source, name)["source"] = "".join(cell(source, name)["source"]).replace(old, new)
    assert said in graded.run("release", PS1, status=1)
    assert (graded.export(), graded.course.frozen(PS1).read_bytes()) == (before, frozen)


def test_a_reference_in_a_helper_module_is_used_once_released_and_the_change_is_told(graded):
    helper = graded.root / "exercises" / "helper.py"
    helper.write_text("LOOSE = 1e-6\n")
    append(
        graded,
        DECLARATIONS,
        "import dataclasses, helper\nfrom coursekit.compare import Tolerance\n"
        "EXERCISES = [dataclasses.replace(e, tolerance=Tolerance(helper.LOOSE)) if e is sum_out else e for e in EXERCISES]\n",
    )
    graded.hand_in("rough", sum_out="def sum_out(joint, axis):\n    return joint.sum(axis) * 1.001")
    graded.run("release", PS1)
    graded.grade()
    helper.write_text("LOOSE = 1e-2\n")
    assert "not used: exercises/helper.py" in graded.grade()
    graded.run("release", PS1)
    assert graded.export()["rough"]["status"] == "not_graded"
    told = f"rough, {PS1}, sum_out: 0 -> 1 (the assignment was released again)"
    assert told in graded.grade()
    assert told in graded.run("history", "--student", "rough")
    assert "rough" not in graded.run("history", "--student", "ada")


def test_work_that_was_graded_unconfined_is_graded_again_confined(room):
    room.hand_in(
        "ada",
        sum_out=f"open({str(room.path('source', MARGINALS))!r}).close() or (sum_out := lambda joint, axis: joint.sum(axis))",
    )
    room.run("grade", "--unconfined", "-j1")
    assert "sum_out: 1 -> 0 (the limits or the confinement changed)" in room.grade()


@pytest.mark.parametrize("removal", [("student", "remove", "grace"), ("assignment", "remove", PS1)])
def test_scores_that_nbgrader_removed_are_graded_again(graded, removal):
    before = graded.export()["grace"]
    graded.nbgrader("db", *removal, "--force")
    if removal[0] == "student":
        assert graded.export()["grace"]["status"] == "not_graded"
    graded.grade()
    assert graded.export()["grace"] == before


def test_no_solution_is_released_in_any_form(room):
    folder, source = room.root / "source" / PS1, room.path("source", MARGINALS).read_bytes()
    worked = cell(room.solved(MARGINALS), "marginal")["source"]
    private = {
        f"{MARGINALS}.ipynb.orig": source,
        "old.bak": source,
        "notes.txt": source,
        "handy.py": worked.encode(),
        "backup.zip": zipped({"a.ipynb": source}),
        f"{MARGINALS}.pdf": b"%PDF",
        "backup.tar.xz": lzma.compress(source),
        "nested.zip": zipped({"in.zip": zipped({"a.ipynb": source})}),
        "wide.txt": worked.encode("utf-16"),
        "for_the_assistants.txt": b'what_margins_tell = "C"',
        "declared.py": (room.root / DECLARATIONS).read_bytes(),
        "marker.html": render("page.html").encode(),
        "saved.json": json.dumps({"format": saved.FORMAT}).encode(),
        "grades.xlsx": zipped({"xl/sharedStrings.xml": b"<t>Ada</t>"}),
        "whiteboard.jpg": b"JFIF",
        "grades.csv": plain_csv([]),
        "marks.txt": b"Ada 3",
    }
    named = {"my sun.xlsx": zipped({"a.xml": b"1"}), "plots/1.png": b"PNG", "by_module.npy": b"1"}
    plain = {"high_resolution.csv": b"1", "about.md": b"high_resolution.csv"}
    plain["load.py"] = b"'by_module.npy'"
    (folder / "plots").mkdir()
    for name, content in (private | named | plain).items():
        (folder / name).write_bytes(content)
    with room.editing(BAYES) as notebook:
        unsafe = " ".join(list(private)[: list(private).index("marker.html")])
        text = f"[Data](my%20sun.xlsx), plots/*, about.md, old_grades.xlsx, {unsafe}"
        notebook["cells"].append(markdown(text) | {"id": "files"})
        model = cell(notebook, written_id(notebook))
        model["source"] = "".join(model["source"]) + "\n![](attachment:tree.png) whiteboard.jpg"
        model["attachments"] = {"tree.png": {"image/png": PICTURE}}
    shipped, _, left_out = room.run("release", PS1).partition("Left out")
    files = in_the_zip(room)
    assert all(name in shipped and name in files for name in named | plain)
    assert all(name in left_out and name not in files for name in private)
    assert not any(PICTURE.encode() in content for content in files.values())

    room.nbgrader("generate_assignment", PS1, "--force")
    assert not any((room.root / "release" / PS1 / name).exists() for name in private)


def test_a_file_that_only_a_hidden_test_reads_is_for_the_grader_alone(small):
    (small.root / "source" / PS1 / "expected.txt").write_text("4")
    with small.editing("first") as source:
        hidden = "assert quadruple(1) == int(open('expected.txt').read())"
        test = code(f"### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS")
        source["cells"].append(labelled(test, "test_by_file", grade=True, points=1))
    assert "expected.txt: only hidden tests name it" in small.run("release", PS1)
    assert "expected.txt" not in in_the_zip(small)


def test_a_file_that_plain_nbgrader_handed_out_is_there_for_grading(room):
    (room.root / "nbgrader_config.py").write_text("")
    (room.root / "source" / PS1 / "sun.txt").write_text("0.6")
    shutil.rmtree(room.root / ".released")
    room.nbgrader("generate_assignment", PS1, "--force")
    room.hand_in("ada", chance_of_sun="chance_of_sun = float(open('sun.txt').read())")
    room.grade()
    assert room.cell_scores()["ada", MARGINALS, "test_chance_of_sun"] > 0


@pytest.mark.parametrize("is_labelled", [True, False])
def test_a_copy_of_a_source_notebook_is_refused(room, is_labelled):
    copy = json.loads(room.path("source", MARGINALS).read_bytes())
    if not is_labelled:
        copy["cells"] = [code(cell(room.solved(MARGINALS), "marginal")["source"]) | {"id": "a"}]
    (room.root / "source" / PS1 / "copy.ipynb").write_text(json.dumps(copy))
    assert "out of source/" in room.run("release", PS1, status=1)


def test_a_scratch_notebook_is_refused_with_an_answer_of_its_own_and_else_named(room):
    scratch = json.loads(room.path("source", MARGINALS).read_bytes())
    file = room.root / "source" / PS1 / "Untitled.ipynb"
    for source, status, said in [
        ("def marginal(table, k):\n    return table.sum(1 - k)", 1, "out of source/"),
        ("marginal = 0.3", 0, "Untitled.ipynb"),
    ]:
        file.write_text(json.dumps(scratch | {"cells": [code(source) | {"id": "a"}]}))
        assert said in room.run("release", PS1, status=status)


@pytest.mark.parametrize("start", ["", "# "])
def test_a_second_answer_in_the_lesson_is_refused(room, start):
    with room.editing(MARGINALS) as notebook:
        answer = f"{start}def marginal(table, k):\n{start}    return table.sum(1 - k)"
        notebook["cells"].append(code(answer) | {"id": "scratch"})
    assert "defines marginal outside its solution" in room.run("release", PS1, status=1)


def test_a_module_with_an_answer_of_its_own_is_left_out(room):
    (room.root / "source" / PS1 / "tried.py").write_text("def marginal(t, k):\n    return t.sum()")
    assert "tried.py: it holds a solution" in room.run("release", PS1)


@pytest.mark.parametrize("heading", ["Model answer", "Rubric"])
def test_what_is_for_markers_is_refused_outside_the_answers_cell(room, heading):
    with room.editing(BAYES) as notebook:
        written = cell(notebook, written_id(notebook))
        kept, start, rest = "".join(written["source"]).partition(f"**{heading}.**")
        written["source"] = kept or "Because."
        notebook["cells"].append(markdown(start + rest) | {"id": "split"})
    assert f"would show students a {heading.lower()}" in room.run("release", PS1, status=1)


def test_a_lost_or_damaged_seed_moves_no_score(graded):
    file, before = graded.root / ".course_seed", graded.export()
    seed = file.read_text()
    file.write_text("my secret")
    assert "should hold one whole number" in graded.run("release", PS1, status=1)
    assert "0 graded" in graded.grade()
    file.unlink()
    graded.run("release", PS1)
    assert (file.read_text(), graded.export()) == (seed, before)

    file.unlink()  # as in a clone, to which only the gradebook and the hand-ins were copied
    shutil.rmtree(graded.root / ".released")
    assert "Bring .released/" in graded.run("grade", status=1)
    assert graded.export() == before


def test_renaming_a_graded_assignment_orphans_nothing(graded):
    before = graded.export()
    (graded.root / "source" / PS1).rename(graded.root / "source" / "week1")
    assert f"Rename its folder back to {PS1}" in graded.run("release", "week1", status=1)
    assert graded.export() == before


def test_a_machine_that_fails_the_worked_solutions_grades_nobody(room):
    room.hand_in("ada", marginal=WRONG_MARGINAL)
    room.configure("c.Limits.cell_characters = 150")
    assert "this machine fails its worked solutions" in room.run("grade", "-j1", status=1)
    assert room.export()["ada"]["status"] == "not_graded"


def test_a_frozen_release_of_a_later_format_or_a_damaged_one_is_refused(graded):
    file = graded.course.frozen(PS1)
    file.write_bytes(file.read_bytes().replace(b'"format": 3', b'"format": 99', 1))
    assert "later bayes-course" in graded.run("grade", status=1)
    file.write_text("{")
    assert "is damaged" in graded.run("grade", status=1)


def test_an_exercise_that_earlier_hand_ins_never_had_holds_them_until_it_is_settled(graded):
    before = graded.export()
    with graded.editing(MARGINALS) as source:
        source["cells"].append(
            labelled(markdown("Why?"), "essay", grade=True, solution=True, points=1)
        )
    told = graded.run("release", PS1)
    assert "2 grades are withheld" in told
    assert "New in this release: essay." in told
    graded.grade()
    assert {row["status"] for row in graded.export().values()} == {"not_graded"}
    assert "an earlier release, without essay" in graded.export()["ada"]["note"]

    graded.run("adjust", "score", PS1, "ada", "0", "--exercise", "essay", "-r", "had the new zip")
    assert graded.export()["ada"]["score"] == before["ada"]["score"]
    advised = re.search(r"`bayes-course (adjust settle .*?)`", graded.run("status"))[1]
    graded.run(*advised.replace("PERCENT", "100").split())
    assert {s: row["status"] for s, row in graded.export().items()} == {
        student: row["status"] for student, row in before.items()
    }


def test_an_exercise_that_a_student_deleted_earns_nothing_and_holds_nobody(graded):
    file = graded.root / "submitted" / "ada" / PS1 / f"{MARGINALS}.ipynb"
    notebook = json.loads(file.read_bytes())
    notebook["cells"].remove(cell(notebook, "sum_out"))
    notebook["cells"].remove(cell(notebook, "test_sum_out"))
    file.write_text(json.dumps(notebook))
    graded.grade()
    row = graded.export()["ada"]
    assert row["status"] != "not_graded" and "has no cells for sum_out" in row["note"]


def test_an_exercise_that_is_removed_and_put_back_is_graded_again(graded):
    before, source = graded.export(), graded.path("source", MARGINALS)
    whole = source.read_bytes()
    with graded.editing(MARGINALS) as notebook:
        notebook["cells"].remove(cell(notebook, "test_sum_out"))
    graded.run("release", PS1)
    source.write_bytes(whole)
    graded.run("release", PS1)
    assert graded.export()["ada"]["status"] == "not_graded"
    graded.grade()
    assert graded.export() == before


def test_a_score_of_an_earlier_release_is_withheld_though_its_hand_in_is_gone(graded):
    shutil.rmtree(graded.root / "submitted" / "ada")
    with graded.editing(MARGINALS) as source:
        cell(source, "test_sum_out")["metadata"]["nbgrader"]["points"] = 5
    graded.run("release", PS1)
    graded.grade()
    assert "Put it back" in graded.export()["ada"]["note"]
    assert graded.export()["ada"]["score"] == ""
