"""The one function that derives a grade. It reads nothing and writes nothing."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, timedelta

from .deadlines import Lateness, LateRules, is_late_for_nothing, lateness
from .work import RECORDED, Grade, Status, Work

_RUN_GRADE = "Run `bayes-course grade`."


def grade(term: Mapping[str, Work], name: str, policy: LateRules) -> Grade:
    """One student's grade for one assignment. `term` has their work on each assignment."""
    amended = {each: _amended(work) for each, work in term.items()}
    work = amended[name]
    if work.assignment.is_recorded:
        result = _recorded(work)
    else:
        late = lateness(amended, name, policy)
        result = _withheld(work, late, policy) or _earned(work, late)
    for adjustment in sorted(work.adjustments, key=lambda adjustment: adjustment.rank):
        result = adjustment.overrule(result)
    return result


def _amended(work: Work) -> Work:
    for adjustment in work.adjustments:
        work = adjustment.amend(work)
    return work


def _recorded(work: Work) -> Grade:
    """A student whom no sheet has mentioned may not have been marked yet, so that is no 0."""
    if work.scores is None and not work.student.is_anonymous:
        advice = "Give a score, `absent` or `excused` with `bayes-course record`."
        return Grade(work, Lateness(0), Status.NOT_GRADED, None, ["No mark is recorded."], advice)
    if not work.scores or work.scores[RECORDED].score is None:
        return Grade(work, Lateness(0), Status.NO_SUBMISSION, None, ["Absent."])
    return Grade(work, Lateness(0), Status.GRADED, work.scores[RECORDED].earned)


def _withheld(work: Work, late: Lateness, policy: LateRules) -> Grade | None:
    """Why there is no score that can be trusted, if that is so."""

    def held(why: str, advice: str = "") -> Grade:
        return Grade(work, late, Status.NOT_GRADED, None, [why], advice)

    def to_grade(why: str) -> Grade:
        if work.skipped_by:
            advice = f"{work.skipped_by} leaves them out. Change it, or use `bayes-course adjust`."
            return held(why, advice)
        return replace(held(why, _RUN_GRADE), needs_grading=True)

    summary, stale = work.summary, f"Since it was graded, {work.outdated}"
    if not work.is_handed_in:
        return Grade(work, late, Status.NO_SUBMISSION, None, ["Nothing was handed in."])
    if work.attempts and not work.counted:
        return held("The chosen attempt is no longer in submitted/.", "Choose again, or undo that.")
    if summary is None:
        return to_grade("Not graded yet.")
    if not summary.graded:
        if work.is_stale:
            return to_grade(f"It could not be graded, and since then {work.outdated}.")
        why, remedies = _split(summary.notes)
        return held(why, f"{remedies} {_other_attempts(work)}".strip())
    if work.is_stale and not work.attempts:
        why = f"{stale}, and the hand-in is no longer in submitted/."
        return held(why, "Put it back, or use `bayes-course adjust`.")
    if work.is_stale and work.inputs:
        return to_grade(f"{stale}.")
    if doubts := work.doubts:
        name, cell = work.assignment.name, next(iter(doubts))
        why, remedies = _split(doubts.values())
        advice = (
            f"Decide with `bayes-course adjust score {name} {work.student.id} POINTS -e {cell} "
            f"-r WHY`, or for the whole class with `bayes-course adjust settle {name} PERCENT "
            "-r WHY`."
        )
        return held(why, f"{remedies} {advice}".strip())
    is_charged = any(late.penalties.values()) or (late.slip and late.slip.left)
    if is_charged and is_late_for_nothing(work, policy.grace):
        why = "The latest attempt is late, but has no new work in its notebooks."
        return held(why, _other_attempts(work))
    return held(f"{late.doubt}.", late.advice) if late.advice else None


def _other_attempts(work: Work) -> str:
    if len(work.attempts) < 2:
        return ""
    return (
        f"There are {len(work.attempts)} attempts: `bayes-course adjust attempt "
        f"{work.assignment.name} {work.student.id}` lists them, and with `NUMBER -r WHY` makes one "
        "count, with its own time."
    )


def _split(causes: Iterable[str]) -> tuple[str, str]:
    """A cause's first sentence says what is wrong, and the rest is for the instructor."""
    parts = [re.split(r"(?<=\.) ", cause, maxsplit=1) for cause in causes]
    wrong, advice = (dict.fromkeys(p[n] for p in parts if p[n:]) for n in (0, 1))
    return " ".join(wrong), " ".join(advice)


def _earned(work: Work, late: Lateness) -> Grade:
    scores, points = work.scores or {}, work.assignment.points
    penalty = sum(late.penalties.values())
    score = round(max(0.0, sum(cell.earned for cell in scores.values()) - penalty), 4)
    pending = [
        k for k, cell in scores.items() if cell.pending or (cell.mark or 0) > points[k] + 1e-9
    ]
    # A later release may have removed an exercise that was adjusted.
    adjustments = [a for a in work.adjustments if not a.cell or a.key in points]
    notes = [
        *(work.summary.notes if work.summary else []),
        "" if work.attempts else "The hand-in is no longer in submitted/.",
        lms_extension(work),
        str(late) and f"{late}{f': {penalty:g} points off' if penalty else ''}.",
        str(late.slip or ""),
        *(adjustment.note for adjustment in adjustments),
    ]
    advice = " ".join(_second_look(work, k) for k in pending if k not in work.assignment.written)
    status = Status.AWAITING_MANUAL if pending else Status.GRADED
    notes = [note for note in notes if note]
    return Grade(work, late, status, score, notes, advice, adjustments, pending=pending)


def lms_extension(work: Work) -> str:
    """A sentence, if the LMS gave this student more time than the class has."""
    if not (work.due and work.is_lms_extension and work.extension):
        return ""
    if work.extension < timedelta(minutes=1):
        return ""
    until = work.due.replace(tzinfo=UTC).astimezone(work.assignment.zone)
    return f"Extension until {until:%Y-%m-%d %H:%M}, from the worksheet."


def second_looks(grades: list[Grade]) -> list[str]:
    return [
        f"{grade.student.id}: {grade.advice}" for grade in grades if grade.pending and grade.advice
    ]


def _second_look(work: Work, cell: str) -> str:
    """No marker's page has an exercise that the grader scores."""
    return (
        f"The manual score for {cell.partition('/')[2]} was for an earlier answer, or is too high. "
        "Change or clear it in the formgrader, or run `bayes-course adjust score "
        f"{work.assignment.name} {work.student.id} POINTS -e {cell} -r WHY`."
    )
