"""Explaining a wrong number, from the number itself and from any arithmetic that was typed.

There is only one case to confirm a guess on, so the guesses are few.
"""

import ast
import itertools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..value_check import ValueCheck
from . import guard
from . import trial as trials
from .code import Code, called
from .edits import functions, operators
from .edits.edit import Edit, Sites
from .finding import Finding
from .reading import caret_for_power

_PURE = {
    "sqrt",
    "exp",
    "log",
    "log2",
    "log10",
    "factorial",
    "comb",
    "ceil",
    "floor",
    "int",
    "round",
}
_RELATIONS: list[tuple[Callable[[float], float], str, str]] = [
    (lambda x: x / 100, "gave a percentage", "That looks like a percentage. Give a fraction of 1."),
    (lambda x: -x, "had a sign wrong", "The size is right, and the sign is not."),
    (
        lambda x: 1 - x,
        "took an event for its opposite",
        "That is the chance of the opposite. Which outcome does the question ask about?",
    ),
    (
        lambda x: 1 / x,
        "turned a fraction upside down",
        "That is upside down. What goes underneath?",
    ),
]
_RARER: list[tuple[Callable[[float], float], str, str]] = [
    (math.sqrt, "left out a square root", "That is the square of what is asked for."),
    (lambda x: x / (1 + x), "gave odds for a probability", "Those are the odds, not the chance."),
    (
        lambda x: x * 2,
        "were off by a constant factor",
        "That is too small by a simple factor. What is missing, or counted twice underneath?",
    ),
    (
        lambda x: x / 2,
        "were off by a constant factor",
        "That is too large by a simple factor. What is counted twice, or which half is missing?",
    ),
]


def explain(
    check: ValueCheck, code: Code | None, namespace: dict[str, Any], deadline: float
) -> Finding | None:
    value = namespace.get(check.name)
    if check.options:
        return None
    if isinstance(value, str):
        return written_as_text(value)
    if code and (found := notation(code)):
        return found
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    if not math.isfinite(number):
        return None
    # With its working in view, a round number that fits by chance would mislead.
    is_worked = code is not None and bool(code.all(ast.BinOp))
    relations = _RELATIONS if _is_distinctive(check, number) or not is_worked else _RELATIONS[:2]
    return (
        related(check, number, relations)
        or (repaired(check, code, namespace, deadline) if code else None)
        or rounded(check, number)
        or related(check, number, _RARER)
        or impossible(check, number)
    )


def written_as_text(value: str) -> Finding | None:
    if not re.fullmatch(r"\s*-?[\d.,/ ]*\d\s*%?\s*", value) or not set(value) & set("%,/"):
        return None
    advice = (
        "That is text. Write a number with no quotes, and with a point for decimals, as in 0.25."
    )
    if "%" in value:
        advice = "That is text. Write a fraction of 1 with no quotes: 0.25 for 25%."
    return Finding("wrote a number as text", advice)


def notation(code: Code) -> Finding | None:
    for node in code.all(ast.BinOp):
        if isinstance(node.op, ast.BitXor):
            return caret_for_power(code, node)
    value = getattr(code.answer, "value", None)
    if isinstance(value, ast.Tuple) and re.fullmatch(r"-?\d+, ?\d+", code.of(value)):
        advice = "A comma makes a pair of numbers. Python writes decimals with a point, as in 0.25."
        return code.point(value, "wrote a decimal comma", advice)
    return None


def related(check: ValueCheck, number: float, relations: list[Any]) -> Finding | None:
    for turned, mistake, advice in relations if check.decimals and number else []:
        if number < 0 and mistake != "had a sign wrong":
            continue
        is_plausible = relations is not _RARER or _is_distinctive(check, turned(number))
        if is_plausible and check.accepts(turned(number)):
            return Finding(mistake, advice)
    return None


def rounded(check: ValueCheck, number: float) -> Finding | None:
    if not check.decimals:
        if check.accepts(number + 1) or check.accepts(number - 1):
            advice = "That is very near. Test it, and the whole numbers beside it, in the question."
            return Finding("were off by one", advice)
        return None
    unit = 10.0**-check.decimals
    missing = [n for n in (1, 2) if number == round(number, check.decimals - n)]
    reach = 5 * 10 ** (missing[-1] - 1) if missing and _is_distinctive(check, number) else 2
    if any(check.accepts(number + step * unit) for step in range(-reach, reach + 1)):
        advice = (
            f"That is close, but not right to {check.decimals} decimal places. If you rounded, "
            "keep more digits, or type the arithmetic and let Python work it out."
        )
        return Finding("were close but not exact", advice)
    return None


def impossible(check: ValueCheck, number: float) -> Finding | None:
    if not check.below_one or 0 <= number <= 1:
        return None
    advice = "The answer lies between 0 and 1, and yours does not. Which step takes it outside?"
    return Finding("gave an impossible probability", advice)


def _is_distinctive(check: ValueCheck, number: float) -> bool:
    """Round numbers such as 0.3 turn up by chance."""
    return len(f"{abs(number):.{check.decimals}f}".replace(".", "").strip("0")) >= 2


def repaired(
    check: ValueCheck, code: Code, namespace: dict[str, Any], deadline: float
) -> Finding | None:
    """An edit to the arithmetic that gives the right number."""

    def worked_out(text: str) -> float:
        scope: dict[str, Any] = namespace | guard.NAMES | {"_np": math}
        try:
            exec(compile(guard.guarded(text), "<answer>", "exec"), scope)
            return float(scope[check.name])
        except Exception:  # many edits are not even Python
            return math.nan

    is_pure = all(called(call) in _PURE for call in code.all(ast.Call))
    if not isinstance(code.answer, ast.Assign) or not is_pure:
        return None
    if worked_out(code.text) != float(namespace[check.name]):
        return None  # a later line has changed it
    for edit in _edits(Sites(code, {})):
        if trials.clock() > deadline:
            break
        number = worked_out(edit.applied(code.text))
        is_plausible = edit.mistake == "left out brackets" or _is_distinctive(check, number)
        if is_plausible and check.accepts(number):
            return code.point(edit.place, edit.mistake, edit.advice)
    return None


def _edits(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    yield from operators.missing_brackets(sites)
    yield from operators.operands_exchanged(sites)
    yield from functions.other_function(sites)
    node: Any
    for node in code.all(ast.Constant):
        if isinstance(node.value, float) and 0 < node.value < 1:
            advice = (
                f"`{code.of(node)}` is not the probability needed here. Of which outcome is it?"
            )
            yield sites.swap(node, f"1 - {node.value}", "took an event for its opposite", advice)
    yield from operators.applied_too_early(sites)
    yield from operators.misplaced_brackets(sites)
    for node in code.all(ast.BinOp):
        is_power = isinstance(node.op, ast.Pow) and isinstance(node.right, ast.Constant)
        # Another power of 2 would make up for any half that is missing.
        if is_power and code.of(node.left) not in ("0.5", "2", "1/2", "1 / 2"):
            advice = f"`{code.of(node.right)}` is the wrong power. How often is this a factor?"
            for sign in "+-":
                new = f"{code.of(node.right)} {sign} 1"
                yield sites.swap(node.right, new, "used the wrong power", advice)
        if isinstance(node.op, ast.Div) and node is code.answer.value:  # type: ignore[attr-defined]
            yield from _miscounts(sites, node)
    yield from _powers_exchanged(sites)
    yield from operators.other_operator(sites)


def _powers_exchanged(sites: Sites) -> Iterator[Edit]:
    code = sites.code
    powers = [node.right for node in code.all(ast.BinOp) if isinstance(node.op, ast.Pow)]
    advice = "This power and another have changed places. How often is each number a factor?"
    for one, other in itertools.combinations(powers, 2):
        changes = code.exchanged(one, other)
        yield Edit(changes, code.span(one), "used the wrong power", advice)


def _miscounts(sites: Sites, fraction: ast.BinOp) -> Iterator[Edit]:
    if all(type(node.value) is int for node in sites.all(ast.Constant)):
        for side, word in [(fraction.right, "bottom"), (fraction.left, "top")]:
            advice = f"The {word} of this fraction is miscounted. What should it count?"
            for step in ("+ 1", "- 1", "+ 2", "- 2"):
                new = f"{sites.operand(side)} {step}"
                yield sites.swap(side, new, "miscounted one side of a fraction", advice)
