from pathlib import Path

import click

from ..errors import CourseError
from .common import FILE, changing, say


@click.command()
@click.argument("name")
@click.argument("sheet", type=FILE, required=False)
@click.option("--out-of", type=float, metavar="POINTS", help="The maximum. Needed the first time.")
@click.option("--column", help="The sheet's column, if it is not called score.")
@click.option("--remove", is_flag=True, help="Take all the marks of this name out again.")
def record(
    name: str, sheet: Path | None, out_of: float | None, column: str | None, remove: bool
) -> None:
    """Enter marks given elsewhere, such as an exam's.

    Each row of the CSV names a student, and has a score, "absent" or "excused". A blank changes
    nothing. To correct a mark or add one, record it under the same name. For example:

    \b
      bayes-course record midterm marks.csv --out-of 60
    """
    from ..gradebook import recording

    if remove == bool(sheet):
        raise CourseError("Give a name, and then either the sheet of marks or --remove.")
    with changing() as records:
        if sheet:
            told = recording.record(records, name, sheet, out_of, column)
        else:
            told = recording.remove(records, name)
    say(*told)
