"""Importing a course folder's `exercises/`, with the reference packages that lie beside it."""

import contextlib
import importlib.util
import py_compile
import sys
import traceback
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import CourseError
from ..files import digest
from ..places import own_packages
from .judgements import Judgement
from .kinds import Exercise
from .problems import Problem

# The flags in the header of such a file (PEP 552).
_CHECKED_BY_HASH = b"\x03"

AnyProblem = Problem | Judgement


def _own_names(course: Path) -> set[str]:
    single = {file.stem for file in course.glob("*.py")} - {"nbgrader_config"}
    return {"exercises", *own_packages(course), *single}


def code_files(course: Path) -> list[Path]:
    """All the code that the course's checks may be made from."""
    names = _own_names(course)
    files = [file for name in names for file in (course / name).rglob("[!.]*.py")]
    files += [file for file in course.glob("*.py") if file.stem in names]
    return sorted(file for file in files if ".ipynb_checkpoints" not in file.parts)


def code_version(course: Path) -> str:
    return digest(part for file in code_files(course) for part in (file.name, file.read_bytes()))


def _compile_checked(file: Path) -> None:
    """Python trusts ordinary bytecode over an edit of the same length within the same second.

    This kind it checks against the source, and renews by itself.
    """
    cached = Path(importlib.util.cache_from_source(str(file)))
    with contextlib.suppress(OSError):  # as in an installed copy, which nobody edits
        if not cached.exists() or cached.read_bytes()[4:5] != _CHECKED_BY_HASH:
            mode = py_compile.PycInvalidationMode.CHECKED_HASH
            py_compile.compile(str(file), quiet=2, invalidation_mode=mode)


@contextlib.contextmanager
def _importing_from(course: Path) -> Iterator[None]:
    """Prefer the course's packages to installed ones, and leave none behind for another course."""
    names = _own_names(course)

    def take_out() -> dict[str, ModuleType]:
        helpers = {file.stem: str(file) for file in course.glob("exercises/*.py")}
        own = [
            name
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in names
            or (name in helpers and getattr(module, "__file__", "") == helpers[name])
        ]
        return {name: sys.modules.pop(name) for name in own}

    others, path = take_out(), sys.path
    sys.path = [str(course), *path, str(course / "exercises")]
    for file in code_files(course):
        _compile_checked(file)
    # Without an __init__.py, the folder would lose to any other `exercises` on the path.
    sys.modules["exercises"] = package = ModuleType("exercises")
    package.__path__ = [str(course / "exercises")]
    importlib.invalidate_caches()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(others)
        sys.path = path


def _import(course: Path, file: Path) -> ModuleType:
    try:
        return importlib.import_module(f"exercises.{file.stem}")
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(course)]
        where = f"{own[-1].filename}, line {own[-1].lineno}" if own else file
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from error


@lru_cache(maxsize=4)
def _modules(course: Path, version: str) -> dict[str, ModuleType]:
    with _importing_from(course):
        files = sorted(course.glob("exercises/[!._]*.py"))
        return {f"exercises/{file.name}": _import(course, file) for file in files}


def modules(course: Path) -> dict[str, ModuleType]:
    """Each module of `exercises/` by its path, as it is now on disk."""
    return _modules(course.resolve(), code_version(course))


def problem_bank(course: Path) -> dict[str, AnyProblem]:
    """Every problem of the course folder, by name."""
    problems: dict[str, AnyProblem] = {}
    for file, module in modules(course).items():
        for problem in _declared(file, module, "PROBLEMS", AnyProblem):
            if problem.name in problems:
                raise CourseError(f"{file}: another problem is called {problem.name}. Rename one.")
            problems[problem.name] = problem
    return problems


def _declared(file: str, module: ModuleType, name: str, kind: Any) -> list[Any]:
    declared = getattr(module, name, [])
    if not isinstance(declared, list | tuple) or not all(isinstance(d, kind) for d in declared):
        raise CourseError(f"{file}: {name} should be a list of {name.lower()}.")
    return list(declared)


def catalogue(course: Path) -> dict[str, Exercise | Problem]:
    """Every exercise and quiz question of the course folder, by name."""
    exercises: dict[str, Exercise | Problem] = {}
    declared_in: dict[str, str] = {}
    for file, module in modules(course).items():
        declared = _declared(file, module, "EXERCISES", Exercise)
        problems = _declared(file, module, "PROBLEMS", AnyProblem)
        questions = [p for p in problems if isinstance(p, Problem) and p.quiz]
        for exercise in [*declared, *questions]:
            if exercise.name in exercises:
                raise CourseError(
                    f"Two exercises are called {exercise.name}: in {declared_in[exercise.name]} "
                    f"and in {file}. Rename one, or edit the first and delete the second."
                )
            exercises[exercise.name], declared_in[exercise.name] = exercise, file
    return exercises
