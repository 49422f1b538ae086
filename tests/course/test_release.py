"""The committed release/ is fresh and gives nothing away."""

import json

import pytest

from bayes_course import cells
from bayes_course.authoring.build import read_source, students_files
from bayes_course.course import Course
from coursekit.compare import Tolerance, agree
from tests.worked import ROOT, cells_of

COURSE = Course.open(ROOT)
each_assignment = pytest.mark.parametrize("assignment", COURSE.assignments())


def committed(assignment):
    folder = ROOT / "release" / assignment
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {
        n: p.read_bytes()
        for n, p in files.items()
        if "__pycache__" not in n and "/." not in f"/{n}"
    }


def as_lists(text):
    return json.loads(text, object_pairs_hook=lambda pairs: [list(pair) for pair in pairs])


@each_assignment
def test_the_release_is_fresh(assignment):
    fresh, found = (
        students_files(COURSE, read_source(COURSE, assignment)),
        committed(assignment),
    )
    assert fresh.keys() == found.keys(), "run: bayes-course release"
    for name, content in fresh.items():
        # The last digits of a frozen result differ from one machine to another.
        is_close = name.endswith(".json") and agree(
            as_lists(found[name]), as_lists(content), Tolerance(1e-6, 1e-9)
        )
        assert is_close or found[name] == content, f"{name} is stale. Run: bayes-course release"


@each_assignment
def test_the_release_leaks_nothing(assignment):
    files = committed(assignment)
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
