"""The learner's answer as text and as a tree, and how to point at a part of it."""

import ast
import itertools
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from .finding import Finding
from .scope import stored_in

LONGEST_SOURCE = 20_000
WIDTH = 100

Function = ast.FunctionDef | ast.Lambda
Span = tuple[int, int]
Node = TypeVar("Node")

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_REPEATING = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp, ast.Lambda, ast.FunctionDef)


class Code:
    """A function with the cell's others that it uses, or all the working that leads to a number."""

    def __init__(self, name: str, statements: list[ast.stmt], source: str) -> None:
        self.name, self.statements, self.lines = name, statements, _lines(source)
        self.text = "\n".join(self.lines) + "\n"
        self.answer = statements[-1]
        self.nodes: list[Any] = []
        self.parent: dict[ast.AST, Any] = {}
        for statement in statements:
            self._visit(statement, None)
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]

    def _visit(self, node: ast.AST, parent: ast.AST | None) -> None:
        self.parent[node] = parent
        self.nodes.append(node)
        for child in ast.iter_child_nodes(node):
            is_annotation = isinstance(node, ast.arg) or child is getattr(node, "returns", None)
            if not is_annotation and not is_docstring(child):
                self._visit(child, node)

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def operations(self, operator: type[ast.operator]) -> list[ast.BinOp]:
        return [node for node in self.all(ast.BinOp) if isinstance(node.op, operator)]

    def around(self, node: ast.AST) -> Iterator[Any]:
        """What a node is part of, from the nearest outwards."""
        while (node := self.parent[node]) is not None:
            yield node

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        return [outer for outer in self.around(node) if isinstance(outer, ast.For | ast.While)]

    def runs_once(self, node: ast.AST) -> bool:
        """Whether it is in the answer itself, and in no loop or inner function."""
        return [o for o in self.around(node) if isinstance(o, _REPEATING)] == [self.function]

    @cached_property
    def function(self) -> Function | None:
        node = getattr(self.answer, "value", self.answer)
        return node if isinstance(node, Function) else None

    @cached_property
    def parameters(self) -> list[str]:
        return [argument.arg for argument in self.function.args.args] if self.function else []

    @cached_property
    def reads(self) -> list[ast.Name]:
        return [name for name in self.all(ast.Name) if isinstance(name.ctx, ast.Load)]

    @cached_property
    def stores(self) -> list[ast.Name]:
        return [name for name in self.all(ast.Name) if isinstance(name.ctx, ast.Store)]

    @cached_property
    def own_names(self) -> set[str]:
        return {name.id for name in self.stores} | {argument.arg for argument in self.all(ast.arg)}

    @cached_property
    def worked_out(self) -> set[ast.AST]:
        """The places that can give a step. An argument or a typed True is none."""
        given = {name for name in self.reads if name.id in self.parameters}
        return set(self.nodes) - given - set(self.all(ast.Constant) if self.function else ())

    def is_set_in_a_loop(self, name: str) -> bool:
        return any(self.loops_around(store) for store in self.stores if store.id == name)

    def is_read(self, name: str) -> bool:
        updated = [update.target for update in self.all(ast.AugAssign)]
        return any(getattr(node, "id", "") == name for node in [*self.reads, *updated])

    def in_scope(self, node: Any) -> list[str]:
        """The learner's own names that have a value where `node` stands."""
        statement = self.statement(node)
        loops = self.loops_around(node)
        last_line = (loops[-1].end_lineno or 0) if loops else statement.lineno - 1
        names: list[str] = []
        for outer in self.around(node):
            if isinstance(outer, _COMPREHENSIONS):
                names += [name for loop in outer.generators for name in names_in(loop.target)]
            elif isinstance(outer, Function):
                names += [argument.arg for argument in outer.args.args]
                names += [name.id for name in self._locals[outer] if name.lineno <= last_line]
        if not self.function:
            names += [name.id for name in self._locals[self.answer] if name.lineno <= last_line]
        return list(dict.fromkeys(name for name in names if name != "_"))

    @cached_property
    def _locals(self) -> dict[ast.AST, list[ast.Name]]:
        stores: dict[ast.AST, list[ast.Name]] = {node: [] for node in self.nodes}
        scopes = (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)
        for name in self.stores:
            scope = next((s for s in self.around(name) if isinstance(s, scopes)), self.answer)
            stores[scope].append(name)
        return stores

    def statement(self, node: ast.AST) -> Any:
        return next(part for part in [node, *self.around(node)] if isinstance(part, ast.stmt))

    def offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes, and θ takes two."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def span(self, node: Any) -> Span:
        start = self.offset(node.lineno, node.col_offset)
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def between(self, left: ast.AST, right: ast.AST) -> Span:
        """The operator that stands between two operands."""
        start, end = self.span(left)[1], self.span(right)[0]
        found = re.search(r"(not\s+in|is\s+not|[^\s()\\]+)", self.text[start:end])
        return (start + found.start(), start + found.end()) if found else (start, end)

    def of(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def quote(self, node: ast.AST, otherwise: str = "this") -> str:
        text = self.of(node)
        return f"`{text}`" if len(text) <= 32 and "\n" not in text else otherwise

    def point(self, place: ast.AST | Span, mistake: str, advice: str) -> Finding:
        start, end = self.span(place) if isinstance(place, ast.AST) else place
        first = self.text.rfind("\n", 0, start) + 1
        last = self.text.index("\n", start)
        first += len(self.text[first:start]) - len(self.text[first:start].lstrip())
        if last - first > WIDTH:
            first = max(first, min(start - 20, last - WIDTH))
            last = min(last, first + WIDTH)
        line = self.text[first:last].replace("\t", " ").rstrip()
        return Finding(mistake, advice, line, start - first, min(end - first, len(line)))


def _lines(source: str) -> list[str]:
    return ["" if line.startswith(("%", "!")) else line for line in re.split(r"\r\n?|\n", source)]


@lru_cache(maxsize=256)
def statements_of(source: str) -> list[ast.stmt]:
    """None at all, if the cell is not Python."""
    try:
        return ast.parse("\n".join(_lines(source))).body if len(source) <= LONGEST_SOURCE else []
    except (SyntaxError, ValueError, RecursionError):
        return []


def read(source: str, name: str) -> Code | None:
    """The answer called `name` in a cell, if it is there and not too deeply nested."""
    try:
        return _read(source, name)
    except RecursionError:
        return None


def _read(source: str, name: str) -> Code | None:
    body = statements_of(source)
    setting = [n for n, line in enumerate(body) if name in stored_in(ast.Module([line], []))]
    if not setting:
        return None
    answer = body[setting[-1]]
    if not _defines(answer):
        return Code(name, body[: setting[-1] + 1], source)
    helpers, statements = {_defines(line): line for line in body}, [answer]
    for statement in statements:  # grows as helpers are found
        used = dict.fromkeys(helpers.get(other) for other in names_in(statement))
        statements += [helper for helper in used if helper and helper not in statements]
    return Code(name, statements[::-1], source)


def definition(cells: list[str], name: str) -> ast.stmt | None:
    """The last statement that defines the function called `name`."""
    lines = (line for cell in cells[::-1] if name in cell for line in statements_of(cell)[::-1])
    return next((line for line in lines if _defines(line) == name), None)


def _defines(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(id=name)], ast.Lambda()):
            return name
    return ""


def names_in(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def called(node: ast.AST) -> str:
    """`sum` for both `np.sum(x)` and `x.sum()`, and nothing for what is not a call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
