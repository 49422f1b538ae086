"""Making an exception, and undoing one. Everything that can be refused comes first."""

import difflib
import os
from dataclasses import asdict, replace

import sqlalchemy as sql

from ..database import history
from ..database.tables import ADJUSTMENTS
from ..errors import CourseError
from ..submissions.attempts import choose
from ..times import utc_now
from .adjustments import ALL, Adjustment, AttemptChoice, Excuse, Score, Settle, in_force
from .reading import recorded_adjustments
from .records import Records

MOST_REASON_CHARACTERS = 500


def adjust(records: Records, asked: Adjustment) -> list[str]:
    """`asked` has the names as they were typed. Returns what to tell the instructor."""
    adjustment = _resolved(records, asked)
    name, student = adjustment.assignment, adjustment.student
    if name and student:
        adjustment.check(records.work(name)[student])
    number = _next_number(records)
    if isinstance(adjustment, AttemptChoice):
        choose(records.work(name)[student].attempts, int(adjustment.value), number)
    else:
        _require_new(records, adjustment)
    add(records, adjustment)
    records.db.commit()
    return [
        f"Adjustment {number}: {adjustment}",
        *_outcome(records, adjustment),
        f"To take it back: bayes-course adjust undo {number}",
    ]


def add(records: Records, adjustment: Adjustment) -> None:
    """One that has been checked. The caller commits."""
    adjustment = replace(adjustment, id=_next_number(records), time=utc_now())
    row = asdict(adjustment) | {"kind": adjustment.kind(), "undone": False}
    _record(records, adjustment, ADJUSTMENTS.insert().values(row), "adjustment")


def _next_number(records: Records) -> int:
    return (records.db.scalar(sql.select(sql.func.max(ADJUSTMENTS.c.id))) or 0) + 1


def undo(records: Records, number: int) -> list[str]:
    adjustment = next((a for a in recorded_adjustments(records.db) if a.id == number), None)
    if adjustment is None:
        raise CourseError(f"There is no adjustment {number}. See `bayes-course adjust list`.")
    # The row stays, so that its number is never given to another.
    undoing = ADJUSTMENTS.update().filter_by(id=number).values(undone=True)
    _record(records, adjustment, undoing, "undid adjustment")
    records.db.commit()
    return [f"Undid {number}: {adjustment}", *_outcome(records, adjustment)]


def adjustment_lines(records: Records, name: str | None) -> list[str]:
    made, lines = recorded_adjustments(records.db), []
    for each in (a for a in made if not name or a.assignment in (name, ALL)):
        holds = each in in_force(made, each.assignment, each.student)
        replaced = "" if holds else " (A later one replaces it.)"
        lines.append(f"{each.id:3}  {each.time:%Y-%m-%d}  {each}{replaced}")
    return lines or ["There are no adjustments."]


def attempt_lines(records: Records, assignment: str, typed: str) -> list[str]:
    """A student's attempts, numbered from the oldest."""
    (name,) = records.course.assignments([assignment])
    work, lines = records.work(name)[records.students.find(typed)], []
    if not work.attempts:
        raise CourseError(f"{work.student.id} has handed in nothing for {name}.")
    for number, attempt in enumerate(reversed(work.attempts), 1):
        late = ", marked late" if attempt.marked_late else ""
        late = late if attempt.days_late is None else f", days late: {attempt.days_late:g}"
        where = os.path.relpath(attempt.folder, records.course.root)
        counts = "  (counts)" if attempt in work.counted[:1] else ""
        lines.append(f"{number}  {attempt.timestamp[:40] or 'no time'}{late}  {where}{counts}")
    return lines


def _resolved(records: Records, asked: Adjustment) -> Adjustment:
    adjustment = replace(asked, reason=" ".join(asked.reason.split()))
    if not 0 < len(adjustment.reason) <= MOST_REASON_CHARACTERS:
        raise CourseError(f"Give a --reason of 1 to {MOST_REASON_CHARACTERS} characters.")
    if "student" in asked.arguments:
        adjustment = replace(adjustment, student=records.students.find(asked.student))
    if "assignment" not in asked.arguments:
        return adjustment
    name = records.name(asked.assignment)
    records.require(name)
    if name in records.recorded and (asked.exercise or not isinstance(asked, Score | Excuse)):
        raise CourseError(
            f"{name} was marked elsewhere, so it takes only a whole score or an excuse."
        )
    adjustment = replace(adjustment, assignment=name)
    if asked.exercise or "exercise" in asked.arguments.split():
        return _with_cell(records, adjustment)
    if not adjustment.student:
        return adjustment
    most = records.work(name)[adjustment.student].assignment.max_score
    return replace(adjustment, out_of=most)


def _with_cell(records: Records, adjustment: Adjustment) -> Adjustment:
    name, typed = adjustment.assignment, adjustment.exercise
    release = records.course.frozen_release(name)
    if release is None:
        raise CourseError(f"{name} has no frozen release. Run `bayes-course grade {name}` first.")
    if isinstance(adjustment, Settle) and typed in (t.name for t in release.templates):
        return replace(adjustment, notebook=typed)
    exercises = [
        replace(
            adjustment, exercise=p.exercise or p.id, notebook=t.name, cell=p.id, out_of=p.points
        )
        for t in release.templates
        for p in t.lesson.parts
        if p.points is not None
    ]
    fitting = [e for e in exercises if typed in (e.exercise, e.cell, e.key)]
    if len(fitting) > 1:
        raise CourseError(f"{typed} could be {' or '.join(e.key for e in fitting)}. Say which.")
    if not fitting:
        known = [each.exercise for each in exercises]
        near = difflib.get_close_matches(typed, known, 1)
        advice = f"Did you mean {near[0]}?" if near else f"It has: {', '.join(known)}."
        raise CourseError(f"{name} has no exercise {typed!r}. {advice}")
    return fitting[0]


def _require_new(records: Records, adjustment: Adjustment) -> None:
    """A command that is repeated by mistake must not take two undos."""
    made = recorded_adjustments(records.db)
    for earlier in in_force(made, adjustment.assignment, adjustment.student):
        if replace(earlier, id=0, time=None) == adjustment:
            raise CourseError(f"That is adjustment {earlier.id} already.")


def _record(records: Records, adjustment: Adjustment, write: sql.Executable, verb: str) -> None:
    """Make the change, and log it with what it did to the student's scores."""
    student, reason = adjustment.student, f"{verb} {adjustment.id}. {adjustment.note}"
    names = [adjustment.assignment] if adjustment.assignment else records.names()

    def scores() -> dict[str, float | None]:
        everyone = {name: records.work(name) for name in filter(records.has, names)}
        return {
            n: records.grade(n, student).score if student in everyone[n] else None for n in everyone
        }

    before = scores()
    records.db.execute(write)
    records.forget()
    changes = [
        history.Change(n, student, "", before[n], now, reason) for n, now in scores().items()
    ]
    history.log(records.db, changes, even_if_equal=True)


def _outcome(records: Records, adjustment: Adjustment) -> list[str]:
    name, student = adjustment.assignment, adjustment.student
    if isinstance(adjustment, Settle):
        return [f"Still held back: {sum(grade.is_held for grade in records.grades(name))}."]
    if not name or student not in records.work(name):
        return []
    grade = records.grade(name, student)
    if grade.score is not None:
        return [f"{student} now has {grade.score:g} of {grade.assignment.max_score:g}."]
    if grade.needs_grading:
        return [f"Now run `bayes-course grade {name}`."]
    return [] if grade.adjustments else [f"There is still no score. {grade.note}"]
