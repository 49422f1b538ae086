"""What an update would do to each part of a course. Nothing here writes."""

from dataclasses import dataclass, field
from enum import StrEnum

from .merging import Conflict, is_same, merge, replace_if_untouched
from .parts import CoursePart, Versions, is_lesson


class Action(StrEnum):
    """Each is the heading under which the command lists it."""

    ADDED = "Added"
    UPDATED = "Updated"
    MERGED = "Merged with your edits"
    REMOVED = "Removed, as in the new version"
    KEPT = "Kept as you have it"
    DELETED = "Left out, as you deleted it"
    LEFT = "Left as it was"
    SAME = "Unchanged"


@dataclass(frozen=True)
class Step:
    """`writes` has None for a file to remove. `why` says why a part is left as it was."""

    part: CoursePart
    action: Action
    writes: dict[str, bytes | None] = field(default_factory=dict)
    why: str = ""


def merged(part: CoursePart, digests: list[str] | None) -> Step:
    """`digests` are those of the notebook's cells as it went out, for when it has no base."""
    # A deleted lesson's modules are kept current, since other lessons' may import them.
    files = [file for file in part.files if file.mine is not None or not part.is_deleted]
    writes = {}
    for file in files:
        try:
            result = _merged_file(file, digests)
        except Conflict as conflict:
            return Step(part, Action.LEFT, why=f"{file.path}: {conflict}")
        if result != file.mine:
            writes[file.path] = result
    if part.is_deleted:
        has_news = any(file.base != file.new for file in part.files)
        return Step(part, Action.DELETED if has_news else Action.SAME, writes)
    return Step(part, _action(files, writes), writes)


def taken(part: CoursePart) -> Step:
    """The new version, whatever the instructor has."""
    writes = {file.path: file.new for file in part.files if file.new != file.mine}
    return Step(part, Action.UPDATED if writes else Action.SAME, writes)


def one_for_each_file(steps: list[Step]) -> list[Step]:
    """Lessons that were joined into one notebook take turns, or the last would undo the rest."""
    written: set[str] = set()
    allowed = []
    for step in steps:
        if shared := written & step.writes.keys():
            why = f"{min(shared)} holds another lesson that changes too. Run `update` again."
            step = Step(step.part, Action.LEFT, why=why)
        written.update(step.writes)
        allowed.append(step)
    return allowed


def _merged_file(file: Versions, digests: list[str] | None) -> bytes | None:
    def same(one: bytes | None, other: bytes | None) -> bool:
        return one == other if one is None or other is None else is_same(file.path, one, other)

    if same(file.base, file.new) or same(file.mine, file.new):
        return file.mine
    if same(file.base, file.mine):
        return file.new
    if file.mine is None:
        raise Conflict("you deleted it, and the new version changes it")
    if file.new is None:
        raise Conflict("you edited it, and the new version removes it")
    if file.base is not None:
        return merge(file.path, file.base, file.mine, file.new)
    if digests and is_lesson(file.path):
        return replace_if_untouched(digests, file.mine, file.new)
    if file.mine.startswith(file.new):  # it is the new version, with lines added
        return file.mine
    raise Conflict("it differs from the new version, and there is no base to merge it from")


def _action(files: list[Versions], writes: dict[str, bytes | None]) -> Action:
    if not writes:
        return Action.SAME
    main = next((file for file in files if is_lesson(file.path)), None)
    if all(file.mine is None for file in ([main] if main else files)):
        return Action.ADDED
    if all(file.new is None for file in files):
        return Action.REMOVED
    has_edits = any(
        file.base and file.mine and not is_same(file.path, file.base, file.mine) for file in files
    )
    return Action.MERGED if has_edits else Action.UPDATED
