"""The page that a whole group reads. It has their work, and nothing that is one member's."""

from dataclasses import replace

from ..gradebook.adjustments import ALL
from ..gradebook.deadlines import Lateness
from ..gradebook.records import Comments, Records
from ..gradebook.work import CellScore, Grade, Status, Work
from ..submissions.attempts import Attempt
from ..submissions.incoming import is_as_collected
from .feedback import feedback_page


def group_page(
    records: Records, group: str, members: list[Grade], sent: Attempt, comments: Comments
) -> str | None:
    """On the attempt that was `sent`, unless another counts for all. None if it is not graded."""
    name, counting = members[0].assignment.name, {_graded_on(grade.work) for grade in members}
    shown = counting.pop() if len(counting) == 1 else sent.digest
    sharing = [grade for grade in members if shown is not None and _graded_on(grade.work) == shown]
    sharing = _without_own_files(sharing)
    if not sharing or all(grade.status == Status.DROPPED for grade in members):
        return None
    # Markers are not given the answers of a member who is excused, dropped or scored as a whole.
    marked = [
        g for g in sharing if g.status not in (Status.EXCUSED, Status.DROPPED) and not g.overridden
    ]
    theirs = [records.work(name)[grade.student.id] for grade in marked or sharing]
    scores = {cell: _in_common(theirs, cell) for cell in theirs[0].scores or {}}
    work = replace(
        theirs[0], scores=scores, adjustments=[a for a in theirs[0].adjustments if a.student == ALL]
    )
    for adjustment in work.adjustments:
        work = adjustment.amend(work)
    said = [comments[each.student.id].items() for each in theirs]
    common = {cell: text for cell, text in said[0] if all((cell, text) in each for each in said)}
    total = sum(score.earned for score in (work.scores or {}).values())
    grade = Grade(
        work, Lateness(0), Status.GRADED, total, work.summary.notes if work.summary else []
    )
    return feedback_page(records, grade, common, group)


def _graded_on(work: Work) -> str | None:
    """The digest of the attempt that their result is of, if that is up to date."""
    return work.counted[0].digest if work.is_graded and work.counted and not work.is_stale else None


def _without_own_files(members: list[Grade]) -> list[Grade]:
    """A file that was put in one member's folder is theirs. One put in everyone's is a repair."""
    if len(members) > 1 and len({g.work.inputs and g.work.inputs.handin for g in members}) == 1:
        return members
    return [grade for grade in members if is_as_collected(grade.work.counted[0])]


def _in_common(members: list[Work], cell: str) -> CellScore:
    """Only what the grader found, unless all who were marked on it got the same."""
    scores = [(work, (work.scores or {})[cell]) for work in members]
    found = {
        score
        for work, score in scores
        if not any(a.subject == cell and a.student for a in work.adjustments)
    }
    return found.pop() if len(found) == 1 else CellScore(scores[0][1].automatic, None, None, False)
