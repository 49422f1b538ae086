"""From format 2, which is release 0.2.0.

It spread an attempt's record over several files, and a folder did not say which course it was.
"""

import contextlib
import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sql
from nbgrader.api import Gradebook

from ..course import EARLIER_ATTEMPTS, Course
from ..database.tables import OURS
from ..grading.handin import TIMESTAMP
from ..identity import fingerprint_of, read_stamp
from ..lms.downloads import canvas
from ..lms.systems import CANVAS, FOLDERS, MOODLE
from ..places import CONFIG, SEED, STAMP
from ..submissions.attempts import RECORD, Attempt, read_attempt
from ..submissions.deliveries import Delivery, deliveries, save_deliveries
from ..submissions.students import Students
from . import Changes, old_rows

_FORMGRADER = b"""
from bayes_course.formgrader import set_up_formgrader  # noqa: E402

set_up_formgrader()  # so that late penalties follow the marks that are entered there
"""
_RENAMED = {
    "bayes_course_result": {"glance": "file_stats"},
    "bayes_course_covered": {"laid": "override"},
    "bayes_course_collected": {"serial": "upload_id", "through": "sender"},
}
_STATEMENTS = (
    "DROP INDEX IF EXISTS bayes_course_stamp",
    "ALTER TABLE bayes_course_result ADD COLUMN redo VARCHAR(16)",
    "ALTER TABLE bayes_course_result ADD COLUMN handed_in TIMESTAMP",
    """UPDATE bayes_course_result SET handed_in = (
        SELECT timestamp FROM submitted_assignment JOIN assignment ON assignment.id = assignment_id
        WHERE assignment.name = bayes_course_result.assignment
        AND student_id = bayes_course_result.student)""",
    "UPDATE bayes_course_result SET redo = 'RETRY' WHERE version = ''",
    "UPDATE bayes_course_result SET redo = 'RELEASE' WHERE version = '-'",
    "UPDATE bayes_course_adjustment SET kind = 'score' WHERE kind IN ('total', 'exercise')",
    "UPDATE bayes_course_collected SET sender = '' WHERE sender IS NULL",
)


def changed_files(course: Course) -> Changes:
    root, is_migrated = course.root, old_rows(course, "SELECT * FROM bayes_course_format")
    changes = {} if is_migrated else _attempt_records(course)
    # `init` made a secret, and kept it out of git. A checkout of this project is nobody's course.
    ignored = (root / ".gitignore").read_bytes() if (root / ".gitignore").exists() else b""
    has_secret = SEED.encode() in ignored and not (root / "bayes_course").is_dir()
    seed = (root / SEED).read_bytes().strip() if (root / SEED).exists() else b""
    stamp = replace(read_stamp(root), has_secret=has_secret or bool(seed))
    stamp = replace(stamp, fingerprint=fingerprint_of(seed)) if seed.isdigit() else stamp
    changes[root / STAMP] = stamp.to_bytes()
    settings = (root / CONFIG).read_bytes() if (root / CONFIG).exists() else b""
    if b"bayes_course." in settings and b"set_up_formgrader" not in settings:
        changes[root / CONFIG] = settings.rstrip() + b"\n" + _FORMGRADER
    return changes


def _attempt_records(course: Course) -> Changes:
    # The LMS that each student's work came from. A file that came by email left that in place.
    systems: dict[tuple[str, str], str] = defaultdict(lambda: FOLDERS)
    for row in old_rows(course, "SELECT * FROM bayes_course_participant"):
        systems |= {(row.assignment, row.student): MOODLE} if row.number.isdigit() else {}
    collected = old_rows(course, "SELECT * FROM bayes_course_collected ORDER BY id")
    for row in sorted(collected, key=lambda row: row.system != FOLDERS):
        systems[row.assignment, row.student] = row.system
    changes: Changes = {}
    for name in course.assignments():
        for student in course.students(name):
            current = course.submitted(student, name)
            for folder in (current, *(current.parent / EARLIER_ATTEMPTS / current.name).glob("*/")):
                changes |= _attempt_record(folder, systems[name, student])
    return changes


def _attempt_record(folder: Path, system: str) -> Changes:
    found = read_attempt(folder)
    if found != Attempt(timestamp=found.timestamp, folder=folder):
        return {}  # it is in today's format, and only the folder's stamp was lost
    digest, time, upload_id = "", "", 0
    with contextlib.suppress(OSError, ValueError, TypeError):
        digest, time, upload_id = json.loads((folder / RECORD).read_bytes())
    mark, chosen = folder / "late.txt", list(folder.glob(".chosen*"))
    written = mark.read_text(errors="replace") if mark.is_file() else ""
    days = re.match(r"Days late: (\d+(?:\.\d+)?)\s*", written)
    on_time = False if system in (CANVAS, FOLDERS) else None
    attempt = Attempt(
        system=system if digest else "",
        digest=digest,
        lms_time=time,
        upload_id=upload_id,
        marked_late=True if mark.is_file() and not (days and days[0] == written) else on_time,
        days_late=float(days[1]) if days else None,
        chosen_by=[int(n) for file in chosen for n in re.findall(r"-by-(\d+)$", file.name)],
    )
    gone = [*chosen, mark] if mark.is_file() else chosen
    if found.timestamp and not (digest or gone):  # as from nbgrader's exchange: that says it all
        return {}
    return {folder / RECORD: attempt.record()} | dict.fromkeys(gone)


def change_gradebook(course: Course, gradebook: Gradebook) -> None:
    database = gradebook.db
    for table in _RENAMED.keys() & sql.inspect(database.connection()).get_table_names():
        for old, new in _RENAMED[table].items():
            database.execute(sql.text(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}"))
    OURS.create_all(database.connection())
    for statement in _STATEMENTS:
        database.execute(sql.text(statement))
    for name in course.assignments():
        _add_deliveries(course, gradebook, name)


def _add_deliveries(course: Course, gradebook: Gradebook, name: str) -> None:
    """For work that format 1 collected. It kept no note of the LMS, which feedback goes back to."""
    students, delivered = Students(gradebook.db, name), deliveries(gradebook.db, name)
    numbered = {student for number, student in students.participants.items() if number.isdigit()}
    for student in sorted(course.students(name) - delivered.keys()):
        attempt = read_attempt(course.submitted(student, name))
        user, reply = students[student].lms_id, ""
        is_canvas = user.isdigit() and attempt.upload_id
        if not attempt.digest or not (is_canvas or student in numbered):
            continue
        # It kept the id of the last Canvas attachment, but not which of the files that was.
        suffixes = {f.suffix.lower() for f in attempt.folder.glob("[!.]*") if f.name != TIMESTAMP}
        if is_canvas and suffixes in ({".zip"}, {".ipynb"}):
            reply = canvas.reply(student, user, attempt.upload_id, f"file{min(suffixes)}")
        system = CANVAS if is_canvas else MOODLE
        delivered[student] = [Delivery(system, attempt.digest, attempt.upload_id, reply, "")]
    save_deliveries(gradebook.db, name, delivered)
