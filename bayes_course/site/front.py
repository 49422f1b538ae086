"""The front page: the course's welcome, and a card for each assignment."""

import base64
import re

from nbformat import NotebookNode

from ..pages.rendering import render
from .material import Chapter, Notebook
from .prose import for_myst


def front_page(
    welcome: str, assignments: list[Chapter], shared: list[Notebook], covers: dict[str, bytes]
) -> str:
    return render(
        "front.md",
        welcome=for_myst(welcome),
        assignments=assignments,
        lessons=[lesson for assignment in assignments for lesson in assignment.lessons],
        shared=shared,
        covers=covers,
        without_tags=without_tags,
    )


def without_tags(title: str) -> str:
    """What only looks like one stays, as in <101>, `<b>` or $a<b>c$."""
    return re.sub(r"(`.*?`|\$.*?\$)|</?[A-Za-z][^<>]*>", r"\1", title)


def cover(pages: list[NotebookNode]) -> bytes:
    """The plot with most in it, of those that fit a card."""
    pictures = [
        base64.b64decode(output.data["image/png"])
        for page in pages
        for cell in page.cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    return max(pictures, key=lambda png: (_fits_a_card(png), len(png)), default=b"")


def _fits_a_card(png: bytes) -> bool:
    width, height = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    return 1.4 * height < width < 2.2 * height
