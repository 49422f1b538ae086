"""The notebook in `autograded/`, which the formgrader shows.

It is the released notebook with the student's cells in it. Nothing of the student's is shown
but plain text and pictures, because the formgrader would run a script.
"""

import base64
import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from coursekit.lesson import Role
from coursekit.running.matching import Placed
from coursekit.running.output import Output
from coursekit.running.reading import Cell as Typed
from coursekit.running.runner import Runner

from ..cells import Cell
from .frozen import Template
from .results import CellResult
from .strays import Passage, barely_answered, written_answers

_TAG = re.compile(r"<(?=[A-Za-z/!?])")
_LINK = re.compile(r"\](?=:|\((?!https?://|attachment:))")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\n]*")
_PICTURE = re.compile(
    r"""!\[[^\]\n]{0,300}\]\(<?([^)>\n"]{1,300}?)>?(?: "[^"\n]{0,300}")?\)"""
    r"""|<img\s[^<>]{0,300}?src=["']([^"'<>]{1,300})["'][^<>]{0,300}>"""
    r"|(?m:^)\[[^\]\n]{0,300}\]: *<?(attachment:[^>\s]{1,300})>?"  # as Google Docs exports it
)
_MOST_PICTURES, _MOST_CHARACTERS = 20, 10_000

PICTURE_KINDS = {f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "bmp")}
PICTURE_KINDS[".jpg"] = "image/jpeg"
# A cell's metadata has here the text that `inert` changed, for our own pages, which clean it.
AS_TYPED = "as_typed"
# And here the id of the written answer that it is marked with.
STANDS_FOR = "stands_for"
_BLANK = "The answer's cell is blank. This is elsewhere in the hand-in."
_ALSO = {
    False: "This is elsewhere in the hand-in.",
    True: "The hand-in has a document in submitted/, which may hold the answer.",
}


def inert(markdown: str) -> str:
    """Markdown with no HTML and no script link. A space breaks both, and leaves $a<b$ readable."""
    return _LINK.sub("] ", _TAG.sub("< ", markdown))


def _picture(link: str, placed: Placed, files: dict[str, bytes]) -> dict[str, str]:
    """A picture that was pasted into the cell or lay beside the notebook, by its media type."""
    name = unquote(link)
    if not name.startswith("attachment:"):
        path = PurePosixPath(name)
        content = files.get(str(path), files.get(path.name))
        kind = PICTURE_KINDS.get(path.suffix.lower())
        return {kind: base64.b64encode(content).decode()} if kind and content else {}
    pasted = placed.cell.attachments if isinstance(placed.cell.attachments, dict) else {}
    bundle = pasted.get(name.removeprefix("attachment:"))
    for kind, data in bundle.items() if isinstance(bundle, dict) else ():
        text = "".join(map(str, data)) if isinstance(data, list) else str(data)
        if kind in PICTURE_KINDS.values() and _BASE64.fullmatch(text):
            return {kind: text}
    return {}


def _markdown(cells: list[Placed], files: dict[str, bytes], metadata: dict[str, Any]) -> Cell:
    """The cells as one, with each picture that they show attached under a name of ours."""
    attachments: dict[str, dict[str, str]] = {}

    def attached(placed: Placed) -> str:
        def attach(link: re.Match[str]) -> str:
            has_room = len(attachments) < _MOST_PICTURES
            if picture := has_room and _picture(link[1] or link[2] or link[3], placed, files):
                name = f"picture-{len(attachments) + 1}"
                attachments[name] = picture
                return f"![{name}](attachment:{name})"
            return link[0]

        return _PICTURE.sub(attach, placed.source)

    distinct = {placed.source: placed for placed in cells}.values()
    typed = "\n\n".join(map(attached, distinct))
    cell = {"cell_type": "markdown", "source": inert(typed), "attachments": attachments}
    return cell | {"metadata": metadata | ({AS_TYPED: typed} if typed != cell["source"] else {})}


def _outputs(ran: Output | None) -> list[dict[str, Any]]:
    outputs: list[dict[str, Any]] = []
    if ran is None:
        return outputs
    if ran.printed:
        outputs.append({"output_type": "stream", "name": "stdout", "text": ran.printed})
    for plot in filter(_BASE64.fullmatch, ran.plots):
        outputs.append({"output_type": "display_data", "data": {"image/png": plot}, "metadata": {}})
    if ran.error:
        error = {"ename": "Error", "evalue": "", "traceback": [ran.error]}
        outputs.append({"output_type": "error", **error})
    elif ran.shown:
        shown = {"data": {"text/plain": ran.shown}, "metadata": {}, "execution_count": None}
        outputs.append({"output_type": "execute_result", **shown})
    return outputs


def _added(placed: Placed, run: Runner, files: dict[str, bytes]) -> Cell:
    if not placed.is_code:
        return _markdown([placed], files, {})
    body = {"source": placed.source, "outputs": _outputs(run.outputs.get(placed))}
    return {"cell_type": "code", "metadata": {}, "execution_count": None, **body}


def _astray(heading: str, prose: list[Passage], files: dict[str, bytes], stands_for: str) -> Cell:
    """It is no part of the answer's cell, since it may be private, and the feedback shows that."""
    cells = [Typed(False, f"**{heading}**")]
    for passage in prose:
        text = re.sub(r"(?m)^[ \t]*(#+ ?)?", "", passage.cell.source)  # or it would be a heading
        name = PurePosixPath(passage.file.path).name.replace("`", "")
        cells.append(replace(passage.cell, source=f"*In* `{name}`:\n\n{text[:_MOST_CHARACTERS]}"))
    placed = [Placed(cell, -1, None, True, False) for cell in cells]
    return _markdown(placed, files, {STANDS_FOR: stands_for})


def graded_notebook(
    template: Template,
    run: Runner,
    results: dict[int, CellResult],
    files: dict[str, bytes],
    prose: list[Passage],
    has_documents: bool,
) -> bytes:
    found, shown = run.found, set()
    filled = [dict(cell) for cell in template.released["cells"]]
    tested = {found.parts[i].answer: result.test.attempt for i, result in run.results.items()}
    for index, part in enumerate(found.parts):
        attempts = found.attempts.get(index, [])
        if part.role == Role.WRITTEN and attempts:
            filled[index] |= _markdown(attempts, files, filled[index]["metadata"])
            shown.update(attempts)
        elif part.role == Role.ANSWER and attempts:
            placed = tested.get(index) or attempts[0]
            filled[index] |= {"source": placed.source, "outputs": _outputs(run.outputs.get(placed))}
            shown.add(placed)
        elif part.role == Role.GIVEN:
            filled[index]["outputs"] = _outputs(run.outputs.get(index))
        elif part.role == Role.TEST and (verdict := results[index].verdict):
            message, score = verdict.message(results[index].name), str(results[index].score)
            filled[index]["outputs"] = _outputs(Output(message, shown=score))
    after: dict[int, list[Cell]] = defaultdict(list)
    above = -1
    for index in written_answers(found):
        part, in_a_document = found.parts[index], has_documents and index in barely_answered(found)
        if part in found.blank:
            stands_for = "" if has_documents else part.id
            after[index] += [_astray(_BLANK, prose, files, stands_for)] if prose else []
        elif (prose or in_a_document) and not template.is_marked_as_saved:
            after[index].append(_astray(_ALSO[in_a_document], prose, files, part.id))
    for placed in found.cells:
        if placed.part is not None:
            above = placed.part
        if placed.changed and placed not in shown and placed.source.strip():
            after[above].append(_added(placed, run, files))
    cells = after[-1] + [c for index, cell in enumerate(filled) for c in (cell, *after[index])]
    cells = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    return json.dumps(template.released | {"cells": cells, "nbformat_minor": 5}).encode()
