"""Bringing newer lessons into a course folder. Nothing is released, so no grade moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..authoring.plain_nbgrader import require_frozen
from ..course import Course
from ..errors import CourseError
from ..files import digest, write_all, write_whole
from ..gradebook.records import Records
from ..gradebook.structure import is_registered
from ..listing import listing
from ..places import TEMPLATE
from . import plan
from .content import BASE, Files, content, packed, read_base, read_earlier
from .parts import CoursePart, Versions, is_lesson, parts
from .plan import Action, Step
from .trial import after, only_what_works

# Outside source/, so that `release` ships nothing from it.
UPDATES = "updates"


@dataclass(frozen=True)
class Update:
    """`base` is the one to record, once the steps are carried out."""

    steps: list[Step]
    base: Files
    offered_in: str


def prepare(course: Course, keep: Sequence[str] = (), take: Sequence[str] = ()) -> Update:
    """`keep` and `take` name the parts that are settled for the instructor's or the new version."""
    if course.root == TEMPLATE:
        raise CourseError("These are the shipped lessons. Run this in a folder that `init` made.")
    base, mine, new = read_base(course.root), content(course.root), content(TEMPLATE)
    earlier = read_earlier(TEMPLATE)
    found = parts(base, mine, new, set(earlier))
    if not any(is_lesson(file.path) and file.mine for part in found for file in part.files):
        raise CourseError("source/ has none of the shipped lessons, so there is nothing to update.")
    kept, taken = _named(found, keep), _named(found, take)
    if both := kept & taken:
        raise CourseError(f"Give {min(both)} to --keep-mine or to --take-new, not to both.")

    def step(part: CoursePart) -> Step:
        if part.name in kept:
            return Step(part, Action.KEPT)
        return plan.taken(part) if part.name in taken else plan.merged(part, earlier.get(part.name))

    steps = plan.one_for_each_file([step(part) for part in found])
    if after(mine, steps) != new:  # the course as it is shipped is known to work
        steps = only_what_works(course, mine, steps)
    left = {path for s in steps if s.action == Action.LEFT for path in s.part.shipped_as}
    next_base = {p: new[p] for p in new.keys() - left} | {p: base[p] for p in base.keys() & left}
    return Update(steps, next_base, f"{UPDATES}/new-{digest(new.values())[:6]}")


def _named(found: list[CoursePart], typed: Sequence[str]) -> set[str]:
    """`03` is enough for `03_name`, and a notebook's path will do."""
    known, names = [part.name for part in found], set()
    for given in typed:
        name = given if given in known else Path(given).stem
        fitting = [name] if name in known else [k for k in known if k.startswith(f"{name}_")]
        if len(fitting) != 1:
            raise CourseError(f"There is no lesson {given}. Give a name that `update` lists.")
        names.add(fitting[0])
    return names


def carry_out(records: Records, update: Update) -> list[str]:
    """The base is written last, so that a run which is cut short can be repeated."""
    course = records.course
    root, changing = course.root, [step for step in update.steps if step.writes]
    if changing:
        _freeze_what_went_out(records)
    saved_in = f"{UPDATES}/before-{datetime.now():%Y-%m-%d-%H%M%S}"
    files = [file for step in changing for file in step.part.files if file.path in step.writes]
    _require_as_read(root, files)
    saved = {file.path: file.mine for file in files if file.mine and file.mine != file.base}
    write_all(root / saved_in, saved)
    for step in changing:
        for path, written in step.writes.items():
            if written is None:
                (root / path).unlink()
            else:
                write_whole(root / path, written)
    for file in (f for s in update.steps if s.action == Action.LEFT for f in s.part.files):
        offered = root / update.offered_in / file.path
        if file.new is not None and not offered.exists():  # the instructor may be working in it
            write_whole(offered, file.new)
    write_whole(root / BASE, packed(update.base))
    lines = [f"Your files as they were are in {saved_in}/."] if saved else []
    if changing:
        lines.append("Nothing was released, so no grade has moved. See `bayes-course status`.")
    if out := [name for name in _touched(update) if course.frozen(name).exists()]:
        lines.append(f"Students have the old {', '.join(out)}. Releasing again regrades them.")
    return lines + _advice(update)


def _require_as_read(root: Path, files: list[Versions]) -> None:
    """The trial takes long enough for an open notebook to be saved."""
    for file in files:
        path = root / file.path
        if (path.read_bytes() if path.exists() else None) != file.mine:
            raise CourseError(f"{file.path} has changed since `update` began. Run it again.")


def _touched(update: Update) -> list[str]:
    """The assignments that have a lesson which changes."""
    paths = (file.path for step in update.steps if step.writes for file in step.part.files)
    return sorted({path.split("/")[1] for path in paths if is_lesson(path)})


def _freeze_what_went_out(records: Records) -> None:
    """Or the next `grade` would freeze the new lessons in place of those that students got."""
    for name in records.course.assignments():
        if is_registered(records.gradebook, name) and not records.course.frozen(name).exists():
            require_frozen(records, name)


def summary(update: Update) -> list[str]:
    lines = []
    for action in Action:
        steps = [step for step in update.steps if step.action == action]
        if action == Action.LEFT:
            lines += listing(action, [f"{step.part.name}: {step.why}" for step in steps])
        elif steps and action != Action.SAME:
            lines.append(f"{action} ({len(steps)}): {', '.join(s.part.name for s in steps)}")
    return lines or ["The course is up to date."]


def _advice(update: Update) -> list[str]:
    left = [step.part.name for step in update.steps if step.action == Action.LEFT]
    if not left:
        return []
    return [
        f"The new version of what was left is in {update.offered_in}/. Settle each with one of:",
        f"  bayes-course update --keep-mine {left[0]}   (once you have copied over what you want)",
        f"  bayes-course update --take-new {left[0]}    (yours is saved in {UPDATES}/)",
    ]
