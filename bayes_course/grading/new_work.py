"""Whether an attempt has new work. If it has none, it should not cost a late penalty."""

from coursekit.lesson import squeezed
from coursekit.running.choosing import ChosenVersion, choose

from .frozen import Template
from .given import code_behind
from .handin import ATTEMPT_RANK
from .sorting import unused
from .strays import Strays, is_by_hand


def adds_nothing(strays: Strays) -> bool:
    """Whether the attempts before the one that counts have all the work in its notebooks.

    A new file that no cell uses may be an essay or an apology. Only a person can tell which.
    """
    files, choices = strays.files, strays.choices
    earlier = {
        name: [copy for copy in copies if copy.notebook.file.rank >= ATTEMPT_RANK]
        for name, copies in files.copies.items()
    }
    # An attempt with no notebook is graded only once the instructor has asked for that.
    if not any(earlier.values()) or files.best_rank >= ATTEMPT_RANK:
        return False
    had = {file.content for file in files.foreign if file.rank >= ATTEMPT_RANK}
    new = [file for file in files.foreign if file.content not in had]
    return (
        unused(new, choices) == new
        and all(
            _work(template, choice)
            == _work(template, choose(template.lesson, earlier.get(template.name, [])))
            for template, choice in zip(strays.release.templates, choices, strict=True)
        )
        and all(rival.file.rank >= ATTEMPT_RANK for c in choices for rival in strays.rivals(c))
    )


def _work(template: Template, choice: ChosenVersion) -> list[object]:
    """The answers that carry points, and the code that they use, whatever its comments."""
    own = [p for each in (choice, *choice.tied) for p in each.found.cells if p.changed]
    if template.is_marked_as_saved:
        return [(p.source, p.cell.attachments, p.cell.outputs) for p in own]
    parts = template.lesson.parts
    scored = {i if p.answer is None else p.answer for i, p in enumerate(parts) if p.points}
    names = [name for index in scored for name in parts[index].names]
    as_typed = {index for index in scored if is_by_hand(parts[index]) or not parts[index].names}
    return [
        code_behind(names, [p.source for p in own if p.is_code]),
        [(squeezed(p.source), p.cell.attachments) for p in own if as_typed.intersection(p.answers)],
    ]
