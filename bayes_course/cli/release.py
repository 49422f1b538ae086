import click

from .common import assignments, changing, near, open_course, say


@click.command()
@assignments
def release(assignments: tuple[str, ...]) -> None:
    """Prove and freeze an assignment, and make its zip.

    The worked solutions must get every automatic point, and blank notebooks none. Grading then
    reads only what was frozen, until you release again.
    """
    from ..authoring.release import release

    course = open_course()
    with changing(course) as records:
        for name in course.assignments(assignments):
            if assignments or course.notebooks(name):
                say(*release(course, records, name).lines(name, near))
