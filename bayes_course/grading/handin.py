"""A student's folder as it was handed in. Nothing here writes."""

import hashlib
import io
import os
import time
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..limits import MB, Limits

# Beside a hand-in: when it came (nbgrader's file), and that the LMS called it late.
TIMESTAMP, LATE_MARK = "timestamp.txt", "late.txt"
_CLUTTER = {"__MACOSX", "__pycache__", "coursekit", "site-packages", "node_modules"}
_ZIPS_DEEP = 3


@dataclass(frozen=True)
class File:
    path: str
    content: bytes
    modified: float = 0.0


@dataclass
class HandIn:
    """`problems` has a sentence for each file that could not be used."""

    files: list[File] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    size: int = 0

    def admits(self, path: str, size: int, limits: Limits) -> bool:
        """Whether there is room for one more file. If not, the reason is noted."""
        if size > limits.file_mb * MB:
            problem = f"{path} is larger than the limit of {limits.file_mb:g} MB."
        elif self.size + size > limits.folder_mb * MB:
            problem = f"{path} takes the hand-in past the limit of {limits.folder_mb:g} MB."
        elif len(self.files) >= limits.files:
            problem = f"Only the first {limits.files:,} files were read."
        else:
            self.size += size
            return True
        if problem not in self.problems[-1:]:
            self.problems.append(problem)
        return False

    def key(self) -> str:
        digest = hashlib.sha256(repr(self.problems).encode())
        for file in self.files:
            digest.update(repr((file.path, len(file.content))).encode())
            digest.update(file.content)
        return digest.hexdigest()


def is_clutter(path: str) -> bool:
    """What editors, systems and our own release leave in a folder."""
    return any(part in _CLUTTER or part.startswith(".") for part in PurePosixPath(path).parts)


def printable(text: str) -> str:
    """Without the lone surrogates that odd file names and JSON can hold."""
    return text.encode(errors="replace").decode()


def read_folder(folder: Path, limits: Limits) -> HandIn:
    handin = HandIn()
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        found += [Path(parent, name) for name in names if not is_clutter(name)]
    # Notebooks first, so that other files cannot use up the room.
    for path in sorted(found, key=lambda path: (path.suffix != ".ipynb", str(path))):
        name = printable(path.relative_to(folder).as_posix())
        if name in (TIMESTAMP, LATE_MARK):
            continue
        if path.is_symlink() or not path.is_file():  # a link could point at the source notebook
            handin.problems.append(f"{name} is a link, not a file.")
        elif handin.admits(name, (status := path.stat()).st_size, limits):
            try:
                handin.files.append(File(name, path.read_bytes(), status.st_mtime))
            except OSError as error:
                handin.problems.append(f"{name} could not be read: {error.strerror}.")
    return handin


def open_zips(handin: HandIn, limits: Limits) -> HandIn:
    """The hand-in with the contents of its zips added, under the zip's name."""
    opened = HandIn(list(handin.files), list(handin.problems), handin.size)
    for file in opened.files:  # the list grows, so zips in zips are reached too
        if not file.path.lower().endswith(".zip"):
            continue
        if file.path.lower().count(".zip/") >= _ZIPS_DEEP:
            opened.problems.append(f"{file.path} is more than {_ZIPS_DEEP} zips deep.")
            continue
        try:
            with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
                members = [m for m in archive.infolist() if not m.is_dir()]
                for member in sorted(members, key=lambda m: not m.filename.endswith(".ipynb")):
                    inner = member.filename.replace("\\", "/").lstrip("/")
                    path = f"{file.path}/{inner}"
                    if not is_clutter(inner) and opened.admits(path, member.file_size, limits):
                        with archive.open(member) as stream:
                            content = stream.read(member.file_size)
                        opened.files.append(File(path, content, zip_time(member)))
        except Exception as error:  # each compression method has errors of its own
            opened.problems.append(f"{file.path} is a zip that cannot be opened ({error}).")
    return opened


def zip_time(member: zipfile.ZipInfo) -> float:
    return time.mktime((*member.date_time, 0, 0, -1))
