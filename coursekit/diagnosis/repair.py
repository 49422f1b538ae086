"""Looking for the place at which one small change makes an answer pass."""

import ast
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .code import Code
from .edits import LIKELY, RULES, Edit, Rule, Sites, other_function
from .numbers import Working
from .replay import Replay
from .trial import Trial

# For the whole search. Setting up one replay counts too.
_WORK, _SETTING_UP = 130_000, 60

# A wrong function or a wrong number. The search and the steps treat the two alike.
Study = Trial | Working


@dataclass(frozen=True)
class Repair:
    """`runs` are of the edited code. Unless it `is_whole`, it only reaches one more step."""

    edit: Edit
    changes: dict[Any, Any]
    runs: list[Replay]
    is_whole: bool = True


def search(study: Study, reached: list[int], missed: list[int]) -> Repair | None:
    """Only another function is believed if it just comes further. Other edits do that by chance."""
    assert study.code
    each, left, partial = 3 * study.run.work + 500, _WORK, None
    for rule, edit, changes in _edits(Sites(study.code, study.run.held, study.given)):
        if left < study.run.work:
            break
        first = next(study.runs(changes, each))
        left -= first.work + _SETTING_UP
        is_whole = study.is_mended(changes, first, 50 * each, rule in LIKELY)
        if is_whole or (rule is other_function and not partial and not first.error):
            runs = list(study.runs(changes, 50 * each))
            if not all(study.places_of(step, runs) for step in reached):
                continue  # it breaks what was right
            if is_whole:
                return Repair(edit, changes, runs)
            if len(runs) > 1 and any(study.places_of(step, runs) for step in missed):
                partial = Repair(edit, changes, runs, is_whole=False)
    return partial


def _edits(sites: Sites) -> Iterator[tuple[Rule, Edit, dict[Any, Any]]]:
    for rule in RULES:
        for edit in rule(sites):
            with contextlib.suppress(SyntaxError):
                yield rule, edit, {node: _parsed(node, new) for node, new in edit.changes.items()}


def _parsed(node: ast.AST, text: str) -> ast.AST:
    if isinstance(node, ast.expr):
        return ast.parse(f"({text})", mode="eval").body
    return ast.If(ast.Constant(True), ast.parse(text).body, [])


def shown(code: Code, edit: Edit) -> str:
    """The statements that an edit changes, as they would then read."""
    statements = dict.fromkeys(map(code.statement, edit.changes))
    return "\n".join(_edited(code, statement, edit) for statement in statements)


def _edited(code: Code, statement: ast.stmt, edit: Edit) -> str:
    if statement in edit.changes:
        return edit.changes[statement]
    start, end = code.span(statement)
    text = code.text[start:end]
    inside = [node for node in edit.changes if statement in code.around(node)]
    for node in sorted(inside, key=code.span, reverse=True):
        left, right = code.span(node)
        text = f"{text[: left - start]}({edit.changes[node]}){text[right - start :]}"
    return text.partition("\n")[0] if hasattr(statement, "body") else ast.unparse(ast.parse(text))
