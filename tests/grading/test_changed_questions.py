"""An answer is in doubt only if a later release changed both its question and what is right."""

import json

import pytest

from tests.classroom import PS1, markdown
from tests.term.small_course import Sheet, SmallCourse

FIGURE = "<details><summary>Description of the figure</summary>\n\nA line.\n\n</details>"


@pytest.fixture
def small(scratch):
    """Ada has both `double` and `guess` wrong."""
    course = SmallCourse.make(scratch / "course")
    declare(course, "answer=1", "answer=1, mistakes=[Mistake('took two', 'No.', 2)]")
    declare(course, "import Function", "import Mistake, Function")
    course.run("release")
    course.hand_in("ada", course.answered(double="wrong", guess=3))
    return course


def declare(course, old, new):
    file = course.root / "exercises" / "mine.py"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def doubted_after(course, text):
    for name in ("first", "second"):
        with course.editing(name) as source:
            source["cells"].insert(1, markdown(text) | {"id": f"added{len(source['cells'])}"})
    course.run("release")
    course.run("grade", "--force")
    return {
        name for name in ("double", "guess") if f"{name} seems" in course.export()["ada"]["note"]
    }


def test_new_prose_with_new_hints_and_diagnoses_casts_no_doubt(small):
    declare(small, "name=", "hints=['Think.'], name=")
    declare(small, "'No.'", "'Count again.'")
    declare(small, "2 * x,", "2 * x, mistakes=[Mistake('halved', 'No.', lambda x: x / 2)],")
    assert not doubted_after(small, "In better words.")


def test_new_inputs_cast_doubt_with_new_prose_and_not_with_a_figures_description(small):
    declare(small, "[(1.0,)]", "[(1.0,), (-1.0,)]")
    assert not doubted_after(small, FIGURE)
    assert doubted_after(small, "It may be negative.") == {"double"}


def test_a_key_that_changes_places_with_a_mistake_casts_doubt_also_by_an_older_header(small):
    declarations = (small.root / "exercises" / "mine.py").read_text()
    small.write_source(Sheet(key=2))
    swapped = declarations.replace("answer=1", "answer=2").replace("'No.', 2", "'No.', 1")
    (small.root / "exercises" / "mine.py").write_text(swapped)
    assert doubted_after(small, "Now the other way round.") == {"guess"}

    head, _, body = small.course.frozen(PS1).read_text().partition("\n")
    header = json.loads(head)
    for questions in header["questions"].values():
        questions.update({test: digests[:2] for test, digests in questions.items()})
    small.course.frozen(PS1).write_text(f"{json.dumps(header)}\n{body}")
    said = small.run("grade", "--force")
    assert "guess seems" in said and "double seems" not in said
