"""Writing each student's page under `feedback/`."""

from collections.abc import Callable
from pathlib import Path

from ..course import Course
from ..files import write_whole
from ..gradebook.grades import Standing
from ..gradebook.records import Records
from ..grading.handin import TIMESTAMP
from .feedback import feedback_pages

# nbgrader's exchange finds a student's feedback by this file, which it puts in their hand-in.
_SECRET = "submission_secret.txt"
_PAGE = "feedback.html"


def write_feedback(
    course: Course,
    records: Records,
    assignment: str,
    students: Callable[[str], bool] = lambda student: True,
) -> list[Standing]:
    """Returns those who got a page."""
    written = []
    for standing, page in feedback_pages(course, records, assignment, students):
        folder = course.feedback(standing.student_id, assignment)
        write_whole(folder / _PAGE, page)
        handin = course.submitted(standing.student_id, assignment)
        labels = [handin / _SECRET, handin / TIMESTAMP]
        if all(label.is_file() and not label.is_symlink() for label in labels):
            for label in labels:
                write_whole(folder / label.name, label.read_bytes())
            # The exchange returns a page for each notebook, so each gets the whole of ours.
            for notebook in handin.glob("*.ipynb"):
                write_whole(folder / f"{notebook.stem}.html", page)
        written.append(standing)
    without = {s.id for s in records.gradebook.students} - {s.student_id for s in written}
    for student in filter(students, without):
        _take_back(course.feedback(student, assignment))
    return written


def _take_back(folder: Path) -> None:
    """An earlier page and its copies, as of a student who was dropped since."""
    if (folder / _PAGE).is_file():
        page = (folder / _PAGE).read_bytes()
        for file in list(folder.glob("*.html")):
            if file.read_bytes() == page:
                file.unlink()
