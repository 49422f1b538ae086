"""Refusing a misspelt setting. traitlets would take it, and nothing would happen."""

import difflib
from collections.abc import Iterator

from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Config, Configurable

from .course import Course
from .errors import CourseError
from .gradebook.deadlines import LatePolicy
from .limits import Limits


def _subclasses(kind: type[Configurable]) -> Iterator[type[Configurable]]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


def check_settings(course: Course) -> None:
    config, classes = course.config, {kind.__name__: kind for kind in _subclasses(Configurable)}
    plugins = {str(value).rpartition(".")[2] for s in _sections(config) for value in s.values()}
    real = {*classes, *plugins, "Limits"}
    strict = [name for name, kind in classes.items() if _decides_grades(kind)]
    for section, settings in config.items():
        if section not in real:
            if near := _nearest(section, [*strict, "Limits"], cutoff=0.8):
                raise CourseError(f"nbgrader_config.py: there is no c.{section}. Use c.{near}.")
        elif section in strict:
            names = list(classes[section].class_traits(config=True))
            for name in settings.keys() - names:
                advice = f"Use c.{section}.{_nearest(name, names, cutoff=0)}."
                raise CourseError(f"nbgrader_config.py: there is no c.{section}.{name}. {advice}")
    Limits.configured(config.Limits)


def _sections(config: Config) -> list[Config]:
    return [section for section in config.values() if isinstance(section, Config)]


def _decides_grades(kind: type[Configurable]) -> bool:
    is_ours = kind.__module__.startswith("bayes_course") and ".plugins" not in kind.__module__
    return is_ours or kind in (LatePolicy, LateSubmissionPlugin, AssignLatePenalties)


def _nearest(name: str, names: list[str], cutoff: float) -> str:
    folded = {each.casefold(): each for each in names}
    near = difflib.get_close_matches(name.casefold(), folded, 1, cutoff)
    return folded[near[0]] if near else ""
