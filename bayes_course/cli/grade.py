import click

from .common import assignments, changing, say


@click.command()
@assignments
@click.option("--jobs", "-j", type=click.IntRange(1), help="Processes to use. Default: all cores.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--force", is_flag=True, help="Grade even what has not changed.")
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights.")
def grade(
    assignments: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    force: bool,
    unconfined: bool,
) -> None:
    """Grade what is new or changed in submitted/.

    Writes autograded/ and the gradebook. Manual scores and comments are kept, and a run that was
    cut short carries on where it stopped.
    """
    from rich.progress import MofNCompleteColumn, Progress

    from ..autograde.grading_run import Options, grade_class

    with changing() as records:
        names = records.handed_in(assignments)
        force = force or records.course.autograde.force
        options = Options(jobs, scheduler, not unconfined, force)
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
            task = bar.add_task("Grading", total=None, visible=False)

            def advance(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total, visible=True)

            told = grade_class(records, names, options, advance)
        say(*told)
