"""The files that go out beside the notebooks, and those that must not."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from coursekit.lesson import squeezed

from .. import cells
from ..course import Course
from ..errors import CourseError
from ..exercises.kinds import Function
from ..grading.decoding import text_of
from ..grading.given import is_named
from ..limits import MB
from .links import lesson_homes, relinked
from .split import Split, delimiters

_BACKUP = re.compile(r"\.(orig|bak|old|rej|sw[op]|tmp|pyc)$|~$|^#.*#$|\.ipynb\.", re.IGNORECASE)
_TELLING_NAME = re.compile(r"(?<![a-z])solution|rubric|answer.?key|mark.?scheme", re.IGNORECASE)
_MARKERS = ("BEGINSOLUTION", "BEGINHIDDENTESTS", "BEGINMARKSCHEME", "bayes_course.exercises")
_PRINTED = (".pdf", ".docx", ".odt", ".html")
# A shorter solution, such as `return 1 - p`, turns up anywhere.
_TELLING_LENGTH = 30
# By the bytes that such a file starts with.
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_ARCHIVES_DEEP, _UNPACKED_MB = 4, 500


@dataclass
class Extras:
    """`left_out` has the reason for each file that is not shipped. The grader gets `for_tests`.

    `unlinked` has, for each shared notebook, the lessons that it linked to and the course lacks.
    """

    shipped: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    for_tests: dict[str, bytes] = field(default_factory=dict)
    unlinked: dict[str, list[str]] = field(default_factory=dict)


def extras(course: Course, assignment: str, splits: list[Split]) -> Extras:
    found, solutions = Extras(), _solutions(course, splits)
    folder, secrets = course.source(assignment), [*solutions, *_telltales(course, splits)]
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() and path.is_dir():
            found.left_out[name] = "it is a link to a folder; copy the folder in"
        elif path.suffix == ".ipynb" and path.parent != folder and "/." not in f"/{name}":
            found.left_out[name] = "it is a notebook in a folder"
    for name, path in course.support_files(assignment).items():
        content = path.read_bytes()
        if reason := _by_name(course, name, splits) or _by_content(content, secrets):
            found.left_out[name] = reason
        elif path.suffix == ".ipynb":
            homes = lesson_homes(course, assignment)
            found.shipped[name], gone = relinked(content, assignment, homes)
            found.unlinked |= {name: gone} if gone else {}
        else:
            found.shipped[name] = content
    _keep_back_unnamed(found, course, assignment, splits)
    for split in splits:
        # With no answer cell, nothing in a notebook is stripped.
        text = squeezed("".join(cell.source for cell in split.released.cells))
        if not split.answers and any(solution in text for solution in solutions):
            raise CourseError(
                f"{assignment}/{split.name}.ipynb would give away a worked solution. "
                "Move it out of source/."
            )
    return found


def _telltales(course: Course, splits: list[Split]) -> list[str]:
    """The markers of a source notebook, and the start of each way to write an answer."""
    names = [name for split in splits for name in split.tested]
    values = [name for name in names if not isinstance(course.exercises[name], Function)]
    keys = [f"{name}={start}" for name in values for start in "0123456789-(\"'"]
    keys += [f"def{name}(" for name in names if name not in values]
    return [*_MARKERS, *(squeezed(begin) for begin, _ in delimiters(course)), *keys]


def _solutions(course: Course, splits: list[Split]) -> list[str]:
    (begin, end), *_ = delimiters(course)
    texts = (squeezed(cells.solution_alone(c, begin, end)) for s in splits for c in s.answers)
    return [text for text in texts if len(text) >= _TELLING_LENGTH]


def _keep_back_unnamed(found: Extras, course: Course, assignment: str, splits: list[Split]) -> None:
    """What students are not told of may be the class's grades, or a hidden test's answers."""
    released = [cell.source for split in splits for cell in split.released.cells]
    tests = [c.source for split in splits for c in split.master.cells if c.cell_type == "code"]
    unused = _unnamed(course, released + tests, found.shipped)
    for name in _unnamed(course, released, found.shipped):
        # What plain nbgrader has handed out, the grader must have too.
        if not course.is_released_by_us and (course.release(assignment) / name).exists():
            continue
        content = found.shipped.pop(name)
        if name in unused:
            found.left_out[name] = "no notebook names it; to ship it, name it in one"
        else:
            found.left_out[name] = "only hidden tests name it, so only the grader gets it"
            found.for_tests[name] = content


def _unnamed(course: Course, sources: list[str], files: dict[str, bytes]) -> list[str]:
    modules = [text_of(content) for name, content in files.items() if name.endswith(".py")]
    texts = ["\n".join([*sources, *modules, *course.content.shared_files])]
    unasked = [name for name in files if not name.endswith(".py")]
    for text in map(unquote, texts):  # the list grows
        for name in [name for name in unasked if is_named(PurePosixPath(name), text)]:
            unasked.remove(name)
            texts += [text_of(files[name])] if name.endswith((".md", ".html")) else []
    return unasked


def _by_name(course: Course, name: str, splits: list[Split]) -> str:
    path = PurePosixPath(name)
    if any(part.startswith(".") for part in path.parts):
        return "it is hidden"
    if _BACKUP.search(path.name):
        return "it is a backup"
    if _TELLING_NAME.search(name) or path.parts[0] in course.private_packages:
        return "by its name it is private; if it is not, rename it"
    if path.suffix.lower() in _PRINTED and any(path.stem == split.name for split in splits):
        return "it may be a printout of the source notebook"
    return ""


def _by_content(content: bytes, secrets: list[str]) -> str:
    try:
        pieces = list(_unpacked(content, _ARCHIVES_DEEP))
    except Exception:  # each compression method has errors of its own
        return "it is an archive that cannot be searched for solutions; ship its files unpacked"
    for data in pieces:
        # Without its zero bytes, UTF-16 reads as ASCII does.
        text = squeezed(data.replace(b"\0", b"").decode(errors="replace"))
        # As it is, and as a notebook's JSON spells it.
        unquoted = text.replace('\\n","', "").replace("\\n", "").replace('\\"', '"')
        if any(secret in text or secret in unquoted for secret in secrets):
            return "it holds a solution"
    return ""


def _unpacked(content: bytes, depth: int) -> Iterator[bytes]:
    """The content or, for an archive, all that is in it. Raises if that cannot be read."""
    opener = next((o for start, o in _COMPRESSED.items() if content.startswith(start)), None)
    if depth < 0 or content.startswith((b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd")):
        raise ValueError
    if opener:
        yield from _unpacked(_all_of(opener(io.BytesIO(content))), depth - 1)
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from _unpacked(_all_of(archive.open(name)), depth - 1)
    else:
        yield content


def _all_of(stream: Any) -> bytes:
    content: bytes = stream.read(_UNPACKED_MB * MB)
    if stream.read(1):
        raise ValueError
    return content
