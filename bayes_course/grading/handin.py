"""A student's folder as it was handed in. Nothing here writes."""

import hashlib
import io
import os
import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from coursekit.running.reading import File, printable

from ..files import digest
from ..limits import MB, Limits

# Beside a hand-in: when it came, in nbgrader's own file.
TIMESTAMP = "timestamp.txt"
CHECKPOINTS = ".ipynb_checkpoints"
# A file's rank: 0 as handed in, then its checkpoint, then the same two for each earlier attempt.
CHECKPOINT_RANK, ATTEMPT_RANK = 1, 2
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
_ZIPS_DEEP = 3


@dataclass
class HandIn:
    """`problems` has a sentence for each file that could not be used.

    `unread` has those of them that are about a notebook or a zip, and so may be about the work.
    """

    files: list[File] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    size: int = 0
    unread: list[str] = field(default_factory=list)

    def admits(self, path: str, size: int, limits: Limits, rank: int) -> bool:
        """Whether there is room for one more file. If not, and it is no fallback, that is noted."""
        if size > limits.file_mb * MB:
            problem = f"{path} is larger than the limit of {limits.file_mb:g} MB."
        elif self.size + size > limits.folder_mb * MB:
            problem = f"{path} takes the hand-in past the limit of {limits.folder_mb:g} MB."
        elif len(self.files) >= limits.files:
            problem = f"Only the first {limits.files:,} files were read."
        else:
            self.size += size
            return True
        self.note(problem, rank, path)
        return False

    def note(self, problem: str, rank: int, path: str = "") -> None:
        if rank == 0 and problem not in self.problems[-1:]:
            self.problems.append(problem)
            self.unread += [problem] if path.lower().endswith((".ipynb", ".zip")) else []

    def key(self) -> str:
        whole = hashlib.sha256(repr(self.problems).encode())
        for file in self.files:
            whole.update(repr((file.path, len(file.content))).encode())
            whole.update(file.content)
        return whole.hexdigest()


@lru_cache(maxsize=1024)  # a whole class hands in the same few names
def is_clutter(path: str) -> bool:
    """What editors, systems and our own release leave in a folder."""
    parts = [part for part in path.split("/") if part not in (".", CHECKPOINTS)]
    # iCloud leaves a hidden placeholder for a notebook that is not on the disk.
    hidden = (part.startswith(".") and not part.endswith(".ipynb.icloud") for part in parts)
    # The kit has no notebook of its own, so one in there is the student's.
    is_kit = "coursekit" in parts[:-1] and not path.endswith(".ipynb")
    return any(hidden) or is_kit or not _CLUTTER.isdisjoint(parts)


def paths_in(folder: Path) -> Iterator[tuple[str, str]]:
    """Each file's path within the folder, and its whole path."""
    start = len(str(folder)) + 1
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        for name in names:
            whole = f"{parent}{os.sep}{name}"
            inside = printable(whole[start:].replace(os.sep, "/"))
            if not is_clutter(inside) and inside != TIMESTAMP:
                yield inside, whole


def file_stats(attempts: list[Path]) -> str:
    """Changes whenever `read_attempts` would give something else, and opens no file."""
    seen = []
    for folder in attempts:
        for _, whole in sorted(paths_in(folder)):
            status = os.lstat(whole)
            seen.append((whole, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return digest([ascii(seen)])


def _rank(path: str, base: int) -> int:
    return base + CHECKPOINT_RANK if f"{CHECKPOINTS}/" in path else base


def read_attempts(attempts: list[Path], limits: Limits) -> HandIn:
    """The first folder is the hand-in. The others are there for any work that it lacks."""
    handin = HandIn()
    for age, folder in enumerate(attempts):
        prefix = f"earlier attempt {folder.name}/" if age else ""
        found = [(_rank(inside, age * ATTEMPT_RANK), inside, p) for inside, p in paths_in(folder)]
        # Notebooks first, so that other files cannot use up the room.
        found.sort(key=lambda file: (file[0], not file[1].endswith(".ipynb"), file[1]))
        for rank, inside, whole in found:
            name, path = prefix + inside, Path(whole)
            if path.is_symlink() or not path.is_file():  # a link could point at the source notebook
                handin.note(f"{name} is a link, not a file.", rank)
            elif handin.admits(name, (status := path.stat()).st_size, limits, rank):
                try:
                    handin.files.append(File(name, path.read_bytes(), status.st_mtime, rank))
                except OSError as error:
                    handin.note(f"{name} could not be read: {error.strerror}.", rank, name)
    return handin


def open_zips(handin: HandIn, limits: Limits) -> HandIn:
    """The hand-in with the contents of its zips added, under the zip's name."""
    opened = HandIn(list(handin.files), list(handin.problems), handin.size, list(handin.unread))
    for file in opened.files:  # the list grows, so zips in zips are reached too
        if not file.path.lower().endswith(".zip"):
            continue
        if file.path.lower().count(".zip/") >= _ZIPS_DEEP:
            opened.note(f"{file.path} is more than {_ZIPS_DEEP} zips deep.", file.rank, file.path)
            continue
        try:
            _add_members(file, opened, limits)
        except Exception as error:  # each compression method has errors of its own
            problem = f"{file.path} is a zip that cannot be opened ({error})."
            opened.note(problem, file.rank, file.path)
    return opened


def _add_members(packed: File, handin: HandIn, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(packed.content)) as archive:
        for member in sorted(archive.infolist(), key=lambda m: not m.filename.endswith(".ipynb")):
            inner = member.filename.replace("\\", "/").lstrip("/")
            if not inner or inner.endswith("/") or is_clutter(inner):
                continue
            path, rank = f"{packed.path}/{inner}", _rank(inner, packed.rank)
            if handin.admits(path, member.file_size, limits, rank):
                with archive.open(member) as stream:
                    content = stream.read(member.file_size)
                handin.files.append(File(path, content, zip_time(member), rank))


def zip_time(member: zipfile.ZipInfo) -> float:
    return time.mktime((*member.date_time, 0, 0, -1))
