from pathlib import Path

import click

from .common import assignments, say


@click.command()
@assignments
def status(assignments: tuple[str, ...]) -> None:
    """Show where each assignment stands, and what to run next."""
    from ..reports.status import course_status

    for each in course_status(Path.cwd(), assignments):
        say(*each.lines())
