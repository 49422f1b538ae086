"""`<exercise>/Abgaben/<Last>_<First>_<login>_<id>/<file>`, with the middle folder translated.

A team's folder, `Team 11`, holds those of its members who uploaded a file, and no others.
"""

import re
from collections import defaultdict

from ..people import LIKE_A_GROUP, Person
from .upload import Known, Paths, Upload, Uploads

_FILE = re.compile(
    r"(?:(?P<parent>[^/]+)/){1,4}?(?P<who>(?:[^/_]+_){2,}[^/_]+)_(?P<user>\d+)/(?P<name>.+)",
    re.DOTALL,
)


def read(paths: Paths, known: Known) -> Uploads:
    matched = {
        entry: found
        for entry, path in paths.items()
        if (found := _FILE.fullmatch(path))
        and f"{found['who']}_{found['user']}".casefold() not in known.logins
    }
    people = {e: _person(m["who"].split("_"), m["user"], known) for e, m in matched.items()}
    teams = defaultdict(set)
    for entry, found in matched.items():
        if re.fullmatch(r"\D+ \d+", found["parent"]):
            teams[found["parent"]].add(people[entry])
    if len(teams) == 1 and not LIKE_A_GROUP.match(min(teams)):
        teams.clear()  # it is the exercise's title
    uploads = {}
    for entry, found in matched.items():
        # What the members uploaded is one hand-in, all together.
        team = sorted(teams.get(found["parent"], ()), key=str)
        first, *partners = team or [people[entry]]
        uploads[entry] = Upload(first, found["name"], partners=(*partners,), by_team=bool(team))
    return uploads


def _person(words: list[str], user: str, known: Known) -> Person:
    """A name and a login may both hold underscores. An unknown login follows the last capital."""
    starts = range(2, len(words))
    fitting = [n for n in starts if "_".join(words[n:]).casefold() in known.logins]
    capitals = [n for n in starts if words[n - 1][0].isupper()]
    start = fitting[0] if fitting else max(capitals, default=starts[-1])
    last, first = " ".join(words[: start - 1]), words[start - 1]
    return Person(last, first, "_".join(words[start:]), lms_id=user)
