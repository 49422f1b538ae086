from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import CourseError
from .common import FILE, handed_in, listed, near, say

if TYPE_CHECKING:
    from ..marking.entering import Read
    from ..marking.sharing import Dealt


@click.command()
@click.argument("assignment")
@click.argument("files", nargs=-1, type=FILE)
@click.option("--markers", metavar="NAMES", help="Share the answers out, as in ann,bo,cy.")
@click.option("--all", "marked_too", is_flag=True, help="Include answers that have a mark.")
@click.option("--overwrite", is_flag=True, help="Let FILES replace marks entered since.")
def mark(
    assignment: str, files: tuple[Path, ...], markers: str | None, marked_too: bool, overwrite: bool
) -> None:
    """Hand written answers to markers, and read their marks.

    Without FILES, write a page for each marker under marking/. It needs only a browser. With
    FILES, which those pages save, enter the marks in the gradebook.
    """
    from ..gradebook.grades import second_looks
    from ..marking.entering import read_marks
    from ..marking.sharing import write_pages

    if files and (markers is not None or marked_too):
        raise CourseError("--markers and --all are for writing the pages. Leave them out here.")
    if overwrite and not files:
        raise CourseError("--overwrite needs the files of marks to read.")
    names = [] if markers is None else [name.strip() for name in markers.split(",")]
    with handed_in((assignment,)) as (records, (name,)):
        if not files:
            _tell_of_pages(name, write_pages(records, name, names, marked_too))
            listed("To look at again", second_looks(records.grades(name)))
            return
        read = read_marks(records, name, list(files), overwrite)
        _tell_of_marks(name, read)
    if read.refused:
        raise SystemExit(1)


def _tell_of_pages(name: str, dealt: "Dealt") -> None:
    pages = [f"{near(page)}: {count} to mark" for page, count in dealt.pages.items()]
    listed(f"{name}: open or send these pages", pages)
    if pages:
        say(f"Then read the files that they save: bayes-course mark {name} FILE...")
    elif not dealt.withheld:
        say(f"{name}: every written answer has a mark. To go over them again, add --all.")
    if dealt.anew:
        say("The markers have changed, so the unmarked answers were shared out anew.")
    for question in dealt.questions:
        if question.rubric and not question.rubric_adds_up:
            say(f"{question.part.id}: its rubric does not add up to {question.points:g} points.")
    left = [f"{w.student.id}, {w.question.part.id}: {w.why}" for w in dealt.withheld]
    listed("On no page", sorted(left))


def _tell_of_marks(name: str, read: "Read") -> None:
    known = f", {read.known} known already" if read.known else ""
    say(f"{name}: {read.entered} entered{known}, {read.waiting} still to mark.")
    listed("Refused", read.refused)
    listed("Not needed", read.not_needed)
