"""Why a hand-in's files cannot be graded yet. Each cause says how to settle it."""

from coursekit.running.choosing import ChosenVersion

from .handin import CHECKPOINT_RANK, HandIn
from .sorting import Sorted
from .unread import AS_IT_IS, is_archive, is_named_for

_OR_AS_IT_IS = f"To grade the work as it is, put an empty file called {AS_IT_IS[0]} in the hand-in."
_OR_TOGETHER = (
    "To grade it together with the earlier work, at its own time, put an empty file called "
    f"{AS_IT_IS[0]} in the hand-in."
)


def is_taken_as_it_is(handin: HandIn) -> bool:
    return any(file.path in AS_IT_IS for file in handin.files)


def of_the_files(
    handin: HandIn, files: Sorted, problems: list[str], choices: list[ChosenVersion]
) -> list[str]:
    as_it_is = is_taken_as_it_is(handin)
    # An unreadable hand-in must not pass for the checkpoint or the attempt behind it.
    if files.best_rank > (0 if problems else CHECKPOINT_RANK) and not (as_it_is and files.copies):
        latest = (f for f in files.others if f.rank == 0 and not f.path.lower().endswith(".ipynb"))
        others = [f"{file.path} is not a Jupyter notebook." for file in latest]
        causes = problems + others[:10] or ["No notebook was handed in."]
        return [*causes[:-1], f"{causes[-1]} {_OR_TOGETHER}"] if files.copies else causes
    # Nor must an earlier attempt pass for a later one that came as a PDF.
    replaced = [
        f"{file.path} may hold later work than {choice.main.file.path}, and was not read."
        for file in files.foreign
        for choice in choices
        if choice.main and choice.main.file.rank > file.rank
        if is_archive(file) or is_named_for(file, choice.found.lesson)
    ]
    causes = [*handin.unread, *files.unread, *replaced]
    if causes and not as_it_is:
        return [*causes[:10], f"Put a readable copy in its place, and grade again. {_OR_AS_IT_IS}"]
    return []


def of_other_releases(choices: list[ChosenVersion], known: tuple[str, ...] | None) -> list[str]:
    """It may have asked other questions. Some editors drop the id, so one with none is graded."""
    foreign = {}
    for choice in choices if known is not None else ():
        name = choice.found.lesson.notebook
        if choice.main and choice.main.release.get("notebook") == name:
            foreign[name] = str(choice.main.release.get("id"))[:20]
    foreign = {name: each for name, each in foreign.items() if each not in (known or ())}
    if not foreign:
        return []
    return [
        f"{', '.join(foreign)} came from a release that this folder never made. Bring .released/ "
        "from the folder that made it. Or, to grade by this folder's release, add "
        f"{', '.join(map(repr, foreign.values()))} to c.Content.other_releases, and grade again."
    ]
