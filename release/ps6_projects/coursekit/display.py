"""Showing a message: a coloured box in a notebook, plain text elsewhere."""

import html
import re
import sys

from .verdict import SOLVED, WRONG

COLOURS = {SOLVED: "#009E73", WRONG: "#D55E00", "hint": "#0072B2"}


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


def say(text: str, kind: str = "") -> None:
    colour = COLOURS.get(kind, "#999999")
    body = re.sub("`([^`]+)`", r"<b>\1</b>", html.escape(text))
    box = (
        f'<pre style="white-space: pre-wrap; word-break: normal; padding: 0.5em 0.8em; '
        f'border-left: 4px solid {colour}; background: {colour}14">{body}</pre>'
    )
    show(text, {"text/html": box})


def show(text: str, formats: dict[str, str]) -> None:
    if _in_notebook():
        from IPython.display import display

        display({"text/plain": text, **formats}, raw=True)
    else:
        print(text)
