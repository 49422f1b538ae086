"""What the site is made from: an assignment's files as students get them."""

import io
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import nbformat
from nbformat import NotebookNode

from coursekit import store
from coursekit.lesson import Check
from coursekit.quiz import QuizCheck

from .. import cells
from ..authoring.build import read_source, students_files
from ..course import Course
from ..errors import CourseError
from ..grading import frozen


@dataclass(frozen=True)
class Notebook:
    """`files` lie beside it. `worked` has the answers by id, and is never shown."""

    assignment: str
    name: str
    files: dict[str, bytes]
    worked: dict[str, str]

    @cached_property
    def content(self) -> NotebookNode:
        return _read(self.files[f"{self.name}.ipynb"])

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


def released(course: Course, name: str) -> Chapter:
    content = course.frozen(name).read_bytes()
    header, release = frozen.header_of(content), frozen.load(content)
    zipped = course.release(name).with_name(f"{name}.zip")
    try:
        download = zipped.read_bytes()
        with zipfile.ZipFile(io.BytesIO(download)) as archive:
            files = {n.removeprefix(f"{name}/"): archive.read(n) for n in archive.namelist()}
        fault = _difference(files, header, release)
    except (OSError, ValueError, zipfile.BadZipFile):
        fault = "it is missing or damaged"
    if fault:
        raise CourseError(
            f"{zipped} is not what was released: {fault}. Run `bayes-course release {name}`."
        )
    return _assignment(name, files, {t.name: t.worked for t in release.templates}, download)


def draft(course: Course, name: str) -> Chapter:
    source = read_source(course, name)
    worked = {
        split.name: {
            cells.grade_id(cell): cells.worked(cell)
            for cell in split.source.cells
            if cells.marks(cell).get("solution")
        }
        for split in source.splits
    }
    return _assignment(name, students_files(course, source), worked, None)


def _assignment(
    name: str, files: dict[str, bytes], worked: dict[str, dict[str, str]], download: bytes | None
) -> Chapter:
    stems = [f.removesuffix(".ipynb") for f in sorted(files) if f.endswith(".ipynb")]
    own = [Notebook(name, stem, files, worked[stem]) for stem in stems if stem in worked]
    shared = [Notebook("", stem, files, {}) for stem in stems if stem not in worked]
    return Chapter(name, own, shared, download)


def _difference(files: dict[str, bytes], header: frozen.Header, release: frozen.Frozen) -> str:
    notebooks = {f"{template.name}.ipynb": template.released for template in release.templates}
    for name, notebook in notebooks.items():
        if name not in files or _read(files[name]).cells != notebook["cells"]:
            return f"{name} differs"
    for name, content in release.files.items():
        if files.get(name) != content:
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
