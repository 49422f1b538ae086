"""Putting an attempt into `submitted/`: the latest is the hand-in, and the rest are kept."""

import contextlib
import hashlib
import itertools
import json
import re
import shutil
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..gradebook.arrivals import DAYS_LATE
from ..grading.handin import ATTEMPT_RECORD, CHECKPOINTS, LATE_MARK, TIMESTAMP, earlier_attempts
from ..lms.downloads.upload import Upload, Uploads
from ..times import time_or_none
from .deliveries import FOLDERS, MOODLE, Seen

SET_ASIDE = "set_aside"
_MARKED_LATE = "The LMS marked this hand-in late.\n"


class Record(NamedTuple):
    """What is stored in each attempt's folder. All is empty for a folder that a person made."""

    digest: str = ""
    time: str = ""
    serial: int = 0

    def is_same(self, other: "Record") -> bool:
        same_time = self.time == other.time or not (self.time and other.time)
        return (self.digest, self.serial) == (other.digest, other.serial) and same_time

    def is_before(self, other: "Record") -> bool:
        return "" < self.time < other.time or 0 < self.serial < other.serial


@dataclass(frozen=True)
class Attempt:
    """`files` maps a path in the hand-in to its staged copy. `time` is in UTC."""

    system: str
    files: dict[str, Path]
    digest: str
    time: datetime | None
    late: bool
    serial: int
    reply: str
    through: str = ""

    @property
    def record(self) -> Record:
        return Record(self.digest, f"{self.time} UTC" if self.time else "", self.serial)

    @property
    def seen(self) -> Seen:
        return Seen(self.system, self.digest, self.serial, self.reply, self.through)


def attempts_of(system: str, uploads: Uploads, zone: tzinfo) -> list[Attempt]:
    """One person's, earliest first."""
    by_time: dict[datetime | None, list[tuple[Path, Upload]]] = defaultdict(list)
    times = {text: time_or_none(text, zone) for text in {u.time for u in uploads.values()}}
    for entry, upload in sorted(uploads.items(), key=lambda pair: pair[1].serial):
        assert entry.file is not None
        by_time[times[upload.time]].append((entry.file, upload))
    attempts = []
    for time in sorted(by_time, key=lambda time: time or datetime.max):
        together = [upload for _, upload in by_time[time]]
        late = any(upload.late for upload in together)
        # Canvas shows feedback under the name of an upload, and only these can hold a page.
        replies = [u.reply for u in together if u.reply.endswith((".zip", ".ipynb", ".html"))]
        reply = replies[-1] if replies else ""
        files = _without_clashes(by_time[time])
        attempts.append(
            Attempt(system, files, _digest(files), time, late, together[-1].serial, reply)
        )
    return attempts


def _digest(files: dict[str, Path]) -> str:
    digest = hashlib.sha256()
    for path, file in sorted(files.items()):
        if CHECKPOINTS not in path.split("/"):
            with open(file, "rb") as content:
                digest.update(path.encode() + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def _without_clashes(uploads: list[tuple[Path, Upload]]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    # In lower case, as some disks would compare them.
    taken = {str(folder) for _, u in uploads for folder in PurePosixPath(u.path.lower()).parents}
    for file, upload in uploads:
        path = original = PurePosixPath(upload.path)
        copies = itertools.count(2)
        while str(path).lower() in taken:
            path = original.with_name(f"{original.stem} ({next(copies)}){original.suffix}")
        files[str(path)] = file
        taken.add(str(path).lower())
    return files


def stored(folder: Path) -> Record:
    try:
        return Record(*json.loads((folder / ATTEMPT_RECORD).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return Record()


def was_put_in_place(attempt: Attempt, current: Path, seen: list[Seen]) -> bool:
    """Whether the hand-in is one that the instructor put there in place of this attempt."""
    if not current.exists():
        return False
    digest = stored(current).digest
    delivered = {(old.digest, old.serial) for old in seen if old.system == attempt.system}
    if not delivered:  # so this attempt cannot be told from one that was replaced
        return not digest and attempt.system != FOLDERS
    is_old = (attempt.digest, attempt.serial) in delivered
    return is_old and digest not in {old_digest for old_digest, _ in delivered}


def keep(attempt: Attempt, current: Path, staging: Path, may_replace: bool) -> bool:
    """Store the attempt unless it is there already. Returns whether the hand-in changed."""
    records = {f: stored(f) for f in (current, *earlier_attempts(current))}
    if attempt.system == MOODLE and _has_the_time_of_another(attempt.record, [*records.values()]):
        attempt = replace(attempt, time=None, late=False)
    folder = next((f for f, record in records.items() if record.is_same(attempt.record)), None)
    if folder is None:
        folder = staging / "attempt"
        for path, file in attempt.files.items():
            _place(file, folder / path)
        # The same files at an earlier time are what a corrected time zone gives.
        is_retimed = attempt.time is not None and attempt.digest == records[current].digest
        is_latest = is_retimed or not attempt.record.is_before(records[current])
    else:
        is_latest = folder != current and _is_a_return(attempt, current)
    has_news = _label(folder, attempt)
    if not current.exists() or (is_latest and may_replace):
        if current.exists():
            _archive(current, current)
        current.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, current)
        return True
    if folder not in records:
        _archive(folder, current)
    return has_news and folder == current


def _place(staged: Path, path: Path) -> None:
    """Staging is deleted afterwards, so the first student to get a file needs no copy of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if staged.stat().st_nlink == 1:
        with contextlib.suppress(OSError):  # not every disk has links
            return path.hardlink_to(staged)
    shutil.copy2(staged, path)


def _has_the_time_of_another(new: Record, records: list[Record]) -> bool:
    """Moodle's times come from a worksheet, which may be older than the download."""
    return bool(new.time) and new not in records and any(r.time == new.time for r in records)


def _is_a_return(attempt: Attempt, current: Path) -> bool:
    """With no time or serial, only newer files tell a return to old work from an old download."""
    if attempt.serial or (attempt.time and stored(current).time):
        return stored(current).is_before(attempt.record)
    theirs = (p for p in current.rglob("[!.]*") if p.name not in (TIMESTAMP, LATE_MARK))
    newest = max((path.stat().st_mtime for path in theirs if path.is_file()), default=0)
    return any(file.stat().st_mtime > newest for file in attempt.files.values())


def still_stored(seen: list[Seen], current: Path) -> list[Seen]:
    """What was seen of a hand-in that the instructor has deleted goes with it."""
    if current.exists():
        return seen
    left = {stored(folder).digest for folder in earlier_attempts(current)}
    return [old for old in seen if old.digest in left]


def set_aside(current: Path, attempts: set[tuple[str, int]]) -> bool:
    """Move out those with these digests and serials. Returns whether there were any."""
    records = {folder: stored(folder) for folder in (current, *earlier_attempts(current))}
    folders = [f for f, record in records.items() if (record.digest, record.serial) in attempts]
    for folder in folders:
        _archive(folder, current, SET_ASIDE)
    if current in folders and (earlier := earlier_attempts(current)):
        shutil.move(earlier[0], current)
    return bool(folders)


def _archive(folder: Path, current: Path, under: str = "earlier_attempts") -> None:
    archive = current.parent / under / current.name
    archive.mkdir(parents=True, exist_ok=True)
    places = (archive / str(number) for number in itertools.count(1))
    shutil.move(folder, next(place for place in places if not place.exists()))


def _label(folder: Path, attempt: Attempt) -> bool:
    """Returns whether there was news, which a worksheet or a changed due date can bring."""
    old, mark = stored(folder), folder / LATE_MARK
    is_timed_now = attempt.time is not None and not old.time
    if is_timed_now and not (folder / TIMESTAMP).exists():
        (folder / TIMESTAMP).write_text(f"{attempt.record.time}\n")
    if is_timed_now or not old.digest:
        (folder / ATTEMPT_RECORD).write_text(json.dumps(attempt.record))
    if attempt.late and not mark.exists():
        mark.write_text(_MARKED_LATE)
        return True
    if attempt.serial and not attempt.late and _MARKED_LATE in _text(mark):
        mark.unlink()
        return True
    return is_timed_now


def give_time(folder: Path, when: datetime | float) -> None:
    """Record the instructor's word on a hand-in: its time in UTC, or how many days late it was.

    It lies in the attempt's own folder, so it does not pass to a later attempt.
    """
    mark = re.sub(f"^{DAYS_LATE}.*\n?", "", _text(folder / LATE_MARK))
    if isinstance(when, datetime):
        (folder / TIMESTAMP).write_text(f"{when} UTC\n")
    else:
        mark = f"{DAYS_LATE}{when:g}\n{mark}"
    if mark:
        (folder / LATE_MARK).write_text(mark)
    else:
        (folder / LATE_MARK).unlink(missing_ok=True)


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.exists() else ""
