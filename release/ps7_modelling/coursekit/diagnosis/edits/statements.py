"""Edits to whole statements: where they stand, and whether their results are kept."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from ..code import Code, Span, called
from .edit import Edit, Sites

_BLOCKS = (ast.For, ast.While, ast.If)


def _lines(code: Code, statement: Any) -> Span:
    start, end = code.span(statement)
    return code.text.rfind("\n", 0, start) + 1, code.text.index("\n", end) + 1


def _starts_its_line(code: Code, statement: ast.stmt) -> bool:
    return not code.text[_lines(code, statement)[0] : code.span(statement)[0]].strip()


def _indented_as(code: Code, statement: ast.stmt, model: ast.stmt) -> str:
    indent = code.text[_lines(code, model)[0] : code.span(model)[0]]
    return "".join(f"{indent}{line}\n" for line in ast.unparse(statement).splitlines())


def _moved(code: Code, statement: ast.stmt, to: int, model: ast.stmt) -> list[tuple[Span, str]]:
    return [(code.span(statement), "pass"), ((to, to), _indented_as(code, statement, model))]


def out_of_block(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for statement in sites.all(ast.stmt):
        for block in (outer for outer in code.around(statement) if isinstance(outer, _BLOCKS)):
            where = "the `if`" if isinstance(block, ast.If) else "the loop"
            start, end = _lines(code, block)
            mistake = "indented a line too far"
            advice = f"This line is inside {where}. Should it run there, or once {where} is over?"
            if isinstance(statement, ast.Return) and where == "the loop":
                mistake = "returned inside the loop"
                advice = (
                    "This `return` is inside the loop, so the function ends before the loop has "
                    "been through everything. When is the result known?"
                )
            yield Edit(_moved(code, statement, end, block), code.span(statement), mistake, advice)
            if isinstance(statement, ast.Assign) and where == "the loop":
                advice = "This runs again on every pass of the loop. How often should it run?"
                changes = _moved(code, statement, start, block)
                yield Edit(changes, code.span(statement), "reset a value inside the loop", advice)


def into_loop(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    advice = "This line is outside the loop, so it runs only once. How often should it run?"
    for loop in (node for node in code.nodes if isinstance(node, ast.For | ast.While)):
        siblings = getattr(code.parent[loop], "body", [])
        if loop in siblings and _starts_its_line(code, loop.body[0]):
            position = siblings.index(loop)
            first, last = _lines(code, loop.body[0])[0], _lines(code, loop)[1]
            moves = [(statement, first) for statement in siblings[:position]]
            for statement, to in moves + [(s, last) for s in siblings[position + 1 : position + 2]]:
                changes = _moved(code, statement, to, loop.body[0])
                yield Edit(changes, code.span(statement), "left a line outside the loop", advice)


def in_other_order(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    advice = "This step and the next are in the wrong order. Which needs the other's result?"
    for block in code.nodes:
        body: Any = getattr(block, "body", None)
        for one, other in itertools.pairwise(body) if isinstance(body, list) else []:
            if one in code.parent and _starts_its_line(code, other):
                changes = _moved(code, one, _lines(code, other)[1], other)
                yield Edit(changes, code.span(one), "took steps in the wrong order", advice)


def overwritten(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for statement in sites.all(ast.Assign):
        if code.loops_around(statement):
            place = code.between(statement.targets[0], statement.value)
            target = code.quote(statement.targets[0], "the value")
            advice = f"This replaces {target} on every pass, and the earlier passes are lost."
            for other in ("+=", "*="):
                yield Edit([(place, other)], place, "overwrote a running total", advice)
    for update in sites.all(ast.AugAssign):
        place = code.between(update.target, update.value)
        advice = "This builds on the old value. Should the old value be kept?"
        yield Edit([(place, "=")], place, "built on an old value", advice)


def result_dropped(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for statement in sites.all(ast.Expr):
        if called(statement.value) in ("print", "append", "extend"):
            continue
        span = code.span(statement)
        advice = "This works out a new value, and then nothing keeps it. Where should it go?"
        for name in code.in_scope(statement):
            changes = [((span[0], span[0]), f"{name} = ")]
            yield Edit(changes, span, "did not keep a result", advice)


def extra_statement(sites: Sites) -> Iterator[Edit]:
    for statement in sites.all(ast.stmt):
        if not isinstance(statement, ast.FunctionDef | ast.Return):
            span = sites.code.span(statement)
            advice = "This step should not be here. What does it do to the values that follow?"
            yield Edit([(span, "pass")], span, "took a step too many", advice)


def other_keyword(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.stmt):
        for kind, word, other, advice in [
            (ast.Break, "break", "continue", "`break` ends the whole loop. Is that meant?"),
            (ast.Continue, "continue", "break", "`continue` goes on with the loop. Is that meant?"),
            (ast.If, "if", "while", "`if` does this at most once. How often is it needed?"),
            (ast.If, "if", "elif", "This is tested even when the test above it was true."),
            (ast.If, "elif", "if", "This is skipped whenever the test above it was true."),
        ]:
            if type(node) is kind and code.of(node).startswith(word):
                place = code.span(node)[0], code.span(node)[0] + len(word)
                yield Edit([(place, other)], place, "used the wrong keyword", advice)


def both_start_and_step(sites: Sites) -> Iterator[Edit]:
    """A sum from 0 for a product from 1, or the other way round."""
    code = sites.code
    for update, start in itertools.product(sites.all(ast.AugAssign), sites.all(ast.Assign)):
        is_same = code.of(update.target) == code.of(start.targets[0])
        if is_same and isinstance(update.op, ast.Add | ast.Mult):
            is_sum = isinstance(update.op, ast.Add)
            place = code.between(update.target, update.value)
            changes = [(place, "*=" if is_sum else "+="), (code.span(start.value), f"{is_sum:d}")]
            advice = (
                f"This builds a {'sum' if is_sum else 'product'}. How should the parts combine?"
            )
            yield Edit(changes, place, "used the wrong operator", advice)


def returns_exchanged(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    values = [node.value for node in code.all(ast.Return) if node.value]
    advice = "This result and a later one have changed places. Which case should give which?"
    for one, other in itertools.combinations(values if len(values) > 2 else [], 2):
        changes = code.exchanged(one, other)
        yield Edit(changes, code.span(one), "exchanged two cases", advice)
