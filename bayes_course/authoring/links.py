"""The links in a notebook's Markdown, once lessons have been moved or left out."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from .. import cells
from ..course import Course

# A link with no scheme, so to a file. Code comes first, since `f[0](x)` is no link.
_LINK = re.compile(
    r"(?s)(?P<code>`+).*?(?P=code)|\$\$.*?\$\$|\$[^$\n]*\$"
    r"|\[(?P<words>[^\[\]]*)\]\((?P<path>[^()#:?\s/][^()#:?\s]*)(?P<heading>#[^()]*)?\)"
)


class Link(NamedTuple):
    """`path` begins with the assignment's folder, as on a student's disk."""

    written: str
    path: str

    @property
    def notebook(self) -> str:
        """Its name without the suffix, or "" for a link to another kind of file."""
        name, suffix = posixpath.splitext(posixpath.basename(self.path))
        return name if suffix == ".ipynb" else ""


def lesson_homes(course: Course, assignment: str) -> dict[str, str]:
    """The assignment that each notebook is in. Of several, this one or else the first."""
    names = [*reversed(course.assignments()), assignment]
    return {path.stem: name for name in names for path in course.notebooks(name)}


def links(notebook: list[cells.Cell], assignment: str) -> Iterator[Link]:
    for cell in notebook:
        for found in _LINK.finditer(cells.text(cell) if cell["cell_type"] == "markdown" else ""):
            if found["path"]:
                yield _link(found, assignment)


def _link(found: re.Match[str], assignment: str) -> Link:
    return Link(found["path"], posixpath.normpath(f"{assignment}/{unquote(found['path'])}"))


def relinked(content: bytes, assignment: str, homes: Mapping[str, str]) -> tuple[bytes, list[str]]:
    """A shared notebook, with each link to another assignment following its lesson.

    A link to a lesson that was left out keeps only its words. Those lessons are returned too.
    """
    left_out = set()

    def followed(found: re.Match[str]) -> str:
        if not (found["path"] or "").startswith("../"):
            return found[0]
        link = _link(found, assignment)
        path = f"{homes.get(link.notebook)}/{link.notebook}.ipynb"
        if not link.notebook or link.path == path:
            return found[0]
        if link.notebook not in homes:
            left_out.add(link.notebook)
            return found["words"]
        return f"[{found['words']}](../{quote(path)}{found['heading'] or ''})"

    try:
        notebook = json.loads(content)
        texts = [(c, cells.text(c)) for c in notebook["cells"] if c["cell_type"] == "markdown"]
    except (ValueError, LookupError, TypeError):
        return content, []  # what is no notebook has no links
    for cell, text in texts:
        cell["source"] = _LINK.sub(followed, text).splitlines(keepends=True)
    if any(cells.text(cell) != text for cell, text in texts):
        content = f"{json.dumps(notebook, indent=1)}\n".encode()
    return content, sorted(left_out)
