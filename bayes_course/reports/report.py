"""A page on the class: what to teach again, and who needs attention."""

import statistics
from collections import Counter, defaultdict
from dataclasses import replace

from ..course import Course
from ..gradebook.adjustments import Kind
from ..gradebook.grades import (
    AWAITING_MANUAL,
    DROPPED,
    EXCUSED,
    NO_SUBMISSION,
    NOT_GRADED,
    Standing,
    standings,
)
from ..gradebook.manual import Entries, Entry, manual_entries
from ..gradebook.records import Records
from ..grading.results import NotebookResult
from ..pages.rendering import render
from .copying.comparison import Comparison
from .copying.highlight import with_phrases_marked
from .feedback import Marked, marked
from .findings import Findings


def _spread(shares: list[float]) -> list[int]:
    """How many scores fall in each tenth. Full marks are in the last."""
    tenths = Counter(min(int(round(share, 9) * 10), 9) for share in shares)
    return [tenths[tenth] for tenth in range(10)]


def _concerns(standing: Standing, notebooks: list[NotebookResult]) -> list[str]:
    """Why the instructor should look at this student."""
    if standing.status == EXCUSED:
        return []
    concerns = [f"Flagged: {flag.removesuffix('.')}." for flag in standing.flags]
    if standing.status == NO_SUBMISSION:
        concerns.append(standing.note)
    if standing.status == NOT_GRADED:
        concerns.append(f"Not graded: {standing.note}")
    due = [notebook for notebook in notebooks if any(cell.points for cell in notebook.cells)]
    if missing := [notebook.name for notebook in due if not notebook.handed_in]:
        concerns.append(f"Lacks {len(missing)} of {len(due)} notebooks: {', '.join(missing)}.")
    elif due and not any(cell.answer or cell.score != 0 for n in due for cell in n.cells):
        concerns.append("Handed in the notebooks with no answers.")
    return concerns


def _as_earned(notebook: NotebookResult, entries: Entries, voided: set[str]) -> list[Marked]:
    """A voided exercise counts as the grader found it, or not at all if a person marks it."""
    marks = []
    for mark in marked(notebook, entries):
        if f"{notebook.name}/{mark.cell.id}" not in voided:
            marks.append(mark)
        elif not mark.is_written:
            marks.append(replace(mark, by_hand=Entry()))
    return marks


def report_page(course: Course, records: Records, assignment: str) -> str:
    everyone = [s for s in standings(course, records, assignment) if s.status != DROPPED]
    entries = manual_entries(records, assignment)
    voided = {a.subject for s in everyone for a in s.adjustments if a.kind == Kind.VOID}
    comparison = Comparison(course, records, assignment)
    findings, scores, attention = Findings(), [], defaultdict(list)
    for standing in everyone:
        notebooks = []
        if standing.score is not None:
            scores.append(standing.score / (standing.max_score or 1))
            notebooks = records.notebooks(assignment, standing.student_id)
            comparison.add(standing, notebooks)
        for notebook in notebooks:
            for mark in _as_earned(notebook, entries.get(standing.student_id, {}), voided):
                findings.add(standing, notebook, mark)
        if concerns := _concerns(standing, notebooks):
            attention[" ".join(concerns)].append(standing)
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
        awaiting=[standing for standing in everyone if standing.status == AWAITING_MANUAL],
        excused=[standing for standing in everyone if standing.status == EXCUSED],
    )
