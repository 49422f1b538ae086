"""A course folder: its nbgrader configuration, its directories and its gradebook."""

import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import filelock
from jupyter_core.paths import jupyter_config_path
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files
from traitlets import List, TraitError, Unicode
from traitlets.config import Config, Configurable, PyFileConfigLoader

from .errors import CourseError
from .exercises import catalogue
from .exercises.kinds import Exercise
from .exercises.problems import Problem
from .grading.handin import earlier_attempts
from .limits import Limits
from .places import FROZEN, TEMPLATE, find_course, own_packages, put_scripts_on_path
from .sandbox.launch import Policy

_ANY = "<name>"
# In the folder of the attempt that the instructor has chosen, so that it moves with that folder.
CHOSEN = ".chosen"


class Content(Configurable):
    """What a course says of itself in nbgrader_config.py."""

    private_packages = List(
        Unicode(), None, allow_none=True, help="Closed to students. Default: the folder's packages."
    ).tag(config=True)
    shared_files = List(Unicode(), help="Files that go out with every assignment.").tag(config=True)
    unavailable_modules = List(
        Unicode(), help="An answer that needs one of these is graded without it, and not held."
    ).tag(config=True)


class Course:
    def __init__(self, directory: CourseDirectory) -> None:
        self.directory = directory
        self.config: Config = directory.config
        self.root = Path(directory.root).resolve()
        if directory.db_url.startswith("sqlite") and "?" in str(self.root):
            raise CourseError(
                f"nbgrader cannot keep a gradebook in {self.root}, for the ? in that path. Rename "
                f"the folder. If there is a file {str(self.root).partition('?')[0]}, move it in "
                "as gradebook.db."
            )
        try:
            # A misspelt name is refused later, in one line of our own.
            with warnings.catch_warnings(action="ignore"):
                self.content = Content(config=self.config)
        except TraitError as error:
            raise CourseError(f"nbgrader_config.py has a mistake: {error}") from None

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

    def frozen(self, assignment: str) -> Path:
        return self.root / FROZEN / f"{assignment}.json"

    def submitted(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.submitted_directory, student, assignment)

    def attempts(self, student: str, assignment: str) -> list[Path]:
        """The folder of the hand-in that counts, then those of the attempts before it."""
        folders = self.all_attempts(student, assignment)
        for place, folder in enumerate(folders[1:], 1):
            if (folder / CHOSEN).exists():
                return folders[place:]
        return folders

    def all_attempts(self, student: str, assignment: str) -> list[Path]:
        """The latest first."""
        current = self.submitted(student, assignment)
        return [current, *earlier_attempts(current)]

    def autograded(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.autograded_directory, student, assignment)

    def is_autograded(self, student: str, assignment: str) -> bool:
        # Text, not Path: this runs for every hand-in of the term.
        step = self.directory.autograded_directory
        folder = self.directory.format_path(step, student, assignment)
        return os.path.isdir(folder) and any(name.endswith(".ipynb") for name in os.listdir(folder))

    def feedback(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.feedback_directory, student, assignment)

    def assignments(self, wanted: Sequence[str] = ()) -> list[str]:
        """All assignments, or those named. `ps1` is enough for `ps1_probability`."""
        in_source = {name for name in _names(self.source(_ANY)) if self.notebooks(name)}
        known = sorted(in_source | {file.stem for file in (self.root / FROZEN).glob("[!.]*.json")})
        return list(dict.fromkeys(full_name(given, known) for given in wanted)) or known

    def notebooks(self, assignment: str) -> list[Path]:
        return sorted(self.source(assignment).glob("[!.]*.ipynb"))

    def support_files(self, assignment: str) -> dict[str, Path]:
        """By name in the release: the shared files, and all in its source folder but notebooks."""
        shared = [self.root / name for name in self.content.shared_files]
        for path in shared:
            if not path.is_file():
                raise CourseError(f"c.Content.shared_files names {path}, which is not there.")
        source = self.source(assignment)
        own = map(Path, sorted(find_all_files(str(source), [*self.directory.ignore, "*.ipynb"])))
        return {p.name: p for p in shared} | {p.relative_to(source).as_posix(): p for p in own}

    def students(self, assignment: str) -> list[str]:
        """Who has a folder for this assignment in `submitted/`."""
        return _names(self.submitted(_ANY, assignment))

    @cached_property
    def exercises(self) -> dict[str, Exercise | Problem]:
        return catalogue(self.root)

    @cached_property
    def limits(self) -> Limits:
        return Limits.configured(self.config.Limits)

    @cached_property
    def private_packages(self) -> tuple[str, ...]:
        if self.content.private_packages is not None:
            return tuple(self.content.private_packages)
        return tuple(own_packages(self.root)) if (self.root / "exercises").is_dir() else ()

    def policy(self, confined: bool = True) -> Policy:
        """How students' code is run. The course that came with this package is closed too."""
        shipped = (TEMPLATE / name for name in ("source", "exercises", *own_packages(TEMPLATE)))
        hidden = tuple(map(str, (self.root, *shipped)))
        return Policy(self.limits, hidden if confined else None, self.private_packages)

    def gradebook(self) -> Gradebook:
        put_scripts_on_path()
        return Gradebook(self.directory.db_url, self.directory.course_id or "default_course")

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


def full_name(given: str, assignments: list[str]) -> str:
    """The assignment that a name, its start or a path to it stands for."""
    name = Path(given).name
    fitting = (
        [name] if name in assignments else [a for a in assignments if a.startswith(f"{name}_")]
    )
    if len(fitting) != 1:
        raise CourseError(f"There is no assignment {name}. There are: {', '.join(assignments)}.")
    return fitting[0]


def _names(pattern: Path) -> list[str]:
    """What the placeholder in `pattern` can stand for to make it an existing folder."""
    before, after = str(pattern).rsplit(_ANY, 1)
    folder, prefix = os.path.split(before)
    suffix = after.partition(os.sep)[0]
    entries = os.listdir(folder) if os.path.isdir(folder) else []
    names = {e.removeprefix(prefix).removesuffix(suffix) for e in entries if e[0] != "."}
    return sorted(name for name in names if os.path.isdir(f"{before}{name}{after}"))
