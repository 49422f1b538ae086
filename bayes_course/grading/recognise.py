"""Which of the course's notebooks each file is, judged by its content and not by its name."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from .. import cells
from ..cells import Cell
from ..limits import Limits
from .code import seems_to_define
from .handin import HandIn
from .student_notebook import StudentNotebook, Unreadable, read_notebook

# Files with these endings were meant as the work itself, so the student is told if they are not.
_MEANT_AS_WORK = (".ipynb", ".py", ".html", ".htm", ".pdf", ".docx", ".rar", ".7z", ".gz")


@dataclass(frozen=True)
class Signature:
    """What a copy of a notebook may still have: its cells' text and ids, and its answers' names."""

    assignment: str
    notebook: str
    marks: frozenset[int | str]
    answers: frozenset[str]


@dataclass(frozen=True)
class Copy:
    """A file that is one of the notebooks, and how much of that notebook it has."""

    notebook: StudentNotebook
    evidence: int


def squeezed(source: str) -> str:
    return "".join(source.split())


def _marks(labelled: Iterable[tuple[str, str, str]]) -> frozenset[int | str]:
    found: set[int | str] = set()
    for source, grade_id, cell_id in labelled:
        found |= {zlib.crc32(squeezed(source).encode()), grade_id, cell_id}
    return frozenset(found - {0, ""})


def signature(assignment: str, notebook: str, source: list[Cell]) -> Signature:
    answers = [cell for cell in source if cells.marks(cell).get("solution")]
    names = {name for cell in answers for name in seems_to_define(cells.text(cell))}
    labelled = ((cells.text(c), cells.grade_id(c), c.get("id", "")) for c in source)
    ids = set(map(cells.grade_id, answers))
    return Signature(assignment, notebook, _marks(labelled), frozenset(names | ids))


def _identify(
    notebook: StudentNotebook, assignment: str, signatures: list[Signature]
) -> tuple[Signature, int] | None:
    """The best fit, with the amount of evidence for it."""
    marks = _marks((c.source, c.grade_id, c.cell_id) for c in notebook.cells)
    answers = {name for c in notebook.cells if c.is_code for name in seems_to_define(c.source)}
    answers |= {cell.grade_id for cell in notebook.cells}
    stem = PurePosixPath(notebook.file.path).stem

    def evidence(known: Signature) -> int:
        shared, answered = len(marks & known.marks), len(answers & known.answers)
        # Lessons share their first code cell and some ids, so a few marks alone prove nothing.
        enough = answered or shared >= len(known.marks) / 4
        return shared + 2 * answered if enough else 0

    def preference(known: Signature) -> tuple[float, bool]:
        # An assignment that was copied from another has much the same notebooks.
        weight = 1.5 if known.assignment == assignment else 1
        return weight * evidence(known), known.notebook == stem

    best = max(signatures, key=preference)
    return (best, evidence(best)) if evidence(best) else None


def recognise(
    handin: HandIn, assignment: str, signatures: list[Signature], limits: Limits
) -> tuple[dict[str, list[Copy]], list[str]]:
    """The copies of each notebook, and a sentence on each file that is none."""
    found: dict[str, list[Copy]] = defaultdict(list)
    problems = []
    for file in handin.files:
        try:
            notebook = read_notebook(file, limits)
        except Unreadable as cause:
            if file.path.lower().endswith(_MEANT_AS_WORK):
                problems.append(f"{file.path} {cause}.")
            continue
        match _identify(notebook, assignment, signatures):
            case None:
                problems.append(f"{file.path} has none of this assignment's cells.")
            case (known, _) if known.assignment != assignment:
                problems.append(f"{file.path} is {known.notebook} of {known.assignment}.")
            case (known, evidence):
                found[known.notebook].append(Copy(notebook, evidence))
    return dict(found), problems
