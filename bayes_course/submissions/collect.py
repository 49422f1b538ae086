"""From an LMS download to `submitted/<student>/<assignment>/`."""

import shutil
import tempfile
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from nbgrader.api import Gradebook

from ..course import Course
from ..errors import CourseError
from ..grading.handin import TIMESTAMP
from ..lms.downloads import is_litter, recognise
from ..lms.downloads.folders import Expected
from ..lms.downloads.upload import Uploads
from ..lms.people import Person
from ..lms.roster import read_roster
from ..lms.systems import FOLDERS, MOODLE
from ..lms.unpack import leaves_its_folder, unpack
from .deliveries import deliveries, save_deliveries, save_lms_dates
from .groups import groups, save_groups, unlisted_groups, withdraw_copies
from .incoming import Incoming
from .lists import people_in_groups, read_groups, read_times
from .moodle_facts import MoodleFacts
from .owners import Owners
from .storing import forget_deleted, store
from .students import Students
from .wrong_assignment import require_own

_STAGING = ".collect-"


@dataclass(frozen=True)
class GivenFiles:
    """What the instructor gave."""

    download: Path | None
    roster: Path | None = None
    groups: Path | None = None
    times: Path | None = None


@dataclass
class Collected:
    """`times` has each student's time in UTC, or their days late. The caller records those."""

    system: str = ""
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    times: dict[str, datetime | float] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def collect(course: Course, gradebook: Gradebook, assignment: str, files: GivenFiles) -> Collected:
    """All is read before anything is stored, so a refusal changes nothing. Needs the lock."""
    for left_by_a_killed_run in course.root.glob(f"{_STAGING}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
    collection = _Collection(course, gradebook, assignment, files)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=course.root) as staging:
        collection.read(Path(staging))
        collection.store(Path(staging))
    return collection.result


class _Collection:
    def __init__(self, course: Course, gradebook: Gradebook, name: str, files: GivenFiles) -> None:
        self.course, self.gradebook, self.name, self.files = course, gradebook, name, files
        self.zone, self.result = course.deadlines.zone, Collected()
        self.roster = read_roster(files.roster) if files.roster else None
        self.students = Students(gradebook.db, name, course.students(name))
        self.groups = groups(gradebook.db, name)
        self.listed: dict[Person, str] = {}
        self.moodle: MoodleFacts | None = None
        self.attempts: dict[str, list[Incoming]] = {}
        self.delivered = deliveries(gradebook.db, name)

    def read(self, staging: Path) -> None:
        files, numbered = self.files, dict(self.students.participants)
        self._enrol()
        uploads = self._unpack(files.download, staging) if files.download else {}
        self._read_worksheet(numbered)
        self._read_groups()
        if files.download:
            self._find_owners(files.download, uploads)
            latest = [theirs[-1] for theirs in self.attempts.values()]
            require_own(self.course, self.name, files.download, latest)
        if files.times:
            self.result.times = read_times(files.times, self.students, self.zone)
            handed_in = self.attempts.keys() | self.course.students(self.name)
            if absent := sorted(self.result.times.keys() - handed_in):
                raise CourseError(
                    f"{files.times} has {absent[0]}, who has not handed in {self.name}."
                )

    def store(self, staging: Path) -> None:
        course, database, name, result = self.course, self.gradebook.db, self.name, self.result
        delivered = self.delivered
        dates: dict[str, datetime | None] = {
            student: None  # Moodle's extension goes with the hand-in
            for student in forget_deleted(course, name, delivered)
            if all(each.system != MOODLE for each in delivered[student])
        }
        if self.moodle:
            dates |= {student: self.moodle.due_date(student) for student in self.listed.values()}
        self.students.save()
        save_groups(database, name, self.groups)
        save_lms_dates(database, name, dates)
        save_deliveries(database, name, delivered)
        database.commit()
        result.notes += withdraw_copies(course, self.gradebook, name, delivered, self.attempts)
        result.changed = store(course, name, delivered, self.attempts, staging, result.notes)
        save_deliveries(database, name, delivered)
        database.commit()
        for student, group in unlisted_groups(database, name, self.students).items():
            result.notes.append(f"{group} counts for {student} alone. Give --groups.")
        result.unchanged = sorted(self.attempts.keys() - result.changed)
        absent = set(self.listed.values()).difference(course.students(name))
        awaited = {s for s in absent if self.moodle and self.moodle.submissions[s].submitted}
        for student in sorted(awaited):
            course.submitted(student, name).mkdir(parents=True)  # an empty hand-in is held back
            result.notes.append(
                f"{student}: the worksheet says submitted, but the download has nothing of theirs. "
                "They are held back until you collect a fresh one."
            )
        result.missing = [str(self.students[student]) for student in sorted(absent - awaited)]

    def _disown(self, teams: set[str]) -> None:
        """A team that passed for a student only had the group's work, which is then withdrawn."""
        delivered, students = self.delivered, self.students
        for team in sorted(teams & delivered.keys()):
            delivered[team] = [each._replace(sender=team) for each in delivered[team]]
            self.result.notes.append(
                f"{team} is a team, and no student. Leave it out of the exports with "
                f"`bayes-course adjust drop {team} -r team`."
            )
        numbered = students.participants.items()
        students.participants = {n: s for n, s in numbered if s not in teams}

    def _enrol(self) -> None:
        if self.roster:
            self.listed = self.students.enrol(self.roster.rows)
        if self.files.groups and not self.students.by_id:
            self.students.enrol(sorted(people_in_groups(self.files.groups), key=str))

    def _unpack(self, download: Path, staging: Path) -> Uploads:
        course, result = self.course, self.result
        if download.resolve() in (course.root, *course.root.parents):
            raise CourseError(
                f"{download} holds the course itself. Name the LMS's zip or its folder."
            )
        entries = unpack(download, staging, course.limits)
        notebooks = [path.stem for path in course.notebooks(self.name)]
        expected = Expected(self.name, notebooks, set(course.assignments()) - {self.name})
        result.system, uploads = recognise(entries, self.students.known(self.listed), expected)
        for entry in entries:
            # After an LMS's own prefix it is one student's odd name, and has been made harmless.
            is_students = entry in uploads and result.system != FOLDERS
            if leaves_its_folder(entry.path) and not is_students:
                raise CourseError(f"{download} has a path that leaves its folder: {entry.path!r}.")
        if not uploads:
            raise CourseError(
                f"{download} is not a Canvas, Moodle, Blackboard, Brightspace, ILIAS, Sakai or "
                "Gradescope download, and has no clear folder for each student. A --roster can "
                "tell which are students."
            )
        others = (entry.path for entry in entries if entry not in uploads)
        result.unplaced += [
            f"{path}: not a student's file" for path in others if not is_litter(path)
        ]
        return uploads

    def _read_worksheet(self, numbered: dict[str, str]) -> None:
        """`numbered` are the participants who were known before the roster was read."""
        if not self.roster or self.roster.kind != MOODLE:
            return
        is_known, path = any(p.participant in numbered for p in self.listed), self.roster.sheet.path
        if self.result.system == MOODLE or (is_known and not self.files.download):
            self.moodle = MoodleFacts(self.roster, self.listed, self.zone)
            return
        if not all(person.name for person in self.listed):
            raise CourseError(f"{path} is not the worksheet of these hand-ins, and names nobody.")
        self.students.participants = numbered
        self.result.notes.append(
            f"{path} is not the worksheet of these hand-ins, so only its names and addresses were "
            "taken: no times, extensions or groups."
        )

    def _read_groups(self) -> None:
        if self.files.groups:
            self.groups = read_groups(self.files.groups, self.students)
            # A misspelt name, or cells that a spreadsheet merged, leave someone out of a group.
            if lone := [f"{name} ({s[0]})" for name, s in self.groups.items() if len(s) == 1]:
                self.result.notes.append(f"These groups have one member: {', '.join(lone)}.")
        elif self.moodle and self.files.download and self.moodle.groups not in ({}, self.groups):
            self.groups = self.moodle.groups
            self.result.notes.append(
                f"The groups are now the worksheet's: {len(self.groups)} in all."
            )

    def _find_owners(self, download: Path, uploads: Uploads) -> None:
        moodle, result = self.moodle, self.result
        if moodle:
            is_used = self.students.is_numbered_elsewhere(self.listed)
            uploads = moodle.inform(uploads, self.groups, is_used, result.unplaced)
        owners = Owners(result.system, self.students, self.groups, set(self.listed.values()))
        attempts = owners.assign(uploads, self.zone)
        if moodle:
            attempts = moodle.with_times(attempts, download, result.notes)
        self.attempts, self.groups = owners.share(attempts), owners.groups
        result.unplaced += owners.unplaced
        result.notes += owners.notes
        self._disown(owners.mistaken)
        self._note_teams_elsewhere(owners.confirmed())
        untimed = [s for s, theirs in self.attempts.items() if TIMESTAMP not in theirs[-1].files]
        if untimed and result.system == FOLDERS and self.name in self.course.due_dates:
            result.notes.append(
                f"{len(untimed)} folders have no {TIMESTAMP}, so nothing shows that they were "
                "late. Give --times for any that were."
            )

    def _note_teams_elsewhere(self, confirmed: set[str]) -> None:
        """Names that were collected before the class was known may now prove to be teams'."""
        for other in self.course.assignments() if confirmed else ():
            delivered = deliveries(self.gradebook.db, other) if other != self.name else {}
            names = {s for s in delivered if any(d.system == MOODLE for d in delivered[s])}
            strangers = {s for s in names - confirmed if not self.students[s].is_anonymous}
            if 2 * len(strangers) > len(names):
                self.result.notes.append(
                    f"The hand-ins of {other} have names that are on no roster, such as "
                    f"{min(strangers)}. If they are teams', their members have no grade for it "
                    f"until you collect {other} again with its worksheet."
                )
