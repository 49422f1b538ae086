"""A course's settings: our own sections of nbgrader_config.py, and nbgrader's loader for it."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from nbgrader.apps.baseapp import NbGrader
from traitlets import Dict, List, Unicode
from traitlets.config import Application, Config, Configurable

from .errors import CourseError
from .places import CONFIG, find_course
from .times import UnclearTime, read_due_date

# nbgrader logs a traceback before it raises, and we report the error ourselves.
QUIET = logging.Logger("bayes_course", logging.CRITICAL)


class Content(Configurable):
    private_packages = List(
        Unicode(), None, allow_none=True, help="Closed to students. Default: the folder's packages."
    ).tag(config=True)
    shared_files = List(Unicode(), help="Files that go out with every assignment.").tag(config=True)
    unavailable_modules = List(
        Unicode(), help="An answer that needs one of these is graded without it, and not held."
    ).tag(config=True)
    other_releases = List(
        Unicode(), help="Work from these releases is graded by this folder's, and not held."
    ).tag(config=True)


class Deadlines(Configurable):
    timezone = Unicode("UTC", help="The zone of these dates and of the LMS.").tag(config=True)
    due: Dict = Dict(help="Assignment to due date.").tag(config=True)
    extensions: Dict = Dict(value_trait=Dict(), help="Assignment to student to date.").tag(
        config=True
    )

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise CourseError(
                f"c.Deadlines.timezone: {self.timezone!r} is no zone. Write it as Europe/Helsinki."
            ) from None

    def parse(self, written: object) -> datetime:
        text = str(written).strip()
        try:
            return read_due_date(text, self.zone)
        except UnclearTime as error:
            advice = 'Write it as "2027-02-01 23:59".'
            raise CourseError(f"c.Deadlines: {text!r} {error}. {advice}") from None


def load_settings(start: Path, given: Config) -> Config:
    """Later ones win: the system's and the user's, `start`'s, the course's, and those `given`.

    Unlike in nbgrader, a course folder that `start` is in outranks a root in the user's settings.
    """
    app = NbGrader(log=QUIET, raise_config_file_errors=True)
    app.load_cwd_config, app.cli_config = False, given
    app.update_config(given)
    with _running_in(start, f"A {CONFIG} in one of the folders of `jupyter --paths`"):
        app.load_config_file()

    def read(folder: Path) -> Path:
        with _running_in(folder, folder / CONFIG):
            Application.load_config_file(app, CONFIG, str(folder))
        return Path(folder, app.config.CourseDirectory.get("root", "")).resolve()

    folder = find_course(start)
    if folder:
        app.config.CourseDirectory.root = str(folder)
    root = read(folder or start)
    if root != (folder or start) and root.is_dir():
        read(root)
    app.config.CourseDirectory.root = str(root)
    return app.config


@contextlib.contextmanager
def _running_in(folder: Path, what: object) -> Iterator[None]:
    try:
        with contextlib.chdir(folder), importing_from(folder):
            yield
    except Exception as error:
        raise CourseError(f"{what} has a mistake: {error!r}") from error


@contextlib.contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """As in nbgrader, a setting can name a module that lies in the course folder."""
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
