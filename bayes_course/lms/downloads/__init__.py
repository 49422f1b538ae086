"""Whose each file in a download is, read from how each system names them."""

import posixpath
from dataclasses import replace

from ...files import allowed_name
from ...grading.handin import CHECKPOINTS, TIMESTAMP, is_clutter
from ..systems import BLACKBOARD, BRIGHTSPACE, CANVAS, FOLDERS, GRADESCOPE, ILIAS, MOODLE, SAKAI
from ..unpack import Entry
from . import blackboard, brightspace, canvas, folders, gradescope, ilias, moodle, sakai
from .folders import Expected
from .upload import Known, Paths, Uploads

# Each takes the download's paths, and says whose each file is.
# Where two fit as many files, the earlier is taken.
_READERS = {
    GRADESCOPE: gradescope.read,
    MOODLE: moodle.read,
    BLACKBOARD: blackboard.read,
    BRIGHTSPACE: brightspace.read,
    SAKAI: sakai.read,
    CANVAS: canvas.read,
    ILIAS: ilias.read,
}
_CHECKPOINTS = f"/{CHECKPOINTS}/"
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 200, 600


def is_litter(path: str) -> bool:
    """A student's `coursekit` is kept, unused: it is part of what they handed in."""
    parts = [part for part in path.split("/") if part not in ("..", "coursekit")]
    # Someone who has only one name is often given a dot for the other.
    parts = [part for part in parts if not part.startswith((". ", ".,"))]
    return CHECKPOINTS in parts or is_clutter("/".join(parts))


def recognise(entries: list[Entry], known: Known, expected: Expected) -> tuple[str, Uploads]:
    """The system that made the download, and the files that it accounts for."""
    paths = {entry: entry.path for entry in entries if entry.file and not is_litter(entry.path)}
    system, uploads = _best_reading(paths, known, expected)
    uploads |= _checkpoints(entries, uploads)
    return system, {
        entry: replace(upload, path=_storable(upload.path, trusted=system == FOLDERS))
        for entry, upload in uploads.items()
    }


def _best_reading(whole: Paths, known: Known, expected: Expected) -> tuple[str, Uploads]:
    plain = folders.read(whole, known, expected)
    people = {upload.person for upload in plain.values()}
    paths: Paths | None = whole
    while paths:
        readings = {system: read(paths, known) for system, read in _READERS.items()}
        system, uploads = max(readings.items(), key=lambda reading: len(reading[1]))
        # One student's files, however many and however named, must not decide it for the class.
        fitting = {plain[entry].person for entry in uploads if entry in plain}
        has_loose_files = any(entry not in plain for entry in uploads)
        if (
            uploads
            and (2 * len(fitting) > len(people) or has_loose_files)
            and (2 * len(uploads) > len(plain))
        ):
            return system, uploads
        paths = folders.unwrapped(paths)
    return FOLDERS, plain if folders.are_students(plain, known, expected) else {}


def _checkpoints(entries: list[Entry], uploads: Uploads) -> Uploads:
    """Jupyter's copies, in a student's own folder. They may hold work that was never saved."""
    beside = {
        posixpath.dirname(entry.path): upload
        for entry, upload in uploads.items()
        if upload.path and entry.path.endswith(f"/{upload.path}")
    }
    found = {}
    for entry in entries:
        folder, _, name = entry.path.rpartition(_CHECKPOINTS)
        if entry.file and (upload := beside.get(folder)):
            path = f"{posixpath.dirname(upload.path)}{_CHECKPOINTS}{name}"
            found[entry] = replace(upload, path=path)
    return found


def _storable(path: str, trusted: bool) -> str:
    """A path that the disk takes, and none of ours. Only a `trusted` folder gives its own time."""
    parts = [_shortened(part) if part.strip(".") else "_" for part in path.split("/") if part]
    parts = list(map(allowed_name, parts))
    if len("/".join(parts).encode()) > _MAX_PATH_BYTES:
        parts = parts[-1:]
    top = parts[0].lower() if parts else ""
    gives_time = top == TIMESTAMP and (len(parts) > 1 or not trusted)
    if gives_time or (top.startswith(".") and top != CHECKPOINTS):
        parts[0] = f"uploaded-{parts[0]}"
    return "/".join(parts)


def _shortened(name: str) -> str:
    if len(name.encode()) <= _MAX_NAME_BYTES:
        return name
    return name.encode()[: _MAX_NAME_BYTES - 40].decode(errors="ignore") + name[-10:]
