"""A new course folder for an instructor: from the shipped course, or from last year's."""

import contextlib
import re
import shutil
import tokenize
from collections.abc import Iterator
from pathlib import Path

from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue

from ..course import Course
from ..errors import CourseError
from ..files import write_whole
from ..opening import open_course
from ..places import TEMPLATE, course_seed
from .content import BASE, Files, content, packed, read_base
from .without_dates import YEARLY, undated

_CONFIG = "nbgrader_config.py"
_PRIVATE = """\
# Student data and the course's secrets
/submitted/
/autograded/
/feedback/
/marking/
/reports/
/exams/
/site/
/gradebook.db*
/.course_seed
/.course.lock
/.released/
/.collect-*/
/*.csv
/*.zip
.practice
__pycache__/
.ipynb_checkpoints/
"""


def init(folder: Path) -> None:
    _require_free(folder)
    files = content(TEMPLATE)
    _write(folder, files | {_CONFIG: (TEMPLATE / _CONFIG).read_bytes(), BASE: packed(files)})


def init_from(folder: Path, last_year: Path) -> list[str]:
    """Last year's folder is only read. Returns the names of what is in it and was not copied."""
    _require_free(folder)
    old = Course.open(last_year)
    if not (old.root / _CONFIG).is_file():
        raise CourseError(f"{old.root} has no {_CONFIG}.")
    if folder.resolve().is_relative_to(old.root):
        raise CourseError(f"{folder} is inside last year's course. Name a folder beside it.")
    files = content(old.root)
    with tokenize.open(old.root / _CONFIG) as config:
        files[_CONFIG] = undated(config.read()).encode(config.encoding)
    files |= _needed_beside(old, files)
    if base := read_base(old.root):
        files[BASE] = packed(base)
    with _removed_on_failure(folder):
        _write(folder, files)
        _require_clean_settings(old, folder)
    copied = {path.partition("/")[0] for path in files}
    return sorted({p.name for p in old.root.glob("[!._]*")} - copied)


def _require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is already in use. Name a new or empty folder.")
    if "?" in str(folder.resolve()):
        raise CourseError(
            f"{folder.resolve()} has a ? in it, so nbgrader could keep no gradebook there."
        )


def _write(folder: Path, files: Files) -> None:
    for path, data in files.items():
        write_whole(folder / path, data)
    (folder / ".gitignore").write_text(_PRIVATE)
    course_seed(folder)


@contextlib.contextmanager
def _removed_on_failure(folder: Path) -> Iterator[None]:
    was_there = folder.exists()
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        if was_there:
            folder.mkdir(exist_ok=True)
        raise


def _needed_beside(old: Course, files: Files) -> Files:
    """The shared files, nbgrader's header and footer, and the modules that the rest mentions."""
    framing = old.config.IncludeHeaderFooter
    named = [*old.content.shared_files, framing.get("header", ""), framing.get("footer", "")]
    paths = [(old.root / name).resolve() for name in named]
    inside = [path for path in paths if path.is_file() and path.is_relative_to(old.root)]
    needed = {path.relative_to(old.root).as_posix(): path.read_bytes() for path in inside}
    while True:
        code = b"\n".join(data for path, data in (files | needed).items() if path.endswith(".py"))
        words = {word.decode() for word in re.findall(rb"\w+", code)}
        modules = {file.name: file for file in old.root.glob("*.py") if file.stem in words}
        more = modules.keys() - files.keys() - needed.keys()
        if not more:
            return needed
        needed |= {name: modules[name].read_bytes() for name in more}


def _require_clean_settings(old: Course, folder: Path) -> None:
    """The settings are code, so only running them shows that the dates, and no more, are gone."""
    advice = f"Simplify that in {old.root / _CONFIG}, and try again."
    try:
        new = Course.open(folder)
    except CourseError as error:
        raise CourseError(f"The settings do not work in a new folder. {advice} {error}") from None
    before, now = _settings(old.config, old.root), _settings(new.config, new.root)
    yearly = {f"c.{section}.{name}" for section, names in YEARLY.items() for name in names}
    if left := sorted(yearly & now.keys()):
        raise CourseError(f"{left[0]} is set in a way that cannot be taken out. {advice}")
    if new.root != folder.resolve() or not _has_its_own_gradebook(new):
        raise CourseError(f"c.CourseDirectory names last year's folder or gradebook. {advice}")
    for name in sorted((before.keys() | now.keys()) - yearly):
        if before.get(name) != now.get(name):
            raise CourseError(f"{name} is tied to the dates or to last year's folder. {advice}")
    open_course(folder)


def _has_its_own_gradebook(course: Course) -> bool:
    file = course.directory.db_url.removeprefix("sqlite:///")
    return "://" not in file and (course.root / file).resolve().is_relative_to(course.root)


def _settings(config: Config, root: Path) -> dict[str, str]:
    """Each that is not empty, in a form that can be compared between two folders."""
    settings = {}
    for section, values in config.items():
        for name, value in values.items() if isinstance(values, Config) else ():
            if isinstance(value, LazyConfigValue):
                value = value.to_dict()
            if value not in ({}, [], ""):
                text = re.sub(r" at 0x\w+", "", repr(value))
                settings[f"c.{section}.{name}"] = text.replace(str(root), "")
    return settings
