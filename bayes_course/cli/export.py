from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import CourseError
from ..files import write_whole
from .common import FILE, assignments, changing, say, statuses

if TYPE_CHECKING:
    from ..exports.plain import Export

KINDS = ["csv", "canvas", "moodle", "blackboard", "brightspace"]
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers")


@click.command()
@assignments
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sheet", type=FILE, help="The LMS's grade sheet, to fill in.")
@click.option("--column", help="The sheet's column, if it is not named after the assignment.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="Default: that of the sheet, or csv.",
)
@click.option("--by-exercise", is_flag=True, help="A row for each student and exercise.")
@click.option("--totals", is_flag=True, help="A row for each student, with the term's total.")
@click.option(
    "--weight", multiple=True, metavar="ps1=20", help="With no syllabus: one for each assignment."
)
@click.option(
    "--drop-lowest",
    type=click.IntRange(0),
    metavar="N",
    help="With no syllabus: drop each student's N lowest, but no recorded mark.",
)
@click.option(
    "--missing",
    type=click.Choice(["zero", "skip", "hold"], case_sensitive=False),
    help="Missing work counts as 0 (the default), is left out, or holds the total back.",
)
def export(
    assignments: tuple[str, ...],
    output: Path,
    sheet: Path | None,
    column: str | None,
    kind: str | None,
    by_exercise: bool,
    totals: bool,
    weight: tuple[str, ...],
    drop_lowest: int | None,
    missing: str | None,
) -> None:
    """Write the grades as a CSV, or into the LMS's own sheet.

    Work that is not graded, or awaits marking, goes into no sheet and no total, and is listed.
    """
    from ..exports.by_exercise import by_exercise as exercises
    from ..exports.conflicted_copies import require_one_gradebook
    from ..exports.lms_sheet import into_sheet, read_grade_sheet, totals_into_sheet
    from ..exports.plain import Export, plain_csv
    from ..exports.totals import totals as term_totals
    from ..exports.totals import totals_csv

    if by_exercise and (sheet or totals):
        raise CourseError("--by-exercise goes with neither --sheet nor --totals.")
    if not totals and (weight or drop_lowest is not None or missing):
        raise CourseError("--weight, --drop-lowest and --missing go with --totals.")
    if not sheet and (column or kind not in (None, "csv")):
        raise CourseError("Download the grade sheet from the LMS, and give it as --sheet.")
    if sheet and kind == "csv":
        raise CourseError("--format csv makes a new file, so it takes no --sheet.")
    # Blackboard calls its tab-separated text .xls.
    if output.suffix.lower() in WORKBOOKS or (output.suffix.lower() == ".xls" and not sheet):
        raise CourseError(f"The grades are written as CSV. Name the file {output.stem}.csv.")
    with changing() as records:
        names = records.handed_in(assignments, with_recorded=True)
        records.require(*names)
        require_one_gradebook(records.course)
        roster = read_grade_sheet(sheet, kind) if sheet else None
        if totals:
            term = term_totals(records, names, bool(assignments), weight, drop_lowest, missing)
            made = totals_into_sheet(records, term, roster, column) if roster else totals_csv(term)
        elif roster:
            made = into_sheet(records, names, bool(assignments), roster, column)
        elif by_exercise:
            made = exercises(records, names)
        else:
            grades = [grade for name in names for grade in records.grades(name)]
            made = Export([plain_csv(grades)], [f"Rows: {statuses(grades)}."])
    _write(made, output, sheet)


def _write(made: "Export", output: Path, sheet: Path | None) -> None:
    paths = [output]
    paths += [output.with_stem(f"{output.stem}-{n}") for n in range(2, len(made.files) + 1)]
    if sheet and any(path.exists() and path.samefile(sheet) for path in paths):
        raise CourseError(
            f"That would overwrite {sheet}. Give -o another name, such as upload.csv."
        )
    for path, content in zip(paths, made.files, strict=True):
        write_whole(path, content)
    say(*made.notes, *(f"Wrote {path}" for path in paths))
    if len(made.files) > 1:
        say("Upload each. In one file, a blank cell would erase a grade.")
    say(*made.advice)
