"""Running a notebook's cells without a kernel, for `python -m coursekit` and for the grader."""

import ast
import contextlib
import io
import numbers
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import coursekit

from .calls import captured, describe

# They install, time or set up a display. None of them defines anything.
_IDLE_MAGICS = ("pip", "conda", "mamba", "uv", "matplotlib", "timeit", "debug", "load_ext")
_TEST = "<test>"


@dataclass
class Ran:
    """What a cell printed, its first error, and its last value as text and as a number."""

    output: str = ""
    error: str = ""
    shown: str = ""
    number: float | None = None


def is_stub_line(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) and "NotImplementedError" in ast.dump(statement)


def unanswered(statement: ast.stmt) -> str:
    """The name that a statement leaves blank, if it is still the stub that was handed out."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value)):
            return name if value is ... else ""
        case ast.FunctionDef(name=name, body=[ast.Expr(ast.Constant()), last] | [last]):
            return name if is_stub_line(last) else ""
    return ""


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


class _TestErrors(io.TextIOBase):
    """In nbgrader a test fails by writing to stderr. What the answer writes there is no fault."""

    text = ""

    def write(self, text: str) -> int:
        if sys._getframe(1).f_code.co_filename == _TEST:
            self.text = (self.text + text)[:300]
        return len(text)


class Session:
    """One namespace, in which cells run as in Jupyter, except that shell commands do nothing."""

    def __init__(self) -> None:
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.shell.system = _nothing  # type: ignore[method-assign]
        for name in _IDLE_MAGICS:
            self.shell.register_magic_function(_nothing, "line_cell", name)
        self.namespace: dict[str, Any] = self.shell.user_ns
        self.output_limit = 10_000

    def stand_in_for_coursekit(self, check: Callable[[Any], Any] = _nothing) -> None:
        """Whoever runs the cells makes the checks, and wants no hints or plots."""
        for name in coursekit.__all__:
            setattr(coursekit, name, check if name == "check" else _nothing)

    def run(self, source: str, is_test: bool = False) -> Ran:
        """A test stops at its first error.

        Any other cell goes on, so that a line which works only on the learner's machine does not
        take the answer below it along.
        """
        ran, errors = Ran(), _TestErrors()
        with captured(self.output_limit) as output, contextlib.redirect_stderr(errors):
            try:
                statements = self._parse(source)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                return Ran(error=describe(error))
            for statement in statements:
                if unanswered(statement) in self.namespace:
                    continue  # a blank copy of a cell must not undo the answer
                try:
                    value = self._execute(statement, _TEST if is_test else "<cell>")
                    if statement is statements[-1] and not source.rstrip().endswith(";"):
                        self._keep(value, ran)
                except (Exception, SystemExit) as error:
                    ran.error = ran.error or describe(error)
                    if is_test:
                        break
        ran.output, ran.error = output.text, ran.error or errors.text.strip()
        return ran

    def _parse(self, source: str) -> list[ast.stmt]:
        try:
            return ast.parse(source).body
        except SyntaxError:
            return ast.parse(self.shell.transform_cell(source)).body

    def _execute(self, statement: ast.stmt, filename: str) -> Any:
        compiler: Any = self.shell.compile  # unlike the built-in, it remembers __future__ imports
        if isinstance(statement, ast.Expr):
            return eval(compiler(ast.Expression(statement.value), filename, "eval"), self.namespace)
        return exec(compiler(ast.Module([statement], []), filename, "exec"), self.namespace)

    def _keep(self, value: Any, ran: Ran) -> None:
        if value is not None:
            ran.shown = repr(value)[: self.output_limit]
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            ran.number = float(value)
