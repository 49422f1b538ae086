from dataclasses import fields
from typing import Any

import click

from ..errors import CourseError
from ..gradebook.adjustments import KINDS, Adjustment
from .common import changing, reading, say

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


def _parameter(word: str) -> click.Parameter:
    if word == "--exercise":
        return click.Option([word, "-e"], default="", help="Only for this exercise.")
    if word in {field.name for field in fields(Adjustment)}:
        return click.Argument([word])
    return click.Argument(["value"], type=float, metavar=word.upper(), required="[" not in word)


def _command(kind: type[Adjustment]) -> click.Command:
    def run(**typed: Any) -> None:
        from ..gradebook import adjusting

        if typed.get("value", 0) is not None:
            with changing() as records:
                told = adjusting.adjust(records, kind(**typed))
        elif typed["reason"]:
            raise CourseError("Give the attempt's number too. To see them, leave out --reason.")
        else:
            with reading() as records:
                told = adjusting.attempt_lines(records, typed["assignment"], typed["student"])
        say(*told)

    reason = click.Option(["--reason", "-r"], default="", help="Required. The student sees it.")
    parameters = [*map(_parameter, kind.arguments.split()), reason]
    settings = WITH_NUMBER if any(p.name == "value" for p in parameters) else {}
    return click.Command(kind.kind(), settings, run, parameters, kind.__doc__)


for each in KINDS.values():
    adjust.add_command(_command(each))


@adjust.command("list")
@click.argument("assignment", required=False)
def list_them(assignment: str | None) -> None:
    """List the adjustments, with their numbers."""
    from ..gradebook.adjusting import adjustment_lines

    with reading() as records:
        say(*adjustment_lines(records, assignment and records.name(assignment)))


@adjust.command(context_settings=WITH_NUMBER)
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take back an adjustment, by its number in the list."""
    from ..gradebook.adjusting import undo

    with changing() as records:
        told = undo(records, number)
    say(*told)
