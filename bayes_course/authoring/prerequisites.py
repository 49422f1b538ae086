"""What in an assignment depends on a lesson that was left out, or that comes later."""

import re
from collections.abc import Iterator, Mapping

from ..course import Course
from ..exercises.drawn import Drawn
from ..exercises.loading import problem_bank
from ..listing import listing
from .build import Source
from .links import Link, lesson_homes, links
from .split import Split

_PRACTICE_CALL = re.compile(r"\bpractice\((\d+)\)")


def missing_prerequisites(course: Course, assignment: str, source: Source) -> list[str]:
    """Lines for the instructor. None stops a release, since a lecture may have covered it."""
    homes = lesson_homes(course, assignment)
    later = {name for name in set(homes.values()) if _is_later(course, name, assignment)}
    files = {f"{assignment}/{name}" for name in source.extras.shipped}
    found = []
    for split in source.splits:
        for what, lessons in _dependencies(course, split, homes):
            places = {homes[lesson] for lesson in lessons}
            if places <= later:
                why = f"comes later, in {min(places)}" if places else "was left out"
                found.append(f"{split.name}: {what}, which {why}")
        for link in links(split.released.cells, assignment):
            if fault := _fault(link, homes, later, files):
                found.append(f"{split.name}: the link to {link.written}, which {fault}")
    return [
        *listing("Depends on what students will not have", list(dict.fromkeys(found))),
        *(
            f"In {name}, the links to these lessons are now plain text: {', '.join(lessons)}."
            for name, lessons in source.extras.unlinked.items()
        ),
        *_unused_practice(course, assignment, homes),
    ]


def _is_later(course: Course, name: str, than: str) -> bool:
    """By due date if both have one, or else by name."""
    due, order = course.due_dates, course.assignments()
    if name in due and than in due:
        return due[name] > due[than]
    return order.index(name) > order.index(than)


def _dependencies(
    course: Course, split: Split, homes: Mapping[str, str]
) -> Iterator[tuple[str, list[str]]]:
    """Each quiz question and call of `practice`, with the notebooks that are its lesson."""
    for problem in map(course.exercises.get, split.tested):
        if isinstance(problem, Drawn):
            what = f"the question {problem.name} is on lesson {problem.lesson}"
            yield what, list(filter(problem.belongs_to, homes))
    for cell in split.released.cells:
        for number in _PRACTICE_CALL.findall(cell.source):
            lessons = [name for name in homes if re.match(rf"0*{number}(_|$)", name)]
            yield f"practice({number}) deals from lesson {number}", lessons


def _fault(link: Link, homes: Mapping[str, str], later: set[str], files: set[str]) -> str:
    if any(f"{file}/".startswith(f"{link.path}/") for file in files):
        return ""
    home = homes.get(link.notebook)
    if home is None:
        return "was left out" if link.notebook else "is not in this zip"
    if home in later:
        return f"comes later, in {home}"
    return "" if link.path == f"{home}/{link.notebook}.ipynb" else f"is now in {home}"


def _unused_practice(course: Course, assignment: str, homes: Mapping[str, str]) -> list[str]:
    """Each is named once, with the assignment that has the lesson before its own."""
    by_lesson: dict[str, list[str]] = {}
    for problem in problem_bank(course.root).values():
        if not problem.quiz and not any(map(problem.belongs_to, homes)):
            before = max((name for name in homes if name < problem.lesson), default=min(homes))
            if homes[before] == assignment:
                by_lesson.setdefault(problem.lesson, []).append(problem.name)
    each = [f"{', '.join(names)} ({lesson})" for lesson, names in sorted(by_lesson.items())]
    return [f"Practice problems left out with their lessons: {'; '.join(each)}."] if each else []
