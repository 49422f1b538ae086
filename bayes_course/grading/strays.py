"""What a student wrote anywhere in a hand-in, which may be an answer that went astray."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from coursekit.lesson import Part, Role, squeezed
from coursekit.running import code
from coursekit.running.choosing import ChosenVersion
from coursekit.running.matching import Match, match
from coursekit.running.reading import Cell, File
from coursekit.running.recognising import text_mark

from .decoding import text_of
from .frozen import Frozen
from .handin import CHECKPOINTS
from .sorting import Sorted, unused
from .unread import FEW_WORDS, is_document, is_prose

# Code is expected to have comments, so it takes more words to tell one from an answer.
_WORDS_IN_CODE = 15
_COMMENTS_OR_STRING = re.compile(
    r"""(?:#.*\s*)+|(?s:'''.*?'''|\"\"\".*?\"\"\")|(?:(?:"[^"\n]*"|'[^'\n]*')\s*)+"""
)


@dataclass(frozen=True)
class Passage:
    file: File
    cell: Cell
    is_among_code: bool = False


@dataclass(frozen=True)
class Rival:
    """Other answers to the exercises with these `names`, in a file that is not graded.

    `version` is the graded notebook with them below it, or None if they are no code that can run.
    """

    file: File
    names: set[str]
    passes: list[str]
    version: ChosenVersion | None


@dataclass(frozen=True)
class Strays:
    """Each part is worked out only when it is asked for."""

    release: Frozen
    files: Sorted
    choices: list[ChosenVersion]

    @cached_property
    def _cells(self) -> list[tuple[File, list[Cell], list[str]]]:
        """Each file, its cells that are not as handed out, and its passes. A text is one cell."""
        found = []
        ours = (s for s in self.release.signatures if s.assignment == self.release.assignment)
        marks = {""}.union(*(signature.marks for signature in ours))
        for notebook in self.files.notebooks:
            own = [c for c in notebook.cells if text_mark(c) not in marks]
            found.append((notebook.file, own, list(notebook.passes)))
        for file in self.files.texts:
            is_script = file.path.lower().endswith(".py")
            if is_script or unused([file], self.choices):  # or it is data
                found.append((file, [Cell(is_script, text_of(file.content))], []))
        return found

    def own_text(self, source: str) -> str:
        lines = (line for line in source.splitlines() if squeezed(line) not in self.release.lines)
        return "\n".join(lines)

    def for_markers_of(self, choice: ChosenVersion) -> list[Passage]:
        """A blank may be answered anywhere. An answer may be corrected in text outside its cell."""
        if barely_answered(choice.found):
            return self.prose
        if not (choice.main and written_answers(choice.found)):
            return []
        beside = (file for file in self.files.foreign if file.rank == 0)
        paths = {file.path for file in (choice.main.file, *beside)}
        return [p for p in self.prose if p.file.path in paths and not p.is_among_code]

    @cached_property
    def prose(self) -> list[Passage]:
        """Each text, comment or string of more than a few words that no written answer has."""
        written = {part.id for c in self.choices for part in c.found.parts if is_by_hand(part)}
        seen = {
            squeezed(placed.source)
            for choice in self.choices
            for index, attempts in choice.found.attempts.items()
            for placed in attempts
            if choice.found.parts[index].id in written
        }
        # "Same as before" points to that answer's cell in an earlier attempt.
        written -= {c.found.parts[i].id for c in self.choices for i in barely_answered(c.found)}
        found = []
        for file, cells, _ in self._cells:
            if is_document(file):
                continue  # it is named to the marker, who opens it
            for cell in (cell for cell in cells if cell.grade_id not in written):
                for text in _passages(cell, self.own_text(cell.source)):
                    if squeezed(cell.source) not in seen and squeezed(text) not in seen:
                        seen.add(squeezed(text))
                        shown = Cell(False, text, attachments=cell.attachments)
                        found.append(Passage(file, shown, _is_code(cell)))
        return found

    @cached_property
    def remarks(self) -> list[Passage]:
        """The student's text, however short, and each cell of code that defines nothing."""
        return [
            Passage(file, Cell(False, own))
            for file, cells, _ in self._cells
            for cell in cells
            if not cell.is_code or not code.read(cell.source).defines or not _runs(cell.source)
            if f"{CHECKPOINTS}/" not in file.path and (own := self.own_text(cell.source))
        ]

    def rivals(self, choice: ChosenVersion) -> list[Rival]:
        """A checkpoint, or a version in an earlier attempt, is none: the student replaced it.

        But one with answers that the latest lacks may be the final version, and the latest a draft.
        """
        if choice.main is None:
            return []
        lesson, main = choice.found.lesson, choice.main.file
        copies = self.files.copies[lesson.notebook]
        most = max(copy.evidence for copy in copies)
        replaced = {
            copy.notebook.file.path
            for copy in copies
            if copy.notebook.file.rank > main.rank and 4 * copy.evidence >= most
        }.difference(choice.borrowed)
        wanted = {name for part in lesson.parts for name in part.names}
        cells_run = (p for each in (choice, *choice.tied) for p in each.found.cells if p.is_code)
        graded = {placed.source for placed in cells_run}
        found = []
        for file, cells, passes in self._cells:
            if file.path in replaced or f"{CHECKPOINTS}/" in file.path:
                continue
            new = [cell for cell in cells if cell.source not in graded]
            if not any(wanted & code.seems_to_define(cell.source) for cell in new):
                continue
            defining = {cell.source: self._redefined(cell, choice.found) for cell in new}
            if names := {n for c in new if _runs(c.source) for n in defining[c.source]}:
                below = [Cell(True, c.source) for c in new if c.is_code or defining[c.source]]
                whole = match(lesson, [placed.cell for placed in choice.found.cells] + below)
                found.append(Rival(file, names, passes, replace(choice, found=whole, tied=[])))
            # A slip in scratch code is no answer, but a page of text may have one in it.
            pages = (c for c in new if not c.is_code and not _runs(c.source))
            if names := {name for cell in pages for name in defining[cell.source]}:
                found.append(Rival(file, names, passes, None))
        return found

    def _redefined(self, cell: Cell, graded: Match) -> set[str]:
        """The answers' names that it defines, unless it is our code or a printout of the graded."""
        defined, found = code.seems_to_define(cell.source), set()
        for index, part in enumerate(graded.parts if defined else ()):
            for name in defined.intersection(part.names):
                if _runs(cell.source):
                    text = code.read(cell.source).definitions.get(name, cell.source)
                    is_known = bool(cell.grade_id) and not self.own_text(text)
                else:
                    is_known = squeezed(graded.answer(index) or part.text) in squeezed(cell.source)
                found |= set() if is_known else {name}
        return found


def is_by_hand(part: Part) -> bool:
    return part.points is not None and part.role != Role.TEST


def written_answers(found: Match) -> list[int]:
    return [i for i, part in enumerate(found.parts) if part.role != Role.TEXT and is_by_hand(part)]


def barely_answered(found: Match) -> list[int]:
    """The written answers that are blank, or have only a few words, such as "See my file"."""
    return [index for index in written_answers(found) if not is_prose(found.answer(index))]


def _runs(source: str) -> bool:
    return code.read(source).parses


def _is_code(cell: Cell) -> bool:
    """By what it holds, whatever its type."""
    read = code.read(cell.source)
    is_code = (read.parses or read.defines) if cell.is_code else (read.parses and read.defines)
    return bool(is_code) and not cell.source.startswith("%%markdown")


def _passages(cell: Cell, own: str) -> list[str]:
    if not _is_code(cell):
        return [own] if is_prose(own) or (own and cell.attachments) else []
    # With no code around them, they are no comments on code.
    least = (
        _WORDS_IN_CODE if len(_COMMENTS_OR_STRING.sub("", cell.source).split()) > 2 else FEW_WORDS
    )
    return [text.strip() for text in _COMMENTS_OR_STRING.findall(own) if is_prose(text, least)]
