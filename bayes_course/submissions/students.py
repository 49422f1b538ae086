"""The course's students, and which of them a person in a download or a sheet is."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from nbgrader.api import Gradebook, Student

from ..database.tables import LOGINS, PARTICIPANTS
from ..lms.downloads.upload import Known
from ..lms.people import Person


def _shown(name: str) -> str:
    """The formgrader writes names into its pages as they are."""
    return unicodedata.normalize("NFC", name).replace("<", "‹").replace(">", "›")[:128]


class Directory:
    """Nothing is stored before `save`."""

    def __init__(self, gradebook: Gradebook, assignment: str) -> None:
        self.gradebook, self.assignment = gradebook, assignment
        self.students: dict[str, Student] = {}
        self._by: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.logins = {row.student: row.login for row in gradebook.db.execute(LOGINS.select())}
        for student in gradebook.students:
            self._index(student)
        rows = gradebook.db.execute(PARTICIPANTS.select().filter_by(assignment=assignment))
        self.participants = {r.number: r.student for r in rows if r.student in self.students}

    def person(self, student_id: str) -> Person:
        student = self.students[student_id]
        return Person(student.last_name or "", student.first_name or "", student_id)

    def _login(self, student_id: str) -> str:
        return str(self.logins.get(student_id, student_id)).casefold()

    def _index(self, student: Student) -> None:
        self.students[student.id] = student
        email = (student.email or "").casefold()
        keys = [("id", student.id.casefold()), ("email", email), ("lms", student.lms_user_id)]
        keys += [("login", self._login(student.id)), ("mailbox", email.partition("@")[0])]
        keys += [("name", spelling) for spelling in self.person(student.id).spellings()]
        for key in keys:
            if key[1]:
                self._by[key].add(student.id)

    def _could_be(self, person: Person, student_id: str) -> bool:
        """Different numbers, addresses or logins mean two people, whatever their names."""
        student = self.students[student_id]
        pairs = [(person.lms_id, student.lms_user_id), (person.email, student.email)]
        pairs += [(person.login, self._login(student_id))] if "@" not in person.login else []
        return all(a.casefold() == b.casefold() for a, b in pairs if a and b)

    def _by_label(self, person: Person) -> str | None:
        login, email = person.login.casefold(), person.email.casefold()
        numbered = self.participants.get(person.participant)
        # A team's number may have been stored as a participant's, so the name must fit too.
        if numbered and person.may_be_called(self.person(numbered)):
            return str(numbered)
        if ids := self._by.get(("lms", person.lms_id)) or self._by.get(("login", login)):
            return min(ids)
        # One system's login may be another's student number, so an address outranks it.
        addressed = self._fitting(("email", email), replace(person, login=""))
        if len(addressed) == 1:
            return addressed.pop()
        keys = [(kind, login) for kind in ("email", "mailbox", "id")]
        keys += [("login", label) for label in (person.lms_id, email, email.partition("@")[0])]
        for key in keys:
            ids = {s for s in self._fitting(key, person) if not self._is_anothers_name(person, s)}
            if len(ids) == 1:
                return ids.pop()
        ids = self._by.get(("login", person.other_id.casefold()), set())
        return next((s for s in ids if person.may_be_called(self.person(s))), None)

    def _fitting(self, key: tuple[str, str], person: Person) -> set[str]:
        return {student for student in self._by.get(key, ()) if self._could_be(person, student)}

    def _is_anothers_name(self, person: Person, student_id: str) -> bool:
        """Ids of different kinds can be equal by chance."""
        return not person.may_be_called(self.person(student_id)) and bool(self.namesakes(person))

    def namesakes(self, person: Person) -> set[str]:
        return {s for name in person.spellings() for s in self._fitting(("name", name), person)}

    def find_all(self, people: Iterable[Person]) -> dict[Person, str]:
        """The student that each person is, for those who are known.

        A name counts only where it fits one student and one of the people.
        """
        everyone = list(dict.fromkeys(people))
        found = {p: student for p in everyone if (student := self._by_label(p))}
        taken = set(found.values()) | set(self.participants.values())
        guesses = {p: self.namesakes(p) - taken for p in everyone if p not in found}
        wanted = Counter(student for students in guesses.values() for student in students)
        for person, students in guesses.items():
            if len(students) == 1 and wanted[min(students)] == 1:
                found[person] = min(students)
        return found

    def find_rows(self, roster: Iterable[Person]) -> dict[Person, str]:
        """As `find_all`, but two rows are two students. If both fit one, only a name can decide."""
        found = self.find_all(roster)
        rows = Counter(found.values())
        found = {p: s for p, s in found.items() if rows[s] == 1 or s in self.namesakes(p)}
        rows = Counter(found.values())
        return {person: student for person, student in found.items() if rows[student] == 1}

    def is_anonymous(self, student_id: str) -> bool:
        """Whether blind marking hid who this is."""
        name = self.person(student_id).name
        return name.startswith("anon ") or (not name and student_id.startswith("participant-"))

    def is_numbered_elsewhere(self, students: dict[str, str]) -> bool:
        """Whether another assignment has these participants, by number, and this one does not."""
        rows = self.gradebook.db.execute(PARTICIPANTS.select())
        having = {row.assignment for row in rows if students.get(row.number) == row.student}
        return bool(having) and self.assignment not in having

    def known(self, roster: Iterable[Person]) -> Known:
        logins = {p.other_id.casefold(): p.login for p in roster if p.other_id}
        logins |= {student.casefold(): student for student in self.students}
        logins |= {login.casefold(): login for login in self.logins.values() if login}
        numbered = {s.lms_user_id: s.id for s in self.students.values() if s.lms_user_id}
        return Known(logins, {number: self.person(s) for number, s in numbered.items()})

    def enrol(self, roster: Collection[Person]) -> dict[Person, str]:
        students = self.find_rows(roster)
        for person in roster:
            student = students[person] = students.get(person) or self.add(person)
            self.learn(student, person, trusted=True)
        return students

    def add(self, person: Person) -> str:
        label = person.login or person.email.partition("@")[0]
        label = label or f"{person.name.casefold()} {person.lms_id}".strip()
        label = label or f"participant {person.participant}"
        # An id names a folder, and nbgrader puts it in patterns and links.
        stem = re.sub(r"[^\w.@-]+", "-", unicodedata.normalize("NFC", label)).strip("-.@")[:60]
        stem = stem or "student"
        ids = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
        student = Student(id=next(i for i in ids if ("id", i.casefold()) not in self._by))
        self.gradebook.db.add(student)
        self.logins[student.id] = person.login
        self._index(student)
        self.learn(student.id, person, trusted=True)
        return str(student.id)

    def learn(self, student_id: str, person: Person, trusted: bool) -> None:
        """A roster is `trusted` to correct a name. A file name only fills in what is missing."""
        student = self.students[student_id]
        if self.is_anonymous(student_id) and self._is_known(person):
            # To name them now would make two students of one, each lacking the other's work.
            person = Person(participant=person.participant)
        if person.name and (trusted or not self.person(student_id).name):
            student.last_name = _shown(person.last_name)
            student.first_name = _shown(person.first_name)
        student.email = _shown(person.email) or student.email
        student.lms_user_id = person.lms_id or student.lms_user_id
        if person.login and not self._login(student_id):
            self.logins[student_id] = person.login
        if person.participant:
            self.participants[person.participant] = student_id
        self._index(student)

    def _is_known(self, person: Person) -> bool:
        return ("email", person.email.casefold()) in self._by or bool(self.namesakes(person))

    def save(self) -> None:
        database = self.gradebook.db
        database.execute(PARTICIPANTS.delete().filter_by(assignment=self.assignment))
        database.execute(LOGINS.delete())
        numbers = [
            {"assignment": self.assignment, "number": number, "student": student}
            for number, student in self.participants.items()
        ]
        logins = [{"student": student, "login": login} for student, login in self.logins.items()]
        for table, rows in ((PARTICIPANTS, numbers), (LOGINS, logins)):
            if rows:
                database.execute(table.insert(), rows)
