"""Who works with whom. When that is corrected, a former group's work stops counting."""

import shutil
from collections import defaultdict

from nbgrader.api import Gradebook, MissingEntry
from sqlalchemy.orm import Session

from ..course import SET_ASIDE, Course
from ..database import history
from ..database.tables import GROUPS, replace_rows, rows_of
from .deliveries import deliveries, save_deliveries
from .incoming import Incoming
from .storing import set_aside

# Each group's members, by its name. A student who works alone is in none.
Groups = dict[str, list[str]]


def groups(database: Session, assignment: str) -> Groups:
    members = defaultdict(list)
    for row in rows_of(database, GROUPS, assignment=assignment):
        members[row.name].append(row.student)
    return dict(members)


def group_of(database: Session, assignment: str) -> dict[str, str]:
    """By student, the name of their group."""
    return {row.student: row.name for row in rows_of(database, GROUPS, assignment=assignment)}


def save_groups(database: Session, assignment: str, members: Groups) -> None:
    rows = [{"student": student, "name": name} for name in members for student in members[name]]
    replace_rows(database, GROUPS, rows, assignment=assignment)


def withdraw_copies(
    course: Course, gradebook: Gradebook, assignment: str, coming: dict[str, list[Incoming]]
) -> list[str]:
    """`coming` are the attempts about to be stored. Returns what to tell the instructor."""
    delivered, teams = deliveries(gradebook.db, assignment), groups(gradebook.db, assignment)
    senders = {s: {name, *members} for name, members in teams.items() for s in members}
    notes = []
    for student, old in delivered.items():
        valid = [d for d in old if not d.sender or d.sender in senders.get(student, ())]
        if valid == old:
            continue
        theirs = [*valid, *(attempt.delivery for attempt in coming.get(student, ()))]
        copies = {(d.digest, d.upload_id) for d in old} - {(d.digest, d.upload_id) for d in theirs}
        delivered[student], folder = valid, course.submitted(student, assignment)
        if set_aside(folder, copies):
            notes.append(
                f"{student}: the work of their former group no longer counts for them. The copy is "
                f"in submitted/{student}/{SET_ASIDE}/."
            )
        if not folder.exists() and student not in coming:
            _remove_scores(course, gradebook, assignment, student)
    save_deliveries(gradebook.db, assignment, delivered)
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
