"""One person's files in a download, sorted into attempts."""

import hashlib
import itertools
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import Path, PurePosixPath

from ..grading.handin import CHECKPOINTS, TIMESTAMP, paths_in
from ..lms.downloads.upload import Upload, Uploads
from ..times import time_or_none
from .attempts import Attempt, read_timestamp
from .deliveries import Delivery


@dataclass(frozen=True)
class Incoming:
    """An attempt that is not stored yet. `files` maps a path in it to its staged copy."""

    attempt: Attempt
    files: dict[str, Path]
    reply: str
    sender: str = ""
    # The time in a folder's own timestamp.txt. It orders a group's attempts.
    stamped: str = ""

    @property
    def key(self) -> tuple[str, int, str]:
        """Equal for the same attempt, and higher for a later one."""
        return self.attempt.lms_time or self.stamped, self.attempt.upload_id, self.attempt.digest

    @property
    def delivery(self) -> Delivery:
        attempt = self.attempt
        return Delivery(attempt.system, attempt.digest, attempt.upload_id, self.reply, self.sender)

    def timed(self, time: datetime | None, marked_late: bool | None) -> "Incoming":
        lms_time = f"{time} UTC" if time else ""
        attempt = replace(self.attempt, lms_time=lms_time, marked_late=marked_late)
        return replace(self, attempt=attempt)


def attempts_of(system: str, uploads: Uploads, zone: tzinfo) -> list[Incoming]:
    """Earliest first."""
    by_time: dict[datetime | None, list[tuple[Path, Upload]]] = defaultdict(list)
    times = {text: time_or_none(text, zone) for text in {u.time for u in uploads.values()}}
    for entry, upload in sorted(uploads.items(), key=lambda pair: pair[1].upload_id):
        assert entry.file is not None
        by_time[times[upload.time]].append((entry.file, upload))
    attempts = []
    for time in sorted(by_time, key=lambda time: time or datetime.max):
        together = [upload for _, upload in by_time[time]]
        late = max((upload.late for upload in together if upload.late is not None), default=None)
        # Canvas shows feedback under the name of an upload, and only these can hold a page.
        replies = [u.reply for u in together if u.reply.endswith((".zip", ".ipynb", ".html"))]
        files = _without_clashes(by_time[time])
        attempt = Attempt(system, _digest(files), upload_id=together[-1].upload_id)
        stamp = read_timestamp(files[TIMESTAMP]) if TIMESTAMP in files else ""
        stamped = str(time_or_none(stamp, zone) or "")
        reply = replies[-1] if replies else ""
        attempts.append(Incoming(attempt, files, reply, stamped=stamped).timed(time, late))
    return attempts


def is_as_collected(attempt: Attempt) -> bool:
    """Whether its folder still has the LMS's files, and no others."""
    files = {inside: Path(whole) for inside, whole in paths_in(attempt.folder)}
    return _digest(files) == attempt.digest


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
