import click

from .common import changing, open_course, say


@click.command()
@click.option("--dry-run", is_flag=True, help="Only say what would be done.")
@click.option("--keep-mine", metavar="LESSON", multiple=True, help="Settle a conflict your way.")
@click.option("--take-new", metavar="LESSON", multiple=True, help="Replace yours, and save a copy.")
def update(dry_run: bool, keep_mine: tuple[str, ...], take_new: tuple[str, ...]) -> None:
    """Bring newer lessons into this course, keeping your edits.

    Upgrade the bayes-course package first. A lesson that cannot be merged is left as it is.
    Nothing is released, so no grade moves.
    """
    from ..editions.update import carry_out, prepare, summary

    if dry_run:
        say(*summary(prepare(open_course(), keep_mine, take_new)), "This was a dry run.")
        return
    with changing() as records:
        prepared = prepare(records.course, keep_mine, take_new)
        told = carry_out(records, prepared)
    say(*summary(prepared), *told)
