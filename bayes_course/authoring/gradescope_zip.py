"""Packing an assignment's frozen release, and the code that grades it, for Gradescope."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from coursekit.lesson import Role

from ..course import Course
from ..errors import CourseError
from ..files import write_whole, zipped
from ..gradescope.libraries import lacking
from ..grading import frozen
from ..places import PACKAGE
from .kit import coursekit_files
from .sources import unreleased_edits

# What the grader and the warm process take, beside a student's own memory.
GRADER_MB = 350
_SCRIPTS = ("setup.sh", "run_autograder")
_LIBRARIES = (
    "charset-normalizer",
    "ipython",
    "ipywidgets",
    "landlock",
    "matplotlib",
    "msgpack",
    "numpy",
    "psutil",
    "pyseccomp",
    "scipy",
)
_CODE = ("*.py", "gradescope/*.py", "grading/**/*.py", "sandbox/*.py")


def write_autograder(
    course: Course, assignment: str, file: Path, memory_mb: int, libraries: Sequence[str]
) -> list[str]:
    """Returns what the instructor should know of it."""
    header = frozen.read_header(course.frozen(assignment))
    if header is None:
        raise CourseError(f"Release it first: `bayes-course release {assignment}`.")
    _require_private(course, assignment, file)
    release = frozen.load(course.frozen(assignment).read_bytes())
    requirements = [*_requirements(), *libraries]
    if absent := lacking(release, requirements):
        raise CourseError(
            f"{assignment} imports {', '.join(absent)}, which the zip would not install. "
            f"Add `--with {' --with '.join(absent)}`."
        )
    limits = replace(course.limits, memory_mb=min(course.limits.memory_mb, memory_mb - GRADER_MB))
    settings = {
        "limits": vars(limits),
        "private": course.private_packages,
        "unavailable": course.content.unavailable_modules,
    }
    contents = {
        **{name: _text(PACKAGE / "gradescope" / name) for name in _SCRIPTS},
        "requirements.txt": "\n".join([*requirements, ""]).encode(),
        "settings.json": json.dumps(settings, indent=1).encode(),
        # The seed would give away the secret inputs of every other assignment.
        "release.json": frozen.dump(replace(header, seed=0, sources={}), release),
        **{f"packages/{name}": content for name, content in _code().items()},
    }
    write_whole(file, zipped((_entry(name), content) for name, content in contents.items()))

    notes = [
        _points(release),
        "Keep Ubuntu as its base image.",
        "Gradescope cannot hold a grade back. For the term's grades, `collect` its export here.",
    ]
    if limits.memory_mb < course.limits.memory_mb:
        notes.append(
            f"With {memory_mb} MB there, an answer may use {limits.memory_mb:g} MB, and not "
            f"{course.limits.memory_mb:g} as here. See --memory."
        )
    if edited := unreleased_edits(course, assignment, header):
        notes.append(f"Edited since the release, and so not used: {', '.join(edited[:5])}.")
    return notes


def _require_private(course: Course, assignment: str, file: Path) -> None:
    for folder in (course.release(assignment).parent, course.source(assignment).parent):
        if file.resolve().is_relative_to(folder.resolve()):
            raise CourseError(f"The zip holds the solutions, so it must not go in {folder}.")


def _points(release: frozen.Frozen) -> str:
    parts = [part for template in release.templates for part in template.lesson.parts]
    automatic = sum(part.points or 0 for part in parts if part.role == Role.TEST)
    by_hand = sum(part.points or 0 for part in parts if part.role != Role.TEST)
    sentence = f"Set the autograder's points to {automatic:g}."
    if by_hand:
        sentence += f" Turn on manual grading for the {by_hand:g} more that a person gives."
    return sentence


def _requirements() -> Iterator[str]:
    for requirement in metadata.requires("bayes-course") or []:
        if re.split(r"[^\w-]", requirement)[0] in _LIBRARIES:
            yield requirement


def _code() -> dict[str, bytes]:
    paths = sorted(path for pattern in _CODE for path in PACKAGE.glob(pattern))
    engine = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    return engine | coursekit_files([])


def _text(path: Path) -> bytes:
    """With the line ends that bash needs, whatever Git made of them on Windows."""
    return path.read_text(encoding="utf-8").encode()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.create_system = 3  # Unix, or the mode is ignored
    entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
    return entry
