"""The questions that a person marks, each with its model answer and rubric, as released."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from nbgrader.preprocessors import ClearMarkScheme

from coursekit.lesson import Part, Role

from .. import cells
from ..course import Course
from ..errors import CourseError
from ..grading.frozen import Template

# A list item such as "- 2 points: ...", with any indented lines that continue it.
_LINE = re.compile(
    r"^(?:[-*+]|\d+\.) +\**(\d+(?:\.\d+)?) (?:point|mark|pt)s?\**[:,.]\** *(.+(?:\n +\S.*)*)\n?",
    re.MULTILINE | re.IGNORECASE,
)
_HEADING = re.compile(r"^[#* ]*Rubric[.:* ]*$", re.MULTILINE | re.IGNORECASE)


class Line(NamedTuple):
    points: float
    text: str


@dataclass(frozen=True)
class Question:
    """`text` and `model` are Markdown. A task has no cell to answer in."""

    template: Template
    part: Part
    text: str
    model: str
    rubric: list[Line]

    @property
    def key(self) -> str:
        return f"{self.template.name}/{self.part.id}"

    @property
    def points(self) -> float:
        return self.part.points or 0.0

    @property
    def is_task(self) -> bool:
        return self.part.role == Role.TEXT

    @property
    def is_of_a_project(self) -> bool:
        """Whether its notebook is one piece of work, which is marked as it was saved."""
        return self.template.is_marked_as_saved

    @property
    def rubric_adds_up(self) -> bool:
        return math.isclose(sum(line.points for line in self.rubric), self.points)


def split_rubric(model: str) -> tuple[str, list[Line]]:
    """The model answer without its rubric, and the rubric's lines."""
    lines = [Line(float(points), " ".join(text.split())) for points, text in _LINE.findall(model)]
    return (_HEADING.sub("", _LINE.sub("", model)) if lines else model).strip(), lines


def released_questions(course: Course, assignment: str) -> list[Question]:
    release, marks = course.frozen_release(assignment), course.configured(ClearMarkScheme)
    if release is None:
        command = "grade" if course.students(assignment) else "release"
        raise CourseError(f"{assignment} has no answers to mark yet. Run `bayes-course {command}`.")
    begin, end = map(
        re.escape, [marks.begin_mark_scheme_delimeter, marks.end_mark_scheme_delimeter]
    )
    scheme = re.compile(rf"{begin}[^\n]*\n(.*?)^[^\n]*{end}", re.DOTALL | re.MULTILINE)
    asked = [
        _question(template, index, scheme)
        for template in release.templates
        for index, part in enumerate(template.lesson.parts)
        if part.points is not None and part.role != Role.TEST
    ]
    if not asked:
        raise CourseError(f"{assignment} has no question that is marked by hand.")
    return asked


def _question(template: Template, index: int, scheme: re.Pattern[str]) -> Question:
    parts = template.lesson.parts
    part = parts[index]
    if part.role == Role.TEXT:
        master = next(cell for cell in template.master if cells.grade_id(cell) == part.id)
        model = "\n".join(scheme.findall(cells.text(master)))
        return Question(template, part, part.text, *split_rubric(model))
    asked = next((p.text for p in reversed(parts[:index]) if p.role == Role.TEXT), "")
    worked = template.worked.get(part.id, "")
    if part.is_code:
        return Question(template, part, asked, f"````\n{worked}\n````", [])
    return Question(template, part, asked, *split_rubric(worked))
