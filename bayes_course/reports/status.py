"""Where each assignment stands, and what to run next. Nothing here writes."""

import contextlib
import os
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path

from ..authoring.sources import unreleased_edits
from ..course import Course
from ..database import history
from ..gradebook.grades import (
    AWAITING_MANUAL,
    DROPPED,
    EXCUSED,
    GRADED,
    NO_SUBMISSION,
    NOT_GRADED,
    Standing,
    is_in_gradebook,
    standings,
)
from ..gradebook.records import Records
from ..grading.frozen import read_header
from ..listing import listing
from ..settings import check_settings

_SHOWN = 5
_TO_GRADE = "to grade"
_WORDS = {
    GRADED: "graded",
    AWAITING_MANUAL: "to mark",
    _TO_GRADE: "to grade",
    NOT_GRADED: "held back",
    NO_SUBMISSION: "with nothing handed in",
    EXCUSED: "excused",
    DROPPED: "dropped",
}


@dataclass
class Status:
    assignment: str
    state: str
    next: str
    details: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        rest = [*self.details, f"Next: {self.next}"]
        return [f"{self.assignment}: {self.state}", *(f"  {line}" for line in rest)]


def course_status(start: Path, wanted: tuple[str, ...]) -> list[Status]:
    """The course is not opened as for other commands, which may bring its files up to date."""
    course = Course.open(start)
    check_settings(course)
    names, url = course.assignments(wanted), course.directory.db_url
    is_missing = url.startswith("sqlite:///") and not os.path.exists(url.removeprefix("sqlite:///"))
    with contextlib.nullcontext() if is_missing else Records(course) as records:
        return [_status(course, records, name) for name in names]


def _status(course: Course, records: Records | None, name: str) -> Status:
    header = read_header(course.frozen(name))
    if records and is_in_gradebook(records, name):
        status = _progress(course, records, name)
    elif handed_in := len(course.students(name)):
        status = Status(name, f"{handed_in} to grade", f"bayes-course grade {name}")
    else:
        status = Status(name, "not released", f"bayes-course release {name}")
    if header and (edited := unreleased_edits(course, name, header)):
        shown = ", ".join(Path(path).name for path in edited[:_SHOWN])
        more = f" and {len(edited) - _SHOWN} more" if len(edited) > _SHOWN else ""
        status.details += [
            f"Edited since the release: {shown}{more}.",
            f"Grading ignores that until `bayes-course release {name}`.",
        ]
    return status


def _progress(course: Course, records: Records, name: str) -> Status:
    rows = standings(course, records, name)
    counts = Counter(_TO_GRADE if row.needs_grading else row.status for row in rows)
    if counts.keys() <= {NO_SUBMISSION, EXCUSED, DROPPED}:
        return Status(name, "released, nothing handed in", f"bayes-course collect {name} ZIP")
    state = ", ".join(f"{counts[key]} {words}" for key, words in _WORDS.items() if counts[key])
    held = [row for row in rows if row.status == NOT_GRADED and not row.needs_grading]
    details = listing("Held back", [f"{row.student_id}: {row.note}" for row in held], _SHOWN)
    if flagged := [row.student_id for row in rows if row.flags]:
        details.append(f"{len(flagged)} flagged: see `bayes-course report {name}`.")
    if counts[_TO_GRADE]:
        step = f"bayes-course grade {name}"
    elif counts[AWAITING_MANUAL]:
        step = f"bayes-course mark {name}"
    elif held:
        step = f"mend what is held back, or bayes-course adjust score {name} STUDENT POINTS -r WHY"
    elif _lacks_feedback(course, records, name, rows):
        step = f"bayes-course feedback {name}"
    else:
        step = f"bayes-course export {name} -o grades.csv, if you have not yet"
    return Status(name, state, step, details)


def _lacks_feedback(course: Course, records: Records, name: str, rows: list[Standing]) -> bool:
    """Whether a page is missing, or older than a logged change to that student's score."""
    times = history.last_changed(records.engine, name)
    changed = {student: time.replace(tzinfo=UTC).timestamp() for student, time in times.items()}
    before, _, after = str(course.feedback("{student}", name)).rpartition("{student}")
    for student in (row.student_id for row in rows if row.status == GRADED):
        page = f"{before}{student}{after}/feedback.html"
        if not os.path.exists(page) or os.path.getmtime(page) < changed.get(student, 0):
            return True
    return False
