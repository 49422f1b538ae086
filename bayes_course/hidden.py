"""The hidden half of a test cell, as it runs in an ordinary kernel.

That is the case in a source notebook and under plain nbgrader. Our own grader runs no such cell:
it makes the same check from outside the student's process.
"""

import json
import sys
from pathlib import Path

from coursekit.display import say
from coursekit.lesson import Check
from coursekit.notebook import verdict

from . import cells
from .errors import CourseError
from .exercises import catalogue
from .exercises.kinds import Exercise
from .exercises.problems import Problem
from .identity import FORMAT, course_seed, read_stamp
from .places import find_course


def _exercises(course: Path) -> dict[str, Exercise | Problem]:
    if read_stamp(course).format < FORMAT:
        from .course import Course  # with nbgrader, which takes a second to load
        from .migrations import migrate

        migrate(Course.open(course))
    return catalogue(course)


def visible_check(name: str) -> Check | None:
    """What `check` runs in a source notebook, which has no frozen checks beside it."""
    course = find_course(Path.cwd())
    exercise = _exercises(course).get(name) if course else None
    return exercise.visible() if exercise else None


def hidden_check(name: str) -> float:
    """The points that the answer earns, which is how a cell gives nbgrader partial credit."""
    course = find_course(Path.cwd())
    if course is None:
        raise CourseError("Hidden checks run inside a course folder, beside nbgrader_config.py.")
    exercises = _exercises(course)
    if name not in exercises:
        raise CourseError(f"No module in {course / 'exercises'} declares {name}.")
    check = exercises[name].hidden(course_seed(course))
    result = verdict(check, sys._getframe(1).f_globals)
    say(result.message(name), result.status)
    return result.points(_points(course / "source" / Path.cwd().name, name))


def _points(assignment: Path, name: str) -> float:
    for notebook in sorted(assignment.glob("*.ipynb")):
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if cells.grade_id(cell) == f"test_{name}":
                return cells.points(cell) or 0.0
    raise CourseError(f"No saved notebook in {assignment} has a cell with the id test_{name}.")
