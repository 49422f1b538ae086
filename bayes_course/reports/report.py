"""A page on the class: what to teach again, and who needs attention."""

import statistics
from collections import Counter, defaultdict
from dataclasses import replace

from ..gradebook.adjustments import Void
from ..gradebook.exercise_scores import ExerciseScore, exercise_scores
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..grading.results import NotebookResult
from ..pages.rendering import render
from .copying.comparison import Comparison
from .copying.highlight import with_phrases_marked
from .findings import Findings


def _spread(shares: list[float]) -> list[int]:
    """How many scores fall in each tenth. Full marks are in the last."""
    tenths = Counter(min(int(round(share, 9) * 10), 9) for share in shares)
    return [tenths[tenth] for tenth in range(10)]


def _concerns(grade: Grade, notebooks: list[NotebookResult]) -> list[str]:
    """Why the instructor should look at this student."""
    if grade.status == Status.EXCUSED:
        return []
    concerns = [f"Flagged: {flag.removesuffix('.')}." for flag in grade.flags]
    if grade.status == Status.NO_SUBMISSION:
        concerns.append(grade.note)
    if grade.status == Status.NOT_GRADED:
        concerns.append(f"Not graded: {grade.note}")
    due = [notebook for notebook in notebooks if any(cell.points for cell in notebook.cells)]
    if missing := [notebook.name for notebook in due if not notebook.handed_in]:
        concerns.append(f"Lacks {len(missing)} of {len(due)} notebooks: {', '.join(missing)}.")
    elif due and not any(cell.answer or cell.score != 0 for n in due for cell in n.cells):
        concerns.append("Handed in the notebooks with no answers.")
    return concerns


def _as_earned(grade: Grade, notebook: NotebookResult) -> list[ExerciseScore]:
    """A voided exercise counts as the grader found it, or not at all if a person marks it."""
    marks = []
    for mark in exercise_scores(grade, notebook, {}):
        if not isinstance(mark.adjustment, Void):
            marks.append(mark)
        elif not mark.is_written:
            marks.append(replace(mark, entered=mark.entered._replace(mark=None)))
    return marks


def report_page(records: Records, assignment: str) -> str:
    everyone = [grade for grade in records.grades(assignment) if grade.status != Status.DROPPED]
    comparison = Comparison(records, assignment)
    findings, scores, attention = Findings(), [], defaultdict(list)
    for grade in everyone:
        notebooks = []
        if grade.score is not None:
            scores.append(grade.score / (grade.assignment.max_score or 1))
            notebooks = records.notebooks(assignment, grade.student.id)
            comparison.add(grade, notebooks)
        for notebook in notebooks:
            for mark in _as_earned(grade, notebook):
                findings.add(grade, notebook, mark)
        if concerns := _concerns(grade, notebooks):
            attention[" ".join(concerns)].append(grade.student)
    return render(
        "report.html",
        assignment=assignment,
        enrolled=len(everyone),
        scored=len(scores),
        median=statistics.median(scores or [0]),
        spread=_spread(scores),
        findings=findings,
        alike=comparison.alike(),
        with_phrases_marked=with_phrases_marked,
        attention=sorted(attention.items(), key=lambda item: len(item[1])),
        needy=sum(map(len, attention.values())),
        awaiting=[grade.student for grade in everyone if grade.status == Status.AWAITING_MANUAL],
        excused=[grade.student for grade in everyone if grade.status == Status.EXCUSED],
    )
