"""Each setting is honoured or refused by name. traitlets would ignore it in silence."""

import ast
import difflib
from collections.abc import Iterator

from nbgrader import preprocessors as steps
from nbgrader.converters import Assign, Autograde, Feedback, GenerateAssignment, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import LateSubmissionPlugin
from traitlets.config import Config, Configurable

from . import postgresql
from .course import Course
from .errors import CourseError
from .gradebook.deadlines import LatePolicy, LateRules
from .gradebook.syllabus import Syllabus, read_categories, read_letters
from .places import CONFIG
from .settings import Content, Deadlines


def _all_but(kind: type[Configurable], *names: str) -> set[str]:
    return kind.class_own_traits(config=True).keys() - {"enabled", *names}


# nbgrader's classes whose work we do, and the settings that we honour. Any other is refused.
_HONOURED: dict[type[Configurable], set[str]] = {
    **{getattr(steps, name): set() for name in steps.__all__},
    CourseDirectory: _all_but(CourseDirectory, "notebook_id"),
    **{kind: {"force"} for kind in (GenerateAssignment, Assign, GenerateFeedback, Feedback)},
    Autograde: {"force", "create_student", "exclude_overwriting"},
    steps.AssignLatePenalties: {"plugin_class"},
    steps.Execute: {"timeout"},
    steps.ClearOutput: {"remove_metadata_fields"},
    steps.ClearHiddenTests: _all_but(steps.ClearHiddenTests),
    steps.ClearMarkScheme: _all_but(steps.ClearMarkScheme),
    steps.ClearSolutions: _all_but(steps.ClearSolutions),
    steps.IncludeHeaderFooter: _all_but(steps.IncludeHeaderFooter),
    steps.InstantiateTests: _all_but(steps.InstantiateTests),
    steps.LockCells: _all_but(steps.LockCells),
}
# A misspelt name in one of these would change a grade.
_SPELT_EXACTLY = (
    Content,
    Deadlines,
    Syllabus,
    LatePolicy,
    LateSubmissionPlugin,
    steps.AssignLatePenalties,
)


def check_settings(course: Course) -> None:
    _refuse_misspelt(course.config)
    for kind, honoured in _HONOURED.items():
        _refuse_unused(course.config, kind, honoured)
    # Reading these checks them, before the command has changed anything.
    _ = (
        course.limits,
        LateRules.of(course),
        read_categories(course),
        read_letters(course),
        course.deadlines.zone,
        course.due_dates,
        course.extensions,
    )
    _refuse_lost_extensions(course)


def check_gradebook(course: Course) -> None:
    """Starting afresh on a server would leave the marks and the adjustments behind."""
    file = course.root / "gradebook.db"
    if not course.gradebook_file and file.exists() and postgresql.is_empty(course.directory.db_url):
        raise CourseError(
            f"c.CourseDirectory.db_url names an empty database, and this course has {file}. Take "
            "the setting out or, if nothing is marked or adjusted yet, move that file away."
        )


def _refuse_lost_extensions(course: Course) -> None:
    """Python keeps only the last of two equal keys, or of two assignments to one setting."""
    file = course.root / CONFIG
    kept = [pair for dates in course.deadlines.extensions.values() for pair in dates.items()]
    statements = ast.parse(file.read_bytes()).body if file.is_file() else []
    ours = (s for s in statements if ast.unparse(s).startswith("c.Deadlines.extensions"))
    for table in (node for s in ours for node in ast.walk(s) if isinstance(node, ast.Dict)):
        for student, date in zip(table.keys, table.values, strict=True):
            if not (isinstance(student, ast.Constant) and isinstance(date, ast.Constant)):
                continue
            if (student.value, date.value) not in kept:
                raise CourseError(
                    f"{CONFIG}, line {date.lineno}: a later entry replaces the extension of "
                    f"{student.value!r}. Set c.Deadlines.extensions once, with each assignment "
                    "once and all of its students together."
                )
            kept.remove((student.value, date.value))


def _refuse_unused(config: Config, kind: type[Configurable], honoured: set[str]) -> None:
    for section in filter(config.__contains__, kind.section_names()):
        for name, value in config[section].items():
            trait = kind.class_traits(config=True).get(name)
            if trait and name not in honoured and value != trait.default() and not _is_ours(value):
                raise CourseError(
                    f"c.{section}.{name} is not supported: bayes-course does that step in its own "
                    "way, and would ignore it. Take it out of the settings or the command line."
                )


def _is_ours(value: object) -> bool:
    """Whether this only plugs one of our parts into nbgrader."""
    parts = value if isinstance(value, list) and value else [value]
    return all("bayes_course.plugins." in str(part) for part in parts)


def _refuse_misspelt(config: Config) -> None:
    sections = {name: section for name, section in config.items() if isinstance(section, Config)}
    plugins = {str(value).rpartition(".")[2] for s in sections.values() for value in s.values()}
    real = {*(kind.__name__ for kind in _subclasses(Configurable)), *plugins, "Limits"}
    exact = {kind.__name__: list(kind.class_traits(config=True)) for kind in _SPELT_EXACTLY}
    for section in config.keys() - real:
        if near := _nearest(section, [*exact, "Limits"], cutoff=0.8):
            raise CourseError(f"{CONFIG}: there is no c.{section}. Use c.{near}.")
    for section, names in exact.items():
        for name in sections.get(section, {}).keys() - names:
            advice = f"Use c.{section}.{_nearest(name, names, cutoff=0)}."
            raise CourseError(f"{CONFIG}: there is no c.{section}.{name}. {advice}")


def _subclasses(kind: type[Configurable]) -> Iterator[type[Configurable]]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


def _nearest(name: str, names: list[str], cutoff: float) -> str:
    folded = {each.casefold(): each for each in names}
    near = difflib.get_close_matches(name.casefold(), folded, 1, cutoff)
    return folded[near[0]] if near else ""
