"""Showing a message: a coloured box in a notebook, plain text elsewhere."""

import html
import re
import sys

from .verdict import SOLVED, WRONG

COLOURS = {SOLVED: "#009E73", WRONG: "#D55E00", "hint": "#0072B2"}


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


def _line(text: str) -> str:
    """Indented with padding, so that a long line wraps under its own start."""
    body = re.sub("`([^`]+)`", r"<b>\1</b>", html.escape(text.lstrip()))
    return f'<div style="padding-left: {len(text) - len(text.lstrip())}ch">{body}</div>'


def boxed(text: str, kind: str = "") -> str:
    """In HTML."""
    colour = COLOURS.get(kind, "#999999")
    return (
        '<div style="font-family: monospace; font-size: 13px; white-space: pre-wrap; '
        f'padding: 0.5em 0.8em; border-left: 4px solid {colour}; background: {colour}14">'
        f"{''.join(map(_line, text.splitlines()))}</div>"
    )


def say(text: str, kind: str = "") -> None:
    show(text, {"text/html": boxed(text, kind)})


def show(text: str, formats: dict[str, str]) -> None:
    if in_notebook():
        from IPython.display import display

        display({"text/plain": text, **formats}, raw=True)
    else:
        print(text)
