"""Making a self-study copy and keeping it up to date. No work is ever written over."""

import itertools
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from coursekit import store

from ..errors import CourseError
from ..files import digest, write_whole
from ..places import TEMPLATE
from . import editions
from .blanks import STAMP, Blank, are_current, blanks, renew

OLD = "old"
_KIT_FOR_OLD = '''\
"""Gives the notebooks in this folder the checks and plots of the folder above."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
del sys.modules["coursekit"]
importlib.import_module("coursekit")
'''


def prepare(
    folder: Path, restore: str | None = None, update: Sequence[str] = (), course: Path = TEMPLATE
) -> list[str]:
    """Returns what to tell the learner."""
    if not (folder / STAMP).exists():
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CourseError(f"{folder} is in use for something else. Name a new or empty folder.")
        write_whole(folder / STAMP, "")
    told = [] if are_current(folder, course) else _renew(folder, course)
    lessons = [blank for blank in blanks(folder) if blank.is_lesson]
    to_update = [_called(name, lessons) for name in update if name != "all"]
    if restore:
        told.append(_restore(_called(restore, lessons)))
    told += _top_up(folder, lessons)
    if "all" in update:
        to_update = on_offer(folder)
    told += [_update(lesson) for lesson in dict.fromkeys(to_update)]
    for old in folder.glob(f"*/{OLD}/"):
        if (old.parent / "coursekit").is_dir():
            write_whole(old / "coursekit.py", _KIT_FOR_OLD)
    return [*told, *filter(None, [offer(on_offer(folder))])]


def short_name(notebook: str) -> str:
    """What to call a lesson after --restore or --update."""
    number = notebook.partition("_")[0]
    return str(int(number)) if number.isdecimal() else notebook


def on_offer(folder: Path) -> list[Blank]:
    """The lessons that the learner has in an earlier edition."""
    return [blank for blank in blanks(folder) if blank.is_lesson and _outdated(blank)]


def offer(lessons: list[Blank]) -> str:
    if not lessons:
        return ""
    names = [short_name(lesson.mine.stem) for lesson in lessons]
    return (
        f"These lessons have a new edition, and were kept because your work is in them: "
        f"{', '.join(names)}. To get one with your answers carried over, run `learn` again with "
        f"`--update {names[0]}`, or `--update all`. Your old file is kept too."
    )


def _called(wanted: str, lessons: list[Blank]) -> Blank:
    name = Path(wanted).stem
    fitting = [
        lesson
        for lesson in lessons
        if name in (lesson.mine.stem, lesson.mine.stem.lstrip("0123456789_"))
        or (name.isdecimal() and short_name(name) == short_name(lesson.mine.stem))
    ]
    if len(fitting) != 1:
        raise CourseError(
            f"There is no lesson {wanted}. Give its number or name, as in {lessons[0].mine.stem}."
        )
    return fitting[0]


def _outdated(lesson: Blank) -> tuple[editions.Edition, editions.Edition] | None:
    """The learner's edition and the latest, if they differ."""
    mine = editions.read(lesson.mine) if lesson.mine.exists() else None
    latest = editions.read(lesson.path)
    return (mine, latest) if mine and latest and mine.name != latest.name else None


def _is_old_and_untouched(lesson: Blank) -> bool:
    if both := _outdated(lesson):
        mine, latest = both
        return not mine.work(latest)
    return False


def _hand_out(blank: Blank) -> None:
    write_whole(blank.mine, blank.path.read_bytes())


def _keep(blank: Blank) -> Path:
    """Copy the learner's file to old/, under a name that is free."""
    stem, suffix = blank.mine.stem, blank.mine.suffix
    names = (blank.folder / OLD / f"{stem} ({n}){suffix}" for n in itertools.count(1))
    kept = next(path for path in names if not path.exists())
    kept.parent.mkdir(exist_ok=True)
    shutil.copy2(blank.mine, kept)
    return kept


def _content(path: Path) -> str:
    """Running a notebook changes its file, but not this."""
    notebook = editions.read(path) if ".ipynb" in path.suffixes else None
    if notebook is None:
        return digest([path.read_bytes()])
    return json.dumps([cell["source"] for cell in notebook.cells if cell["source"]])


def _renew(folder: Path, course: Path) -> list[str]:
    """Also replaces the files beside the lessons, where the course has changed them."""
    before = {blank: _content(blank.path) for blank in blanks(folder)}
    renew(folder, course)
    told = []
    for blank in blanks(folder):
        if blank.is_lesson or not blank.mine.exists():
            continue
        mine, latest = _content(blank.mine), _content(blank.path)
        if latest not in (mine, before.get(blank)):
            if mine != before.get(blank):
                told.append(f"{blank.name} is new. Yours is kept as {_keep(blank)}.")
            _hand_out(blank)
    return told


def _top_up(folder: Path, lessons: list[Blank]) -> list[str]:
    missing = [blank for blank in blanks(folder) if not blank.mine.exists()]
    untouched = list(filter(_is_old_and_untouched, lessons))
    for blank in missing + untouched:
        _hand_out(blank)
    added = sum(blank.is_lesson for blank in missing)
    told = [f"Lessons and quizzes added: {added}." if added else "You have every lesson already."]
    if untouched:
        told.append(f"Lessons with no work in them, now in their new edition: {len(untouched)}.")
    for lesson in lessons:
        if editions.read(lesson.mine) is None:
            name = short_name(lesson.mine.stem)
            told.append(f"{lesson.mine} is damaged. For a new one, add `--restore {name}`.")
    return told


def _restore(lesson: Blank) -> str:
    if not lesson.mine.exists():
        return f"{lesson.name} was missing."
    kept = _keep(lesson)
    _hand_out(lesson)
    return f"{lesson.name} is blank again. Your old copy is kept as {kept}."


def _update(lesson: Blank) -> str:
    from .carrying import carried_over  # with IPython, which is slow to load

    both = _outdated(lesson)
    if both is None:
        return f"{lesson.name} has no newer edition to take your work."
    notebook = carried_over(*both, store.loads(lesson.checks.read_bytes()))
    kept = _keep(lesson)
    write_whole(lesson.mine, json.dumps(notebook, indent=1))
    return f"{lesson.name} is now the new edition, with your work. The old one is {kept}."
