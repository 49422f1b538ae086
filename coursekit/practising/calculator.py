"""A number or arithmetic as people type it, worked out without running it as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

LONGEST, LARGEST_COUNT = 500, 10_000
_HOW = "Type a number or arithmetic, such as 0.25, 25%, 1/4 or C(5, 2) × 0.5^5."

FUNCTIONS: dict[str, Any] = {
    "C": math.comb,
    "abs": abs,
    "ceil": math.ceil,
    "exp": math.exp,
    "factorial": math.factorial,
    "floor": math.floor,
    "ln": math.log,
    "sqrt": math.sqrt,
}
NAMES = FUNCTIONS | {"e": math.e, "pi": math.pi}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SIGNS = str.maketrans("×·⋅∙÷⁄−–[]", "****//--()")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


class Unreadable(ValueError):
    """Its message says what to type instead."""


def as_python(typed: str) -> str:
    """
    >>> as_python("C(5,2) × 0,3² × (1 − 30%)^3"), as_python("√2 x 4! / 1,000,000")
    ('C(5, 2) * 0.3 ** 2 * (1 - 0.3) ** 3', 'sqrt(2) * factorial(4) / 1000000')
    """
    if len(typed) > LONGEST:
        raise Unreadable(f"That is too long. {_HOW}")
    text = " ".join(typed.lower().translate(_SIGNS).split()).strip("= ")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"^({power[0].translate(_LOWERED)})", text)
    text = re.sub(r"(?<![a-z])x(?![a-z])", "*", text).replace("^", "**").replace("π", "pi")
    text = re.sub(r"\bc ?\(([^,;()]+)[,;]", r"C(\1, ", text)  # this comma is no decimal one
    text = re.sub(r"(?<![\d.])\d+(,\d+)+(\.\d+)?", _without_commas, text)
    text = re.sub(rf"({_NUMBER}) ?(%?)", _plain_number, text)
    text = re.sub(rf"√ ?({_NUMBER})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(rf"({_NUMBER}|\([^()]*\)) ?!", r"factorial(\1)", text)
    if re.search(r"[\d)] ?[(a-zC]", re.sub(_NUMBER, "0", text)):
        raise Unreadable(f"Put × between things that are multiplied, and leave out units. {_HOW}")
    try:
        return ast.unparse(ast.parse(text, mode="eval"))
    except (SyntaxError, ValueError, RecursionError):
        if text.count("(") != text.count(")"):
            raise Unreadable("Its brackets do not match.") from None
        raise Unreadable(_HOW) from None


def _without_commas(found: re.Match[str]) -> str:
    text = found[0]
    whole, decimal = text.replace(",", ""), text.replace(",", ".")
    has_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text)
    has_decimals = re.fullmatch(r"\d+,\d+", text)
    if has_thousands and has_decimals:
        raise Unreadable(f"{text} can be read in two ways. Write {whole} or {decimal}.")
    return whole if has_thousands else decimal


def _plain_number(found: re.Match[str]) -> str:
    """Python reads neither 05 nor 5%. The space keeps two numbers from running together."""
    digits, percent = found.groups()
    if percent:
        return f"{float(digits) / 100:.15g} "
    return f"{int(digits) if digits.isdecimal() else float(digits)} "


def calculate(python: str) -> float:
    """In floats, so that no power takes long."""
    try:
        number = _value(ast.parse(python, mode="eval").body)
    except ZeroDivisionError:
        raise Unreadable("That divides by zero.") from None
    except (OverflowError, RecursionError):
        number = math.inf
    except Unreadable:
        raise
    except ValueError:
        raise Unreadable("A root, power or logarithm in it has no value.") from None
    if not math.isfinite(number):
        raise Unreadable("That is too large to work out.")
    return number


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id="e" | "pi" as name):
            return NAMES[name]
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(id="C"), [n, k], []):
            return float(math.comb(_count(n), _count(k)))
        case ast.Call(ast.Name(id="factorial"), [n], []):
            return float(math.factorial(_count(n)))
        case ast.Call(ast.Name(id="log")):
            raise Unreadable("Write ln for the natural logarithm.")
        case ast.Call(ast.Name(id=name), [x], []) if name != "C" and name in FUNCTIONS:
            return float(FUNCTIONS[name](_value(x)))
    raise Unreadable(_HOW)


def _count(node: ast.expr) -> int:
    number = _value(node)
    if not (0 <= number <= LARGEST_COUNT and number.is_integer()):
        raise Unreadable(f"C and ! take whole numbers from 0 to {LARGEST_COUNT}.")
    return int(number)
