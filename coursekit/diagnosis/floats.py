"""Right mathematics that the computer's numbers cannot carry."""

import ast
from typing import Any

import numpy as np

from .code import Code, called
from .describing import described
from .finding import Finding
from .trial import Trial

_UNDERFLOW = (
    "On this input the true value here is too small for a float, and becomes exactly 0. "
    "Could you rearrange the work, or use logarithms, to avoid it?"
)


def _own(trial: Trial, code: Code) -> dict[Any, Any]:
    """Leaving out the values inside the functions of other cells."""
    return {node: value for node, value in trial.values.items() if node in code.parent}


def whole_numbers_overflow(trial: Trial, code: Code) -> Finding | None:
    right = trial.failure.case.right
    if type(right) is not int or right < 2**63:
        return None
    for node, value in _own(trial, code).items():
        if isinstance(value, np.integer) and (
            isinstance(node, ast.BinOp) or called(node) == "prod"
        ):
            advice = (
                "This works with NumPy's whole numbers, which wrap round past about 9e18. "
                "Python's own `int` has no limit. When must you change to it?"
            )
            return code.point(node, "overflowed NumPy's integers", advice)
    return None


def digits_cancelled(trial: Trial, code: Code) -> Finding | None:
    right = trial.failure.case.right
    if type(right) is not float or not 0 < abs(right) < 1e-9:
        return None
    for node in code.operations(ast.Sub):
        value, taken = trial.values.get(node), trial.values.get(node.right)
        if isinstance(value, float) and isinstance(taken, float) and abs(value) < 1e-9 * abs(taken):
            advice = (
                "On this input the two sides are so nearly equal that a float loses their "
                "difference. Can you get the small quantity directly, with no subtraction?"
            )
            return code.point(node, "lost digits in a subtraction", advice)
    return None


def tie_lost(trial: Trial, code: Code) -> Finding | None:
    if not trial.failure.case.edge:
        return None
    for node in (node for node in code.all(ast.Compare) if node in trial.values):
        left: Any = trial.values.get(node.left)
        right: Any = trial.values.get(node.comparators[0])
        if _is_decimal(left) and _is_decimal(right):
            gap = np.abs(left - right)
            if ((gap > 0) & (gap < 1e-14 * np.abs(right))).any():
                advice = (
                    "On this input the two sides should be equal, but rounding leaves them a hair "
                    "apart. How can the comparison allow for that?"
                )
                return code.point(node, "compared decimals exactly", advice)
    return None


def first_lost_number(trial: Trial, code: Code) -> Finding | None:
    """The step at which ordinary numbers turn into nan or infinity, or vanish to 0."""
    failure = trial.failure
    if failure.outcome.error and not isinstance(trial.run.error, ZeroDivisionError | ValueError):
        return None
    got = _floats(failure.value)
    steps = [node for node in _own(trial, code) if isinstance(node, ast.BinOp | ast.Call)]
    # What is picked from a row of zeros can look like an ordinary number.
    has_vanished = any(_is_decimal(trial.values[s]) and not np.any(trial.values[s]) for s in steps)
    if not (failure.outcome.error or has_vanished) and np.isfinite(got).all() and got.all():
        return None
    for node in steps:
        if failure.case.edge and _underflows(trial, node):
            return code.point(node, "let numbers underflow", _UNDERFLOW)
    for is_lost, word in [(np.isnan, "nan, 'not a number'"), (np.isinf, "infinite")]:
        for node in steps:
            if is_lost(got).any() and is_lost(_floats(trial.values[node])).any():
                parts = node.args if isinstance(node, ast.Call) else [node.left, node.right]
                facts = [_about(trial, code, part) for part in parts[:2] if part in trial.values]
                why = f": {' and '.join(facts)}" if facts else ""
                advice = f"This is where the result becomes {word}{why}. What should happen then?"
                return code.point(node, "ran into nan or infinity", advice)
    return None


def _underflows(trial: Trial, node: ast.BinOp | ast.Call) -> bool:
    if isinstance(node, ast.Call):
        inputs = node.args or [getattr(node.func, "value", node)]
        shrinks = called(node) in ("exp", "prod", "beta", "power", "pow")
    else:
        inputs = [node.left] if isinstance(node.op, ast.Pow) else [node.left, node.right]
        shrinks = isinstance(node.op, ast.Pow | ast.Mult)
    if not shrinks or not isinstance(trial.values[node], float | np.ndarray):
        return False
    if len(inputs) > 1 and not _floats(trial.values.get(inputs[1])).all():
        return False
    given, result = _floats(trial.values.get(inputs[0])), _floats(trial.values[node])
    is_ordinary = np.isfinite(given) & (given != 0)
    if result.shape == given.shape:
        return bool((is_ordinary & (result == 0)).any())
    return bool(is_ordinary.all() and (result == 0).any())


def _floats(value: object) -> np.ndarray:
    try:
        return np.asarray(1.0 if value is None else value, dtype=float).ravel()
    except (TypeError, ValueError, OverflowError):
        return np.ones(1)


def _about(trial: Trial, code: Code, node: ast.expr) -> str:
    value, name = trial.values[node], code.quote(node, "one part")
    if isinstance(value, np.ndarray):
        odd = [x for x in _floats(value) if x == 0 or np.isinf(x)] or [_floats(value).min()]
        return f"{name} holds {odd[0]:.3g}"
    return f"{name} is {described(value).removeprefix('the number ')}"


def _is_decimal(value: object) -> bool:
    return isinstance(value, float) or (
        isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size > 0
    )


# An edit could hide these, and not mend them.
PLAIN = [whole_numbers_overflow]
CLUES = [digits_cancelled, tie_lost, first_lost_number]
