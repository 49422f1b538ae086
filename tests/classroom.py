"""A small course folder to test in, and students' notebooks for it."""

import contextlib
import csv
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from bayes_course import cells
from bayes_course.cli import main
from bayes_course.course import Course
from bayes_course.editions.new_course import init
from bayes_course.gradebook.records import Records
from tests.forked import run_module

FIXTURES = Path(__file__).with_name("fixtures")
PS1 = "ps1_probability"
MARGINALS, BAYES = "03_marginals", "06_bayes_rule"
WRONG_MARGINAL = "def marginal(joint, keep):\n    return joint.sum(axis=keep)"
COMMAND = [sys.executable, "-P", "-m", "bayes_course"]


def code(source):
    empty = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, **empty}


def markdown(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def labelled(made, grade_id, **labels):
    flags = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return made | {
        "id": grade_id,
        "metadata": {"nbgrader": flags | {"grade_id": grade_id} | labels},
    }


def place(notebook, grade_id):
    return [cells.grade_id(cell) for cell in notebook["cells"]].index(grade_id)


def cell(notebook, grade_id):
    return notebook["cells"][place(notebook, grade_id)]


def written_id(notebook):
    return next(cells.grade_id(c) for c in notebook["cells"] if cells.is_written(c))


def solve(released, source, **answers):
    """The released notebook with the worked solutions, or these answers, typed in."""
    notebook = json.loads(released.read_bytes())
    for original in json.loads(source.read_bytes())["cells"]:
        if cells.marks(original).get("solution"):
            name = cells.grade_id(original)
            is_prose = original["cell_type"] == "markdown"
            typed = "My own words." if is_prose else cells.worked(original)
            cell(notebook, name)["source"] = answers.get(name, typed)
    return notebook


def run_command(folder, *arguments, status=0):
    """Run bayes-course in this process. Returns what it printed."""
    with contextlib.chdir(folder):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@dataclass
class Classroom:
    root: Path

    @classmethod
    def make(cls, root):
        """Three lessons as version 1 had them, so that editing the course moves no test."""
        init(root)
        for assignment in root.glob("source/*/"):  # the shared reference stays
            shutil.rmtree(assignment)
        shutil.copytree(FIXTURES / "source", root / "source", dirs_exist_ok=True)
        for module in root.glob("exercises/n[0-9]*.py"):
            if module.stem[1:] not in (MARGINALS, BAYES, "07_generative_models"):
                module.unlink()
        return cls(root)

    def copy(self, place):
        return type(self)(shutil.copytree(self.root, place / "course"))

    @property
    def course(self):
        return Course.open(self.root)

    def run(self, *arguments, status=0):
        return run_command(self.root, *arguments, status=status)

    def run_apart(self, *arguments, **environment):
        """In a process of its own, with these environment variables."""
        options = {"cwd": self.root, "env": os.environ | environment, "text": True}
        return subprocess.check_output([*COMMAND, *arguments], **options)

    def nbgrader(self, *arguments, status=0):
        ended, printed = run_module(self.root, "nbgrader", *arguments)
        assert ended == status, printed
        return printed

    def configure(self, *lines):
        with open(self.root / "nbgrader_config.py", "a") as config:
            print(*lines, sep="\n", file=config)

    def path(self, step, name):
        (found,) = self.root.glob(f"{step}/*/{name}.ipynb")
        return found

    def blank(self, name):
        return json.loads(self.path("release", name).read_bytes())

    def solved(self, name, **answers):
        return solve(self.path("release", name), self.path("source", name), **answers)

    @contextlib.contextmanager
    def editing(self, name):
        notebook = json.loads(self.path("source", name).read_bytes())
        yield notebook
        self.path("source", name).write_text(json.dumps(notebook))

    def files(self, **answers):
        """A whole hand-in of the first assignment."""
        names = [path.stem for path in self.root.glob(f"source/{PS1}/*.ipynb")]
        return {f"{n}.ipynb": json.dumps(self.solved(n, **answers)).encode() for n in sorted(names)}

    def hand_in(self, student, files=None, assignment=PS1, **answers):
        folder = self.root / "submitted" / student / assignment
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in (files or self.files(**answers)).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder

    def hand_in_on_time(self, student, files=None, **answers):
        (self.hand_in(student, files, **answers) / "timestamp.txt").write_text(
            "2027-01-01 10:00 UTC"
        )

    def grade(self):
        return self.run("grade", "--jobs", 1)

    def export(self, *options):
        self.run("export", *options or [PS1], "-o", "grades.csv")
        with open(self.root / "grades.csv", encoding="utf-8", newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}

    def mark(self, student, score, comment=None):
        """Score the written answer, as the formgrader does."""
        where = written_id(self.blank(BAYES)), BAYES, PS1, student
        with self.course.gradebook() as gradebook:
            grade = gradebook.find_grade(*where)
            grade.manual_score, grade.needs_manual_grade = score, False
            gradebook.find_comment(*where).manual_comment = comment
            gradebook.db.commit()

    def helped(self):
        """The keys of `cell_scores` whose answers were right once an earlier one was."""
        course = self.course
        with Records(course) as records:
            return {
                (student, notebook.name, result.id)
                for assignment in course.assignments()
                for student in course.students(assignment)
                for notebook in records.notebooks(assignment, student)
                for result in notebook.cells
                if result.helped
            }

    def cell_scores(self):
        with self.course.gradebook() as gradebook:
            return {
                (submission.student_id, notebook.name, grade.name): grade.auto_score
                for assignment in gradebook.assignments
                for submission in assignment.submissions
                for notebook in submission.notebooks
                for grade in notebook.grades
            }
