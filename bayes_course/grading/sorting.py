"""Sorting a hand-in's files: copies of each notebook, what lay beside them, and all the rest."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from coursekit.running.choosing import ChosenVersion
from coursekit.running.code import UNPARSABLE
from coursekit.running.reading import Empty, File, Notebook, Unreadable, read_notebook
from coursekit.running.recognising import Copy, recognise

from ..limits import Limits
from .frozen import Frozen
from .handin import CHECKPOINTS, HandIn
from .unread import is_document, is_text, is_used, own_part


@dataclass
class Sorted:
    """`problems` has a sentence on each .ipynb that is none of the assignment's notebooks.

    `unread` has one on each notebook that has something in it and cannot be read. `foreign` has
    each file of the student's own, of any attempt, that is none of the notebooks. Of those,
    `others` may hold an answer, `documents` are for a person to open, and `texts` can be searched.
    `notebooks` has every readable one that is not another assignment's.
    """

    copies: dict[str, list[Copy]] = field(default_factory=lambda: defaultdict(list))
    problems: list[str] = field(default_factory=list)
    others: list[File] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    foreign: list[File] = field(default_factory=list)
    documents: list[File] = field(default_factory=list)
    texts: list[File] = field(default_factory=list)
    notebooks: list[Notebook] = field(default_factory=list)

    @property
    def best_rank(self) -> float:
        ranks = (copy.notebook.file.rank for copies in self.copies.values() for copy in copies)
        return min(ranks, default=float("inf"))


def sort_files(handin: HandIn, frozen: Frozen, limits: Limits) -> Sorted:
    found, graded = Sorted(), {template.name for template in frozen.templates}
    for file in handin.files:
        name, problem, is_unread = PurePosixPath(file.path).name, "", False
        try:
            notebook = read_notebook(file, limits)
            copies = recognise(notebook, frozen.assignment, frozen.signatures)
        except Unreadable as cause:
            copies, problem = [], f"{file.path} {cause}."
            is_unread = ".ipynb" in name.lower() and not isinstance(cause, Empty)
        ours = [copy for copy in copies if copy.of.assignment == frozen.assignment]
        if not problem and (ours or not copies):
            found.notebooks.append(notebook)
        for copy in ours:
            if copy.of.notebook in graded:
                found.copies[copy.of.notebook].append(copy)
        if ours or file.content in frozen.files.values():
            continue
        own = replace(file, content=own_part(file, frozen.readme))
        if not own.content and not name.lower().endswith(".ipynb"):
            continue
        found.foreign.append(own)
        found.documents += [own] if is_document(own) else []
        found.texts += [own] if problem and is_text(own) else []
        if is_document(own) or (file.rank == 0 and is_text(own)):
            found.others.append(own)
        if file.rank > 0:
            continue
        if is_unread and name.lower().endswith((".ipynb", ".json", ".txt")):
            found.unread.append(problem)
        if copies:
            problem = f"{file.path} is {copies[0].of.notebook} of {copies[0].of.assignment}."
        if not problem or copies or name.lower().endswith(".ipynb"):
            found.problems.append(problem or f"{file.path} has none of this assignment's cells.")
    return found


def unused(others: list[File], choices: list[ChosenVersion]) -> list[File]:
    """The files that no cell shows, reads or imports."""
    placed = (each for choice in choices for each in choice.found.cells)
    cells = unquote("\n".join(each.source for each in placed if each.changed or each.is_code))
    return [file for file in others if not is_used(file, cells)]


def files_beside(choice: ChosenVersion, handin: HandIn, frozen: Frozen) -> dict[str, bytes]:
    """What lay beside the student's notebook, with the instructor's files put back."""
    if choice.main is None:
        return {}
    folder, rank = PurePosixPath(choice.main.file.path).parent, choice.main.file.rank
    folder = folder.parent if folder.name == CHECKPOINTS else folder
    beside = {
        str(path.relative_to(folder)): file.content
        for file in handin.files
        if file.rank <= rank
        and (path := PurePosixPath(file.path)).is_relative_to(folder)
        and path.suffix.lower() not in (".ipynb", ".zip")
    }
    # Another notebook is there only if this one names it, as in `%run`.
    naming = [p.source for p in choice.found.cells if p.changed and ".ipynb" in p.source]
    for file in sorted(handin.files, key=lambda file: -file.rank) if naming else ():
        name = PurePosixPath(file.path).name
        if name.endswith(".ipynb") and any(name in source for source in naming):
            beside[name] = file.content
    # A helper may lie in another folder, and anything may have come only with an earlier attempt.
    elsewhere = {
        path.name: file.content
        for file in sorted(handin.files, key=lambda file: -file.rank)
        if (path := PurePosixPath(file.path)).suffix.lower() not in (".ipynb", ".zip")
        and (path.suffix == ".py" or file.rank > rank)
    }
    # An LMS or a browser renames a second helpers.py to helpers-1.py or "helpers (1).py".
    renamed = {re.sub(r"(-\d+| ?\(\d+\))(\.\w+)$", r"\2", n): beside[n] for n in sorted(beside)}
    files = elsewhere | renamed | beside
    for name, ours in frozen.files.items():
        if name not in files or name not in frozen.students_own:
            files[name] = _with_additions(name, ours, files.get(name, ours))
    return files


def _with_additions(name: str, ours: bytes, theirs: bytes) -> bytes:
    """As with a given cell, the student's version of a module runs, and then the instructor's."""
    if theirs == ours or not name.endswith(".py"):
        return ours
    both = theirs + b"\n" + ours
    try:
        compile(both, name, "exec")
    except UNPARSABLE:
        return ours
    return both
