"""Going through a learner's code without running it: the statements, and the calls of functions.

Python is never given this code. All that it can touch comes through `allowed.Gate`.
"""

import ast
import builtins
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, Signature
from types import FunctionType
from typing import Any

from .allowed import ABSENT, CannotFollow
from .code import definition
from .expressions import Expressions
from .scope import Scope, stored_in


@dataclass(frozen=True)
class Surroundings:
    """The notebook's variables, and the cells in which to look for a function's definition."""

    namespace: Mapping[str, Any]
    cells: list[str]


@dataclass(frozen=True)
class _Jump:
    """What a `return`, `break` or `continue` hands to the statements around it."""

    statement: ast.stmt
    value: Any = None


class Interpreter(Expressions):
    def __init__(
        self, surroundings: Surroundings, work: int, edits: dict[Any, Any], guarded: bool
    ) -> None:
        super().__init__(work, edits, guarded)
        self.surroundings = surroundings
        self.top = Scope(self._from_the_notebook, frozenset())

    def _from_the_notebook(self, name: str) -> Any:
        namespace = self.surroundings.namespace
        if name not in namespace and not hasattr(builtins, name):
            raise NameError(f"name '{name}' is not defined")
        value = namespace[name] if name in namespace else getattr(builtins, name)
        admitted = self.gate.admitted(value)
        is_function = admitted is ABSENT and type(value) is FunctionType
        if is_function and (statement := definition(self.surroundings.cells, name)):
            self.block([statement], self.top)
            return self.top.load(name)
        return admitted

    def block(self, statements: list[ast.stmt], scope: Scope) -> _Jump | None:
        for statement in statements:
            if jump := self.do(self.edits.get(statement, statement), scope):
                return jump
        return None

    def _function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Callable[..., Any]:
        if node.args.vararg or node.args.kwarg or node.args.kwonlyargs:
            return ABSENT
        names = [argument.arg for argument in [*node.args.posonlyargs, *node.args.args]]
        given = self.values(node.args.defaults, scope)
        defaults = dict(zip(reversed(names), reversed(given), strict=False))

        def call(*arguments: Any, **keywords: Any) -> Any:
            if keywords or len(arguments) != len(names):
                arguments = _bound(names, defaults, arguments, keywords)
            inner = Scope(scope, stored_in(node))
            inner.names.update(zip(names, arguments, strict=True))
            if isinstance(node, ast.Lambda):
                return self.value(node.body, inner)
            jump = self.block(node.body, inner)
            return jump.value if jump else None

        return call

    def Lambda(self, node: ast.Lambda, scope: Scope) -> Any:
        return self._function(node, scope)

    def FunctionDef(self, node: ast.FunctionDef, scope: Scope) -> None:
        scope.store(node.name, self._function(node, scope))

    def Return(self, node: ast.Return, scope: Scope) -> _Jump:
        return _Jump(node, node.value and self.value(node.value, scope))

    def Break(self, node: ast.stmt, scope: Scope) -> _Jump:
        return _Jump(node)

    Continue = Break

    def Pass(self, node: ast.stmt, scope: Scope) -> None:
        pass

    Global = Nonlocal = Pass

    def Expr(self, node: ast.Expr, scope: Scope) -> None:
        self.value(node.value, scope)

    def Assign(self, node: ast.Assign, scope: Scope) -> None:
        result = self.value(node.value, scope)
        for target in node.targets:
            self.store(target, result, scope)

    def AnnAssign(self, node: ast.AnnAssign, scope: Scope) -> None:
        if node.value:
            self.store(node.target, self.value(node.value, scope), scope)

    def AugAssign(self, node: ast.AugAssign, scope: Scope) -> None:
        before, change = self.value(node.target, scope), self.value(node.value, scope)
        self.keep(node, result := self.operate(node.op, before, change, in_place=True))
        self.store(node.target, result, scope)

    def If(self, node: ast.If, scope: Scope) -> _Jump | None:
        return self.block(node.body if self.value(node.test, scope) else node.orelse, scope)

    def For(self, node: ast.For, scope: Scope) -> _Jump | None:
        for item in self.value(node.iter, scope):
            self.store(node.target, item, scope)
            jump = self.block(node.body, scope)
            if jump and not isinstance(jump.statement, ast.Continue):
                return jump if isinstance(jump.statement, ast.Return) else None
        return self.block(node.orelse, scope)

    def While(self, node: ast.While, scope: Scope) -> _Jump | None:
        while self.value(node.test, scope):
            jump = self.block(node.body, scope)
            if jump and not isinstance(jump.statement, ast.Continue):
                return jump if isinstance(jump.statement, ast.Return) else None
        return self.block(node.orelse, scope)

    def With(self, node: ast.With, scope: Scope) -> _Jump | None:
        for target in filter(None, (item.optional_vars for item in node.items)):
            self.store(target, ABSENT, scope)
        return self.block(node.body, scope)

    def Try(self, node: ast.Try, scope: Scope) -> _Jump | None:
        try:
            jump = self.block(node.body, scope)
        except Exception as error:
            for handler in node.handlers:
                if not handler.type or isinstance(error, self.value(handler.type, scope)):
                    scope.names[handler.name or "_"] = ABSENT
                    return self.block([*handler.body, *node.finalbody], scope)
            raise
        return jump or self.block([*node.orelse, *node.finalbody], scope)

    def Raise(self, node: ast.Raise, scope: Scope) -> None:
        error = node.exc and self.value(getattr(node.exc, "func", node.exc), scope)
        raise error if isinstance(error, type) else CannotFollow

    def Assert(self, node: ast.Assert, scope: Scope) -> None:
        if not self.value(node.test, scope):
            raise AssertionError

    def Import(self, node: ast.Import, scope: Scope) -> None:
        for alias in node.names:
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            scope.store(alias.asname or module, self.gate.module(module))

    def ImportFrom(self, node: ast.ImportFrom, scope: Scope) -> None:
        module = self.gate.module(node.module or "")
        for alias in (alias for alias in node.names if alias.name != "*"):
            found = (
                self.gate.attribute(module, alias.name) if hasattr(module, alias.name) else ABSENT
            )
            scope.store(alias.asname or alias.name, found)


def _bound(
    names: list[str], defaults: dict[str, Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[Any, ...]:
    kind = Parameter.POSITIONAL_OR_KEYWORD
    parameters = [Parameter(n, kind, default=defaults.get(n, Parameter.empty)) for n in names]
    bound = Signature(parameters).bind(*arguments, **keywords)
    bound.apply_defaults()
    return bound.args
