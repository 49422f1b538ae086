"""What the commands share: their arguments, opening the course, and printing."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..listing import listing

if TYPE_CHECKING:
    from ..course import Course
    from ..gradebook.records import Records
    from ..gradebook.work import Grade

ANY_PATH = click.Path(path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)
SELF_STUDY = Path("my-bayes-course")

assignments = click.argument("assignments", nargs=-1)


def open_course() -> "Course":
    from .. import opening

    return opening.open_course(Path.cwd())


def changing() -> contextlib.AbstractContextManager["Records"]:
    from .. import opening

    return opening.changing(open_course(), say)


def reading() -> "Records":
    from ..gradebook.records import Records

    return Records(open_course())


@contextlib.contextmanager
def handed_in(wanted: tuple[str, ...]) -> Iterator[tuple["Records", list[str]]]:
    """With the assignments that were named, or else those that have been handed in."""
    with changing() as records:
        names = records.handed_in(wanted)
        records.require(*names)
        yield records, names


def say(*lines: str) -> None:
    for line in lines:  # a student's text must not steer the terminal
        click.echo("".join(c if c.isprintable() or c == "\n" else "?" for c in line))


def listed(heading: str, items: list[str]) -> None:
    say(*listing(heading, items))


def near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def statuses(grades: list["Grade"]) -> str:
    counts = Counter(grade.status.replace("_", " ") for grade in grades)
    return ", ".join(f"{count} {status}" for status, count in counts.items()) or "none"
