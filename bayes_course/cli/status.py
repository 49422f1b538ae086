import click

from .common import assignments, open_course, say


@click.command()
@assignments
def status(assignments: tuple[str, ...]) -> None:
    """Show where each assignment stands, and what to run next."""
    from ..reports.status import course_status

    say(*course_status(open_course(), assignments))
