"""Edits to calls: which function, and which arguments."""

import ast
import itertools
from collections.abc import Iterator

from ..code import called
from . import roles
from .edit import Edit, Sites

# Functions that get mistaken for one another, with what each does.
_FAMILIES = [
    {
        "sum": "adds the values up",
        "mean": "averages the values",
        "prod": "multiplies the values together",
        "max": "gives the largest value",
        "min": "gives the smallest value",
        "len": "counts all the items, whatever they hold",
        "size": "counts all the items, whatever they hold",
        "cumsum": "gives running totals",
        "cumprod": "gives running products",
        "median": "gives the middle value",
        "count_nonzero": "counts the values that are not 0",
    },
    {
        "argmax": "gives the position of the largest value",
        "argmin": "gives the position of the smallest value",
        "max": "gives the largest value",
        "min": "gives the smallest value",
    },
    {
        "ceil": "rounds up",
        "floor": "rounds down",
        "round": "rounds to the nearest",
        "int": "drops the fraction",
    },
    {
        "log": "is the natural logarithm",
        "log2": "is the logarithm to base 2",
        "log10": "is the logarithm to base 10",
        "exp": "raises e to a power",
        "sqrt": "takes a square root",
        "square": "squares",
    },
    {"any": "is true if even one value is", "all": "is true only if every value is"},
    {
        "pdf": "gives the height of the density",
        "pmf": "gives the probability of exactly one value",
        "cdf": "gives the probability at or below a value",
        "sf": "gives the probability above a value",
        "ppf": "turns a probability into the value with that much below it",
        "isf": "turns a probability into the value with that much above it",
        "logpdf": "gives the log of the density",
        "logpmf": "gives the log of the probability",
    },
    {"std": "is the standard deviation", "var": "is the variance", "mean": "is the mean"},
    {
        "beta": "is the Beta function itself",
        "betaln": "is the log of the Beta function",
        "gamma": "is the Gamma function itself",
        "gammaln": "is the log of the Gamma function",
    },
    {"comb": "counts choices without order", "perm": "counts ordered choices"},
    {"zeros": "fills an array with 0", "ones": "fills an array with 1"},
    {"maximum": "keeps the larger of each pair", "minimum": "keeps the smaller of each pair"},
    {
        "dot": "multiplies and then sums",
        "outer": "makes a table of all the products",
        "multiply": "multiplies item by item",
    },
    {"tril": "keeps the lower triangle", "triu": "keeps the upper triangle"},
    {"sort": "puts the values in order", "argsort": "gives positions, and not values"},
    {"append": "adds its argument as one item", "extend": "adds each item of its argument"},
    {"upper": "makes capitals", "lower": "makes small letters"},
]
_KEYWORDS = {
    "sum mean prod max min argmax argmin cumsum any all": ["axis=0", "axis=1", "keepdims=True"],
    "sorted sort": ["reverse=True"],
    "tril": ["k=-1"],
    "triu": ["k=1"],
    "zeros zeros_like ones_like array": ["dtype=float"],
    "searchsorted": ["side='right'"],
    "enumerate": ["start=1"],
}
_LEFT_OUT = {
    "axis": "With no `axis`, this works on the whole table at once. Along which axis should it go?",
    "keepdims": "This removes an axis, so its result lines up with the wrong axis of the table. "
    "How can you keep the axis?",
    "reverse": "This sorts from smallest to largest. Which order do you need?",
    "k": "This triangle includes the diagonal. Should it?",
    "dtype": "This array holds whole numbers, so fractions put into it are cut off.",
    "size": "This makes one draw, which is then used throughout. How many draws are needed?",
    "p": "With no `p`, every option is equally likely. How likely should each one be?",
    "weights": "This average gives every value the same weight. What weight should each have?",
    "minlength": "The counts stop at the largest value that occurs. How many should there be?",
}


def other_function(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for call in sites.all(ast.Call):
        name, (start, end) = called(call), code.span(call.func)
        if name == "len" and called(code.parent[call]) == "range":
            continue  # the slip is in what is measured, or in a missing 1
        place = end - len(name), end
        is_method = isinstance(call.func, ast.Attribute) and sites.is_own(call.func.value)
        for family in (family for family in _FAMILIES if name in family):
            advice = f"`{name}` {family[name]}. What does this step need instead?"
            for other in (other for other in family if other != name):
                yield Edit([(place, other)], place, "called the wrong function", advice)
                if not is_method and not code.of(call.func).startswith(("np.", "stats.")):
                    changes = [((start, end), f"_np.{other}")]
                    yield Edit(changes, place, "called the wrong function", advice)


def other_attribute(sites: Sites) -> Iterator[Edit]:
    meanings = {"size": "counts all the cells", "ndim": "counts the axes", "shape": "is a tuple"}
    for node in sites.all(ast.Attribute):
        if node.attr in meanings:
            advice = f"`{node.attr}` {meanings[node.attr]}. Which count do you need here?"
            for other in ("size", "ndim", "shape", "shape[0]", "shape[1]", "sum()"):
                new = f"{sites.operand(node.value)}.{other}"
                yield sites.swap(node, new, "used the wrong size", advice)


def arguments_exchanged(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for call in sites.all(ast.Call):
        name = code.quote(call.func, "this call")
        advice = f"The arguments of {name} are in the wrong order. Which does it expect first?"
        texts = [code.of(argument) for argument in call.args]
        orders = list(itertools.permutations(texts[:4]))[1:] if len(texts) > 1 else []
        orders.sort(key=lambda order: sum(a != b for a, b in zip(order, texts, strict=False)))
        for order in orders:
            changes = [(code.span(a), text) for a, text in zip(call.args, order, strict=False)]
            moved = [span for span, text in changes if code.text[slice(*span)] != text]
            if moved:
                place = moved[0][0], moved[-1][1]
                yield Edit(changes, place, "passed arguments in the wrong order", advice)


def parameters_exchanged(sites: Sites) -> Iterator[Edit]:
    """Arguments in another order than the function's own are the likeliest to be out of order."""
    parameters = sites.code.parameters
    for edit in arguments_exchanged(sites):
        positions = [parameters.index(new) for _, new in edit.changes if new in parameters]
        if len(positions) > 1 and positions == sorted(positions):
            yield edit


def missing_keyword(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for call in sites.all(ast.Call):
        name, names = called(call), code.in_scope(call)
        options = [o for group in _KEYWORDS if name in group.split() for o in _KEYWORDS[group]]
        if "axis=0" in options:
            options += [f"axis={other}" for other in names if "axis" in other]
            options += ["axis=1, keepdims=True"]
        if code.of(call.func).startswith("rng.") or name == "rvs":
            options += [f"{keyword}={other}" for keyword in ("size", "p") for other in names]
        if keyword := {"average": "weights", "bincount": "minlength"}.get(name):
            options += [f"{keyword}={other}" for other in names]
        end = code.span(call)[1] - 1
        comma = ", " if call.args or call.keywords else ""
        for option in options:
            keyword = option.partition("=")[0]
            advice = _LEFT_OUT.get(keyword, f"`{name}` needs another option here. See its help.")
            mistake = f"left out the {keyword} option"
            yield Edit([((end, end), comma + option)], code.span(call), mistake, advice)


def extra_argument(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for call in sites.all(ast.Call):
        given = [*call.args, *call.keywords]
        for extra in given if len(given) > 1 else call.keywords or given[:1]:
            rest = ", ".join(code.of(other) for other in given if other is not extra)
            advice = (
                f"{code.quote(extra, 'This')} should not be in this call. What does it do here?"
            )
            if called(call) in ("range", "arange"):
                advice = "This runs through the wrong values. Where should it start and stop?"
            changes = [(code.span(call), f"{code.of(call.func)}({rest})")]
            yield Edit(changes, code.span(extra), "passed an argument too many", advice)


def missing_argument(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        if called(call) in ("range", "arange") and len(call.args) == 1:
            start, stop = sites.code.span(call.args[0]), sites.code.of(call.args[0])
            advice = (
                f"This runs from 0 to just before `{stop}`. Which values should it run through?"
            )
            for new in (f"1, {stop}", f"1, ({stop}) + 1"):
                yield Edit([(start, new)], sites.code.span(call), roles.RANGE, advice)


def range_shifted(sites: Sites) -> Iterator[Edit]:
    advice = "This runs through the wrong values. Which should be the first, and which the last?"
    for call in sites.all(ast.Call):
        if called(call) in ("range", "arange") and len(call.args) == 2:
            start, stop = map(sites.operand, call.args)
            for step in ("- 1", "+ 1"):
                new = f"{sites.code.of(call.func)}({start} {step}, {stop} {step})"
                yield sites.swap(call, new, roles.RANGE, advice)


def best_for_its_place(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        if called(call) in ("max", "min") and isinstance(call.func, ast.Name | ast.Attribute):
            scores = sites.code.of(call.args[0] if call.args else getattr(call.func, "value", call))
            advice = (
                f"`{called(call)}` gives the best score itself. Which candidate has that score?"
            )
            for name in sites.code.in_scope(call):
                new = f"{name}[_np.arg{called(call)}({scores})]"
                yield sites.swap(call, new, "returned the best score, not its owner", advice)


def python_for_numpy(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        if isinstance(call.func, ast.Name) and call.func.id in ("sum", "max", "min", "all", "any"):
            name = call.func.id
            advice = (
                f"Python's own `{name}` knows nothing of axes, and goes only through a table's "
                f"rows. An array has a `{name}` method of its own."
            )
            yield sites.swap(call.func, f"_np.{name}", "used Python's function on a table", advice)


def unnamed_option(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        for keyword in ("p", "size", "axis", "weights") if len(call.args) > 1 else ():
            span = sites.code.span(call.args[-1])
            advice = "In this position, this is taken for another option. Pass it by its name."
            changes = [((span[0], span[0]), f"{keyword}=")]
            yield Edit(changes, span, "passed arguments in the wrong order", advice)


def shape_in_pieces(sites: Sites) -> Iterator[Edit]:
    for call in sites.all(ast.Call):
        if called(call) in ("random", "zeros", "ones", "empty") and len(call.args) > 1:
            start, end = sites.code.span(call.args[0])[0], sites.code.span(call.args[-1])[1]
            advice = "A shape is one argument, so its sizes need brackets of their own."
            changes = [((start, end), f"({sites.code.text[start:end]})")]
            yield Edit(changes, (start, end), "left out brackets", advice)


def calls_exchanged(sites: Sites) -> Iterator[Edit]:
    """`f(mean(x))` for `mean(f(x))`."""
    code = sites.code
    for outer in sites.all(ast.Call):
        for inner in (argument for argument in outer.args if isinstance(argument, ast.Call)):
            first, second = called(inner), called(outer)
            advice = (
                f"You apply `{first}` and then `{second}`, and the order matters. Which is first?"
            )
            if inner.args:
                changes = code.exchanged(outer.func, inner.func)
            elif isinstance(inner.func, ast.Attribute):
                new = f"{code.of(outer.func)}({code.of(inner.func.value)}).{first}()"
                changes = [(code.span(outer), new)]
            else:
                continue
            yield Edit(changes, code.span(outer), "took steps in the wrong order", advice)
