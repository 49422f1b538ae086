"""One source notebook as the grader's copy and the student's copy, by nbgrader's own steps."""

import copy
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.utils import chdir

from coursekit.quiz import ID

from .. import cells
from ..course import Course
from ..errors import CourseError
from ..exercises.kinds import Choice, Number
from ..exercises.problems import Problem
from .rules import check_rules


@dataclass(frozen=True)
class Split:
    """`master` has the hidden tests and no solutions. The cells of all three line up."""

    name: str
    source: NotebookNode
    master: NotebookNode
    released: NotebookNode
    assignment: str

    @property
    def tested(self) -> list[str]:
        """The declared exercises that it sets."""
        return list(filter(None, map(cells.tested_exercise, self.source.cells)))

    @property
    def answers(self) -> list[cells.Cell]:
        return list(filter(cells.is_answer, self.source.cells))

    @property
    def worked(self) -> dict[str, str]:
        """Each worked solution and each model answer, by id."""
        return {cells.grade_id(cell): cells.worked(cell) for cell in self.answers}


def split(course: Course, path: Path) -> Split:
    """Raises CourseError if the notebook could not be released or graded as it is."""
    assignment, exercises = path.parent.name, course.exercises
    resources = {
        "metadata": {"path": str(path.parent)},
        "nbgrader": {"assignment": assignment, "notebook": path.stem},
    }

    def after(notebook: NotebookNode, *kinds: type[steps.NbGraderPreprocessor]) -> NotebookNode:
        notebook = copy.deepcopy(notebook)
        for kind in kinds:
            notebook, _ = course.configured(kind).preprocess(notebook, resources)
        return notebook

    try:
        with chdir(course.root):
            source = after(
                nbformat.read(path, as_version=4),
                steps.IncludeHeaderFooter,
                steps.InstantiateTests,
                steps.CheckCellMetadata,
            )
        master = after(source, steps.LockCells, steps.ClearSolutions, steps.ClearOutput)
        for cell in master.cells:
            _leave_a_blank(course, cell)
        master = after(master, steps.ComputeChecksums)
        released = after(
            master, steps.ClearHiddenTests, steps.ClearMarkScheme, steps.ComputeChecksums
        )
        check_rules(master.cells, released.cells, exercises, course.private_packages)
    except Exception as error:
        cause = str(error.__context__ or error).strip().partition("\n")[0][:300]
        raise CourseError(f"{assignment}/{path.name}: {cause}") from error
    for cell in released.cells:
        _drop_unused_pictures(cell)
    released.metadata.pop("widgets", None)  # saved widgets hold pictures of the solutions' output
    return Split(path.stem, source, master, released, assignment)


def delimiters(course: Course) -> list[tuple[str, str]]:
    """What begins and ends a solution, a hidden test and a mark scheme in this course."""
    solution = course.configured(steps.ClearSolutions)
    test = course.configured(steps.ClearHiddenTests)
    scheme = course.configured(steps.ClearMarkScheme)
    return [
        (solution.begin_solution_delimeter, solution.end_solution_delimeter),
        (test.begin_test_delimeter, test.end_test_delimeter),
        (scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter),
    ]


def _drop_unused_pictures(cell: NotebookNode) -> None:
    """A picture that was pasted into a model answer outlives the answer's text."""
    pasted = cell.pop("attachments", {})
    if used := {name: data for name, data in pasted.items() if name in unquote(cell.source)}:
        cell.attachments = used


def _leave_a_blank(course: Course, cell: NotebookNode) -> None:
    """nbgrader's stub raises, which outside a function would stop "Run All" with a traceback."""
    name = cells.grade_id(cell)
    exercise = course.exercises.get(name)
    if isinstance(exercise, Number | Problem):
        what = "a number or a calculation"
    elif isinstance(exercise, Choice):
        what = "a letter in quotes"
    else:
        what = "your id, in quotes" if name == ID else ""
    if what and cell.cell_type == "code":
        cell.source = cell.source.replace(
            "# YOUR CODE HERE\nraise NotImplementedError()",
            f"{name} = ...  # replace the dots with {what}",
        )
