"""The page that a self-learner starts from: the map of the course, and their progress."""

import itertools
import json
import re
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote

from coursekit.display import markdown, show
from coursekit.progress import Progress, check_folders
from coursekit.verdict import SOLVED

from .. import cells
from ..errors import CourseError
from ..files import write_whole
from ..places import assignment_order
from . import editions
from .blanks import blanks
from .strengths import practice_summary
from .working_copy import offer, on_offer, short_name

NAME = "START.ipynb"

_WELCOME = """\
# Bayesian inference, step by step

Click a lesson below. Read it from the top, running each cell with Shift+Enter, and answer its
exercises as you meet them. You need basic Python and school calculus.

- The `check` cell after an exercise tells you whether you are right and, if not, what you confused.
- Stuck? Run `hint("its_name")` in a new cell, and again for a bigger hint.
- Still stuck? `solution("its_name")` shows a worked answer, and why it works.
- Coming back to a lesson? Click where you stopped, and choose Run > Run All Above Selected Cell.

To bring the table up to date, save your lessons and run the next cell.
"""
_REFRESH = "from bayes_course.learner.start_page import show_progress\n\nshow_progress()"
_PRACTISE = "from coursekit import practice\n\npractice()"


def _link(label: str, path: Path) -> str:
    return f"[{label}]({quote(f'{path.parent.name}/{path.name}')})"


def _own_file(progress: Progress) -> Path:
    return progress.folder / f"{progress.lesson.notebook}.ipynb"


def _lesson_link(progress: Progress) -> str:
    """Always to the lesson's own file: any other may be a backup."""
    name = short_name(progress.lesson.notebook)
    number = f"{name}. " if name.isdecimal() else ""
    return _link(f"{number}{progress.lesson.title}", _own_file(progress))


def _is_done(progress: Progress) -> bool:
    """With all that carries points."""
    return (
        progress.having(SOLVED, progress.required) == progress.required and not progress.unwritten
    )


def _solved(progress: Progress) -> str:
    if progress.path is None:
        if not _own_file(progress).exists():
            return "missing: run `learn` again"
        return f"damaged: run `learn --restore {short_name(progress.lesson.notebook)}`"
    notes = []
    if progress.required:
        notes.append(("✓ " if _is_done(progress) else "") + progress.score(progress.required))
    if progress.unwritten and progress.count(SOLVED):
        notes.append("written question to do")
    counted = [progress.path.name, *progress.choice.borrowed] if progress.count(SOLVED) else []
    if others := [name for name in counted if name != _own_file(progress).name]:
        notes.append("counting " + re.sub(r"[^\w .()-]", "?", ", ".join(others)))
    return ", ".join(notes)


def _next(everything: list[Progress]) -> list[str]:
    unfinished = [progress for progress in everything if not _is_done(progress)]
    if not unfinished:
        if any(p.having(SOLVED, p.optional) != p.optional for p in everything):
            return ["**All that carries points is solved.** Some optional ones are left."]
        return ["**Every exercise is solved.**"]
    lines = [f"**Next: {_lesson_link(unfinished[0])}**"]
    if not any(progress.having(SOLVED, progress.required) for progress in everything):
        before = itertools.takewhile(_is_done, everything)
        lines += [f"Before it, if you need it: {_lesson_link(each)}." for each in before]
    return lines


def _table(everything: list[Progress]) -> str:
    lines = ["| part | lesson | minutes | solved | optional |", "|:--|:--|--:|--:|--:|"]
    for part, lessons in itertools.groupby(everything, key=lambda progress: progress.folder.name):
        heading = f"**{(part.partition('_')[2] or part).replace('_', ' ').capitalize()}**"
        for each in lessons:
            optional = each.score(each.optional) if each.optional else ""
            row = heading, _lesson_link(each), each.lesson.minutes or "", _solved(each), optional
            lines.append(f"| {' | '.join(map(str, row))} |")
            heading = ""
    return "\n".join(lines)


def _to_look_up(folder: Path) -> list[str]:
    """A link to each notebook that is no lesson. A shared one is in every folder."""
    links: dict[str, str] = {}
    for blank in blanks(folder):
        if blank.mine.suffix == ".ipynb" and not blank.is_lesson and blank.name not in links:
            notebook = editions.read(blank.path)
            title = cells.title(notebook.cells if notebook else [], blank.mine.stem)
            links[blank.name] = f"To look something up: {_link(title, blank.mine)}."
    return list(links.values())


def course_map(folder: Path) -> str:
    names = sorted((kit.parent.name for kit in folder.glob("*/coursekit")), key=assignment_order)
    folders = [folder / name for name in names]
    everything = check_folders(folders, remember=True)
    due, strengths = practice_summary(folder, date.today())
    top = [*_next(everything), due, *_to_look_up(folder), offer(on_offer(folder))]
    return "\n\n".join(filter(None, [*top, _table(everything), strengths]))


def show_progress() -> None:
    table = course_map(Path.cwd())
    show(markdown(table))


def write_start_page(folder: Path) -> None:
    """Only the table is renewed, in case the learner keeps notes on this page."""
    page = folder / NAME
    unrun: dict[str, Any] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    notebook: dict[str, Any] = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [
            {"id": "welcome", "cell_type": "markdown", "metadata": {}, "source": _WELCOME},
            {"id": "progress", "source": _REFRESH, **unrun},
            {"id": "practice", "source": _PRACTISE, **unrun},
        ],
    }
    try:
        kept = json.loads(page.read_bytes()) if page.exists() else notebook
    except ValueError:
        raise CourseError(f"{page} is damaged. Delete it, and run this again.") from None
    table = course_map(folder)
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/markdown": table}}
    for cell in kept["cells"]:
        shown = [
            "".join(o.get("data", {}).get("text/markdown", "")) for o in cell.get("outputs", [])
        ]
        # A tab may have outlived its server, and would complain of a needless change.
        if cell.get("id") == "progress" and shown != [table]:
            cell |= {"outputs": [output], "execution_count": None}
            write_whole(page, json.dumps(kept, indent=1))
