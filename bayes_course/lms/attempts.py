"""Putting an attempt into `submitted/`: the latest is the hand-in, and the rest are kept."""

import hashlib
import itertools
import json
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..grading.handin import LATE_MARK, TIMESTAMP

# In each attempt's folder: [a hash of its files, its time, the LMS's serial number].
_RECORD = ".attempt.json"


@dataclass(frozen=True)
class Attempt:
    """`files` maps a path in the hand-in to its staged copy. `time` is in UTC."""

    files: dict[str, Path]
    time: datetime | None
    late: bool
    serial: int

    def record(self) -> tuple[str, str, int]:
        digest = hashlib.sha256()
        for path, file in sorted(self.files.items()):
            with open(file, "rb") as content:
                digest.update(path.encode() + hashlib.file_digest(content, "sha256").digest())
        return digest.hexdigest(), f"{self.time} UTC" if self.time else "", self.serial


def _stored(folder: Path) -> tuple[str, str, int]:
    file = folder / _RECORD
    return tuple(json.loads(file.read_bytes())) if file.exists() else ("", "", 0)


def _label(folder: Path, attempt: Attempt, record: tuple[str, str, int]) -> None:
    (folder / _RECORD).write_text(json.dumps(record))
    if attempt.time:
        (folder / TIMESTAMP).write_text(f"{record[1]}\n")
    if attempt.late:
        (folder / LATE_MARK).write_text("The LMS marked this hand-in late.\n")


def _newest(folder: Path) -> float:
    theirs = (p for p in folder.rglob("*") if p.name not in (_RECORD, TIMESTAMP, LATE_MARK))
    return max((path.stat().st_mtime for path in theirs if path.is_file()), default=0)


def earlier_attempts(current: Path) -> Path:
    return current.parent / "earlier_attempts" / current.name


def keep(attempt: Attempt, current: Path, staging: Path) -> bool:
    """Store the attempt unless it is there already. Returns whether the hand-in changed."""
    record, archive = attempt.record(), earlier_attempts(current)
    digest, time, serial = record
    # With no time or serial, only newer files tell a return to earlier work from an old download.
    newest = max(file.stat().st_mtime for file in attempt.files.values())
    returns = not (time or serial) and newest > _newest(current)
    for folder in (current, *([] if returns else archive.glob("*"))):
        known, known_time, known_serial = _stored(folder)
        same_time = known_time == time or not (known_time and time)
        if (known, known_serial) == (digest, serial) and same_time:
            # A worksheet or a changed due date can bring news of an attempt that we have.
            news = (time and not known_time) or (attempt.late and not (folder / LATE_MARK).exists())
            if news:
                _label(folder, attempt, (digest, time or known_time, serial))
            if serial and not attempt.late:
                (folder / LATE_MARK).unlink(missing_ok=True)
            return bool(news) and folder == current
    built = staging / "attempt"
    for path, file in attempt.files.items():
        (built / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, built / path)
    _label(built, attempt, record)
    _, current_time, current_serial = _stored(current)
    is_latest = not (time and time < current_time) and not (serial and serial < current_serial)
    if current.exists():
        archive.mkdir(parents=True, exist_ok=True)
        spare = next(
            archive / str(n) for n in itertools.count(1) if not (archive / str(n)).exists()
        )
        shutil.move(current if is_latest else built, spare)
    if is_latest:
        current.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(built, current)
    return is_latest
