"""`<name>[_LATE]_<user id>_<attachment id>_<file>`, where the name may be a group's."""

import re
from pathlib import PurePosixPath

from ..people import Person, fold
from .upload import Known, Paths, Upload, Uploads

_ANONYMOUS = re.compile(r"(LATE_)?anon_([^\W_]+)_(\d+)_(.+)", re.DOTALL)
_IDS = re.compile(r"(?=_([1-9]\d{0,17})_([1-9]\d{0,17})_(.+))", re.DOTALL)


def read(paths: Paths, known: Known) -> Uploads:
    uploads = {}
    for entry, path in paths.items():
        if found := _ANONYMOUS.fullmatch(path):
            late, code, upload_id, name = found.groups()
            person = Person(f"anon {code}", participant=f"anon {code}")
            uploads[entry] = Upload(person, name, late=bool(late), upload_id=int(upload_id))
        elif found := _ids(path, known):
            before, (user, upload_id, name) = path[: found.start()], found.groups()
            who = re.sub(r"_(LATE|late)$", "", before)
            uploads[entry] = Upload(
                Person(who, lms_id=user),
                name,
                late=who != before,
                upload_id=int(upload_id),
                reply=reply(who, user, int(upload_id), name),
            )
    return uploads


def reply(who: str, user: str, attachment: int, file: str) -> str:
    """Canvas takes the first two pieces that are all digits for the ids."""
    return f"{letters(who)}_{user}_{attachment}_feedback{PurePosixPath(file).suffix.lower()[:10]}"


def letters(name: str) -> str:
    return re.sub(r"\d", "", fold(name)) or "student"


def _ids(path: str, known: Known) -> re.Match[str] | None:
    """Which two numbers are the ids. In team_3_101_9000_10_x.ipynb, the others are not."""
    pairs = [pair for pair in _IDS.finditer(path) if "/" not in path[: pair.start()]]
    if not pairs:
        return None
    first, name = pairs[0], path[: pairs[0].start()]
    user = known.by_lms_id.get(first[1])
    if name.upper().endswith("_LATE") or (user and fold(name) in user.spellings()):
        return first
    # A site has more attachments than users, and a number in a group's name is short.
    pairs = [pair for pair in pairs if pair is first or int(pair[2]) > int(pair[1])]
    pairs = [pair for pair in pairs if pair[1] in known.by_lms_id] or pairs
    return next((pair for pair in pairs if len(pair[1]) > 2), pairs[-1])
