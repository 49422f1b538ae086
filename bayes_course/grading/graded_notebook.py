"""The notebook in `autograded/`, which the formgrader shows.

It is the released notebook with the student's cells in it. Nothing of the student's reaches it
but plain text and pictures, because the formgrader would run a script.
"""

import json
import re
from collections import defaultdict
from typing import Any

from ..cells import Cell
from .execute import Execution, Output
from .results import CellResult
from .student_notebook import StudentCell
from .template import Role, Template

_TAG = re.compile(r"<(?=[A-Za-z/!?])")
_LINK = re.compile(r"\](?=:|\((?!https?://|attachment:))")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")


def inert(markdown: str) -> str:
    """Markdown with no HTML and no script link. A space breaks both, and leaves $a<b$ readable."""
    return _LINK.sub("] ", _TAG.sub("< ", markdown))


def _pictures(cells: list[StudentCell]) -> dict[str, Any]:
    return {
        name: {kind: content}
        for cell in cells
        if isinstance(cell.attachments, dict)
        for name, bundle in cell.attachments.items()
        for kind, content in (bundle.items() if isinstance(bundle, dict) else ())
        if kind in ("image/png", "image/jpeg") and _BASE64.fullmatch(str(content))
    }


def _result(text: str) -> dict[str, Any]:
    shown = {"data": {"text/plain": text}, "metadata": {}}
    return {"output_type": "execute_result", "execution_count": None, **shown}


def _outputs(ran: Output) -> list[dict[str, Any]]:
    outputs = [{"output_type": "stream", "name": "stdout", "text": ran.output}] * bool(ran.output)
    plots = [{"image/png": plot} for plot in ran.plots if _BASE64.fullmatch(plot)]
    error = {"output_type": "error", "ename": "Error", "evalue": "", "traceback": [ran.error]}
    return [
        *outputs,
        *({"output_type": "display_data", "data": plot, "metadata": {}} for plot in plots),
        *([error] if ran.error else [_result(ran.shown)] if ran.shown else []),
    ]


def _markdown(cells: list[StudentCell]) -> Cell:
    source = inert("\n\n".join(dict.fromkeys(cell.source for cell in cells)))
    return {"cell_type": "markdown", "source": source, "attachments": _pictures(cells)}


def _added(cell: StudentCell, ran: Output) -> Cell:
    if not cell.is_code:
        return {"metadata": {}, **_markdown([cell])}
    body = {"source": cell.source, "outputs": _outputs(ran)}
    return {"cell_type": "code", "metadata": {}, "execution_count": None, **body}


def graded_notebook(template: Template, run: Execution, results: dict[int, CellResult]) -> bytes:
    found, shown = run.found, set()
    filled = [dict(part.released) for part in template.parts]
    tested = {template.parts[test].answer: cell for test, (_, cell) in run.verdicts.items()}
    for index, part in enumerate(template.parts):
        attempts = found.attempts.get(index, [])
        if part.role is Role.WRITTEN and attempts:
            filled[index] |= _markdown([found.cells[cell] for cell in attempts])
            shown |= set(attempts)
        elif part.role is Role.ANSWER and attempts:
            cell = tested.get(index) or attempts[0]
            filled[index]["source"] = found.cells[cell].source
            filled[index]["outputs"] = _outputs(run.outputs.get(cell, Output()))
            shown.add(cell)
        elif part.role is Role.GIVEN:
            filled[index]["outputs"] = _outputs(run.given_outputs.get(index, Output()))
        elif index in results and part.role is Role.TEST and (verdict := results[index].verdict):
            message, score = verdict.message(results[index].name), str(results[index].score)
            filled[index]["outputs"] = _outputs(Output(message, shown=score))
    after, last = defaultdict(list), -1
    for index, (student, owner) in enumerate(zip(found.cells, found.owner, strict=True)):
        last = last if owner is None else owner
        if found.own[index] and index not in shown and student.source.strip():
            after[last].append(_added(student, run.outputs.get(index, Output())))
    cells = after[-1] + [c for index, cell in enumerate(filled) for c in (cell, *after[index])]
    cells = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    notebook = {"cells": cells, "metadata": template.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()
