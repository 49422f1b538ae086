from pathlib import Path

import click

from ..errors import CourseError
from .common import assignments, handed_in, listed, near, say, statuses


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
    from ..exports.feedback_zip import names_for_upload, why_left_out, write_zip
    from ..gradebook.grades import EXCUSED, GRADED
    from ..lms.replies import HOW_TO_UPLOAD
    from ..reports.feedback_files import write_feedback

    with handed_in(assignments) as (course, records, names):
        if output and len(names) > 1:
            raise CourseError(f"A zip is for one assignment, so name one of: {', '.join(names)}.")
        if output:
            system, replies = names_for_upload(course, records.gradebook, names[0])
        for name in names:
            written = write_feedback(course, records, name)
            where = near(course.feedback("<student>", name))
            say(f"{name}: {len(written)} pages in {where} ({statuses(written)}).")
        if not output:
            return
        sent = [standing for standing in written if standing.student_id in replies]
        write_zip(course, names[0], {s.student_id: replies[s.student_id] for s in sent}, output)
        listed(
            "In the zip, but with no final grade yet",
            [s.student_id for s in sent if s.status not in (GRADED, EXCUSED)],
        )
        left_out = [s.student_id for s in written if s.student_id not in replies]
        reasons = why_left_out(course, records.gradebook, names[0], system, left_out, set(replies))
        for reason, students in reasons.items():
            listed("Not in the zip", students)
            say(f"  {reason}")
        say(f"Wrote {output}, with {len(sent)} pages.", *HOW_TO_UPLOAD[system])
