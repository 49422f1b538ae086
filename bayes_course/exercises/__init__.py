"""What each exercise is checked on: one module a notebook, each with a list `EXERCISES`.

A course folder may add modules of its own, or replace ours, in its `exercises/` folder.
"""

import runpy
from functools import cache
from importlib import import_module
from pathlib import Path

from coursekit.store import Check

from ..errors import CourseError
from ..places import find_course
from .kinds import Exercise


@cache
def _built_in() -> dict[str, Exercise]:
    modules = sorted(Path(__file__).parent.glob("n[0-9]*.py"))
    declared = [import_module(f"{__name__}.{module.stem}").EXERCISES for module in modules]
    return {exercise.name: exercise for exercises in declared for exercise in exercises}


def catalogue(course: Path | None = None) -> dict[str, Exercise]:
    """Every exercise by name, with those of the course folder `course`."""
    exercises = dict(_built_in())
    for file in sorted(course.glob("exercises/*.py")) if course else ():
        try:
            exercises |= {e.name: e for e in runpy.run_path(str(file))["EXERCISES"]}
        except Exception as error:
            raise CourseError(f"{file} gave no list EXERCISES: {error!r}") from error
    return exercises


def visible_check(name: str) -> Check | None:
    """What `check` runs in a source notebook, which has no frozen checks beside it."""
    exercise = catalogue(find_course(Path.cwd())).get(name)
    return exercise.visible() if exercise else None
