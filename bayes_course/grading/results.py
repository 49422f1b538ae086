"""What grading found, as it is stored for the feedback, the report and the export."""

import json
from dataclasses import dataclass, field
from typing import Any

from coursekit.verdict import Verdict


@dataclass
class CellResult:
    """A cell that carries points. `score` is None until a person grades it."""

    id: str
    name: str
    points: float
    score: float | None
    verdict: Verdict | None
    answer: str = ""
    answer_id: str = ""
    section: str = ""


@dataclass
class NotebookResult:
    """`key` changes whenever the result could. `blank` lists the answer cells left empty."""

    name: str
    title: str
    key: str
    cells: list[CellResult]
    handed_in: bool = True
    blank: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


@dataclass
class Summary:
    """Of a whole hand-in. It is not `graded` if it held none of the assignment's notebooks."""

    graded: bool
    notes: list[str]
    flags: list[str] = field(default_factory=list)


def dump_notebooks(notebooks: list[NotebookResult]) -> str:
    return json.dumps(notebooks, default=vars)


def load_notebooks(text: str) -> list[NotebookResult]:
    def cell(fields: dict[str, Any]) -> CellResult:
        fields["verdict"] = fields["verdict"] and Verdict(**fields["verdict"])
        return CellResult(**fields)

    return [NotebookResult(**n | {"cells": [*map(cell, n["cells"])]}) for n in json.loads(text)]
