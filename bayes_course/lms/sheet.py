"""A CSV file as people save it, kept so that it can be written back the same way."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import CourseError
from ..grading.decoding import decode
from ..limits import MB
from .people import fold

MAX_MB = 50
_TITLE_ROWS = 30
_WIDE_MARKS = str.maketrans("\uff0e\uff0c", ".,")

Row = list[str]


@dataclass
class Sheet:
    """`rows` is the whole file, and `start` the index of its header."""

    path: Path
    rows: list[Row]
    start: int
    delimiter: str
    encoding: str
    mark: str
    line_end: str
    _columns: dict[tuple[str, ...], int | None] = field(default_factory=dict, init=False)

    @property
    def header(self) -> Row:
        return self.rows[self.start]

    def body(self) -> list[tuple[int, Row]]:
        """The rows below the header that are not blank, each with its number in the file."""
        below = enumerate(self.rows[self.start + 1 :], self.start + 2)
        return [(n, row) for n, row in below if any(map(str.strip, row)) and row != self.header]

    def column(self, *names: str) -> int | None:
        """The first of these headings that the sheet has, in any spelling."""
        if names not in self._columns:
            headings = [fold(heading) for heading in self.header]
            found = (headings.index(fold(name)) for name in names if fold(name) in headings)
            self._columns[names] = next(found, None)
        return self._columns[names]

    def to_bytes(self, rows: list[Row], quoted: bool) -> bytes:
        """These rows, saved the way that this sheet was."""
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.line_end,
            quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL,
        ).writerows(rows)
        # Only a comment can have a letter that the sheet's encoding lacks, and that is HTML.
        return (self.mark + text.getvalue()).encode(self.encoding, errors="xmlcharrefreplace")


def cell(row: Row, column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def number(text: str) -> float | None:
    """With a decimal point or comma. None if it is no number, or as unclear as 1,000.

    >>> number("12,5"), number("1.000,00"), number("2E+00"), number("1,000"), number("EX")
    (12.5, 1000.0, 2.0, None, None)
    """
    text = text.translate(_WIDE_MARKS)  # `float` reads the digits of any script, but not these
    if re.fullmatch(r"\d([.,]\d+)?[Ee][+-]?\d\d?", text):
        return float(text.replace(",", "."))
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text)
    return float(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None


def read_sheet(path: Path, is_header: Callable[[Row, Row], bool], wanted: str) -> Sheet:
    """`is_header` sees a row and the next that is not blank. `wanted` describes it to the user."""
    if path.stat().st_size > MAX_MB * MB:
        raise CourseError(f"{path} is larger than the limit of {MAX_MB} MB for a sheet.")
    content = path.read_bytes()
    decoded = decode(content)
    if decoded is None or content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is not a CSV file. In a spreadsheet, save it as CSV UTF-8.")
    text, sheets = str(decoded), []
    mark = "\ufeff" if decoded.bom and decoded.encoding == "utf_8" else ""
    line_end = "\r\n" if "\r\n" in text else "\n"
    csv.field_size_limit(MAX_MB * MB)  # Moodle's worksheet holds whatever students pasted in
    for delimiter in ",;\t|":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        filled = [index for index, row in enumerate(rows) if any(map(str.strip, row))]
        for index, below in zip(filled[:_TITLE_ROWS], [*filled[1:], None], strict=False):
            if is_header(rows[index], rows[below] if below else []):
                sheets.append(Sheet(path, rows, index, delimiter, decoded.encoding, mark, line_end))
    if not sheets:
        raise CourseError(f"{path} has no header row with {wanted}.")
    # A title such as "Students" can pass for a header, but the real one has more headings.
    sheet = max(sheets, key=lambda sheet: sum(map(bool, sheet.header)))
    for line, row in sheet.body():
        if any(map(str.strip, row[len(sheet.header) :])):
            raise CourseError(
                f"{path}, row {line}, has more cells than the header. "
                f"Put quotes round a cell that holds {sheet.delimiter!r}."
            )
    return sheet
