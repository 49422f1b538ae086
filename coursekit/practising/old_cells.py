"""Telling a new `practice(answer=...)` from a cell that is only being run again.

A cell is known by its text. Two with the same text are told apart only where their ids are sure.
"""

import os
from pathlib import Path
from typing import Any

from .. import source
from ..display import in_notebook, shell
from ..on_screen import fingerprint
from ..running.reading import Cell, File, Sizes, Unreadable, read_notebook
from . import journal

# Beside the notebook, with a row for each cell that has given an answer.
FILE = ".practice-cells"
# Only some front ends say which cell is running.
NO_ID = ""

# The run of a cell that was last found to be new. One run may answer several problems.
_new_run: int | None = None
# The cells that were found to be new in this kernel. They may not be saved yet.
_new_ids: set[str] = set()


def note_saved_cells(home: Path) -> None:
    """Notebooks may be older than the file, or have come from elsewhere. Their answers are old."""
    if (home / FILE).exists() or journal.unsaved[home / FILE]:
        return
    journal.append(home / FILE, [fingerprint(""), NO_ID])  # so that this is done once
    for path in home.glob("*.ipynb"):
        for cell in _saved_cells(path):
            if cell.outputs and "practice(" in cell.source and "answer" in cell.source:
                journal.append(home / FILE, [fingerprint(cell.source), NO_ID])


def is_run_again(home: Path, known_folders: set[Path]) -> bool:
    """Whether the running cell has given its answer before. From now on it has."""
    global _new_run
    if not in_notebook():
        return False
    if shell().execution_count == _new_run:
        return False
    text = fingerprint("".join(source.history()[-1:]))
    request = getattr(shell(), "parent_header", {})  # JupyterLite's shell has none
    cell_id = str(request.get("metadata", {}).get("cellId", NO_ID))
    earlier_ids = {
        earlier_id
        for folder in {home, *known_folders}
        for earlier_text, earlier_id in journal.read(folder / FILE, _parse)
        if earlier_text == text
    }
    is_new = not earlier_ids or _is_another_cell(cell_id, earlier_ids)
    if cell_id not in earlier_ids:
        journal.append(home / FILE, [text, cell_id])
    if is_new:
        _new_run = shell().execution_count
        _new_ids.add(cell_id)
    return not is_new


def _parse(text: Any, cell_id: Any) -> tuple[str, str]:
    return str(text), str(cell_id)


def _is_another_cell(cell_id: str, earlier_ids: set[str]) -> bool:
    """A new id proves little. Editors and `learn --update` give old cells new ones."""
    if cell_id == NO_ID or earlier_ids & {cell_id, NO_ID}:
        return False
    saved = _saved_cells(Path(os.environ.get("JPY_SESSION_NAME", "")))
    saved_ids = {cell.cell_id for cell in saved if cell.cell_id}
    return bool(saved_ids and earlier_ids & (saved_ids | _new_ids))


def _saved_cells(notebook: Path) -> list[Cell]:
    try:
        return read_notebook(File(notebook.name, notebook.read_bytes()), Sizes()).cells
    except (OSError, Unreadable):
        return []
