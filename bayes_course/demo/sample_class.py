"""The demo's class, as Canvas would hand it over: a zip and a gradebook."""

import ast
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
    Fig Gorse Hazel Ivy Juniper Kapok Larch Lender Borrower Olive Pine Quince"""
FIRST_ID = 1001
VARIABLES = "result total value out res found answer tmp acc val item each part whole now new"


def _import_the_reference(notebooks: dict[str, dict[str, Any]], course: Course) -> None:
    """In place of the last function of the hand-in."""
    every_cell = [cell for notebook in notebooks.values() for cell in notebook["cells"]]
    functions = [
        c for c in every_cell if isinstance(course.exercises.get(cells.grade_id(c)), Function)
    ]
    name = cells.grade_id(functions[-1])
    functions[-1]["source"] = f"from {course.private_packages[0]} import {name}"


def _in_own_style(source: str, rng: random.Random) -> str:
    """With no comments and with other variables, or everyone would be like the solutions."""
    tree = ast.parse(source)
    free = [name for name in VARIABLES.split() if name not in source]
    rng.shuffle(free)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own -= {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
        new = dict(zip(sorted(own), free, strict=False))
        for name in names:
            name.id = new.get(name.id, name.id)
    return ast.unparse(tree)


def _hand_in(name: str, authors: list[Author]) -> dict[str, bytes]:
    rng = random.Random("Lender" if name == "Borrower" else name)
    skill = 1.0 if name == "Flawless" else rng.uniform(0.5, 0.98)
    effort = {"Flawless": 1.0, "Blank": 0.0}.get(name, 0.96)
    student = "sample_flawless" if name == "Copycat" else f"sample_{name.lower()}"
    notebooks = {f"{a.split.name}.ipynb": a.write(rng, skill, effort, student) for a in authors}
    for cell in (cell for notebook in notebooks.values() for cell in notebook["cells"]):
        is_exercise = cells.grade_id(cell) in authors[0].course.exercises
        if is_exercise and "NotImplementedError" not in cells.text(cell):
            cell["source"] = _in_own_style(cells.text(cell), rng)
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
