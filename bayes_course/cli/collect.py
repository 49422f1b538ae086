from collections import defaultdict
from pathlib import Path

import click

from ..errors import CourseError
from .common import EXISTING, FILE, changing, listed, open_course, say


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
    from ..gradebook.dates import read_dates
    from ..gradebook.deadlines import apply_deadlines, lateness
    from ..submissions.collect import collect

    if not download and (groups or not times):
        raise CourseError("Name the LMS's zip or its folder. Only --times can do without.")
    course = open_course()
    (name,) = course.assignments([assignment])
    with changing(course) as records:
        result = collect(course, records.gradebook, name, download, roster, groups, times)
        if download:
            counts = f"{len(result.changed)} new hand-ins, {len(result.unchanged)} unchanged"
            say(f"{result.system}: {counts}.")
        if times:
            say(f"Students whose times or days late were set: {len(result.timed)}.")
        listed("Handed in nothing", result.missing)
        listed("Files that were not placed", result.unplaced)
        listed("Notes", result.notes + apply_deadlines(course, records.gradebook, name))
        extended = read_dates(course, records.gradebook, name).lms_extensions()
        listed("Extensions", [f"{student}: {until}" for student, until in extended.items()])
        held = defaultdict(list)
        for student, late in lateness(course, records.gradebook, name).items():
            if late.unknown:
                held[late.unknown].append(student)
        for reason, students in held.items():
            say(f"Held back ({len(students)}): {', '.join(students)}", f"  {reason}")
