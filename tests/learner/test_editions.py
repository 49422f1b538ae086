"""A self-study copy meets a new edition of its lessons."""

import json
import shutil
import subprocess
import sys
import tarfile

import nbformat
import pytest

from bayes_course import cells
from bayes_course.errors import CourseError
from bayes_course.learner.start_page import course_map
from bayes_course.learner.working_copy import prepare
from coursekit.progress import check_folders
from coursekit.summary import summary
from tests.classroom import (
    BAYES,
    FIXTURES,
    MARGINALS,
    PS1,
    cell,
    code,
    markdown,
    place,
    solve,
    written_id,
)
from tests.worked import ROOT

BY_SUM_OUT = """
def marginal(joint, keep):
    for axis in reversed(range(joint.ndim)):
        joint = joint if axis == keep else sum_out(joint, axis)
    return joint
"""


@pytest.fixture
def course(room):
    shutil.rmtree(room.root / "source" / "ps2_likelihood")
    with room.editing(BAYES) as bayes, room.editing(MARGINALS) as marginals:
        marginals["cells"].append(bayes["cells"].pop(place(bayes, written_id(bayes))))
    return room


@pytest.fixture
def copy(course, tmp_path):
    prepare(tmp_path / "copy", course=course.root)
    return tmp_path / "copy"


def lesson(copy, name=MARGINALS):
    return copy / PS1 / f"{name}.ipynb"


def read(path):
    return json.loads(path.read_bytes())


def texts(path):
    return [cells.text(each) for each in read(path)["cells"]]


def learn(copy, course, **options):
    return "\n".join(prepare(copy, course=course.root, **options))


def reword(course, name):
    with course.editing(name) as source:
        for each in source["cells"]:
            if each["cell_type"] == "markdown" and not cells.marks(each):
                each["source"] = f"{cells.text(each)}\n\nReworded."


def run_from_the_top(path):
    """As a kernel would, but with no plots."""
    script = "\n".join(
        cells.text(each)
        for each in read(path)["cells"]
        if each["cell_type"] == "code" and not cells.is_illustration(each)
    )
    return subprocess.check_output([sys.executable, "-c", script], cwd=path.parent, text=True)


def verdicts(copy):
    return {n: v.status for p in check_folders([copy / PS1]) for n, v in p.verdicts.items()}


def test_a_lesson_that_was_only_run_is_replaced_and_any_work_keeps_one(copy, course):
    blank = lesson(copy).read_text()
    reword(course, MARGINALS)

    def only_run(notebook):
        for each in notebook["cells"]:
            each |= {"execution_count": 1} if each["cell_type"] == "code" else {}
        notebook["cells"].append(code(""))

    def edit(kind):
        def change(notebook):
            edited = next(filter(kind, notebook["cells"]))
            edited["source"] = f"{cells.text(edited)}\n# mine"

        return change

    kinds = cells.is_illustration, cells.is_written, lambda c: c["cell_type"] == "markdown"
    for change in (only_run, *map(edit, kinds), lambda n: n["cells"].insert(0, code("1 + 1"))):
        notebook = json.loads(blank)
        change(notebook)
        lesson(copy).write_text(json.dumps(notebook))
        is_offered = "--update 3" in learn(copy, course)
        is_kept = read(lesson(copy)) == notebook
        assert is_offered == is_kept == (change is not only_run)
        assert ("Reworded." in lesson(copy).read_text()) != is_kept
    assert "--update 3" in course_map(copy)


def test_all_work_is_carried_over_and_runs_from_the_top(copy, course):
    source = course.path("source", MARGINALS)
    notebook = solve(lesson(copy), source, marginal=BY_SUM_OUT)
    mine = notebook["cells"]
    written = next(filter(cells.is_written, mine))
    written |= {"source": "![](attachment:a.png)", "attachments": {"a.png": {"image/png": "AA=="}}}
    mine.insert(mine.index(written) + 1, markdown("And more."))
    plot = next(filter(cells.is_illustration, mine))
    plot["source"] = f"{cells.text(plot)}\n# my plot"
    mine.insert(place(notebook, "test_marginal") + 1, code("print('mine', OLD_NAME)"))
    mine.insert(place(notebook, "sum_out"), code("OLD_NAME = len('four')"))
    lesson(copy).write_text(json.dumps(notebook))
    before = lesson(copy).read_bytes()

    reword(course, MARGINALS)
    with course.editing(MARGINALS) as edition:  # sum_out moves to the end, with its text
        start, end = place(edition, "sum_out") - 1, place(edition, "test_sum_out") + 1
        listed = edition["cells"]
        edition["cells"] = listed[:start] + listed[end:] + listed[start:end]
    assert "now the new edition" in learn(copy, course, update=["3"])

    assert (copy / PS1 / "old" / f"{MARGINALS} (1).ipynb").read_bytes() == before
    nbformat.validate(read(lesson(copy)))
    now = texts(lesson(copy))
    assert cell(read(lesson(copy)), cells.grade_id(written))["attachments"]
    assert now[now.index(written["source"]) + 1] == "And more."
    assert sum(text.startswith(plot["source"][:-10]) for text in now) == 1
    assert plot["source"] in now
    assert "Reworded." in now[0]
    output = run_from_the_top(lesson(copy))
    assert "\nmarginal: passes" in output
    assert "not yet" not in output
    assert "mine 4" in output
    assert list(verdicts(copy).values()).count("solved") == 5
    assert "--update" not in learn(copy, course)

    reword(course, MARGINALS)  # and again, into a third edition
    learn(copy, course, update=["all"])
    assert [text.replace("\n\nReworded.", "") for text in texts(lesson(copy))] == [
        text.replace("\n\nReworded.", "") for text in now
    ]


def test_a_copy_made_by_version_1(course, tmp_path):
    with tarfile.open(FIXTURES / "version1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    copy = tmp_path / "copy"
    for name in (MARGINALS, BAYES):
        shutil.copy(ROOT / "source" / PS1 / f"{name}.ipynb", course.path("source", name))
    before, work = verdicts(copy), lesson(copy).read_bytes()
    told = learn(copy, course)
    assert "now in their new edition: 1." in told
    assert "work is in them: 3." in told
    assert "## Recap" in lesson(copy, BAYES).read_text()
    assert lesson(copy).read_bytes() == work
    assert verdicts(copy).items() >= before.items()
    learn(copy, course, update=["all"])
    assert "## Recap" in lesson(copy).read_text()
    assert verdicts(copy).items() >= before.items()

    old = copy / PS1 / "old" / f"{MARGINALS} (1).ipynb"
    assert "You summed over" in run_from_the_top(old)
    asked = "from coursekit import plots, solution; solution('marginal')"
    assert b"Why it works" in subprocess.check_output([sys.executable, "-c", asked], cwd=old.parent)


def test_other_files_reach_the_copy_and_edits_to_them_are_kept(copy, course):
    def publish(text):
        sheet = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# {text}")])
        nbformat.write(sheet, course.root / "source" / "sheet.ipynb")
        (course.root / "source" / "counts.csv").write_text(text)
        return learn(copy, course)

    course.configure("c.Content.shared_files = ['source/sheet.ipynb', 'source/counts.csv']")
    publish("Formulas")
    assert f"[Formulas]({PS1}/sheet.ipynb)" in course_map(copy)
    (copy / PS1 / "counts.csv").write_text("mine")
    assert "Yours is kept" in publish("More formulas")
    assert texts(copy / PS1 / "sheet.ipynb") == ["# More formulas"]
    assert (copy / PS1 / "counts.csv").read_text() == "More formulas"
    assert [path.read_text() for path in copy.glob("*/old/* (*")] == ["mine"]


def test_a_damaged_lesson_is_named_and_left_alone(copy, course):
    cut = lesson(copy).read_text()[:5000]
    lesson(copy).write_text(cut)
    assert "--restore 3" in learn(copy, course)
    assert "damaged: run `learn --restore 3`" in course_map(copy)
    with pytest.raises(CourseError, match=f"no lesson 99.*{MARGINALS}"):
        learn(copy, course, restore="3", update=["99"])
    assert lesson(copy).read_text() == cut


def test_the_start_page_never_links_to_a_backup(copy, course):
    solved = solve(lesson(copy), course.path("source", MARGINALS))
    lesson(copy, f"{MARGINALS}-Copy1").write_text(json.dumps(solved))
    page = course_map(copy)
    assert "Copy1.ipynb)" not in page
    assert f"5 of 5, counting {MARGINALS}-Copy1.ipynb" in page


def test_what_carries_points_leads(course, tmp_path):
    for name, is_optional in ((MARGINALS, lambda _: True), (BAYES, "test_bayes_rule".__eq__)):
        with course.editing(name) as source:
            source["cells"] = [c for c in source["cells"] if not cells.is_written(c)]
            for each in source["cells"]:
                if is_optional(cells.grade_id(each)) and cells.points(each):
                    cells.marks(each)["points"] = 0
    copy = tmp_path / "copy"
    learn(copy, course)
    page = course_map(copy)
    assert page.startswith("**Next: [6. ")
    assert "Before it, if you need it: [3. " in page
    assert "| 0 of 4 | 0 of 1 |" in page
    told = summary(check_folders([copy / PS1]))
    assert "0 of 4 exercises pass" in told
    assert "no points: 0 of 6 pass" in told
    assert told.endswith(f" in {BAYES}.")
    lesson(copy, BAYES).write_text(
        json.dumps(solve(lesson(copy, BAYES), course.path("source", BAYES)))
    )
    assert "Some optional ones are left" in course_map(copy)
    assert "All that carries points is done" in summary(check_folders([copy / PS1]))


def test_only_what_changed_is_made_or_run_again(copy, course, tmp_path):
    runs = tmp_path / "runs"

    def note_runs(name, word):
        notebook = read(lesson(copy, name))
        notebook["cells"].append(code(f"with open({str(runs)!r}, 'a') as f: f.write('{word} ')"))
        lesson(copy, name).write_text(json.dumps(notebook))
        course_map(copy)

    note_runs(MARGINALS, "first")
    note_runs(BAYES, "second")
    kit = copy / PS1 / "coursekit" / "plots.py"
    made = kit.stat().st_mtime_ns
    learn(copy, course)
    course_map(copy)
    assert (runs.read_text(), kit.stat().st_mtime_ns) == ("first second ", made)
    kit.unlink()
    learn(copy, course)
    assert kit.exists()
