"""Small changes that might mend an answer, the most plausible first. Each has a question to ask."""

import ast
import copy
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .code import Code, Span, called, names_in
from .describing import is_number


@dataclass(frozen=True)
class Edit:
    """`changes` gives the text to put in place of some nodes, and `place` is what to point at."""

    changes: dict[Any, str]
    place: Any | Span
    mistake: str
    advice: str


@dataclass(frozen=True)
class Sites:
    """The code, what each part held when it failed, and the numbers in the question."""

    code: Code
    held: dict[Any, Any]
    given: list[float]

    @cached_property
    def reached(self) -> list[Any]:
        """Last lines first, since an early edit can often make up for a later slip."""
        nodes = [
            n for n in self.code.nodes if isinstance(n, ast.expr | ast.stmt) and self._counts(n)
        ]
        return sorted(nodes, key=lambda node: -self.code.statement(node).lineno)

    def all(self, *kinds: type) -> list[Any]:
        return [node for node in self.reached if isinstance(node, kinds)]

    def _counts(self, node: Any) -> bool:
        is_printed = any(called(outer) == "print" for outer in self.code.around(node))
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        return is_read and not is_printed and any(part in self.held for part in ast.walk(node))

    def numeric(self, *kinds: type) -> list[Any]:
        held = ((node, self.held.get(node)) for node in self.all(*kinds or [ast.expr]))
        return [node for node, value in held if is_number(value) or type(value) is np.ndarray]

    @cached_property
    def variables(self) -> set[str]:
        """Those that may hold numbers. Any other is no candidate for a number's place."""
        reads = [node for node in self.code.reads if node in self.held]
        others = {node.id for node in reads} - {node.id for node in self.numeric(ast.Name)}
        return self.code.own_names - others

    def swap(self, node: Any, new: str, mistake: str, advice: str) -> Edit:
        """`{}` in `new` is the node itself."""
        text = self.code.of(node)
        new = new.replace("{}", text if re.fullmatch(r"[\w.]+", text) else f"({text})")
        return Edit({node: new}, node, mistake, advice)

    def here_or_everywhere(self, node: Any, new: str, mistake: str, advice: str) -> Iterator[Edit]:
        """For a slip that is often made wherever it can be."""
        yield (edit := self.swap(node, new, mistake, advice))
        text = self.code.of(node)
        alike = [other for other in self.reached if self.code.of(other) == text]
        if len(alike) > 1 and node is alike[0] and text not in ("0", "1", "2"):
            changes = dict.fromkeys(alike, edit.changes[node])
            yield Edit(changes, node, mistake, f"{advice} It comes up again.")


Rule = Callable[[Sites], Iterator[Edit]]

_ALIKE = {
    "cdf sf": "Which side do you need: the area up to a point, or the area beyond it?",
    "pdf cdf sf ppf": "Do you need a height, an area up to a point, or the point that has an area?",
    "pmf cdf sf": "Do you need the chance of exactly this count, or of a whole range of them?",
    "pmf logpmf": "Is it the probability that you need here, or its log?",
    "pdf logpdf": "Is it the density that you need here, or its log?",
    "beta betaln": "Is it the value that you need here, or its log?",
    "gamma gammaln": "Is it the value that you need here, or its log?",
    "log log10 log2": "Which base should the logarithm have?",
    "sum mean prod cumsum max": "How should these values be brought together?",
    "mean median": "Which kind of middle is asked for?",
    "max argmax min argmin": "Do you need the largest or the smallest, and its value or its place?",
    "maximum minimum": "Do you need the larger of the two, or the smaller?",
    "std var": "Is it the standard deviation that you need, or its square?",
    "comb perm": "Does the order of the chosen items matter?",
    "ceil floor round int": "Which way must this be rounded?",
    "any all": "Must this hold for every item, or for at least one?",
}


def other_function(sites: Sites) -> Iterator[Edit]:
    for call, (names, question) in itertools.product(sites.all(ast.Call), _ALIKE.items()):
        name = called(call)
        if name in names.split():
            owner = sites.code.of(call.func).removesuffix(name)
            advice = f"`{name}` is the wrong function here. {question}"
            for other in (other for other in names.split() if other != name):
                new = f"{owner or ('np.' if hasattr(np, other) else 'math.')}{other}"
                yield from sites.here_or_everywhere(
                    call.func, new, "called the wrong function", advice
                )


def other_axis(sites: Sites) -> Iterator[Edit]:
    mistake = "worked along the wrong axis"
    for call in sites.all(ast.Call):
        text, options = sites.code.of(call), {k.arg: k.value for k in call.keywords}
        if "axis" in options:
            advice = "This is the wrong axis. The one that you name is the one that disappears."
            for other in "012":
                yield Edit({options["axis"]: other}, options["axis"], mistake, advice)
            advice = "This leaves a flat row, which lines up with the columns. Is that meant?"
            yield Edit({call: f"{text[:-1]}, keepdims=True)"}, call, mistake, advice)
        elif called(call) in ("sum", "mean", "max", "min", "prod", "argmax"):
            advice = (
                "With no `axis`, this takes in the whole table. Which axis should it run along?"
            )
            for axis in "01":
                new = f"{text[:-1]}{', ' if call.args else ''}axis={axis})"
                yield Edit({call: new}, call, mistake, advice)


def other_comparison(sites: Sites) -> Iterator[Edit]:
    questions = {
        "Should the case in which both sides are equal count?": ["< <=", "> >="],
        "Is this comparison the right way round?": ["< > >=", "> < <=", "== !="],
    }
    for node in (node for node in sites.all(ast.Compare) if len(node.ops) == 1):
        left, right = (f"({sites.code.of(side)})" for side in (node.left, node.comparators[0]))
        place = sites.code.between(node.left, node.comparators[0])
        sign = sites.code.text[slice(*place)]
        for question, groups in questions.items():
            for other in (o for group in groups if sign in group.split() for o in group.split()):
                new = f"{left} {other} {right}"
                yield Edit({node: new}, place, "used the wrong comparison", question)


def reordered(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.Call, ast.BinOp, ast.Tuple):
        advice = "These are in the wrong order. Which belongs where?"
        alike = [node]
        if name := called(node):
            advice = f"These arguments are in the wrong order. Which order does `{name}` expect?"
            alike = [call for call in sites.all(ast.Call) if called(call) == name]
        for order in list(itertools.permutations(range(min(4, len(_parts(node))))))[1:]:
            for group in dict.fromkeys([(node,), tuple(alike)]):
                fitting = [parts for parts in map(_parts, group) if len(parts) >= len(order)]
                changes = {
                    p[old]: code.of(p[new]) for p in fitting for old, new in enumerate(order)
                }
                yield Edit(changes, node, "put values in the wrong order", advice)


def _parts(node: Any) -> list[Any]:
    """Those whose order matters."""
    if isinstance(node, ast.BinOp):
        return [] if isinstance(node.op, ast.Add | ast.Mult) else [node.left, node.right]
    if isinstance(node, ast.Call):
        return [*node.args, *(option.value for option in node.keywords if option.arg != "axis")]
    return node.elts


def exchanged(sites: Sites) -> Iterator[Edit]:
    """Two variables, in one statement or throughout."""
    everywhere = [node for node in sites.all(ast.Name) if node.id in sites.variables]
    lines = [list(names) for _, names in itertools.groupby(everywhere, sites.code.statement)]
    for own in [everywhere, *lines[:6]] if len(lines) > 1 else [everywhere]:
        for one, other in itertools.combinations(list(dict.fromkeys(n.id for n in own))[:5], 2):
            changes = {n: other if n.id == one else one for n in own if n.id in (one, other)}
            advice = f"`{one}` and `{other}` have changed places. Which part does each one play?"
            yield Edit(changes, next(iter(changes)), "exchanged two quantities", advice)


_ENDS = {
    **dict.fromkeys(["range", "arange", "integers"], "A range stops just before its end."),
    **dict.fromkeys(["cdf", "sf"], "`cdf(k)` includes k itself, and `sf(k)` does not."),
}


def other_end(sites: Sites) -> Iterator[Edit]:
    for call in (call for call in sites.all(ast.Call) if called(call) in _ENDS):
        for node in reversed(call.args[: 1 if called(call) in ("cdf", "sf") else 2]):
            yield from _by_one(sites, node, _ENDS[called(call)])


def off_by_one(sites: Sites) -> Iterator[Edit]:
    """A number's own digits are left alone, or this would tell a near guess from a far one."""
    for node in sites.numeric():
        user = sites.code.parent[node]
        is_power = isinstance(getattr(user, "op", None), ast.Pow)
        if sites.code.function or is_power or isinstance(user, ast.Call | ast.Subscript):
            yield from _by_one(sites, node, "Work a tiny example by hand, and compare.")


def all_off_by_one(sites: Sites) -> Iterator[Edit]:
    """The parameters of a Beta or a gamma function, taken for the counts themselves."""
    calls = [c for c in sites.all(ast.Call) if re.search("beta|gamma", sites.code.of(c.func))]
    counts = [node for call in calls for node in call.args[-2:]]
    advice = "This function's parameters are all off by one. How do they follow from the counts?"
    if len(counts) < 2:
        return
    for sign in "+-":
        changes = {node: f"({sites.code.of(node)}) {sign} 1" for node in counts}
        yield Edit(changes, calls[0], "were off by one", advice)


def rounding(sites: Sites) -> Iterator[Edit]:
    calls = [call for call in sites.all(ast.Call) if called(call) in ("round", "int") and call.args]
    if not calls:
        return
    for group in [*([call] for call in calls), calls][:5]:
        changes = {call: sites.code.of(call.args[0]) for call in group}
        advice = f"`{called(group[0])}` drops digits here. Does the exercise ask for that?"
        yield Edit(changes, group[0], "rounded too early", advice)


def position_for_item(sites: Sites) -> Iterator[Edit]:
    for call in (call for call in sites.all(ast.Call) if called(call) in ("argmax", "argmin")):
        advice = f"`{called(call)}` gives a position. Which value stands at that position?"
        for name in sites.code.in_scope(call):
            yield sites.swap(call, f"{name}[{{}}]", "gave a position for a value", advice)


def _by_one(sites: Sites, node: Any, question: str) -> Iterator[Edit]:
    if np.asarray(sites.held.get(node)).dtype.kind == "i":
        advice = f"{sites.code.quote(node, 'This')} is off by one. {question}"
        for new in ("{} + 1", "{} - 1"):
            yield from sites.here_or_everywhere(node, new, "were off by one", advice)


def other_name(sites: Sites) -> Iterator[Edit]:
    for node in sites.numeric(ast.Name):
        advice = f"`{node.id}` is the wrong variable here. {_question(sites.code, node)}"
        if node.id not in sites.code.own_names and sites.code.function:
            advice = (
                f"`{node.id}` comes from elsewhere in the notebook, and not from the arguments."
            )
        for other in (other for other in sites.code.in_scope(node) if other != node.id):
            if other in sites.variables:
                yield sites.swap(node, other, "used the wrong variable", advice)


def other_number(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    sizes = [size.format(name) for name in code.parameters for size in ("{}", "len({})")]
    given = [repr(number) for number in sites.given]
    for node in sites.numeric(ast.Constant):
        if isinstance(code.parent[node], ast.Compare):
            continue  # another number there can switch a whole branch off
        advice = f"`{code.of(node)}` is the wrong value here. {_question(code, node)}"
        for other in [*sizes, "0", "1", "0.5"] if code.function else given:
            yield from sites.here_or_everywhere(node, other, "used the wrong number", advice)


def miscopied(sites: Sites) -> Iterator[Edit]:
    """0.2 for the question's 0.02, or 0.72 for its 0.27."""

    def digits(number: float) -> list[str]:
        return sorted(str(number).replace(".", "").strip("0"))

    for node, other in itertools.product(sites.numeric(ast.Constant), sites.given):
        if digits(node.value) == digits(other):
            advice = f"`{sites.code.of(node)}` is the wrong number here. Read the question again."
            yield from sites.here_or_everywhere(node, repr(other), "miscopied a number", advice)


def brackets(sites: Sites) -> Iterator[Edit]:
    """`a / b + c` for `a / (b + c)`, and the like, in either direction."""
    advice = (
        "Python does `**` first, then `*` and `/` from left to right, then `+` and `-`. "
        "Which parts here belong together?"
    )
    code = sites.code
    for node in sites.all(ast.BinOp):
        whole = [node, *itertools.takewhile(lambda n: type(n) is ast.BinOp, code.around(node))][-1]
        if isinstance(node.op, ast.Div) and whole is not node:
            (start, end), (slash, _) = code.span(whole), code.between(node.left, node.right)
            new = f"({code.text[start:slash]}) / ({code.text[slash + 1 : end]})"
            yield Edit({whole: new}, whole, "misplaced brackets", advice)
        for side, inner_side in (("left", "right"), ("right", "left")):
            is_typed = code.text[code.span(getattr(node, side))[1]] == ")"
            if isinstance(getattr(node, side), ast.BinOp) and (
                type(node.op) is ast.Pow or not is_typed
            ):
                outer, inner = copy.copy(node), copy.copy(getattr(node, side))
                setattr(outer, side, getattr(inner, inner_side))
                setattr(inner, inner_side, outer)
                yield Edit({node: ast.unparse(inner)}, node, "misplaced brackets", advice)


def other_operator(sites: Sites) -> Iterator[Edit]:
    signs = {"+": "- *", "-": "+ /", "*": "+ / **", "/": "* -", "**": "*", "//": "/"}
    signs |= {"&": "|", "|": "&", "and": "or", "or": "and"}
    for node in sites.all(ast.BinOp, ast.BoolOp):
        sides = getattr(node, "values", None) or [node.left, node.right]
        place = sites.code.between(*sides[:2])
        sign = sites.code.text[slice(*place)]
        advice = f"`{sign}` is the wrong operation here. How should these two combine?"
        if sign == "//":
            advice = "`//` divides and then drops the fraction. Is that meant?"
        for other in signs.get(sign, "").split():
            new = f" {other} ".join(f"({sites.code.of(side)})" for side in sides)
            yield Edit({node: new}, place, "used the wrong operation", advice)


_TURNS = [
    ("1 - {}", "took an event for its opposite", "is for the opposite event. Which is needed?"),
    ("-{}", "had a sign wrong", "has the wrong sign."),
    ("1 / {}", "turned a fraction upside down", "is upside down. What goes underneath?"),
    ("np.sqrt({})", "left out a square root", "is on the wrong scale. Is a root missing?"),
    ("{} ** 2", "left out a square", "is on the wrong scale. Is a square missing?"),
    ("np.exp({})", "left a value on the log scale", "is the log of what is needed here."),
    ("np.log({})", "left out a logarithm", "is not on the log scale, and here it should be."),
    ("abs({})", "kept a sign", "can be negative, and here only its size matters."),
    ("{}.T", "mixed up rows and columns", "has rows where columns are needed."),
    ("{}[:, None]", "mixed up rows and columns", "is flat. Which shape must it have here?"),
    ("{}.sum()", "did not add up", "holds separate values, and one number is needed here."),
]


def turned(sites: Sites) -> Iterator[Edit]:
    for (new, mistake, words), node in itertools.product(_TURNS, sites.numeric()):
        value = sites.held[node]
        if new.startswith(("{}.", "{}[")) and not np.ndim(value):
            continue
        if new.startswith("1 -") and not np.all((value > 0) & (value < 1) if np.size(value) else 0):
            continue
        if type(value) is not int or not isinstance(node, ast.Constant):
            yield sites.swap(node, new, mistake, f"{sites.code.quote(node, 'This')} {words}")


def extra_step(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for node in sites.all(ast.BinOp, ast.UnaryOp, ast.Call):
        parts = [part for part in ast.iter_child_nodes(node) if part in sites.held]
        for kept in (part for part in parts if part is not getattr(node, "func", None)):
            advice = f"{code.quote(kept, 'One part')} is already what is needed here. "
            advice += "What is the rest for?"
            yield Edit({node: code.of(kept)}, node, "took a step too many", advice)


def loops(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    for loop in sites.all(ast.For, ast.While):
        block, last = getattr(code.parent[loop], "body", code.statements), loop.body[-1]
        if len(loop.body) > 1:
            advice = "This line is inside the loop. Should it run there, or once the loop is over?"
            changes = {loop: f"{_with_body(loop, loop.body[:-1])}\n{ast.unparse(last)}"}
            yield Edit(changes, last, "put a line inside the loop", advice)
        for start in (s for s in block if isinstance(s, ast.Assign) and s.lineno < loop.lineno):
            advice = "This runs only once, so each pass of the loop goes on from the last one."
            changes = {loop: _with_body(loop, [start, *loop.body])}
            yield Edit(changes, start, "carried one pass over into the next", advice)
        for line in (s for s in loop.body if isinstance(s, ast.Assign)):
            name, value = code.of(line.targets[0]), code.of(line.value)
            if name in names_in(line.value):
                continue
            advice = f"This sets `{name}` afresh on every pass, so the earlier passes are lost."
            rest = _with_body(loop, [s for s in loop.body if s is not line])
            yield Edit({loop: f"{code.of(line)}\n{rest}"}, line, "lost a running total", advice)
            for sign in "+*":
                yield Edit({line: f"{name} {sign}= {value}"}, line, "lost a running total", advice)


def _with_body(loop: Any, body: list[ast.stmt]) -> str:
    changed = copy.copy(loop)
    changed.body = body
    return ast.unparse(changed)


def _question(code: Code, node: ast.AST) -> str:
    """One that fits what the place is for."""
    match code.parent[node]:
        case ast.Subscript(slice=index) if index is node:
            return "Which item is needed?"
        case ast.BinOp(op=ast.Div(), left=left, right=right) if right is node:
            return f"What should {code.quote(left)} be divided by?"
        case ast.BinOp(op=ast.Pow(), left=left, right=right) if right is node:
            return f"To what power should {code.quote(left)} be raised?"
        case ast.keyword(arg=option):
            return f"What does `{option}` do here?"
        case ast.Compare():
            return "Which two things should be compared?"
        case ast.Assign(targets=[ast.Name(id=name)]) if code.is_set_in_a_loop(name):
            return f"What should `{name}` be before the first pass?"
        case ast.Call(func=function):
            return f"What does {code.quote(function, 'the function')} need in this position?"
    return "Which quantity belongs in this place?"


# Only these are believed on thin evidence, such as one edge case or a simple fraction.
LIKELY: list[Rule] = [
    other_function,
    other_end,
    other_axis,
    other_comparison,
    rounding,
    position_for_item,
    reordered,
    exchanged,
    other_name,
    miscopied,
    brackets,
    all_off_by_one,
]
RULES = [*LIKELY, loops, extra_step, off_by_one, other_number, other_operator, turned]
