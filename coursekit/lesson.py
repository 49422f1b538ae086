"""A released notebook as plain data: the frame on which a learner's copy is rebuilt and run."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache

from .function_check import FunctionCheck
from .judgements import Choices
from .pictures import as_attachments
from .problems import Draws
from .quiz import QuizCheck
from .value_check import ValueCheck

Check = FunctionCheck | ValueCheck | QuizCheck


class Role(StrEnum):
    TEXT = "text"
    ILLUSTRATION = "illustration"
    GIVEN = "given"
    ANSWER = "answer"
    WRITTEN = "written"
    TEST = "test"


@lru_cache(maxsize=512)  # most cells are the same in every hand-in
def squeezed(text: str) -> str:
    return "".join(text.split())


@dataclass(frozen=True)
class Part:
    """One of the lesson's cells.

    `text` is as students got it, and `id` is nbgrader's. An answer has the `names` that its worked
    solution defines. A test has the index of its `answer`, and the `exercise` that it checks if
    that is a declared one. Only the grader's copy has a test's `hidden_code`.
    """

    role: Role
    text: str
    id: str = ""
    cell_id: str = ""
    points: float | None = None
    section: str = ""
    names: list[str] = field(default_factory=list)
    answer: int | None = None
    exercise: str = ""
    hidden_code: str = ""

    @property
    def code(self) -> str:
        return self.hidden_code or self.text

    @property
    def is_code(self) -> bool:
        return self.role not in (Role.TEXT, Role.WRITTEN)

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.text if self.is_code else as_attachments(self.text)[0])


@dataclass(frozen=True)
class Lesson:
    """What is frozen for one notebook. Only a self-study copy has `solutions`."""

    notebook: str
    title: str
    minutes: int
    checks: dict[str, Check]
    written: list[str]
    solutions: dict[str, str]
    parts: list[Part] = field(default_factory=list)
    practice: list[Draws | Choices] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.parts:
            return
        # A folder of format 1 has only the checks. Its other cells then run as the learner's own.
        for name in self.checks:
            answer = len(self.parts)
            self.parts.append(Part(Role.ANSWER, "", name, names=[name]))
            self.parts.append(Part(Role.TEST, "", f"test_{name}", answer=answer, exercise=name))
        self.parts.extend(Part(Role.WRITTEN, "YOUR ANSWER HERE", name) for name in self.written)

    @cached_property
    def questions(self) -> dict[str, QuizCheck]:
        """Those of its checks that belong to a quiz."""
        return {name: c for name, c in self.checks.items() if isinstance(c, QuizCheck)}

    @cached_property
    def tests(self) -> dict[int, str]:
        """The name of each test, by its index among the parts."""
        parts = enumerate(self.parts)
        return {index: part.exercise or part.id for index, part in parts if part.role == Role.TEST}
