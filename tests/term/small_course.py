"""A course of one small assignment, whose right scores are easy to work out."""

import json
from dataclasses import dataclass

from tests.classroom import PS1, Classroom, code, labelled, markdown
from tests.worked import ROOT

DOUBLE = {"right": "return 2 * x", "wrong": "return x - 99", "blank": "raise NotImplementedError()"}
DECLARATIONS = """
from bayes_course.exercises.kinds import Function, Number
draw = lambda rng: (rng.uniform(1, 9),)
EXERCISES = [
    Function(name="double", reference=lambda x: 2 * x, examples=[(1.0,)], draw=draw),
    Function(name="quadruple", reference=lambda x: 4 * x, examples=[(1.0,)], draw=draw),
    Number(name="guess", answer={key}),
]
"""
TEST = """check("{0}")
### BEGIN HIDDEN TESTS
from bayes_course.hidden import hidden_check
hidden_check("{0}")
### END HIDDEN TESTS"""


@dataclass(frozen=True)
class Sheet:
    """What the assignment asks, and for how many points."""

    key: int = 1
    double: int = 2
    essay: int = 3

    @property
    def points(self):
        return {"double": self.double, "quadruple": 1, "guess": 1, "essay": self.essay}


def exercise(name, solution, points):
    return [
        labelled(code(solution), name, solution=True),
        labelled(code(TEST.format(name)), f"test_{name}", grade=True, points=points),
    ]


def function(name, body):
    return f"def {name}(x):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def notebook(title, *cells):
    start = [
        markdown(f"# {title}") | {"id": title},
        code("from coursekit import check") | {"id": f"{title}-kit"},
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps(
        {"cells": [*start, *cells], "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    )


class SmallCourse(Classroom):
    @classmethod
    def make(cls, root):
        (root / "source" / PS1).mkdir(parents=True)
        (root / "exercises").mkdir()
        (root / "exercises" / "__init__.py").touch()
        room = cls(root)
        room.write_source(Sheet())
        room.write_config()
        return room

    def write_source(self, sheet):
        essay = labelled(
            markdown("A model."), "essay", grade=True, solution=True, points=sheet.essay
        )
        first = exercise("double", function("double", "return x + x"), sheet.double)
        first += exercise("quadruple", function("quadruple", "return 4 * x"), 1)
        second = exercise("guess", f"### BEGIN SOLUTION\nguess = {sheet.key}\n### END SOLUTION", 1)
        (self.root / "source" / PS1 / "first.ipynb").write_text(notebook("first", *first, essay))
        (self.root / "source" / PS1 / "second.ipynb").write_text(notebook("second", *second))
        (self.root / "exercises" / "mine.py").write_text(DECLARATIONS.format(key=sheet.key))

    def add_assignment(self, name):
        """Of one point, for an answer of 1."""
        answer = labelled(code("### BEGIN SOLUTION\nx = 1\n### END SOLUTION"), "x", solution=True)
        test = labelled(code("assert x == 1"), "test_x", grade=True, points=1)
        (self.root / "source" / name).mkdir()
        (self.root / "source" / name / f"{name}.ipynb").write_text(notebook(name, answer, test))

    def hand_in_one(self, student, name, time, answer=1):
        files = {f"{name}.ipynb": json.dumps(self.solved(name, x=f"x = {answer}")).encode()}
        self.hand_in(student, files | ({"timestamp.txt": time.encode()} if time else {}), name)

    def write_config(self, *settings):
        lines = (ROOT / "nbgrader_config.py").read_text().splitlines()
        kept = [line for line in lines if not line.startswith("c.Content")]
        (self.root / "nbgrader_config.py").write_text("\n".join([*kept, *settings, ""]))

    def answered(self, double="right", guess=1, essay="Because.", names=("first", "second")):
        """A hand-in's files. Its `quadruple` is right but for `double`, so it earns its point."""
        answers = {
            "double": f"def double(x):\n    {DOUBLE[double]}",
            "quadruple": "def quadruple(x):\n    return double(double(x))",
            "guess": f"guess = {guess}",
            "essay": essay,
        }
        return {f"{n}.ipynb": json.dumps(self.solved(n, **answers)).encode() for n in names}
