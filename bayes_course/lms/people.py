"""A person as a download or a sheet describes them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

LIKE_A_GROUP = re.compile(r"(team|group|gruppe|groupe|grupo|ryhmä)(?![^\W\d_])", re.IGNORECASE)


@lru_cache(maxsize=4096)  # the same names and headings come up again and again
def fold(text: str) -> str:
    """Only the letters and digits, without case or accents.

    >>> fold("Myllymäki, Petri")
    'myllymakipetri'
    """
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def split_name(name: str) -> tuple[str, str]:
    """(last, first), from "Last, First" or "First Last"."""
    name = " ".join(name.split())
    if suffixed := re.fullmatch(r"([^,]+) ([^, ]+, (?:Jr|Sr|II|III|IV)\.?)", name):
        return suffixed[2], suffixed[1]
    before, _, after = name.rpartition("," if "," in name else " ")
    return (before.strip(), after.strip()) if "," in name else (after, before)


@dataclass(frozen=True)
class Person:
    """Any part may be unknown.

    `login` and `lms_id` last from one assignment to the next. `participant` is a number that
    holds in one assignment only. `other_id` is a student number beside the login.
    """

    last_name: str = ""
    first_name: str = ""
    login: str = ""
    email: str = ""
    lms_id: str = ""
    participant: str = ""
    other_id: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def label(self) -> str:
        """What a list calls them. An id, a number or an address may stand under any heading."""
        return self.login or self.email or self.name

    def spellings(self) -> set[str]:
        """The name folded, starting from each of its words: systems differ on which comes first."""
        words = self.name.split()
        return {fold("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}

    def may_be_called(self, other: "Person") -> bool:
        """False only if both have names, and these share no word."""
        ours, theirs = ({fold(word) for word in p.name.split()} for p in (self, other))
        return not (ours and theirs) or bool(ours & theirs or self.spellings() & other.spellings())

    def __str__(self) -> str:
        label = self.login or self.email or self.lms_id or self.participant
        return f"{self.name} ({label})" if self.name and label else self.name or label
