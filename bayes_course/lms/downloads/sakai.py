"""`<title>/Smith, Ann(asmith)/Submission attachment(s)/<file>`, beside a `timestamp.txt`.

A group's folder is `<group> (<id>)`, and its `members.txt` has `Smith, Ann(asmith); Lee,(lee)`.
"""

import html
import re

from ..people import Person, split_name
from ..unpack import Entry
from .upload import Known, Paths, Upload, Uploads

_WHO = r"([^/]+?) ?\(([^/()\s]+)\)"
# What Sakai puts in any folder, in a student's, and in a group's. The first is translated.
_SAKAIS_OWN = re.compile(
    r"[^/]+/[^/]+\(s\)/|[^/]+,[^/]+/comments\.txt|[^/]+\([\da-f-]{36}\)/members\.txt"
)
_ALL_DIGITS = re.compile(r"(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)\d{3}")


def read(paths: Paths, known: Known) -> Uploads:
    matched = _in_folders(paths)
    if not matched:
        return {}
    times, members = {}, {}
    for entry, found in matched.items():
        if found[3] == "timestamp.txt":
            times[found[2]] = _ALL_DIGITS.sub(r"\1-\2-\3 \4:\5:\6 UTC", _text(entry)[:100])
        elif found[3] == "members.txt":
            listed = re.findall(rf"{_WHO}(?:; |$)", html.unescape(_text(entry)))
            members[found[2]] = [Person(*split_name(name), login=login) for name, login in listed]
    uploads = {}
    for entry, found in matched.items():
        folder, _, name = found[3].partition("/")
        if folder.casefold().startswith("feedback"):
            name = ""
        elif folder.endswith("_submissionText.html") and entry.file and entry.file.stat().st_size:
            name = "submission_text.html"
        time = times.get(found[2], "")
        if team := members.get(found[2]):
            uploads[entry] = Upload(team[0], name, time, partners=(*team[1:],))
        elif members or "," not in found[1]:  # a student's name always has a comma
            uploads[entry] = Upload(Person(found[1]), name, time, by_team=True)
        else:
            uploads[entry] = Upload(Person(*split_name(found[1]), login=found[2]), name, time)
    sheets = (entry for entry, path in paths.items() if re.search(r"(^|/)grades\.\w+$", path))
    return dict.fromkeys(sheets, Upload(Person(), "")) | uploads


def _in_folders(paths: Paths) -> dict[Entry, re.Match[str]]:
    """A title can look like such a folder too, so the depth is that of Sakai's own files."""
    for depth in range(3):
        pattern = re.compile(f"{'[^/]+/' * depth}{_WHO}/(.+)", re.DOTALL)
        matched = {entry: m for entry, path in paths.items() if (m := pattern.fullmatch(path))}
        if any(_SAKAIS_OWN.match(found.string, found.start(1)) for found in matched.values()):
            return matched
    return {}


def _text(entry: Entry) -> str:
    return entry.file.read_bytes()[:50_000].decode(errors="replace").strip() if entry.file else ""
