"""Whose hand-in each upload is: one student's, or that of each member of a group."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import tzinfo

from ..errors import CourseError
from ..lms.downloads.upload import Uploads
from ..lms.people import LIKE_A_GROUP, Person, fold
from ..lms.systems import CANVAS, GRADESCOPE, ILIAS, MOODLE, SAKAI
from .groups import Groups
from .incoming import Incoming, attempts_of
from .students import Students


@dataclass
class Owners:
    """`listed` are the students on the roster, if there is one. New students join `everyone`.

    `mistaken` are the "students" that an earlier download made of teams' names.
    """

    system: str
    everyone: Students
    groups: Groups
    listed: set[str]
    notes: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    mistaken: set[str] = field(default_factory=set)
    _senders: set[str] = field(default_factory=set, init=False)

    def assign(self, uploads: Uploads, zone: tzinfo) -> dict[str, list[Incoming]]:
        """The attempts under each student's own name or their group's, earliest first."""
        by_person: dict[Person, Uploads] = defaultdict(dict)
        uploads = {entry: upload for entry, upload in uploads.items() if upload.path}
        for entry, upload in uploads.items():
            by_person[upload.person][entry] = upload
        of_groups = self._named_groups(list(by_person))
        partners = [p for upload in uploads.values() for p in upload.partners]
        teams = self._teams(uploads, of_groups)
        people = [p for p in (*by_person, *partners) if p not in of_groups and p not in teams]
        students = self._identify(people)
        if self.system == ILIAS:
            self._require_members(uploads, students)
        else:
            self._add_partners(uploads, students)
        by_owner: dict[str, Uploads] = defaultdict(dict)
        for person, theirs in by_person.items():
            if person in of_groups:
                for member in of_groups[person]:
                    by_owner[member] |= theirs
            elif person in students:
                by_owner[students[person]] |= theirs
                self._senders.add(students[person])
            else:
                self.unplaced += [f"{entry.path}: {self._doubt(person, teams)}" for entry in theirs]
        return {s: attempts_of(self.system, theirs, zone) for s, theirs in by_owner.items()}

    def confirmed(self) -> set[str]:
        """The students who are more than a name in a download, which could be a team's."""
        labelled = (s.id for s in self.everyone.by_id.values() if s.is_identified)
        return self.listed.union(labelled, *self.groups.values())

    def _named_groups(self, people: list[Person]) -> dict[Person, list[str]]:
        """The members, for each "person" who is a group. Canvas names a member, so it has none."""
        by_name = defaultdict(list)
        for name, members in self.groups.items() if self.system != CANVAS else ():
            by_name[fold(name)].append(members)
        in_class = self.listed.union(*self.groups.values())
        by_login = self.everyone.identify(person for person in people if person.login)
        found = {}
        for person in people:
            names = person.spellings() or {fold(person.login)}
            fitting = [members for name in names for members in by_name.get(name, ())]
            if len(fitting) > 1:
                raise CourseError(f"Two groups have names like {person}. Name them differently.")
            if not fitting or person.email:
                continue
            if by_login.get(person) in in_class and by_login[person] not in fitting[0]:
                raise CourseError(f"{person} is both a student and a group. Rename the group.")
            found[person] = fitting[0]
        return found

    def _teams(self, uploads: Uploads, of_groups: dict[Person, list[str]]) -> set[Person]:
        """The "people" who are teams. In one assignment, either all of them are or none is."""
        everyone, confirmed = self.everyone, self.confirmed()
        named = {upload.person for upload in uploads.values() if upload.person.name}
        are_teams = self.system != ILIAS and any(upload.by_team for upload in uploads.values())
        if self.system == SAKAI:
            named = {upload.person for upload in uploads.values() if upload.by_team}
        elif self.system == MOODLE and not are_teams:
            known = confirmed or {s.id for s in everyone.by_id.values() if s.name}
            strangers = {person for person in named if not everyone.namesakes(person) & known}
            are_teams = 2 * len(strangers) > len(named) and (
                bool(known) or any(LIKE_A_GROUP.match(person.name) for person in named)
            )
            if named and not confirmed:
                self.notes.append(
                    "Moodle's download does not say whether its names are students' or teams'. If "
                    "they are teams', collect again with the worksheet as --roster."
                )
        if not are_teams:
            return set()
        if self.system == MOODLE and not of_groups:
            raise CourseError(
                f"Names such as {min(person.name for person in named)} may be teams': they are "
                "not those of known students. Give this assignment's worksheet as --roster, or "
                "else a roster with the students' names, and --groups for any teams."
            )
        self.mistaken = {s for team in of_groups for s in everyone.namesakes(team) - confirmed}
        return named

    def _doubt(self, person: Person, teams: set[Person]) -> str:
        if person not in teams and self.everyone.namesakes(person):
            return (
                "more than one student has this name. "
                "Give --roster the LMS's own sheet for this assignment"
            )
        return (
            "a group whose members are not known. Give --groups, or Moodle's worksheet as --roster"
        )

    def _identify(self, people: list[Person]) -> dict[Person, str]:
        everyone = self.everyone
        students = everyone.identify(people)
        taken = set(students.values())
        unclear = {p for p in people if p not in students and everyone.namesakes(p) - taken}
        for person in dict.fromkeys(p for p in people if p not in unclear):
            if person not in students:
                if self.system != CANVAS and LIKE_A_GROUP.match(person.name or person.login):
                    continue
                if everyone.namesakes(person):
                    self.notes.append(
                        f"{person} shares a name with another student, and is kept apart."
                    )
                students[person] = everyone.add(person)
            student = students[person]
            everyone.learn(student, person, trusted=False)
            if self.listed and student not in self.listed:
                self.notes.append(f"{person} is not on the roster, and is now {student}.")
        return students

    def _require_members(self, uploads: Uploads, students: dict[Person, str]) -> None:
        """ILIAS names only those of a team who uploaded, so the groups must give the rest."""
        group_of = {student: name for name, members in self.groups.items() for student in members}
        for team in dict.fromkeys((u.person, *u.partners) for u in uploads.values() if u.by_team):
            ids = [students[person] for person in team if person in students]
            if not self.groups:
                raise CourseError(
                    "This download is of teams, and ILIAS names only the members who uploaded a "
                    "file. List all of them with --groups."
                )
            if len({group_of.get(student, student) for student in ids}) > 1:
                raise CourseError(
                    f"{' and '.join(ids)} are one team in ILIAS, and not in the groups. "
                    "Correct them with --groups."
                )
            if ids and ids[0] not in group_of:
                self.notes.append(f"{ids[0]} is in no group, so the team's work is theirs alone.")

    def _add_partners(self, uploads: Uploads, students: dict[Person, str]) -> None:
        """A download's groups replace others. One of its own ends if a member hands in alone."""
        teams = {(u.person, *u.partners) for u in uploads.values() if u.partners}
        members = [sorted({students[p] for p in team if p in students}) for team in teams]
        teamed, named = {student for team in members for student in team}, set(students.values())
        lasting = {}
        for name, old in self.groups.items():
            is_its_own = self.system in (GRADESCOPE, SAKAI) and name == " + ".join(old)
            if (named if is_its_own else teamed).isdisjoint(old):
                lasting[name] = old
        self.groups = lasting | {" + ".join(team): team for team in members}

    def share(self, assigned: dict[str, list[Incoming]]) -> dict[str, list[Incoming]]:
        """Every member of a group gets what any of them handed in, and the latest counts."""
        attempts = dict(assigned)
        for name, members in self.groups.items():
            attempts |= self._shared(name, members, assigned)
        return attempts

    def _shared(
        self, name: str, members: list[str], attempts: dict[str, list[Incoming]]
    ) -> dict[str, list[Incoming]]:
        distinct = {
            attempt.key: replace(attempt, sender=member if member in self._senders else name)
            for member in members
            for attempt in attempts.get(member, ())
        }
        together = sorted(distinct.values(), key=lambda incoming: incoming.key[:2])
        if not _is_in_order(together):
            self.notes.append(
                f"The members of {name} handed in different work, and nothing says which is the "
                "latest. Each has only their own. Leave one in the download, and collect again."
            )
            return {}
        shared = {}
        for member in members if together else ():
            own = {attempt.key: attempt for attempt in attempts.get(member, ())}
            if member not in self._senders:  # it came under the group's name
                own = {key: replace(attempt, sender=name) for key, attempt in own.items()}
            shared[member] = [own.get(a.key) or replace(a, reply="") for a in together]
        return shared


def _is_in_order(attempts: list[Incoming]) -> bool:
    """Whether each has a time or upload id of its own, or they are all the same work."""
    places = {a.key[:2] for a in attempts if any(a.key[:2])}
    return len(places) == len(attempts) or len({a.attempt.digest for a in attempts}) == 1
