"""Where things are: the course that ships with this package, and a course folder."""

import os
import re
import sysconfig
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package; in a checkout it lies beside it.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent
# In a course folder: its settings, its stamp, its secret, and each assignment's frozen release.
CONFIG, STAMP, SEED, FROZEN = "nbgrader_config.py", ".course.json", ".course_seed", ".released"
# In a folder that `init` has begun and not finished.
UNFINISHED = ".unfinished"


def find_course(start: Path) -> Path | None:
    """The course folder that `start` is in."""
    for folder in (start, *start.parents):
        is_marked = (folder / STAMP).is_file() or (folder / "source").is_dir()
        if is_marked and (folder / CONFIG).is_file():
            return folder
    return None


def assignment_order(name: str) -> tuple[bool, str]:
    """By name, with the numbered ones first: `week9`, `week10`, `project`."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(9), name)
    return not any(map(str.isdigit, name)), padded


def put_scripts_on_path() -> None:
    """nbgrader runs `alembic` to upgrade a gradebook. The configs of format 2 import this too."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])


def own_packages(course: Path) -> list[str]:
    """The Python packages in a course folder, which its exercises may take references from."""
    # In a checkout, the engine lies in the course folder too.
    others = {"exercises", "bayes_course", "coursekit"}
    return sorted({file.parent.name for file in course.glob("*/__init__.py")} - others)
