"""The front page: the course's welcome, and a card for each assignment."""

import base64
import re
from pathlib import Path

import jinja2
from nbformat import NotebookNode

from ..pages.markup import with_maths
from .material import Chapter, Notebook
from .prose import for_myst

_TEMPLATE = Path(__file__).with_name("front.md")


def front_page(
    welcome: str, assignments: list[Chapter], shared: list[Notebook], covers: dict[str, bytes]
) -> str:
    jinja = jinja2.Environment(autoescape=True, trim_blocks=True)
    jinja.filters["with_maths"] = with_maths
    jinja.filters["without_tags"] = without_tags
    lessons = [lesson for assignment in assignments for lesson in assignment.lessons]
    return jinja.from_string(_TEMPLATE.read_text("utf-8")).render(
        welcome=for_myst(welcome),
        assignments=assignments,
        lessons=lessons,
        shared=shared,
        covers=covers,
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
