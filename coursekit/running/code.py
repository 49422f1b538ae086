"""What a cell's code defines and uses, found without running it."""

import ast
import builtins
import contextlib
import copy
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINED = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=(?!=))", re.MULTILINE)
_TIMED = re.compile(r"(?m)^([ \t]*(?:[\w, ]+= *)?)%time[ \t]+")
_CHANGING = ("append", "extend", "add", "update", "pop", "popleft", "remove", "random")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Code:
    """`definitions` holds the statements that only define a name, and so are safe to run early."""

    defines: frozenset[str]
    definitions: dict[str, str]
    is_blank: bool
    parses: bool = True


def is_stub_line(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) and "NotImplementedError" in ast.dump(statement)


def unanswered(statement: ast.stmt) -> str:
    """The name that a statement leaves blank, if it is still the stub that was handed out."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value)):
            return name if value is ... else ""
        case ast.FunctionDef(name=name, body=[ast.Expr(ast.Constant()), last] | [last]):
            return name if is_stub_line(last) else ""
    return ""


def words(source: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", source)))


def seems_to_define(source: str) -> frozenset[str]:
    """Quick, and it works on code that does not parse."""
    return frozenset(function or variable for function, variable in _DEFINED.findall(source))


def checked(source: str) -> list[str]:
    """The exercises that a cell calls `check` on."""
    return re.findall(r"(?m)^[^#\n]*?\bcheck\((?:exercise=)?\W?(\w+)", source)


def untimed(source: str) -> str:
    """IPython runs timed code as a string: it defines nothing that we see, nor a function's name.

    >>> untimed("%%time\\n%time x = 1\\ny = %time x")
    '#\\nx = 1\\ny = x'
    """
    return _TIMED.sub(r"\1", re.sub(r"\A(\s*)%%time\b", r"\1#", source))


@lru_cache(maxsize=64)  # `read` and `needs` look at the same cells
def _parse(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source).body
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            return ast.parse(TransformerManager().transform_cell(untimed(source))).body


def _bound(node: ast.AST) -> list[str]:
    """The global names that a statement binds."""
    if isinstance(node, _SCOPES):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.expr) and not isinstance(node, ast.Tuple | ast.List):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _bound(child)]


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        value = statement.value
        calls = (isinstance(node, ast.Call) for node in ast.walk(value))
        return isinstance(value, ast.Lambda) or not any(calls)
    return isinstance(statement, (*_SCOPES, ast.Import, ast.ImportFrom))


@lru_cache(maxsize=512)
def read(source: str) -> Code:
    try:
        parsed = _parse(source)
        statements = [s for s in parsed if not unanswered(s) and not is_stub_line(s)]
        bound = [(statement, _bound(statement)) for statement in statements]
    except UNPARSABLE:
        return Code(seems_to_define(source), {}, False, False)
    lines = re.split(r"\r\n|\r|\n", source)
    definitions = {
        name: "\n".join(lines[_first_line(statement) - 1 : statement.end_lineno])
        for statement, names in bound
        for name in (names if _only_defines(statement) else ())
        if not hasattr(builtins, name)
    }
    return Code(frozenset(n for _, names in bound for n in names), definitions, not statements)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


@lru_cache(maxsize=512)
def needs(source: str) -> dict[str, frozenset[str]]:
    """For each name that a cell defines, the global names that its definition reads.

    >>> needs("def f(x):\\n    y = g(x)\\n    return y")
    {'f': frozenset({'g'})}
    """
    found: dict[str, frozenset[str]] = {}
    with contextlib.suppress(*UNPARSABLE):
        for statement in _parse(source):
            nodes = list(ast.walk(statement))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            local = {node.arg for node in nodes if isinstance(node, ast.arg)}
            if isinstance(statement, _SCOPES):
                local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
            used = frozenset(name.id for name in names if isinstance(name.ctx, ast.Load)) - local
            for name in _bound(statement):
                found[name] = found.get(name, frozenset()) | used
    return found


@lru_cache(maxsize=512)
def bindings(source: str) -> dict[str, list[str]]:
    """For each global name, the statements that bind or change it, however they were laid out.

    >>> bindings("import a, b\\nx=[ ]  # none yet\\nx.append(1)\\nprint(x)")
    {'a': ['import a'], 'b': ['import b'], 'x': ['x = []', 'x.append(1)']}
    """
    found: dict[str, list[str]] = {}
    with contextlib.suppress(*UNPARSABLE):
        for statement in one_import_each(_parse(source)):
            changed = [] if isinstance(statement, _SCOPES) else _changed(statement)
            for name in dict.fromkeys(_bound(statement) + changed):
                found.setdefault(name, []).append(ast.unparse(statement))
    return found


def one_import_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import pandas, math` still gives `math` where there is no pandas."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                single = copy.copy(statement)
                single.names = [alias]
                yield single
        else:
            yield statement


def _changed(statement: ast.stmt) -> list[str]:
    """The names whose values a statement changes in place."""
    changed = []
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ast.Name(name), ctx=ast.Store() | ast.Del()):
                changed.append(name)
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGING:
                changed.append(name)
    return changed


def used_by(names: Iterable[str], sources: list[str]) -> set[str]:
    """These names and the global ones that they need, also by way of other definitions."""
    used = list(names)
    for needed in used:  # the list grows
        for source in (source for source in sources if needed in source):
            used += needs(source).get(needed, frozenset()).difference(used)
    return set(used)


def overruled(source: str, versions: dict[str, str]) -> str:
    """The cell, with another version of a name straight after each statement that binds it.

    >>> overruled("a = 1; b = a", {"a": "a = 2"}).splitlines()
    ['a = 1', 'a = 2', 'b = a']
    """
    if read(source).defines.isdisjoint(versions):
        return source
    pieces = []
    with contextlib.suppress(*UNPARSABLE):
        for statement in _parse(source):
            pieces.append(ast.unparse(statement))
            pieces += [versions[name] for name in _bound(statement) if name in versions]
    return "\n".join(pieces)


def has_endless_loop(source: str) -> bool:
    """Whether a `while` loop has no way out, and changes nothing that its condition reads.

    >>> [has_endless_loop(f"while i < n:\\n    {body}") for body in ("total += i", "i += 1")]
    [True, False]
    """
    with contextlib.suppress(*UNPARSABLE):
        nodes = (node for statement in _parse(source) for node in ast.walk(statement))
        return any(isinstance(node, ast.While) and not _can_end(node) for node in nodes)
    return False


def _can_end(loop: ast.While) -> bool:
    changed = _changed(loop)
    for node in ast.walk(loop):
        match node:
            case ast.Break() | ast.Return() | ast.Yield():
                return True
            case ast.Name(ctx=ast.Store()):
                changed.append(node.id)
    return any(isinstance(node, ast.Name) and node.id in changed for node in ast.walk(loop.test))
