"""A small change to the learner's code, and what to say if it puts the answer right."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..code import Code, Node, Span, called
from ..watching import is_number

_OPERANDS = (
    *(ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Attribute),
    *(ast.Compare, ast.BoolOp, ast.List, ast.ListComp, ast.IfExp, ast.Tuple),
)


@dataclass(frozen=True)
class Edit:
    """Each change puts its text in place of a span. `place` is what to point at."""

    changes: list[tuple[Span, str]]
    place: Span
    mistake: str
    advice: str

    def applied(self, text: str) -> str:
        for (start, end), new in sorted(self.changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text


@dataclass
class Sites:
    """The places where code can be edited, and what they held when it failed."""

    code: Code
    values: dict[ast.AST, Any]

    def swap(self, node: ast.AST, new: str, mistake: str, advice: str) -> Edit:
        span = self.code.span(node)
        return Edit([(span, f"({new})")], span, mistake, advice)

    def all(self, kind: type[Node]) -> list[Node]:
        """Last statements first: an early edit can often make up for a later slip."""
        return self._last_first(self.code.all(kind))

    def _last_first(self, nodes: list[Any]) -> list[Any]:
        return sorted(nodes, key=lambda node: -self.code.statement(node).lineno)

    def operand(self, node: ast.AST) -> str:
        return f"({self.code.of(node)})"

    @cached_property
    def expressions(self) -> list[Any]:
        """What stands for a value: last statements first, and a whole before its parts."""
        return self._last_first([node for node in self.code.nodes if self._is_value(node)])

    def _is_value(self, node: Any) -> bool:
        if not isinstance(node, _OPERANDS) or isinstance(getattr(node, "ctx", 0), ast.Store):
            return False
        parent = self.code.parent[node]
        if node is getattr(parent, "func", None) or isinstance(parent, ast.Expr):
            return False
        if isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript):
            return False
        if isinstance(parent, ast.Attribute) and not self.is_own(node):
            return False  # a module
        outer = [part for part in self.code.around(node) if isinstance(part, ast.JoinedStr)]
        return not outer and called(parent) != "print"

    def is_own(self, node: ast.AST) -> bool:
        """Whether this is a value of the learner's, as opposed to a module such as `stats.beta`."""
        while isinstance(node, ast.Attribute):
            node = node.value
        if not isinstance(node, ast.Name) or node.id in self.code.own_names:
            return True
        return isinstance(self.values.get(node), np.ndarray | list)

    def may_be_number(self, node: ast.AST) -> bool:
        return node not in self.values or is_number(self.values[node])

    def may_be_array(self, node: ast.AST, axes: int = 1) -> bool:
        if node not in self.values:
            return True
        value = self.values[node]
        if isinstance(value, np.ndarray):
            return value.ndim >= axes
        return axes == 1 and isinstance(value, list | range | str)

    def may_be_fractional(self, node: ast.AST) -> bool:
        value = self.values.get(node, 0.5)
        return isinstance(value, float) or getattr(value, "dtype", None) == np.float64

    def may_be_numeric(self, node: ast.AST) -> bool:
        return self.may_be_number(node) or isinstance(self.values[node], np.ndarray)

    @cached_property
    def held(self) -> dict[str, Any]:
        return {name.id: self.values[name] for name in self.code.reads if name in self.values}

    def terms(self, node: ast.AST) -> Iterator[str]:
        """Short expressions that could be missing here, after the bare names."""
        names = [name for name in self.code.in_scope(node) if name != "rng"]
        numbers = [name for name in names if is_number(self.held.get(name, 0))]
        rows = [n for n in names if isinstance(self.held.get(n, []), np.ndarray | list | str)]
        for name in rows:
            yield from (f"len({name})", f"_np.sum({name})", f"_np.max({name})")
            yield from (f"_np.diff({name})", f"{name}[1] - {name}[0]", f"{name}[0]")
            if getattr(self.held.get(name), "ndim", 0) > 1:
                yield from (f"{name}.shape[1]", f"{name}.size", f"{name}.ndim")
        yield from self._same_index_in(rows)
        yield from (f"1 - {name}" for name in numbers + rows)
        for index, first in enumerate(numbers[:6]):
            for second in numbers[index + 1 : 6]:
                yield from (f"{first} + {second}", f"{first} * {second}")
                yield from (f"{first} - {second}", f"{second} - {first}")

    def _same_index_in(self, names: list[str]) -> Iterator[str]:
        for index in dict.fromkeys(self.code.of(node.slice) for node in self.all(ast.Subscript)):
            yield from (f"{name}[{index}]" for name in names)
