"""A sync client that meets two versions of the gradebook keeps one under another name."""

import re
from pathlib import Path

from ..course import Course
from ..errors import CourseError

# One's own, or the one that a migration or `nbgrader db upgrade` keeps.
_BACKUP = re.compile(r"(?<![a-z])(backup|bak|old)(?![a-z])|\.before-format-|\.db\.\d{4}-")


def conflicted_copies(course: Course) -> str:
    """What to tell the instructor, if there are any. Each client names them in its own way."""
    file, copies = course.gradebook_file, []
    for path in sorted(file.parent.glob(f"*{file.stem}*")) if file else ():
        name = path.name.lower()
        if path != file and _is_database(path) and ("conflict" in name or not _BACKUP.search(name)):
            copies.append(path.name)
    if not copies:
        return ""
    return (
        f"{', '.join(copies)} may be a sync client's conflicted copy of the gradebook, with grades "
        "that this one lacks. Keep the right one under the gradebook's name, move the other out of "
        "the folder, and redo any marks or adjustments that only the other had."
    )


def _is_database(path: Path) -> bool:
    if not path.is_file() or path.name.startswith("."):
        return False
    with open(path, "rb") as file:
        return file.read(15) == b"SQLite format 3"


def require_one_gradebook(course: Course) -> None:
    if problem := conflicted_copies(course):
        raise CourseError(problem)
