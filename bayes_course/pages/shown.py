"""A student's cells as a page shows them, read from their notebook in `autograded/`."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from .. import cells
from ..cells import Cell
from ..grading.graded_notebook import AS_TYPED, PICTURE_KINDS


@dataclass(frozen=True)
class Shown:
    """`pictures` are data: addresses, by name: a text's attachments, or a code cell's plots."""

    text: str
    is_code: bool = False
    pictures: dict[str, str] = field(default_factory=dict)
    printed: str = ""


def graded_cells(folder: Path, notebook: str) -> list[Cell]:
    """None at all if the notebook is missing or damaged."""
    try:
        return list(json.loads((folder / f"{notebook}.ipynb").read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return []


def shown(cell: Cell) -> Shown:
    outputs = cell.get("outputs", [])
    plots = {str(number): output.get("data", {}) for number, output in enumerate(outputs)}
    pictures = {
        name: f"data:{kind};base64,{''.join(bundle[kind])}"
        for name, bundle in (cell.get("attachments") or plots).items()
        for kind in PICTURE_KINDS.values()
        if kind in bundle
    }
    printed = "\n".join(filter(None, map(_printed, outputs)))
    text = cell.get("metadata", {}).get(AS_TYPED) or cells.text(cell)
    return Shown(text, cell["cell_type"] == "code", pictures, printed)


def _printed(output: Cell) -> str:
    text = output.get("text") or output.get("traceback") or output.get("data", {}).get("text/plain")
    return "".join(text or "").rstrip()


def answer_in(notebook: list[Cell], cell_id: str) -> Shown | None:
    written = (c for c in notebook if cells.is_written(c) and cells.grade_id(c) == cell_id)
    return next(map(shown, written), None)
