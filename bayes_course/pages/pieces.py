"""The pieces of a text that Markdown must not touch.

JupyterLab takes the formulas out before it reads the Markdown, and puts them back after it has
cleaned the HTML. So the bar of $P(A|B)$ splits no table, and a formula may stand in any tag.
"""

import html
import re
from collections.abc import Callable, Mapping

from .mathml import LONGEST, mathml

MARK = "@@"
NO_PICTURE = "[a picture that is not available here]"

_IN_PARAGRAPH = r"(?!\n\s*\n)"
_SOME = rf"(?:{_IN_PARAGRAPH}[\s\S]){{0,{LONGEST}}}?"
_WORDS = r"text\{[^{}]*\}"
_TERM = "A-Za-z0-9α-ω"

# Code and plain bold text match only to be passed over. Groups 3 to 10 are as `_drawn` reads them.
# The marker's page has this pattern too, for its preview, so it must also be JavaScript.
PIECE = re.compile(
    r"(?=[`~*$@!\\]|^ )(?:"  # a quick look first
    + "|".join(
        [
            r"^ *(`{3,}|~{3,})[^`\n]*$[\s\S]*?(?:^ *\1|(?![\s\S]))",
            r"(?<![`\\])(`+)(?!`).*?(?<!`)\2(?!`)",
            r"(?<!\S)\*\*[\w ]+\*\*",
            # JupyterLab would run "$5 or $10" together, and make 2*3*4 into 234.
            r"\$\d[^$\\^_{=\n]*[ (/–-]\$(?=\d)",
            rf"((?<=[{_TERM})\]%])\*+(?=[{_TERM}(\[]|\.\d)|{MARK}|\\\\?\$)",
            r"!\[[^\]\n]{0,300}\]\(attachment:([\w.-]+)\)",
            rf"\$\$({_SOME})\$\$|\\\\\[({_SOME})\\\\\]",
            rf"(\\begin\{{([a-z]+\*?)\}}{_SOME}\\end\{{\8\}})",
            rf"\$((?:\\{_WORDS}|\\(?!{_WORDS})[\s\S]|{_IN_PARAGRAPH}[^$\\])+)\$",
            rf"\\\\\(({_SOME})\\\\\)",
        ]
    )
    + ")",
    re.MULTILINE,
)
_PLACE = re.compile(rf"{MARK}\d+{MARK}|</?(?:code|pre)\b")


def with_pieces(text: str, draw: Callable[[str], str], pictures: Mapping[str, str]) -> str:
    """`draw` makes HTML of the rest of the text. It must leave no MARK in an attribute."""
    pieces: dict[str, re.Match[str]] = {}
    in_code = 0

    def take_out(piece: re.Match[str]) -> str:
        if not any(piece.groups()[2:]):
            return piece[0]
        place = f"{MARK}{len(pieces)}{MARK}"
        pieces[place] = piece
        return place

    def put_back(place: re.Match[str]) -> str:
        nonlocal in_code
        if place[0].startswith("<"):
            in_code += -1 if "/" in place[0] else 1
        if piece := pieces.pop(place[0], None):
            return html.escape(piece[0]) if in_code else _drawn(piece, pictures)
        return place[0]

    return _PLACE.sub(put_back, draw(PIECE.sub(take_out, text)))


def _drawn(piece: re.Match[str], pictures: Mapping[str, str]) -> str:
    if piece[3]:
        return piece[3].lstrip("\\")
    if piece[4]:
        address = pictures.get(piece[4])
        return f'<img src="{html.escape(address)}" alt="A picture">' if address else NO_PICTURE
    if block := piece[5] or piece[6] or piece[7]:
        return f'<span class="formula">{mathml(block.strip(), block=True)}</span>'
    return mathml((piece[9] or piece[10]).strip(), block=False)
