"""From an LMS download to `submitted/<student>/<assignment>/`."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from nbgrader.api import Gradebook

from ..course import Course
from ..errors import CourseError
from ..lms.downloads import is_litter, recognise
from ..lms.downloads.folders import Expected
from ..lms.downloads.upload import Uploads
from ..lms.people import Person
from ..lms.roster import read_roster
from ..lms.systems import FOLDERS, MOODLE
from ..lms.unpack import leaves_its_folder, unpack
from .deliveries import save_lms_dates
from .groups import groups, save_groups, withdraw_copies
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
    with _staging(course) as staging:
        collection = _Collection(course, gradebook, assignment, files)
        collection.read(staging)
        collection.store(staging)
    return collection.result


@contextlib.contextmanager
def _staging(course: Course) -> Iterator[Path]:
    for left_by_a_killed_run in course.root.glob(f"{_STAGING}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=course.root) as folder:
        yield Path(folder)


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

    def read(self, staging: Path) -> None:
        files, numbered = self.files, dict(self.students.participants)
        self._enrol()
        uploads = self._unpack(files.download, staging) if files.download else {}
        self._read_worksheet(numbered)
        self._read_groups()
        if files.download:
            self._find_owners(uploads)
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
        self.students.save()
        save_groups(database, name, self.groups)
        forget_deleted(course, database, name)
        if self.moodle:
            dates = {student: self.moodle.due_date(student) for student in self.listed.values()}
            save_lms_dates(database, name, dates)
        database.commit()
        result.notes += withdraw_copies(course, self.gradebook, name, self.attempts)
        result.changed = store(course, database, name, self.attempts, staging, result.notes)
        database.commit()
        result.unchanged = sorted(self.attempts.keys() - result.changed)
        absent = set(self.listed.values()).difference(course.students(name))
        result.missing = [str(self.students[student]) for student in sorted(absent)]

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
        elif self.moodle and self.files.download and self.moodle.groups() not in ({}, self.groups):
            self.groups = self.moodle.groups()
            self.result.notes.append(
                f"The groups are now the worksheet's: {len(self.groups)} in all."
            )

    def _find_owners(self, uploads: Uploads) -> None:
        moodle, result = self.moodle, self.result
        if moodle:
            is_used = self.students.is_numbered_elsewhere(moodle.student_of)
            uploads = moodle.inform(uploads, self.groups, is_used, result.unplaced)
        owners = Owners(result.system, self.students, self.groups, set(self.listed.values()))
        attempts = owners.assign(uploads, self.zone)
        if moodle:
            attempts = moodle.with_times(attempts, result.notes)
        self.attempts, self.groups = owners.share(attempts), owners.groups
        result.unplaced += owners.unplaced
        result.notes += owners.notes
