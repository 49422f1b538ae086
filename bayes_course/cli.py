"""The `bayes-course` command. Each command imports what it needs, so that --help is instant."""

import contextlib
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .errors import CourseError

if TYPE_CHECKING:
    from .course import Course
    from .gradebook.records import Records

ANY_PATH = click.Path(path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)
SELF_STUDY = Path("my-bayes-course")
LISTED = 20

assignments = click.argument("assignments", nargs=-1)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        # jsonschema would spend a second loading this optional grammar, which notebooks never use.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        try:
            return super().invoke(ctx)
        except click.BadParameter as error:
            raise click.ClickException(error.format_message()) from None
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None
        except Exception as error:
            from sqlalchemy.exc import DatabaseError

            if not isinstance(error, DatabaseError):
                raise
            raise click.ClickException(f"The gradebook cannot be used: {error.orig}.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bayes-course")
def main() -> None:
    """A course in Bayesian inference, and its autograder.

    To study, start with `learn`. To teach, see `demo`, then `init` a course folder and run the
    commands after it there. An assignment can be named by its start: ps1 for ps1_probability.
    """


def _course() -> "Course":
    from .course import Course

    return Course.open(Path.cwd())


@contextlib.contextmanager
def _handed_in(wanted: tuple[str, ...]) -> Iterator[tuple["Course", "Records", list[str]]]:
    from .gradebook.records import Records
    from .gradebook.standings import handed_in_assignments

    course = _course()
    names = course.assignments(wanted)
    with course.locked(), Records(course) as records:
        yield course, records, names if wanted else handed_in_assignments(course, records)


def _say(*lines: str) -> None:
    for line in lines:  # a student's text must not steer the terminal
        click.echo("".join(c if c.isprintable() or c == "\n" else "?" for c in line))


def _list(heading: str, items: list[str], most: int | None = None) -> None:
    if items:
        more = [f"... and {len(items) - most} more"] if most and len(items) > most else []
        _say(f"{heading} ({len(items)}):", *(f"  {item}" for item in items[:most] + more))


def _near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


@main.command()
@click.argument("folder", metavar="[DIR]", default=SELF_STUDY, type=ANY_PATH)
@click.option("--restore", metavar="LESSON", help="Start one lesson afresh. The old copy is kept.")
@click.option("--no-open", is_flag=True, help="Make the copy, but do not start JupyterLab.")
def learn(folder: Path, restore: str | None, no_open: bool) -> None:
    """Study on your own, in JupyterLab.

    Makes a working copy in DIR (my-bayes-course by default). Run it again to carry on: it adds
    any lessons that you lack, and never overwrites your work.
    """
    from .learner.lab import lab_command
    from .learner.start_page import write_start_page
    from .learner.working_copy import prepare

    _say(f"Getting {folder} ready...")
    _say(*prepare(folder, restore))
    page = write_start_page(folder)
    _say(f"Start at {page}" if no_open else "Opening JupyterLab. Press Ctrl+C here to stop it.")
    if not no_open:
        with contextlib.suppress(KeyboardInterrupt):
            sys.exit(subprocess.call(lab_command(page)))


@main.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=EXISTING)
def check(paths: tuple[Path, ...]) -> None:
    """Run your saved notebooks and show your progress.

    A PATH is a notebook, an assignment's folder or a whole working copy. Exits with 1 if an
    answer is wrong.
    """
    from coursekit.summary import summary
    from coursekit.verdict import WRONG

    from .learner.check import check_paths

    everything = check_paths(paths or [SELF_STUDY if SELF_STUDY.is_dir() else Path()])
    _say(summary(everything))
    sys.exit(int(any(progress.count(WRONG) for progress in everything)))


@main.command()
@click.argument("folder", metavar="[DIR]", default="bayes-demo", type=ANY_PATH)
@click.pass_context
def demo(ctx: click.Context, folder: Path) -> None:
    """Grade a synthetic class, from release to report.

    Everything goes in DIR (bayes-demo by default), which is then a course folder to try things in.
    """
    from .demo import sample_class
    from .new_course import init

    name, download, sheet = (
        "ps1_probability",
        Path("sample_download.zip"),
        Path("sample_canvas.csv"),
    )
    if not (folder / download).exists():
        init(folder)

    def step(command: click.Command, typed: str) -> None:
        click.secho(f"\n$ bayes-course {command.name} {typed}", bold=True)
        command.invoke(command.make_context(command.name, typed.split(), parent=ctx))

    with contextlib.chdir(folder):
        course = _course()
        sample_class.write_download(course, name, download, sheet)
        step(release, name)
        step(collect, f"{name} {download} --roster {sheet}")
        step(grade, f"{name} --unconfined")  # we wrote these hand-ins, and any system can run this
        with course.gradebook() as gradebook:
            sample_class.mark_by_hand(gradebook, name)
        _say("(The demo now scores all but three written answers, as you would in the formgrader.)")
        step(feedback, name)
        step(export, f"{name} -o grades.csv")
        step(report, name)
    _say(
        "\nOpen these next:",
        f"  {folder / 'reports' / f'{name}.html'}",
        f"  {folder / 'feedback' / 'sample_apple' / name / 'feedback.html'}",
        f"  {folder / 'grades.csv'}",
    )


@main.command()
@click.argument("folder", metavar="DIR", type=ANY_PATH)
def init(folder: Path) -> None:
    """Make a course folder to teach from."""
    from .new_course import init

    init(folder)
    _say(
        f"Made {folder}. There, set due dates in nbgrader_config.py and run `bayes-course release`."
    )


@main.command()
@assignments
def release(assignments: tuple[str, ...]) -> None:
    """Make the students' copy of each assignment, and its zip.

    Reads source/, writes release/, and enters the cells and the due date in the gradebook.
    """
    from .release.publish import release

    course = _course()
    with course.locked():
        for name in course.assignments(assignments):
            _say(f"{name}: post {_near(release(course, name))}")


@main.command()
@click.argument("assignment")
@click.argument("download", metavar="ZIP_OR_DIR", type=EXISTING)
@click.option("--roster", type=FILE, help="Canvas's gradebook, Moodle's worksheet or a plain CSV.")
def collect(assignment: str, download: Path, roster: Path | None) -> None:
    """Sort an LMS download into submitted/.

    Takes what Canvas, Moodle, Blackboard or Brightspace gives, or a folder for each student. The
    roster gives students their names, and shows who handed in nothing.
    """
    from .lms.collect import collect

    course = _course()
    result = collect(course, course.assignments([assignment])[0], download, roster)
    _say(f"{result.system}: {len(result.changed)} new hand-ins, {len(result.unchanged)} unchanged.")
    _list("Handed in nothing", result.missing)
    _list("Files that were not placed", result.unplaced)
    _list("Notes", result.notes)


@main.command()
@assignments
@click.option("--jobs", "-j", type=click.IntRange(1), help="Processes to use. Default: all cores.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--force", is_flag=True, help="Grade even what has not changed.")
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights.")
def grade(
    assignments: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    force: bool,
    unconfined: bool,
) -> None:
    """Grade what is new or changed in submitted/.

    Writes autograded/ and the gradebook. Manual scores and comments are kept, and a run that was
    cut short carries on where it stopped.
    """
    from rich.progress import MofNCompleteColumn, Progress

    from .grading.run import grade_class

    with _handed_in(assignments) as (course, records, names):
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
            task = bar.add_task("Grading", total=None, visible=False)

            def advance(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total, visible=True)

            tallies = grade_class(
                course, records, names, jobs, scheduler, not unconfined, force, advance
            )
        for name, tally in tallies.items():
            summaries = records.summaries(name).items()
            failed = {student: s.notes for student, s in summaries if not s.graded}
            graded = len(set(tally.stale) - failed.keys())
            _say(f"{name}: {graded} graded, {tally.unchanged} unchanged.")
            notes = {student: s.notes for student, s in summaries if s.graded and s.notes}
            flags = {student: s.flags for student, s in summaries if s.flags}
            for heading, by in (("Not graded", failed), ("Notes", notes), ("Flagged", flags)):
                _list(
                    heading, [f"{who}: {' '.join(why)}" for who, why in sorted(by.items())], LISTED
                )


@main.command()
@assignments
def feedback(assignments: tuple[str, ...]) -> None:
    """Write a page for each student, under feedback/."""
    from .reports.feedback import write_feedback

    with _handed_in(assignments) as (course, records, names):
        for name in names:
            written = write_feedback(course, records, name)
            where = _near(course.feedback("<student>", name))
            _say(f"{name}: {len(written)} pages in {where} ({_statuses(written)}).")


def _statuses(standings: list[Any]) -> str:
    counts = Counter(standing.status.replace("_", " ") for standing in standings)
    return ", ".join(f"{count} {status}" for status, count in counts.items()) or "none"


@main.command()
@assignments
def report(assignments: tuple[str, ...]) -> None:
    """Write a page on the class: what to teach again."""
    from .reports.report import write_report

    with _handed_in(assignments) as (course, records, names):
        for name in names:
            _say(f"{name}: open {_near(write_report(course, records, name))}")


@main.command()
@assignments
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "canvas", "moodle"], case_sensitive=False),
    help="Default: that of the sheet, or csv.",
)
@click.option("--sheet", type=FILE, help="The Canvas gradebook or Moodle worksheet to fill in.")
@click.option("--column", help="The sheet's column, if it is not named after the assignment.")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(
    assignments: tuple[str, ...],
    kind: str | None,
    sheet: Path | None,
    column: str | None,
    output: Path,
) -> None:
    """Write the grades as a CSV, or into the LMS's own sheet.

    In a sheet, work that is not graded or awaits manual grading is left blank, and listed.
    """
    from .files import write_whole
    from .gradebook.standings import standings
    from .lms.fill import fill_sheet
    from .lms.plain_csv import plain_csv

    if not sheet and (column or kind in ("canvas", "moodle")):
        raise CourseError(
            "Download the gradebook or worksheet from the LMS, and give it as --sheet."
        )
    if sheet and kind == "csv":
        raise CourseError("--format csv makes a new file, so it takes no --sheet.")
    with _handed_in(assignments) as (course, records, names):
        if sheet:
            content, told = fill_sheet(
                course, records, names, bool(assignments), sheet, kind, column
            )
        else:
            rows = [standing for name in names for standing in standings(course, records, name)]
            content, told = plain_csv(rows).encode(), [f"Rows: {_statuses(rows)}."]
    write_whole(output, content)
    _say(*told, f"Wrote {output}")
