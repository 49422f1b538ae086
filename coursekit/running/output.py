"""What running one cell gave."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Failure(StrEnum):
    NONE = ""
    UNPARSABLE = "unparsable"
    BLANK = "blank"
    UNRESOLVED = "a name or a module was not found"
    MEMORY = "memory"
    ASSERTED = "the test's own assert"
    STOPPED = "stopped"
    OTHER = "other"


@dataclass
class Output:
    """`error`, `failure` and `line` are of the first statement that failed.

    `shown` and `number` are the cell's last value. `missing` has the modules that it could not
    import, `errors` those of every statement, and `localised` the files that stood for a path.
    """

    printed: str = ""
    error: str = ""
    failure: Failure = Failure.NONE
    line: str = ""
    shown: str = ""
    number: float | None = None
    plots: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    localised: list[str] = field(default_factory=list)

    @classmethod
    def from_reply(cls, reply: dict[str, Any], limit: int) -> "Output":
        """The reply comes from the student's process, so nothing in it is taken on trust."""
        return cls(
            str(reply["printed"])[:limit],
            str(reply["error"])[:limit],
            Failure(reply["failure"]),
            str(reply["line"])[:limit],
            str(reply["shown"])[:limit],
            None if reply["number"] is None else float(str(reply["number"])),
            [str(plot) for plot in reply["plots"][:10]],
            [str(module)[:80] for module in reply["missing"][:10]],
            [str(error)[:400] for error in reply["errors"][:20]],
            [str(file)[:200] for file in reply["localised"][:10]],
        )
