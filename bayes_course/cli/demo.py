import contextlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

import click

from ..errors import CourseError
from .collect import collect
from .common import ANY_PATH, open_course, say
from .export import export
from .feedback import feedback
from .grade import grade
from .release import release
from .report import report


@click.command()
@click.argument("folder", metavar="[DIR]", default="bayes-demo", type=ANY_PATH)
@click.pass_context
def demo(ctx: click.Context, folder: Path) -> None:
    """Grade a synthetic class, from release to report.

    Everything goes in DIR (bayes-demo by default), which is then a course folder to try things in.
    """
    from ..demo import sample_class
    from ..editions.new_course import init
    from ..sandbox.launch import CannotConfine

    download, sheet = Path("sample_download.zip"), Path("sample_canvas.csv")
    if not (folder / download).exists():
        init(folder)

    def step(command: click.Command, typed: str) -> None:
        click.secho(f"\n$ bayes-course {command.name} {typed}", bold=True)
        command.invoke(command.make_context(command.name, typed.split(), parent=ctx))

    with contextlib.chdir(folder):
        course = open_course()
        if not course.has_its_own_gradebook:
            raise CourseError(
                "c.CourseDirectory.db_url would put the demo's class in a real course."
            )
        name = course.assignments()[0]
        step(release, name)
        sample_class.write_download(course, name, download, sheet)
        step(collect, f"{name} {download} --roster {sheet}")
        try:
            step(grade, name)
        except CannotConfine as refusal:
            say(str(refusal), "(The demo wrote these hand-ins itself, so it can trust them.)")
            step(grade, f"{name} --unconfined")
        with course.gradebook() as gradebook:
            sample_class.mark_by_hand(gradebook, name)
        say("(The demo now scores all but three written answers, as you would in the formgrader.)")
        step(feedback, name)
        step(export, f"{name} -o grades.csv")
        step(report, name)
    say(
        "\nOpen these next:",
        f"  {folder / 'reports' / f'{name}.html'}",
        f"  {folder / 'feedback' / 'sample_apple' / name / 'feedback.html'}",
        f"  {folder / 'grades.csv'}",
        f"\nTo mark the last three answers, run `bayes-course mark {name}` in that folder.",
        "Or run these, and choose Nbgrader > Formgrader:",
        f"  cd {_quoted(folder)}",
        f"  {_quoted(sys.executable)} -m jupyterlab",
    )


def _quoted(path: Path | str) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
