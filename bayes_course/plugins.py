"""The parts that nbgrader_config.py plugs into nbgrader's own commands and the formgrader.

nbgrader's converters delete their old output before they call any plugin, and again if one fails.
So each plugin here takes over its converter's whole loop, and runs the command of ours.
"""

import contextlib
from functools import partial
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, BaseConverter, GenerateFeedback, NbGraderException
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config, LoggingConfigurable

from .authoring.release import release
from .autograde.grading_run import Options, grade_class
from .course import Course
from .errors import CourseError
from .exports.conflicted_copies import require_one_gradebook
from .exports.plain import plain_csv
from .files import write_whole
from .gradebook.records import Records
from .opening import changing, open_course
from .reports.feedback_files import not_graded_yet, write_feedback


def _course(part: Any) -> Course:
    """With the settings on the command line, and those on disk now: a server's are as old as it."""
    given = Config(CourseDirectory=Config(part.coursedir.trait_values(config=True)))
    options = getattr(part, "cli_config", None) or getattr(part.parent, "cli_config", None)
    given.merge(options or Config())
    if isinstance(part, Autograde):
        given.Autograde.create_student = part.create_student
    root = Path(given.CourseDirectory.root).resolve()
    given.CourseDirectory.root = start = str(root)
    here = None
    with contextlib.suppress(CourseError):
        here = Course.open(Path.cwd()).root
    if here == root:  # then the settings in this folder are the course's too
        start = str(Path.cwd())
    elif here and options is not None and "root" not in options.get("CourseDirectory", ()):
        raise CourseError(
            f"You are in {here}, but nbgrader has taken {root} for the course. "
            "Say which with --course-dir, or use `bayes-course`."
        )
    course = open_course(Path(start), given)
    if __name__ not in str(course.config):
        raise CourseError(f"Keep this course's settings in {root / 'nbgrader_config.py'}.")
    return course


class _TakesOver(LoggingConfigurable):
    """As it is made, it replaces its converter's loop with one that runs `command`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        parent: Any = self.parent
        # A preprocessor's parent is the converter's exporter.
        self.converter = parent if isinstance(parent, BaseConverter) else parent.parent
        # The converter changes to the course's folder before it calls that.
        self.converter.convert_notebooks = partial(self._convert_from, Path.cwd())

    def command(self, records: Records, name: str) -> list[str]:
        raise NotImplementedError

    def _convert_from(self, start: Path) -> None:
        log, wanted = self.converter.log, self.converter.coursedir.assignment_id
        try:
            with contextlib.chdir(start), changing(_course(self.converter), log.warning) as records:
                records.course.assignments([] if "*" in wanted else [wanted])
                for name in records.course.selected_assignments():
                    log.warning("\n".join(self.command(records, name)))
        except (CourseError, OSError) as error:
            log.error("%s", error)
            raise NbGraderException(str(error)) from None


class Release(_TakesOver, NbGraderPreprocessor):
    """`nbgrader generate_assignment` as `bayes-course release`."""

    def command(self, records: Records, name: str) -> list[str]:
        if records.course.release(name).exists() and not self.converter.force:
            return [f"{name} is released already. To release it again, add --force."]
        return release(records, name)


def expect_every_notebook(assignment: str, student: str, notebooks: list[str]) -> None:
    """nbgrader has to find this hook of format 1, or it stops before the folder can be migrated."""


class ConfinedGrader(_TakesOver, NotebookExporter):
    """`nbgrader autograde` as `bayes-course grade`."""

    def command(self, records: Records, name: str) -> list[str]:
        if not any(map(records.course.is_selected, records.course.students(name))):
            return [f"{name}: nothing was handed in."]
        told = grade_class(records, [name], Options(force=self.converter.force))
        student = records.course.directory.student_id
        if student in records.work(name) and (grade := records.grade(name, student)).is_held:
            # Without an error, the button would say "Success".
            raise CourseError(f"{student} is held back. {grade.note}")
        return told


class Feedback(_TakesOver, NotebookExporter):
    """`nbgrader generate_feedback` as `bayes-course feedback`."""

    def command(self, records: Records, name: str) -> list[str]:
        require_one_gradebook(records.course)
        records.require(name)
        pages = write_feedback(records, name)
        return [f"{name}: {len(pages)} pages.", *not_graded_yet(records, name)]


def _find_notebooks(converter: BaseConverter) -> None:
    """nbgrader gives up on a student with no .ipynb, before it has made any plugin."""
    if converter.exporter_class not in (ConfinedGrader, Feedback):
        BaseConverter.init_notebooks(converter)


Autograde.init_notebooks = GenerateFeedback.init_notebooks = _find_notebooks


class Export(ExportPlugin):
    """`nbgrader export` in our plain format, in which work that is not graded is not a 0."""

    def export(self, gradebook: Gradebook) -> None:
        students = set(map(str, self.student))
        names = [*map(str, self.assignment)] or [a.name for a in gradebook.assignments]
        try:
            with changing(_course(self.parent), self.log.warning) as records:
                require_one_gradebook(records.course)
                records.require(*names)
                grades = [grade for name in names for grade in records.grades(name)]
        except CourseError as error:
            self.parent.fail("%s", error)
        chosen = [grade for grade in grades if not students or grade.student.id in students]
        write_whole(Path(self.to or "grades.csv"), plain_csv(chosen))
