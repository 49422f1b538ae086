from pathlib import Path

import click

from .common import near, open_course, say


@click.command()
@click.argument("assignment")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    required=True,
    help="The zip to write.",
)
@click.option(
    "--memory",
    type=click.IntRange(min=512),
    default=768,
    show_default=True,
    metavar="MB",
    help="The memory that the assignment has on Gradescope.",
)
@click.option(
    "--with",
    "libraries",
    multiple=True,
    metavar="LIBRARY",
    help="Another library to install there. May be repeated.",
)
def gradescope(assignment: str, output: Path, memory: int, libraries: tuple[str, ...]) -> None:
    """Make a Gradescope autograder of a released assignment.

    Students see the visible checks and their diagnoses at once, and the hidden checks and their
    score when you publish grades. The zip holds the solutions: give it only to Gradescope.
    """
    from ..authoring.gradescope_zip import write_autograder

    course = open_course()
    (name,) = course.assignments([assignment])
    notes = write_autograder(course, name, output, memory, libraries)
    say(f"Wrote {near(output)}. Upload it to Gradescope alone: it holds the solutions.", *notes)
