"""The committed release/ is fresh and gives nothing away."""

import json
from functools import cache

import pytest

from bayes_course import cells
from bayes_course.authoring.build import read_source, students_files
from bayes_course.course import Course
from tests.worked import ROOT, cells_of

COURSE = Course.open(ROOT)
each_assignment = pytest.mark.parametrize("assignment", COURSE.assignments())


@cache
def fresh(assignment):
    return students_files(COURSE, read_source(COURSE, assignment))


def without_id(content):
    """A quiz's id depends on the secret of whoever released it."""
    notebook = json.loads(content)
    notebook["metadata"].pop("course_release", None)
    return notebook


@each_assignment
def test_the_committed_notebooks_are_fresh(assignment):
    notebooks = {n: without_id(c) for n, c in fresh(assignment).items() if n.endswith(".ipynb")}
    committed = (ROOT / "release" / assignment).glob("*.ipynb")
    found = {path.name: without_id(path.read_bytes()) for path in committed}
    assert found == notebooks, "run: bayes-course release"


@each_assignment
def test_the_release_leaks_nothing(assignment):
    files = fresh(assignment)
    everything = "\n".join(content.decode() for content in files.values())
    for secret in (
        "solutions_lib",
        "bayes_course",
        "hidden_check",
        "BEGIN SOLUTION",
        "Rubric",
        '"secret":true',
    ):
        assert secret not in everything
    for source in COURSE.notebooks(assignment):
        shown = "\n".join(map(cells.text, json.loads(files[source.name])["cells"]))
        shown += files[f"coursekit/checks/{source.stem}.json"].decode()
        for cell in (c for c in cells_of(source) if cells.marks(c).get("solution")):
            solution = cells.text(cell).partition("BEGIN SOLUTION")[2].partition("###")[0]
            assert " ".join((solution or cells.text(cell)).split()) not in " ".join(shown.split())
