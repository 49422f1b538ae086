"""A word problem with drawn numbers, as plain data: its wording once, and a row for each draw."""

import math
import re
import string
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .steps import Quantity, Step
from .value_check import ValueCheck, number_check
from .values import Plain, plain
from .verdict import NOT_ATTEMPTED, RIGHT, SOLVED, WRONG, Verdict

Values = dict[str, Any]

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(number: float) -> str:
    """A number as a person would copy it from a calculator.

    >>> written(0.1 + 0.2), written(25000), written(-2 / 3), written(1.5e-5)
    ('0.3', '25,000', '−0.666667', '0.000015')
    """
    if abs(number) >= 100_000 or (abs(number) >= 10_000 and number == round(number)):
        text = f"{round(number):,}"
    else:
        text = np.format_float_positional(number + 0.0, precision=6, fractional=False, trim="-")
    return text.replace("-", "−")


class _Wording(string.Formatter):
    """`{p}` is a number, `{p:%}` a percentage, and `{p:()}` is in brackets if it is negative."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "%":
            return f"{written(100 * value)}%"
        if isinstance(value, str) or format_spec not in ("", "()"):
            return format(value, format_spec)
        return f"({written(value)})" if format_spec and value < 0 else written(value)


def fill(template: str, values: Values) -> str:
    """
    >>> fill("{p:%} of 2^{n}", {"p": 0.07, "n": 30})
    '7% of 2³⁰'
    """
    text = _Wording().vformat(template, (), values)
    return re.sub(r"\^(\d+)(?![.,]?\d)", lambda power: power[1].translate(_RAISED), text)


def numbered(steps: list[str]) -> str:
    return "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1))


def as_number(value: Plain) -> float | None:
    """The one finite number that an answer is, if it is one."""
    if isinstance(value, list) and len(value) == 1:
        return as_number(value[0])
    try:
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None


def margin(decimals: int) -> float:
    """How far off an answer may be. Its last place may be rounded either way; a count is exact."""
    return 0.999 * 10**-decimals if decimals else 1e-6


@dataclass(frozen=True)
class Key:
    """For each draw, `rows` has the working's values and `wrong` what each mistake comes to."""

    working: list[str]
    mistakes: list[tuple[str, str]]
    names: list[str]
    rows: list[list[float]]
    wrong: list[list[float]]


@dataclass(frozen=True)
class Draws:
    """Some draws of one problem, each known by its place in `rows`. A class's quiz has no `key`."""

    name: str
    title: str
    story: str
    decimals: int
    probability: bool
    names: list[str]
    rows: list[list[Any]] = field(repr=False)
    key: Key | None = field(default=None, repr=False)

    def without_key(self) -> "Draws":
        return replace(self, key=None)

    def numbers(self, draw: int) -> Values:
        return dict(zip(self.names, self.rows[draw], strict=True))

    @property
    def form(self) -> str:
        if not self.decimals:
            return "a whole number"
        what = "a number from 0 to 1" if self.probability else "a number"
        return f"{what}, to at least {self.decimals} decimal place{'s' * (self.decimals > 1)}"

    def question(self, draw: int) -> str:
        """In Markdown."""
        return f"{fill(self.story, self.numbers(draw))} Give {self.form}."

    def answer(self, draw: int) -> float:
        assert self.key
        return self.key.rows[draw][self.key.names.index("answer")]

    def rounded(self, number: float) -> str:
        return f"{number:z.{self.decimals}f}".replace("-", "−")

    def rounded_answer(self, draw: int) -> str:
        return self.rounded(self.answer(draw))

    def working(self, draw: int) -> list[str]:
        assert self.key
        values = self.numbers(draw) | dict(zip(self.key.names, self.key.rows[draw], strict=True))
        return [fill(step, values) for step in self.key.working]

    def worked_out(self, draw: int) -> str:
        """The working and the answer, in Markdown."""
        return f"{numbered(self.working(draw))}\n\nThe answer is **{self.rounded_answer(draw)}**."

    def fixed(self, draw: int, name: str) -> ValueCheck:
        """One draw is a number like any lesson's, and its working is followed in the same way."""
        assert self.key
        values, steps = dict(zip(self.key.names, self.key.rows[draw], strict=True)), []
        for place, line in enumerate(self.key.working, 1):
            results = [values[each] for each in values if f"= {{{each}}}" in line]
            found = Quantity.of(results[-1]) if results else None
            seals = sorted(found.seals(name)) if found else []
            steps.append(Step(f"step {place} of the working", seals=seals))
        given = [number for number in self.rows[draw] if not isinstance(number, str)]
        check = number_check(name, self.answer(draw), "", [], self.decimals)
        return replace(check, steps=steps, given=given)

    def is_right(self, draw: int, number: float) -> bool:
        return abs(number - self.answer(draw)) < margin(self.decimals)

    def ill_formed(self, value: Plain) -> Verdict | None:
        """What can be said against an answer without knowing the right one."""
        if value is None or value == plain(...):
            return Verdict(NOT_ATTEMPTED)
        number = as_number(value)
        if number is None:
            how = "digits with a decimal point, or arithmetic, and no quotes"
            advice = f"The answer should be {self.form}: {how}."
            return Verdict(WRONG, advice=advice)
        if self.probability and not 0 <= number <= 1:
            advice = f"The answer should be {self.form}. Write 25% as 0.25."
        elif not self.decimals and abs(number - round(number)) >= margin(0):
            advice = "The answer should be a whole number."
        else:
            return None
        return Verdict(WRONG, got=f"{number:.10g}", advice=advice)

    def judge(self, draw: int, value: Plain) -> Verdict:
        """Right or wrong, and which mistake. It does not give the answer away."""
        assert self.key
        number = as_number(value)
        if number is None:
            return self.ill_formed(value) or Verdict(WRONG)
        got = f"{number:.10g}"
        if self.is_right(draw, number):
            return Verdict(SOLVED, 1.0, got=got, advice=RIGHT)
        for (name, advice), wrong in zip(self.key.mistakes, self.key.wrong[draw], strict=True):
            if abs(number - wrong) < margin(self.decimals):
                return Verdict(WRONG, got=got, mistake=name, advice=advice)
        if verdict := self.ill_formed(value):
            return verdict
        if self.decimals and abs(number - self.answer(draw)) <= 5 * 10**-self.decimals:
            advice = (
                f"That is close. If you rounded, keep every digit until the end: give {self.form}."
            )
            return Verdict(WRONG, got=got, advice=advice)
        return Verdict(WRONG, got=got, advice="That is not it.")
