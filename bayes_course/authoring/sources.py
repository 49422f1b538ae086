"""What a release was made from, so that a later edit can be named."""

import json
from pathlib import Path

from .. import cells
from ..course import Course
from ..exercises.loading import code_files, modules
from ..files import digest
from ..grading.frozen import Header


def _fingerprint(path: Path) -> str:
    """Opening a notebook and running it changes its file, but not this."""
    if not path.is_file():
        return ""
    content = path.read_bytes()
    if path.suffix != ".ipynb":
        return digest([content])
    try:
        notebook = json.loads(content)["cells"]
        return digest(
            [json.dumps([[cells.text(c), cells.marks(c)] for c in notebook], sort_keys=True)]
        )
    except (ValueError, LookupError, TypeError):
        return digest([content])


def _label(course: Course, path: Path) -> str:
    return (path.relative_to(course.root) if path.is_relative_to(course.root) else path).as_posix()


def _in_source(course: Course, assignment: str) -> list[Path]:
    return [*course.notebooks(assignment), *course.support_files(assignment).values()]


def fingerprints(course: Course, assignment: str, exercises: set[str]) -> dict[str, str]:
    """Of the assignment's own files, and all code but other assignments' declarations."""
    unrelated = {
        file
        for file, module in modules(course.root).items()
        if (declared := [*getattr(module, "EXERCISES", []), *getattr(module, "PROBLEMS", [])])
        and exercises.isdisjoint(exercise.name for exercise in declared)
    }
    paths = _in_source(course, assignment) + (code_files(course.root) if exercises else [])
    labelled = {_label(course, path): path for path in paths}
    return {name: _fingerprint(path) for name, path in labelled.items() if name not in unrelated}


def unreleased_edits(course: Course, assignment: str, header: Header) -> list[str]:
    """The files that were added, changed or removed since the release."""
    names = {
        _label(course, path) for path in _in_source(course, assignment)
    } | header.sources.keys()
    return sorted(n for n in names if _fingerprint(course.root / n) != header.sources.get(n))
