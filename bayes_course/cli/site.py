from importlib.util import find_spec
from pathlib import Path

import click

from ..errors import CourseError
from .common import ANY_PATH, assignments, near, open_course, say

_NEEDED = ("sphinx", "myst_nb", "furo", "ziamath")


@click.command()
@assignments
@click.option(
    "-o", "--output", type=ANY_PATH, metavar="DIR", help="Default: site/ in the course folder."
)
@click.option("--drafts", is_flag=True, help="Show unreleased assignments too, with no download.")
def site(assignments: tuple[str, ...], output: Path | None, drafts: bool) -> None:
    """Build the released lessons as a static website.

    It has their plots and hints, and each assignment's zip. It has no solution and no quiz page.
    """
    if not all(map(find_spec, _NEEDED)):
        raise CourseError("The website needs more packages: pip install 'bayes-course[site]'")
    from ..site.publishing import build_site

    course = open_course()
    folder = output or course.root / "site"
    pages = build_site(course, assignments, folder, drafts, say)
    say(f"Wrote {pages} pages. Open {near(folder / 'index.html')}, or publish that whole folder.")
