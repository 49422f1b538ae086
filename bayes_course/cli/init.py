from pathlib import Path

import click

from .common import ANY_PATH, say


@click.command()
@click.argument("folder", metavar="DIR", type=ANY_PATH)
@click.option(
    "--from",
    "last_year",
    metavar="OLD",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Start from last year's course, without its students and dates.",
)
def init(folder: Path, last_year: Path | None) -> None:
    """Make a course folder to teach from."""
    from ..editions.new_course import init, init_from

    if last_year is None:
        init(folder)
    else:
        left = init_from(folder, last_year)
        say("Copied the lessons and the settings, without the dates and extensions.")
        if left:
            say(f"Not copied: {', '.join(left)}.")
        say("`bayes-course update` brings in any newer lessons.")
    say(
        f"Made {folder}. There, set due dates in nbgrader_config.py and run `bayes-course release`."
    )
