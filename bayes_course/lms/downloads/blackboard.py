"""`<title>_<username>_attempt_<time>_<file>`, with `attempt` in the instructor's language."""

import re
from itertools import takewhile

from ...grading.decoding import text_of
from ...grading.unread import RECEIPT
from ..people import Person, split_name
from .upload import Known, Paths, Upload, Uploads

_FILE = re.compile(
    r"(?P<prefix>[^/]+?)_[^\d_/]+_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
    r"(?:_(?P<name>.+)|\.txt)",
    re.DOTALL,
)
_NAMED = re.compile(r"[^:\uff1a]+[:\uff1a]\s*(.*) \((\S+)\)\s*$")


def read(paths: Paths, known: Known) -> Uploads:
    matched = {entry: m for entry, path in paths.items() if (m := _FILE.fullmatch(path))}
    people = {}
    for entry, found in matched.items():
        if not found["name"] and entry.file:
            named = _NAMED.match(text_of(entry.file.read_bytes()).partition("\n")[0][:1000])
            if named and found["prefix"].endswith(f"_{named[2]}"):
                people[found["prefix"]] = Person(*split_name(named[1]), login=named[2])
    # Both the title and the username may hold underscores. The title is what all files share.
    words = zip(*(found["prefix"].split("_")[:-1] for found in matched.values()), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))
    rests = {m["prefix"]: m["prefix"].removeprefix(f"{title}_") for m in matched.values()}
    is_whole_title = any(rest.casefold() in known.logins for rest in rests.values())

    def by_prefix(prefix: str) -> Person:
        endings = [prefix[cut.end() :] for cut in re.finditer("_", prefix)]
        if is_whole_title:  # so a new ann_lee is not taken for lee
            endings = [ending for ending in endings if ending.endswith(rests[prefix])]
        logins = (ending for ending in endings if ending.casefold() in known.logins)
        return Person(login=next(logins, rests[prefix]))

    return {
        entry: Upload(
            people.get(found["prefix"]) or by_prefix(found["prefix"]),
            found["name"] or RECEIPT,
            f"{found['day']} {found['clock'].replace('-', ':')}",
        )
        for entry, found in matched.items()
    }
