"""Edits that put another name, number or index in the place of the learner's."""

import ast
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

from ..code import called
from . import roles
from .edit import Edit, Sites
from .roles import role


def lesson_variable(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    uses = defaultdict(list)
    for node in sites.expressions:
        if isinstance(node, ast.Name) and node.id not in code.own_names:
            uses[node.id].append(node)
    for name, nodes in uses.items():
        advice = (
            f"`{name}` comes from elsewhere in the notebook, so it is the same whatever your "
            "function is given. Which of the function's own values belongs here?"
        )
        for other in code.in_scope(nodes[-1]):
            changes = [(code.span(node), other) for node in nodes]
            yield Edit(changes, code.span(nodes[-1]), "used a variable of the lesson", advice)


def other_name(sites: Sites) -> Iterator[Edit]:
    for node in sites.expressions:
        if isinstance(node, ast.Name):
            mistake, question = role(sites.code, node)
            question = question.removesuffix(" Positions count from 0.")
            advice = f"`{node.id}` is the wrong variable here. {question}"
            for other in sites.code.in_scope(node):
                if other != node.id:
                    yield sites.swap(node, other, mistake, advice)


def names_exchanged(sites: Sites) -> Iterator[Edit]:
    """In the whole function, or in one statement, or in one place each."""
    code = sites.code
    own = [node for node in code.reads if node.id in code.own_names]
    groups = [own, *([n for n in own if code.statement(n) is s] for s in sites.all(ast.stmt))]
    groups += [[n for n in own if part in code.around(n)] for part in sites.all(ast.BinOp)]
    for group in groups:
        for one, other in itertools.combinations(dict.fromkeys(node.id for node in group), 2):
            swap = {one: other, other: one}
            changes = [(code.span(node), swap[node.id]) for node in group if node.id in swap]
            advice = f"`{one}` and `{other}` have changed places. Which part does each one play?"
            first, last = min(changes)[0], max(changes)[0]
            yield Edit(changes, (first[0], last[1]), "exchanged two quantities", advice)


def name_throughout(sites: Sites) -> Iterator[Edit]:
    """In one statement, or in the whole function."""
    code = sites.code
    statements = [[n for n in code.reads if code.statement(n) is s] for s in sites.all(ast.stmt)]
    for group, name in itertools.product([*statements, code.reads], sorted(code.own_names)):
        nodes = [node for node in group if node.id == name]
        if len(nodes) > 1:
            advice = f"`{name}` is the wrong variable here, and again further on. Which is meant?"
            for other in code.in_scope(nodes[0]):
                changes = [(code.span(node), other) for node in nodes]
                yield Edit(changes, code.span(nodes[0]), roles.QUANTITY, advice)


def name_for_expression(sites: Sites) -> Iterator[Edit]:
    for node in sites.expressions:
        if (
            not isinstance(node, ast.Name | ast.Constant | ast.Compare)
            and len(sites.code.of(node)) <= 32
        ):
            mistake, question = role(sites.code, node)
            advice = f"{sites.code.quote(node)} is not the right quantity here. {question}"
            for name in sites.code.in_scope(node):
                yield sites.swap(node, name, mistake, advice)


def _numbers(sites: Sites) -> list[ast.Constant]:
    constants = [node for node in sites.expressions if isinstance(node, ast.Constant)]
    return [node for node in constants if isinstance(node.value, int | float)]


def other_number(sites: Sites) -> Iterator[Edit]:
    for node in _numbers(sites):
        value: float = node.value  # type: ignore[assignment]
        mistake, question = role(sites.code, node)
        if mistake == roles.QUANTITY:
            mistake = "used the wrong number"
        advice = f"`{sites.code.of(node)}` is the wrong value here. {question}"
        others = [0, 1, 2, -1, 0.5, 4] + ([math.e] if value in (2, 10) else [])
        if isinstance(value, bool):
            others = [not value]
        elif isinstance(value, int):
            others = [value + 1, value - 1, *others]
        elif 0 < value < 0.1:
            others = [1e-9, *others]
        for other in dict.fromkeys(others):
            if other != value:
                yield sites.swap(node, repr(other), mistake, advice)
        if mistake == roles.START:
            for extreme in ("-float('inf')", "float('inf')"):
                yield sites.swap(node, extreme, mistake, advice)


def typed_in_number(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for value in dict.fromkeys(node.value for node in _numbers(sites)):
        nodes = [node for node in _numbers(sites) if node.value == value]
        advice = (
            f"You typed in `{code.of(nodes[-1])}`, but the right value here depends on the "
            "arguments. How can you get it from them?"
        )
        others = code.in_scope(nodes[-1])
        sizes = [term for term in sites.terms(nodes[-1]) if "len(" in term or ".s" in term]
        if value not in (0, 1):
            others += [*sizes, *(f"{name}.shape[2]" for name in code.parameters)]
        groups = [[node] for node in nodes] + ([nodes] if len(nodes) > 1 else [])
        for group, other in itertools.product(groups, others):
            changes = [(code.span(node), f"({other})") for node in group]
            yield Edit(changes, code.span(group[-1]), "typed in a number that varies", advice)


def too_few_points(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    if any(called(call) in ("linspace", "arange") for call in sites.all(ast.Call)):
        for value in dict.fromkeys(node.value for node in _numbers(sites)):
            nodes = [node for node in _numbers(sites) if node.value == value]
            if isinstance(value, int) and 5 <= value <= 1001:
                advice = f"The method is right, but {value} points make too rough an approximation."
                changes = [(code.span(node), "20000") for node in nodes]
                yield Edit(changes, code.span(nodes[-1]), "approximated too roughly", advice)


def other_axis(sites: Sites) -> Iterator[Edit]:
    for node in sites.all(ast.keyword):
        if node.arg == "axis":
            advice = "This is the wrong axis. Which axis should the step run along, and so remove?"
            for other in ["0", "1", "2", *(n for n in sites.code.parameters if n == "axis")]:
                changes = [(sites.code.span(node.value), other)]
                yield Edit(changes, sites.code.span(node), roles.AXIS, advice)


def axes_exchanged(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    axes = [n for n in _numbers(sites) if getattr(code.parent[n], "arg", "") == "axis"]
    if len(axes) > 1:
        changes = [(code.span(node), "0" if node.value else "1") for node in axes]
        advice = (
            "Your axes are the wrong way round. `axis=0` removes the rows' axis: is that meant?"
        )
        yield Edit(changes, code.span(axes[-1]), roles.AXIS, advice)


def items_reordered(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in [*sites.all(ast.Tuple), *sites.all(ast.List)]:
        items = node.elts  # type: ignore[attr-defined]
        mistake, advice = "put values in the wrong order", "These are in the wrong order."
        if isinstance(code.parent[node], ast.Subscript):
            mistake = "mixed up the axes of a table"
            advice = "These indexes are in the wrong order. Which axis stands for what?"
        else:
            advice += " Which is meant to come first?"
        for one, other in itertools.combinations(items[:4], 2):
            changes = code.exchanged(one, other)
            yield Edit(changes, code.span(node), mistake, advice)


def row_for_column(sites: Sites) -> Iterator[Edit]:
    for node in sites.all(ast.Subscript):
        if sites.may_be_array(node.value, 2) and not isinstance(node.slice, ast.Tuple):
            advice = "One index picks a row of the table. Is it a row that you need here?"
            span = sites.code.span(node.slice)
            changes = [(span, f":, {sites.code.of(node.slice)}")]
            yield Edit(changes, sites.code.span(node), "mixed up rows and columns", advice)
    for call in sites.all(ast.Call):
        if called(call) == "len" and call.args and sites.may_be_array(call.args[0], 2):
            advice = "`len` of a table counts its rows. Is that the count that you need here?"
            for size in ("shape[1]", "size", "ndim", "shape[-1]"):
                new = f"{sites.operand(call.args[0])}.{size}"
                yield sites.swap(call, new, "mixed up rows and columns", advice)


def other_slice(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.Slice):
        advice = "This slice takes the wrong items. A slice stops just before its end."
        bounds = [code.of(bound) for bound in (node.lower, node.upper) if bound]
        others = [":", "1:", ":-1", "::-1", *(f"{b}:" for b in bounds), *(f":{b}" for b in bounds)]
        for other in others + [f"-({bound}):" for bound in bounds]:
            span = code.span(node)
            yield Edit([(span, other)], span, roles.SLICE, advice)


def other_term(sites: Sites) -> Iterator[Edit]:
    for node in sorted(sites.expressions, key=lambda node: len(sites.code.of(node))):
        if len(sites.code.of(node)) <= 32 and sites.may_be_numeric(node):
            mistake, question = role(sites.code, node)
            advice = f"{sites.code.quote(node)} is not the right quantity here. {question}"
            for term in [*sites.terms(node), "1", "0"]:
                yield sites.swap(node, term, mistake, advice)
