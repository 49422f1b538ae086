"""A learner's progress as text: a table, each diagnosis, and what to do next."""

import textwrap

from .progress import Progress
from .verdict import NOT_ATTEMPTED, SOLVED, WRONG


def _row(progress: Progress, width: int) -> str:
    name = progress.lesson.notebook.ljust(width)
    if progress.path is None:
        return f"{name}  its notebook is missing or unreadable"
    counts = (len(progress.having(s, progress.required)) for s in (SOLVED, WRONG, NOT_ATTEMPTED))
    solved, wrong, blank = (count or "." for count in counts)
    optional = progress.score(progress.optional) if progress.optional else "."
    notes = [f"{name}  {solved:>6}  {wrong:>5}  {blank:>13}  {optional:>8}  {progress.path.name}"]
    for file, answers in progress.choice.borrowed.items():
        notes.append(f"    with {', '.join(answers)} from {file}")
    notes += [f"    and not {file}, which is an older copy" for file in progress.choice.passed_over]
    if any(check.draws.key is None for check in progress.lesson.questions.values()):
        notes.append("    (in a quiz, solved means only that the answer has the right form)")
    if progress.unwritten:
        notes.append("    (the written question is unanswered)")
    return "\n".join(notes)


def _next_exercise(everything: list[Progress], optional: bool) -> str:
    for status, action in ((WRONG, "fix"), (NOT_ATTEMPTED, "try")):
        for progress in everything:
            for name in progress.having(
                status, progress.optional if optional else progress.required
            ):
                return f"{action} {name} in {progress.lesson.notebook}"
    return ""


def _next_step(everything: list[Progress]) -> str:
    if step := _next_exercise(everything, optional=False):
        return f"Next: {step}."
    if missing := [p.lesson.notebook for p in everything if p.path is None]:
        return f"Next: put {missing[0]}.ipynb back in its folder."
    if unwritten := [p.lesson.notebook for p in everything if p.unwritten]:
        return f"Next: answer the written question in {unwritten[0]}."
    if step := _next_exercise(everything, optional=True):
        return f"All that carries points is done. For practice, {step}."
    return "Nothing is left to do here."


def written_answers(everything: list[Progress]) -> str:
    """Python never sees a text cell, so only its writer can tell that the saved one is old."""
    lines = []
    for progress in everything:
        for name, text in progress.written().items():
            words = text.split()
            ends = words if len(words) <= 14 else [*words[:6], "...", *words[-8:]]
            lines.append(f"  {name} ({len(words)} words): {' '.join(ends)[:200]}")
    heading = "Written answers, as saved. If one is newer on screen, save it and pack again:"
    return "\n".join([heading, *lines]) if lines else ""


def summary(everything: list[Progress]) -> str:
    width = max(len(progress.lesson.notebook) for progress in everything)
    lines = [f"{'lesson'.ljust(width)}  solved  wrong  not attempted  optional  file"]
    lines += [_row(progress, width) for progress in everything]
    for progress in everything:
        wrong = [v.message(name) for name, v in progress.verdicts.items() if v.status == WRONG]
        if unsaved := ", ".join(progress.unsaved(everything)):
            wrong.insert(0, f"Unsaved: {unsaved}. What you last ran is not in the file. Save it.")
        if wrong and progress.path:
            lines += ["", progress.path.name, *(textwrap.indent(text, "  ") for text in wrong)]
    solved = sum(len(progress.having(SOLVED, progress.required)) for progress in everything)
    total = sum(len(progress.required) for progress in everything)
    is_self_study = all(progress.lesson.solutions for progress in everything)
    checks = "visible and hidden checks" if is_self_study else "visible checks"
    lines.append("")
    if total:
        lines.append(f"{solved} of {total} exercises pass the {checks}.")
    if extra := sum(len(progress.optional) for progress in everything):
        done = sum(len(progress.having(SOLVED, progress.optional)) for progress in everything)
        lines.append(f"Optional exercises, which carry no points: {done} of {extra} pass.")
    if not is_self_study:
        lines.append("That is not your grade: grading tries other inputs too.")
    return "\n".join([*lines, _next_step(everything)])
