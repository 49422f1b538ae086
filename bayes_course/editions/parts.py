"""The parts of a course that are updated whole or not at all, and where the instructor keeps them.

A lesson is a notebook with the modules named after it: `NAME.ipynb` and `exercises/nNAME.py`, with
any letter for the n. All other shipped code is one part.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from .. import cells
from .content import Files

SHARED = "library"


@dataclass(frozen=True)
class Versions:
    """Of one file, each None if it is not there. `path` is where the instructor's belongs."""

    path: str
    base: bytes | None
    mine: bytes | None
    new: bytes | None


@dataclass(frozen=True)
class CoursePart:
    """`shipped_as` has its paths in the base and in the new version.

    It `is_deleted` if the instructor has removed its notebook, or the whole assignment.
    """

    name: str
    files: list[Versions]
    shipped_as: set[str]
    is_deleted: bool


def is_lesson(path: str) -> bool:
    return bool(re.fullmatch(r"source/[^/]+/[^/]+\.ipynb", path))


def parts(base: Files, mine: Files, new: Files, earlier: set[str]) -> list[CoursePart]:
    """`earlier` names the lessons that a course with no base began with."""
    lessons = {stem(path): path for path in (*base, *new) if is_lesson(path)}
    homes = {name: _home(path, base | new, mine, lessons) for name, path in lessons.items()}
    had = {stem(path) for path in base if is_lesson(path)} | earlier
    folders = _folders(lessons, homes, had)
    grouped = defaultdict(set)
    for path in (*base, *new):
        grouped[_part_name(path, lessons)].add(path)
        folders.setdefault(_folder(path), _folder(path))

    def place(path: str) -> str:
        if is_lesson(path) and (home := homes[stem(path)]):
            return home
        if path in mine or not path.startswith("source/"):
            return path
        if is_lesson(path) and (before := _home_of_the_one_before(path, lessons, homes)):
            return path.replace(_folder(path), _folder(before), 1)
        return path.replace(_folder(path), folders[_folder(path)] or _folder(path), 1)

    def part(name: str, paths: set[str]) -> CoursePart:
        # The new version may keep a lesson in another assignment, so its notebook has two paths.
        placed = {path: place(lessons[name] if is_lesson(path) else path) for path in paths}
        old = {placed[path]: base[path] for path in paths if path in base}
        fresh = {placed[path]: new[path] for path in paths if path in new}
        files = [Versions(p, old.get(p), mine.get(p), fresh.get(p)) for p in sorted(old | fresh)]
        first = lessons.get(name, name)
        is_homeless = first.startswith("source/") and not folders[_folder(first)]
        return CoursePart(name, files, paths, not homes.get(name) and (name in had or is_homeless))

    return [part(name, paths) for name, paths in sorted(grouped.items())]


def stem(path: str) -> str:
    return PurePosixPath(path).stem


def _folder(path: str) -> str:
    """An assignment's folder, for a path in it."""
    return "/".join(path.split("/")[:2])


def _part_name(path: str, lessons: dict[str, str]) -> str:
    if is_lesson(path):
        return stem(path)
    if path.startswith("exercises/") and stem(path)[1:] in lessons:
        return stem(path)[1:]
    return path if path.startswith("source/") else SHARED


def _home(path: str, shipped: Files, mine: Files, lessons: dict[str, str]) -> str | None:
    """Where the instructor has this lesson, which they may have moved or renamed."""
    if path in mine:
        return path
    notebooks = [each for each in mine if is_lesson(each)]
    moved = [each for each in notebooks if stem(each) == stem(path)]
    tested = _tested(shipped[path])
    renamed = (
        each
        for each in notebooks
        if stem(each) not in lessons and len(tested & _tested(mine[each])) > len(tested) / 2
    )
    return moved[0] if moved else next(renamed, None)


def _home_of_the_one_before(
    path: str, lessons: dict[str, str], homes: dict[str, str | None]
) -> str | None:
    """A new quiz goes with the last lesson that it is on, if its assignment has been split."""
    earlier = (each for each in lessons.values() if _folder(each) == _folder(path) and each < path)
    return next(filter(None, (homes[stem(each)] for each in sorted(earlier, reverse=True))), None)


def _tested(notebook: bytes) -> set[str]:
    return set(cells.EXERCISE_IN_JSON.findall(notebook.decode(errors="replace")))


def _folders(
    lessons: dict[str, str], homes: dict[str, str | None], had: set[str]
) -> dict[str, str | None]:
    """For each shipped assignment, the folder that has most of its lessons. None if it is gone."""
    folders: dict[str, str | None] = {}
    for folder in set(map(_folder, lessons.values())):
        names = [name for name, path in lessons.items() if _folder(path) == folder]
        found = Counter(_folder(home) for name in names if (home := homes[name]))
        if found:
            folders[folder] = found.most_common(1)[0][0]
        else:
            folders[folder] = folder if had.isdisjoint(names) else None
    return folders
