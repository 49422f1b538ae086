"""Refusing a single step that would take gigabytes or minutes, which no time limit can cut short.

Edited code is rewritten so that each such step first passes through a function here.
"""

import ast
import math
import operator
from typing import Any

import numpy as np

MOST_ITEMS = 5_000_000
MOST_BITS = 200_000
MOST_FACTORS = 20_000

_SIZED = {"range", "arange", "linspace", "zeros", "ones", "empty", "full", "tile", "repeat"}
_SQUARE = {"eye", "identity", "outer", "meshgrid", "diag", "tri", "indices", "kron"}
_FACTORIAL = {"factorial", "comb", "perm"}
_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
}


def _operate(name: str, left: Any, right: Any) -> Any:
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        _limit(np.broadcast(left, right).size, MOST_ITEMS)
    elif type(left) is int and type(right) is int and name in ("pow", "ipow", "lshift"):
        _limit(left.bit_length() * right, MOST_BITS)
    elif name in ("mul", "imul"):
        for items, times in [(left, right), (right, left)]:
            if isinstance(items, list | tuple | str) and isinstance(times, int | np.integer):
                _limit(len(items) * int(times), MOST_ITEMS)
    return getattr(operator, name)(left, right)


def _call(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    name = getattr(function, "__name__", "")
    is_draw = name == "rvs" or isinstance(getattr(function, "__self__", 0), np.random.Generator)
    if is_draw or name in _SIZED | _SQUARE | _FACTORIAL:
        largest = max(map(_extent, [*arguments, *keywords.values()]), default=0)
        _limit(largest**2 if name in _SQUARE else largest, MOST_ITEMS)
        _limit(largest if name in _FACTORIAL else 0, MOST_FACTORS)
    if name in ("tile", "repeat") and len(arguments) > 1:
        _limit(np.size(arguments[0]) * np.max(arguments[1]), MOST_ITEMS)
    if name == "arange" and len(arguments) == 3:
        _limit(abs((arguments[1] - arguments[0]) / arguments[2]), MOST_ITEMS)
    if function is pow and len(arguments) == 2:
        return _operate("pow", *arguments)
    return function(*arguments, **keywords)


def _extent(value: Any) -> float:
    """How many items an argument could ask for, read as a size or a shape."""
    if isinstance(value, int | float | np.integer):
        return abs(float(value))
    if isinstance(value, tuple | list | np.ndarray) and np.size(value) <= 32:
        items = np.ravel(value)
        if items.dtype.kind in "iu":
            return math.prod(abs(float(item)) for item in items)
    return float(np.size(value))


def _limit(amount: float, most: int) -> None:
    if amount > most:
        raise MemoryError


def _rewritten(node: Any) -> Any:
    """This runs for every edit, and an `ast.NodeTransformer` is too slow for that."""
    if type(node) is list:
        return [_rewritten(part) for part in node]
    if type(node) in (ast.Name, ast.Constant) or not isinstance(node, ast.AST):
        return node
    for field in node._fields:
        setattr(node, field, _rewritten(getattr(node, field, None)))
    match node:
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
            type(op) in _OPERATORS
        ):
            return _operation(node, _OPERATORS[type(op)], left, right)
        case ast.AugAssign(target, ast.Pow() | ast.Mult() as op, value):
            current = ast.parse(ast.unparse(target), mode="eval").body
            new = _operation(node, f"i{_OPERATORS[type(op)]}", current, value)
            return ast.Assign([target], new, **_place(node))
        case ast.Call(function, arguments):
            node.func = ast.Name("_guarded_call", ast.Load(), **_place(node))
            node.args = [function, *arguments]
    return node


def _operation(node: ast.AST, name: str, left: ast.expr, right: ast.expr) -> ast.Call:
    place = _place(node)
    function = ast.Name("_guarded_operation", ast.Load(), **place)
    return ast.Call(function, [ast.Constant(name, **place), left, right], [], **place)


def _place(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": node.col_offset}


NAMES = {"_guarded_call": _call, "_guarded_operation": _operate}


def guarded(text: str) -> ast.Module:
    """The code's tree, to be run with `NAMES` among its globals."""
    tree: ast.Module = _rewritten(ast.parse(text))
    return tree
