from pathlib import Path

import click

from ..errors import CourseError
from .common import assignments, handed_in, near, say, statuses


@click.command()
@assignments
@click.option(
    "--zip",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also pack the pages for one upload to Canvas, Moodle or Brightspace.",
)
def feedback(assignments: tuple[str, ...], output: Path | None) -> None:
    """Write a page for each student, under feedback/."""
    from ..exports.conflicted_copies import require_one_gradebook
    from ..reports.feedback_files import not_graded_yet, write_feedback
    from ..reports.feedback_zip import FeedbackZip

    with handed_in(assignments) as (records, names):
        require_one_gradebook(records.course)
        if output and len(names) > 1:
            raise CourseError(f"A zip is for one assignment, so name one of: {', '.join(names)}.")
        upload = output and FeedbackZip(records, names[0])
        for name in names:
            written = write_feedback(records, name)
            where = near(records.course.feedback("<student>", name))
            say(f"{name}: {len(written)} pages in {where} ({statuses(written)}).")
            say(*not_graded_yet(records, name))
        if upload and output:
            say(*upload.write(written, output))
