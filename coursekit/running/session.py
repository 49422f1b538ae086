"""Running a notebook's cells without a kernel."""

import ast
import contextlib
import io
import numbers
import shlex
import sys
import traceback
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import coursekit

from ..calls import captured, describe, with_size
from . import stand_ins
from .chance import steadied
from .code import UNPARSABLE, one_import_each, unanswered, untimed
from .output import Failure, Output
from .reading import File, Sizes, read_notebook

# They install, time or set up a display. None of them defines anything.
_IDLE_MAGICS = ("pip", "conda", "mamba", "uv", "matplotlib", "timeit", "debug", "load_ext")
_TEST = "<test>"
_FAILURES = {
    NotImplementedError: Failure.BLANK,
    NameError: Failure.UNRESOLVED,
    ModuleNotFoundError: Failure.UNRESOLVED,
    MemoryError: Failure.MEMORY,
}


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


class _TestErrors(io.TextIOBase):
    """In nbgrader a test fails by writing to stderr. What the answer writes there is no fault."""

    text = ""

    def write(self, text: str) -> int:
        if sys._getframe(1).f_code.co_filename == _TEST:
            self.text = (self.text + text)[:300]
        return len(text)


def _failure(error: BaseException) -> Failure:
    if isinstance(error, AssertionError):
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return Failure.ASSERTED if frame.f_code.co_filename == _TEST else Failure.OTHER
    kinds = (failure for kind, failure in _FAILURES.items() if isinstance(error, kind))
    return next(kinds, Failure.OTHER)


def _note(error: BaseException, source: str, statement: ast.stmt, output: Output) -> None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        output.missing.append(error.name)
    output.errors.append(with_size(error))
    if not output.error:
        output.error = describe(error)
        output.failure = _failure(error)
        output.line = "".join(source.split("\n")[statement.lineno - 1 : statement.lineno]).strip()


class Session:
    """One namespace, in which cells run as in Jupyter, except that shell commands do nothing."""

    def __init__(self) -> None:
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.shell.system = _nothing  # type: ignore[method-assign]
        for name in _IDLE_MAGICS:
            self.shell.register_magic_function(_nothing, "line_cell", name)
        self.shell.register_magic_function(self._run_file, "line", "run")
        self._output = Output()
        self.namespace: dict[str, Any] = self.shell.user_ns
        self.output_limit = 10_000

    def silence_coursekit(self) -> None:
        """The runner makes the checks, and wants no hints or plots."""
        for name in coursekit.__all__:
            setattr(coursekit, name, _nothing)

    def run(self, source: str, is_test: bool = False) -> Output:
        """A test stops at its first error.

        Any other cell goes on, so that a line which works only on the learner's machine does not
        take the answer below it along.
        """
        output, errors = Output(), _TestErrors()
        self._output = output
        with captured(self.output_limit) as printed, contextlib.redirect_stderr(errors):
            try:
                self._run_statements(source, is_test)
            except UNPARSABLE as error:
                return Output(error=describe(error), failure=Failure.UNPARSABLE)
        output.printed = printed.text
        if errors.text.strip() and not output.error:
            output.error, output.failure = errors.text.strip(), Failure.OTHER
        return output

    def _run_statements(self, source: str, is_test: bool = False) -> None:
        statements = list(one_import_each(self._parse(steadied(source))))
        self._output.localised += stand_ins.localise_paths(source, statements)
        if "Pool" in source:
            stand_ins.keep_pools_in_this_process()
        for statement in statements:
            if unanswered(statement) in self.namespace:
                continue  # a blank copy of a cell must not undo the answer
            try:
                value = self._execute(statement, _TEST if is_test else "<cell>")
                if statement is statements[-1] and not source.rstrip().endswith(";"):
                    self._keep(value, self._output)
            except (Exception, SystemExit) as error:
                _note(error, source, statement, self._output)
                if is_test:
                    break

    def _run_file(self, line: str) -> None:
        """`%run`. IPython's own hides a script's errors, and stops a notebook at its first."""
        words = [word.strip("\"'") for word in shlex.split(line, posix=False)]
        path = Path(stand_ins.local_path(next(w for w in words if not w.startswith("-"))))
        content = (path if path.suffix else path.with_suffix(".py")).read_bytes()
        if path.suffix != ".ipynb":
            self._run_statements(decode_source(content))
            return
        for cell in read_notebook(File(path.name, content), Sizes()).cells:
            with contextlib.suppress(*UNPARSABLE):
                self._run_statements(cell.source if cell.is_code else "")

    def _parse(self, source: str) -> list[ast.stmt]:
        try:
            return ast.parse(source).body
        except SyntaxError:
            return ast.parse(self.shell.transform_cell(untimed(source))).body

    def _execute(self, statement: ast.stmt, filename: str) -> Any:
        compiler: Any = self.shell.compile  # unlike the built-in, it remembers __future__ imports
        if isinstance(statement, ast.Expr):
            return eval(compiler(ast.Expression(statement.value), filename, "eval"), self.namespace)
        return exec(compiler(ast.Module([statement], []), filename, "exec"), self.namespace)

    def _keep(self, value: Any, output: Output) -> None:
        if value is not None:
            output.shown = repr(value)[: self.output_limit]
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            output.number = float(value)
