"""Which of the lesson's cells each of a student's cells stands for, and which are answers."""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from ..lesson import Lesson, Part, Role, squeezed
from . import code
from .reading import Cell

_SENTENCE = re.compile(r"(?: [\w'%]{1,30}[,.;:]?){8}")


@dataclass(eq=False)
class Placed:
    """One of the student's cells, with what `match` has found out about it.

    `part` is the index of the lesson's cell that it stands for, or None if the student added it.
    It is `changed` unless it is as handed out. `answers` lists the parts that it is an attempt at.
    """

    cell: Cell
    index: int
    part: int | None
    changed: bool
    is_code: bool
    answers: list[int] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.cell.source


@dataclass(frozen=True)
class Match:
    lesson: Lesson
    cells: list[Placed]

    @property
    def parts(self) -> list[Part]:
        return self.lesson.parts

    @cached_property
    def attempts(self) -> dict[int, list[Placed]]:
        """The cells that answer each part. A part that was left blank is not there."""
        return _attempts(self.cells)

    @property
    def blank(self) -> list[Part]:
        """The answer cells that have no attempt."""
        answers = (Role.ANSWER, Role.WRITTEN)
        return [p for i, p in enumerate(self.parts) if p.role in answers and i not in self.attempts]

    def copies(self, part: int) -> list[Placed]:
        return self._by_part.get(part, [])

    @cached_property
    def _by_part(self) -> dict[int | None, list[Placed]]:
        by_part = defaultdict(list)
        for placed in self.cells:
            by_part[placed.part].append(placed)
        return by_part

    def answer(self, part: int) -> str:
        """The text of an answer, wherever the student put it."""
        return "\n\n".join(dict.fromkeys(placed.source for placed in self.attempts.get(part, ())))


def match(lesson: Lesson, student: list[Cell]) -> Match:
    parts = lesson.parts
    cells = _place_by_label(parts, student)
    _mend_cell_types(parts, cells)
    _restore_code_from_text(parts, cells)
    _place_retyped_tests(parts, cells)
    _find_answers(parts, cells)
    _settle_first_attempts(parts, cells)
    _find_answers_by_position(parts, cells)
    _find_answers_further_down(parts, cells)
    return Match(lesson, cells)


def _attempts(cells: list[Placed]) -> dict[int, list[Placed]]:
    attempts = defaultdict(list)
    for placed in cells:
        for part in placed.answers:
            attempts[part].append(placed)
    return dict(attempts)


def _place_by_label(parts: list[Part], student: list[Cell]) -> list[Placed]:
    """By nbgrader's id, else by the cell's own id, else by its text."""
    by_grade_id = {part.id: index for index, part in enumerate(parts) if part.id}
    by_cell_id = {part.cell_id: index for index, part in enumerate(parts) if part.cell_id}
    by_text = defaultdict(list)
    for index, part in enumerate(parts):
        by_text[part.squeezed].append(index)
    cells: list[Placed] = []
    last = -1
    for cell in student:
        text = squeezed(cell.source)
        found = by_grade_id.get(cell.grade_id, by_cell_id.get(cell.cell_id))
        if found is None and text and text in by_text:
            found = next((index for index in by_text[text] if index > last), by_text[text][-1])
        changed = found is None or text != parts[found].squeezed
        if found is not None and changed and parts[found].role == Role.TEXT:
            found = None  # text that was written over may hold an answer
        if found is not None:
            last = found
        cells.append(Placed(cell, len(cells), found, changed, cell.is_code))
    return cells


def _mend_cell_types(parts: list[Part], cells: list[Placed]) -> None:
    """A slip of the keyboard changes a cell's type, but not what it is."""
    with_live_code = {placed.part for placed in cells if placed.is_code and placed.changed}
    for placed in cells:
        if placed.part is None:
            continue
        part = parts[placed.part]
        if part.role == Role.ANSWER and not placed.is_code and placed.part in with_live_code:
            placed.part = None  # an old attempt, turned into text so that it would not run
        else:
            placed.is_code = part.is_code


def _restore_code_from_text(parts: list[Part], cells: list[Placed]) -> None:
    """An unlabelled text cell is an answer after all, unless code by then defines the same."""
    lacking = {name for part in parts for name in part.names}
    for changed, group in itertools.groupby(cells, key=lambda placed: placed.changed):
        stretch = list(group) if changed else []
        for placed in stretch:
            if placed.is_code:
                lacking -= code.read(placed.source).defines
        for placed in stretch:
            if placed.part is None and lacking & code.seems_to_define(placed.source):
                placed.is_code = placed.is_code or code.read(placed.source).parses


def _place_retyped_tests(parts: list[Part], cells: list[Placed]) -> None:
    """An added cell that calls `check` stands for that test, if the test itself is gone."""
    present = {placed.part for placed in cells}
    gone = {p.exercise: index for index, p in enumerate(parts) if index not in present}
    for placed in cells:
        if placed.part is None and placed.is_code:
            names = [name for name in code.checked(placed.source) if name in gone]
            if names:
                placed.part = gone.pop(names[0])


def _find_answers(parts: list[Part], cells: list[Placed]) -> None:
    """An attempt is a changed answer cell, or any changed cell that defines the answer's name."""
    by_name = {name: index for index, part in enumerate(parts) for name in part.names}
    only_helpers: dict[int, Placed] = {}
    for placed in cells:
        if not placed.changed or not placed.source.strip():
            continue
        if placed.is_code:
            defined = code.read(placed.source).defines
            placed.answers = sorted({by_name[name] for name in defined if name in by_name})
        if placed.part is None or placed.part in placed.answers:
            continue
        part = parts[placed.part]
        if part.role == Role.WRITTEN:
            placed.answers.append(placed.part)
        elif part.role == Role.ANSWER:
            written = code.read(placed.source)
            # Comments alone may be an answer for a person to read, but not for a test to run.
            is_marked_by_hand = part.points is not None
            if is_marked_by_hand or not written.parses or not (written.is_blank or written.defines):
                placed.answers.append(placed.part)
            elif written.defines:
                only_helpers.setdefault(placed.part, placed)
    answered = _attempts(cells)
    for index, placed in only_helpers.items():
        if index not in answered:  # not elsewhere either, so this is it
            placed.answers.append(index)


def _settle_first_attempts(parts: list[Part], cells: list[Placed]) -> None:
    present = {placed.part for placed in cells}
    for index, attempts in _attempts(cells).items():
        # Before the `def`, a variable of the same name is scratch work and no attempt.
        heading = f"def {parts[index].id}("
        first = next((placed for placed in attempts if heading in placed.source), attempts[0])
        for scratch in attempts[: attempts.index(first)]:
            scratch.answers.remove(index)
        if first.part is None and index not in present:
            first.part = index


def _find_answers_by_position(parts: list[Part], cells: list[Placed]) -> None:
    """An answer that defines no name is, or goes on in, what the student added where it belongs."""
    attempts = _attempts(cells)
    for index, part in enumerate(parts):
        if part.role == Role.WRITTEN:
            added = _rest_of_written_answer(index, attempts.get(index), parts, cells)
        elif part.role == Role.ANSWER and not part.names and index not in attempts:
            added = [placed for placed in _added_around(index, cells) if placed.is_code]
        else:
            continue
        for placed in added:
            if not placed.answers and placed.source.strip():
                placed.answers.append(index)


def _find_answers_further_down(parts: list[Part], cells: list[Placed]) -> None:
    """A name that the lesson defines twice tells of an answer only below that answer's blank."""
    attempts = _attempts(cells)
    blanks = [(p, p.part) for p in cells if p.part is not None and p.part not in attempts]
    for blank, index in reversed(blanks):  # the nearest one above has the first claim
        part = parts[index]
        if part.role != Role.ANSWER or part.names:
            continue
        names = code.seems_to_define(part.text) | {part.id}
        for placed in cells[blank.index + 1 :]:
            is_free = placed.changed and placed.is_code and not placed.answers
            if is_free and names & code.read(placed.source).defines:
                placed.answers.append(index)


def _rest_of_written_answer(
    index: int, attempts: list[Placed] | None, parts: list[Part], cells: list[Placed]
) -> list[Placed]:
    added = _added_around(index, cells)
    # The lesson's own prose differs in a notebook from an earlier release, and is no answer.
    ours = {part.cell_id for part in parts if part.cell_id}
    if attempts:
        after = (p for p in added if p.index > attempts[0].index and p.cell.cell_id not in ours)
        return list(filter(_is_prose, after))
    # A new cell is code, so people print their answer, or put it in a string.
    around = [placed for placed in added if _is_prose(placed) or _SENTENCE.search(placed.source)]
    if around or any(part.role == Role.WRITTEN for part in parts[index + 1 :]):
        return around
    # With nothing in its place, any text that the student added further down may be it.
    start = next((placed.index for placed in cells if placed.part == index), len(cells))
    below = (p for p in cells[start:] if p.part is None and p.cell.cell_id not in ours)
    return [placed for placed in below if not placed.is_code or _SENTENCE.search(placed.source)]


def _is_prose(placed: Placed) -> bool:
    if not placed.is_code:
        return True
    written = code.read(placed.source)
    return written.is_blank or not written.parses


def _added_around(part: int, cells: list[Placed]) -> list[Placed]:
    """The student's own cells in the gaps where `part` is or should be."""
    added: list[Placed] = []
    gap: list[Placed] = []
    above = -1
    for placed in cells:
        if placed.part is None:
            gap.append(placed)
            continue
        if above == part or above < part <= placed.part:
            added += gap
        gap, above = [], placed.part
    return added + gap if above <= part else added
