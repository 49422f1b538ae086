"""The three-way merge of one file, by nbdime."""

import json
import logging
from collections import Counter
from typing import Any

import nbformat
from nbdime.merging.decisions import apply_decisions
from nbdime.merging.generic import decide_merge
from nbdime.merging.notebooks import merge_notebooks

from .. import cells
from ..cells import Cell
from ..files import digest

# What Jupyter writes into a cell's metadata when a notebook is only opened and run.
_TRACES = ("collapsed", "scrolled", "execution", "trusted", "ExecuteTime")

# It would tell of writing conflicts into a notebook that we then leave as it was.
logging.getLogger("nbdime").setLevel(logging.CRITICAL)


class Conflict(Exception):
    """The message completes "PATH: ..."."""


def is_same(path: str, one: bytes, other: bytes) -> bool:
    """Running a notebook is no edit, and nor is saving a file with other line ends."""
    if one.replace(b"\r\n", b"\n") == other.replace(b"\r\n", b"\n"):
        return True
    if not path.endswith(".ipynb"):
        return False
    try:
        return bool(_notebook(one) == _notebook(other))
    except Conflict:
        return False


def merge(path: str, base: bytes, mine: bytes, new: bytes) -> bytes:
    if path.endswith(".ipynb"):
        return _merge_notebooks(base, mine, new)
    try:
        texts = [{"text": each.decode().replace("\r\n", "\n")} for each in (base, mine, new)]
    except UnicodeDecodeError:
        raise Conflict("both versions changed, and it is not UTF-8 text") from None
    decisions = decide_merge(*texts)
    if any(decision.conflict for decision in decisions):
        raise Conflict("you and the new version changed the same lines")
    return str(apply_decisions(texts[0], decisions)["text"]).encode()


def _merge_notebooks(base: bytes, mine: bytes, new: bytes) -> bytes:
    notebooks = [_notebook(each) for each in (base, mine, new)]
    try:
        merged, decisions = merge_notebooks(*notebooks)
    except Exception as error:  # as when one side has changed a cell's type
        raise Conflict(f"nbdime cannot merge it ({type(error).__name__})") from None
    if any(decision.conflict for decision in decisions):
        raise Conflict("you and the new version changed the same place")
    # To nbdime a move is a removal and an addition, and it would make the addition regardless.
    in_base, in_mine, in_new, in_merged = (
        Counter(map(cells.text, each.cells)) for each in (*notebooks, merged)
    )
    if any(in_merged[text] > in_mine[text] and in_new[text] <= in_base[text] for text in in_base):
        raise Conflict("the new version moves a cell that you removed or moved")
    return _written(merged)


def cell_digests(notebook: bytes) -> list[str]:
    def essence(cell: Cell) -> str:
        parts = cell["cell_type"], cells.text(cell), cell["metadata"], cell.get("attachments")
        return json.dumps(parts, sort_keys=True)

    return [digest([essence(cell)])[:8] for cell in _notebook(notebook).cells]


def replace_if_untouched(digests: list[str], mine: bytes, new: bytes) -> bytes:
    """With no base, the digests of its cells tell whether a notebook was edited, and where."""
    notebook, found = _notebook(mine), cell_digests(mine)
    if found == digests:
        replacement = _notebook(new)
        metadata = replacement.metadata | notebook.metadata
        if metadata == replacement.metadata:
            return new
        replacement.metadata = metadata
        return _written(replacement)
    edited = [
        cells.grade_id(cell) or f"cell {place + 1}"
        for place, cell in enumerate(notebook.cells)
        if found[place] not in digests
    ]
    what = f"edited {', '.join(edited)}" if edited else "removed or moved cells"
    raise Conflict(f"you {what}, and this course has no base to merge from")


def _notebook(content: bytes) -> Any:
    """Without the traces of running it."""
    try:
        notebook = nbformat.v4.to_notebook_json(json.loads(content))
        notebook.metadata.pop("widgets", None)
        if "language_info" in notebook.metadata:
            notebook.metadata.language_info = {"name": notebook.metadata.language_info["name"]}
        if notebook.metadata.get("kernelspec", {}).get("name") == "python3":
            notebook.metadata.kernelspec.display_name = "Python 3"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            for key in _TRACES:
                cell.metadata.pop(key, None)
            if cell.metadata.get("tags") == []:
                del cell.metadata["tags"]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Conflict("it cannot be read as a notebook") from None
    return notebook


def _written(notebook: Any) -> bytes:
    return f"{nbformat.v4.writes(nbformat.from_dict(notebook))}\n".encode()
