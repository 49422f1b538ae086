"""Telling the student, and the instructor, how a hand-in differed from a clean one."""

import codecs
from collections import defaultdict

from .match import Match
from .student_notebook import StudentNotebook
from .template import Role, Template

_CELLS = {
    "copied": "These cells were there more than once: {}.",
    "missing": "These cells were missing, and the course's own were put back: {}.",
    "edited": "These cells differed from the course's, and the course's own were used: {}.",
    "moved": "These checks came before their answers, and were run after them: {}.",
    "elsewhere": "These answers were found outside their own cells: {}.",
}


def file_repairs(template: Template, chosen: StudentNotebook, others: list[str]) -> list[str]:
    notes = []
    if chosen.file.path != f"{template.name}.ipynb":
        notes.append(f"{chosen.file.path} was graded as {template.name}.ipynb.")
    if others:
        notes.append(
            f"There was more than one version. The latest with answers, {chosen.file.path}, was "
            f"graded, and not {', '.join(others[:5])}."
        )
    if chosen.file.content.startswith(codecs.BOM_UTF8):
        notes.append("The file began with a byte order mark, which was ignored.")
    if chosen.kernel not in ("", template.metadata.get("kernelspec", {}).get("name")):
        notes.append(f"It named the kernel {chosen.kernel[:40]}, and was run in the course's.")
    if any(part.id for part in template.parts) and not any(c.grade_id for c in chosen.cells):
        notes.append("The cells had lost their labels, and were recognised by their content.")
    return notes


def cell_repairs(found: Match) -> list[str]:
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
        elif any(found.own[copy] for copy in copies):
            names["edited"].append(part.id)
        elif part.answer in found.attempts and copies[-1] < found.attempts[part.answer][0]:
            names["moved"].append(part.id)
    return [note.format(", ".join(names[kind])) for kind, note in _CELLS.items() if names[kind]]
