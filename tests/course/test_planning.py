"""Moving lessons and leaving them out, as docs/planning.md says."""

import json
import re
import subprocess

import pytest

from bayes_course.authoring.build import read_source
from bayes_course.authoring.links import links
from bayes_course.authoring.prerequisites import missing_prerequisites
from bayes_course.editions.content import content
from bayes_course.editions.new_course import init
from bayes_course.editions.parts import parts
from bayes_course.places import assignment_order
from tests.classroom import PS1, Classroom, markdown
from tests.term.small_course import notebook
from tests.worked import ROOT


@pytest.fixture(scope="module")
def weekly(tmp_path_factory):
    init(root := tmp_path_factory.mktemp("weekly") / "course")
    commands = (ROOT / "docs" / "planning.md").read_text().split("```")[1]
    subprocess.run(["sh", "-ec", commands], cwd=root, check=True)
    return Classroom(root)


def test_the_references_links_follow_the_lessons(weekly):
    source = read_source(weekly.course, "week8")
    reference = json.loads(source.extras.shipped["reference.ipynb"])["cells"]
    assert {link.path for link in links(reference, "week8")} == {
        f"{path.parent.name}/{path.name}" for path in weekly.root.glob("source/*/[!q]*.ipynb")
    }
    unlinked, practice = missing_prerequisites(weekly.course, "week8", source)
    assert "plain text: 24_decisions, 26_naive_bayes" in unlinked
    assert "a_new_ferry" in practice and "spam_clues" not in practice  # which week 6 names


def test_a_quiz_question_is_named_if_its_lesson_is_gone_or_later(weekly, scratch):
    room = weekly.copy(scratch)
    for path in room.root.glob("source/week2/0*"):
        path.rename(room.root / "source" / "week3" / path.name)
    room.path("source", "05_product_rule").unlink()
    source = read_source(room.course, "week2")
    told = "\n".join(missing_prerequisites(room.course, "week2", source))
    assert re.search(r"quiz_1: the question \w+ is on lesson 05, which was left out", told)
    assert "lesson 06, which comes later, in week3" in told and "quiz_shelter" not in told
    room.configure("c.Deadlines.due = {'week2': '2027-02-08', 'week3': '2027-02-01'}")
    assert "later" not in "".join(missing_prerequisites(room.course, "week2", source))


def test_release_names_the_links_that_lead_nowhere(small):
    for name, lesson in (("ps0", "earlier"), ("ps10_last", "07_later")):
        (small.root / "source" / name).mkdir()
        (small.root / "source" / name / f"{lesson}.ipynb").write_text(notebook(lesson))
    (small.root / "source" / PS1 / "my data.csv").write_text("x\n1\n")
    with small.editing("first") as edited:
        text = (
            "[a](gone.ipynb) [b](../ps10_last/07_later.ipynb#Top) [c](earlier.ipynb) ![d](tree.png) "
            "practice(7) [fine](second.ipynb) [fine](../ps0/earlier.ipynb) [fine](my%20data.csv) "
            "[fine](https://example.org/a.ipynb) [fine](#Top) `f[0](x)` $E[g](y)$"
        )
        edited["cells"].append(markdown(text) | {"id": "links"})
    assert re.findall("  first: (.*)", small.run("release", "ps1")) == [
        "practice(7) deals from lesson 7, which comes later, in ps10_last",
        "the link to gone.ipynb, which was left out",
        "the link to ../ps10_last/07_later.ipynb, which comes later, in ps10_last",
        "the link to earlier.ipynb, which is now in ps0",
        "the link to tree.png, which is not in this zip",
    ]


def test_week_10_comes_after_week_9():
    names = sorted(["project", "week10", "week9"], key=assignment_order)
    assert names == ["week9", "week10", "project"]


def test_an_update_goes_where_the_lessons_now_are(weekly):
    base, mine = content(ROOT), content(weekly.root)
    mine["source/week8/40_data_from_a_file.ipynb"] = mine.pop(
        "source/project/40_data_from_a_file.ipynb"
    )
    new = base | {f"source/{PS1}/quiz_1b.ipynb": notebook("new").encode()}
    found = {part.name: part for part in parts(base, mine, new, set())}
    paths = {file.path for part in found.values() for file in part.files}
    assert {"source/week2/quiz_1b.ipynb", "source/project/examples/weak.html"} <= paths
    assert "source/week6/25_shrinkage.ipynb" in paths and found["24_decisions"].is_deleted
