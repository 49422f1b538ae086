"""The parts that nbgrader_config.py plugs into nbgrader's own commands and the formgrader.

nbgrader's converters delete their old output before they call any plugin, and again if one fails.
So each plugin here takes over its converter's whole loop, and runs the command of ours.
"""

import contextlib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, BaseConverter, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor

from .authoring.release import release
from .autograde.grading_run import Options, grade_class, tally_lines
from .course import Course
from .errors import CourseError
from .exports.plain import plain_csv
from .files import write_whole
from .gradebook.deadlines import apply_deadlines
from .gradebook.grades import standings
from .gradebook.records import Records
from .opening import changing, open_course
from .reports.feedback_files import write_feedback

Command = Callable[[BaseConverter, Course, Records, str], list[str]]


def _course(directory: CourseDirectory) -> Course:
    """With the settings that are on disk now. The formgrader's are as old as its server."""
    root = Path(directory.root)
    course = open_course(root if (root / "nbgrader_config.py").exists() else Path.cwd())
    if course.root != root.resolve() or __name__ not in str(course.config):
        raise CourseError(f"Keep this course's settings in {root / 'nbgrader_config.py'}.")
    course.directory = directory  # it has what was given on the command line
    return course


def _take_over(converter: BaseConverter, command: Command) -> None:
    def convert_notebooks() -> None:
        with _told_by(converter.log):
            course, wanted = _course(converter.coursedir), converter.coursedir.assignment_id
            with changing(course, converter.log.warning) as records:
                for name in course.assignments():
                    if fnmatchcase(name, wanted):
                        converter.log.warning("\n".join(command(converter, course, records, name)))

    converter.convert_notebooks = convert_notebooks


@contextlib.contextmanager
def _told_by(log: Any) -> Iterator[None]:
    try:
        yield
    except (CourseError, OSError) as error:
        log.error("%s", error)
        raise NbGraderException(str(error)) from None


def _students(converter: BaseConverter) -> Callable[[str], bool]:
    wanted, excluded = converter.coursedir.student_id, converter.coursedir.student_id_exclude
    return lambda student: fnmatchcase(student, wanted) and student not in excluded.split(",")


class Release(NbGraderPreprocessor):
    """`nbgrader generate_assignment` as `bayes-course release`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        _take_over(self.parent.parent, _release)


def _release(converter: BaseConverter, course: Course, records: Records, name: str) -> list[str]:
    if course.release(name).exists() and not converter.force:
        return [f"{name} is released already. To release it again, add --force."]
    return release(course, records, name).lines(name, str)


def expect_every_notebook(assignment: str, student: str, notebooks: list[str]) -> None:
    """A course folder of version 1 names this hook in its config, and nbgrader has to find it."""


class ConfinedGrader(NotebookExporter):
    """`nbgrader autograde` as `bayes-course grade`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        _take_over(self.parent, _grade)


def _grade(converter: BaseConverter, course: Course, records: Records, name: str) -> list[str]:
    options = Options(force=converter.force, students=_students(converter))
    if not any(map(options.students, course.students(name))):
        return [f"{name}: nothing was handed in."]
    # As before any command: a due date may have moved, even if there is nothing to grade.
    notes = apply_deadlines(course, records.gradebook, name)
    tally = grade_class(course, records, [name], options)[name]
    return [*notes, *tally_lines(records, name, tally, options.students)]


class Feedback(NotebookExporter):
    """`nbgrader generate_feedback` as `bayes-course feedback`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        _take_over(self.parent, _feedback)


def _feedback(converter: BaseConverter, course: Course, records: Records, name: str) -> list[str]:
    notes = apply_deadlines(course, records.gradebook, name)
    written = write_feedback(course, records, name, _students(converter))
    return [*notes, f"{name}: {len(written)} pages."]


def _find_notebooks(converter: Autograde) -> None:
    """nbgrader gives up on a hand-in with no .ipynb, before it has made any plugin."""
    if converter.exporter_class is not ConfinedGrader:
        BaseConverter.init_notebooks(converter)


Autograde.init_notebooks = _find_notebooks


class Export(ExportPlugin):
    """`nbgrader export` in our plain format, in which work that is not graded is not a 0."""

    def export(self, gradebook: Gradebook) -> None:
        students = set(map(str, self.student))
        names = [*map(str, self.assignment)] or [a.name for a in gradebook.assignments]
        try:
            course = _course(self.parent.coursedir)
            with changing(course, self.log.warning) as records:
                for name in names:
                    for note in apply_deadlines(course, records.gradebook, name):
                        self.log.warning("%s", note)
                rows = [s for name in names for s in standings(course, records, name)]
        except CourseError as error:
            self.parent.fail("%s", error)
        chosen = [row for row in rows if not students or row.student_id in students]
        write_whole(Path(self.to or "grades.csv"), plain_csv(chosen))
