"""Running a learner's saved notebooks as the grader will, to see which exercises are solved."""

import contextlib
import hashlib
import json
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from . import store
from .lesson import Lesson, Role
from .on_screen import fingerprint
from .running.choosing import ChosenVersion, choose
from .running.executor import Children
from .running.reading import File, Sizes, Unreadable, read_notebook
from .running.recognising import Copy, lesson_signature, recognise
from .running.runner import run_notebook
from .verdict import NOT_ATTEMPTED, SOLVED, Verdict


@dataclass
class Progress:
    """Of one lesson. `verdicts` has every test, by name."""

    folder: Path
    lesson: Lesson
    choice: ChosenVersion
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    @property
    def path(self) -> Path | None:
        """None if the lesson's notebook is missing or cannot be read."""
        return self.folder / self.choice.main.file.path if self.choice.main else None

    @property
    def unwritten(self) -> bool:
        return any(part.role == Role.WRITTEN for part in self.choice.found.blank)

    @property
    def has_work(self) -> bool:
        return any(placed.changed and placed.source.strip() for placed in self.choice.found.cells)

    @property
    def optional(self) -> list[str]:
        """The tests that carry no points."""
        parts = self.lesson.parts
        return [name for index, name in self.lesson.tests.items() if parts[index].points == 0]

    @property
    def required(self) -> list[str]:
        optional = self.optional
        return [name for name in self.lesson.tests.values() if name not in optional]

    def having(self, status: str, among: list[str]) -> list[str]:
        return [
            n for n, verdict in self.verdicts.items() if verdict.status == status and n in among
        ]

    def count(self, status: str) -> int:
        return sum(result.status == status for result in self.verdicts.values())

    def score(self, among: list[str]) -> str:
        return f"{len(self.having(SOLVED, among))} of {len(among)}"

    def unsaved(self, everything: list["Progress"]) -> list[str]:
        """The answers that were run, or passed, since the file was saved, and are not in it."""
        saved = self.path.stat().st_mtime if self.path else 0

        def since(name: str) -> str | None:
            mark = self.folder / store.CHECKS / name
            return mark.read_text() if mark.exists() and mark.stat().st_mtime > saved else None

        # A cell of another lesson may define the same name.
        on_disk = {fingerprint(c.source) for each in everything for c in each.choice.found.cells}
        answers = [name for part in self.lesson.parts for name in part.names]
        ran = [name for name in answers if since(f".ran-{name}") not in (None, *on_disk)]
        unsolved = [name for name, verdict in self.verdicts.items() if verdict.status != SOLVED]
        passed = [name for name in unsolved if since(f".solved-{name}") is not None]
        return list(dict.fromkeys(ran + passed))

    def written(self) -> dict[str, str]:
        """Each written answer that the file has, by its id."""
        found = self.choice.found
        given = (index for index in found.attempts if found.parts[index].role == Role.WRITTEN)
        return {found.parts[index].id: found.answer(index) for index in sorted(given)}


def _find(folder: Path, paths: list[Path]) -> list[Progress]:
    """Each lesson of the folder, with its notebook among `paths` under any name."""
    lessons = store.read_lessons(folder / store.CHECKS)
    signatures = [lesson_signature(folder.name, lesson) for lesson in lessons]
    copies: dict[str, list[Copy]] = defaultdict(list)
    for path in paths if lessons else ():
        with contextlib.suppress(OSError, Unreadable):
            file = File(path.name, path.read_bytes(), path.stat().st_mtime)
            for copy in recognise(read_notebook(file, Sizes()), folder.name, signatures):
                copies[copy.of.notebook].append(copy)
    return [Progress(folder, each, choose(each, copies[each.notebook])) for each in lessons]


def _verdicts(progress: Progress, children: Children) -> dict[str, Verdict]:
    found, tests = progress.choice.found, progress.lesson.tests
    if not (tests and progress.has_work):
        return dict.fromkeys(tests.values(), Verdict(NOT_ATTEMPTED))
    with children.lend(progress.folder) as child:
        results = run_notebook(found, child).results
    return {name: results[index].verdict for index, name in tests.items()}


def _remembered_verdicts(progress: Progress, children: Children) -> dict[str, Verdict]:
    """Run again only if the lesson, its notebook or a helper file has changed."""
    checks, name = progress.folder / store.CHECKS, progress.lesson.notebook
    key = hashlib.sha256(repr([placed.source for placed in progress.choice.found.cells]).encode())
    for file in (checks / f"{name}.json", *sorted(progress.folder.glob("*.py"))):
        key.update(file.read_bytes())
    memory = checks / f".progress-{name}"
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        known = json.loads(memory.read_bytes())[key.hexdigest()]
        return {test: Verdict(**fields) for test, fields in known.items()}
    verdicts = _verdicts(progress, children)
    with contextlib.suppress(OSError):
        memory.write_text(json.dumps({key.hexdigest(): verdicts}, default=vars))
    return verdicts


def check_folders(
    folders: list[Path], only: list[Path] | None = None, remember: bool = False
) -> list[Progress]:
    """Every lesson of these assignment folders or, with `only`, just those notebooks."""
    everything = [
        progress
        for folder in map(Path.resolve, folders)
        for progress in _find(folder, only or sorted(folder.glob("*.ipynb")))
        if progress.path or not only
    ]
    present = [progress for progress in everything if progress.path]
    verdicts_of = _remembered_verdicts if remember else _verdicts
    with contextlib.closing(Children()) as children, ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda progress: verdicts_of(progress, children), present)
        for progress, verdicts in zip(present, results, strict=True):
            progress.verdicts = verdicts
    return everything
