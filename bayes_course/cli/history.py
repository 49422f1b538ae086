import click

from .common import assignments, reading, say


@click.command()
@assignments
@click.option("--student", help="Only this student's, by id, login, email or name.")
def history(assignments: tuple[str, ...], student: str | None) -> None:
    """List every change to a recorded score."""
    from ..database.history import since

    with reading() as records:
        names = records.names(assignments)
        if student is not None:
            student = records.students.find(student)
        lines = [
            f"{time:%Y-%m-%d %H:%M} UTC  {change}"
            for time, change in since(records.db)
            if (change.assignment in names or not assignments) and student in (None, change.student)
        ]
    say(*lines or ["No recorded score has changed."])
