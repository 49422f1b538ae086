"""The demo's class, as Canvas would hand it over: a zip and a gradebook."""

import csv
import json
import random
import zipfile
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook

from .. import cells
from ..authoring.build import read_source
from ..course import Course
from ..exercises.kinds import Function
from .synthetic import Author

NAMES = """Flawless Blank Renamer Copycat Wrongfile Latecomer Absent Apple Birch Cedar Damson Elm
    Fig Gorse Hazel Ivy Juniper Kapok Larch Maple Nutmeg Olive Pine Quince"""
FIRST_ID = 1001


def _import_the_reference(notebooks: dict[str, dict[str, Any]], course: Course) -> None:
    """In place of the last function of the hand-in."""
    every_cell = [cell for notebook in notebooks.values() for cell in notebook["cells"]]
    functions = [
        c for c in every_cell if isinstance(course.exercises.get(cells.grade_id(c)), Function)
    ]
    name = cells.grade_id(functions[-1])
    functions[-1]["source"] = f"from {course.private_packages[0]} import {name}"


def _hand_in(name: str, authors: list[Author]) -> dict[str, bytes]:
    rng = random.Random(name)
    skill = 1.0 if name == "Flawless" else rng.uniform(0.5, 0.98)
    effort = {"Flawless": 1.0, "Blank": 0.0}.get(name, 0.96)
    student = "sample_flawless" if name == "Copycat" else f"sample_{name.lower()}"
    notebooks = {f"{a.split.name}.ipynb": a.write(rng, skill, effort, student) for a in authors}
    if name == "Copycat":
        _import_the_reference(notebooks, authors[0].course)
    files = {file: json.dumps(notebook).encode() for file, notebook in notebooks.items()}
    if name == "Renamer":
        return {f"my homework {n}.ipynb": content for n, content in enumerate(files.values(), 1)}
    return {"Wrongfile": {"homework.pdf": b"%PDF-1.7 sample"}, "Absent": {}}.get(name, files)


def write_download(course: Course, assignment: str, download: Path, sheet: Path) -> None:
    authors = [Author(course, split) for split in read_source(course, assignment).splits]
    rows = [
        ["Student", "ID", "SIS Login ID", "Section", f"{assignment} (1)"],
        ["    Points Possible", "", "", "", "100.00"],
    ]
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for user, name in enumerate(NAMES.split(), FIRST_ID):
            rows.append([f"Sample, {name}", str(user), f"sample_{name.lower()}", "Demo", ""])
            who = f"sample{name.lower()}{'_LATE' * (name == 'Latecomer')}_{user}"
            for number, (file, content) in enumerate(_hand_in(name, authors).items()):
                archive.writestr(f"{who}_{user}{number}_{file}", content)
    with open(sheet, "w", newline="", encoding="utf-8") as output:
        csv.writer(output).writerows(rows)


def mark_by_hand(gradebook: Gradebook, assignment: str) -> None:
    """Stand in for the instructor in the formgrader, leaving the last three to try it on."""
    submissions = sorted(gradebook.assignment_submissions(assignment), key=lambda s: s.student_id)
    for notebook in (n for submission in submissions[:-3] for n in submission.notebooks):
        for grade in (g for g in notebook.grades if g.needs_manual_grade):
            grade.manual_score, grade.needs_manual_grade = grade.max_score, False
            for comment in (c for c in notebook.comments if c.name == grade.name):
                comment.manual_comment = "A sample comment, as entered in the formgrader."
    gradebook.db.commit()
