"""Reading a sheet of marks that were given elsewhere, such as an exam's."""

import re
from enum import StrEnum
from pathlib import Path

from ..errors import CourseError
from ..listing import LISTED, listing
from ..lms.people import Person, fold
from ..lms.roster import read_roster
from ..lms.sheet import Sheet, cell, number
from ..lms.worksheet import points
from ..submissions.students import Students


class NoScore(StrEnum):
    ABSENT = "absent"
    EXCUSED = "excused"


Mark = float | NoScore

_WORDS = dict.fromkeys(("absent", "abs", "missing", "noshow"), NoScore.ABSENT)
_WORDS |= dict.fromkeys(("excused", "ex", "exempt"), NoScore.EXCUSED)
_SCORE_HEADING = re.compile(r"\W*(scores?|marks?|points|grade|total)(?![a-z])", re.IGNORECASE)
_SUMMARY_ROWS = {"average", "classaverage", "mean", "median", "min", "max", "sum", "outof"}


def read_marks(
    path: Path, students: Students, name: str, out_of: float, heading: str | None
) -> dict[str, Mark]:
    """By student, without those whose cell is blank. All that is wrong is refused at once."""
    roster = read_roster(path)
    column, known = _score_column(roster.sheet, name, heading), students.identify(roster.rows)
    marks: dict[str, Mark] = {}
    problems = []
    for person, row in roster.rows.items():
        text = cell(row, column)
        if not text.strip("-–—") or (person not in known and fold(str(person)) in _SUMMARY_ROWS):
            continue
        try:
            student, mark = _student(person, known, students), _mark(text, out_of)
        except CourseError as error:
            problems.append(f"{person}: {error}")
            continue
        if marks.setdefault(student, mark) != mark:
            problems.append(f"{person}: Another row gives {student} another mark.")
    if problems:
        raise CourseError(
            "\n".join(listing(f"Nothing was recorded. Mend {path}", problems, LISTED))
        )
    if not marks:
        raise CourseError(f"{path} has no marks under {roster.sheet.header[column]}.")
    return marks


def _score_column(sheet: Sheet, name: str, heading: str | None) -> int:
    """The one that was asked for, or `score`, or else the only one whose heading says as much."""
    headings = dict(enumerate(sheet.header))
    fitting = [i for i, text in headings.items() if fold(text) == fold(heading or "score")]
    if not fitting and not heading:
        titles = {i: fold(re.split(r"[(\[/]", text)[0]) for i, text in headings.items()}
        fitting = [
            i for i in headings if titles[i] == fold(name) or _SCORE_HEADING.match(headings[i])
        ]
    if len(fitting) != 1:
        among = ", ".join(filter(None, [headings[i] for i in fitting or headings]))
        raise CourseError(
            f"{sheet.path} needs one column called {heading or 'score'}. Rename one, or name it "
            f"with --column. It has: {among}."
        )
    return fitting[0]


def _student(person: Person, known: dict[Person, str], students: Students) -> str:
    student = known.get(person) or students.find(person.label)
    # Sorting one column of a spreadsheet and not the other does this.
    named = students.fitting(person.name) if person.name else set()
    if named and student not in named:
        raise CourseError(f"The id is {students[student].shown_name}'s, but the name is another's.")
    return student


def _mark(text: str, out_of: float) -> Mark:
    if fold(text) in _WORDS:
        return _WORDS[fold(text)]
    # 12.125 could also be a number in the thousands, but only where marks can be so large.
    read = points if out_of < 1000 else number
    written, slash, most = (part.strip() for part in text.partition("/"))
    score = read(re.sub(r"^(?=[.,]\d)", "0", written))
    if score is None or score > out_of or (slash and read(most) != out_of):
        raise CourseError(f"{text[:40]!r} is not a score from 0 to {out_of:g}, absent or excused.")
    return score
