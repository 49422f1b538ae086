"""Written answers out to the markers: a page for each, under `marking/`."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..errors import CourseError
from ..files import write_whole
from ..gradebook.records import Records
from .answers import Answer, Withheld, written_answers
from .marks import receipts, save_shares, shares
from .page import marking_page
from .questions import Question, released_questions

ONLY_MARKER = "marker"
_NAME = re.compile(r"\w[\w .'-]{0,59}")


@dataclass(frozen=True)
class Dealt:
    """`pages` has the number of answers on each. `anew` says that answers changed hands."""

    pages: dict[Path, int]
    withheld: list[Withheld]
    questions: list[Question]
    anew: bool


def write_pages(records: Records, assignment: str, markers: list[str], marked_too: bool) -> Dealt:
    """With no `markers`, those of the last time."""
    _check_names(markers)
    asked = released_questions(records.course, assignment)
    every, withheld = written_answers(records, assignment, asked)
    if not every and not withheld:
        raise CourseError(f"Nothing of {assignment} has been graded. Run `bayes-course grade`.")
    answers = [answer for answer in every if marked_too or answer.is_waiting]
    before = shares(records.db, assignment)
    markers = markers or sorted(set(before.values())) or [ONLY_MARKER]
    now = _deal(answers, markers, before if set(before.values()) == set(markers) else {})
    save_shares(records.db, assignment, now)
    records.db.commit()
    folder, pages = records.course.root / "marking" / assignment, {}
    write_whole(folder.parent / ".gitignore", "# Students' answers, and the model answers\n*\n")
    read = receipts(records.db, assignment)
    # A marker with nothing to mark keeps their last page, which may have work yet to be saved.
    for marker in markers:
        if theirs := {answer.id: answer for answer in answers if now[answer.id] == marker}:
            elsewhere = [answer for answer in every if answer.id not in theirs]
            page = marking_page(assignment, marker, list(theirs.values()), elsewhere, read)
            write_whole(folder / f"{marker}.html", page)
            pages[folder / f"{marker}.html"] = len(theirs)
    anew = any(before.get(answer.id, now[answer.id]) != now[answer.id] for answer in answers)
    return Dealt(pages, [each for each in withheld.values() if not each.is_settled], asked, anew)


def _check_names(markers: list[str]) -> None:
    for marker in markers:
        if not _NAME.fullmatch(marker):
            raise CourseError(f"{marker!r} cannot name a marker's page. Use letters and digits.")
    if len({marker.casefold() for marker in markers}) < len(markers):
        raise CourseError("A marker is named twice in --markers.")


def _deal(answers: list[Answer], markers: list[str], dealt: dict[str, str]) -> dict[str, str]:
    """An answer stays with its marker, and a new one goes to whoever has had the fewest.

    All the parts of a project go to one marker.
    """
    dealt, counts = dict(dealt), Counter(dealt.values())
    readers = {a.project or a.id: dealt[a.id] for a in answers if a.id in dealt}
    for answer in answers:
        if answer.id not in dealt:
            freest = min(markers, key=counts.__getitem__)
            dealt[answer.id] = readers.setdefault(answer.project or answer.id, freest)
            counts[dealt[answer.id]] += 1
    return dealt
