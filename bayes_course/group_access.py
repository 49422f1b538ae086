"""nbgrader's `groupshared`: the course folder's group can do all that its owner can."""

import contextlib
import os
import stat
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

from .course import Course
from .errors import CourseError
from .places import FROZEN

_NOT_OURS = (".git", ".venv")
# What `setfacl -d -m u::rwx,g::rwx,o::rx` stores: a version, then each entry's tag, rights and id.
# Others keep their usual rights, since the exchange copies a feedback page with its permissions.
_DEFAULT_ACL = "system.posix_acl_default"
_FOR_THE_GROUP = struct.pack("<I" + "HHi" * 3, 2, 0x01, 7, -1, 0x04, 7, -1, 0x20, 5, -1)


def share_with_group(course: Course) -> None:
    """Only its owner can share a file, so each person's commands share that person's files."""
    if not course.directory.groupshared or sys.platform == "win32":
        return
    root = course.root.stat()
    for path in _contents(course.root):
        with contextlib.suppress(OSError):  # it is a colleague's, or has just been removed
            _share(path, root)


def _share(path: str, root: os.stat_result) -> None:
    status = os.lstat(path)
    is_folder = stat.S_ISDIR(status.st_mode)
    if not is_folder and not stat.S_ISREG(status.st_mode):
        return
    if status.st_gid != root.st_gid:
        os.chown(path, -1, root.st_gid)
    wanted = stat.S_IRWXG | stat.S_ISGID if is_folder else stat.S_IRGRP | stat.S_IWGRP
    if status.st_mode & wanted != wanted:
        os.chmod(path, status.st_mode | wanted)
    # This outranks the umask, so it also shares what an editor or a killed run makes.
    # In a course that outsiders may enter, the umask may be all that keeps them from the grades.
    is_closed = not root.st_mode & stat.S_IXOTH
    if (
        sys.platform == "linux"
        and is_folder
        and is_closed
        and _DEFAULT_ACL not in os.listxattr(path)
    ):
        os.setxattr(path, _DEFAULT_ACL, _FOR_THE_GROUP)


def _contents(top: Path) -> Iterator[str]:
    yield str(top)
    for parent, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name not in _NOT_OURS]
        yield from (os.path.join(parent, name) for name in (*folders, *names))


def require_shared(course: Course) -> None:
    """A hand-in in a folder that is closed to us would pass for missing work."""
    if not course.directory.groupshared:
        return
    steps = course.directory.source_directory, course.directory.submitted_directory, FROZEN
    for path in (Path(each) for step in steps for each in _contents(course.root / step)):
        is_closed = os.path.isdir(path) and not os.access(path, os.R_OK | os.W_OK | os.X_OK)
        if is_closed and path.name not in ("__pycache__", ".ipynb_checkpoints"):
            raise CourseError(
                f"{path} is not shared with you. Ask its owner (see `ls -ld`) to run "
                "`bayes-course status`, which shares it with the course folder's group."
            )
