"""The course as a self-learner gets it: blank notebooks, and a kit with the solutions."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import repeat
from pathlib import Path

import nbformat

from coursekit.lesson import Lesson
from coursekit.running.executor import can_fork

from .. import cells
from ..authoring.extras import extras
from ..authoring.frame import lesson
from ..authoring.kit import coursekit_files, with_practice
from ..authoring.split import Split, split
from ..course import Course
from ..exercises.loading import problem_bank
from ..grading.workers import cores, tie_to_parent
from .editions import stamp

# No secret: the learner has the solutions too.
PRACTICE_SEED = 0
_MODEL_ANSWER = """\
# Write your answer above. Then, to see a model answer, remove the # below and run this cell.
# solution("{}")"""

_MOST_WORKERS = 4  # each holds the libraries in memory
Printed = tuple[dict[str, bytes], dict[str, bytes]]


def print_all(course: Course) -> dict[str, Printed]:
    """By assignment. Working out the checks is most of the first wait, so cores share it."""
    names = course.assignments()
    if can_fork():
        problem_bank(course.root)  # loads the exercises, so that the workers need not
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    with ProcessPoolExecutor(min(cores(), _MOST_WORKERS), context, tie_to_parent) as pool:
        return dict(zip(names, pool.map(_printed, repeat(course.root), names), strict=True))


def _printed(root: Path, assignment: str) -> Printed:
    """An assignment's kit, and the files that the learner works on, by name."""
    course = Course.open(root)
    splits = [split(course, path) for path in course.notebooks(assignment)]
    files = dict(extras(course, assignment, splits).shipped)
    problems = problem_bank(course.root).values()
    lessons = []
    for parts in splits:
        _offer_model_answers(parts)
        lessons.append(with_practice(_with_solutions(course, parts), problems))
        stamp(parts.released)
        text = json.dumps(parts.released, indent=1, sort_keys=True)
        files[f"{parts.name}.ipynb"] = f"{text}\n".encode()
    return coursekit_files(lessons), files


def _offer_model_answers(parts: Split) -> None:
    """As one of the lesson's own cells, or it would pass for a written answer."""
    for index, cell in reversed(list(enumerate(parts.source.cells))):
        if cells.is_written(cell):
            offer = nbformat.v4.new_code_cell(
                _MODEL_ANSWER.format(cells.grade_id(cell)),
                id=f"model-{cell.id}",
                metadata={"tags": ["illustration"]},
            )
            for notebook in (parts.source, parts.master, parts.released):
                notebook.cells.insert(index + 1, offer)


def _solution(course: Course, cell: cells.Cell) -> str:
    if cell["cell_type"] != "code":
        return cells.text(cell)
    worked = f"```python\n{cells.worked(cell)}\n```"
    if cells.is_written(cell):
        return worked
    return f"{worked}\n\n**Why it works.** {course.exercises[cells.grade_id(cell)].why}"


def _with_solutions(course: Course, parts: Split) -> Lesson:
    frozen = lesson(parts, course.exercises, PRACTICE_SEED)
    asked = [c for c in parts.answers if cells.grade_id(c) in (*frozen.checks, *frozen.written)]
    return replace(frozen, solutions={cells.grade_id(c): _solution(course, c) for c in asked})
