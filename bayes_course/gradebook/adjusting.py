"""Making an exception, and undoing one. Everything that can be refused comes first."""

import difflib
import math
import os
from dataclasses import replace

from ..course import CHOSEN, Course
from ..database import history
from ..errors import CourseError
from ..grading import frozen
from ..grading.handin import LATE_MARK, TIMESTAMP
from . import adjustments
from .adjustments import ALL, Adjustment, Kind
from .deadlines import apply_deadlines
from .grades import Facts, is_in_gradebook
from .names import read_names
from .records import Records
from .score_overrides import cover

MOST_REASON_CHARACTERS = 500
MOST_DAYS = 1000


def adjust(course: Course, records: Records, asked: Adjustment) -> list[str]:
    """`asked` has the names as they were typed. Returns what to tell the instructor."""
    database = records.gradebook.db
    adjustment = _checked(course, records, asked)
    _require_new(records, adjustment)
    affected = _facts(course, records, adjustment)
    adjustment = adjustments.add(database, adjustment)
    _carry_out(course, records, affected, adjustment)
    return [
        f"Adjustment {adjustment.id}: {adjustment}",
        *_consequences(course, records, adjustment),
        f"To take it back: bayes-course adjust undo {adjustment.id}",
    ]


def undo(course: Course, records: Records, number: int) -> list[str]:
    database = records.gradebook.db
    adjustment = next((a for a in adjustments.recorded(database) if a.id == number), None)
    if adjustment is None:
        raise CourseError(f"There is no adjustment {number}. See `bayes-course adjust list`.")
    affected = _facts(course, records, adjustment)
    adjustments.remove(database, adjustment)
    _carry_out(course, records, affected, adjustment, is_undone=True)
    lines = [f"Undid {number}: {adjustment}"]
    if adjustment.kind == Kind.ATTEMPT:
        lines += _consequences(course, records, adjustment)
    return lines


def attempt_lines(course: Course, records: Records, assignment: str, typed: str) -> list[str]:
    """A student's attempts, numbered from the oldest."""
    (name,) = course.assignments([assignment])
    student = read_names(course, records.gradebook).find(typed)
    if not course.submitted(student, name).is_dir():
        raise CourseError(f"{student} has handed in nothing for {name}.")
    lines, counted = [], course.attempts(student, name)[0]
    for number, folder in enumerate(reversed(course.all_attempts(student, name)), 1):
        stamp = folder / TIMESTAMP
        time = stamp.read_text(errors="replace").strip()[:40] if stamp.is_file() else "no time"
        late = ", marked late" if (folder / LATE_MARK).exists() else ""
        where = os.path.relpath(folder, course.root)
        lines.append(f"{number}  {time}{late}  {where}{'  (counts)' if folder == counted else ''}")
    return lines


def _checked(course: Course, records: Records, asked: Adjustment) -> Adjustment:
    adjustment = replace(asked, reason=" ".join(asked.reason.split()))
    if not 0 < len(adjustment.reason) <= MOST_REASON_CHARACTERS:
        raise CourseError(f"Give a --reason of 1 to {MOST_REASON_CHARACTERS} characters.")
    if asked.kind != Kind.VOID:
        student = read_names(course, records.gradebook).find(asked.student)
        adjustment = replace(adjustment, student=student)
    if asked.kind == Kind.DROP:
        return adjustment
    (name,) = course.assignments([asked.assignment])
    adjustment, facts = replace(adjustment, assignment=name), Facts(course, records, name)
    if asked.kind in (Kind.VOID, Kind.EXERCISE):
        adjustment = _with_cell(course, adjustment)
    if asked.kind == Kind.TOTAL:
        adjustment = replace(adjustment, out_of=facts.maximum)
    _require_work(facts, adjustment)
    _require_in_range(course, adjustment)
    return adjustment


def _with_cell(course: Course, adjustment: Adjustment) -> Adjustment:
    name, typed = adjustment.assignment, adjustment.exercise
    if not course.frozen(name).exists():
        raise CourseError(f"{name} has no frozen release. Run `bayes-course grade {name}` first.")
    exercises = [
        replace(
            adjustment, exercise=p.exercise or p.id, notebook=t.name, cell=p.id, out_of=p.points
        )
        for t in frozen.load(course.frozen(name).read_bytes()).templates
        for p in t.lesson.parts
        if p.points is not None
    ]
    fitting = [e for e in exercises if typed in (e.exercise, e.cell, e.subject)]
    if len(fitting) > 1:
        raise CourseError(f"{typed} could be {' or '.join(e.subject for e in fitting)}. Say which.")
    if not fitting:
        known = [each.exercise for each in exercises]
        near = difflib.get_close_matches(typed, known, 1)
        advice = f"Did you mean {near[0]}?" if near else f"It has: {', '.join(known)}."
        raise CourseError(f"{name} has no exercise {typed!r}. {advice}")
    return fitting[0]


def _require_work(facts: Facts, adjustment: Adjustment) -> None:
    student, name = adjustment.student, adjustment.assignment
    if adjustment.kind == Kind.EXERCISE and student not in facts.scored:
        raise CourseError(
            f"{student} has no graded work for {name}. To set the whole score, drop --exercise."
        )
    has_work = student in facts.handed_in or student in facts.scored
    if adjustment.kind in (Kind.LATE, Kind.ATTEMPT) and not has_work:
        raise CourseError(f"{student} has handed in nothing for {name}.")


def _require_in_range(course: Course, adjustment: Adjustment) -> None:
    least, most, what = 0, adjustment.out_of, "The points"
    if adjustment.kind == Kind.LATE:
        most, what = MOST_DAYS, "The days"
    if adjustment.kind == Kind.ATTEMPT:
        folders = course.all_attempts(adjustment.student, adjustment.assignment)
        least, most, what = 1, sum(folder.is_dir() for folder in folders), "The attempt"
    if not (math.isfinite(adjustment.value) and least <= adjustment.value <= most):
        raise CourseError(f"{what} must be from {least} to {most:g}, not {adjustment.value:g}.")


def _require_new(records: Records, adjustment: Adjustment) -> None:
    """A command that is repeated by mistake must not take two undos."""
    others = adjustments.recorded(records.gradebook.db, adjustment.assignment)
    latest = adjustments.in_force(others, adjustment.student).get(adjustment.subject)
    # The same number may stand for another attempt, once an older download has been collected.
    if latest and latest.kind != Kind.ATTEMPT and replace(latest, id=None, time=None) == adjustment:
        raise CourseError(f"That is adjustment {latest.id} already.")


def _facts(course: Course, records: Records, adjustment: Adjustment) -> list[Facts]:
    names = course.assignments() if adjustment.assignment == ALL else [adjustment.assignment]
    names = [name for name in names if is_in_gradebook(records, name)]
    for name in names:
        apply_deadlines(course, records.gradebook, name)
    return [Facts(course, records, name) for name in names]


def _carry_out(
    course: Course,
    records: Records,
    affected: list[Facts],
    adjustment: Adjustment,
    is_undone: bool = False,
) -> None:
    """`affected` was read before the adjustment was added or removed."""
    database, student = records.gradebook.db, adjustment.student
    reason = f"{'undid ' if is_undone else ''}adjustment {adjustment.id}. {adjustment.note}"
    for facts in affected:
        before = after = None
        if adjustment.kind in (Kind.TOTAL, Kind.EXCUSE, Kind.DROP):
            before = facts.standing(student).score
            facts.adjustments = adjustments.recorded(database, facts.assignment)
            after = facts.standing(student).score
        change = history.Change(facts.assignment, student, "", before, after, reason)
        history.log_decisions(database, [change])
    if adjustment.cell:
        cover(database, adjustment.assignment, student, adjustment if is_undone else None)
    if adjustment.kind == Kind.ATTEMPT:
        _mark_attempt(course, records, adjustment, is_undone)
    database.commit()
    for facts in affected:
        apply_deadlines(course, records.gradebook, facts.assignment)


def _mark_attempt(course: Course, records: Records, changed: Adjustment, is_undone: bool) -> None:
    """Mark the folder of the choice that now holds, and no other."""
    folders = course.all_attempts(changed.student, changed.assignment)
    # Numbers shift when an older download is collected, so a folder remembers who chose it.
    if not is_undone:
        (folders[-int(changed.value)] / f"{CHOSEN}-by-{changed.id}").touch()
    others = adjustments.recorded(records.gradebook.db, changed.assignment)
    choice = adjustments.in_force(others, changed.student).get(Kind.ATTEMPT)
    for folder in folders:
        if is_undone:
            (folder / f"{CHOSEN}-by-{changed.id}").unlink(missing_ok=True)
        if choice and (folder / f"{CHOSEN}-by-{choice.id}").exists():
            (folder / CHOSEN).touch()
        else:
            (folder / CHOSEN).unlink(missing_ok=True)


def _consequences(course: Course, records: Records, adjustment: Adjustment) -> list[str]:
    name = adjustment.assignment
    if adjustment.kind == Kind.DROP:
        return ["Their work is kept. They get no score in any export, and no feedback."]
    facts = Facts(course, records, name)
    if adjustment.kind == Kind.VOID:
        return [f"The maximum stays {facts.maximum:g}. Work that is graded later gets them too."]
    standing = facts.standing(adjustment.student)
    if standing.score is not None:
        return [f"{standing.student_id} now has {standing.score:g} of {standing.max_score:g}."]
    if standing.needs_grading:
        return [f"Now run `bayes-course grade {name}`."]
    return [] if adjustment.kind == Kind.EXCUSE else [f"There is still no score. {standing.note}"]
