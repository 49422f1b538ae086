"""Which student the instructor means, in a command, a setting or a list."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from nbgrader.api import Gradebook, Student
from sqlalchemy import Row, select

from ..course import Course
from ..database.tables import LOGINS
from ..errors import CourseError


def _label(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _name(text: str) -> str:
    """Without case, accents or the order of the words.

    >>> _name("Müller, Zoë") == _name("zoe muller")
    True
    """
    plain = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(sorted(re.findall(r"\w+", "".join(plain).casefold())))


class Names:
    """An id outranks a login, an address or an LMS's id, and those outrank a name."""

    def __init__(
        self,
        students: Iterable[Student | Row],
        logins: Mapping[str, str],
        folders: Iterable[str] = (),
    ) -> None:
        self._ids = set(folders)
        self._labels: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._ids.add(student.id)
            email = student.email or ""
            for label in (logins.get(student.id), email, student.lms_user_id):
                self._labels[_label(label or "")].add(student.id)
            full_name = _name(f"{student.first_name or ''} {student.last_name or ''}")
            for name in (full_name, _label(email.partition("@")[0])):
                self._names[name].add(student.id)
        for student_id in self._ids:
            self._labels[_label(student_id)].add(student_id)
        self._labels.pop("", None)
        self._names.pop("", None)

    def fitting(self, typed: str) -> set[str]:
        if typed in self._ids:
            return {typed}
        named = self._names.get(_label(typed), set()) | self._names.get(_name(typed), set())
        return self._labels.get(_label(typed)) or named

    def find(self, typed: str, where: str = "") -> str:
        """The one student's id. `where` says where it was typed, if not in the command."""
        fitting = sorted(self.fitting(typed))
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            problem = f"{typed!r} could be {' or '.join(fitting)}. Give the id."
        else:
            problem = f"no student has the id {typed!r}, nor that login, email or name. "
            problem += self._advice(typed)
        raise CourseError(f"{where}: {problem}" if where else problem[0].upper() + problem[1:])

    def _advice(self, typed: str) -> str:
        for known, key in ((self._labels, _label(typed)), (self._names, _name(typed))):
            if near := difflib.get_close_matches(key, known, 1, cutoff=0.7):
                return f"Did you mean {' or '.join(sorted(known[near[0]]))}?"
        return "`collect --roster` adds a whole class."


def read_names(course: Course, gradebook: Gradebook) -> Names:
    """Of those in the gradebook, and those who have only a folder in `submitted/`."""
    logins = {row.student: row.login for row in gradebook.db.execute(LOGINS.select())}
    folders = (student for name in course.assignments() for student in course.students(name))
    return Names(gradebook.db.execute(select(Student.__table__)), logins, folders)
