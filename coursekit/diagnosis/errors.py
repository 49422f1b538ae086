"""An error in plain words, with the learner's own line and its values."""

import ast
import builtins
import difflib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from ..calls import describe
from .code import Code, called
from .describing import described, is_number
from .finding import Finding
from .trial import Trial

_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "math": "import math",
    "scipy": "import scipy",
    **{name: f"from scipy import {name}" for name in ("stats", "special", "integrate")},
    **{
        name: f"from scipy.special import {name}"
        for name in ("betaln", "gammaln", "xlogy", "logsumexp")
    },
    "quad": "from scipy.integrate import quad",
}
_OTHER_LANGUAGES = {
    "ln": "log",
    "true": "True",
    "false": "False",
    "length": "len",
    "choose": "comb",
}


@dataclass
class Crash:
    """The error, the learner's expression that raised it, and what the expressions held."""

    error: BaseException
    node: Any
    code: Code
    values: dict[ast.AST, Any]
    names: Mapping[str, Any]

    def says(self, *phrases: str) -> bool:
        return any(phrase in str(self.error) for phrase in phrases)

    def holds(self, node: Any) -> str:
        """What an expression held, in words. Nothing if that is unknown, or plain to see."""
        if node not in self.values or isinstance(getattr(node, "operand", node), ast.Constant):
            return ""
        return f"{self.code.quote(node, 'one part')} is {described(self.values[node])}"

    def operands(self) -> list[Any]:
        match self.node:
            case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
                return [left, right]
            case ast.Compare(left=left, comparators=others):
                return [left, *others]
            case ast.Call(args=arguments, keywords=keywords):
                return [*arguments, *(keyword.value for keyword in keywords)]
            case ast.Subscript(value=value, slice=index):
                return [value, *getattr(index, "elts", [index])]
            case ast.UnaryOp(operand=value) | ast.Attribute(value=value) | ast.For(iter=value):
                return [value]
        return []

    def facts(self) -> str:
        parts = dict.fromkeys(filter(None, map(self.holds, self.operands()[:3])))
        return f"Here {' and '.join(parts)}. " if parts else ""

    def point(self, mistake: str, advice: str) -> Finding:
        return self.code.point(getattr(self.node, "iter", self.node), mistake, advice)


def crash(trial: Trial) -> Crash | None:
    if not trial.code or not isinstance(error := trial.run.error, Exception):
        return None
    # The error may come from a function of another cell, which the message cannot point into.
    node = next((n for n in trial.run.trail if n in trial.code.parent), None)
    if isinstance(error, RecursionError):
        node = next((call for call in trial.code.all(ast.Call) if call in trial.run.trail), node)
    if node is None:
        return None
    return Crash(error, node, trial.code, trial.values, trial.surroundings.namespace)


def unknown_name(crash: Crash) -> Finding | None:
    if type(crash.error) is not NameError or not isinstance(crash.node, ast.Name):
        return None
    name = crash.node.id
    unknown = f"Python does not know `{name}`."
    if name in _IMPORTS:
        return crash.point("left out an import", f"{unknown} Run `{_IMPORTS[name]}` first.")
    if name in _OTHER_LANGUAGES:
        advice = f"{unknown} In Python and NumPy its name is `{_OTHER_LANGUAGES[name]}`."
        return crash.point("used a name that does not exist", advice)
    is_called = getattr(crash.code.parent[crash.node], "func", None) is crash.node
    if (is_called or name in ("e", "pi", "inf")) and (hasattr(np, name) or hasattr(math, name)):
        module = "np" if hasattr(np, name) else "math"
        advice = f"{unknown} It lives in a module, so write `{module}.{name}`."
        return crash.point("left out a module's name", advice)
    if is_called:
        known = [other for other, value in crash.names.items() if callable(value)]
        close = difflib.get_close_matches(name, [*known, *dir(builtins)], 1, 0.85)
        advice = (
            f"{unknown} Each notebook starts afresh: if you wrote it in another one, copy it "
            "here. If it is in this one, run its cell."
        )
        advice += f" Or did you mean `{close[0]}`?" if close else ""
        return crash.point("called a function that is not defined", advice)
    own = [other for other in crash.code.in_scope(crash.node) if other != name]
    close = difflib.get_close_matches(name, own, 1, 0.7)
    listed = ", ".join(f"`{other}`" for other in own[:8])
    advice = f"Did you mean `{close[0]}`?" if close else f"The names that it has here are {listed}."
    return crash.point("used a name that does not exist", f"{unknown} {advice}")


def no_value_yet(crash: Crash) -> Finding | None:
    if not isinstance(crash.error, UnboundLocalError):
        return None
    advice = (
        f"{crash.code.quote(crash.node)} has no value yet when this line runs. Give it a "
        "starting value inside the function, on every path that leads here."
    )
    return crash.point("used a variable before giving it a value", advice)


def hidden_by_a_variable(crash: Crash) -> Finding | None:
    """`beta(a, b)` or `sum(x)`, where `beta` or `sum` is also one of the learner's values."""
    used = crash.node.func if isinstance(crash.node, ast.Call) else crash.node
    is_module = isinstance(used, ast.Attribute) and used.attr in ("pdf", "cdf", "ppf", "sf", "rvs")
    name = getattr(used, "value", None) if is_module else used
    if not isinstance(name, ast.Name) or name.id not in crash.code.own_names:
        return None
    if not (crash.says("not callable") or (is_module and is_number(crash.values.get(name)))):
        return None
    if not (hasattr(builtins, name.id) or name.id in ("beta", "gamma") or is_module):
        return None
    advice = (
        f"Inside your function {crash.holds(name)}, which hides anything else of that name. "
        "Reach the other through its module, or rename one of the two."
    )
    return crash.code.point(name, "hid a function behind a variable", advice)


def not_a_function(crash: Crash) -> Finding | None:
    if not crash.says("not callable") or not isinstance(crash.node, ast.Call):
        return None
    value = crash.values.get(crash.node.func)
    if callable(value):  # so the error comes from inside it
        name = crash.code.quote(crash.node.func, "This")
        advice = f"{crash.facts()}{name} needs a function that it can call, and gets a plain value."
        return crash.point("passed a value for a function", advice)
    cure = "To multiply, write `*`."
    if isinstance(crash.node.func, ast.Attribute) and not crash.node.args:
        cure = "Leave the brackets off."
    elif hasattr(value, "__len__"):
        cure = "To pick an item, use square brackets."
    elif not is_number(value):
        cure = "Which of its functions do you mean?"
    fact = crash.holds(crash.node.func) or "this is a number"
    advice = f"Round brackets after something call it as a function, but {fact}. {cure}"
    return crash.point("called something that is not a function", advice)


def unknown_attribute(crash: Crash) -> Finding | None:
    node = crash.node.func if isinstance(crash.node, ast.Call) else crash.node
    if not isinstance(crash.error, AttributeError) or not isinstance(node, ast.Attribute):
        return None
    owner = crash.values.get(node.value)
    if node.value not in crash.values or hasattr(owner, node.attr):
        return None
    close = difflib.get_close_matches(node.attr, dir(owner), 1, 0.75)
    if hasattr(owner, _OTHER_LANGUAGES.get(node.attr, "")):
        close = [_OTHER_LANGUAGES[node.attr]]
    advice = f"Here {crash.holds(node.value) or 'this is a plain value'}, with no `{node.attr}`."
    if isinstance(owner, ModuleType):
        advice = f"{crash.code.quote(node.value)} has nothing called `{node.attr}`."
    if isinstance(owner, list | tuple | range) and hasattr(np.ndarray, node.attr):
        advice += " That belongs to arrays, and `np.array` makes one."
    elif hasattr(math, node.attr) and isinstance(owner, ModuleType):
        advice += " The module `math` has it."
    elif isinstance(owner, np.ndarray) and hasattr(list, node.attr):
        advice += " That belongs to lists, and not to arrays."
    elif close:
        advice += f" Did you mean `{close[0]}`?"
    return crash.code.point(node, "used a method that does not exist", advice)


def function_not_called(crash: Crash) -> Finding | None:
    for node in crash.operands():
        if callable(crash.values.get(node)) and crash.says("function", "method", "ufunc'"):
            advice = (
                f"{crash.code.quote(node, 'This')} is a function, and here it is used as a value. "
                "Call it with round brackets, and with any arguments that it needs."
            )
            return crash.code.point(node, "did not call a function", advice)
    return None


def none_used(crash: Crash) -> Finding | None:
    empty = [node for node in crash.operands() if crash.values.get(node, 0) is None]
    if not crash.says("NoneType") or not empty:
        return None
    advice = (
        f"Here {crash.code.quote(empty[0])} is None. That is what `sort`, `append` and `print` "
        "give back, as does a function with no `return`. Where did it get its value?"
    )
    return crash.code.point(empty[0], "used None as a value", advice)


def array_as_condition(crash: Crash) -> Finding | None:
    if not crash.says("truth value of an"):
        return None
    parts = list(ast.walk(getattr(crash.node, "test", crash.node)))
    is_array = [p for p in parts if isinstance(crash.values.get(p), np.ndarray)]
    for part in parts:
        if isinstance(part, ast.BoolOp) and any(value in is_array for value in part.values):
            advice = (
                "`and` and `or` need a single True or False, and here they get an array of them. "
                "Use `&` or `|` cell by cell, each side in brackets, or `.all()` for one answer."
            )
            place = crash.code.between(*part.values[:2])
            return crash.code.point(place, "used an array as a condition", advice)
    advice = "This needs a single True or False, and it gets a whole array of them."
    if called(crash.node) in ("max", "min"):
        advice = f"`{called(crash.node)}` cannot compare whole arrays. NumPy's own version can."
    elif isinstance(crash.node, ast.Call):
        return None  # the test is in someone else's code
    elif isinstance(crash.node, ast.Compare) and len(crash.node.ops) > 1:
        advice += " Split it into two comparisons, each in brackets, joined by `&` or `|`."
    else:
        advice += " Do you mean all of them, any of them, or each in turn?"
    return crash.code.point(parts[0], "used an array as a condition", advice)


def placeholder_used(crash: Crash) -> Finding | None:
    for node in (node for node in crash.code.all(ast.Constant) if node.value is ...):
        advice = "These dots are only a placeholder. What has to be worked out here?"
        return crash.code.point(node, "left the placeholder in", advice)
    return None


# Words of an error's message, the mistake that they point to, and its cure.
_SYMPTOMS = [
    (
        "operand type.*(list|range|tuple)|multiply sequence|not supported between.*list",
        "treated a list as an array",
        "This works item by item only on a NumPy array.",
    ),
    (
        "arrays can be converted|array with a sequence",
        "used an array as a single number",
        "This takes a single number. The functions of `math` do too, unlike those of `np`.",
    ),
    (
        "interpreted as an integer|indices must be|only integers|as indices",
        "gave something else for a whole number",
        "This needs a whole number. Is each value in the position where you meant it?",
    ),
    (
        "too many indices|scalar variable",
        "used an index that does not exist",
        "That is more indexes than it has axes.",
    ),
    (
        "axis .* out of bounds for array",
        "used an axis that does not exist",
        "This array has no such axis. Axes count from 0: how many does it have here?",
    ),
    (
        "out of bounds|out of range",
        "used an index that does not exist",
        "That position does not exist: positions run from 0 to one less than the length.",
    ),
    (
        "broadcast|not aligned|mismatch|boolean index",
        "combined arrays of different shapes",
        "These shapes do not fit. NumPy lines arrays up from their last axis: which should meet?",
    ),
    ("by zero", "divided by zero", "On this input you divide by 0. Must you?"),
    (
        "math domain error|expected a (positive|nonnegative)",
        "took a log or root that does not exist",
        "The function has no value there. How can that be avoided?",
    ),
    (
        "too large|range error",
        "let numbers overflow",
        "This makes a number too large for a float. Can you work with logarithms?",
    ),
    (
        "recursion",
        "recursed too deeply",
        "Your function calls itself too many times over. What makes it stop, and how soon?",
    ),
    (
        "not iterable|has no len|not subscriptable|unsized",
        "used a single value as a collection",
        "This needs several items, and it gets a single value.",
    ),
    (
        r"argument(s\b|:| \()|keyword argument",
        "called a function with the wrong arguments",
        "The function cannot be called like this. `help` shows what it takes, and in which order.",
    ),
]


def symptom(crash: Crash) -> Finding:
    """The slip itself may lie further up, so a repair has the first word."""
    for words, mistake, cure in _SYMPTOMS:
        if re.search(words, str(crash.error)):
            return crash.point(mistake, f"{crash.facts()}{cure}")
    advice = f"{crash.facts()}This is the step that stops with {describe(crash.error)[:200]}"
    return crash.point(f"ran into {type(crash.error).__name__}", advice)


# These leave nothing to look for.
PLAIN = [
    unknown_name,
    placeholder_used,
    no_value_yet,
    hidden_by_a_variable,
    not_a_function,
    function_not_called,
    none_used,
    unknown_attribute,
    array_as_condition,
]
