"""The lessons that have problems, in this folder and in those beside it."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import store
from ..quiz import folded
from . import record


@dataclass(frozen=True)
class Topic:
    """A lesson that has problems, and the assignment folder that it is in."""

    folder: Path
    lesson: store.Lesson

    @property
    def number(self) -> str:
        return self.lesson.notebook.partition("_")[0].lstrip("0")

    def is_called(self, wanted: Any) -> bool:
        """By its number, name or title, or by its assignment's."""
        name = folded(str(wanted).removesuffix(".ipynb")).removeprefix("lesson")
        notebook, assignment = self.lesson.notebook, self.folder.name
        names = [notebook, notebook.partition("_")[2], self.lesson.title]
        names += [assignment, assignment.partition("_")[0]]
        return name in map(folded, names) or name.lstrip("0") == self.number

    def is_begun(self) -> bool:
        checks = self.folder / store.CHECKS
        return any((checks / f".solved-{name}").exists() for name in self.lesson.checks)


def home_folder() -> Path:
    """The assignment's folder, or on the start page the folder of all the assignments."""
    return store.FOLDER.resolve().parent.parent if store.FOLDER.is_dir() else Path.cwd()


def topics(home: Path) -> list[Topic]:
    """Those of the assignment folder `home` and of the ones beside it, or of the ones within it."""
    is_assignment = (home / store.CHECKS).is_dir()
    kits = sorted((home.parent if is_assignment else home).glob(f"*/{store.CHECKS}"))
    found: dict[str, Topic] = {}
    for kit in sorted(kits, key=lambda kit: kit.parent.parent != home):
        # A folder beside ours may be damaged, or come from another version.
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            for lesson in store.read_lessons(kit):
                if lesson.practice:
                    found.setdefault(lesson.notebook, Topic(kit.parent.parent, lesson))
    return [found[name] for name in sorted(found)]


def history(known: list[Topic]) -> list[record.PracticeAnswer]:
    return record.read(sorted({topic.folder for topic in known}))
