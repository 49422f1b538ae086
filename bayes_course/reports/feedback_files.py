"""Writing each student's page under `feedback/`."""

from pathlib import Path

from ..files import write_whole
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..grading.handin import TIMESTAMP
from .feedback import feedback_page

# nbgrader's exchange finds a student's feedback by this file, which it puts in their hand-in.
_SECRET = "submission_secret.txt"
_PAGE = "feedback.html"


def write_feedback(records: Records, name: str) -> list[Grade]:
    """For those who handed something in, or were excused or given a score. Returns their grades."""
    course, comments, written = records.course, records.comments(name), []
    for grade in (g for g in records.grades(name) if course.is_selected(g.student.id)):
        folder = course.feedback(grade.student.id, name)
        if grade.status in (Status.NO_SUBMISSION, Status.DROPPED):
            _take_back(folder)
            continue
        page = feedback_page(records, grade, comments[grade.student.id])
        write_whole(folder / _PAGE, page)
        _copy_for_the_exchange(course.submitted(grade.student.id, name), folder, page)
        written.append(grade)
    return written


def _copy_for_the_exchange(handin: Path, folder: Path, page: str) -> None:
    labels = [handin / _SECRET, handin / TIMESTAMP]
    if all(label.is_file() and not label.is_symlink() for label in labels):
        for label in labels:
            write_whole(folder / label.name, label.read_bytes())
        # It returns a page for each notebook, so each gets the whole of ours.
        for notebook in handin.glob("*.ipynb"):
            write_whole(folder / f"{notebook.stem}.html", page)


def _take_back(folder: Path) -> None:
    """An earlier page and its copies, as of a student who was dropped since."""
    if (folder / _PAGE).is_file():
        page = (folder / _PAGE).read_bytes()
        for file in list(folder.glob("*.html")):
            if file.read_bytes() == page:
                file.unlink()
