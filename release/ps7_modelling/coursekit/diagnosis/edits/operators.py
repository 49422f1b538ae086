"""Edits to operators, comparisons and brackets."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from ..code import Span, called
from .edit import Edit, Sites

_OTHERS: dict[type, tuple[str, list[str]]] = {
    ast.Add: ("add", ["-", "*", "/"]),
    ast.Sub: ("subtract", ["+", "/", "*"]),
    ast.Mult: ("multiply", ["+", "/", "**", "-"]),
    ast.Div: ("divide", ["*", "-", "//", "+"]),
    ast.Pow: ("raise to a power", ["*"]),
    ast.FloorDiv: ("divide and round down", ["/", "%"]),
    ast.Mod: ("take the remainder", ["//", "/"]),
    ast.MatMult: ("multiply and then sum", ["*"]),
    ast.BitAnd: ("require both conditions", ["|"]),
    ast.BitOr: ("accept either condition", ["&"]),
}
_COMPARISONS: dict[type, list[str]] = {
    ast.Lt: ["<=", ">", ">=", "!="],
    ast.LtE: ["<", ">=", ">", "=="],
    ast.Gt: [">=", "<", "<=", "!="],
    ast.GtE: [">", "<=", "<", "=="],
    ast.Eq: ["!=", ">=", "<=", ">", "<"],
    ast.NotEq: ["==", "<", ">"],
    ast.In: ["not in"],
    ast.NotIn: ["in"],
    ast.Is: ["=="],
}


def other_operator(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    operations: list[tuple[ast.BinOp | ast.AugAssign, ast.expr, ast.expr]] = [
        *((node, node.left, node.right) for node in sites.all(ast.BinOp)),
        *((node, node.target, node.value) for node in sites.all(ast.AugAssign)),
    ]
    for node, left, right in operations:
        is_update = isinstance(node, ast.AugAssign)
        verb, others = _OTHERS.get(type(node.op), ("", []))
        place = code.between(left, right)
        both = f"{code.quote(left, 'the left side')} and {code.quote(right, 'the right side')}"
        advice = f"You {verb} here, and that is the wrong operation. How should {both} combine?"
        for other in others:
            changes = [(place, f"{other}=" if is_update else other)]
            yield Edit(changes, place, "used the wrong operator", advice)
            if isinstance(code.parent[node], ast.BinOp) or isinstance(left, ast.BinOp):
                grouped = f"({sites.operand(left)} {other} {sites.operand(right)})"
                yield Edit([(code.span(node), grouped)], place, "used the wrong operator", advice)


def operands_exchanged(sites: Sites) -> Iterator[Edit]:
    said: dict[type, tuple[str, str, str]] = {
        ast.Sub: ("-", "subtracted the wrong way round", "Which is taken from which?"),
        ast.Div: ("/", "turned a fraction upside down", "Which quantity belongs underneath?"),
        ast.Pow: ("**", "exchanged base and exponent", "Which is the base, and which the power?"),
        ast.MatMult: ("@", "multiplied matrices in the wrong order", "Which comes first?"),
        ast.Mod: ("%", "turned a fraction upside down", "Which is divided by which?"),
        ast.Add: ("+", "joined things in the wrong order", "Which part comes first?"),
    }
    for node in sites.all(ast.BinOp):
        if type(node.op) in said and not (type(node.op) is ast.Add and sites.may_be_numeric(node)):
            sign, mistake, question = said[type(node.op)]
            new = f"{sites.operand(node.right)} {sign} {sites.operand(node.left)}"
            advice = f"The two sides of this `{sign}` are the wrong way round. {question}"
            edit = sites.swap(node, new, mistake, advice)
            term = _product_around(sites, node) if sign == "-" else node
            if term is not node:  # any other sign in the term would mend it as well
                advice = "This has the wrong sign. Check the sign before it, and each `-` in it."
                edit = Edit(edit.changes, sites.code.span(term), "had a sign wrong", advice)
            yield edit


def _product_around(sites: Sites, node: ast.AST) -> ast.AST:
    for outer in sites.code.around(node):
        if not (isinstance(outer, ast.BinOp) and isinstance(outer.op, ast.Mult | ast.Div)):
            break
        node = outer
    return node


def other_comparison(sites: Sites) -> Iterator[Edit]:
    for node in sites.all(ast.Compare):
        operands = itertools.pairwise([node.left, *node.comparators])
        for operator, (left, right) in zip(node.ops, operands, strict=True):
            place = sites.code.between(left, right)
            for rank, other in enumerate(_COMPARISONS.get(type(operator), [])):
                if rank == 0 and other[0] in "<>":
                    mistake = "mishandled the case of equality"
                    advice = "This goes wrong when the two sides are equal. Should that case count?"
                else:
                    mistake = "used the wrong comparison"
                    advice = "This comparison picks the wrong cases. When should it be true?"
                yield Edit([(place, other)], place, mistake, advice)


def exact_equality(sites: Sites) -> Iterator[Edit]:
    advice = "This compares decimals exactly, but arithmetic leaves tiny errors. Allow for them."
    for node in sites.all(ast.Compare):
        if isinstance(node.ops[0], ast.Eq | ast.NotEq):
            sides = f"{sites.code.of(node.left)}, {sites.code.of(node.comparators[0])}"
            new = f"{'~' if isinstance(node.ops[0], ast.NotEq) else ''}_np.isclose({sides})"
            yield sites.swap(node, new, "compared decimals exactly", advice)


def other_connective(sites: Sites) -> Iterator[Edit]:
    for node in sites.all(ast.BoolOp):
        place = sites.code.between(node.values[0], node.values[1])
        own, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
        advice = "The conditions are joined in the wrong way. Must both hold, or is one enough?"
        yield Edit([(place, other)], place, "mixed up and with or", advice)
        for part in node.values:
            rest = f" {own} ".join(sites.operand(v) for v in node.values if v is not part)
            advice = "This condition should not be here. Which cases does it let in or keep out?"
            changes = [(sites.code.span(node), f"({rest})")]
            yield Edit(changes, sites.code.span(part), "added a condition too many", advice)


def missing_brackets(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.BinOp):
        if isinstance(code.parent[node], ast.BinOp) and not _is_bracketed(sites, node):
            continue
        parts = _chain(sites, node)[:14]
        groups = [(a[0], b[1]) for a, b in itertools.combinations(parts, 2)]
        groups = [group for group in groups if group != code.span(node)]
        pairs = [[a, b] for a, b in itertools.combinations(groups, 2) if a[1] < b[0]]
        pairs = pairs if len(parts) <= 8 else []
        for chosen in [*([group] for group in groups), *pairs]:
            changes = [((a, b), f"({code.text[a:b]})") for a, b in chosen]
            advice = (
                "Python does `**` first, then `*` and `/` from left to right, then `+` and `-`. "
                "Which parts here belong together in brackets?"
            )
            yield Edit(changes, code.span(node), "left out brackets", advice)


def misplaced_brackets(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    advice = "The brackets take in too much or too little here. What should be worked out first?"
    for node in sites.all(ast.BinOp):
        parent, (start, end) = code.parent[node], code.span(node)
        if isinstance(parent, ast.BinOp | ast.UnaryOp) and _is_bracketed(sites, node):
            place = code.text.rindex("(", 0, start), code.text.index(")", end) + 1
            yield Edit([(place, code.of(node))], place, "misplaced a bracket", advice)
            if node is getattr(parent, "left", None):  # (a * b) ** 2 for (a * b ** 2)
                whole = code.span(parent)
                moved = f"({code.of(node)}{code.text[place[1] : whole[1]]})"
                yield Edit([(whole, moved)], whole, "misplaced a bracket", advice)


def applied_too_late(sites: Sites) -> Iterator[Edit]:
    """`f(a / b)` for `f(a) / b`."""
    code = sites.code
    for node in sites.all(ast.BinOp):
        call = code.parent[node]
        if isinstance(call, ast.Call) and call.args == [node] and not call.keywords:
            name, sign = code.of(call.func), code.text[slice(*code.between(node.left, node.right))]
            left, right = sites.operand(node.left), sites.operand(node.right)
            advice = f"`{name}` takes in too much here. Which part should it be applied to?"
            for new in (f"{name}{left} {sign} {right}", f"{left} {sign} {name}{right}"):
                yield sites.swap(call, new, "misplaced a bracket", advice)


def applied_too_early(sites: Sites) -> Iterator[Edit]:
    """`f(a) / b` for `f(a / b)`."""
    code = sites.code
    for node in sites.all(ast.BinOp):
        sign = code.text[slice(*code.between(node.left, node.right))]
        for inner, other in [(node.left, node.right), (node.right, node.left)]:
            for call, argument in _single_argument(sites, inner):
                sides = [sites.operand(argument), sites.operand(other)]
                joined = f" {sign} ".join(sides if inner is node.left else sides[::-1])
                before, after = code.span(call), code.span(argument)
                head, tail = code.text[before[0] : after[0]], code.text[after[1] : before[1]]
                said = (
                    f"The order of the steps is wrong here. Should the `{sign}` come before or "
                    f"after `{called(call)}` is applied?"
                )
                yield sites.swap(node, f"{head}({joined}){tail}", "misplaced a bracket", said)


def _single_argument(sites: Sites, node: Any) -> Iterator[tuple[ast.Call, ast.expr]]:
    if isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute) and sites.is_own(node.func.value):
            yield node, node.func.value
        elif len(node.args) == 1:
            yield node, node.args[0]


def _is_bracketed(sites: Sites, node: ast.AST) -> bool:
    start, end = sites.code.span(node)
    text = sites.code.text
    return text[:start].rstrip().endswith("(") and text[end:].lstrip().startswith(")")


def _chain(sites: Sites, node: ast.BinOp) -> list[Span]:
    """The operands of `a + b / (c - d)` as it is written: `a`, `b` and `(c - d)`."""
    spans = []
    for side in (node.left, node.right):
        start, end = sites.code.span(side)
        if _is_bracketed(sites, side):
            text = sites.code.text
            spans.append((text.rindex("(", 0, start), text.index(")", end) + 1))
        else:
            spans += _chain(sites, side) if isinstance(side, ast.BinOp) else [(start, end)]
    return spans


def term_moved(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.BinOp):
        sign, (start, end) = code.between(node.left, node.right), code.span(node)
        step = code.text[slice(*sign)] + sites.operand(node.right)
        advice = (
            "This step is needed, but it is applied to the wrong quantity. Which should get it?"
        )
        for other in sites.expressions if len(step) < 20 else []:
            span = code.span(other)
            if span[1] <= start or span[0] >= end:
                changes = [((start, end), sites.operand(node.left))]
                changes.append((span, f"({sites.operand(other)} {step})"))
                yield Edit(changes, (sign[0], end), "put a step in the wrong place", advice)
