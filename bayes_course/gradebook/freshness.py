"""Whether each recorded result still describes its hand-in and the release. Nothing is written."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..course import Course
from ..grading.frozen import read_header
from ..grading.handin import glance, read_attempts
from .records import Records, Stamp


class Outdated(StrEnum):
    """Why a hand-in has to be graded. Each completes "because ..."."""

    NEW = "it has not been graded yet"
    HANDIN = "the hand-in changed"
    RELEASE = "the assignment was released again"
    REMOVED = "its scores were removed from the gradebook"
    GONE = "the assignment was released again, and the hand-in is no longer in submitted/"
    # With these, the recorded score stands until `grade` replaces it.
    SETTING = "the limits or the confinement changed"
    UNSHOWN = "its notebooks were removed from autograded/"
    ASKED = "you asked for it"


def _key(course: Course, attempts: list[Path], stamp: Stamp) -> str:
    handin = read_attempts(attempts, course.limits)
    if stamp.setting is None:  # a result of version 1, which read no fallbacks
        handin.files = [file for file in handin.files if file.rank == 0]
    return handin.key()


class Freshness(NamedTuple):
    """Who has to be graded and why, and the new glance of files that were only moved or touched."""

    outdated: dict[str, Outdated]
    touched: dict[str, str]


def freshness(
    course: Course, records: Records, assignment: str, setting: str | None = None
) -> Freshness:
    """Without a `setting`, only those whose score is void count as outdated."""
    header, stamps = read_header(course.frozen(assignment)), records.stamps(assignment)
    held, scored = records.held_students(assignment), records.scored_students(assignment)
    touched: dict[str, str] = {}

    def why(student: str, stamp: Stamp) -> Outdated | None:
        attempts, is_graded = course.attempts(student, assignment), student not in held
        if stamp.glance != (seen := glance(attempts)):
            if stamp.handin != _key(course, attempts, stamp):
                return Outdated.HANDIN
            touched[student] = seen
        if not stamp.version:
            return Outdated.NEW
        if header and stamp.version != header.version:
            return Outdated.RELEASE
        if is_graded and student not in scored:
            return Outdated.REMOVED
        if setting and stamp.setting and stamp.setting != setting:
            return Outdated.SETTING
        if setting and is_graded and not course.is_autograded(student, assignment):
            return Outdated.UNSHOWN
        return None

    reasons = {
        student: why(student, stamps[student]) if student in stamps else Outdated.NEW
        for student in course.students(assignment)
    }
    for student in (scored & stamps.keys()) - held - reasons.keys():
        if header and stamps[student].version != header.version:
            reasons[student] = Outdated.GONE
    return Freshness({student: reason for student, reason in reasons.items() if reason}, touched)
