"""All that can be asked of the process that runs a notebook.

Its replies are plain data and untyped on purpose: a student's code can put anything in them.
"""

from dataclasses import dataclass
from typing import Any

from ..diagnosis import Answer


@dataclass(frozen=True)
class Enter:
    """The first request. `private` names the packages that the code must not import."""

    output_limit: int
    private: tuple[str, ...]


@dataclass(frozen=True)
class Renew:
    """Forget the notebook, and move to `folder`. Replies whether the process is as good as new."""

    folder: str = ""


@dataclass(frozen=True)
class RunCell:
    """Replies with the fields of an `Output`."""

    source: str
    is_test: bool = False
    unless_defined: str = ""
    keep_plots: bool = False


@dataclass(frozen=True)
class Remember:
    """Keep an answer as it was tested, since a later cell may take its name."""

    name: str
    attempt: int | None


@dataclass(frozen=True)
class GetValue:
    name: str
    attempt: int | None = None


@dataclass(frozen=True)
class Call:
    """Replies with the outcomes of one or more of the first inputs, or None for no answer."""

    name: str
    attempt: int | None
    inputs: list[tuple[Any, ...]]


@dataclass(frozen=True)
class Swap:
    """Exchange each tested function with what its name means now. Replies whether any differ."""

    keep: str


@dataclass(frozen=True)
class Disable:
    """Make a function that never ends fail at once, so that its callers need not wait."""

    name: str


@dataclass(frozen=True)
class Diagnose:
    answer: Answer
    attempt: int | None


# Only the grader's children take the first.
Request = Enter | Renew | RunCell | Remember | GetValue | Call | Swap | Disable | Diagnose
