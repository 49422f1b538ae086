"""The parts that nbgrader_config.py plugs into nbgrader's own commands and the formgrader."""

from functools import cached_property
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor

from .course import Course
from .errors import CourseError
from .files import write_whole
from .gradebook.deadlines import apply_deadlines
from .gradebook.records import Records
from .gradebook.standings import standings
from .grading.job import grade
from .grading.run import Grader
from .lms.plain_csv import plain_csv
from .release.publish import register, released_files, split_all
from .release.split import Split

Resources = dict[str, Any]


class Release(NbGraderPreprocessor):
    """All the steps of `nbgrader generate_assignment`, with our kit beside the notebooks."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._splits: dict[str, dict[str, Split]] = {}

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        assignment = resources["nbgrader"]["assignment"]
        if assignment not in self._splits:
            converter = self.parent.parent
            course = Course(converter.coursedir)
            splits = split_all(course, assignment)
            if not converter.no_database:
                register(course, assignment, splits)
            for name, content in released_files(course, assignment, splits).items():
                write_whole(course.release(assignment) / name, content)
            self._splits[assignment] = {split.name: split for split in splits}
        return self._splits[assignment][resources["nbgrader"]["notebook"]].released, resources


def expect_every_notebook(assignment: str, student: str, notebooks: list[str]) -> None:
    """Have `nbgrader autograde` ask for the notebooks by their right names, not the student's."""
    folder = Path(notebooks[0]).parent
    expected = Course.open(Path.cwd()).notebooks(folder.name)
    notebooks[:] = [str(folder / path.name) for path in expected] or notebooks


class ConfinedGrader(NotebookExporter):
    """Grades a whole hand-in our way when `nbgrader autograde` asks for its first notebook."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._plans: dict[str, tuple[str, bytes]] = {}
        self._current = ("", "")
        self._files: dict[str, bytes] = {}

    @cached_property
    def _grader(self) -> Grader:
        converter: Any = self.parent
        course = Course(converter.coursedir)
        return Grader(course, Records(course))

    def from_filename(  # type: ignore[override]
        self, filename: str, resources: Resources, **kwargs: Any
    ) -> tuple[str, Resources]:
        which = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        if which != self._current:
            with self._grader.course.locked():
                self._files, self._current = self._grade(*which), which
        return self._files[Path(filename).name].decode(), resources | {"output_extension": ".ipynb"}

    def _grade(self, assignment: str, student: str) -> dict[str, bytes]:
        grader = self._grader
        if assignment not in self._plans:
            preparation = grader.preparation
            self._plans[assignment] = preparation.version(assignment), preparation.plan(assignment)
        version, plan = self._plans[assignment]
        job = grader.job(plan, assignment, student, afresh=True)
        graded = grade(job)
        grader.record(assignment, job, version, graded)
        if not graded.summary.graded:
            raise CourseError(f"{student} was not graded. {' '.join(graded.summary.notes)}")
        apply_deadlines(grader.course, grader.records.gradebook, assignment, only=student)
        return graded.files


class Export(ExportPlugin):
    """`nbgrader export` in our plain format, in which work that is not graded is not a 0."""

    def export(self, gradebook: Gradebook) -> None:
        course, students = Course(self.parent.coursedir), set(map(str, self.student))
        names = [*map(str, self.assignment)] or [a.name for a in gradebook.assignments]
        with Records(course) as records:
            rows = [s for name in names for s in standings(course, records, name)]
        chosen = [row for row in rows if not students or row.student_id in students]
        write_whole(Path(self.to or "grades.csv"), plain_csv(chosen))
