"""The latest edition of every file, kept unmarked inside a self-study copy.

Making them is the slow part of `learn`, so it is done only when the course has changed.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

import coursekit

from ..files import digest, write_whole
from ..places import PACKAGE, own_packages

STAMP = ".bayes-course"
_FOLDER, _SUFFIX = ".blank", ".blank"


@dataclass(frozen=True)
class Blank:
    """One file of an assignment's `folder`. `name` is its path in there."""

    folder: Path
    name: str

    @property
    def path(self) -> Path:
        return self.folder.parent / _FOLDER / self.folder.name / f"{self.name}{_SUFFIX}"

    @property
    def mine(self) -> Path:
        """The learner's own."""
        return self.folder / self.name

    @property
    def checks(self) -> Path:
        return self.folder / "coursekit" / "checks" / f"{self.mine.stem}.json"

    @property
    def is_lesson(self) -> bool:
        return self.mine.suffix == ".ipynb" and self.checks.exists()


def blanks(copy: Path) -> list[Blank]:
    found = []
    for path in sorted((copy / _FOLDER).glob(f"*/**/*{_SUFFIX}")):
        assignment, *inside = path.relative_to(copy / _FOLDER).parts
        found.append(Blank(copy / assignment, "/".join(inside).removesuffix(_SUFFIX)))
    return found


def _version(course: Path) -> str:
    """Of all that the blanks and the kits are made from."""
    code = [course / name for name in ("exercises", *own_packages(course))]
    code += [PACKAGE, Path(coursekit.__file__).parent]
    files = [*course.glob("*.py"), *(file for folder in code for file in folder.rglob("*.py"))]
    files += [file for file in (course / "source").rglob("*") if file.is_file()]
    return digest(part for file in sorted(files) for part in (file.name, file.read_bytes()))


def are_current(copy: Path, course: Path) -> bool:
    """The stamp has the course's version, and then each file that was made from it."""
    version, *names = (copy / STAMP).read_text("utf-8", "replace").split("\n")
    return version == _version(course) and all((copy / name).exists() for name in names)


def renew(copy: Path, root: Path) -> None:
    """Make the blanks and the kits afresh. No file of the learner's is touched."""
    from ..course import Course  # with nbgrader, which takes a second to load
    from .printing import print_all

    course = Course.open(root)
    made: dict[Path, bytes] = {}
    for assignment, (kit, files) in print_all(course).items():
        made |= {copy / assignment / name: content for name, content in kit.items()}
        made |= {Blank(copy / assignment, name).path: content for name, content in files.items()}
    write_whole(copy / STAMP, "")
    shutil.rmtree(copy / _FOLDER, ignore_errors=True)
    for kit_folder in (copy / assignment / "coursekit" for assignment in course.assignments()):
        for stale in [*kit_folder.rglob("*.py"), *kit_folder.glob("checks/.progress-*")]:
            stale.unlink()
    for path, content in made.items():
        write_whole(path, content)
    names = [path.relative_to(copy).as_posix() for path in made]
    write_whole(copy / STAMP, "\n".join([_version(root), *names]))
