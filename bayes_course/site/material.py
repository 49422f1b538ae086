"""What the site is made from: an assignment's files as students get them."""

import re
import zipfile
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

import nbformat
from nbformat import NotebookNode

from coursekit import store
from coursekit.lesson import Check
from coursekit.quiz import QuizCheck

from .. import cells
from ..authoring.build import read_source, students_files
from ..authoring.split import delimiters
from ..course import Course
from ..errors import CourseError
from ..files import unzipped
from ..grading import frozen

LEAVE_OUT = "not-on-site"


@dataclass(frozen=True)
class Notebook:
    """`files` lie beside it. Only an open one has, by id, `worked` answers and their `reasons`."""

    assignment: str
    name: str
    files: dict[str, bytes]
    worked: dict[str, str] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)

    @cached_property
    def content(self) -> NotebookNode:
        return _read(self.files[f"{self.name}.ipynb"])

    @property
    def code_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.content.cells if cell.cell_type == "code"]

    @cached_property
    def checks(self) -> dict[str, Check]:
        stored = self.files.get(f"coursekit/checks/{self.name}.json")
        return store.loads(stored).checks if stored else {}

    @property
    def page(self) -> str:
        """Its place in the site, with no suffix. A shared notebook has no assignment."""
        return str(PurePosixPath(self.assignment, self.name))

    @property
    def title(self) -> str:
        number = self.name.partition("_")[0]
        title = cells.title(self.content.cells, self.name)
        return f"{int(number)}. {title}" if number.isdecimal() else title

    @property
    def minutes(self) -> int:
        return cells.minutes(self.content.cells)

    @property
    def is_quiz(self) -> bool:
        return any(isinstance(check, QuizCheck) for check in self.checks.values())

    def shows(self, cell: NotebookNode) -> bool:
        """Whether this cell is on the page. Once all is solved, a test has nothing to tell."""
        is_test = cell.cell_type == "code" and cells.marks(cell).get("grade")
        if self.worked and is_test and not cells.is_written(cell):
            return False
        return LEAVE_OUT not in cell.metadata.get("tags", ())


@dataclass(frozen=True)
class Chapter:
    """Only one that has been released has a `download`."""

    name: str
    notebooks: list[Notebook]
    shared: list[Notebook]
    download: bytes | None

    @property
    def title(self) -> str:
        start, _, rest = self.name.partition("_")
        words = rest if rest and start[-1:].isdigit() else self.name
        return words.replace("_", " ").capitalize()

    @property
    def lessons(self) -> list[Notebook]:
        return [notebook for notebook in self.notebooks if not notebook.is_quiz]


def released(course: Course, name: str, is_open: bool) -> Chapter:
    content = course.frozen(name).read_bytes()
    header, release = frozen.header_of(content), frozen.load(content)
    zipped = course.release(name).with_name(f"{name}.zip")
    try:
        download = zipped.read_bytes()
        files = {n.removeprefix(f"{name}/"): data for n, data in unzipped(download).items()}
        fault = _difference(files, header, release)
    except (OSError, ValueError, zipfile.BadZipFile):
        fault = "it is missing or damaged"
    if fault:
        raise CourseError(
            f"{zipped} is not what was released: {fault}. Run `bayes-course release {name}`."
        )
    worked = {template.name: template.worked for template in release.templates}
    return _chapter(course, name, files, worked, is_open, download)


def draft(course: Course, name: str, is_open: bool) -> Chapter:
    source = read_source(course, name)
    worked = {split.name: split.worked for split in source.splits}
    return _chapter(course, name, students_files(course, source), worked, is_open, None)


def _chapter(
    course: Course,
    name: str,
    files: dict[str, bytes],
    worked: dict[str, dict[str, str]],
    is_open: bool,
    download: bytes | None,
) -> Chapter:
    """The only way by which a worked answer reaches the site."""
    stems = [f.removesuffix(".ipynb") for f in sorted(files) if f.endswith(".ipynb")]
    own = [Notebook(name, stem, files) for stem in stems if stem in worked]
    if is_open:
        own = [_solved(course, notebook, worked[notebook.name]) for notebook in own]
    shared = [Notebook("", stem, files) for stem in stems if stem not in worked]
    return Chapter(name, own, shared, download)


def _solved(course: Course, notebook: Notebook, worked: dict[str, str]) -> Notebook:
    """A quiz may be set again, and a project's answer cells hold only notes for its marker."""
    if notebook.is_quiz or notebook.content.metadata.get("course", {}).get("as_saved"):
        return notebook
    reasons = {name: getattr(course.exercises.get(name), "why", "") for name in notebook.checks}
    delimiter = "|".join(re.escape(each) for pair in delimiters(course) for each in pair)
    shown = {name: re.sub(rf"(?m)^.*({delimiter}).*$", "", text) for name, text in worked.items()}
    return replace(notebook, worked=shown, reasons=reasons)


def _difference(files: dict[str, bytes], header: frozen.Header, release: frozen.Frozen) -> str:
    notebooks = {f"{template.name}.ipynb": template.released for template in release.templates}
    for name, notebook in notebooks.items():
        if name not in files or _read(files[name]).cells != notebook["cells"]:
            return f"{name} differs"
    for name, content in release.files.items():
        if files.get(name, content) != content:  # what only hidden tests read is not in the zip
            return f"{name} differs"
    shared = {PurePosixPath(path).name for path in header.sources if path.endswith(".ipynb")}
    for name in sorted(files.keys() - {*notebooks, *release.files, *shared, "README.md"}):
        if not name.startswith("coursekit/"):
            return f"{name} has been added"
        if name.endswith(".json") and store.loads(files[name]).solutions:
            return f"{name} holds solutions"
    return ""


def _read(content: bytes) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(content.decode(), as_version=4)
    return notebook
