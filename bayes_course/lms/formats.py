"""Whose each file in a download is, read from how each system names them."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from ..grading.handin import LATE_MARK, TIMESTAMP
from .people import Person, fold, split_name
from .unpack import Entry

PLAIN = "a folder for each student"
# Blackboard's note on an attempt, with the student's comments.
RECEIPT = "blackboard_receipt.txt"


@dataclass(frozen=True)
class Upload:
    """`path` is the file's place in the hand-in.

    `time` is the LMS's local time. A higher `serial` is a later upload.
    """

    person: Person
    path: str
    time: datetime | None = None
    late: bool = False
    serial: int = 0


Uploads = dict[Entry, Upload]

_CANVAS = re.compile(r"([^/]*?)_(LATE_|late_)?(\d+)_(\d+)_([^/]+)")
_ANONYMOUS = re.compile(r"(LATE_)?anon_([^\W_]+)_(\d+)_([^/]+)")
_MOODLE = re.compile(r"([^/]+?)_(\d+)_assignsubmission_(file|onlinetext)(?:_?/|_)(.+)")
_BLACKBOARD = re.compile(r"([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:_([^/]+)|\.txt)")
_RECEIPT = re.compile(r"^\W*\w+: (.*) \((\S+)\)\s*$", re.MULTILINE)
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - ([^/]+?) ?- ([A-Za-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d)"
    r"\s?([AP]M)?(?:/| - )(.+)"
)


def _canvas(paths: dict[Entry, str], logins: Collection[str]) -> Uploads:
    uploads = {}
    for entry, path in paths.items():
        if found := _ANONYMOUS.fullmatch(path):
            late, code, serial, name = found.groups()
            person = Person(f"anon {code}", participant=f"anon {code}")
        elif found := _CANVAS.fullmatch(path):
            who, late, user, serial, name = found.groups()
            person = Person(who, lms_id=user)
        else:
            continue
        uploads[entry] = Upload(person, name, late=bool(late), serial=int(serial))
    return uploads


def _moodle(paths: dict[Entry, str], logins: Collection[str]) -> Uploads:
    return {
        entry: Upload(Person(*split_name(found[1]), participant=found[2]), found[4])
        for entry, path in paths.items()
        if (found := _MOODLE.fullmatch(path))
    }


def _blackboard(paths: dict[Entry, str], logins: Collection[str]) -> Uploads:
    matched = {entry: m for entry, path in paths.items() if (m := _BLACKBOARD.fullmatch(path))}
    people = {}
    for entry, found in matched.items():
        if not found[3] and entry.file:
            with open(entry.file, encoding="utf-8-sig", errors="replace") as receipt:
                named = _RECEIPT.match(receipt.readline(1000))
            if named and found[1].endswith(f"_{named[2]}"):
                people[found[1]] = Person(*split_name(named[1]), login=named[2])
    # Both the title and the username may hold underscores. The title is what all files share.
    words = zip(*(found[1].split("_")[:-1] for found in matched.values()), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))

    def by_prefix(prefix: str) -> Person:
        endings = [prefix[cut.end() :] for cut in re.finditer("_", prefix)]
        known = [ending for ending in endings if ending.casefold() in logins]
        return Person(login=known[0] if known else prefix.removeprefix(f"{title}_"))

    return {
        entry: Upload(people.get(found[1]) or by_prefix(found[1]), found[3] or RECEIPT, time)
        for entry, found in matched.items()
        if (time := _time(found[2], "%Y-%m-%d-%H-%M-%S"))
    }


def _brightspace(paths: dict[Entry, str], logins: Collection[str]) -> Uploads:
    uploads = {}
    for entry, path in paths.items():
        if found := _BRIGHTSPACE.fullmatch(path):
            user, who, *when, half, name = found.groups()
            # The first number seems to be the user's. With the name, it is safe if it is not.
            person = Person(*split_name(who), lms_id=f"{user}-{fold(who)}")
            layout = "%b %d %Y %I %M %p" if half else "%b %d %Y %H %M"
            if time := _time(" ".join([*when, half or ""]).strip(), layout):
                uploads[entry] = Upload(person, name, time)
    return uploads


def _time(text: str, layout: str) -> datetime | None:
    try:
        return datetime.strptime(text, layout)
    except ValueError:
        return None


_SYSTEMS: dict[str, Callable[[dict[Entry, str], Collection[str]], Uploads]] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "Canvas": _canvas,
}


def _unwrapped(paths: dict[Entry, str]) -> dict[Entry, str] | None:
    """The paths without the one folder that they are all in, if there is one."""
    split = {entry: path.partition("/") for entry, path in paths.items()}
    if len({top for top, _, _ in split.values()}) == 1 and all(s[2] for s in split.values()):
        return {entry: rest for entry, (_, _, rest) in split.items()}
    return None


def _plain(
    paths: dict[Entry, str], logins: Collection[str], assignment: str, others: Collection[str]
) -> Uploads:
    given = paths
    while inner := _unwrapped(paths):
        tops = {path.partition("/")[0] for path in inner.values() if "/" in path}
        loose_work = any(p.endswith((".ipynb", ".zip")) and "/" not in p for p in inner.values())
        is_student = next(iter(paths.values())).partition("/")[0].casefold() in logins
        if is_student or not tops or tops & {assignment, *others} or (loose_work and len(tops) < 2):
            break
        paths = inner
    top, *below = next(iter(paths.values()), "").split("/")
    is_clear = top.casefold() in logins or assignment in below
    if paths is not given and _unwrapped(paths) and not is_clear:
        return {}  # alice/homework/ could as well be a student called homework
    uploads = {}
    for entry, path in paths.items():
        who, _, rest = path.partition("/")
        if rest and who not in (assignment, *others) and rest.partition("/")[0] not in others:
            person = Person(*split_name(who)) if " " in who else Person(login=who)
            uploads[entry] = Upload(person, rest.removeprefix(f"{assignment}/"))
    return uploads


def recognise_download(
    entries: list[Entry], logins: Collection[str], assignment: str, others: Collection[str]
) -> tuple[str, Uploads]:
    """The system that made the download, and the files that it accounts for."""
    whole = {entry: entry.path for entry in entries if entry.file}
    plain = _plain(whole, logins, assignment, others)
    paths: dict[Entry, str] | None = whole
    while paths:
        readings = {name: read(paths, logins) for name, read in _SYSTEMS.items()}
        name, uploads = max(readings.items(), key=lambda reading: len(reading[1]))
        if uploads and 2 * len(uploads) > len(plain):
            return name, {entry: _harmless(upload) for entry, upload in uploads.items()}
        paths = _unwrapped(paths)
    return PLAIN, plain


def _harmless(upload: Upload) -> Upload:
    """A student must not set their own time, or name a path by what follows the LMS's prefix."""
    path = "/".join(part if part.strip(".") else "_" for part in upload.path.split("/") if part)
    reserved = path.partition("/")[0].lower() in (TIMESTAMP, LATE_MARK)
    return replace(upload, path=f"uploaded-{path}" if reserved else path)
