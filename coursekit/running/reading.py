"""Reading a file as a notebook, however its editor saved it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..pictures import as_attachments
from ..quiz import WELL_FORMED
from ..verdict import PASSES, RIGHT

# In a released notebook's metadata: its name, the id of its release, and all notebooks in that.
RELEASE = "course_release"
_NUMBER = r"(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)"
_A_PASS = re.compile(
    rf"^(\w+): (?:{re.escape(RIGHT)}|{PASSES}|{WELL_FORMED.rstrip(': ')}(?:: {_NUMBER})?)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class File:
    """`rank` is 0 for what was handed in, and higher for each fallback behind it."""

    path: str
    content: bytes
    modified: float = 0.0
    rank: int = 0


@dataclass(frozen=True)
class Sizes:
    """The most that a notebook may hold."""

    json_depth: int = 100
    cells: int = 2_000
    cell_characters: int = 200_000
    notebook_characters: int = 2_000_000


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    grade_id: str = ""
    cell_id: str = ""
    attachments: Any = None
    # As saved, or None if it was never run. They are no part of what a cell is.
    outputs: Any = field(default=None, repr=False, compare=False)

    @property
    def shows_an_error(self) -> bool:
        outputs = self.outputs if isinstance(self.outputs, list) else ()
        return any(_dig(output, "output_type") == "error" for output in outputs)


@dataclass(frozen=True)
class Notebook:
    """`passes` has each exercise that a saved `check` accepted, with a quiz answer's numbers."""

    file: File
    cells: list[Cell]
    kernel: str
    release: dict[str, Any] = field(default_factory=dict)
    passes: dict[str, list[float]] = field(default_factory=dict)


class Unreadable(Exception):
    """The message completes a sentence that begins with the file's name."""


class Empty(Unreadable):
    """There is no work in it."""


def printable(text: str) -> str:
    """Without the lone surrogates that odd file names and JSON can hold."""
    return text.encode(errors="replace").decode()


def _dig(item: Any, *keys: str) -> Any:
    for key in keys:
        item = item.get(key) if isinstance(item, dict) else None
    return item


def _levels(document: Any) -> Iterator[None]:
    level = [document]
    while level:
        yield
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [part for parts in inside for part in parts if type(part) in (dict, list)]


def _text(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")


def _passes(cells: list[Any]) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for cell in cells:
        outputs = _dig(cell, "outputs")
        for output in outputs if isinstance(outputs, list) else ():
            shown = _text(_dig(output, "data", "text/plain") or _dig(output, "text"))
            for name, number in _A_PASS.findall(shown):
                found.setdefault(name, []).extend([float(number)] if number else [])
    return found


def _cell(cell: Any) -> Cell:
    cell = cell if isinstance(cell, dict) else {}
    text, metadata = printable(_text(cell.get("source"))), cell.get("metadata")
    is_code, attachments = cell.get("cell_type") == "code", cell.get("attachments")
    if not is_code and "data:image/" in text:
        text, pasted = as_attachments(text)
        attachments = attachments | pasted if isinstance(attachments, dict) else pasted
    return Cell(
        is_code,
        text,
        str(_dig(metadata, "nbgrader", "grade_id") or "") if metadata else "",
        str(cell.get("id") or _dig(metadata, "id") or ""),  # Colab uses the second
        attachments,
        cell.get("outputs") or ([] if cell.get("execution_count") else None),
    )


def _within(sizes: Sizes, cell: Cell) -> Cell:
    if len(cell.source) <= sizes.cell_characters:
        return cell
    note = f"This cell is longer than the limit of {sizes.cell_characters:,} characters."
    if not cell.is_code:
        return replace(cell, source=f"{cell.source[: sizes.cell_characters]}\n\n{note}")
    return replace(cell, source=f"raise ValueError({note!r})")


def _upgraded(document: dict[str, Any]) -> Any:
    """A notebook of nbformat 3 or before, in today's format."""
    import nbformat

    try:
        return nbformat.convert(nbformat.reader.reads(json.dumps(document)), 4)
    except Exception as error:  # each of its steps fails in its own way
        raise Unreadable(f"is a damaged notebook of an old format ({error!r})") from None


def read_notebook(file: File, sizes: Sizes) -> Notebook:
    """Only text, labels and passes are taken, so faults in the rest of the file do no harm."""
    too_deep = Unreadable(f"is nested more than {sizes.json_depth} levels deep")
    if not file.content.strip():
        raise Empty("is empty")
    try:
        document = json.loads(file.content, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        if b'"cells"' in file.content[:2000] and b"{" in file.content[:20]:
            raise Unreadable(f"is cut short or damaged ({error})") from None
        raise Unreadable("is not a Jupyter notebook") from None
    if not isinstance(_dig(document, "cells") or _dig(document, "worksheets") or None, list):
        kind = Empty if _dig(document, "cells") == [] else Unreadable
        raise kind("is not a Jupyter notebook, or has no cells")
    if sum(1 for _ in _levels(document)) > sizes.json_depth:
        raise too_deep
    if not document.get("cells"):
        document = _upgraded(document)
    if len(document["cells"]) > sizes.cells:
        raise Unreadable(f"has more than {sizes.cells:,} cells")
    cells = [_within(sizes, _cell(cell)) for cell in document["cells"]]
    if sum(len(cell.source) for cell in cells) > sizes.notebook_characters:
        raise Unreadable(f"has more than {sizes.notebook_characters:,} characters in its cells")
    kernel = str(_dig(document, "metadata", "kernelspec", "name") or "")
    label = _dig(document, "metadata", RELEASE)
    release = label if isinstance(label, dict) else {}
    return Notebook(file, cells, kernel, release, _passes(document["cells"]))
