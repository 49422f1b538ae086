"""Building the course's website, and putting it in a folder."""

import contextlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

import nbformat

from ..authoring.sources import unreleased_edits
from ..course import Course
from ..errors import CourseError
from ..files import write_all, write_whole
from ..grading.frozen import read_header
from ..places import assignment_order
from . import material, running
from .building import website
from .front import cover, front_page, without_tags
from .material import Chapter
from .outputs import frame_files
from .page import page

# In the site's folder: the files that a build wrote, which alone a later build may remove.
WRITTEN = ".site-files"
# In the course folder: each lesson's outputs. An open one's give answers away.
CACHE = ".site-cache"
WELCOME = "welcome.md"
# Sphinx names the front page, which the instructor knows only as the welcome.
_DEAD_LINK = re.compile(r"index\.md:.*(?:not found|not readable): '?(.*?)'?(?: \[\S+\])?$")

Tell = Callable[[str], None]


def build_site(
    course: Course,
    wanted: Sequence[str],
    opened: Sequence[str],
    folder: Path,
    drafts: bool,
    tell: Tell,
) -> int:
    """Returns the number of pages. The folder changes only once the whole site is built."""
    _require_free(course, folder.resolve())
    with course.locked():
        assignments = _chosen(course, wanted, opened, drafts, tell)
    # From the first assignment, so that releasing another does not make them run again.
    shared = list({n.name: n for each in reversed(assignments) for n in each.shared}.values())
    notebooks = [*(lesson for each in assignments for lesson in each.lessons), *shared]
    running.run_all(notebooks, course.root / CACHE, tell)
    for notebook in notebooks:
        if errors := dict.fromkeys(running.errors(notebook)):
            tell(f"{notebook.page}.ipynb shows an error when it is run blank: {', '.join(errors)}.")

    names = {n.page for n in notebooks}
    downloads = {each.name: each.download for each in assignments if each.download}
    pages = {n.page: page(n, names, n.assignment in downloads) for n in notebooks}
    covers = {each.name: cover([pages[n.page] for n in each.lessons]) for each in assignments}
    title, welcome = _welcome(course)
    sources = {f"{name}.ipynb": nbformat.writes(content) for name, content in pages.items()}
    sources["index.md"] = front_page(welcome, assignments, shared, covers)
    beside = {
        Path(n.assignment, name).as_posix(): content
        for n in notebooks
        for name, content in n.files.items()
        if not name.startswith("coursekit/")
    }
    files, warnings = website(without_tags(title), sources, beside | _linked(course, welcome))
    for warning in warnings:
        dead = _DEAD_LINK.match(warning)
        tell(f"{WELCOME} links to {dead[1]}, which is not on the site." if dead else warning)
    files |= {f"downloads/{name}.zip": content for name, content in downloads.items()}
    files |= {f"covers/{name}.png": content for name, content in covers.items() if content}
    for notebook in notebooks:
        files |= frame_files(notebook)
    _write(folder, files)
    return len(sources)


def _require_free(course: Course, folder: Path) -> None:
    if folder.is_relative_to(course.source("any").parent.resolve()):
        raise CourseError(f"{folder} is among the source notebooks. Name a folder elsewhere.")
    if (course.root / CACHE).resolve() in (folder, *folder.parents):
        raise CourseError(f"{CACHE} is private. Name a folder elsewhere.")
    if not folder.exists() or (folder / WRITTEN).is_file():
        return
    if folder.is_file() or {path.name for path in folder.iterdir()} - {".git", "CNAME"}:
        raise CourseError(f"{folder} is in use for something else. Name a new or empty folder.")


def _chosen(
    course: Course, wanted: Sequence[str], opened: Sequence[str], drafts: bool, tell: Tell
) -> list[Chapter]:
    shown = sorted(course.assignments(wanted), key=assignment_order)
    named = [name for given in opened if given != "all" for name in course.assignments([given])]
    if missing := [name for name in named if name not in shown]:
        raise CourseError(f"To open {', '.join(missing)}, name it before --open too.")
    to_open = shown if "all" in opened else named
    chosen, left_out = [], []
    for name in shown:
        if header := read_header(course.frozen(name)):
            chosen.append(material.released(course, name, name in to_open))
            if edited := unreleased_edits(course, name, header):
                tell(f"{name} is shown as released, without your edits to {', '.join(edited[:5])}.")
        elif drafts:
            chosen.append(material.draft(course, name, name in to_open))
        else:
            left_out.append(name)
    if left_out and (wanted or not chosen or set(named) & set(left_out)):
        raise CourseError(
            f"Not released: {', '.join(left_out)}. Run `bayes-course release` first, or add "
            "--drafts for pages with no download."
        )
    if left_out:
        tell(f"Not released, and so left out: {', '.join(left_out)}. See --drafts.")
    if solved := [each.name for each in chosen if each.name in to_open]:
        tell(f"Open, so that any reader can see their answers: {', '.join(solved)}.")
    return chosen


def _welcome(course: Course) -> tuple[str, str]:
    """The site's title, and the top of its front page."""
    file = course.source("any").parent / WELCOME
    text = file.read_text("utf-8-sig", errors="replace").strip() if file.is_file() else ""
    if not text.startswith("# "):
        text = f"# {course.directory.course_id or course.root.name}\n\n{text}"
    return text.partition("\n")[0].removeprefix("# ").strip(), text


def _linked(course: Course, welcome: str) -> dict[str, bytes]:
    """The files that it names. A notebook, or an assignment's file, comes only from a release."""
    source, named = course.source("any").parent, unquote(welcome)
    assignments = course.assignments()
    return {
        name: path.read_bytes()
        for path in source.rglob("*")
        if (name := path.relative_to(source).as_posix()) in named
        and path.is_file()
        and path.suffix != ".ipynb"
        and name.partition("/")[0] not in assignments
    }


def _write(folder: Path, files: dict[str, bytes]) -> None:
    listing = folder / WRITTEN
    before = set(listing.read_text("utf-8").splitlines()) if listing.exists() else set()
    # Listed first, so that a killed run leaves no file that the next one would not know.
    write_whole(listing, "\n".join(sorted(before | files.keys())))
    write_all(folder, files)
    for name in before - files.keys():
        old = folder / name
        if old.is_file() and old.resolve().is_relative_to(folder.resolve()):
            old.unlink()
            with contextlib.suppress(OSError):  # it has other files
                old.parent.rmdir()
    write_whole(listing, "\n".join(sorted(files)))
