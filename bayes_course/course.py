"""A course folder: its nbgrader configuration, its directories and its gradebook."""

import contextlib
import glob
import os
import sysconfig
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import filelock
from jupyter_core.paths import jupyter_config_path
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files
from traitlets import TraitError
from traitlets.config import Config, PyFileConfigLoader

from .errors import CourseError
from .exercises import catalogue
from .exercises.kinds import Exercise
from .gradebook.tables import create_tables
from .places import find_course


class Course:
    def __init__(self, directory: CourseDirectory) -> None:
        self.directory = directory
        self.config: Config = directory.config
        self.root = Path(directory.root).resolve()

    @classmethod
    def open(cls, start: Path) -> "Course":
        """The course that the folder `start` is in, configured as nbgrader would configure it."""
        root = find_course(start.resolve()) or start.resolve()
        config = Config()
        config.CourseDirectory.root = str(root)
        for folder in reversed([root, *map(Path, jupyter_config_path())]):
            file = folder / "nbgrader_config.py"
            try:
                with contextlib.chdir(root):
                    config.merge(
                        PyFileConfigLoader(str(file)).load_config() if file.exists() else {}
                    )
            except Exception as error:
                raise CourseError(f"{file} has a mistake: {error!r}") from error
        try:
            course = cls(CourseDirectory(config=config))
        except TraitError as error:
            raise CourseError(f"nbgrader_config.py has a mistake: {error}") from error
        if not course.assignments():
            raise CourseError(
                f"{start} is not a course folder: it has no source/<assignment>/ with notebooks. "
                "Go to yours, or make one with `bayes-course init DIR`."
            )
        return course

    def _folder(self, step: str, student: str, assignment: str) -> Path:
        return Path(self.directory.format_path(step, student, assignment))

    def source(self, assignment: str) -> Path:
        return self._folder(self.directory.source_directory, ".", assignment)

    def release(self, assignment: str) -> Path:
        return self._folder(self.directory.release_directory, ".", assignment)

    def submitted(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.submitted_directory, student, assignment)

    def autograded(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.autograded_directory, student, assignment)

    def is_autograded(self, student: str, assignment: str) -> bool:
        return any(self.autograded(student, assignment).glob("*.ipynb"))

    def feedback(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.feedback_directory, student, assignment)

    def assignments(self, wanted: Sequence[str] = ()) -> list[str]:
        """All assignments, or those named. `ps1` is enough for `ps1_probability`."""
        known = [name for name in _names(self.source("\0")) if self.notebooks(name)]
        chosen = []
        for name in (Path(given).name for given in wanted):
            fitting = [name] if name in known else [k for k in known if k.startswith(f"{name}_")]
            if len(fitting) != 1:
                raise CourseError(f"There is no assignment {name}. There are: {', '.join(known)}.")
            chosen.append(fitting[0])
        return list(dict.fromkeys(chosen)) or known

    def notebooks(self, assignment: str) -> list[Path]:
        return sorted(self.source(assignment).glob("[!.]*.ipynb"))

    def support_files(self, assignment: str) -> dict[str, bytes]:
        """What an assignment's source folder holds besides notebooks."""
        source = self.source(assignment)
        found = find_all_files(str(source), [*self.directory.ignore, "*.ipynb"])
        return {Path(f).relative_to(source).as_posix(): Path(f).read_bytes() for f in sorted(found)}

    def students(self, assignment: str) -> list[str]:
        """Who has a folder for this assignment in `submitted/`."""
        return _names(self.submitted("\0", assignment))

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return catalogue(self.root)

    def gradebook(self) -> Gradebook:
        # nbgrader runs `alembic` to make a new gradebook, and ours may not be on the PATH.
        scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
        if scripts not in path.split(os.pathsep):
            os.environ["PATH"] = os.pathsep.join([scripts, path])
        gradebook = Gradebook(self.directory.db_url, self.directory.course_id or "default_course")
        create_tables(gradebook.engine)
        return gradebook

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out. The system frees the lock even when the run is killed."""
        try:
            lock = filelock.FileLock(self.root / ".course.lock").acquire(timeout=2)
        except filelock.Timeout:
            raise CourseError(
                "Another run is changing this course. Try again when it has finished."
            ) from None
        with lock:
            yield


def _names(pattern: Path) -> list[str]:
    """What the NUL in `pattern` can stand for to make it an existing folder."""
    before, after = str(pattern).split("\0")
    found = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}")
    return sorted(f.removeprefix(before).removesuffix(after) for f in found if os.path.isdir(f))
