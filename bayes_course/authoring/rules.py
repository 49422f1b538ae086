"""What a source notebook must keep to, so that it can be graded confined and leaks nothing."""

import re
from collections.abc import Mapping, Sequence

from .. import cells
from ..cells import Cell
from ..errors import CourseError


def test_cell(name: str) -> str:
    """The test cell of the exercise `name`."""
    return (
        f'check("{name}")\n'
        "### BEGIN HIDDEN TESTS\n"
        "from bayes_course.hidden import hidden_check\n\n"
        f'hidden_check("{name}")\n'
        "### END HIDDEN TESTS"
    )


def _statements(source: str) -> list[str]:
    lines = (line.strip().replace("'", '"') for line in source.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def check_rules(
    master: list[Cell],
    released: list[Cell],
    exercises: Mapping[str, object],
    private: Sequence[str],
) -> None:
    """`master` has the hidden tests and no solutions, and `released` has neither."""
    names = "|".join(map(re.escape, ["bayes_course", *private]))
    imports_private = re.compile(rf"^[^#\n]*\b(?:import|from)\s[^#\n]*?\b({names})\b", re.M)
    answers = {cells.grade_id(cell) for cell in master if cells.is_answer(cell)}
    for number, (cell, shown) in enumerate(zip(master, released, strict=True), 1):
        where = f"cell {cells.grade_id(cell) or number}"
        is_graded = cells.is_answer(cell) or cells.marks(cell).get("grade")
        if is_graded and cells.is_illustration(cell):
            raise CourseError(f"{where} is tagged illustration, so grading would skip it.")
        if cell["cell_type"] != "code":
            continue
        if name := cells.tested_exercise(cell):
            if name not in exercises:
                raise CourseError(f"{where} checks {name}, which no module in exercises/ declares.")
            _check_test(cell, shown, where, name, answers)
        elif found := imports_private.search(cells.text(cell)):
            raise CourseError(
                f"{where} imports {found[1]}, which students' code cannot reach. Write the "
                "expected values into an assert, or declare an exercise and call hidden_check."
            )


def _check_test(cell: Cell, shown: Cell, where: str, name: str, answers: set[str]) -> None:
    if cells.grade_id(cell) != f"test_{name}" or name not in answers:
        raise CourseError(f"{where}: give the answer cell the id {name}, and its test test_{name}.")
    written = [line.replace(f"({name})", f'("{name}")') for line in _statements(cells.text(cell))]
    if written != _statements(test_cell(name)) or len(_statements(cells.text(shown))) != 1:
        lines = "; ".join(filter(None, test_cell(name).splitlines()))
        raise CourseError(f"{where} should hold only these lines, and asserts a cell each: {lines}")
