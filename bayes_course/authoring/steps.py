"""An exercise's steps, read from its worked solution, with the values that they take."""

import ast
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from coursekit.calls import captured
from coursekit.compare import Band
from coursekit.diagnosis.allowed import ABSENT, CannotFollow
from coursekit.diagnosis.code import names_in, statements_of
from coursekit.diagnosis.interpreter import Interpreter, Surroundings
from coursekit.diagnosis.replay import WORK, quantities
from coursekit.diagnosis.scope import stored_in
from coursekit.function_check import FunctionCheck
from coursekit.judging import Case
from coursekit.lesson import Check
from coursekit.steps import Quantity, Step
from coursekit.value_check import ValueCheck
from coursekit.values import Seed, fresh, plain

from .. import cells
from ..cells import Cell

# Only an indented line goes on with it, so that a private comment below stays private.
_COMMENT = re.compile(r"(?im)^ *# ?Step: (.*(?:\n *#  .*)*)")
_NUMBER = re.compile(r"(?<![\w.])(\d[\d,]*\d|\d)(\.\d+)?(\\?%)?")
_SPARE_CASES, _MOST_SHOWN, _MOST_GIVEN = 3, 30, 16


def with_steps(checks: Mapping[str, Check], source: Sequence[Cell]) -> dict[str, Check]:
    """The notebook is replayed as a learner's answer is, so nothing in it runs."""
    found = dict(checks)
    notebook = Interpreter(Surroundings({}, []), WORK, {}, guarded=False)
    with captured(limit=0), np.errstate(all="ignore"):
        for above, cell in itertools.pairwise([*source[:1], *source] if checks else []):
            is_run = not (cells.is_illustration(cell) or cells.tested_exercise(cell))
            if cell["cell_type"] != "code" or not is_run:
                continue
            text, check = cells.text(cell), checks.get(cells.grade_id(cell))
            statements = statements_of(text)
            _replay(notebook, statements)
            if isinstance(check, FunctionCheck):
                found[check.name] = _function(check, _named(check.name, text, statements), notebook)
            elif isinstance(check, ValueCheck) and not check.options:
                number = _number(check, _named(check.name, text, statements), notebook)
                found[check.name] = replace(number, given=numbers_in(_question(above)))
    return found


def _question(cell: Cell) -> str:
    """Only plain prose. Any other cell may have a part that students do not get."""
    is_marked = any(cells.marks(cell).get(mark) for mark in ("solution", "grade", "task"))
    return cells.text(cell) if cell["cell_type"] == "markdown" and not is_marked else ""


def _replay(notebook: Interpreter, statements: list[ast.stmt]) -> None:
    notebook.seen.clear()
    for statement in statements:
        notebook.work = WORK
        try:
            notebook.block([statement], notebook.top)
        except (Exception, CannotFollow):
            names = stored_in(ast.Module([statement], []))
            notebook.top.names.update(dict.fromkeys(names, ABSENT))


def _named(exercise: str, text: str, statements: list[ast.stmt]) -> dict[Any, Step]:
    """By statement. With no `# Step:` comment, each variable is a step, under its own name."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    lines = [n for n in nodes if isinstance(n, ast.Assign | ast.AugAssign | ast.Return)]
    lines.sort(key=lambda line: line.lineno)
    comments = {text.count("\n", 0, m.start()) + 1: m[1] for m in _COMMENT.finditer(text)}
    words: dict[Any, str]
    if comments:
        below = {n: [line for line in lines if line.lineno > n] for n in comments}
        words = {found[0]: comments[n] for n, found in below.items() if found}
    else:
        variables = {_target(line): line for line in lines[:-1] if _target(line) != exercise}
        words = {line: name.replace("_", " ") for name, line in variables.items() if name}
    if words and not (_target(last := list(words)[-1]) == exercise or type(last) is ast.Return):
        words[ast.Pass()] = "the result"
    steps: dict[Any, Step] = {}
    for line, said in words.items():
        name, *question = re.split(
            r"\. (?![a-z])", " ".join(re.sub(r"\n *#", "", said).split()), maxsplit=1
        )
        needed = _leading_to(line, lines)
        needs = [index for index, earlier in enumerate(steps) if _target(earlier) in needed]
        steps[line] = Step(name.rstrip("."), "".join(question), needs)
    return steps


def _target(line: Any) -> str:
    return getattr(getattr(line, "targets", [getattr(line, "target", None)])[0], "id", "")


def _leading_to(line: Any, lines: list[Any]) -> set[str]:
    """The variables that this line needs, also by way of others."""
    names = set(names_in(line))
    for earlier in reversed(lines):
        if _target(earlier) in names:
            names.update(names_in(earlier))
    return names


def _values(notebook: Interpreter, line: Any) -> list[Any]:
    node = line if isinstance(line, ast.AugAssign) else getattr(line, "value", None)
    return notebook.seen.get(node, [])


def _function(check: FunctionCheck, steps: dict[Any, Step], notebook: Interpreter) -> FunctionCheck:
    is_simulation = isinstance(check.cases[0].expected, Band)

    def traced(arguments: tuple[Any, ...]) -> list[list[Any]]:
        notebook.seen.clear()
        notebook.work = WORK // 10 if is_simulation else WORK
        try:
            notebook.top.load(check.name)(*map(fresh, arguments))
        except (Exception, CannotFollow):
            if not is_simulation:  # whose fixed steps come before its loops
                notebook.seen.clear()
        return [_values(notebook, line) for line in steps]

    def with_values(case: Case) -> Case:
        if case.secret or len(steps) < 2:
            return case
        values = traced(case.arguments)
        again = traced((*case.arguments[:-1], Seed(0))) if is_simulation else values
        return replace(case, steps=[_forms(*pair) for pair in zip(values, again, strict=True)][:-1])

    spare = [*map(with_values, check.spare[:_SPARE_CASES]), *check.spare[_SPARE_CASES:]]
    cases = list(map(with_values, check.cases))
    return replace(check, steps=list(steps.values()), cases=cases, spare=spare)


def _forms(values: list[Any], with_another_seed: list[Any]) -> list[Quantity]:
    """A step in a loop is known by all its values together, or by its last. A random one is not."""
    found = quantities(values)
    if with_another_seed is not values and found != quantities(with_another_seed):
        return []
    if len(values) == 1 and found and found[0].size <= _MOST_SHOWN:
        return [replace(found[0], value=plain(values[0]))]
    return found[:1] + found[1:][-1:]


def _number(check: ValueCheck, steps: dict[Any, Step], notebook: Interpreter) -> ValueCheck:
    sealed = []
    for line, step in list(steps.items())[:-1]:
        found = quantities(_values(notebook, line))
        seals = {seal for q in found[:1] + found[-1:] for seal in q.seals(check.name)}
        sealed.append(replace(step, seals=sorted(seals)))
    return replace(check, steps=sealed + list(steps.values())[-1:])


def numbers_in(question: str) -> list[float]:
    """
    >>> numbers_in("Of 1,200 coins, 5% show heads with probability 0.8.")
    [1200, 0.05, 0.8]
    """
    found: list[float] = []
    for whole, decimals, percent in _NUMBER.findall(question):
        number = float(whole.replace(",", "") + decimals)
        found.append(round(number / 100, 10) if percent else number if decimals else int(number))
    return list(dict.fromkeys(found))[-_MOST_GIVEN:]
