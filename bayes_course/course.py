"""A course folder: its settings, its directories and its gradebook."""

import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import filelock
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from nbgrader.utils import find_all_files
from traitlets import TraitError
from traitlets.config import Config, Configurable, LoggingConfigurable

from . import postgresql
from .errors import CourseError
from .exercises import catalogue
from .exercises.kinds import Exercise
from .exercises.problems import Problem
from .grading.frozen import Frozen, load
from .limits import Limits
from .places import (
    CONFIG,
    FROZEN,
    TEMPLATE,
    UNFINISHED,
    assignment_order,
    own_packages,
)
from .sandbox.launch import Policy
from .schema_version import do_without_alembic_program
from .settings import QUIET, Content, Deadlines, importing_from, load_settings

# Beside a hand-in's folder: the attempts before it, and work that no longer counts for a student.
EARLIER_ATTEMPTS, SET_ASIDE = "earlier_attempts", "set_aside"

_ANY = "<name>"
_BUSY = "Another run is changing this course. Try again when it has finished."
_Configured = TypeVar("_Configured", bound=Configurable)


class Course:
    def __init__(self, config: Config) -> None:
        self.config, self.root = config, Path(config.CourseDirectory.root)
        self.directory, self.content = self.configured(CourseDirectory), self.configured(Content)
        if self.gradebook_file and "?" in str(self.root):
            raise CourseError(
                f"nbgrader cannot keep a gradebook in {self.root}, for the ? in that path. Rename "
                f"the folder. If there is a file {str(self.root).partition('?')[0]}, move it in "
                "as gradebook.db."
            )

    @classmethod
    def open(cls, start: Path, given: Config | None = None) -> "Course":
        """The course that the folder `start` is in, or else the one that the settings name."""
        course = cls(load_settings(start.resolve(), given or Config()))
        if (course.root / UNFINISHED).exists():
            raise CourseError(f"`init` was cut short. Run `bayes-course init {course.root}` again.")
        if not course.assignments():
            raise CourseError(
                f"{course.root} is not a course folder: it has no source/<assignment>/ with "
                "notebooks. Go to yours, or make one with `bayes-course init DIR`."
            )
        return course

    def configured(self, kind: type[_Configured], **traits: object) -> _Configured:
        """One of nbgrader's objects or ours, with the course's settings."""
        quiet = {"log": QUIET} if issubclass(kind, LoggingConfigurable) else {}
        try:
            # A misspelt name is refused in one line of our own.
            with warnings.catch_warnings(action="ignore"), importing_from(self.root):
                return kind(config=self.config, **quiet, **traits)
        except TraitError as error:
            raise CourseError(f"{CONFIG} has a mistake: {error}") from None

    def _folder(self, step: str, student: str, assignment: str) -> Path:
        return Path(self.directory.format_path(step, student, assignment))

    def source(self, assignment: str) -> Path:
        return self._folder(self.directory.source_directory, ".", assignment)

    def release(self, assignment: str) -> Path:
        return self._folder(self.directory.release_directory, ".", assignment)

    def frozen(self, assignment: str) -> Path:
        return self.root / FROZEN / f"{assignment}.json"

    def frozen_release(self, assignment: str) -> Frozen | None:
        file = self.frozen(assignment)
        return load(file.read_bytes()) if file.exists() else None

    def submitted(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.submitted_directory, student, assignment)

    def autograded(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.autograded_directory, student, assignment)

    def is_autograded(self, student: str, assignment: str) -> bool:
        folder = self.autograded(student, assignment)
        return os.path.isdir(folder) and any(name.endswith(".ipynb") for name in os.listdir(folder))

    def feedback(self, student: str, assignment: str) -> Path:
        return self._folder(self.directory.feedback_directory, student, assignment)

    def assignments(self, wanted: Sequence[str] = ()) -> list[str]:
        """All assignments, or those named. `ps1` is enough for `ps1_probability`."""
        in_source = {name for name in _names(self.source(_ANY)) if self.notebooks(name)}
        released = {file.stem for file in (self.root / FROZEN).glob("[!.]*.json")}
        known = sorted(in_source | released, key=assignment_order)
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
        found = _names(self.submitted(_ANY, assignment))
        return [name for name in found if name not in (EARLIER_ATTEMPTS, SET_ASIDE)]

    def is_excluded(self, student: str) -> bool:
        return student in map(str.strip, self.directory.student_id_exclude.split(","))

    def is_selected(self, student: str) -> bool:
        """Whether `grade` and `feedback` take this student up."""
        return fnmatchcase(student, self.directory.student_id) and not self.is_excluded(student)

    def selected_assignments(self) -> list[str]:
        """Those that a command may take up when it is given none."""
        return [
            a for a in self.assignments() if fnmatchcase(a, self.directory.assignment_id or "*")
        ]

    @cached_property
    def autograde(self) -> Autograde:
        return self.configured(Autograde, coursedir=self.directory)

    @cached_property
    def deadlines(self) -> Deadlines:
        return self.configured(Deadlines)

    @cached_property
    def due_dates(self) -> dict[str, datetime]:
        """By the assignment's full name, so that a misspelt one is refused."""
        known, due = self.assignments(), self.deadlines.due
        return {full_name(name, known): self.deadlines.parse(date) for name, date in due.items()}

    @cached_property
    def extensions(self) -> dict[str, dict[str, datetime]]:
        """By the assignment's full name, then by the student as they were typed."""
        known, found = self.assignments(), dict[str, dict[str, datetime]]()
        for name, dates in self.deadlines.extensions.items():
            theirs = found.setdefault(full_name(name, known), {})  # it may be there as ps1 too
            for typed, written in dates.items():
                date = self.deadlines.parse(written)
                theirs[str(typed)] = max(date, theirs.get(str(typed), date))
        return found

    @cached_property
    def limit_settings(self) -> dict[str, float]:
        """`c.Limits`, where nbgrader's time for a cell stands in for the time of an exercise."""
        execute = self.configured(Execute)
        if not any(
            "timeout" in self.config.get(section, ()) for section in Execute.section_names()
        ):
            return dict(self.config.Limits)
        seconds = execute.timeout or 0
        if seconds <= 0 and "exercise_seconds" not in self.config.Limits:
            raise CourseError(
                "c.ExecutePreprocessor.timeout sets no limit, and grading needs one. Give it some "
                "seconds, or set c.Limits.exercise_seconds."
            )
        seconds = self.config.Limits.get("exercise_seconds", seconds)
        in_all = max(Limits.notebook_seconds, 4 * seconds)
        return {"exercise_seconds": seconds, "notebook_seconds": in_all} | self.config.Limits

    @cached_property
    def exercises(self) -> dict[str, Exercise | Problem]:
        return catalogue(self.root)

    @cached_property
    def limits(self) -> Limits:
        return Limits.configured(self.limit_settings)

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

    @property
    def is_released_by_us(self) -> bool:
        """False in a course that has plain nbgrader's `generate_assignment`."""
        return "bayes_course.plugins" in str(self.config.GenerateAssignment)

    @property
    def gradebook_file(self) -> Path | None:
        """None if the gradebook is on a server."""
        kind, _, file = self.directory.db_url.partition(":///")
        return Path(file) if kind.startswith("sqlite") else None

    @property
    def has_its_own_gradebook(self) -> bool:
        file = self.gradebook_file
        return file is not None and (self.root / file).resolve().is_relative_to(self.root)

    def gradebook(self) -> Gradebook:
        do_without_alembic_program()
        return Gradebook(self.directory.db_url, self.directory.course_id or "default_course")

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out. The system frees the lock even when the run is killed."""
        with contextlib.ExitStack() as held:
            try:
                held.enter_context(filelock.FileLock(self.root / ".course.lock").acquire(timeout=2))
            except filelock.Timeout:
                raise CourseError(_BUSY) from None
            except PermissionError:
                raise CourseError(
                    f"You may not change {self.root}. To share it, its owner sets "
                    "c.CourseDirectory.groupshared = True, and runs `bayes-course status`."
                ) from None
            # A copy of the folder has another lock file, and the same gradebook.
            url = self.directory.db_url
            if not self.gradebook_file and not held.enter_context(postgresql.lock(url)):
                raise CourseError(_BUSY)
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
