"""Making one notebook of a student's several copies of it, so that no answer is passed over."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from ..lesson import Lesson, Role, squeezed
from . import code
from .matching import Match, Placed, match
from .reading import Cell, Notebook
from .recognising import Copy

_MOST_TIED = 9
_CHECKPOINTS = ".ipynb_checkpoints/"
# Comparing copies costs the square of their number. Past this many, the least whole are left out.
_MOST_COPIES = 40


@dataclass(frozen=True)
class ChosenVersion:
    """`main` is the copy that counts, or None if there is none.

    `borrowed` has, by file, the ids of the answers that it lacked and took from another copy.
    `passed_over` has the other files that were handed in with other answers. `tied` are the
    choices that start from one of those, since opening or copying an old file makes it look later.
    """

    main: Notebook | None
    found: Match
    borrowed: dict[str, list[str]]
    passed_over: list[str]
    tied: list["ChosenVersion"] = field(default_factory=list)


def choose(lesson: Lesson, copies: list[Copy]) -> ChosenVersion:
    if not copies:
        return ChosenVersion(None, match(lesson, []), {}, [])
    copies = sorted(copies, key=lambda c: (c.notebook.file.rank, -c.evidence))[:_MOST_COPIES]
    pairs = [(copy, match(lesson, copy.notebook.cells)) for copy in copies]
    if len(pairs) == 1:
        return _combined(pairs)
    ranked = sorted(pairs, key=lambda pair: _preference(pair, pairs), reverse=True)
    best, *others = ranked
    tied = [
        pair
        for pair in others[:_MOST_TIED]
        if _preference(pair, pairs)[0] == _preference(best, pairs)[0] and _differs(pair[1], best[1])
    ]
    versions = [
        _combined([pair, *(other for other in ranked if other is not pair)]) for pair in tied
    ]
    return replace(_combined(ranked), tied=versions)


def _combined(ranked: list[tuple[Copy, Match]]) -> ChosenVersion:
    """The first copy, with the answers that only the others have."""
    (main, found), *others = ranked
    borrowed, passed_over = {}, []
    for copy, other in others:
        file = copy.notebook.file
        if file.rank == 0 and 4 * copy.evidence >= main.evidence and _differs(other, found):
            passed_over.append(file.path)
        if lacking := other.attempts.keys() - found.attempts.keys():
            found = match(found.lesson, _filled_in(found, other, lacking))
            if gained := sorted(lacking & found.attempts.keys()):
                borrowed[file.path] = [found.parts[part].id for part in gained]
    return ChosenVersion(main.notebook, found, borrowed, passed_over)


def _differs(one: Match, other: Match) -> bool:
    """Whether they answer any one exercise in two ways."""
    both = one.attempts.keys() & other.attempts.keys()
    return any(squeezed(one.answer(part)) != squeezed(other.answer(part)) for part in both)


def _preference(pair: tuple[Copy, Match], pairs: list[tuple[Copy, Match]]) -> tuple[Any, ...]:
    """The latest, except that no blank copy, scrap or stale backup replaces the student's work."""
    copy, found = pair
    file = copy.notebook.file
    is_whole = 4 * copy.evidence >= max(each.evidence for each, _ in pairs)
    peers = [(each, other) for each, other in pairs if each.notebook.file.rank == file.rank]
    is_current = not any(_is_backup_of(found, other) for _, other in peers)
    # Files that were unpacked together have times that mean nothing. Then the one with more
    # answers is the later, or else "(2)" is later than "(1)".
    newest = max(each.notebook.file.modified for each, _ in peers)
    time = newest if newest - file.modified < 1 else file.modified
    number = re.search(r"[-(](\d{1,3})\)?$", PurePosixPath(file.path).stem)
    lateness = time, len(found.attempts), int(number[1]) if number else 0
    # A checkpoint can be far older than what an earlier attempt handed in.
    behind = (each.notebook.file for each, other in pairs if other.attempts)
    is_stale = _CHECKPOINTS in file.path and any(
        each.rank > file.rank and each.modified >= file.modified and _CHECKPOINTS not in each.path
        for each in behind
    )
    standing = bool(found.attempts), is_whole, not is_stale, -file.rank
    return standing, is_current, lateness, file.path


def _is_backup_of(early: Match, late: Match) -> bool:
    """An open backup autosaves, so its time says nothing. It has fewer answers, mostly the same."""
    if not early.attempts.keys() < late.attempts.keys():
        return False
    same = sum(squeezed(early.answer(p)) == squeezed(late.answer(p)) for p in early.attempts)
    return 2 * same >= len(early.attempts)


def _filled_in(main: Match, other: Match, lacking: set[int]) -> list[Cell]:
    """The main copy's cells, with the other's `lacking` answers and its helpers in their places."""

    def defines(placed: Placed) -> frozenset[str]:
        return code.read(placed.source).defines if placed.is_code else frozenset()

    taken = {name for placed in main.cells if placed.changed for name in defines(placed)}

    def wanted(placed: Placed) -> list[Cell]:
        if placed.answers and lacking.issuperset(placed.answers):
            part = other.parts[placed.answers[0]]
            # Text was known for an answer only by its neighbours, which it now leaves.
            is_text = part.role == Role.WRITTEN and len(placed.answers) == 1
            return [replace(placed.cell, grade_id=part.id) if is_text else placed.cell]
        if not placed.changed or not defines(placed):
            return []
        if placed.part is None and taken.isdisjoint(defines(placed)):
            return [placed.cell]
        # The rest of this cell would replace something in the main copy.
        definitions = code.read(placed.source).definitions
        return [Cell(True, source) for name, source in definitions.items() if name not in taken]

    ours = ((at, p.cell) for at, p in _positions(main) if not _is_blank_of(p, lacking))
    theirs = ((at, cell) for at, placed in _positions(other) for cell in wanted(placed))
    return [cell for _, cell in heapq.merge(theirs, ours, key=lambda pair: pair[0])]


def _is_blank_of(placed: Placed, parts: set[int]) -> bool:
    return placed.part in parts and not placed.changed


def _positions(found: Match) -> Iterator[tuple[float, Placed]]:
    """Each cell with its place in the lesson. An added one comes just after the cell above it."""
    position = -1.0
    for placed in found.cells:
        if placed.part is None:
            yield min(placed.answers, default=position + 0.5), placed
            continue
        if found.parts[placed.part].role != Role.TEST or placed.part == position + 1:
            position = placed.part  # a test that was moved says nothing of the place
        yield position, placed
