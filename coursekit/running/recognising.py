"""Which of the course's notebooks a file is, judged by its content and not by its name."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from ..lesson import Lesson, Role, squeezed
from .code import seems_to_define
from .reading import Cell, Notebook


@dataclass(frozen=True)
class Signature:
    """What a copy of a notebook may still have: its cells' text and ids, and its answers' names."""

    assignment: str
    notebook: str
    marks: list[str]
    answers: list[str]
    exercises: list[str]

    @cached_property
    def mark_set(self) -> frozenset[str]:
        return frozenset(self.marks)


@dataclass(frozen=True)
class Copy:
    """A file, or the part of one, that is a copy of a notebook. `evidence` is how much it has."""

    of: Signature
    notebook: Notebook
    evidence: int


def text_mark(cell: Cell) -> str:
    text = squeezed(cell.source)
    return text and str(zlib.crc32(text.encode()))


def _marks(cell: Cell) -> set[str]:
    return {cell.grade_id, cell.cell_id, text_mark(cell)} - {""}


def signature(
    assignment: str,
    notebook: str,
    cells: Iterable[Cell],
    answers: Iterable[str],
    exercises: Iterable[str] = (),
) -> Signature:
    marks = {mark for cell in cells for mark in _marks(cell)}
    return Signature(assignment, notebook, sorted(marks), sorted(set(answers)), sorted(exercises))


def lesson_signature(assignment: str, lesson: Lesson) -> Signature:
    cells = [Cell(part.is_code, part.text, part.id, part.cell_id) for part in lesson.parts]
    answers = [part for part in lesson.parts if part.role in (Role.ANSWER, Role.WRITTEN)]
    names = [name for part in answers for name in (part.id, *part.names)]
    return signature(assignment, lesson.notebook, cells, names, lesson.checks)


def _defined(cells: Iterable[Cell]) -> set[str]:
    return {name for cell in cells if cell.is_code for name in seems_to_define(cell.source)}


def _evidence(known: Signature, marks: set[str], names: set[str], is_expected: bool = True) -> int:
    shared, answered = len(marks & known.mark_set), len(names.intersection(known.answers))
    # Lessons share their first code cell and some ids, so a few marks alone prove nothing.
    # One answer is worth finding, but any notebook may share a name with another assignment's.
    enough = 1 if is_expected else max(2, len(known.answers) / 4)
    if answered >= enough or shared >= len(known.marks) / 4:
        return shared + 2 * answered
    return 0


def recognise(notebook: Notebook, assignment: str, signatures: list[Signature]) -> list[Copy]:
    """The notebook that the file fits best, then any others of the assignment merged into it."""
    marks = [_marks(cell) for cell in notebook.cells]
    every_mark = set().union(*marks)
    names = _defined(notebook.cells) | {cell.grade_id for cell in notebook.cells}
    stem = PurePosixPath(notebook.file.path).stem

    def evidence_for(known: Signature) -> int:
        return _evidence(known, every_mark, names, known.assignment == assignment)

    def preference(known: Signature) -> tuple[float, bool]:
        # An assignment that was copied from another has much the same notebooks.
        weight = 1.5 if known.assignment == assignment else 1
        return weight * evidence_for(known), known.notebook == stem

    best = max(signatures, key=preference)
    if not (evidence := evidence_for(best)):
        return []
    # A lesson's own cells may supply an earlier one's function. That is no answer to it.
    foreign = [c for c, m in zip(notebook.cells, marks, strict=True) if not _is_of(best, c, m)]
    defined, labels = _defined(foreign), {cell.grade_id for cell in foreign}
    merged = [
        known
        for known in signatures
        if known.assignment == assignment and known is not best
        if defined.intersection(known.exercises) or labels.intersection(known.answers)
    ]
    if not merged:
        return [Copy(best, notebook, evidence)]
    return [_piece(known, [best, *merged], notebook, marks) for known in (best, *merged)]


def _is_of(known: Signature, cell: Cell, marks: set[str]) -> bool:
    """Lessons reuse ids such as `setup`, so only an answer's id counts."""
    return cell.grade_id in known.answers or not known.mark_set.isdisjoint(marks - {cell.grade_id})


def _piece(
    known: Signature, held: list[Signature], notebook: Notebook, marks: list[set[str]]
) -> Copy:
    """The file without the other notebooks' cells, but for their functions: it may call those."""
    cells = []
    for cell, its_marks in zip(notebook.cells, marks, strict=True):
        if _is_of(known, cell, its_marks) or not any(_is_of(k, cell, its_marks) for k in held):
            cells.append(cell)
        elif f"def {cell.grade_id}(" in cell.source:
            cells.append(Cell(cell.is_code, cell.source))
    names = _defined(cells) | {cell.grade_id for cell in cells}
    evidence = _evidence(known, set().union(*map(_marks, cells)), names)
    return Copy(known, replace(notebook, cells=cells), evidence)
