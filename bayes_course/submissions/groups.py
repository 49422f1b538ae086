"""When groups are corrected, work that a student had only through the old one stops counting."""

import shutil

from nbgrader.api import Gradebook, MissingEntry

from ..course import Course
from ..database import history
from . import deliveries as collected
from .attempts import SET_ASIDE, Attempt, set_aside


def withdraw_copies(
    course: Course, gradebook: Gradebook, assignment: str, coming: dict[str, list[Attempt]]
) -> list[str]:
    """`coming` are the attempts about to be stored. Returns what to tell the instructor."""
    seen, notes = collected.seen(gradebook, assignment), []
    groups = collected.groups(gradebook, assignment)
    sources = {s: {name, *members} for name, members in groups.items() for s in members}
    for student, old in seen.items():
        valid = [a for a in old if not a.through or a.through in sources.get(student, ())]
        if valid == old:
            continue
        theirs = [*valid, *(attempt.seen for attempt in coming.get(student, ()))]
        copies = {(a.digest, a.serial) for a in old} - {(a.digest, a.serial) for a in theirs}
        seen[student], folder = valid, course.submitted(student, assignment)
        if set_aside(folder, copies):
            notes.append(
                f"{student}: the work of their former group no longer counts for them. The copy is "
                f"in submitted/{student}/{SET_ASIDE}/."
            )
        if not folder.exists() and student not in coming:
            _remove_scores(course, gradebook, assignment, student)
    collected.save_seen(gradebook, assignment, seen)
    return notes


def _remove_scores(course: Course, gradebook: Gradebook, assignment: str, student: str) -> None:
    for made in (course.autograded, course.feedback):
        shutil.rmtree(made(student, assignment), ignore_errors=True)
    try:
        submission = gradebook.find_submission(assignment, student)
    except MissingEntry:
        return
    score = round(submission.score - submission.late_submission_penalty, 4)
    why = "the work was their former group's"
    history.log(gradebook.db, [history.Change(assignment, student, "", score, None, why)])
    gradebook.remove_submission(assignment, student)
