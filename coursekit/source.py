"""The text of the cells that have run in this kernel."""

import linecache
from typing import Any

from .diagnosis.code import read
from .display import shell

CELLS_SEARCHED = 200


def history() -> list[str]:
    manager = getattr(shell(), "history_manager", None)
    return manager.input_hist_raw[-CELLS_SEARCHED:] if manager else []


def cell_of(name: str, namespace: dict[str, Any]) -> str:
    """The cell that last defined `name`, or nothing if it cannot be found."""
    if code := getattr(namespace.get(name), "__code__", None):
        source = "".join(linecache.getlines(code.co_filename))
        if read(source, name):
            return source
    return next((cell for cell in reversed(history()) if name in cell and read(cell, name)), "")
