from collections import defaultdict
from pathlib import Path

import click

from ..errors import CourseError
from .common import EXISTING, FILE, changing, listed, say


@click.command()
@click.argument("assignment")
@click.argument("download", metavar="[ZIP_OR_DIR]", type=EXISTING, required=False)
@click.option("--roster", type=FILE, help="The LMS's grade sheet, or a CSV of the students.")
@click.option("--groups", type=FILE, help="A CSV with student_id and group.")
@click.option("--times", type=FILE, help="A CSV with student_id, and time or days_late.")
def collect(
    assignment: str,
    download: Path | None,
    roster: Path | None,
    groups: Path | None,
    times: Path | None,
) -> None:
    """Sort an LMS download into submitted/.

    Takes what Canvas, Moodle, Blackboard, Brightspace, ILIAS, Sakai or Gradescope gives, or a
    folder for each student. The roster gives students their names, and shows who handed in
    nothing. A group's hand-in counts for each member. --times settles lateness that the download
    leaves open, and needs no download.
    """
    from ..gradebook.given_times import give_times
    from ..gradebook.grades import lms_extension
    from ..submissions.collect import GivenFiles, collect

    if not download and (groups or not times):
        raise CourseError("Name the LMS's zip or its folder. Only --times can do without.")
    with changing() as records:
        (name,) = records.course.assignments([assignment])
        result = collect(
            records.course, records.gradebook, name, GivenFiles(download, roster, groups, times)
        )
        if download:
            counts = f"{len(result.changed)} new hand-ins, {len(result.unchanged)} unchanged"
            say(f"{result.system}: {counts}.")
        if timed := give_times(records, name, result.times):
            say(f"Times or days late that were set: {timed}.")
        listed("Handed in nothing", result.missing)
        listed("Files that were not placed", result.unplaced)
        listed("Notes", result.notes)
        grades, unknown = records.grades(name), defaultdict(list)
        extended = {grade.student.id: lms_extension(grade.work) for grade in grades}
        listed(
            "Extensions", [f"{student}: {until}" for student, until in extended.items() if until]
        )
        renewed = [grade.work for grade in grades if grade.student.id in result.changed]
        listed(
            "Adjustments that hold over a new hand-in, until `bayes-course adjust undo NUMBER`",
            [f"{a.id}. {a}" for work in renewed for a in work.adjustments if a.student],
        )
        for grade in (g for g in grades if g.late.advice and g.status == "not_graded"):
            unknown[f"{grade.late.doubt}. {grade.late.advice}"].append(grade.student.id)
        for reason, students in unknown.items():
            say(f"Lateness unknown ({len(students)}): {', '.join(students)}", f"  {reason}")
