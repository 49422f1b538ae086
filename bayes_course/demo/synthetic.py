"""Made-up students' notebooks: the worked solutions, with blanks and known mistakes mixed in."""

import ast
import builtins
import inspect
import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from coursekit.quiz import ID, QuizCheck

from .. import cells
from ..authoring.quiz import quiz_checks
from ..authoring.split import Split
from ..course import Course
from ..exercises.kinds import Exercise, Function
from ..exercises.problems import Problem

_IMPORTS = {
    "np": "import numpy as np",
    "math": "import math",
    "special": "from scipy import special",
}


@cache
def _lambdas(file: str) -> dict[int, ast.Lambda]:
    nodes = ast.walk(ast.parse(Path(file).read_bytes()))
    return {node.lineno: node for node in reversed(list(nodes)) if isinstance(node, ast.Lambda)}


def as_code(exercise: Exercise, wrong: Any) -> str | None:
    """A mistake as a student would type it. None if it leans on more than a student has."""
    if not isinstance(exercise, Function):
        return f"{exercise.name} = {wrong if isinstance(wrong, str) else round(float(wrong), 8)!r}"
    if not inspect.isfunction(wrong) or wrong.__name__ != "<lambda>":
        return None
    node = _lambdas(wrong.__code__.co_filename)[wrong.__code__.co_firstlineno]
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    local = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    needed = {name.id for name in names} - local - set(vars(builtins))
    if not needed <= _IMPORTS.keys():
        return None
    imports = "".join(f"{_IMPORTS[name]}\n\n" for name in sorted(needed - {"np"}))
    heading = f"def {exercise.name}({ast.unparse(node.args)}):"
    return f"{imports}{heading}\n    return {ast.unparse(node.body)}"


def _quiz_answer(check: QuizCheck, student: str, is_right: bool, rng: random.Random) -> str:
    draws, draw = check.draws, check.draw_for(student)
    assert draws.key
    number = draws.answer(draw) if is_right else rng.choice(draws.key.wrong[draw] or [-1])
    return f"{check.name} = {number:.{draws.decimals}f}"


@dataclass
class Author:
    """Writes synthetic hand-ins of one notebook."""

    course: Course
    split: Split

    def __post_init__(self) -> None:
        self._blank = json.dumps(self.split.released)
        declared = [self.course.exercises[name] for name in self.split.tested]
        self._wrong = {
            e.name: self._wrong_answers(e) for e in declared if not isinstance(e, Problem)
        }
        self._quiz = quiz_checks(self.course, self.split.assignment, [self.split])

    def _wrong_answers(self, exercise: Exercise) -> list[str]:
        known = [code for m in exercise.mistakes if (code := as_code(exercise, m.wrong))]
        # Real classes share their mistakes, and make a few that nobody foresaw.
        answers = known[:1] * 4 + known
        if isinstance(exercise, Function):
            first = exercise.parameters[0]
            answers.append(
                f"def {exercise.name}({', '.join(exercise.parameters)}):\n    return {first}"
            )
        return answers

    def write(
        self, rng: random.Random, skill: float, effort: float = 0.95, student: str = ""
    ) -> dict[str, Any]:
        """Each answer is attempted with chance `effort`, and is then right with about `skill`."""
        notebook: dict[str, Any] = json.loads(self._blank)
        student = student or (f"student{rng.randrange(10**9)}" if self._quiz else "")
        for cell, source in zip(notebook["cells"], self.split.source.cells, strict=True):
            name = cells.grade_id(cell)
            if name == ID and effort:
                cell["source"] = f"{ID} = {student!r}"
                continue
            if not cells.is_answer(cell) or rng.random() >= effort:
                continue
            if cells.is_written(cell):
                comment = "# " if cell["cell_type"] == "code" else ""
                cell["source"] = f"{comment}A sample answer, number {rng.randrange(10**6)}."
                continue
            difficulty = random.Random(name).uniform(0.5, 1.4) ** 3
            if name in self._quiz:
                is_right = rng.random() < skill**difficulty
                cell["source"] = _quiz_answer(self._quiz[name], student, is_right, rng)
                continue
            is_right = rng.random() < skill**difficulty or not self._wrong.get(name)
            cell["source"] = cells.worked(source) if is_right else rng.choice(self._wrong[name])
        return notebook
