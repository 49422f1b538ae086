"""The one folder that a child may write in. It is filled before each child, and emptied after."""

import contextlib
import errno
import os
import shutil
import tempfile
from pathlib import Path, PurePath

from ..errors import CourseError
from ..files import allowed_name
from ..limits import MB

FULL = (errno.ENOSPC, errno.EDQUOT)
_BLOCK = 4096


def no_room() -> CourseError:
    folder = os.environ.get("TMPDIR") or tempfile.tempdir or "/tmp"
    return CourseError(
        f"The temporary folder {folder} is full. Free some space there, or set TMPDIR to a "
        "folder that has some, and run this again."
    )


def is_full(folder: str) -> bool:
    return shutil.disk_usage(folder).free < MB


def fill(folder: str, files: dict[str, bytes]) -> list[str]:
    """Write the files, and return the names that no file here can have.

    Of `data` and `data/a.txt` the later is kept, since the instructor's files come last.
    """
    impossible = []
    for name, content in reversed(files.items()):
        try:
            _write(Path(folder), PurePath(name), content)
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and error.errno in FULL:
                raise no_room() from None
            impossible.append(name)
    return impossible


def _write(folder: Path, name: PurePath, content: bytes) -> None:
    if name.anchor or ".." in name.parts:
        raise ValueError("it leads out of the folder")
    if any(part != allowed_name(part) for part in name.parts):
        raise ValueError("Windows would take it for a device or a stream")
    parents = [folder / parent for parent in reversed(name.parents[:-1])]
    for parent in parents:
        parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    owner = folder.stat()
    if hasattr(os, "geteuid") and owner.st_uid != os.geteuid():  # the child is another user
        for path in (*parents, folder / name):
            os.chown(path, owner.st_uid, owner.st_gid)


def size(folder: str) -> int:
    used, folders = 0, [folder]
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                used += max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                if entry.is_dir(follow_symlinks=False):
                    if not os.access(entry, os.R_OK | os.X_OK):
                        os.chmod(entry, 0o700)
                    folders.append(entry.path)
    return used


def nameless_size(pid: int) -> int:
    """Of the files that a process has open after deleting them, where the system tells."""
    sizes = {}
    with contextlib.suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            if (status := descriptor.stat()).st_nlink == 0:
                sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def empty(folder: Path) -> None:
    """Unlike rmtree, this copes with folders of any depth or mode, by moving each to the top."""
    while names := os.listdir(folder):
        for path in (folder / name for name in names):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(0o700)
            for entry in path.iterdir():
                if entry.is_symlink() or not entry.is_dir():
                    entry.unlink()
                else:
                    entry.chmod(0o700)
                    entry.rename(folder / os.urandom(8).hex())
            path.rmdir()
