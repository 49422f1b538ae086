"""How each LMS's grade sheet is laid out, and what of it may be sent back."""

import re
from dataclasses import dataclass

from ..errors import CourseError
from .people import fold
from .roster import NAME_HEADINGS, Roster
from .sheet import Row, Sheet, cell
from .systems import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .worksheet import Worksheet

# The heading of an assignment's column.
_HEADINGS = {
    CANVAS: re.compile(r"(?P<title>.*) \(\d+\)"),
    BLACKBOARD: re.compile(
        r"(?P<title>.*?) ?\[[^\[\d]*(?P<most>[\d.,]+) ?(?P<shown>[^\[]*)\] ?\|\d+", re.IGNORECASE
    ),
    BRIGHTSPACE: re.compile(
        r"(?P<title>.*) Points Grade(?: ?<[^>]*?MaxPoints:(?P<most>[\d.,]+)[^>]*>)?", re.IGNORECASE
    ),
}
_IDENTITY = {
    CANVAS: (
        *NAME_HEADINGS,
        *("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"),
    ),
    BLACKBOARD: ("Last Name", "First Name", "Username", "Student ID"),
    BRIGHTSPACE: ("OrgDefinedId", "Username", "End-of-Line Indicator"),
}
_BLACKBOARD_NOTES = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")

HOW_TO_UPLOAD = {
    CANVAS: [
        "Upload it in Canvas under Grades > Import.",
        "Canvas takes its own late policy off these scores. If ours is on, turn that one off.",
    ],
    MOODLE: [
        "Upload it in Moodle's assignment, under Submissions > Upload grading worksheet. It needs "
        "the feedback type Offline grading worksheet.",
        "Moodle skips a row whose grade changed after this worksheet was downloaded, so a second "
        "upload needs a fresh one.",
    ],
    BLACKBOARD: [
        "Upload it in Blackboard under Full Grade Center > Work Offline > Upload.",
        "Do not save it from a spreadsheet. If it is tab-separated, its name must end in .xls.",
    ],
    BRIGHTSPACE: [
        "Upload it in Brightspace under Grades > Enter Grades > Import.",
        "Create no new grade item when it asks, and keep the # at each row's start and end.",
    ],
}


@dataclass(frozen=True)
class Target:
    """The columns for one assignment. `maximum` is as the sheet writes it."""

    score: int
    maximum: str
    comment: int | None = None
    comment_format: int | None = None


def find_column(roster: Roster, name: str, exactly: bool = False) -> int | None:
    fitting = fitting_columns(roster, name, exactly)
    if len(fitting) > 1:
        options = " or ".join(repr(_titled(roster)[i][0]) for i in fitting)
        raise CourseError(f"{roster.sheet.path} has {options}. Choose one with --column.")
    return fitting[0] if fitting else None


def fitting_columns(roster: Roster, name: str, exactly: bool) -> list[int]:
    """The assignment columns called `name`. Unless `exactly`, PS1 will do for ps1_probability."""
    titled = _titled(roster)
    for wanted in (name,) if exactly else (name, name.partition("_")[0]):
        fitting = [i for i, m in titled.items() if fold(wanted) in (fold(m[0]), fold(m["title"]))]
        if fitting:
            return fitting
    return []


def _titled(roster: Roster) -> dict[int, re.Match[str]]:
    pattern, header = _HEADINGS[roster.kind], roster.sheet.header
    return {i: m for i, heading in enumerate(header) if (m := pattern.fullmatch(heading.strip()))}


def find_target(roster: Roster, assignment: str, name: str | None) -> Target:
    """`name` is the column that the instructor chose, if they did."""
    sheet = roster.sheet
    if roster.kind == MOODLE:
        return _moodle_target(sheet, next(iter(roster.rows.values())), name)
    titled, column = _titled(roster), find_column(roster, name or assignment, exactly=bool(name))
    if column is None:
        columns = ", ".join(found[0] for found in titled.values()) or "none"
        raise CourseError(
            f"{sheet.path} has no column for {name or assignment}. "
            f"Name one with --column. It has: {columns}."
        )
    if roster.kind == CANVAS:
        return Target(column, cell(_points_possible(sheet), column))
    if roster.kind == BRIGHTSPACE:
        return Target(column, titled[column]["most"] or "")
    if re.search("percent|letter|text|complete", titled[column]["shown"], re.IGNORECASE):
        raise CourseError(
            f"{sheet.path}: {titled[column][0]} is not shown in points. Set its primary display "
            "to Score, and download it again."
        )
    # The comment columns belong to a score only in a download of that one column.
    notes = [sheet.column(heading) if len(titled) == 1 else None for heading in _BLACKBOARD_NOTES]
    return Target(column, titled[column]["most"], *notes[2:])


def _moodle_target(sheet: Sheet, any_row: Row, name: str | None) -> Target:
    worksheet = Worksheet(sheet)
    column, most = sheet.column(name or "Grade"), worksheet.maximum_column
    if column is None and most and not name:
        column = most - 1
    if column is None or most is None:
        raise CourseError(f"{sheet.path} needs the columns {name or 'Grade'} and Maximum Grade.")
    return Target(column, cell(any_row, most), worksheet.comment_column)


def _points_possible(sheet: Sheet) -> Row:
    return next((row for _, row in sheet.body() if "pointspossible" in map(fold, row)), [])


def to_upload(roster: Roster, targets: list[Target], filled: list[Row]) -> list[Row]:
    """The header and the rows to send.

    An LMS takes each cell that it is sent for a grade, so an old or blank one would undo what was
    entered since the download. Only Moodle guards against that, and wants its own columns back.
    """
    sheet = roster.sheet
    if roster.kind == MOODLE:
        return [sheet.header, *roster.rows.values()]
    wanted = set(map(fold, _IDENTITY[roster.kind]))
    if any(target.comment for target in targets):
        wanted |= set(map(fold, _BLACKBOARD_NOTES))
    columns = {i for i, heading in enumerate(sheet.header) if fold(heading) in wanted}
    columns |= {target.score for target in targets}
    above = [sheet.header, _points_possible(sheet)] if roster.kind == CANVAS else [sheet.header]
    return [[cell(row, column) for column in sorted(columns)] for row in (*above, *filled)]
