"""Who sits an exam."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..gradebook.adjustments import Drop
from ..gradebook.reading import recorded_adjustments
from ..gradebook.records import Records
from ..lms.people import Person
from ..lms.roster import read_roster


@dataclass(frozen=True)
class Sitter:
    """A student, or else an unnamed version.

    Their numbers are drawn from `key`. A later list finds them again by any of their `labels`.
    """

    key: str
    labels: list[str]
    name: str
    short_name: str
    version: int | None = None


def versions(count: int) -> list[Sitter]:
    names = (f"Version {n + 1}" for n in range(count))
    return [Sitter(name, [name], name, name, n) for n, name in enumerate(names)]


def students(course: Course, roster: Path | None) -> list[Sitter]:
    """Those on the roster, or else those in the gradebook who have not dropped the course."""
    listed = list(read_roster(roster, namesakes=True).rows) if roster else []
    with Records(course) as records:
        dropped = {a.student for a in recorded_adjustments(records.db) if isinstance(a, Drop)}
        ids = records.students.identify_rows(listed)
        enrolled = [s for s in records.students.by_id.values() if s.id not in dropped]
    if roster:
        return [_sitter(person, ids.get(person, "")) for person in listed]
    if not enrolled:
        raise CourseError("The course has no students yet. Give --roster FILE, or --versions N.")
    return [_sitter(replace(s, login=s.login or s.id), s.id) for s in enrolled]


def _sitter(person: Person, student_id: str) -> Sitter:
    own = {"login": person.login, "email": person.email, "lms": person.lms_id}
    known = {kind: text for kind, text in own.items() if text} or {"name": str(person)}
    labels = [f"{kind} {text.casefold()}" for kind, text in known.items()]
    labels += [f"student {student_id}"] if student_id else []
    first = next(iter(known.values()))
    return Sitter(student_id or first, labels, str(person), first)


def joined(earlier: list[Sitter], now: list[Sitter]) -> list[Sitter]:
    """Everyone who has a paper keeps it, under their present name. Newcomers follow."""
    sitters = list(earlier)
    places = {label: place for place, sitter in enumerate(earlier) for label in sitter.labels}
    taken: set[int] = set()
    for sitter in now:
        fitting = {places[label] for label in sitter.labels if label in places} - taken
        if not fitting:
            sitters.append(sitter)
            continue
        taken.add(place := min(fitting))
        labels = sorted({*earlier[place].labels, *sitter.labels})
        sitters[place] = replace(sitter, key=earlier[place].key, labels=labels)
    return sitters
