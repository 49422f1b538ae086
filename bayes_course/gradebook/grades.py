"""Where each student stands on an assignment. Export, feedback and report all start here."""

from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sql
from nbgrader import api

from ..course import CHOSEN, Course
from ..database.queries import EARNED, POINTS, SUBMITTED_NOTEBOOKS
from ..errors import CourseError
from ..grading.results import Summary
from .adjustments import Adjustment, Kind, in_force, recorded
from .dates import read_dates
from .deadlines import lateness
from .freshness import Outdated, freshness
from .records import Records

GRADED = "graded"
AWAITING_MANUAL = "awaiting_manual"
NOT_GRADED = "not_graded"
NO_SUBMISSION = "no_submission"
EXCUSED = "excused"
DROPPED = "dropped"

_STUDENTS = sql.text("SELECT id, last_name, first_name, email, lms_user_id FROM student")
_CELLS = sql.text("""
    SELECT notebook.name || '/' || base_cell.name, max_score FROM assignment
    JOIN notebook ON notebook.assignment_id = assignment.id
    JOIN base_cell ON base_cell.notebook_id = notebook.id
    JOIN (SELECT id, max_score FROM grade_cells UNION ALL SELECT id, max_score FROM task_cells)
        AS scored ON scored.id = base_cell.id
    WHERE assignment.name = :name""")
# In groups of one student, the rows come in the order of an index, and need no sorting.
_TOTALS = sql.text(f"""
    SELECT student_id, SUM({EARNED}),
        MAX(CASE WHEN needs_manual_grade THEN 1 WHEN manual_score IS NULL THEN 0
            WHEN manual_score > 1e-9 + {POINTS} THEN 1 ELSE 0 END),
        COUNT(COALESCE(manual_score, auto_score))
    FROM {SUBMITTED_NOTEBOOKS} JOIN grade ON grade.notebook_id = submitted_notebook.id
    WHERE assignment.name = :name GROUP BY student_id""")
_PENALTIES = sql.text(f"""
    SELECT student_id, SUM(late_submission_penalty) FROM {SUBMITTED_NOTEBOOKS}
    WHERE assignment.name = :name AND late_submission_penalty IS NOT NULL
        AND EXISTS (SELECT 1 FROM grade WHERE grade.notebook_id = submitted_notebook.id)
    GROUP BY student_id""")


@dataclass(frozen=True)
class Standing:
    """`score` is after any late penalty, and None unless the work was graded.

    `adjustments` are those that made it what it is, and `notes` has a sentence for each. It
    `needs_grading` if `grade` would take it further.
    """

    student_id: str
    last_name: str
    first_name: str
    email: str
    lms_user_id: str
    assignment: str
    status: str
    score: float | None
    max_score: float
    notes: list[str]
    flags: list[str]
    adjustments: list[Adjustment] = field(default_factory=list)
    needs_grading: bool = False

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.student_id

    @property
    def note(self) -> str:
        return " ".join(self.notes)

    @property
    def overridden(self) -> bool:
        """Whether the instructor set the whole score, which is then no sum of the exercises'."""
        return any(adjustment.kind == Kind.TOTAL for adjustment in self.adjustments)


def standings(course: Course, records: Records, assignment: str) -> list[Standing]:
    """One for each student in the course. A score that may be out of date is withheld."""
    facts = Facts(course, records, assignment)
    return [facts.standing(student) for student in facts.students]


def handed_in_assignments(course: Course, records: Records) -> list[str]:
    """What a command works on when no assignment is named."""
    database = records.gradebook.db
    with_scores = sql.select(api.Assignment.name).where(api.Assignment.submissions.any())
    graded = {*database.scalars(with_scores), *(each.assignment for each in recorded(database))}
    names = [name for name in course.assignments() if name in graded or course.students(name)]
    if not names:
        raise CourseError("Nothing has been handed in yet. Start with `bayes-course collect`.")
    return names


def is_in_gradebook(records: Records, assignment: str) -> bool:
    query = sql.select(api.Assignment.id).filter_by(name=assignment)
    return records.gradebook.db.scalar(query) is not None


class _Total(NamedTuple):
    """Of one student's grades in nbgrader's tables."""

    score: float = 0
    pending: bool = False
    scored: bool = False


@dataclass(frozen=True)
class _Finding:
    status: str
    notes: list[str]
    score: float | None = None
    adjustments: list[Adjustment] = field(default_factory=list)
    needs_grading: bool = False


class Facts:
    """All that bears on an assignment's standings, read once for the whole class."""

    def __init__(self, course: Course, records: Records, assignment: str) -> None:
        if not is_in_gradebook(records, assignment):
            run = f"bayes-course {'grade' if course.frozen(assignment).exists() else 'release'}"
            raise CourseError(f"{assignment} is not in the gradebook. Run `{run}`.")
        self.course, self.assignment = course, assignment
        self.handed_in = set(course.students(assignment))
        self.late = lateness(course, records.gradebook, assignment)
        self.extensions = read_dates(course, records.gradebook, assignment).lms_extensions()
        self.stale = freshness(course, records, assignment).outdated
        self.summaries = records.summaries(assignment)
        named = {"name": assignment}
        with records.engine.connect() as connection:
            self.people = {row[0]: row[1:] for row in connection.execute(_STUDENTS)}
            self.totals = {r[0]: _Total(*r[1:]) for r in connection.execute(_TOTALS, named)}
            self.penalties = {row[0]: row[1] for row in connection.execute(_PENALTIES, named)}
            self.points = {row[0]: row[1] for row in connection.execute(_CELLS, named)}
            self.adjustments = recorded(connection, assignment)
        self.scored = records.scored_students(assignment)
        self.maximum = round(float(sum(self.points.values())), 10)
        self.students = sorted(self.people.keys() | self.handed_in)

    def standing(self, student: str) -> Standing:
        adjustments = in_force(self.adjustments, student)
        found = (
            self._decided(adjustments)
            or self._without_score(student, adjustments)
            or self._earned(student, adjustments)
        )
        last, first, email, lms_id = (value or "" for value in self.people.get(student, [""] * 4))
        return Standing(
            student_id=student,
            last_name=last,
            first_name=first,
            email=email,
            lms_user_id=lms_id,
            assignment=self.assignment,
            status=found.status,
            score=found.score,
            max_score=self.maximum,
            notes=[*found.notes, *(adjustment.note for adjustment in found.adjustments)],
            flags=self.summaries[student].flags if student in self.summaries else [],
            adjustments=found.adjustments,
            needs_grading=found.needs_grading,
        )

    def _decided(self, adjustments: dict[str, Adjustment]) -> _Finding | None:
        """What the instructor has settled, whatever was handed in."""
        decision = adjustments.get(Kind.DROP) or adjustments.get(Kind.TOTAL)
        if decision is None:
            return None
        if decision.kind == Kind.DROP:
            return _Finding(DROPPED, [], None, [decision])
        if decision.kind == Kind.EXCUSE:
            return _Finding(EXCUSED, [], None, [decision])
        if decision.out_of != self.maximum:
            why = (
                f"The score was set to {decision.value:g} of {decision.out_of:g}, and the maximum "
                f"is now {self.maximum:g}. Set it again with `bayes-course adjust score`."
            )
            return _Finding(NOT_GRADED, [why])
        return _Finding(GRADED, [], decision.value, [decision])

    def _without_score(self, student: str, adjustments: dict[str, Adjustment]) -> _Finding | None:
        """Why the student has no score that can be trusted, if that is so."""
        summary = self._summary(student)
        if student not in self.handed_in and not (summary and summary.graded):
            return _Finding(NO_SUBMISSION, ["Nothing was handed in."])
        if summary is None:
            why = "Not graded yet. Run `bayes-course grade`."
            return _Finding(NOT_GRADED, [why], needs_grading=True)
        if Kind.ATTEMPT in adjustments and self._lacks_chosen_attempt(student):
            why = "The chosen attempt is no longer in submitted/. Choose again, or undo that."
            return _Finding(NOT_GRADED, [why])
        if not summary.graded:
            return _Finding(NOT_GRADED, summary.notes, needs_grading=self._has_changed(student))
        if self.stale.get(student) == Outdated.GONE:
            why = (
                f"Since it was graded, {Outdated.GONE}. Put it back, or use `bayes-course adjust`."
            )
            return _Finding(NOT_GRADED, [why])
        if student in self.summaries and student in self.stale:
            why = f"Since it was graded, {self.stale[student]}. Run `bayes-course grade`."
            return _Finding(NOT_GRADED, [why], needs_grading=True)
        if student in self.summaries and student not in self.scored:
            return _Finding(NO_SUBMISSION, ["The hand-in and its scores have been removed."])
        if student in self.late and self.late[student].unknown:
            return _Finding(NOT_GRADED, [self.late[student].unknown])
        return None

    def _earned(self, student: str, adjustments: dict[str, Adjustment]) -> _Finding:
        total, penalty = self.totals.get(student, _Total()), self.penalties.get(student, 0)
        notes = list(self.summaries[student].notes) if student in self.summaries else []
        if student not in self.handed_in:
            notes.append("The hand-in is no longer in submitted/.")
        if student in self.extensions:
            notes.append(self.extensions[student])
        if student in self.late:
            off = f": {penalty:g} points off" if penalty else ""
            notes.append(f"{self.late[student]}{off}.")
        # A later release may have removed an exercise that was adjusted.
        bearing = [a for a in adjustments.values() if not a.cell or a.subject in self.points]
        score = round(max(0.0, total.score - penalty), 4)
        return _Finding(AWAITING_MANUAL if total.pending else GRADED, notes, score, bearing)

    def _summary(self, student: str) -> Summary | None:
        if student in self.summaries:
            return self.summaries[student]
        is_scored = student in self.totals and self.totals[student].scored
        if is_scored and self.course.is_autograded(student, self.assignment):
            return Summary(True, [])  # plain nbgrader leaves scores, but no record of ours
        return None

    def _has_changed(self, student: str) -> bool:
        """A hand-in that was held for want of a module is always tried again, but is still held."""
        return self.stale.get(student, Outdated.NEW) != Outdated.NEW

    def _lacks_chosen_attempt(self, student: str) -> bool:
        counted = self.course.attempts(student, self.assignment)[0]
        return student in self.handed_in and not (counted / CHOSEN).exists()
