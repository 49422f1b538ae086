"""A hand-in, or the worked solutions, reduced to what is compared."""

from dataclasses import dataclass, field

from coursekit.lesson import Role
from coursekit.verdict import NOT_ATTEMPTED, WRONG

from ...grading.frozen import Template
from ...grading.results import CellResult, NotebookResult
from . import traits
from .traits import Traits

# A notebook, and the id of an answer's cell.
Exercise = tuple[str, str]


@dataclass(frozen=True)
class Piece:
    """One answer. `forms` include the result of a wrong one."""

    text: str
    is_code: bool
    is_wrong: bool
    forms: frozenset[int]
    phrases: frozenset[int]


@dataclass
class ComparedWork:
    """`names` are the variables that its author made up."""

    author: str
    group: str = ""
    pieces: dict[Exercise, Piece] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)


class Reader:
    """Reads hand-ins of one release, and leaves out the words and names that everyone was given."""

    def __init__(self, templates: list[Template]) -> None:
        self._templates = templates
        parts = [(t.name, part) for t in templates for part in t.lesson.parts]
        self._prose = {(name, part.id) for name, part in parts if part.role == Role.WRITTEN}
        self._phrases = {phrase for _, part in parts for phrase in traits.phrases(part.text)}
        self._names = {part.id for _, part in parts}

    def hand_in(self, author: str, group: str, notebooks: list[NotebookResult]) -> ComparedWork:
        work = ComparedWork(author, group)
        for notebook in notebooks:
            for cell in notebook.cells:
                if _is_compared(cell):
                    self._add(work, (notebook.name, cell.answer_id), cell.answer, _failure(cell))
        return work

    def solutions(self) -> ComparedWork:
        work = ComparedWork("the solutions")
        for template in self._templates:
            for cell_id, text in template.worked.items():
                self._add(work, (template.name, cell_id), text, None)
        return work

    def _add(self, work: ComparedWork, exercise: Exercise, text: str, failure: str | None) -> None:
        is_code = exercise not in self._prose
        found = traits.of_code(text) if is_code else Traits(phrases=traits.phrases(text))
        forms = frozenset([*found.forms, traits.number(failure)] if failure else found.forms)
        phrases = found.phrases - self._phrases
        work.pieces[exercise] = Piece(text, is_code, failure is not None, forms, phrases)
        work.names |= found.names - self._names


def _is_compared(cell: CellResult) -> bool:
    """A quiz has each student's own numbers, and the grader flags an answer to someone else's."""
    verdict = cell.verdict
    is_left_out = verdict and (verdict.status == NOT_ATTEMPTED or verdict.question)
    return bool(cell.answer) and not is_left_out


def _failure(cell: CellResult) -> str | None:
    """What a wrong answer returned, if that is known. None for any other answer."""
    verdict = cell.verdict
    if verdict is None or verdict.status != WRONG:
        return None
    return f"{verdict.inputs} -> {verdict.got}" if verdict.got else ""
