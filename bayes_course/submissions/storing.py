"""Putting a download's attempts into `submitted/`, and remembering which were seen."""

from pathlib import Path

from nbgrader.api import Gradebook

from ..course import Course
from ..grading.handin import earlier_attempts
from . import deliveries as collected
from .attempts import Attempt, keep, still_stored, was_put_in_place


def forget_deleted(course: Course, gradebook: Gradebook, assignment: str) -> None:
    """Moodle's extensions go with the last of its hand-ins."""
    seen = collected.seen(gradebook, assignment)
    left = {s: still_stored(old, course.submitted(s, assignment)) for s, old in seen.items()}
    collected.save_seen(gradebook, assignment, left)
    gone = [
        student
        for student, theirs in left.items()
        if theirs != seen[student] and all(old.system != collected.MOODLE for old in theirs)
    ]
    collected.save_lms_dates(gradebook, assignment, dict.fromkeys(gone))


def store(
    course: Course,
    gradebook: Gradebook,
    assignment: str,
    attempts: dict[str, list[Attempt]],
    staging: Path,
    notes: list[str],
) -> list[str]:
    """Returns the students whose hand-in changed."""
    seen, changed = collected.seen(gradebook, assignment), []
    for student, theirs in sorted(attempts.items()):
        folder, latest = course.submitted(student, assignment), theirs[-1]
        old = seen.get(student, [])
        stays = was_put_in_place(latest, folder, old)
        in_order = theirs if folder.exists() else [latest, *theirs[:-1]]
        news = [keep(a, folder, staging, may_replace=a is latest and not stays) for a in in_order]
        if any(news):
            changed.append(student)
        if stays:
            notes.append(
                f"{student}: the hand-in that you put in place stays. To use the one in this "
                "download, delete theirs in submitted/ and collect again."
            )
        elif any(news) and earlier_attempts(folder):
            notes.append(
                f"{student}: the latest attempt counts. A notebook that it lacks is taken from an "
                "earlier one."
            )
        seen[student] = [*old, *(attempt.seen for attempt in theirs)]
    collected.save_seen(gradebook, assignment, seen)
    return changed
