"""Tiny exercises, made from a right answer. Each parameter's name says what it is given."""

import math
import re
from functools import cache

import numpy as np

from bayes_course.authoring.steps import with_steps
from bayes_course.exercises import bands
from bayes_course.exercises.kinds import Function, Number
from coursekit import notebook, store
from coursekit.diagnosis.code import read
from coursekit.diagnosis.interpreter import Surroundings
from coursekit.diagnosis.trial import Trial

WORDS = ["Ab", "cd", "Echo", "ab", "ion", "up"]
DRAWS = {
    "p": lambda rng: round(rng.uniform(0.05, 0.95), 3),
    "q": lambda rng: round(rng.uniform(0.05, 0.95), 3),
    "n": lambda rng: int(rng.integers(5, 12)),
    "k": lambda rng: int(rng.integers(1, 5)),
    "row": lambda rng: rng.uniform(0.1, 1, 4).round(3),
    "weights": lambda rng: rng.uniform(0.1, 1, 4).round(3),
    "labels": lambda rng: rng.integers(0, 3, 7),
    "table": lambda rng: rng.uniform(0.1, 1, (3, int(rng.integers(3, 6)))).round(3),
    "items": lambda rng: rng.integers(-9, 10, int(rng.integers(4, 9))).tolist(),
    "text": lambda rng: " ".join(rng.choice(WORDS, int(rng.integers(3, 7)))),
}


def source_of(parameters, body):
    """`|` starts a line, and each space after it indents. A lone expression is returned."""
    lines = re.split(r"\|(?=\S| +[a-z])", body) if body.startswith("|") else ["", f"return {body}"]
    indented = ["    " * (1 + len(line) - len(line.lstrip())) + line.lstrip() for line in lines[1:]]
    return "\n".join([f"def f({', '.join(parameters)}):", *indented, ""])


def defined(source):
    namespace = {"np": np, "math": math, "lesson_row": np.array([0.1, 0.2, 0.3, 0.4])}
    exec(source, namespace)
    return namespace


@cache
def check_for(right, edge=None):
    parameters = [name for name in DRAWS if re.search(rf"\b{name}\b", right)]

    def draw(rng):
        return tuple(DRAWS[name](rng) for name in parameters)

    exercise = Function(
        name="f",
        reference=defined(source_of(parameters, right))["f"],
        examples=[draw(np.random.default_rng(seed)) for seed in range(3)],
        draw=draw,
        edges={"an edge": lambda rng: edge} if edge else {},
        arrays="items" not in parameters,
    )
    return stepped(exercise.visible(), source_of(parameters, right))


FLIPS = Function(
    name="f",
    reference=lambda p, n: bands.sample([0, 1], [1 - p, 1], n),
    simulation=True,
    examples=[(0.3, 1500)],
    draw=lambda rng: (round(rng.uniform(0.1, 0.3), 2), 1500),
).visible()


def _check(right):
    if right == "flips":
        return FLIPS
    return check_for(*right) if isinstance(right, tuple) else check_for(right)


def examined(check, source, namespace=None):
    return notebook.examine(check, namespace or defined(source), source, [source]).verdict


def trial_of(right, wrong):
    check = _check(right)
    source = source_of(check.parameters, wrong)
    namespace = defined(source)
    surroundings = Surroundings(namespace, [source])
    trial = Trial(check, check.call(namespace["f"]), read(source, "f"), surroundings)
    assert trial.failures
    return trial


def verdict_on(right, wrong):
    check = _check(right)
    return examined(check, source_of(check.parameters, wrong))


def stepped(check, worked, question=""):
    """As it is released, with the steps of this worked solution."""
    cells = [
        {"cell_type": "code", "source": "import math\nimport numpy as np", "metadata": {}},
        {"cell_type": "markdown", "source": question, "metadata": {}},
        {"cell_type": "code", "source": worked, "metadata": {"nbgrader": {"grade_id": check.name}}},
    ]
    return store.loads(store.dumps(with_steps({check.name: check}, cells)[check.name]))


def number_check(worked, question="", **fields):
    return stepped(
        Number(name="x", answer=defined(worked)["x"], **fields).visible(), worked, question
    )


def marked(found):
    return found.line[found.start : found.end]
