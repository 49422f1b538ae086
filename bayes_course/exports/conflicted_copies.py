"""A sync client that meets two versions of the gradebook keeps one under another name."""

import re

from ..course import Course
from ..errors import CourseError

_BACKUP = re.compile(r"(?<![a-z])(backup|bak|old)(?![a-z])", re.IGNORECASE)


def conflicted_copies(course: Course) -> str:
    """What to tell the instructor, if there are any. Each client names them in its own way."""
    file = course.gradebook_file
    beside = file.parent.glob(f"{file.stem}?*{file.suffix}") if file and file.suffix else ()
    copies = sorted(path.name for path in beside if not _BACKUP.search(path.name))
    if not copies:
        return ""
    return (
        f"{', '.join(copies)} may be a sync client's conflicted copy of the gradebook, with grades "
        "that this one lacks. Keep the right one under the gradebook's name, move the other out of "
        "the folder, and redo any marks or adjustments that only the other had."
    )


def require_one_gradebook(course: Course) -> None:
    if problem := conflicted_copies(course):
        raise CourseError(problem)
