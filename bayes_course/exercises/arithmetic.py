"""The calculations in a problem's working: each is both carried out and shown, from one text."""

import re
from functools import cache
from types import CodeType
from typing import Any

from coursekit.practising import calculator
from coursekit.problems import Values

FUNCTIONS = calculator.FUNCTIONS | {"max": max, "min": min, "round": round}
# In a step of the working: `name = arithmetic`, between backticks.
CALCULATION = re.compile(r"`(\w+) = ([^`]+)`")
_NAME = re.compile(r"\b[A-Za-z_]\w*\b(?!\()")
_SIGNS = {" ** ": "^", "**": "^", "*": "×", "-": "−", "sqrt": "√"}


@cache
def _compiled(arithmetic: str) -> CodeType:
    return compile(arithmetic, arithmetic, "eval")


def calculate(arithmetic: str, values: Values) -> Any:
    return eval(_compiled(arithmetic), {"__builtins__": {}, **FUNCTIONS}, values)


def shown(step: str) -> str:
    """A step as a template: "`both = p * q`" will read "0.5 × 0.2 = 0.1"."""

    def spell_out(calculation: re.Match[str]) -> str:
        name, arithmetic = calculation.groups()
        arithmetic = re.sub(r"factorial\((\w+)\)", r"\1!", arithmetic)
        arithmetic = re.sub(r"factorial(\([^()]*\))", r"\1!", arithmetic)
        arithmetic = _NAME.sub(r"{\g<0>:()}", arithmetic)
        for python, sign in _SIGNS.items():
            arithmetic = arithmetic.replace(python, sign)
        return f"{arithmetic} = {{{name}}}"

    return CALCULATION.sub(spell_out, step)
