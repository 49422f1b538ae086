"""The `bayes-course` command: a module for each command, with a function of the same name.

Each imports what it needs inside that function, so that --help is instant.
"""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from ..errors import CourseError

SECTIONS = {
    "To study": ["learn", "check"],
    "To set up a course": ["demo", "init", "update"],
    "Each week": ["status", "release", "collect", "grade", "mark", "feedback", "export", "report"],
    "Now and then": ["adjust", "record", "history", "exam", "gradescope", "site"],
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return _command(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section, names in SECTIONS.items():
            with formatter.section(section):
                formatter.write_dl([(f"{n:10}", _command(n).get_short_help_str(64)) for n in names])

    def invoke(self, ctx: click.Context) -> Any:
        # jsonschema would spend a second loading this optional grammar, which notebooks never use.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        # Importing nbgrader makes many objects and no garbage, so collecting often only costs time.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)  # and so does collecting as Python exits
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has no Ł
        try:
            return super().invoke(ctx)
        except click.BadParameter as error:
            raise click.ClickException(error.format_message()) from None
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None
        except Exception as error:
            from sqlalchemy.exc import DatabaseError

            if not isinstance(error, DatabaseError):
                raise
            raise click.ClickException(f"The gradebook cannot be used: {error.orig}.") from None


def _command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bayes-course")
def main() -> None:
    """A course in Bayesian inference, and its autograder.

    To study, start with `learn`. To teach, see `demo`, then `init` a course folder and run the
    commands after it there. An assignment can be named by its start: ps1 for ps1_probability.
    """
