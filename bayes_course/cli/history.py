import click

from .common import assignments, open_course, say


@click.command()
@assignments
@click.option("--student", help="Only this student's, by id, login, email or name.")
def history(assignments: tuple[str, ...], student: str | None) -> None:
    """List every change to a recorded score."""
    from ..database.history import since
    from ..gradebook.names import read_names
    from ..gradebook.records import Records

    course = open_course()
    names = course.assignments(assignments)
    with Records(course) as records:
        if student is not None:
            student = read_names(course, records.gradebook).find(student)
        lines = [
            f"{time:%Y-%m-%d %H:%M} UTC  {change}"
            for time, change in since(records.engine)
            if change.assignment in names and student in (None, change.student)
        ]
    say(*lines or ["No recorded score has changed."])
