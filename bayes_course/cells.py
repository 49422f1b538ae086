"""Reading the parts of a notebook cell that the course gives a meaning to."""

import re
from typing import Any

Cell = dict[str, Any]

_HIDDEN_CHECK = re.compile(r"""^\s*hidden_check\(["'](\w+)["']\)""", re.MULTILINE)

# The same, in a notebook's file as it lies on disk.
EXERCISE_IN_JSON = re.compile(r"""hidden_check\(\\?["'](\w+)""")


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def marks(cell: Cell) -> dict[str, Any]:
    """The cell's nbgrader metadata."""
    found: dict[str, Any] = cell["metadata"].get("nbgrader", {})
    return found


def grade_id(cell: Cell) -> str:
    return str(marks(cell).get("grade_id", ""))


def points(cell: Cell) -> float | None:
    """None for a cell that is not scored."""
    is_scored = marks(cell).get("grade") or marks(cell).get("task")
    return float(marks(cell).get("points", 0)) if is_scored else None


def is_illustration(cell: Cell) -> bool:
    return "illustration" in cell["metadata"].get("tags", ())


def is_answer(cell: Cell) -> bool:
    return bool(marks(cell).get("solution"))


def is_written(cell: Cell) -> bool:
    """Whether this is an answer that a person grades."""
    return is_answer(cell) and bool(marks(cell).get("grade"))


def tested_exercise(cell: Cell) -> str:
    """The exercise that a source notebook's test cell checks, if it is one of ours."""
    found = _HIDDEN_CHECK.search(text(cell)) if marks(cell).get("grade") else None
    return found[1] if found else ""


def worked(cell: Cell) -> str:
    """A source notebook's answer, without the lines that mark its solution."""
    return re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", text(cell)).rstrip()


def solution_alone(cell: Cell, begin: str, end: str) -> str:
    """The part of a source notebook's answer that students do not get."""
    regions = re.findall(
        rf"{re.escape(begin)}(.*?)(?:#+ *)?{re.escape(end)}", text(cell), re.DOTALL
    )
    return "".join(regions) if regions else text(cell)


def minutes(cells: list[Cell]) -> int:
    found = re.search(r"It takes about (\d+) minutes", " ".join(map(text, cells[:3])))
    return int(found[1]) if found else 0


def title(cells: list[Cell], default: str) -> str:
    texts = (text(cell) for cell in cells if cell["cell_type"] == "markdown")
    return next((found[1] for t in texts if (found := re.match(r"# (.+)", t))), default)
