"""Edits that add a missing step to an expression, or take out one too many."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from ..code import called
from . import roles
from .edit import Edit, Sites
from .pruning import cannot_help, needs_a_whole_number
from .roles import role

Step = tuple[str, str, str]

# The new text, the name of the mistake, and the sentence. In both, {} is the learner's expression.
_SIGN = ("-{}", "had a sign wrong", "{} has the wrong sign. Which way should it count?")
_OPPOSITE = (
    "1 - {}",
    "took an event for its opposite",
    "{} is the complement of what is needed here. Which of the two outcomes does this step need?",
)
_ON_FRACTIONS = [
    ("_np.ceil({})", "did not round to a whole number", "{} is not a whole number. Should it be?"),
    ("int({})", "did not round to a whole number", "{} is not a whole number. Should it be?"),
]
_ON_TUPLES = [
    ("{}[0]", "did not pick one item", "{} is a tuple of several results. Which one do you need?"),
    ("{}[1]", "did not pick one item", "{} is a tuple of several results. Which one do you need?"),
    ("{}[::-1]", "had the order reversed", "{} is in the wrong order. What comes first?"),
]
_ON_NUMBERS = [
    _SIGN,
    _OPPOSITE,
    ("abs({})", "ignored the negative side", "{} can be negative. Should its sign matter here?"),
    ("1 / {}", "turned a fraction upside down", "{} is upside down. What belongs underneath?"),
    ("_np.sqrt({})", "left out a square root", "{} is the square of what is needed here."),
    ("{} ** 2", "left out a square", "{} needs a different power here. What does the formula say?"),
    ("_np.log({})", "left out a logarithm", "{} is on the ordinary scale. Which scale is needed?"),
    (
        "_np.exp({})",
        "left a value on the log scale",
        "{} is still a logarithm. Which scale is needed?",
    ),
    ("_np.maximum(0, {})", "let a value go below 0", "{} can go below 0. What should happen then?"),
    ("_np.minimum(1, {})", "let a value go above 1", "{} can go above 1. What should happen then?"),
    (
        "_np.clip({}, 0, 1)",
        "gave a result out of range",
        "{} can leave 0 to 1. What should happen?",
    ),
]
_ON_ARRAYS = [
    ("_np.sum({})", "did not add up", "{} is still a row of separate values. How do they combine?"),
    (
        "_np.mean({})",
        "did not average",
        "{} is still a row of separate values. How do they combine?",
    ),
    ("_np.prod({})", "did not multiply", "{} is still a row of values. How do they combine?"),
    ("_np.all({})", "did not combine tests", "{} is a test of each value. Must all of them pass?"),
    ("_np.any({})", "did not combine tests", "{} is a test of each value. Is one of them enough?"),
    ("len({})", "did not count", "{} is the items themselves. Is it their number that you need?"),
    (
        "{} / _np.sum({})",
        "did not normalise",
        "{} has the right proportions but the wrong total. What must probabilities add up to?",
    ),
    ("{}[::-1]", "had the order reversed", "{} runs in the wrong direction. What comes first?"),
    ("sorted({})", "did not sort", "{} is taken in the order given. Which order do you need?"),
    ("_np.sort({})[::-1]", "did not sort", "{} is taken in the order given. Which is needed?"),
    ("_np.cumsum({})", "did not accumulate", "{} holds separate values, and not running totals."),
    ("{}[0]", "did not pick one item", "{} holds several things. Which one do you need?"),
    ("{}[1]", "did not pick one item", "{} holds several things. Which one do you need?"),
    ("{}[-1]", "did not pick one item", "{} holds several things. Which one do you need?"),
    ("{}[1:]", "kept an item too many", "{} has one item too many. Look at its two ends."),
    ("{}[:-1]", "kept an item too many", "{} has one item too many. Look at its two ends."),
    (
        "{}[:, None]",
        "lined up the wrong axes",
        "NumPy lays {} along the last axis, one value for each column. Is that where it belongs?",
    ),
    ("_np.array({})", "treated a list as an array", "{} is not an array, so arithmetic differs."),
    ("{}.copy()", "changed data that was still needed", "{} is not a copy: a change alters both."),
    ("{}.astype(float)", "kept whole numbers", "{} holds whole numbers, which drop fractions."),
    ("{} - _np.max({})", "let numbers underflow", "{} can be too far from 0 for what follows."),
    ("~{}", "took an event for its opposite", "{} marks the opposite cases. Which are needed?"),
    ("range(len({}))", "mixed up items and positions", "{} gives items. Do you need positions?"),
    ("set({})", "counted repeats", "{} may hold a value twice. Should that count twice?"),
    ("{}.lower()", "overlooked capital letters", "{} may hold capitals. Should they differ?"),
    ("{}.split()", "took letters for words", "{} is gone through letter by letter. Is that meant?"),
]
_ON_TABLES = [
    ("{}.T", "mixed up rows and columns", "{} has its rows and columns the wrong way round here."),
    ("{}.shape", "gave a table for its shape", "{} is the table itself. Is it its size you need?"),
    ("{}.ravel()", "did not flatten a table", "{} is a table, but this step needs a flat row."),
    ("{}.sum(axis=0)", "did not add up", "{} still has an axis too many. Which must go, and how?"),
    ("{}.sum(axis=1)", "did not add up", "{} still has an axis too many. Which must go, and how?"),
    ("{}.mean(axis=0)", "did not average", "{} has an axis too many. Which must go, and how?"),
    (
        "{} / {}.sum(axis=1, keepdims=True)",
        "did not normalise",
        "{} has the right proportions in each row. What must a row add up to?",
    ),
]


def _places(sites: Sites) -> list[ast.expr]:
    """A name that is only returned is better pointed at where it gets its value."""
    code = sites.code
    updated = {getattr(node.value, "id", "") for node in sites.all(ast.Attribute)}
    updated |= {getattr(node.value, "id", "") for node in sites.all(ast.Subscript)}
    assigned = {getattr(node.targets[0], "id", "") for node in sites.all(ast.Assign)}
    once = set(filter(code.is_set_once, assigned)) - updated
    return [
        node
        for node in sites.expressions
        if not isinstance(node, ast.Constant)
        and not (isinstance(code.parent[node], ast.Return) and getattr(node, "id", "") in once)
    ]


def _wrapped(sites: Sites, node: ast.expr, steps: list[Step] | None = None) -> Iterator[Edit]:
    for new, mistake, advice in steps or _steps_for(sites, node):
        if cannot_help(sites, node, new):
            continue
        text = new.replace("{}", sites.operand(node))
        edit = sites.swap(node, text, mistake, advice.format(sites.code.quote(node, "This")))
        if mistake == "did not normalise" and isinstance(getattr(node, "op", None), ast.Div):
            yield _at_the_divisor(sites, node, edit)
        elif not _is_a_coincidence(sites, node, new):
            yield edit


def _at_the_divisor(sites: Sites, fraction: Any, edit: Edit) -> Edit:
    """The learner did normalise, but by something that is not the total."""
    divisor = sites.code.quote(fraction.right, "this")
    advice = f"The proportions are right, but dividing by {divisor} does not make them add up to 1."
    place = sites.code.span(fraction.right)
    return Edit(edit.changes, place, roles.DIVISOR, advice)


def _is_a_coincidence(sites: Sites, node: ast.expr, new: str) -> bool:
    if new.startswith("range(len("):
        return called(node) == "range"
    is_divisor = role(sites.code, node).mistake == roles.DIVISOR
    return is_divisor and new.startswith("_np.maximum(0")


def _steps_for(sites: Sites, node: ast.expr) -> Iterator[Step]:
    if sites.may_be_numeric(node):
        yield from _ON_NUMBERS
    if sites.may_be_fractional(node):
        yield from _ON_FRACTIONS
    if sites.may_be_array(node):
        yield from _ON_ARRAYS
    if sites.may_be_array(node, 2):
        yield from _ON_TABLES
    if isinstance(sites.values.get(node), tuple):
        yield from _ON_TUPLES


def exponent_sign(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        if called(call) == "exp" and call.args:
            yield from _wrapped(sites, call.args[0], [_SIGN])


def missing_complement(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites):
        if isinstance(node, ast.Name) and sites.may_be_fractional(node):
            yield from _wrapped(sites, node, [_OPPOSITE])


def missing_last_step(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites)[:1]:
        yield from _wrapped(sites, node)


def missing_step(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites)[1:]:
        yield from _wrapped(sites, node)
    for test in [node.test for node in (*sites.all(ast.If), *sites.all(ast.While))]:  # type: ignore[attr-defined]
        advice = "This test picks the opposite cases. When should it be true?"
        yield sites.swap(test, f"not {sites.operand(test)}", "used the wrong comparison", advice)


def off_by_one(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites):
        if sites.may_be_numeric(node):
            mistake, question = role(sites.code, node)
            if mistake in roles.VAGUE:
                mistake, question = "were off by one", "Work a tiny example by hand, and compare."
            advice = f"{sites.code.quote(node, 'This')} is off by one. {question}"
            for sign in "+-":
                yield sites.swap(node, f"{sites.operand(node)} {sign} 1", mistake, advice)


def position_off_by_one(sites: Sites) -> Iterator[Edit]:
    """The likeliest places to be off by one: an index, a slice and a range."""
    return (edit for edit in off_by_one(sites) if edit.mistake in roles.POSITIONS)


def position_for_item(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites):
        if sites.may_be_number(node) and not isinstance(sites.values.get(node), float):
            advice = f"{sites.code.quote(node, 'This')} is a position. What is at that position?"
            for name in sites.code.in_scope(node):
                if hasattr(sites.held.get(name, []), "__len__"):
                    new = f"{name}[{sites.code.of(node)}]"
                    yield sites.swap(node, new, "mixed up items and positions", advice)


def extra_step(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.expressions:
        inner = _before_its_last_step(sites, node)
        if inner is None:
            continue
        mistake, advice = _about_extra(sites, node, inner)
        yield sites.swap(node, code.of(inner), mistake, advice)
        for other in node.args[1:2] if called(node) in ("min", "max") else []:
            yield sites.swap(node, code.of(other), mistake, advice)


def _before_its_last_step(sites: Sites, node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Call(func=ast.Attribute(value=inner)) if sites.is_own(inner):
            return inner
        case ast.Call(args=[inner, *_]) | ast.UnaryOp(operand=inner):
            return inner
        case ast.Subscript(value=inner) | ast.Attribute(value=inner, attr="T"):
            return inner
    return None


def _about_extra(sites: Sites, node: ast.expr, inner: ast.expr) -> tuple[str, str]:
    kept = sites.code.quote(inner, "what is inside")
    if called(node) in ("round", "around", "int", "floor", "ceil"):
        return "rounded too early", f"`{called(node)}` throws digits away. Is rounding asked for?"
    if called(node):
        return (
            "took a step too many",
            f"`{called(node)}` is a step too many. What did you have before it?",
        )
    if isinstance(node, ast.Subscript):
        return "used only part of the data", f"This takes only part of {kept}. Is the rest needed?"
    if isinstance(node, ast.Attribute):
        return "mixed up rows and columns", "This exchanges rows and columns. Should it?"
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return "had a sign wrong", "This has the wrong sign. Which way should it count?"
    return "took an event for its opposite", "This picks the opposite cases. Which are needed?"


def extra_term(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.BinOp):
        sign = code.between(node.left, node.right)
        start, end = code.span(node)
        for kept, extra, place in [
            (node.left, node.right, (sign[0], end)),
            (node.right, node.left, (start, sign[1])),
        ]:
            mistake = "put in a term too many"
            advice = f"{code.quote(extra, 'This part')} does not belong here. Why is it there?"
            if role(code, node).mistake in roles.POSITIONS:
                mistake, question = role(code, node)
                advice = f"`{code.text[slice(*place)].strip()}` does not belong here. {question}"
            if (
                isinstance(node.op, ast.Sub)
                and code.of(extra) == "1"
                and kept is node.right
                and sites.may_be_fractional(kept)
            ):
                mistake = "took an event for its opposite"
                advice = "`1 -` turns to the opposite event. Which outcome is needed here?"
            yield Edit([(code.span(node), sites.operand(kept))], place, mistake, advice)


_MISSING = {
    "*": ("left out a factor", "{} is missing a factor. What else should multiply it?"),
    "/": ("left out a division", "{} still has to be divided by something. By what?"),
    "+": ("left out a term", "{} is missing a term. What else should be added in?"),
    "-": ("left out a term", "{} is missing a term. What should be taken off it?"),
    "**": ("left out a power", "{} is counted once here. How many times should it be a factor?"),
}


def _joined(sites: Sites, node: ast.expr, terms: list[str], signs: list[str]) -> Iterator[Edit]:
    terms = [term for term in terms if term != "rng" and not callable(sites.held.get(term))]
    for sign in signs:
        mistake, advice = _MISSING[sign]
        advice = advice.format(sites.code.quote(node, "This"))
        for term in terms:
            yield sites.swap(node, f"{sites.operand(node)} {sign} ({term})", mistake, advice)


def _is_inside_its_like(sites: Sites, node: ast.AST, sign: str) -> bool:
    """A factor that is missing from one part of a product is missing from the whole product."""
    operator = getattr(sites.code.parent[node], "op", None)
    if sign == "*" and called(node) == "random":
        return True  # the fault is in what the draw is compared with
    if sign in "*/":
        return isinstance(operator, ast.Mult | ast.Div)
    return sign != "**" and isinstance(operator, ast.Add | ast.Sub)


def missing_name(sites: Sites) -> Iterator[Edit]:
    # Powers come last, as `exp(x) ** n` would make up for a factor that is missing from `x`.
    for kinds, node in itertools.product([["*", "/", "+", "-"], ["**"]], _places(sites)):
        if sites.may_be_numeric(node):
            signs = [sign for sign in kinds if not _is_inside_its_like(sites, node, sign)]
            signs = [s for s in signs if s != "/" or not needs_a_whole_number(sites, node)]
            yield from _joined(sites, node, [*sites.code.in_scope(node), "2"], signs)


def missing_term(sites: Sites) -> Iterator[Edit]:
    for node in _places(sites):
        if sites.may_be_numeric(node):
            signs = [sign for sign in "*/+-" if not _is_inside_its_like(sites, node, sign)]
            logs = [f"_np.log({name})" for name in sites.code.in_scope(node)]
            yield from _joined(sites, node, [*sites.terms(node), *logs], signs)


def both_sides_of_a_fraction(sites: Sites) -> Iterator[Edit]:
    advice = "Both the top and the bottom of this fraction are off. What does each one count?"
    for node in sites.all(ast.BinOp):
        if isinstance(node.op, ast.Div):
            names = sites.code.in_scope(node)
            tops = ["+ 1", "- 1", *(f"+ {name}" for name in names)]
            bottoms = [*tops, "+ 2", "- 2", *(f"+ ({term})" for term in sites.terms(node))]
            for top, bottom in itertools.product(tops, bottoms):
                new = f"({sites.operand(node.left)} {top}) / ({sites.operand(node.right)} {bottom})"
                yield sites.swap(node, new, "miscounted both sides of a fraction", advice)


def missing_weights(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in _places(sites):
        for name in code.in_scope(node):
            if sites.may_be_array(node) and code.parent[node] is code.statement(node):
                advice = (
                    f"{code.quote(node, 'This')} is only halfway. What should it be averaged with?"
                )
                new = f"_np.sum({sites.operand(node)} * {name})"
                yield sites.swap(node, new, "stopped before the weighted average", advice)
            if called(node) == "mean":
                values = code.of(node.args[0] if node.args else node.func.value)  # type: ignore[attr-defined]
                advice = "`mean` gives every value the same weight. What weight should each have?"
                new = f"_np.sum(({values}) * {name})"
                yield sites.swap(node, new, "left out the weights", advice)


def missing_opposite(sites: Sites) -> Iterator[Edit]:
    """`p * a` for `p * a + (1 - p) * (1 - a)`."""
    code = sites.code
    for node in _places(sites):
        names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in code.own_names]
        distinct = list(dict.fromkeys(name.id for name in names))
        if not isinstance(node, ast.BinOp) or len(distinct) > 3:
            continue
        advice = f"{code.quote(node, 'This')} covers only one of two outcomes. What of the other?"
        start = code.span(node)[0]
        for flipped in [*itertools.combinations(distinct, 1), *itertools.combinations(distinct, 2)]:
            spans = [(code.span(name), name.id) for name in names if name.id in flipped]
            changes = [((a - start, b - start), f"(1 - {name})") for (a, b), name in spans]
            other = Edit(changes, (0, 0), "", "").applied(code.of(node))
            for sign in "+*":
                new = f"{sites.operand(node)} {sign} ({other})"
                yield sites.swap(node, new, "left out one of two outcomes", advice)
