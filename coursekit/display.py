"""Showing a message: a coloured box in a notebook, plain text elsewhere."""

import html
import re
import sys
from typing import Any

from .verdict import SOLVED, WRONG

# One output of a notebook, in each of its formats.
Output = dict[str, str]

COLOURS = {SOLVED: "#009E73", WRONG: "#D55E00", "hint": "#0072B2"}


def shell() -> Any:
    """The running IPython, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def in_notebook() -> bool:
    return hasattr(shell(), "kernel")


def _line(text: str) -> str:
    """Indented with padding, so that a long line wraps under its own start."""
    body = re.sub("`([^`]+)`", r"<b>\1</b>", html.escape(text.lstrip()))
    return f'<div style="padding-left: {len(text) - len(text.lstrip())}ch">{body}</div>'


def boxed(text: str, kind: str = "") -> Output:
    colour = COLOURS.get(kind, "#999999")
    box = (
        '<div style="font-family: monospace; font-size: 13px; white-space: pre-wrap; '
        f'padding: 0.5em 0.8em; border-left: 4px solid {colour}; background: {colour}14">'
        f"{''.join(map(_line, text.splitlines()))}</div>"
    )
    return {"text/plain": text, "text/html": box}


def markdown(text: str) -> Output:
    return {"text/plain": text, "text/markdown": text}


def say(text: str, kind: str = "") -> None:
    show(boxed(text, kind))


def show(*outputs: Output) -> None:
    if in_notebook():
        from IPython.display import display

        display(*outputs, raw=True)
    else:
        print(*(output["text/plain"] for output in outputs), sep="\n")
