"""Entering marks that were given elsewhere. nbgrader keeps them as an assignment of one cell."""

import re
from collections import Counter
from pathlib import Path

from nbgrader import api

from ..database import history
from ..database.tables import ADJUSTMENTS
from ..errors import CourseError
from ..listing import LISTED, listing
from ..lms.people import fold
from . import adjusting
from .adjustments import Excuse
from .mark_sheet import Mark, NoScore, read_marks
from .records import Records
from .syllabus import read_categories
from .work import RECORDED, Grade, Status, Work

MOST_POINTS = 100_000
_NOTEBOOK, _CELL = RECORDED.split("/")
# The totals have these columns beside one for each name.
_TAKEN = ("studentid", "lastname", "firstname", "total", "letter", "note")
_WORDS = {
    Status.GRADED: "recorded",
    Status.NO_SUBMISSION: "absent",
    Status.NOT_GRADED: "with no mark",
    Status.EXCUSED: "excused",
    Status.DROPPED: "dropped",
}


def record(
    records: Records, name: str, path: Path, out_of: float | None, column: str | None
) -> list[str]:
    """All the sheet's marks or none. Those whom it leaves out keep theirs. Returns what to say."""
    _require_free(records, name)
    before = records.work(name)
    was_out_of = next((work.assignment.max_score for work in before.values()), 0)
    out_of = was_out_of if out_of is None else out_of
    if not 0 < out_of <= MOST_POINTS:
        raise CourseError(f"Give --out-of, the most that one can score, up to {MOST_POINTS:,}.")
    marks = read_marks(path, records.students, name, out_of, column)
    scores: dict[str, Mark] = {s: mark for s, mark in marks.items() if mark != NoScore.EXCUSED}
    kept = [s for s, work in before.items() if s not in scores and isinstance(_mark(work), float)]
    if out_of != was_out_of and kept:
        raise CourseError(
            f"{name} is out of {was_out_of:g}. To change that, give every mark again: {path} "
            f"lacks {', '.join(kept[:LISTED])}."
        )
    _store(records, name, out_of, scores)
    for student, mark in scores.items():
        if (old := _mark(before[student])) != mark or out_of != was_out_of:
            why = f"recorded {'as absent' if mark == NoScore.ABSENT else f'out of {out_of:g}'}"
            change = history.Change(
                name, student, "", _score(old), _score(mark), f"{why}, from {path.name}"
            )
            history.log(records.db, [change], even_if_equal=True)
    records.forget()
    for student in (student for student, mark in marks.items() if mark == NoScore.EXCUSED):
        if not any(isinstance(each, Excuse) for each in before[student].adjustments):
            adjusting.add(records, Excuse(f"As recorded in {path.name}", name, student))
    records.db.commit()
    return _outcome(records, name, marks)


def remove(records: Records, name: str) -> list[str]:
    """With their adjustments, which must not meet new marks. The history keeps both."""
    if name not in records.recorded:
        raise CourseError(f"Nothing is recorded as {name}. See `bayes-course status`.")
    changes = [
        history.Change(name, student, "", _score(_mark(work)), None, "the marks were removed")
        for student, work in records.work(name).items()
    ]
    history.log(records.db, changes)
    records.db.execute(ADJUSTMENTS.update().filter_by(assignment=name).values(undone=True))
    assignment = records.gradebook.find_assignment(name)
    (notebook,) = assignment.notebooks
    rows = *notebook.grade_cells[0].grades, *notebook.submissions, *assignment.submissions
    for row in (*rows, *notebook.grade_cells, notebook, assignment):
        records.db.delete(row)
    records.db.commit()
    return [f"Removed {name}."]


def counted(grades: list[Grade]) -> str:
    counts = Counter(grade.status for grade in grades)
    return ", ".join(
        f"{counts[status]} {word}" for status, word in _WORDS.items() if counts[status]
    )


def _require_free(records: Records, name: str) -> None:
    if name in records.recorded:
        return
    if not re.fullmatch(r"\w[\w.-]{0,59}", name) or fold(name) in _TAKEN:
        raise CourseError(f"{name!r} cannot name marks. Use a word such as midterm or quiz_2.")
    starts = (
        a for a in records.assignments if f"{a}_".casefold().startswith(f"{name}_".casefold())
    )
    if assignment := next(starts, records.has(name) and name):
        raise CourseError(
            f"{name} means the assignment {assignment}. Give these marks a name of their own, or "
            "set a student's score there with `bayes-course adjust score`."
        )
    syllabus = [each for category in read_categories(records.course) for each in category.of]
    for other in (*records.recorded, *syllabus):
        # `mid` is a slip for `midterm`, but `quiz1` is none for `quiz10`.
        is_cut_short = name not in syllabus and re.match(rf"(?i){re.escape(name)}\D", other)
        if is_cut_short or (other != name and fold(other) == fold(name)):
            raise CourseError(f"{name} could mean {other}. Use that name, or a different one.")


def _mark(work: Work) -> Mark | None:
    """As it was recorded, before any adjustment."""
    if not work.scores:
        return None
    score = work.scores[RECORDED].mark
    return NoScore.ABSENT if score is None else score


def _score(mark: Mark | None) -> float | None:
    return mark if isinstance(mark, float) else None


def _store(records: Records, name: str, out_of: float, marks: dict[str, Mark]) -> None:
    """nbgrader's own methods would commit after each row."""
    database = records.db
    if name in records.recorded:
        cell = records.gradebook.find_grade_cell(_CELL, _NOTEBOOK, name)
    else:
        assignment = api.Assignment(name=name, course_id=records.gradebook.course_id)
        notebook = api.Notebook(name=_NOTEBOOK, assignment=assignment)
        cell = api.GradeCell(name=_CELL, notebook=notebook, cell_type="markdown")
    cell.max_score = out_of
    with database.no_autoflush:
        grades = {grade.notebook.assignment.student_id: grade for grade in cell.grades}
        for student, mark in marks.items():
            if student not in records.students.by_id:  # they have only a folder so far
                database.add(api.Student(id=student))
            grade = grades.get(student) or _new_grade(cell, student)
            grade.manual_score, grade.needs_manual_grade = _score(mark), False
            database.add(grade)
    database.add(cell)
    database.flush()


def _new_grade(cell: api.GradeCell, student: str) -> api.Grade:
    submission = api.SubmittedAssignment(assignment=cell.notebook.assignment, student_id=student)
    notebook = api.SubmittedNotebook(assignment=submission, notebook=cell.notebook)
    return api.Grade(cell=cell, notebook=notebook)


def _outcome(records: Records, name: str, marks: dict[str, Mark]) -> list[str]:
    grades = records.grades(name)
    lines = [f"{name}, out of {grades[0].assignment.max_score:g}: {counted(grades)}."]
    held = [f"{grade.student.id}: {grade.note}" for grade in grades if grade.is_held]
    overruled = [
        f"{grade.student.id}: {each.note} See `bayes-course adjust undo {each.id}`."
        for grade in grades
        for each in grade.adjustments
        if marks.get(grade.student.id) not in (None, NoScore.EXCUSED)
    ]
    lines += listing("Held back, with no total for the term", held, LISTED)
    lines += listing("Recorded, but an adjustment still decides", overruled)
    syllabus = read_categories(records.course)
    if syllabus and not any(name in category.of for category in syllabus):
        lines.append(f"{name} is in no category of c.Syllabus.categories yet.")
    return lines
