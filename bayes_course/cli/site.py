from importlib.util import find_spec
from pathlib import Path

import click

from ..errors import CourseError
from .common import ANY_PATH, assignments, near, open_course, say

_NEEDED = ("sphinx", "myst_nb", "furo", "ziamath")


class _OpenTakesSeveral(click.Command):
    """Click gives an option one value, so `--open a b` is read as `--open a --open b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled_out: list[str] = []
        for word in args:
            if spelled_out[-2:-1] == ["--open"] and not word.startswith("-"):
                spelled_out.append("--open")
            spelled_out += word.split("=", 1) if word.startswith("--open=") else [word]
        return super().parse_args(ctx, spelled_out)


@click.command(cls=_OpenTakesSeveral)
@assignments
@click.option(
    "--open",
    "opened",
    multiple=True,
    metavar="ASSIGNMENT...",
    help="Show these solved, with their answers. `--open all` opens every one.",
)
@click.option(
    "-o", "--output", type=ANY_PATH, metavar="DIR", help="Default: site/ in the course folder."
)
@click.option("--drafts", is_flag=True, help="Show unreleased assignments too, with no download.")
def site(
    assignments: tuple[str, ...], opened: tuple[str, ...], output: Path | None, drafts: bool
) -> None:
    """Build the released lessons as a static website.

    A page shows what a student sees on running the blank notebook, unless you open its assignment.
    A quiz has no page.
    """
    if not all(map(find_spec, _NEEDED)):
        raise CourseError("The website needs more packages: pip install 'bayes-course[site]'")
    from ..site.publishing import WRITTEN, build_site

    course = open_course()
    folder = output or course.root / "site"
    try:
        pages = build_site(course, assignments, opened, folder, drafts, say)
    except CourseError as error:
        is_built = (folder / WRITTEN).exists()
        kept = f" {near(folder)} is as it was, with any answers that were open." if is_built else ""
        raise CourseError(f"{error}{kept}") from None
    say(f"Wrote {pages} pages. Open {near(folder / 'index.html')}, or publish that whole folder.")
