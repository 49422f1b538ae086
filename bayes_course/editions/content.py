"""A course's content as files in memory, and the base: what was shipped when it was last merged."""

import json
import os
import zipfile
from pathlib import Path

from ..errors import CourseError
from ..files import unzipped, zipped
from ..places import own_packages

# By path within the course folder.
Files = dict[str, bytes]

BASE = ".base/lessons.zip"
# Beside the shipped lessons: for each notebook that went out with no base, its cells' digests.
EARLIER = "source/.earlier_cells.json"


def content(course: Path) -> Files:
    """The lessons, their declarations and the course's packages."""
    files = {}
    for top in ("source", "exercises", *own_packages(course)):
        for parent, folders, names in os.walk(course / top, followlinks=True):
            folders[:] = filter(_is_content, folders)
            for path in (Path(parent, name) for name in filter(_is_content, names)):
                files[path.relative_to(course).as_posix()] = path.read_bytes()
    return dict(sorted(files.items()))


def _is_content(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"


def read_base(course: Path) -> Files:
    """Empty for a course that has none."""
    if not (course / BASE).exists():
        return {}
    try:
        return unzipped((course / BASE).read_bytes())
    except Exception as error:  # each compression method has errors of its own
        raise CourseError(f"{BASE} is damaged ({error}). Restore it, or delete it.") from None


def packed(files: Files) -> bytes:
    """The same files give the same bytes, so version control sees no change."""
    return zipped((zipfile.ZipInfo(name), files[name]) for name in sorted(files))


def read_earlier(template: Path) -> dict[str, list[str]]:
    file = template / EARLIER
    stored = json.loads(file.read_bytes()) if file.exists() else {}
    return {name: digests.split() for name, digests in stored.items()}
