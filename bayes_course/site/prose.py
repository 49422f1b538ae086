"""A notebook's Markdown, changed where a website reads it differently from Jupyter."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from ..pages.markup import with_maths
from ..pages.pieces import PIECE
from .material import Notebook

_NOTEBOOK_ONLY = re.compile(r' ?<span class="not-on-site">.*?</span>', re.DOTALL)
_NOTEBOOK_LINK = re.compile(r"\[([^\[\]]*)\]\(([^():#]+)\.ipynb(#[^()]*)?\)")
_OWN_HEADING = re.compile(r"(?<=\]\()#[^()]*(?=\))")
_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=(?P<quote>["'])(?P<address>.*?)(?P=quote)""")
_SUMMARY = re.compile(r"(?<=<summary>)[^<]*[$`][^<]*(?=</summary>)")


def prose(text: str, cell: NotebookNode, notebook: Notebook, pages: Container[str]) -> str:
    """`text` is the cell's own, or its model answer."""
    text = _NOTEBOOK_ONLY.sub("", text)
    text = _NOTEBOOK_LINK.sub(lambda found: _link(found, notebook, pages), text)
    text = _OWN_HEADING.sub(lambda found: _anchor(found[0]), text)
    text = _SUMMARY.sub(lambda found: str(with_maths(found[0])), text)
    for name, formats in cell.get("attachments", {}).items():
        kind, encoded = next(iter(formats.items()))
        for spelling in (name, quote(name)):
            address = f"data:{kind};base64,{''.join(encoded.split())}"
            text = text.replace(f"attachment:{spelling}", address)
    return for_myst(text)


def for_myst(text: str) -> str:
    """MyST takes "$40 and $5" for mathematics, and drops the spaces from an <img>'s address."""
    text = PIECE.sub(_with_prices_kept, text)
    return _PICTURE.sub(
        lambda found: found[0].replace(found["address"], found["address"].replace(" ", "%20")), text
    )


def _with_prices_kept(piece: re.Match[str]) -> str:
    is_prices = piece[0].startswith("$") and not any(piece.groups())
    return piece[0].replace("$", r"\$") if is_prices else piece[0]


def _link(found: re.Match[str], notebook: Notebook, pages: Container[str]) -> str:
    """Only its words, if it leads to a notebook that is not on the site."""
    words, path, heading = found.groups("")
    # A shared notebook lies in every assignment's folder, and at the top of the site.
    beside = posixpath.normpath(posixpath.join(notebook.assignment or "any", unquote(path)))
    for page in (beside, posixpath.basename(beside)):
        if page in pages:
            return f"[{words}](</{page}.ipynb{_anchor(heading)}>)"
    return words


def _anchor(heading: str) -> str:
    """Jupyter keeps a heading's capitals and punctuation in its anchor, and MyST does not."""
    return re.sub(r"[^\w#-]", "", unquote(heading).lower())
