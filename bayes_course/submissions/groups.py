"""Who works with whom. When that is corrected, a former group's work stops counting."""

import contextlib
import json
import shutil
from collections import defaultdict

from nbgrader.api import Gradebook, MissingEntry
from sqlalchemy.orm import Session

from ..course import SET_ASIDE, Course
from ..database import history
from ..database.tables import GROUPS, RESULTS, replace_rows, rows_of
from ..grading.results import Summary
from ..lms.downloads import canvas
from ..lms.people import LIKE_A_GROUP
from ..lms.systems import CANVAS
from .deliveries import Deliveries, deliveries
from .incoming import Incoming
from .storing import set_aside
from .students import Students

# Each group's members, by its name. A student who works alone is in none.
Groups = dict[str, list[str]]


def members_of(group_of: dict[str, str]) -> Groups:
    """From the name of each student's group, which is empty if they have none."""
    members = defaultdict(list)
    for student, name in sorted(group_of.items()):
        if name:
            members[name].append(student)
    return dict(members)


def groups(database: Session, assignment: str) -> Groups:
    return members_of(group_of(database, assignment))


def group_of(database: Session, assignment: str) -> dict[str, str]:
    """By student, the name of their group."""
    return {row.student: row.name for row in rows_of(database, GROUPS, assignment=assignment)}


def save_groups(database: Session, assignment: str, members: Groups) -> None:
    rows = [{"student": student, "name": name} for name in members for student in members[name]]
    replace_rows(database, GROUPS, rows, assignment=assignment)


def withdraw_copies(
    course: Course,
    gradebook: Gradebook,
    assignment: str,
    delivered: Deliveries,
    coming: dict[str, list[Incoming]],
) -> list[str]:
    """`coming` are the attempts about to be stored. Returns what to tell the instructor."""
    teams = groups(gradebook.db, assignment)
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
            _withhold_scores(course, gradebook, assignment, student)
    return notes


def _withhold_scores(course: Course, gradebook: Gradebook, assignment: str, student: str) -> None:
    """The marks stay, since it may be this groups file that is mistaken and the work come back."""
    for made in (course.autograded, course.feedback):
        shutil.rmtree(made(student, assignment), ignore_errors=True)
    why = "the work was their former group's"
    result = RESULTS.update().filter_by(assignment=assignment, student=student)
    summary = json.dumps(vars(Summary(False, [f"{why.capitalize()}."])))
    gradebook.db.execute(result, {"summary": summary, "handin": "", "file_stats": ""})
    with contextlib.suppress(MissingEntry):
        submission = gradebook.find_submission(assignment, student)
        score = round(submission.score - submission.late_submission_penalty, 4)
        history.log(gradebook.db, [history.Change(assignment, student, "", score, None, why)])


def unlisted_groups(database: Session, assignment: str, students: Students) -> dict[str, str]:
    """By student, the name on a Canvas upload that seems to be of a group which we were not given.

    Canvas gives a group's name with the id of one member.
    """
    sent_as = {
        student: each.reply.partition("_")[0]
        for student, delivered in deliveries(database, assignment).items()
        for each in sorted(delivered, key=lambda each: each.upload_id)
        if each.system == CANVAS and each.reply
    }
    own = {s: {canvas.letters(name) for name in students[s].spellings()} for s in sent_as}
    misnamed = {s for s, name in sent_as.items() if own[s] and name not in own[s]}
    senders = {s for s, name in sent_as.items() if LIKE_A_GROUP.match(name)}
    senders |= misnamed if 2 * len(misnamed) > len(sent_as) else set()
    return {s: sent_as[s] for s in sorted(senders - group_of(database, assignment).keys())}
