"""A drawn problem whose answer is a choice, as plain data: its wording once, and its draws."""

import string
from dataclasses import dataclass, field

from .figures import Panel
from .problems import Values, fill, numbered
from .values import Plain, plain
from .verdict import NOT_ATTEMPTED, RIGHT, SOLVED, WRONG, Verdict

# Among a draw's numbers, the place of its case.
CASE = "case"


@dataclass(frozen=True)
class Choices:
    """It is asked and judged as `Draws` is. Each text is a template for a draw's values.

    `texts` and `reasons` have an entry for each option; the last three fields for each draw.
    """

    name: str
    title: str
    story: str
    texts: list[str]
    reasons: list[str]
    steps: list[str]
    figure_text: str
    cases: list[Values] = field(repr=False)
    rows: list[Values] = field(repr=False)
    right: list[int] = field(repr=False)
    figures: list[list[Panel]] = field(repr=False)

    @property
    def letters(self) -> list[str]:
        return list(string.ascii_uppercase[: len(self.texts)])

    def _filled(self, template: str, draw: int) -> str:
        row = self.rows[draw]
        case = self.cases[row[CASE]] if self.cases else {}
        worded = {name: fill(v, case | row) for name, v in case.items() if isinstance(v, str)}
        return fill(template, case | row | worded)

    def question(self, draw: int) -> str:
        """In Markdown, as the options are."""
        return self._filled(self.story, draw)

    def options(self, draw: int) -> dict[str, str]:
        texts = (self._filled(text, draw) for text in self.texts)
        return dict(zip(self.letters, texts, strict=True))

    def description(self, draw: int) -> str:
        return self._filled(self.figure_text, draw)

    def answer(self, draw: int) -> str:
        return self.letters[self.right[draw]]

    def wrong_options(self, draw: int) -> dict[str, str]:
        """The reason against each, by its letter."""
        reasons = zip(self.letters, self.reasons, strict=True)
        return {x: self._filled(reason, draw) for x, reason in reasons if x != self.answer(draw)}

    def working(self, draw: int) -> list[str]:
        return [self._filled(step, draw) for step in self.steps]

    def worked_out(self, draw: int) -> str:
        """The working and the answer, in Markdown."""
        right = self.answer(draw)
        text = self.options(draw)[right].removesuffix(".")
        return f"{numbered(self.working(draw))}\n\nThe answer is **{right}**: {text}."

    def ill_formed(self, value: Plain) -> Verdict | None:
        if value is None or value == plain(...):
            return Verdict(NOT_ATTEMPTED)
        if _letter(value) in self.letters:
            return None
        return Verdict(WRONG, advice=f"The answer should be a letter from A to {self.letters[-1]}.")

    def judge(self, draw: int, value: Plain) -> Verdict:
        if fault := self.ill_formed(value):
            return fault
        got = _letter(value)
        if got == self.answer(draw):
            return Verdict(SOLVED, 1.0, got=got, advice=RIGHT)
        return Verdict(WRONG, got=got, mistake=f"chose {got}", advice=self.wrong_options(draw)[got])


def _letter(value: Plain) -> str:
    """
    >>> _letter(" (b). "), _letter(2)
    ('B', '')
    """
    return value.strip(" ().\"'").upper() if isinstance(value, str) else ""
