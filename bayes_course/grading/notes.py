"""Saying how a hand-in differed from a clean one.

Repairs are for the student's feedback. Notes are for the instructor too.
"""

import codecs
from collections import defaultdict
from pathlib import PurePosixPath

from coursekit.lesson import Part, Role
from coursekit.running.choosing import ChosenVersion
from coursekit.running.matching import Match
from coursekit.running.reading import File
from coursekit.running.runner import Runner

from .frozen import Template
from .strays import Strays, barely_answered

_CELLS = {
    "copied": "These cells were there more than once: {}.",
    "missing": "These cells were missing, and the course's own were put back: {}.",
    "edited": "These cells differed from the course's, and the course's own were used: {}.",
    "moved": "These checks came before their answers, and were run after them: {}.",
    "elsewhere": "These answers were found outside their own cells: {}.",
}


def on_the_hand_in(strays: Strays, problems: list[str], unused: list[File]) -> list[str]:
    choices = strays.choices
    counting = [choice for choice in choices if any(part.points for part in choice.found.parts)]
    missing = [choice.found.lesson.notebook for choice in counting if choice.main is None]
    notes = [f"No readable notebook for {', '.join(missing)}."] if missing else []
    if unused and any(choice.found.blank for choice in counting):
        names = ", ".join(file.path for file in unused[:10])
        notes.append(f"These may hold answers, and were not read: {names}.")
    if any(barely_answered(choice.found) for choice in counting) and strays.prose:
        names = ", ".join(sorted({passage.file.path for passage in strays.prose})[:10])
        notes.append(f"A written answer is blank, so its marker is shown text from {names}.")
    return notes + problems


def on_the_notebook(choice: ChosenVersion) -> list[str]:
    name, notes = choice.found.lesson.notebook, []
    if choice.main and choice.main.file.rank > 0:
        notes.append(f"{name} was taken from {choice.main.file.path}.")
    if choice.main and choice.passed_over:
        others = ", ".join(choice.passed_over[:5])
        notes.append(
            f"Of the versions of {name}, {choice.main.file.path} was graded, and not {others}."
        )
    for file, answers in choice.borrowed.items():
        notes.append(f"{name} lacked {', '.join(answers)}, which came from {file}.")
    if absent := [part.exercise or part.id for part in absent_exercises(choice)]:
        notes.append(f"{name} has no cells for {', '.join(absent)}.")
    return notes


def absent_exercises(choice: ChosenVersion) -> list[Part]:
    found = choice.found
    present = {placed.part for placed in found.cells} | found.attempts.keys()
    return [
        part
        for index, part in enumerate(found.parts if choice.main else ())
        if part.points and present.isdisjoint({index, part.answer} - {None})
    ]


def failed_cells(run: Runner) -> list[str]:
    own = (placed for placed in run.found.cells if placed in run.outputs and not placed.answers)
    errors = [run.outputs[placed].error for placed in own if run.outputs[placed].error]
    return [f"A cell of yours failed, and the rest ran. {error}" for error in errors[:3]]


def localised_paths(run: Runner) -> list[str]:
    files = ", ".join(sorted({f for output in run.outputs.values() for f in output.localised}))
    note = f"These were named by a path on your computer, and found beside the notebook: {files}."
    return [note] if files else []


def repairs(template: Template, choice: ChosenVersion) -> list[str]:
    chosen, notes = choice.main, []
    if chosen is None:
        return []
    if PurePosixPath(chosen.file.path).name != f"{template.name}.ipynb":
        notes.append(f"{chosen.file.path} was graded as {template.name}.ipynb.")
    if chosen.file.content.startswith(codecs.BOM_UTF8):
        notes.append("The file began with a byte order mark, which was ignored.")
    if chosen.kernel not in ("", template.released["metadata"].get("kernelspec", {}).get("name")):
        notes.append(f"It named the kernel {chosen.kernel[:40]}, and was run in the course's.")
    if any(part.id for part in choice.found.parts) and not any(c.grade_id for c in chosen.cells):
        notes.append("The cells had lost their labels, and were recognised by their content.")
    return notes + _cell_repairs(choice.found)


def _cell_repairs(found: Match) -> list[str]:
    names = defaultdict(list)
    for index, part in enumerate(found.parts):
        if part.role in (Role.TEXT, Role.ILLUSTRATION) or not part.id:
            continue
        copies = found.copies(index)
        if len(copies) > 1:
            names["copied"].append(part.id)
        if part.role in (Role.ANSWER, Role.WRITTEN):
            attempts = found.attempts.get(index)
            if attempts and set(attempts).isdisjoint(copies):
                names["elsewhere"].append(part.id)
        elif not copies:
            names["missing"].append(part.id)
        elif any(copy.changed for copy in copies):
            names["edited"].append(part.id)
        elif (
            part.answer in found.attempts
            and copies[-1].index < found.attempts[part.answer][0].index
        ):
            names["moved"].append(part.id)
    return [note.format(", ".join(names[kind])) for kind, note in _CELLS.items() if names[kind]]
