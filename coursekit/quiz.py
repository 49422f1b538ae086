"""A quiz question: a problem whose numbers follow from the id that the student types."""

import hashlib
import unicodedata
from dataclasses import dataclass, replace

from .problems import Draws, as_number
from .values import Plain
from .verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict

# The variable that holds the id.
ID = "student_id"
# The id of the worked solutions. It alone has the first draw.
EXAMPLE = "example"
# The number follows. It shows the student, and the grader, what the open notebook had.
WELL_FORMED = "has the form of an answer: "
# The id follows. It shows them both which one a question was drawn for.
DRAWN_FOR = "These are the numbers for the id "
NO_ID = f"Set `{ID}` to your own id, in quotes, and run that cell first."


def folded(typed: Plain) -> str:
    """An id without what people vary in it. Empty if this is no id.

    >>> folded(" Zoë.Li@uni.edu "), folded("00123"), folded(123.0), folded(None)
    ('zoeli', '123', '123', '')
    """
    if not isinstance(typed, str | int | float):
        return ""
    text = str(typed).strip().lstrip("@").partition("@")[0].removesuffix(".0")
    letters = "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())
    return letters.lstrip("0") or letters[:1]


@dataclass(frozen=True)
class QuizCheck:
    """Without the key to its `draws`, it can confirm only the form of an answer."""

    name: str
    draws: Draws
    hints: list[str]

    def without_key(self) -> "QuizCheck":
        return replace(self, draws=self.draws.without_key())

    def draw_for(self, typed: Plain) -> int:
        if folded(typed) == EXAMPLE:
            return 0
        scrambled = hashlib.sha256(f"{self.name} {folded(typed)}".encode()).digest()
        return 1 + int.from_bytes(scrambled) % (len(self.draws.rows) - 1)

    def judge(self, typed: Plain, value: Plain) -> Verdict:
        fault = self.draws.ill_formed(value)
        if fault and fault.status == NOT_ATTEMPTED:
            return fault
        if not folded(typed):
            return Verdict(WRONG, mistake="gave no id", advice=NO_ID)
        if self.draws.key:
            return self.draws.judge(self.draw_for(typed), value)
        if fault:
            return fault
        advice = (
            f"{WELL_FORMED}{as_number(value):.12g}. Your feedback will say whether it is right."
        )
        return Verdict(SOLVED, 1.0, advice=advice)
