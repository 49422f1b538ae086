"""What one hand-in may use. Each limit is set in nbgrader_config.py, as `c.Limits.<name>`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from coursekit.running.reading import Sizes

from .errors import CourseError

MB = 1 << 20
# How much a second of replaying, diagnosing or overtime counts towards `notebook_seconds`.
UNCHARGED = 0.1


@dataclass(frozen=True)
class Limits(Sizes):
    # Seconds spent computing or sleeping. Waiting for a busy machine is not counted.
    exercise_seconds: float = 10
    notebook_seconds: float = 120
    memory_mb: float = 1024
    processes: int = 0
    threads: int = 64
    output_characters: int = 10_000
    file_mb: float = 50
    # A whole hand-in with its zips opened, and also what its code may write.
    folder_mb: float = 200
    files: int = 2_000
    # A whole class's download from the LMS, unpacked.
    download_mb: float = 8_000
    download_files: int = 200_000

    @classmethod
    def configured(cls, settings: Mapping[str, Any]) -> "Limits":
        kinds: dict[str, Any] = {field.name: field.type for field in fields(cls)}
        for name, value in settings.items():
            if name not in kinds:
                raise CourseError(f"c.Limits has no {name}. It has: {', '.join(kinds)}.")
            if not isinstance(value, int | float) or not (
                value > 0 or (value, name) == (0, "processes")
            ):
                raise CourseError(f"c.Limits.{name} should be a positive number, not {value!r}.")
        return cls(**{name: kinds[name](value) for name, value in settings.items()})
