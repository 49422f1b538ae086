import click

from .common import assignments, handed_in, near, say


@click.command()
@assignments
def report(assignments: tuple[str, ...]) -> None:
    """Write a page on the class: what to teach again."""
    from ..files import write_whole
    from ..reports.report import report_page

    with handed_in(assignments) as (records, names):
        for name in names:
            path = records.course.root / "reports" / f"{name}.html"
            write_whole(path, report_page(records, name))
            say(f"{name}: open {near(path)}")
