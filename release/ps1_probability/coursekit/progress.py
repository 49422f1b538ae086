"""Running a learner's saved notebooks from the top, to see which exercises are solved."""

import contextlib
import io
import json
import multiprocessing
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from . import store
from .calls import SECONDS, TimeUp, time_limit
from .notebook import exercise_name, verdict
from .verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict

# Longer than this between two checks means a hang that the time limit could not break.
_PATIENCE = 6 * SECONDS
_STUCK = "Python crashed or hung at or before this check."


@dataclass
class Progress:
    """Of one lesson. `path` is None if its notebook is missing or cannot be read."""

    folder: Path
    lesson: store.Lesson
    path: Path | None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    unwritten: bool = False

    def count(self, status: str) -> int:
        return sum(result.status == status for result in self.verdicts.values())

    def unsaved(self) -> list[str]:
        """The exercises that passed in the open notebook since the file was last saved."""
        saved = self.path.stat().st_mtime if self.path else 0
        marks = {n: self.folder / "coursekit" / "checks" / f".solved-{n}" for n in self.verdicts}
        passed = [
            name for name, mark in marks.items() if mark.exists() and mark.stat().st_mtime > saved
        ]
        return [name for name in passed if self.verdicts[name].status != SOLVED]


def _cells(path: Path) -> list[tuple[str, str]]:
    """(type, text) of each cell but the illustrations. Empty if this is no readable notebook."""
    try:
        return [
            (cell["cell_type"], "".join(cell["source"]))
            for cell in json.loads(path.read_bytes())["cells"]
            if "illustration" not in cell.get("metadata", {}).get("tags", ())
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _find(lesson: store.Lesson, files: dict[Path, list[tuple[str, str]]]) -> Path | None:
    """The lesson's notebook under any name. Of several copies, the latest with answers."""

    def has_lesson(path: Path) -> bool:
        code = "\n".join(text for kind, text in files[path] if kind == "code")
        defined = re.findall(r"^(?:def +)?(\w+) *[(=]", code, re.MULTILINE)
        return 2 * len(lesson.checks.keys() & defined) > len(lesson.checks)

    def rank(path: Path) -> tuple[bool, float]:
        blanks = sum(bool(re.search(r"NotImplementedError|= \.\.\.", t)) for _, t in files[path])
        return blanks < len(lesson.checks), path.stat().st_mtime

    return max(filter(has_lesson, files), key=rank, default=None)


def _run(folder: Path, lesson: store.Lesson, code: list[str], results: Connection) -> None:
    """In a process of its own: run the cells, sending a verdict as each check is reached."""
    import matplotlib

    from .session import Session

    matplotlib.use("agg")
    os.chdir(folder)
    sys.path.append(str(folder))
    sys.stdin = io.StringIO()
    session, latest, failed = Session(), {}, ""
    asked: list[Any] = []
    session.stand_in_for_coursekit(check=asked.append)

    def judge(name: str) -> None:
        latest[name] = verdict(lesson.checks[name], session.namespace).given_failure(failed)
        results.send((name, latest[name]))

    for source in code:
        error = f"It was still running after {SECONDS:g} seconds."
        with contextlib.suppress(TimeUp), time_limit(SECONDS):
            error = session.run(source).error
        for name in (exercise_name(e, session.namespace, lesson.checks.get) for e in asked):
            if name in lesson.checks and latest.get(name, Verdict(WRONG)).status != SOLVED:
                judge(name)
        # A check that fails on a missing name is telling of the cell before it.
        unreached = re.fullmatch(r"\s*check\((\w+)\)\s*", source) if error else None
        if unreached and unreached[1] in lesson.checks:
            judge(unreached[1])
        asked.clear()
        failed = error
    failed = ""
    for name in lesson.checks:
        if name not in latest or latest[name].status == NOT_ATTEMPTED:
            judge(name)
    results.send(None)


def _check(context: Any, progress: Progress, cells: list[tuple[str, str]]) -> Progress:
    ours, theirs = context.Pipe(duplex=False)
    code = [text for kind, text in cells if kind == "code"]
    process = context.Process(target=_run, args=(progress.folder, progress.lesson, code, theirs))
    process.start()
    theirs.close()
    progress.verdicts = dict.fromkeys(progress.lesson.checks, Verdict(WRONG, advice=_STUCK))
    with ours, contextlib.suppress(EOFError, OSError):
        while ours.poll(_PATIENCE) and (result := ours.recv()):
            progress.verdicts[result[0]] = result[1]
    process.kill()
    process.join()
    progress.unwritten = any(text.strip() == "YOUR ANSWER HERE" for _, text in cells)
    return progress


def check_folders(folders: list[Path], only: list[Path] | None = None) -> list[Progress]:
    """Every lesson of these assignment folders or, with `only`, just those notebooks."""
    warm = "forkserver" in multiprocessing.get_all_start_methods() and hasattr(os, "fork")
    context = multiprocessing.get_context("forkserver" if warm else "spawn")
    if warm:
        context.set_forkserver_preload(
            [__name__, "coursekit.session", "coursekit.plots", "scipy.stats"]
        )
    work = []
    for folder in (folder.resolve() for folder in folders):
        files = {path: _cells(path) for path in only or folder.glob("*.ipynb")}
        for lesson in store.lessons(folder / "coursekit" / "checks"):
            if (path := _find(lesson, files)) or not only:
                work.append((Progress(folder, lesson, path), files[path] if path else []))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda job: _check(context, *job) if job[1] else job[0], work))
