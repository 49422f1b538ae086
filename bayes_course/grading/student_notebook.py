"""Reading a file as a notebook, however its editor saved it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..limits import Limits
from .handin import File, printable


@dataclass(frozen=True)
class StudentCell:
    is_code: bool
    source: str
    grade_id: str = ""
    cell_id: str = ""
    attachments: Any = None


@dataclass(frozen=True)
class StudentNotebook:
    file: File
    cells: list[StudentCell]
    kernel: str


class Unreadable(Exception):
    """The message completes a sentence that begins with the file's name."""


def _dig(item: Any, *keys: str) -> Any:
    for key in keys:
        item = item.get(key) if isinstance(item, dict) else None
    return item


def _levels(document: Any) -> Iterator[None]:
    level = [document]
    while level:
        yield
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [part for parts in inside for part in parts if isinstance(part, dict | list)]


def _cell(cell: Any) -> StudentCell:
    source = _dig(cell, "source") or ""
    return StudentCell(
        _dig(cell, "cell_type") == "code",
        printable("".join(map(str, source)) if isinstance(source, list) else str(source)),
        str(_dig(cell, "metadata", "nbgrader", "grade_id") or ""),
        str(_dig(cell, "id") or _dig(cell, "metadata", "id") or ""),  # Colab uses the second
        _dig(cell, "attachments"),
    )


def _within(limits: Limits, cell: StudentCell) -> StudentCell:
    if len(cell.source) <= limits.cell_characters:
        return cell
    note = f"This cell is longer than the limit of {limits.cell_characters:,} characters."
    if not cell.is_code:
        return replace(cell, source=f"{cell.source[: limits.cell_characters]}\n\n{note}")
    return replace(cell, source=f"raise ValueError({note!r})")


def read_notebook(file: File, limits: Limits) -> StudentNotebook:
    """Only the cells' text and labels are taken, so faults in the rest of the file do no harm."""
    too_deep = Unreadable(f"is nested more than {limits.json_depth} levels deep")
    if not file.content.strip():
        raise Unreadable("is empty")
    try:
        document = json.loads(file.content, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        if b'"cells"' in file.content[:2000] and b"{" in file.content[:20]:
            raise Unreadable(f"is cut short or damaged ({error})") from None
        raise Unreadable("is not a Jupyter notebook") from None
    found = _dig(document, "cells")
    if not isinstance(found, list):
        raise Unreadable("is not a Jupyter notebook")
    if len(found) > limits.cells:
        raise Unreadable(f"has more than {limits.cells:,} cells")
    if sum(1 for _ in _levels(document)) > limits.json_depth:
        raise too_deep
    kernel = str(_dig(document, "metadata", "kernelspec", "name") or "")
    cells = [_within(limits, _cell(cell)) for cell in found]
    if sum(len(cell.source) for cell in cells) > limits.notebook_characters:
        raise Unreadable(f"has more than {limits.notebook_characters:,} characters in its cells")
    return StudentNotebook(file, cells, kernel)
