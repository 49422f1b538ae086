"""Rewriting an answer so that it records the value of each of its expressions."""

import ast
from typing import Any

import numpy as np

from ..values import plain
from ..wording import show
from .code import Code

_UNWATCHED = (ast.Constant, ast.Starred, ast.Slice, ast.JoinedStr)


def _key(node: Any) -> tuple[Any, ...]:
    return type(node), node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def watched(code: Code, scope: dict[str, Any]) -> tuple[ast.Module, dict[ast.AST, Any]]:
    """A tree to run in `scope`, and the dict that it will fill, by the nodes of `code`."""
    nodes = code.all(ast.expr)
    numbers = {_key(node): number for number, node in enumerate(nodes)}
    seen: dict[ast.AST, Any] = {node: node.value for node in code.all(ast.Constant)}

    def record(number: int, value: Any) -> Any:
        seen[nodes[number]] = value
        return value

    class Rewrite(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            self.generic_visit(node)
            if not isinstance(node, ast.expr) or _key(node) not in numbers or not _has_value(node):
                return node
            number = ast.Constant(numbers[_key(node)])
            call = ast.Call(ast.Name("_record", ast.Load()), [number, node], [])
            return ast.copy_location(call, node)

    scope["_record"] = record
    return ast.fix_missing_locations(Rewrite().visit(ast.parse(code.text))), seen


def _has_value(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple) and any(isinstance(part, ast.Slice) for part in node.elts):
        return False
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_read and not isinstance(node, _UNWATCHED)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number | np.bool_)


def described(value: Any) -> str:
    """A value in a few words.

    >>> described(np.ones((2, 3))), described([1, 2]), described(0.5)
    ('an array of shape (2, 3)', 'a list of 2 items', 'the number 0.5')
    """
    if isinstance(value, np.ndarray) and value.ndim == 1:
        return f"an array of {len(value):,} value{'s' * (len(value) != 1)}"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple | set | range):
        return f"a {type(value).__name__} of {len(value):,} item{'s' * (len(value) != 1)}"
    if isinstance(value, bool | np.bool_) or value is None:
        return str(value)
    if is_number(value) or isinstance(value, np.ndarray):
        return f"the number {show(plain(value))}"
    if isinstance(value, str):
        return f"the text {value[:30]!r}"
    return "a function" if callable(value) else f"a {type(value).__name__}"
