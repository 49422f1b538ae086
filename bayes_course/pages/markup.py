"""People's Markdown as JupyterLab draws it, in HTML that runs nothing and fetches nothing."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from .pieces import MARK, NO_PICTURE, with_pieces

# Those of JupyterLab's tags that set text. Pictures and formulas come in after the cleaning.
TAGS = (
    "a|abbr|b|big|blockquote|br|caption|center|cite|code|col|colgroup|dd|del|details|div|dl|dt|em"
    "|figcaption|figure|font|h1|h2|h3|h4|h5|h6|hr|i|ins|kbd|li|mark|ol|p|pre|q|s|samp|section"
    "|small|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var"
)
_STYLES = "color background-color font-style font-weight text-align text-decoration"
_CLEANER = nh3.Cleaner(
    tags=set(TAGS.split("|")),
    attributes={
        "*": {"align", "colspan", "dir", "open", "rowspan", "start", "style"},
        "a": {"href"},
        "font": {"color"},
    },
    attribute_filter=lambda tag, name, value: None if MARK in value else value,
    filter_style_properties=set(_STYLES.split()),
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
)
# The cleaner would drop the middle of "a<b and c>d", and a marker must see all that was written.
_NO_TAG = re.compile(rf"<(?!/?(?:{TAGS})(?:\s*/?>|\s+(?:open|[\w-]+\s*=))|!--[^<]*-->)", re.I)
_CODE_OR_STRESS = re.compile(r"`([^`]+)`|(?<!\S)(\*\*?)(\w[^*`]*)(?<!\s)\2(?![\w*])")


def _html(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return _NO_TAG.sub("&lt;", tokens[index].content)


class _Parser(MarkdownIt):
    def __init__(self, preset: str, rules: list[str], breaks: bool = False) -> None:
        super().__init__(preset, {"breaks": breaks})
        self.enable(rules)
        self.add_render_rule("image", lambda *_: NO_PICTURE)
        self.add_render_rule("html_inline", _html)
        self.add_render_rule("html_block", _html)

    def validateLink(self, url: str) -> bool:
        return url.startswith(("https://", "http://", "mailto:", "attachment:"))

    def blocks(self, text: str) -> str:
        return _CLEANER.clean(self.render(text))

    def line(self, text: str) -> str:
        return _CLEANER.clean(self.renderInline(text))


_NOTEBOOK = _Parser("commonmark", ["table", "strikethrough"])
_COMMENT = _Parser("commonmark", ["table", "strikethrough"], breaks=True)
_LINE = _Parser("zero", ["backticks", "emphasis", "link"])
_SENTENCE = _Parser("zero", ["backticks"])

# Most of what a page says, it says to many students.
_remembered = lru_cache(maxsize=4096)


@_remembered
def markdown(text: str) -> Markup:
    """As in a notebook."""
    return with_pictures(text, {})


def with_pictures(text: str, pictures: Mapping[str, str]) -> Markup:
    """`pictures` has a data: address for each attachment's name."""
    return Markup(with_pieces(text, _NOTEBOOK.blocks, pictures))


@_remembered
def comment(text: str) -> Markup:
    """Typed in a box, where a new line is meant as one."""
    return Markup(with_pieces(text, _COMMENT.blocks, {}))


@_remembered
def markdown_line(text: str) -> Markup:
    """One line, such as a reason or a line of a rubric."""
    return Markup(with_pieces(text, _LINE.line, {}))


@_remembered
def with_maths(text: str) -> Markup:
    """Only `code` and $mathematics$, so that 2 * 3 * 4 keeps its stars."""
    return Markup(with_pieces(text, _SENTENCE.renderInline, {}))


@_remembered
def with_code(text: str) -> Markup:
    """Only `code` and *stress*, since advice may quote an error or a file's name."""

    def drawn(found: re.Match[str]) -> str:
        tag = "code" if found[1] else "em" if found[2] == "*" else "strong"
        return f"<{tag}>{found[1] or found[3]}</{tag}>"

    return Markup(_CODE_OR_STRESS.sub(drawn, str(escape(text))))


@_remembered
def breakable(name: str) -> Markup:
    """On a narrow screen, a name breaks after an underscore."""
    return escape(name).replace("_", Markup("_<wbr>"))
