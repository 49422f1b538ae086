"""From an LMS download to `submitted/<student>/<assignment>/`."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path

from nbgrader.api import Gradebook

from ..course import Course
from ..errors import CourseError
from ..gradebook.dates import deadlines
from ..grading import frozen
from ..lms.downloads import is_litter, recognise
from ..lms.downloads.folders import Expected
from ..lms.downloads.upload import Uploads
from ..lms.roster import Roster, read_roster
from ..lms.unpack import leaves_its_folder, unpack
from . import deliveries as collected
from .attempts import Attempt, give_time
from .deliveries import FOLDERS, MOODLE
from .groups import withdraw_copies
from .lists import people_in_groups, read_groups, read_times
from .moodle_facts import MoodleFacts
from .owners import Owners
from .storing import forget_deleted, store
from .students import Directory
from .wrong_assignment import other_assignment

_STAGING = ".collect-"


@dataclass
class Collected:
    system: str = ""
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    timed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def collect(
    course: Course,
    gradebook: Gradebook,
    assignment: str,
    download: Path | None,
    roster_file: Path | None = None,
    groups_file: Path | None = None,
    times_file: Path | None = None,
) -> Collected:
    """All is read before anything is stored, so a refusal changes nothing. Needs the lock."""
    roster = read_roster(roster_file) if roster_file else None
    zone, result = deadlines(course).zone, Collected()
    with _staging(course) as staging, _all_or_nothing(gradebook):
        directory = Directory(gradebook, assignment)
        numbered = dict(directory.participants)
        listed = directory.enrol(roster.rows) if roster else {}
        if groups_file and not directory.students:
            directory.enrol(sorted(people_in_groups(groups_file), key=str))
        uploads = _read(course, directory, download, staging, roster, result) if download else {}
        moodle = None
        if roster and roster.kind == MOODLE:
            is_known = any(person.participant in numbered for person in listed)
            if result.system == MOODLE or (is_known and not download):
                moodle = MoodleFacts(roster, listed, zone)
            else:
                directory.participants = numbered
                result.notes.append(_only_names(roster))
        groups = collected.groups(gradebook, assignment)
        if groups_file:
            groups = read_groups(groups_file, directory)
        elif moodle and download and moodle.groups() not in ({}, groups):
            groups = moodle.groups()
            result.notes.append(f"The groups are now the worksheet's: {len(groups)} in all.")

        attempts: dict[str, list[Attempt]] = {}
        if download:
            if moodle:
                is_used = directory.is_numbered_elsewhere(moodle.student_of)
                uploads = moodle.inform(uploads, groups, is_used, result.unplaced)
            owners = Owners(result.system, directory, groups, set(listed.values()))
            attempts = owners.assign(uploads, zone)
            if moodle:
                attempts = moodle.with_times(attempts, result.notes)
            attempts, groups = owners.share(attempts), owners.groups
            _require_own(course, assignment, download, attempts)
            result.unplaced += owners.unplaced
            result.notes += owners.notes
        handed_in = attempts.keys() | course.students(assignment)
        times = _times(times_file, directory, groups, handed_in, zone) if times_file else {}

        directory.save()
        collected.save_groups(gradebook, assignment, groups)
        forget_deleted(course, gradebook, assignment)
        if moodle:
            collected.save_lms_dates(gradebook, assignment, moodle.due_dates())
        gradebook.db.commit()
        result.notes += withdraw_copies(course, gradebook, assignment, attempts)
        result.changed = store(course, gradebook, assignment, attempts, staging, result.notes)
        result.unchanged = sorted(attempts.keys() - result.changed)
        handed_in = set(course.students(assignment))
        times = {student: when for student, when in times.items() if student in handed_in}
        for student, when in times.items():
            give_time(course.submitted(student, assignment), when)
        result.timed = sorted(times)
        absent = set(listed.values()) - handed_in
        result.missing = [str(directory.person(student)) for student in sorted(absent)]
    return result


@contextlib.contextmanager
def _staging(course: Course) -> Iterator[Path]:
    for left_by_a_killed_run in course.root.glob(f"{_STAGING}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=course.root) as folder:
        yield Path(folder)


@contextlib.contextmanager
def _all_or_nothing(gradebook: Gradebook) -> Iterator[None]:
    try:
        with gradebook.db.no_autoflush:
            yield
        gradebook.db.commit()
    finally:
        gradebook.db.rollback()


def _read(
    course: Course,
    directory: Directory,
    download: Path,
    staging: Path,
    roster: Roster | None,
    result: Collected,
) -> Uploads:
    if download.resolve() in (course.root, *course.root.parents):
        raise CourseError(f"{download} holds the course itself. Name the LMS's zip or its folder.")
    entries = unpack(download, staging, course.limits)
    name = directory.assignment
    notebooks = [path.stem for path in course.notebooks(name)]
    expected = Expected(name, notebooks, set(course.assignments()) - {name})
    result.system, uploads = recognise(
        entries, directory.known(roster.rows if roster else ()), expected
    )
    for entry in entries:
        # After an LMS's own prefix it is only one student's odd name, and has been made harmless.
        is_students = entry in uploads and result.system != FOLDERS
        if leaves_its_folder(entry.path) and not is_students:
            raise CourseError(f"{download} has a path that leaves its folder: {entry.path!r}.")
    if not uploads:
        raise CourseError(
            f"{download} is not a Canvas, Moodle, Blackboard, Brightspace, ILIAS, Sakai or "
            "Gradescope download, and has no clear folder for each student. A --roster can tell "
            "which are students."
        )
    others = (entry.path for entry in entries if entry not in uploads)
    result.unplaced += [f"{path}: not a student's file" for path in others if not is_litter(path)]
    return uploads


def _times(
    file: Path,
    directory: Directory,
    groups: dict[str, list[str]],
    handed_in: set[str],
    zone: tzinfo,
) -> dict[str, datetime | float]:
    """A row for one member of a group does for those who have none."""
    times = read_times(file, directory, zone)
    if absent := sorted(times.keys() - handed_in):
        raise CourseError(f"{file} has {absent[0]}, who has not handed in {directory.assignment}.")
    for members in groups.values():
        given = {times[member] for member in members if member in times}
        if len(given) == 1:
            times |= dict.fromkeys(handed_in.intersection(members), given.pop())
    return times


def _only_names(roster: Roster) -> str:
    """What to say of a worksheet that did not come with its own download."""
    path = roster.sheet.path
    if not all(person.name for person in roster.rows):
        raise CourseError(f"{path} is not the worksheet of these hand-ins, and names nobody.")
    return (
        f"{path} is not the worksheet of these hand-ins, so only its names and addresses were "
        "taken: no times, extensions or groups."
    )


def _require_own(
    course: Course, assignment: str, download: Path, attempts: dict[str, list[Attempt]]
) -> None:
    if not course.frozen(assignment).exists():
        return
    release = frozen.load(course.frozen(assignment).read_bytes())
    latest = [theirs[-1] for theirs in attempts.values()]
    if other := other_assignment(latest, release, course.limits):
        raise CourseError(
            f"{download} holds the notebooks of {other}, not of {assignment}. Nothing was stored."
        )
