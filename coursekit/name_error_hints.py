"""Turning the NameError after a restart, or a skipped cell, into a sentence on what to run."""

import re
from types import TracebackType
from typing import Any

from . import store
from .lesson import Role, squeezed
from .quiz import ID
from .running import code
from .value_check import ValueCheck

RUN_ABOVE = "choose Run > Run All Above Selected Cell (in Colab, Runtime > Run before)"
_AFTER_A_RESTART = (
    "Python forgets everything when it restarts, though the old outputs stay on screen.\n"
    f"To catch up, click this cell and {RUN_ABOVE}. Then run this cell again."
)
_ASKING = ("check", "hint", "solution", "ready", "question")


def missing_quotes(cell: str, unknown: str = "") -> str:
    """Advice for a letter or an id that was typed bare, and has the `unknown` name in it."""
    for name, typed in re.findall(r"(?m)^(\w+) *= *([^\s#'\"][^#'\"\n]*?) *(?:#.*)?$", cell):
        check = store.find(name)
        is_choice = isinstance(check, ValueCheck) and bool(check.options)
        is_letter = is_choice and re.fullmatch(r"\(?[A-Za-z][.)]?", typed)
        if (is_letter or (name == ID and typed != "...")) and unknown in typed:
            return f'Put it in quotes: {name} = "{typed}"'
    return ""


def _what_to_run(name: str, cell: str, namespace: dict[str, Any]) -> str:
    """Empty if the name is not the lesson's, and so may be a slip of the learner's own."""
    if advice := missing_quotes(cell, name):
        return advice
    parts = store.parts()
    if any(name == part.id for part in parts if part.role in (Role.ANSWER, Role.WRITTEN)):
        if call := re.search(rf"\b(hint|solution)\(\s*{name}\s*\)", cell):
            return f'Put the name in quotes: {call[1]}("{name}").'
        if name not in code.seems_to_define(cell):
            return f"Run the cell with your answer to `{name}` first.\n{_AFTER_A_RESTART}"
    setups = [part.text for part in parts if part.id == "setup"]
    imported = frozenset().union(*(code.read(setup).defines for setup in setups))
    if name in (*imported, *_ASKING) and imported.isdisjoint(namespace):
        return f"The lesson's first code cell has not been run.\n{_AFTER_A_RESTART}"
    if name in (*_ASKING, "practice"):
        return f"Run `from coursekit import {name}` first."
    if any(squeezed(cell) == part.squeezed for part in parts):
        given = (part for part in parts if part.role in (Role.GIVEN, Role.ILLUSTRATION))
        if any(name in code.read(part.text).defines for part in given):
            return f"`{name}` comes from a cell above, which has not run.\n{_AFTER_A_RESTART}"
    return ""


def _show(
    shell: Any, kind: type, error: NameError, trail: TracebackType, tb_offset: int | None = None
) -> None:
    name, cell = error.name, shell.user_ns.get("In", [""])[-1]
    in_the_cell = trail.tb_next is None or trail.tb_next.tb_next is None
    sentence = _what_to_run(name, cell, shell.user_ns) if name else ""
    lines = [sentence]
    if not (sentence and in_the_cell):  # where it happened matters too, so the traceback stays
        advice = f"Check the spelling of `{name}`. If a cell above defines it, {RUN_ABOVE}."
        lines = [*shell.InteractiveTB.structured_traceback(kind, error, trail), sentence or advice]
    if name:
        error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
    shell.showtraceback((kind, error, trail))


def explain_name_errors(shell: Any) -> None:
    """The cell still fails, so Run All stops there. IPython has room for one such handler."""
    if not shell.custom_exceptions:
        shell.set_custom_exc((NameError,), _show)
