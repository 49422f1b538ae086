"""A released course, copies of it with a class in them, and a stopwatch."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bayes_course import cells
from bayes_course.authoring.build import read_source
from bayes_course.demo.synthetic import Author
from bayes_course.editions.new_course import init
from tests.classroom import COMMAND, Classroom

NBGRADER = [sys.executable, "-m", "nbgrader"]
CORES = sorted(os.sched_getaffinity(0))
OPEN_THE_GRADEBOOK = (
    "import sys; sys.modules['rfc3987_syntax'] = None\n"  # as our command does, to start sooner
    "from nbgrader.api import Gradebook; Gradebook('sqlite:///gradebook.db', 'bayes').close()"
)


class Bench:
    def __init__(self, folder, options):
        self.folder, self.options = folder, options
        init(folder / "empty")
        self.empty = Classroom(folder / "empty")
        self.empty.run("release")
        course = self.empty.course
        self.authors = {
            name: [Author(course, split) for split in read_source(course, name).splits]
            for name in course.assignments()
        }
        self.peak_mb = 0

    def copy(self, plain=False):
        root = Path(tempfile.mkdtemp(dir=self.folder), "course")
        room = Classroom(shutil.copytree(self.empty.root, root))
        if plain:
            (root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'bayes'")
        return room

    def room(self, size, plain=False, assignments=None):
        """A course in which `size` students have handed in, with the illustrations left out."""
        room = self.copy(plain)
        for number in range(size):
            rng, student = random.Random(number), f"s{number}"
            skill = rng.uniform(0.4, 1)
            for assignment in assignments or self.authors:
                files = {
                    f"{author.split.name}.ipynb": tidy_notebook(author, rng, skill, student)
                    for author in self.authors[assignment]
                }
                room.hand_in(student, files, assignment)
        os.sync()
        return room

    def seconds(self, room, command, cores=CORES):
        """Wall time. `peak_mb` bounds the main process's memory: it starts from this one's."""
        pinned = ["taskset", "-c", ",".join(map(str, cores)), *map(str, command)]
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(pinned, cwd=room.root, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            taken = time.perf_counter() - start
            log.seek(0)
            assert status == 0, log.read().decode()[-2000:]
        self.peak_mb = usage.ru_maxrss / 1024
        return taken

    def ours(self, room, *arguments, cores=CORES):
        return self.seconds(room, [*COMMAND, *arguments], cores)

    def nbgrader(self, room, action, assignments=None):
        names = assignments or self.authors
        return sum(self.seconds(room, [*NBGRADER, action, name], CORES[:1]) for name in names)


def make_unique(notebook, rng):
    """No two answers alike, so that no cache can help."""
    for cell in notebook["cells"]:
        if cells.marks(cell).get("solution") and cell["cell_type"] == "code":
            cell["source"] = f"{cells.text(cell)}\n# {rng.random()}"


def tidy_notebook(author, rng, skill, student):
    notebook = author.write(rng, skill, student=student)
    notebook["cells"] = [cell for cell in notebook["cells"] if not cells.is_illustration(cell)]
    make_unique(notebook, rng)
    return json.dumps(notebook).encode()


def require_agreement(plain, *rooms):
    """All scores are plain nbgrader's, but where a mistake costs once with us and twice there."""
    theirs, kinder = plain.cell_scores(), rooms[0].helped()
    written = {key for key in theirs if not key[2].startswith("test_")}
    for room in rooms:
        ours = room.cell_scores()
        # A blank essay beside other text waits for a marker, where plain nbgrader gives 0.
        waiting = {key for key in written if ours[key] is None and theirs[key] == 0}
        compared = {key: (theirs[key], ours[key]) for key in theirs.keys() - waiting}
        differing = {key: pair for key, pair in compared.items() if pair[0] != pair[1]}
        assert differing.keys() <= kinder, {k: v for k, v in differing.items() if k not in kinder}
        assert all(score < our_score for score, our_score in differing.values())
    print(f"{len(compared) - len(differing)} scores agree with plain nbgrader's,", end=" ")
    print(f"{len(differing)} are higher because a mistake costs once,", end=" ")
    print(f"and {len(waiting)} blank essays wait for a marker")


def nothing_to_do(bench, room):
    """`status` and `grade` on a class that is graded already."""

    def median(run, *arguments):
        return statistics.median(run(room, *arguments) for _ in range(7))

    opening = median(bench.seconds, [sys.executable, "-c", OPEN_THE_GRADEBOOK])
    print(f"  opening the gradebook: {opening:.2f} s")
    for command in ("status", "grade"):
        print(f"  {command} with nothing to do: {median(bench.ours, command) - opening:+.2f} s")
