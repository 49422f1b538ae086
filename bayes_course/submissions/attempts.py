"""A student's attempts as they lie in `submitted/`, and which of them counts.

All that is known of an attempt is in its own folder, so it moves with the folder and goes with it.
"""

import contextlib
import json
import os
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import get_type_hints

from ..course import EARLIER_ATTEMPTS
from ..files import write_whole
from ..grading.handin import TIMESTAMP

RECORD = ".attempt.json"


@dataclass(frozen=True)
class Attempt:
    """`timestamp` is the text of nbgrader's timestamp.txt, and the rest is in RECORD.

    The LMS's `digest`, `lms_time` and `upload_id` identify and order it. They are empty in a
    folder that a person made. `marked_late` is None unless the download said either way.
    `days_late` is the instructor's word, and `chosen_by` has the numbers of adjustments.
    """

    system: str = ""
    digest: str = ""
    lms_time: str = ""
    upload_id: int = 0
    marked_late: bool | None = None
    days_late: float | None = None
    chosen_by: list[int] = field(default_factory=list)
    timestamp: str = ""
    folder: Path = Path()

    def is_same(self, other: "Attempt") -> bool:
        same_time = self.lms_time == other.lms_time or not (self.lms_time and other.lms_time)
        return (self.digest, self.upload_id) == (other.digest, other.upload_id) and same_time

    def is_before(self, other: "Attempt") -> bool:
        return "" < self.lms_time < other.lms_time or 0 < self.upload_id < other.upload_id

    def record(self) -> bytes:
        fields = {k: v for k, v in vars(self).items() if k not in ("timestamp", "folder")}
        return json.dumps(fields).encode()

    def save(self) -> None:
        write_whole(self.folder / RECORD, self.record())


_TYPES = get_type_hints(Attempt) | {"chosen_by": list, "days_late": int | float | None}


def read_timestamp(file: Path | str) -> str:
    return _start_of(str(file), 200).decode("utf-8-sig", "replace").strip()


def read_attempt(folder: Path) -> Attempt:
    timestamp = read_timestamp(f"{folder}/{TIMESTAMP}")
    # Through nbgrader's exchange a student can send a file of this name, with anything in it.
    with contextlib.suppress(ValueError, TypeError, LookupError, AttributeError):
        fields = json.loads(_start_of(f"{folder}/{RECORD}", 100_000))
        if all(isinstance(value, _TYPES[name]) for name, value in fields.items()):
            return Attempt(**fields, timestamp=timestamp, folder=folder)
    return Attempt(timestamp=timestamp, folder=folder)


def _start_of(file: str, size: int) -> bytes:
    if not os.path.isfile(file):
        return b""
    with open(file, "rb", buffering=0) as opened:
        return opened.read(size)


def all_attempts(current: Path) -> list[Attempt]:
    """The latest first. `current` is the student's folder for the assignment."""
    return [read_attempt(current), *earlier_attempts(current)] if current.is_dir() else []


def earlier_attempts(current: Path) -> list[Attempt]:
    """The latest first."""
    archive = current.parent / EARLIER_ATTEMPTS / current.name
    folders = [f for f in archive.iterdir() if f.is_dir()] if archive.is_dir() else []
    places: list[tuple[str, int]] = []
    attempts = [read_attempt(f) for f in sorted(folders, key=lambda f: f.name.zfill(9))]
    for attempt in attempts:
        # One with no place of its own, such as an emailed file, came after those stored before it.
        own = attempt.lms_time, attempt.upload_id
        places.append(own if any(own) else max(places, default=own))
    return [attempts[i] for i in sorted(range(len(attempts)), key=places.__getitem__)][::-1]


def counted(attempts: list[Attempt], choice: int | None) -> list[Attempt]:
    """The attempt that counts, then those before it. Empty if the one that was chosen is gone.

    `choice` is the number of the adjustment that chose one. With none, the latest counts.
    """
    if choice is None:
        return attempts
    return next((attempts[i:] for i, a in enumerate(attempts) if choice in a.chosen_by), [])


def choose(attempts: list[Attempt], number: int, choice: int) -> None:
    """Numbers count from the oldest, and shift when an older download is collected."""
    for place, attempt in enumerate(reversed(attempts), 1):
        choices = [c for c in attempt.chosen_by if c != choice] + [choice] * (place == number)
        if choices != attempt.chosen_by:
            replace(attempt, chosen_by=choices).save()


def give_time(attempt: Attempt, when: datetime | float) -> None:
    """Record the instructor's word: its time in UTC, or how many days late it was."""
    if isinstance(when, datetime):
        write_whole(attempt.folder / TIMESTAMP, f"{when} UTC\n")
    replace(attempt, days_late=None if isinstance(when, datetime) else when).save()
