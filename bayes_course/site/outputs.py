"""A cell's outputs as the page shows them: pictures, text, and sliders over their frames."""

import base64
import itertools
import posixpath
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..files import digest
from ..pages.rendering import render
from . import frames
from .material import Notebook

_PICTURES = ("image/png", "image/jpeg", "image/svg+xml")
_TEXTS = ("text/plain", "text/markdown", "text/html", "text/latex")


def results(outputs: list[NotebookNode], description: str, page: str) -> list[NotebookNode]:
    """A cell with no code to show, or nothing. `description` is the alt text of its pictures."""
    shown = [static for output in outputs if (static := _static(output, description, page))]
    # MyST-NB passes over a cell with no source.
    cell = nbformat.v4.new_code_cell("...", metadata={"tags": ["remove-input"]})
    cell.metadata.mystnb = {"image": {"alt": description}}
    cell.outputs = nbformat.from_dict(shown)
    return [cell] if shown else []


def frame_files(notebook: Notebook) -> dict[str, bytes]:
    return {
        _frame_file(picture["webp"]): base64.b64decode(picture["webp"])
        for cell in filter(notebook.shows, notebook.code_cells)
        for output in cell.outputs
        if frames.KIND in output.get("data", {})
        for frame in output["data"][frames.KIND]["frames"]
        for picture in frame["pictures"]
    }


def _frame_file(webp: str) -> str:
    return f"_frames/{digest([webp])[:16]}.webp"


def _static(output: dict[str, Any], description: str, page: str) -> dict[str, Any] | None:
    """Warnings and tracebacks are left out, since they name the folders of this machine."""
    if output["output_type"] == "stream":
        return output if output["name"] == "stdout" else None
    data = output.get("data", {})
    if output["output_type"] == "error":
        data = {"text/plain": f"{output['ename']}: {output['evalue']}"}
    if frames.KIND in data:
        data = {"text/html": _slider(data[frames.KIND], description, page)}
    if any("widget" in kind for kind in data):
        return None
    pictures = {kind: data[kind] for kind in _PICTURES if kind in data}
    texts = {kind: data[kind] for kind in _TEXTS if kind in data}
    metadata = output.get("metadata", {})
    if pictures:
        size = {"width": width} if (width := metadata.get("image/png", {}).get("width")) else {}
        metadata = dict.fromkeys(pictures, size)
    shown = {"output_type": "display_data", "data": pictures or texts, "metadata": metadata}
    return shown if pictures or texts else None


def _slider(drawn: dict[str, Any], description: str, page: str) -> str:
    sliders = drawn["sliders"]
    stops = [[f"{each['name']} = {stop}" for stop in each["stops"]] for each in sliders]
    settings = map(", ".join, itertools.product(*stops))
    return render(
        "slider.html",
        sliders=sliders,
        frames=zip(drawn["frames"], settings, strict=True),
        start=", ".join(own[each["start"]] for own, each in zip(stops, sliders, strict=True)),
        description=description,
        address=lambda webp: posixpath.relpath(_frame_file(webp), posixpath.dirname(page) or "."),
    )
