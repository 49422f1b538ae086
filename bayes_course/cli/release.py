import click

from .common import assignments, changing, near, say


@click.command()
@assignments
def release(assignments: tuple[str, ...]) -> None:
    """Prove and freeze an assignment, and make its zip.

    The worked solutions must get every automatic point, and blank notebooks none. Grading then
    reads only what was frozen, until you release again.
    """
    from ..authoring.release import release

    with changing() as records:
        course = records.course
        in_source = filter(course.notebooks, course.selected_assignments())
        for name in course.assignments(assignments) if assignments else in_source:
            say(*release(records, name, near))
