"""Where things are: the lessons that ship with this package, a course folder and its seed."""

import secrets
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package; in a checkout they lie beside it.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent


def find_course(start: Path) -> Path | None:
    """The course folder that `start` is in."""
    for folder in (start, *start.parents):
        if (folder / "nbgrader_config.py").is_file() and (folder / "source").is_dir():
            return folder
    return None


def course_seed(course: Path) -> int:
    """The secret that hidden inputs are drawn from. It is made on first use, then kept."""
    file = course / ".course_seed"
    if not file.exists() or not file.stat().st_size:
        file.touch(mode=0o600)
        file.write_text(f"{secrets.randbits(128)}\n")
    return int(file.read_text())
