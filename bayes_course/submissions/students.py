"""The course's students, and which of them a download, a sheet or a typed name means."""

import difflib
import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.quiz import folded

from ..database.tables import FORMER, LOGINS, PARTICIPANTS, replace_rows, rows_of
from ..errors import CourseError
from ..files import allowed_name
from ..lms.downloads.upload import Known
from ..lms.people import Person, split_name

_TABLE: sql.Table = api.Student.__table__
# How a typed label is looked up. The first of these ranks that fits anyone decides.
_RANKS = (("id", "login", "email", "lms"), ("former",), ("mailbox", "name"))


@dataclass(frozen=True)
class Student(Person):
    """`id` names their folders, and never changes. `former` has pairs such as ("login", "al")."""

    id: str = ""
    former: frozenset[tuple[str, str]] = frozenset()

    @property
    def shown_name(self) -> str:
        return self.name or self.id

    @property
    def is_anonymous(self) -> bool:
        """Whether blind marking hid who this is."""
        hidden = not self.name and self.id.startswith("participant-")
        return hidden or self.name.startswith("anon ")

    @property
    def is_identified(self) -> bool:
        """Whether more is known than a name, which could be a team's."""
        return bool(self.login or self.email or self.lms_id)

    def all_values(self, field: str) -> set[str]:
        """The present login, email or name, and the former ones."""
        values = {getattr(self, field), *(value for f, value in self.former if f == field)}
        return {_label(value) for value in values if value}

    def labels(self) -> set[tuple[str, str]]:
        """What they can be found by, each with its kind."""
        keys = [("id", self.id), ("login", self.login), ("lms", self.lms_id)]
        keys += [("email", self.email), ("mailbox", self.email.partition("@")[0])]
        keys += [("former", value) for field, value in self.former if field != "name"]
        keys += [("name", s) for name in self.all_values("name") for s in Person(name).spellings()]
        return {(kind, _label(text)) for kind, text in keys if text}

    def quiz_ids(self) -> set[str]:
        """All that they might type as their id."""
        return {folded(text) for _, text in self.labels()}

    def updated(self, person: Person, trusted: bool) -> "Student":
        """A roster is `trusted` to correct them, but never back. A file name only fills gaps."""
        last, first, email = map(_shown, (person.last_name, person.first_name, person.email))
        new = replace(self, lms_id=person.lms_id or self.lms_id)
        named = replace(new, last_name=last, first_name=first)
        if person.name and (trusted or not self.name) and ("name", named.name) not in self.former:
            new = named
        if email and ("email", email) not in self.former:
            new = replace(new, email=email)
        if (
            person.login
            and (trusted or not self.login)
            and ("login", person.login) not in self.former
        ):
            new = replace(new, login=person.login)
        before = ((field, getattr(self, field)) for field in ("login", "email", "name"))
        gone = {(field, value) for field, value in before if value not in ("", getattr(new, field))}
        return replace(new, former=self.former | gone)


def _label(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _shown(name: str) -> str:
    """The formgrader writes names into its pages as they are."""
    return unicodedata.normalize("NFC", name).replace("<", "‹").replace(">", "›")[:128]


class Students:
    """Nothing is stored before `save`.

    `participants` are those of `assignment`, by number. `folders` are students who may have only a
    folder in `submitted/`.
    """

    def __init__(self, database: Session, assignment: str = "", folders: Iterable[str] = ()):
        self._database, self.assignment, self.folders = database, assignment, set(folders)
        self.by_id: dict[str, Student] = {}
        self._by: dict[tuple[str, str], set[str]] = defaultdict(set)
        logins = {row.student: row.login for row in rows_of(database, LOGINS)}
        former = defaultdict(set)
        for row in rows_of(database, FORMER):
            former[row.student].add((row.field, row.value))
        for row in rows_of(database, _TABLE):
            names = row.last_name or "", row.first_name or "", logins.get(row.id, row.id)
            labels = row.email or "", row.lms_user_id or ""
            self._index(Student(*names, *labels, id=row.id, former=frozenset(former[row.id])))
        self._stored = dict(self.by_id)
        rows = rows_of(database, PARTICIPANTS, assignment=assignment)
        self.participants = {row.number: row.student for row in rows if row.student in self.by_id}

    def __getitem__(self, student_id: str) -> Student:
        return self.by_id.get(student_id) or Student(id=student_id)

    def _index(self, student: Student) -> None:
        for key in self[student.id].labels() if student.id in self.by_id else ():
            self._by[key].discard(student.id)
        self.by_id[student.id] = student
        for key in student.labels():
            self._by[key].add(student.id)

    def _with(self, kind: str, text: str) -> set[str]:
        return self._by.get((kind, _label(text)), set())

    def fitting(self, typed: str) -> set[str]:
        """Those whom the instructor may mean, in a command, a setting or a list."""
        if typed in self.by_id or typed in self.folders:
            # An id that is a former login may have been given to someone else since.
            is_former = ("login", typed) in self[typed].former
            return {typed} | self._with("login", typed) if is_former else {typed}
        texts = {"name": Person(*split_name(typed)).spellings()}
        for kinds in _RANKS:
            found = (self._with(k, text) for k in kinds for text in texts.get(k, [typed]))
            if ids := set().union(*found):
                return ids
        return {folder for folder in self.folders if _label(folder) == _label(typed)}

    def find(self, typed: str, where: str = "") -> str:
        """The one student's id. `where` says where it was typed, if not in the command."""
        fitting = sorted(self.fitting(typed))
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            logins = " or ".join(self[each].login or each for each in fitting)
            problem = f"{typed!r} could be {logins}. Give a login, id or number that only one has."
        else:
            problem = f"no student has the id {typed!r}, nor that login, email or name. "
            known = {text: ids for (_, text), ids in self._by.items() if ids}
            known |= {folder: {folder} for folder in self.folders}
            if near := difflib.get_close_matches(_label(typed), known, 1, cutoff=0.7):
                problem += f"Did you mean {' or '.join(sorted(known[near[0]]))}?"
            else:
                problem += "`collect --roster` adds a whole class."
        raise CourseError(f"{where}: {problem}" if where else problem[0].upper() + problem[1:])

    def _could_be(self, person: Person, kind: str, text: str) -> set[str]:
        """Different numbers, addresses or logins mean two people, whatever their names."""

        def agrees(student: Student) -> bool:
            pairs = [(person.lms_id, {_label(student.lms_id)} - {""})]
            pairs.append((person.email, student.all_values("email")))
            if "@" not in person.login:
                pairs.append((person.login, student.all_values("login")))
            return all(_label(text) in known for text, known in pairs if text and known)

        return {each for each in self._with(kind, text) if agrees(self[each])}

    def namesakes(self, person: Person) -> set[str]:
        return {s for name in person.spellings() for s in self._could_be(person, "name", name)}

    def _by_label(self, person: Person) -> str | None:
        numbered = self.participants.get(person.participant)
        # A team's number may have been stored as a participant's, so the name must fit too.
        if numbered and person.may_be_called(self[numbered]):
            return str(numbered)
        if ids := self._with("lms", person.lms_id):
            return min(ids)
        for each in map(self.__getitem__, sorted(self._with("login", person.login))):
            # A login may be given anew, to someone with another number and another name.
            if not (person.lms_id and each.lms_id) or person.spellings() & each.spellings():
                return each.id
        # One system's login may be another's student number, so an address outranks it.
        addressed = self._could_be(replace(person, login=""), "email", person.email)
        addressed = {s for s in addressed if not person.login or person.may_be_called(self[s])}
        if len(addressed) == 1:
            return addressed.pop()
        keys = [(kind, person.login) for kind in ("email", "mailbox", "id", "former")]
        keys += [("login", label) for label in (person.lms_id, person.email)]
        keys += [("login", person.email.partition("@")[0]), ("former", person.email)]
        for key in keys:
            # Ids of different kinds can be equal by chance, and then the name is another's.
            ids = self._could_be(person, *key)
            ids = {s for s in ids if person.may_be_called(self[s]) or not self.namesakes(person)}
            if len(ids) == 1:
                return ids.pop()
        ids = self._with("login", person.other_id)
        return next((s for s in ids if person.may_be_called(self[s])), None)

    def identify(self, people: Iterable[Person]) -> dict[Person, str]:
        """The student that each person in a download is, for those who are known.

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

    def identify_rows(self, roster: Iterable[Person]) -> dict[Person, str]:
        """As `identify`, but two rows are two students. A number or a name settles a tie."""
        found = self.identify(roster)
        rows = Counter(found.values())
        found = {
            p: s
            for p, s in found.items()
            if rows[s] == 1 or s in self._with("lms", p.lms_id) | self.namesakes(p)
        }
        rows = Counter(found.values())
        return {person: student for person, student in found.items() if rows[student] == 1}

    def is_numbered_elsewhere(self, people: dict[Person, str]) -> bool:
        """Whether another assignment has these participants, and this one does not."""
        students = {person.participant: student for person, student in people.items()}
        rows = rows_of(self._database, PARTICIPANTS)
        having = {row.assignment for row in rows if students.get(row.number) == row.student}
        return bool(having) and self.assignment not in having

    def known(self, roster: Iterable[Person]) -> Known:
        everyone = self.by_id.values()
        logins = {p.other_id.casefold(): p.login for p in roster if p.other_id}
        logins |= {s.id.casefold(): s.id for s in everyone}
        logins |= {s.login.casefold(): s.login for s in everyone if s.login}
        return Known(logins, {s.lms_id: s for s in everyone if s.lms_id})

    def enrol(self, roster: Collection[Person]) -> dict[Person, str]:
        students = self.identify_rows(roster)
        listed = set(students.values())
        for person in (person for person in roster if person not in students):
            self._refuse_if_readdressed(person, listed)
        for person in roster:
            student = students[person] = students.get(person) or self.add(person)
            self.learn(student, person, trusted=True)
        return students

    def _refuse_if_readdressed(self, person: Person, listed: set[str]) -> None:
        """Only the instructor can tell a student with a new address from a namesake."""
        if absent := sorted(self.namesakes(replace(person, email="")) - listed):
            known = self[absent[0]]
            if person.email and known.email:
                raise CourseError(
                    f"The roster has {person.name} as {person.email}, and no longer as "
                    f"{known.email}. If that is one student, run `nbgrader db student add "
                    f"{known.id} --email={person.email}`. If they are two, run it with a new id "
                    f"in place of {known.id}. Then collect again."
                )

    def add(self, person: Person) -> str:
        label = person.login or person.email.partition("@")[0]
        label = label or f"{person.name.casefold()} {person.lms_id}".strip()
        label = label or f"participant {person.participant}"
        # An id names a folder, and nbgrader puts it in patterns and links.
        stem = re.sub(r"[^\w.@-]+", "-", unicodedata.normalize("NFC", label)).strip("-.@")[:60]
        stem = allowed_name(stem or "student")
        ids = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
        student_id = next(each for each in ids if not self._with("id", each))
        self.learn(student_id, person, trusted=True)
        return student_id

    def learn(self, student_id: str, person: Person, trusted: bool) -> None:
        if person.participant:
            self.participants[person.participant] = student_id
        # To name one who was marked blind would make two students of one, each lacking some work.
        is_known = self._with("email", person.email) or self.namesakes(person)
        if not (self[student_id].is_anonymous and student_id in self.by_id and is_known):
            self._index(self[student_id].updated(person, trusted))

    def save(self) -> None:
        database = self._database
        for student in (s for s in self.by_id.values() if s != self._stored.get(s.id)):
            columns = {
                "last_name": student.last_name or None,
                "first_name": student.first_name or None,
                "email": student.email or None,
                "lms_user_id": student.lms_id or None,
            }
            if student.id in self._stored:
                database.execute(_TABLE.update().filter_by(id=student.id), columns)
            else:
                database.execute(_TABLE.insert(), columns | {"id": student.id})
            former = [{"field": field, "value": value} for field, value in student.former]
            replace_rows(database, FORMER, former, student=student.id)
            replace_rows(database, LOGINS, [{"login": student.login}], student=student.id)
        numbers = [{"number": n, "student": student} for n, student in self.participants.items()]
        replace_rows(database, PARTICIPANTS, numbers, assignment=self.assignment)
