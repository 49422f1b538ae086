"""Answers that an edit has left where nbgrader does not strip them."""

import re

from ..course import Course
from ..errors import CourseError
from ..exercises.kinds import Function
from .split import Split

_FOR_MARKERS = re.compile(r"^\*\*(Model answer|Rubric)\.\*\*", re.MULTILINE)


def refuse_leaks(course: Course, splits: list[Split]) -> None:
    """A notebook may be given another's function, unless it asks nothing and so may be scratch."""
    for split in splits:
        where = f"{split.assignment}/{split.name}.ipynb"
        if found := _FOR_MARKERS.search("\n".join(cell.source for cell in split.released.cells)):
            raise CourseError(
                f"{where} would show students a {found[1].lower()}. Put that in its answer's "
                "cell, or give it another heading if it is meant for them."
            )
        code = "\n".join(cell.source for cell in split.released.cells if cell.cell_type == "code")
        for name in split.tested if split.answers else (n for s in splits for n in s.tested):
            stubs = split.tested.count(name)
            if isinstance(course.exercises[name], Function) and code.count(f"def {name}(") > stubs:
                raise CourseError(
                    f"{where} defines {name} outside its solution, which may give it away. Move "
                    "that code out of source/."
                )
