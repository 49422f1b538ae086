"""Writing each student's page under `feedback/`."""

from pathlib import Path

from ..files import digest, write_whole
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status
from ..grading.handin import TIMESTAMP
from ..listing import LISTED, listing

# nbgrader's exchange finds a student's feedback by this file, which it puts in their hand-in.
_SECRET = "submission_secret.txt"
PAGE = "feedback.html"


def write_feedback(records: Records, name: str) -> list[Grade]:
    """For those who handed something in, or were excused or given a score. Returns their grades."""
    from .feedback import feedback_page  # `status` uses this module, and need not load Markdown

    course, comments, written = records.course, records.comments(name), []
    for grade in (g for g in records.grades(name) if course.is_selected(g.student.id)):
        folder, theirs = course.feedback(grade.student.id, name), comments[grade.student.id]
        if not _gets_a_page(grade):
            _take_back(folder)
            continue
        page = _label(grade, theirs) + feedback_page(records, grade, theirs)
        write_whole(folder / PAGE, page)
        _copy_for_the_exchange(course.submitted(grade.student.id, name), folder, page)
        written.append(grade)
    return written


def not_graded_yet(records: Records, name: str) -> list[str]:
    """What to tell the instructor of those who get no page for now."""
    waiting = [g.student.id for g in records.grades(name) if g.needs_grading]
    return listing(f"No page until you run `bayes-course grade {name}`", waiting, LISTED)


def lacks_feedback(records: Records, name: str) -> bool:
    """Whether a page is missing, or was written of another grade."""
    course, comments = records.course, records.comments(name)
    for grade in filter(_gets_a_page, records.grades(name)):
        label = _label(grade, comments[grade.student.id]).encode()
        if course.is_selected(grade.student.id):
            try:
                with open(course.feedback(grade.student.id, name) / PAGE, "rb") as page:
                    if page.read(len(label)) != label:
                        return True
            except FileNotFoundError:
                return True
    return False


def _gets_a_page(grade: Grade) -> bool:
    return grade.status not in (Status.NO_SUBMISSION, Status.DROPPED) and not grade.needs_grading


def _label(grade: Grade, comments: dict[str, str]) -> str:
    """A page's first line, which stands for all that it was made from."""
    inputs = grade.work.inputs and grade.work.inputs[:2]
    entered = {
        cell: score for cell, score in (grade.work.scores or {}).items() if score.mark is not None
    }
    facts = (
        grade.status,
        grade.score,
        grade.notes,
        inputs,
        sorted(entered.items()),
        sorted(comments.items()),
    )
    return f"<!-- {digest([ascii(facts)])[:16]} -->\n"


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
    if (folder / PAGE).is_file():
        page = (folder / PAGE).read_bytes()
        for file in list(folder.glob("*.html")):
            if file.read_bytes() == page:
                file.unlink()
