"""A class as they come: saved with plots, wrong in unforeseen ways, damaged, looping for ever."""

import ast
import json
import os
import random
import shutil
import zipfile

import nbformat
from nbclient import NotebookClient

from bayes_course import cells
from benchmarks.strictness import mutants
from tests.classroom import PS1, cell
from tests.grading import damage
from tests.lms import downloads

from .bench import CORES, make_unique, nothing_to_do

UNFORESEEN, DAMAGED, ENDLESS = 0.1, 0.1, 0.02
# The answer that loops for ever. Later answers of its lesson call it.
LOOPING = "06_bayes_rule", "bayes_rule"
LOOP = "def bayes_rule(prior, likelihoods):\n    while True:\n        pass"
WEEK = [
    f"collect {PS1} download.zip --roster sheet.csv",
    "grade",
    "feedback",
    "export -o grades.csv",
    "report",
]


class Writer:
    """Writes untidy copies of one notebook."""

    def __init__(self, author, room):
        self.author, self.name = author, author.split.name
        solved = nbformat.reads(json.dumps(room.solved(self.name)), 4)
        where = {"metadata": {"path": room.path("release", self.name).parent}}
        ran = NotebookClient(solved, resources=where).execute()
        self.outputs = [c.get("outputs") for c in ran.cells]
        self.slips = {}
        for source in author.split.source.cells:
            name = cells.grade_id(source)
            if cells.marks(source).get("solution") and f"def {name}(" in source.source:
                self.slips[name] = slips(cells.worked(source), name)

    def write(self, rng, skill, student):
        notebook = self.author.write(rng, skill, student=student)
        for each, outputs in zip(notebook["cells"], self.outputs, strict=True):
            if outputs:
                each["outputs"] = outputs
            if self.slips.get(cells.grade_id(each)) and rng.random() < UNFORESEEN:
                each["source"] = rng.choice(self.slips[cells.grade_id(each)])
        make_unique(notebook, rng)
        return notebook


def slips(worked, name):
    """The worked solution, changed in one place. Those with a `while` might never end."""
    function = next(node for node in ast.parse(worked).body if getattr(node, "name", "") == name)
    parameters = [argument.arg for argument in function.args.args]
    changed = (ast.unparse(mutant) for mutant in mutants(function, parameters))
    return [source for source in changed if "while" not in source]


def hand_in(writers, number, is_damaged, loops):
    rng = random.Random(number)
    skill = rng.uniform(0.5, 1)
    notebooks = {f"{w.name}.ipynb": w.write(rng, skill, f"s{number}") for w in writers}
    if loops:
        cell(notebooks[f"{LOOPING[0]}.ipynb"], LOOPING[1])["source"] = LOOP
    return damage.damaged(notebooks, rng.sample(damage.ALL, 3) if is_damaged else [], rng)


def write_download(room, writers, size):
    students = [downloads.Student("First", f"Last{n}", f"s{n}", 1000 + n) for n in range(size)]
    rng = random.Random(0)
    damaged, looping = (rng.sample(range(size), round(size * s)) for s in (DAMAGED, ENDLESS))
    with zipfile.ZipFile(
        room.root / "download.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as z:
        for number, student in enumerate(students):
            files = hand_in(writers, number, number in damaged, number in looping)
            for name, content in files.items():
                z.writestr(downloads.moodle(student, name), content)
    (room.root / "sheet.csv").write_text(downloads.as_csv(downloads.moodle_sheet(students)))


def plain_seconds(bench, writers, size):
    """Scaled from two classes, neither with damage or a loop, which would only slow it down."""

    def week(students):
        room = bench.copy(plain=True)
        for number in range(students):
            room.hand_in(f"s{number}", hand_in(writers, number, False, False))
        return sum(bench.nbgrader(room, step, [PS1]) for step in ("autograde", "generate_feedback"))

    one, four = week(1), week(4)
    return one + (size - 1) * (four - one) / 3


def main(bench):
    size, one_core = bench.options.size, bench.copy()
    writers = [Writer(author, bench.empty) for author in bench.authors[PS1]]
    write_download(one_core, writers, size)
    two_cores = bench.copy()
    for name in ("download.zip", "sheet.csv"):
        shutil.copy(one_core.root / name, two_cores.root)
    os.sync()
    one = [bench.ours(one_core, *command.split(), cores=CORES[:1]) for command in WEEK]
    two = [bench.ours(two_cores, *command.split(), cores=CORES[:2]) for command in WEEK]
    assert one_core.export() == two_cores.export()
    plain = plain_seconds(bench, writers, size)
    megabytes = sum(f.stat().st_size for f in one_core.root.glob("submitted/**/*.ipynb")) >> 20
    print(f"an untidy class of {size}, {len(writers)} notebooks each, {megabytes} MB:")
    for command, first, second in zip(WEEK, one, two, strict=True):
        print(f"  {command.split()[0]}: {first:.1f} s, on two {second:.1f}, {first / second:.2f}x")
    print(f"  in all: {sum(one):.0f} s and {sum(two):.0f} s, {sum(one) / sum(two):.2f}x")
    print(f"  plain nbgrader, scaled: {plain:.0f} s, {plain / sum(one):.0f}x our one core")
    nothing_to_do(bench, two_cores)
