"""`c.Syllabus` in nbgrader_config.py: what the final grade is made of, and its letters."""

import contextlib
from dataclasses import dataclass
from typing import Any

from traitlets import Dict
from traitlets.config import Configurable

from ..course import Course, full_name
from ..errors import CourseError

_EXAMPLE = '{"weight": 60, "of": ["ps1", "ps2"], "drop_lowest": 1}'
# So that three thirds may be written as 33.3.
_WEIGHTS_TOLERANCE = 0.11


class Syllabus(Configurable):
    categories: Dict = Dict(help=f"Each category's name, to {_EXAMPLE}.").tag(config=True)
    letters: Dict = Dict(help="Each letter, to the least total that earns it.").tag(config=True)


@dataclass(frozen=True)
class Category:
    """`of` has the weight of each assignment, or of each set of recorded marks, within it."""

    name: str
    weight: float
    of: dict[str, float]
    drop_lowest: int = 0


def read_categories(course: Course) -> list[Category]:
    written = course.configured(Syllabus).categories
    categories = [_category(course, str(name), each) for name, each in written.items()]
    category_of: dict[str, str] = {}
    for category in categories:
        for name in category.of:
            if (first := category_of.setdefault(name, category.name)) != category.name:
                raise CourseError(
                    f"c.Syllabus.categories: {name} is in both {first} and {category.name}."
                )
    weights = sum(category.weight for category in categories)
    if categories and abs(weights - 100) > _WEIGHTS_TOLERANCE:
        raise CourseError(f"c.Syllabus.categories: the weights add up to {weights:g}, not 100.")
    return categories


def _category(course: Course, name: str, written: Any) -> Category:
    where = f"c.Syllabus.categories[{name!r}]"
    if not isinstance(written, dict) or written.keys() - {"drop_lowest"} != {"weight", "of"}:
        raise CourseError(f"{where}: write it as {_EXAMPLE}. The last may be left out.")
    weight, members, drop = written["weight"], written["of"], written.get("drop_lowest", 0)
    if not _is_percentage(weight):
        raise CourseError(f"{where}: the weight must be a number from 0 to 100, not {weight!r}.")
    is_list = isinstance(members, list | tuple | dict) and members
    if not is_list or not all(isinstance(member, str) and member for member in members):
        raise CourseError(f'{where}: "of" must be a list of names, as in {_EXAMPLE}.')
    of, known = {}, course.assignments()
    for typed in members:
        member, share = typed, members[typed] if isinstance(members, dict) else 1
        with contextlib.suppress(CourseError):  # any other name is for `record` to fill
            member = full_name(typed, known)
        if member in of:
            raise CourseError(f"{where} has {member} twice.")
        if not (_is_percentage(share) and share):
            raise CourseError(f"{where}: {typed} must weigh above 0 and up to 100, not {share!r}.")
        of[member] = share
    if type(drop) is not int or not 0 <= drop < len(of):
        raise CourseError(f"{where}: drop_lowest must be from 0 to {len(of) - 1}, not {drop!r}.")
    return Category(name, weight, of, drop)


def read_letters(course: Course) -> dict[str, float]:
    """The best first."""
    letters = course.configured(Syllabus).letters
    least = list(letters.values())
    if letters and not (all(map(_is_percentage, least)) and 0 in least):
        raise CourseError(
            "c.Syllabus.letters: give each letter its least total, from 0 to 100, and 0 to the "
            'last, as in {"A": 90, "B": 80, "F": 0}.'
        )
    if twice := [str(letter) for letter in letters if least.count(letters[letter]) > 1]:
        raise CourseError(f"c.Syllabus.letters: {' and '.join(twice)} start at the same total.")
    return {str(each): letters[each] for each in sorted(letters, key=lambda each: -letters[each])}


def _is_percentage(value: Any) -> bool:
    return isinstance(value, int | float) and 0 <= value <= 100
