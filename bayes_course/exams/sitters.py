"""Who sits an exam."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..gradebook.adjustments import Drop
from ..gradebook.reading import recorded_adjustments
from ..gradebook.records import Records
from ..lms.people import Person, fold
from ..lms.roster import read_roster

_NAME = "name"


@dataclass(frozen=True)
class Sitter:
    """A student, or else an unnamed version.

    Their numbers are drawn from `key`. A later list finds them again by their `labels`.
    """

    key: str
    labels: dict[str, str]
    name: str
    short_name: str
    version: int | None = None


def versions(count: int) -> list[Sitter]:
    names = (f"Version {n + 1}" for n in range(count))
    return [Sitter(name, {"version": name}, name, name, n) for n, name in enumerate(names)]


def students(course: Course, roster: Path | None) -> list[Sitter]:
    """Those on the roster, or else those in the gradebook who have not dropped the course."""
    listed = list(read_roster(roster, namesakes=True).rows) if roster else []
    with Records(course) as records:
        dropped = {a.student for a in recorded_adjustments(records.db) if isinstance(a, Drop)}
        ids = records.students.identify_rows(listed)
        enrolled = [s for s in records.students.by_id.values() if s.id not in dropped]
    if roster:
        return [sitter_for(person, ids.get(person, "")) for person in listed]
    if not enrolled:
        raise CourseError("The course has no students yet. Give --roster FILE, or --versions N.")
    return [sitter_for(replace(s, login=s.login or s.id), s.id) for s in enrolled]


def sitter_for(person: Person, student_id: str) -> Sitter:
    name = fold(person.name)
    # An address can be an office's, so it tells nothing without the name.
    email = person.email and f"{person.email} {name}"
    own = {"student": student_id, "lms": person.lms_id, "login": person.login, "email": email}
    labels = {kind: text.casefold() for kind, text in (own | {_NAME: name}).items() if text}
    short_name = person.login or person.email or person.lms_id or str(person)
    return Sitter(student_id or short_name, labels, str(person), short_name)


def joined(earlier: list[Sitter], now: list[Sitter]) -> list[Sitter]:
    """Everyone who has a paper keeps it, under their present name. Newcomers follow."""
    sitters, unclaimed, new = list(earlier), dict(enumerate(earlier)), list(now)
    for kind in ("version", "student", "lms", "login", "email", _NAME):
        places = {s.labels[kind]: place for place, s in unclaimed.items() if kind in s.labels}
        for sitter in [each for each in new if each.labels.get(kind) in places]:
            place = places[sitter.labels[kind]]
            old = earlier[place]
            # Two who both have ids, and share only a name, are namesakes.
            if place in unclaimed and (kind != _NAME or 1 in (len(old.labels), len(sitter.labels))):
                sitters[place] = replace(sitter, key=old.key, labels=old.labels | sitter.labels)
                del unclaimed[place]
                new.remove(sitter)
    return sitters + new
