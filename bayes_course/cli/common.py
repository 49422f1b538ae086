"""What the commands share: their arguments, opening the course, and printing."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..listing import listing

if TYPE_CHECKING:
    from ..course import Course
    from ..gradebook.records import Records

ANY_PATH = click.Path(path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)
SELF_STUDY = Path("my-bayes-course")

assignments = click.argument("assignments", nargs=-1)


def open_course() -> "Course":
    from .. import opening

    return opening.open_course(Path.cwd())


def changing(course: "Course") -> contextlib.AbstractContextManager["Records"]:
    from .. import opening

    return opening.changing(course, say)


@contextlib.contextmanager
def handed_in(wanted: tuple[str, ...]) -> Iterator[tuple["Course", "Records", list[str]]]:
    """The assignments to work on, with their dates and penalties brought up to date."""
    from ..gradebook.deadlines import apply_deadlines
    from ..gradebook.grades import handed_in_assignments

    course = open_course()
    names = course.assignments(wanted)
    with changing(course) as records:
        names = names if wanted else handed_in_assignments(course, records)
        for name in names:
            say(*apply_deadlines(course, records.gradebook, name))
        yield course, records, names


def say(*lines: str) -> None:
    for line in lines:  # a student's text must not steer the terminal
        click.echo("".join(c if c.isprintable() or c == "\n" else "?" for c in line))


def listed(heading: str, items: list[str], most: int | None = None) -> None:
    say(*listing(heading, items, most))


def near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def statuses(standings: list[Any]) -> str:
    counts = Counter(standing.status.replace("_", " ") for standing in standings)
    return ", ".join(f"{count} {status}" for status, count in counts.items()) or "none"
