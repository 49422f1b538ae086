"""People's Markdown as HTML that runs nothing and fetches nothing."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .mathml import mathml

_BETWEEN_TERMS = re.compile(r"(?:(?<=[^\W_])|(?<=[)\]%]))\*+(?=[^\W_]|[(\[]|\.\d)")


def _inline_maths(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return mathml(tokens[index].content.strip(), block=False)


def _block_maths(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return f'<span class="formula">{mathml(tokens[index].content.strip(), block=True)}</span>'


def _picture(_: Any, tokens: Sequence[Token], index: int, __: Any, env: Any) -> str:
    address = env.get("pictures", {}).get(
        str(tokens[index].attrs["src"]).removeprefix("attachment:")
    )
    if not address:
        return '<span class="soft">[a picture that is not available here]</span>'
    return f'<img src="{html.escape(address)}" alt="{html.escape(tokens[index].content)}">'


def _product(state: StateInline, silent: bool) -> bool:
    """Stars between two terms multiply, as in 0.01*0.9 / (0.01*0.9 + x**2)."""
    stars = _BETWEEN_TERMS.match(state.src, state.pos, state.posMax)
    if stars:
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)


class _Parser(MarkdownIt):
    def __init__(self, preset: str, rules: list[str], breaks: bool = False) -> None:
        super().__init__(preset, {"html": False, "breaks": breaks})
        self.enable(rules).use(amsmath_plugin)
        # Without digits beside the signs, "$5 or $10" is money.
        self.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
        self.inline.ruler.before("emphasis", "product", _product)
        self.add_render_rule("image", _picture)
        self.add_render_rule("math_inline", _inline_maths)
        for rule in ("math_inline_double", "math_block", "amsmath"):
            self.add_render_rule(rule, _block_maths)

    def validateLink(self, url: str) -> bool:
        return url.startswith(("https://", "http://", "mailto:", "attachment:"))


_NOTEBOOK = _Parser("commonmark", ["table", "strikethrough"])
_COMMENT = _Parser("commonmark", ["table", "strikethrough"], breaks=True)
_SENTENCE = _Parser("zero", ["backticks"])

# Most of what a page says, it says to many students.
_remembered = lru_cache(maxsize=4096)


@_remembered
def markdown(text: str) -> Markup:
    """As in a notebook."""
    return with_pictures(text, {})


def with_pictures(text: str, pictures: Mapping[str, str]) -> Markup:
    """`pictures` has a data: address for each attachment's name."""
    return Markup(_NOTEBOOK.render(text, {"pictures": pictures}))


def comment(text: str) -> Markup:
    """Typed in a box, where a new line is meant as one."""
    return Markup(_COMMENT.render(text))


@_remembered
def with_maths(text: str) -> Markup:
    """Only `code` and $mathematics$, so that 2 * 3 * 4 keeps its stars."""
    return Markup(_SENTENCE.renderInline(text))


@_remembered
def with_code(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@_remembered
def breakable(name: str) -> Markup:
    """On a narrow screen, a name breaks after an underscore."""
    return escape(name).replace("_", Markup("_<wbr>"))
