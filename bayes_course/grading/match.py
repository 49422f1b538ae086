"""Which of the instructor's cells each of a student's cells stands for."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, replace

from .. import cells
from . import code
from .recognise import squeezed
from .student_notebook import StudentCell
from .template import Part, Role

_PROSE = (Role.TEXT, Role.WRITTEN)


@dataclass(frozen=True)
class Match:
    """Cells and parts are referred to by index.

    `owner` has each cell's part, or None for a cell that the student added. `own` says which
    cells differ from what was handed out. `attempts` has the cells that answer each part.
    """

    parts: list[Part]
    cells: list[StudentCell]
    owner: list[int | None]
    own: list[bool]
    attempts: dict[int, list[int]]

    def copies(self, part: int) -> list[int]:
        return [index for index, owner in enumerate(self.owner) if owner == part]

    def answer(self, part: int) -> str:
        """The text of an answer, wherever the student put it."""
        texts = (self.cells[index].source for index in self.attempts.get(part, ()))
        return "\n\n".join(dict.fromkeys(texts))


def match(parts: list[Part], student: list[StudentCell]) -> Match:
    texts = [squeezed(cells.text(part.released)) for part in parts]
    owner = _by_label(parts, student, texts)
    own = [p is None or squeezed(c.source) != texts[p] for c, p in zip(student, owner, strict=True)]
    # An old attempt that was turned into text beside a live one is meant not to run.
    live = {p for c, p, changed in zip(student, owner, own, strict=True) if c.is_code and changed}
    owner = [
        None if p in live and not c.is_code and parts[p or 0].role is Role.ANSWER else p
        for c, p in zip(student, owner, strict=True)
    ]
    # Otherwise a slip of the keyboard changes a cell's type, but not what it is.
    student = [
        cell if part is None else replace(cell, is_code=parts[part].role not in _PROSE)
        for cell, part in zip(student, owner, strict=True)
    ]
    student = _with_lost_code(parts, student, owner, own)
    found = Match(parts, student, owner, own, defaultdict(list))
    _find_attempts(found)
    _find_by_position(found)
    return found


def _with_lost_code(
    parts: list[Part], student: list[StudentCell], owner: list[int | None], own: list[bool]
) -> list[StudentCell]:
    """An unlabelled text cell is an answer after all, unless code by then defines the same."""
    lacking, restored = {name for part in parts for name in part.names}, list(student)
    for changed, stretch in itertools.groupby(range(len(student)), key=own.__getitem__):
        indices = list(stretch) if changed else []
        for cell in (student[index] for index in indices if student[index].is_code):
            lacking -= code.read(cell.source).defines
        for index in (i for i in indices if owner[i] is None and not student[i].is_code):
            source = student[index].source
            if lacking & code.seems_to_define(source) and code.read(source).parses:
                restored[index] = replace(student[index], is_code=True)
    return restored


def _by_label(parts: list[Part], student: list[StudentCell], texts: list[str]) -> list[int | None]:
    by_grade_id = {part.id: index for index, part in enumerate(parts) if part.id}
    by_cell_id = {part.released.get("id"): index for index, part in enumerate(parts)}
    by_text = defaultdict(list)
    for index, text in enumerate(texts):
        by_text[text].append(index)
    owners: list[int | None] = []
    last = -1
    for cell in student:
        owner = by_grade_id.get(cell.grade_id, by_cell_id.get(cell.cell_id))
        if owner is None and (alike := by_text.get(squeezed(cell.source))):
            owner = next((index for index in alike if index > last), alike[-1])
        elif owner is not None and parts[owner].role is Role.TEXT:
            # Text that was written over may hold an answer, so it counts as the student's.
            owner = owner if squeezed(cell.source) == texts[owner] else None
        owners.append(owner)
        last = last if owner is None else owner
    return owners


def _find_attempts(found: Match) -> None:
    """An attempt is a changed answer cell, or any cell of the student's that defines its name."""
    by_name = {name: index for index, part in enumerate(found.parts) for name in part.names}
    tests = {part.check.name: index for index, part in enumerate(found.parts) if part.check}
    fallback: dict[int, int] = {}
    for index, cell in enumerate(found.cells):
        owner = found.owner[index]
        if not found.own[index] or not cell.source.strip():
            continue
        if not cell.is_code:
            if owner is not None:
                found.attempts[owner].append(index)
            continue
        written = code.read(cell.source)
        answered = {by_name[name] for name in written.defines if name in by_name}
        if owner is not None and found.parts[owner].role is Role.ANSWER:
            # Comments alone may be an answer for a person to read, but not for a test to run.
            by_hand = found.parts[owner].points is not None
            # If it holds only helpers, the answer is elsewhere.
            if by_hand or not (written.is_blank or written.defines) or not written.parses:
                answered.add(owner)
            elif written.defines:
                fallback.setdefault(owner, index)
        for answer in answered:
            found.attempts[answer].append(index)
        if owner is None:
            checked = (tests.get(name) for name in code.checked(cell.source))
            lost = [test for test in checked if test is not None and not found.copies(test)]
            found.owner[index] = lost[0] if lost else None
    for answer, index in fallback.items():
        found.attempts.setdefault(answer, [index])
    for answer, attempts in found.attempts.items():
        # Before the `def`, a variable of the same name is scratch work and no attempt.
        heading = f"def {found.parts[answer].id}("
        first = next((a for a in attempts if heading in found.cells[a].source), attempts[0])
        attempts[:] = [attempt for attempt in attempts if attempt >= first]
        if found.owner[attempts[0]] is None and not found.copies(answer):
            found.owner[attempts[0]] = answer


def _find_by_position(found: Match) -> None:
    """An answer that defines no name is whatever the student added where it belongs."""
    claimed = {index for attempts in found.attempts.values() for index in attempts}
    for index, part in enumerate(found.parts):
        nameless = part.role is Role.WRITTEN or (part.role is Role.ANSWER and not part.names)
        if not nameless or index in found.attempts:
            continue
        for added in _added_around(found, index):
            cell = found.cells[added]
            written = code.read(cell.source) if cell.is_code else None
            is_prose = written is None or written.is_blank or not written.parses
            fits = is_prose if part.role is Role.WRITTEN else cell.is_code
            if fits and added not in claimed and cell.source.strip():
                found.attempts[index].append(added)
                claimed.add(added)


def _added_around(found: Match, part: int) -> list[int]:
    """The student's cells in the gaps where `part` is or should be."""
    added: list[int] = []
    gap: list[int] = []
    before = -1
    for index, owner in enumerate([*found.owner, len(found.parts)]):
        if owner is None:
            gap.append(index)
            continue
        if before <= part <= owner or part == before:
            added += gap
        gap, before = [], owner
    return added
