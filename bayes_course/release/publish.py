"""Releasing an assignment: its folder, its zip and its place in the gradebook."""

import io
import shutil
import zipfile
from pathlib import Path

import nbformat

from ..course import Course
from ..files import write_whole
from ..gradebook.deadlines import apply_deadlines
from ..gradebook.structure import save_structure
from ..places import course_seed
from .kit import kit_files, lesson
from .split import Split, split


def split_all(course: Course, assignment: str) -> list[Split]:
    return [split(course, path) for path in course.notebooks(assignment)]


def released_files(course: Course, assignment: str, splits: list[Split]) -> dict[str, bytes]:
    """All that students get, by path."""
    files = kit_files([lesson(s.name, s.source.cells, course.exercises) for s in splits])
    files |= course.support_files(assignment)
    return files | {f"{s.name}.ipynb": f"{nbformat.writes(s.released)}\n".encode() for s in splits}


def register(course: Course, assignment: str, splits: list[Split]) -> None:
    """Bring the gradebook's cells, points and dates into line with the source."""
    with course.gradebook() as gradebook:
        save_structure(gradebook, assignment, {s.name: s.master for s in splits})
        apply_deadlines(course, gradebook, assignment)


def write_release(course: Course, assignment: str, files: dict[str, bytes]) -> Path:
    """Replace the assignment's release with `files`. Returns its zip."""
    folder = course.release(assignment)
    shutil.rmtree(folder, ignore_errors=True)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in sorted(files.items()):
            write_whole(folder / name, content)
            archive.writestr(f"{assignment}/{name}", content)
    zipped = folder.with_name(f"{assignment}.zip")
    write_whole(zipped, packed.getvalue())
    return zipped


def release(course: Course, assignment: str) -> Path:
    """Everything that can be refused comes first, so a refusal leaves the old release whole."""
    splits = split_all(course, assignment)
    files = released_files(course, assignment, splits)
    register(course, assignment, splits)
    course_seed(course.root)
    return write_release(course, assignment, files)
