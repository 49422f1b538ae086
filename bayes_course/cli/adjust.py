from typing import Any

import click

from ..errors import CourseError
from .common import changing, open_course, say

assignment, student = click.argument("assignment"), click.argument("student")
reason = click.option("--reason", "-r", default="", help="Required. The student sees it.")
# So that -1 is refused as a number, and not as an unknown option.
WITH_NUMBER = {"ignore_unknown_options": True}


class InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=InOrder)
def adjust() -> None:
    """Make an exception: void, score, excuse, waive, ...

    Each takes a --reason, lasts through regrading, and can be undone. For example:

    \b
      bayes-course adjust excuse ps1 ada --reason "Ill that week"
    """


def _make(kind: str, **asked: Any) -> None:
    from ..gradebook.adjusting import adjust
    from ..gradebook.adjustments import Adjustment, Kind

    course = open_course()
    with changing(course) as records:
        told = adjust(course, records, Adjustment(Kind(kind), **asked))
    say(*told)


@adjust.command()
@assignment
@click.argument("exercise")
@reason
def void(assignment: str, exercise: str, reason: str) -> None:
    """Give everyone an exercise's full points. The maximum stays."""
    _make("void", assignment=assignment, student="", exercise=exercise, reason=reason)


@adjust.command(context_settings=WITH_NUMBER)
@assignment
@student
@click.argument("points", type=float)
@click.option("--exercise", "-e", help="Set only this exercise's score.")
@reason
def score(assignment: str, student: str, points: float, exercise: str | None, reason: str) -> None:
    """Set a student's score, or one exercise's.

    A whole score is final: no late penalty comes off it. It also settles a student who is held
    back or handed in nothing.
    """
    _make(
        "total" if exercise is None else "exercise",
        assignment=assignment,
        student=student,
        value=points,
        exercise=exercise or "",
        reason=reason,
    )


@adjust.command()
@assignment
@student
@reason
def excuse(assignment: str, student: str, reason: str) -> None:
    """Leave an assignment out of a student's term."""
    _make("excuse", assignment=assignment, student=student, reason=reason)


@adjust.command()
@student
@reason
def drop(student: str, reason: str) -> None:
    """Take a student out of the course. Their work is kept."""
    _make("drop", assignment="", student=student, reason=reason)


@adjust.command()
@assignment
@student
@reason
def waive(assignment: str, student: str, reason: str) -> None:
    """Count a hand-in as on time."""
    _make("late", assignment=assignment, student=student, value=0, reason=reason)


@adjust.command(context_settings=WITH_NUMBER)
@assignment
@student
@click.argument("days", type=float)
@reason
def late(assignment: str, student: str, days: float, reason: str) -> None:
    """Count a hand-in as this many days late."""
    _make("late", assignment=assignment, student=student, value=days, reason=reason)


@adjust.command(context_settings=WITH_NUMBER)
@assignment
@student
@click.argument("number", type=click.IntRange(1, 9999), required=False)
@reason
def attempt(assignment: str, student: str, number: int | None, reason: str) -> None:
    """Choose the attempt that counts. With no number, list them."""
    from ..gradebook.adjusting import attempt_lines
    from ..gradebook.records import Records

    if number is not None:
        _make("attempt", assignment=assignment, student=student, value=number, reason=reason)
        return
    if reason:
        raise CourseError("Give the attempt's number too. To see them, leave out --reason.")
    course = open_course()
    with Records(course) as records:
        say(*attempt_lines(course, records, assignment, student))


@adjust.command("list")
@click.argument("assignment", required=False)
def list_them(assignment: str | None) -> None:
    """List the adjustments, with their numbers."""
    from ..gradebook.adjustments import is_replaced, recorded
    from ..gradebook.records import Records

    course = open_course()
    name = course.assignments([assignment])[0] if assignment else None
    with Records(course) as records:
        made = recorded(records.gradebook.db, name)
    for each in made:
        replaced = " (A later one replaces it.)" if is_replaced(each, made) else ""
        say(f"{each.id:3}  {each.time:%Y-%m-%d}  {each}{replaced}")
    if not made:
        say("There are no adjustments.")


@adjust.command(context_settings=WITH_NUMBER)
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take back an adjustment, by its number in the list."""
    from ..gradebook.adjusting import undo

    course = open_course()
    with changing(course) as records:
        told = undo(course, records, number)
    say(*told)
