"""Reading one assignment's records for the whole class, from the gradebook and `submitted/`."""

import json
from collections import defaultdict
from dataclasses import replace

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from ..course import Course
from ..database.queries import SUBMITTED_NOTEBOOKS
from ..database.tables import ADJUSTMENTS, RESULTS, rows_of
from ..grading.copying import copying_flags
from ..grading.frozen import Header, read_header
from ..grading.handin import file_stats, read_attempts
from ..grading.results import Summary
from ..submissions.attempts import all_attempts, counted
from ..submissions.groups import groups
from ..submissions.students import Students
from .adjustments import KINDS, Adjustment, AttemptChoice, in_force
from .dates import Dates
from .score_overrides import marks_under_overrides
from .work import RECORDED, Assignment, CellScore, Inputs, Outdated, Work

_CELLS = sql.text("""
    SELECT base_cell.id, notebook.name || '/' || base_cell.name AS key, type, max_score
    FROM assignment JOIN notebook ON notebook.assignment_id = assignment.id
    JOIN base_cell ON base_cell.notebook_id = notebook.id
    LEFT JOIN (SELECT id, max_score FROM grade_cells UNION ALL SELECT id, max_score FROM task_cells)
        AS scored ON scored.id = base_cell.id
    WHERE assignment.name = :name""")
# Plain rows, since nbgrader's objects each add up their scores as they load, which is slow.
_SCORES = sql.text(f"""
    SELECT student_id, cell_id, auto_score, manual_score, extra_credit, needs_manual_grade
    FROM {SUBMITTED_NOTEBOOKS} LEFT JOIN grade ON grade.notebook_id = submitted_notebook.id
    WHERE assignment.name = :name""")
_RESULTS = sql.select(*RESULTS.c["student", "summary", "handed_in", *Inputs._fields])


def read_work(
    course: Course, database: Session, students: Students, name: str, dates: Dates
) -> dict[str, Work]:
    """By student, for everyone in the course."""
    cells = database.execute(_CELLS, {"name": name}).all()
    points = {cell.key: cell.max_score for cell in cells if cell.max_score is not None}
    written = {cell.key for cell in cells if cell.type in ("SolutionCell", "TaskCell")}
    assignment = Assignment(name, points, written, dates.due, course.deadlines.zone)
    scores = _scores(database, assignment, {cell.id: cell.key for cell in cells})
    results = {row.student: row for row in database.execute(_RESULTS.filter_by(assignment=name))}
    summaries = _summaries(database, students, name, results)
    submissions, adjustments = submission_rows(database, name), recorded_adjustments(database)
    handed_in, header = set(course.students(name)), read_header(course.frozen(name))
    everyone = {}
    for student in sorted(students.by_id.keys() | handed_in | students.folders):
        theirs = in_force(adjustments, name, student)
        result, row = results.get(student), submissions.get(student)
        attempts = all_attempts(course.submitted(student, name)) if student in handed_in else []
        choice = next((each.id for each in theirs if isinstance(each, AttemptChoice)), None)
        work = Work(
            student=students[student],
            assignment=assignment,
            adjustments=theirs,
            attempts=attempts,
            counted=counted(attempts, choice),
            recorded_time=result.handed_in if result else row.timestamp if row else None,
            extension=dates.extension(student, row.extension if row else None),
            is_lms_extension=student in dates.from_lms,
            scores=scores.get(student),
            summary=summaries.get(student) or _by_plain_nbgrader(course, name, student, scores),
            inputs=Inputs(*result[3:]) if result else None,
            outdated=None,
            skipped_by=_skipped_by(course, students, student),
        )
        everyone[student] = _with_freshness(course, header, work)
    return everyone


def recorded_adjustments(database: Session) -> list[Adjustment]:
    """The oldest first."""
    rows = [row._asdict() for row in rows_of(database, ADJUSTMENTS)]
    return [KINDS[row.pop("kind")](**row) for row in rows if not row.pop("undone")]


def recorded_names(database: Session) -> list[str]:
    is_recorded = api.Notebook.name == RECORDED.partition("/")[0]
    query = sql.select(api.Assignment.name).join(api.Notebook).where(is_recorded)
    return sorted(database.scalars(query))


def submission_rows(database: Session, name: str) -> dict[str, sql.Row]:
    query = sql.select(api.SubmittedAssignment.__table__).join(api.Assignment.__table__)
    rows = database.execute(query.where(api.Assignment.name == name))
    return {row.student_id: row for row in rows}


def _scores(
    database: Session, assignment: Assignment, keys: dict[str, str]
) -> dict[str, dict[str, CellScore]]:
    scores: dict[str, dict[str, CellScore]] = defaultdict(dict)
    for row in database.execute(_SCORES, {"name": assignment.name}).all():
        theirs = scores[row[0]]
        if row[1]:
            theirs[keys[row[1]]] = CellScore._make(row[2:])
    for student, cell, mark, pending in marks_under_overrides(database, assignment):
        scores[student][cell] = scores[student][cell]._replace(mark=mark, pending=pending)
    return scores


def _summaries(
    database: Session, students: Students, name: str, results: dict[str, sql.Row]
) -> dict[str, Summary]:
    summaries = {student: Summary(**json.loads(row.summary)) for student, row in results.items()}
    # These flags depend on the rest of the class, so they are found here and not stored.
    if quizzes := {student: s.quiz for student, s in summaries.items() if s.quiz}:
        ids = {student.id: student.quiz_ids() for student in students.by_id.values()}
        for student, flags in copying_flags(quizzes, ids, groups(database, name).values()).items():
            summaries[student].flags += flags
    return summaries


def _by_plain_nbgrader(
    course: Course, name: str, student: str, scores: dict[str, dict[str, CellScore]]
) -> Summary | None:
    is_scored = any(cell.score is not None for cell in scores.get(student, {}).values())
    return Summary(True, []) if is_scored and course.is_autograded(student, name) else None


def _skipped_by(course: Course, students: Students, student: str) -> str:
    if course.is_excluded(student):
        return "c.CourseDirectory.student_id_exclude"
    if not course.is_selected(student):
        return "c.CourseDirectory.student_id"
    if student not in students.by_id and not course.autograde.create_student:
        return "c.Autograde.create_student"
    return ""


def _with_freshness(course: Course, header: Header | None, work: Work) -> Work:
    """With the reason, if there is one, why its result no longer describes it."""
    inputs, folders = work.inputs, [attempt.folder for attempt in work.counted]
    if inputs is None:
        return replace(work, outdated=Outdated.NEW)
    if folders and inputs.file_stats != (stats := file_stats(folders)):
        if inputs.handin != read_attempts(folders, course.limits).key():
            return replace(work, outdated=Outdated.HANDIN)
        work = replace(work, new_file_stats=stats)
    if inputs.redo:
        return replace(work, outdated=Outdated[inputs.redo])
    if header and inputs.version != header.version:
        return replace(work, outdated=Outdated.RELEASE)
    if work.summary and work.summary.graded and work.scores is None:
        return replace(work, outdated=Outdated.REMOVED)
    return work
