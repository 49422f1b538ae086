"""Where each assignment stands, and what to run next. Nothing here writes."""

import contextlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ..authoring.sources import unreleased_edits
from ..course import Course
from ..exports.conflicted_copies import conflicted_copies
from ..gradebook.grades import second_looks
from ..gradebook.recording import counted
from ..gradebook.records import Records
from ..gradebook.syllabus import read_categories
from ..gradebook.work import Status
from ..grading.frozen import read_header
from ..listing import listing
from ..places import FROZEN
from ..submissions.groups import unlisted_groups
from .exposure import exposed_solutions
from .feedback_files import lacks_feedback

_SHOWN = 5
_TO_GRADE = "to grade"
_RECORD = "bayes-course record {} FILE --out-of POINTS"
_WORDS = {
    Status.GRADED: "graded",
    Status.AWAITING_MANUAL: "to mark",
    _TO_GRADE: "to grade",
    Status.NOT_GRADED: "held back",
    Status.NO_SUBMISSION: "with nothing handed in",
    Status.EXCUSED: "excused",
    Status.DROPPED: "dropped",
}


@dataclass
class AssignmentStatus:
    assignment: str
    state: str
    next: str
    details: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        rest = [*self.details, f"Next: {self.next}"]
        return [f"{self.assignment}: {self.state}", *(f"  {line}" for line in rest)]


def course_status(course: Course, wanted: tuple[str, ...]) -> list[str]:
    is_missing = course.gradebook_file and not course.gradebook_file.exists()
    with contextlib.nullcontext() if is_missing else Records(course) as records:
        names = records.names(wanted) if records else course.assignments(wanted)
        found = [_status(course, records, name) for name in names]
    awaited = (n for c in read_categories(course) for n in c.of if not wanted and n not in names)
    found += [
        AssignmentStatus(name, "in the syllabus, with no marks yet", _RECORD.format(name))
        for name in awaited
    ]
    return [
        *exposed_solutions(course),
        *filter(None, [conflicted_copies(course)]),
        *(s for each in found for s in each.lines()),
    ]


def _status(course: Course, records: Records | None, name: str) -> AssignmentStatus:
    header = read_header(course.frozen(name))
    if records and name in records.recorded:
        return _recorded(records, name)
    if records and records.has(name):
        status = _progress(records, name)
    elif handed_in := len(course.students(name)):
        status = AssignmentStatus(name, f"{handed_in} to grade", f"bayes-course grade {name}")
    else:
        status = AssignmentStatus(name, "not released", f"bayes-course release {name}")
    if not header and status.next.endswith(f"grade {name}") and course.is_released_by_us:
        status.next = (
            f"bring {FROZEN}/ from the folder that released it, or bayes-course release {name}"
        )
    if header and (edited := unreleased_edits(course, name, header)):
        shown = ", ".join(Path(path).name for path in edited[:_SHOWN])
        more = f" and {len(edited) - _SHOWN} more" if len(edited) > _SHOWN else ""
        status.details += [
            f"Edited since the release: {shown}{more}.",
            f"Grading ignores that until `bayes-course release {name}`.",
        ]
    return status


def _recorded(records: Records, name: str) -> AssignmentStatus:
    rows = records.grades(name)
    step = f"bayes-course export {name} -o grades.csv, if you have not yet"
    if held := [f"{row.student.id}: {row.note}" for row in rows if row.is_held]:
        step = _RECORD.format(name)
    return AssignmentStatus(name, counted(rows), step, listing("Held back", held, _SHOWN))


def _progress(records: Records, name: str) -> AssignmentStatus:
    rows = records.grades(name)
    counts = Counter(_TO_GRADE if row.needs_grading else row.status for row in rows)
    if counts.keys() <= {Status.NO_SUBMISSION, Status.EXCUSED, Status.DROPPED}:
        return AssignmentStatus(
            name, "released, nothing handed in", f"bayes-course collect {name} ZIP"
        )
    state = ", ".join(f"{counts[key]} {words}" for key, words in _WORDS.items() if counts[key])
    held = [row for row in rows if row.is_held]
    details = listing("Held back", [f"{row.student.id}: {row.note}" for row in held], _SHOWN)
    details += listing("To look at again", second_looks(rows), _SHOWN)
    if groups := unlisted_groups(records.db, name, records.students):
        names = ", ".join(list(groups.values())[:_SHOWN])
        details.append(f"These seem to be groups, so collect again with --groups: {names}.")
    if flagged := [row.student.id for row in rows if row.flags]:
        details.append(f"{len(flagged)} flagged: see `bayes-course report {name}`.")
    if counts[_TO_GRADE]:
        step = f"bayes-course grade {name}"
    elif any(row.assignment.written.intersection(row.pending) for row in rows):
        step = f"bayes-course mark {name}"
    elif counts[Status.AWAITING_MANUAL]:
        step = "settle the scores to look at again, as above"
    elif held:
        step = f"mend what is held back, or bayes-course adjust score {name} STUDENT POINTS -r WHY"
    elif lacks_feedback(records, name):
        step = f"bayes-course feedback {name}"
    else:
        step = f"bayes-course export {name} -o grades.csv, if you have not yet"
    return AssignmentStatus(name, state, step, details)
