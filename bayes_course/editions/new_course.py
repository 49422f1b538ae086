"""A new course folder for an instructor: from the shipped course, or from last year's."""

import re
import shutil
import tokenize
from pathlib import Path

from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue

from ..course import Course
from ..errors import CourseError
from ..files import write_all, write_whole
from ..identity import FORMAT, Stamp, new_seed, read_stamp
from ..places import CONFIG, SEED, STAMP, TEMPLATE, UNFINISHED
from .content import BASE, Files, content, packed, read_base
from .without_dates import YEARLY, without_dates

_PRIVATE = """\
# Student data and the course's secrets
/submitted/
/autograded/
/feedback/
/marking/
/reports/
/exams/
/site/
/gradebook*.db*
/.course_seed
/.course.lock
/.released/
/.collect-*/
/.migration-*
/*.csv
/*.zip
.practice*
__pycache__/
.ipynb_checkpoints/
"""


def init(folder: Path) -> None:
    _require_free(folder)
    files = content(TEMPLATE)
    _write(folder, files | {CONFIG: (TEMPLATE / CONFIG).read_bytes(), BASE: packed(files)})


def init_from(folder: Path, last_year: Path) -> list[str]:
    """Last year's folder is only read. Returns the names of what is in it and was not copied."""
    _require_free(folder)
    old = Course.open(last_year)
    if not (old.root / CONFIG).is_file():
        raise CourseError(f"{old.root} has no {CONFIG}.")
    if folder.resolve().is_relative_to(old.root):
        raise CourseError(f"{folder} is inside last year's course. Name a folder beside it.")
    files = content(old.root)
    with tokenize.open(old.root / CONFIG) as config:
        files[CONFIG] = without_dates(config.read()).encode(config.encoding)
    files |= _needed_beside(old, files)
    if base := read_base(old.root):
        files[BASE] = packed(base)
    was_there = folder.exists()
    try:
        _write(folder, files, read_stamp(old.root).format)
        _require_clean_settings(old, folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        if was_there:
            folder.mkdir(exist_ok=True)
        raise
    copied = {path.partition("/")[0] for path in files}
    return sorted({p.name for p in old.root.glob("[!._]*")} - copied)


def _require_free(folder: Path) -> None:
    if (folder / UNFINISHED).exists():
        return
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is already in use. Name a new or empty folder.")
    if "?" in str(folder.resolve()):
        raise CourseError(
            f"{folder.resolve()} has a ? in it, so nbgrader could keep no gradebook there."
        )


def _write(folder: Path, files: Files, format: int = FORMAT) -> None:
    """It is no course until its last file is written, and till then `init` may be run again."""
    write_whole(folder / UNFINISHED, "")
    write_whole(folder / SEED, new_seed(), private=True)
    write_whole(folder / STAMP, Stamp(format, has_secret=True).to_bytes())
    write_whole(folder / ".gitignore", _PRIVATE)
    write_all(folder, files)
    (folder / UNFINISHED).unlink()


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
    advice = f"Simplify that in {old.root / CONFIG}, and try again."
    try:
        new = Course.open(folder)
    except CourseError as error:
        raise CourseError(f"The settings do not work in a new folder. {advice} {error}") from None
    before, now = _settings(old.config, old.root), _settings(new.config, new.root)
    yearly = {f"c.{section}.{name}" for section, names in YEARLY.items() for name in names}
    if left := sorted(yearly & now.keys()):
        raise CourseError(f"{left[0]} is set in a way that cannot be taken out. {advice}")
    if new.root != folder.resolve() or not new.has_its_own_gradebook:
        raise CourseError(f"c.CourseDirectory names last year's folder or gradebook. {advice}")
    for name in sorted((before.keys() | now.keys()) - yearly):
        if before.get(name) != now.get(name):
            raise CourseError(f"{name} is tied to the dates or to last year's folder. {advice}")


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
