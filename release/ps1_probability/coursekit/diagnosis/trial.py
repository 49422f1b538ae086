"""Running the learner's answer, or an edited copy of it, on a check's public cases."""

import ast
import contextlib
import copy
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from ..calls import STOPPED, Outcome, time_limit
from ..compare import Band
from ..function_check import FunctionCheck
from ..judging import Case, passes, same
from ..tracing import TimeUp, stopped_when
from ..values import Seed, fresh, plain
from . import guard, memory
from .code import Code
from .watching import watched

FILENAME = "<answer>"
# The answer as written may run this many lines on one case before it counts as endless.
MOST_LINES = 300_000
# With no input larger than this, only a power or a factorial can make a single step huge.
SMALL = 150
# What a variable doubles into shows early, so later lines are only sampled.
LINES_WATCHED = 200
# An answer that is slow and has failed already is run on no further cases after this long.
SECONDS_TO_RUN = 0.2
# A library's lines are not counted. An answer stuck in one is stopped this long after the deadline.
GRACE = 1.0

clock = time.monotonic


@dataclass
class Result:
    """One call: its summarised outcome, the value or exception itself, and the lines it ran."""

    case: Case
    outcome: Outcome
    passed: bool
    value: Any = None
    error: BaseException | None = None
    lines: int = 0
    seconds: float = 0.0

    @cached_property
    def frames(self) -> list[tuple[FrameType, int]]:
        """The learner's frames at the error, outermost first, each with its last instruction."""
        found, step = [], self.error.__traceback__ if self.error else None
        while step:
            if step.tb_frame.f_code.co_filename == FILENAME:
                found.append((step.tb_frame, step.tb_lasti))
            step = step.tb_next
        return found


@dataclass
class Trial:
    """A wrong answer under study. `code` is None where its source is not known."""

    check: FunctionCheck
    code: Code | None
    namespace: dict[str, Any]
    deadline: float
    results: list[Result] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.scope = self.namespace | guard.NAMES | {"_np": np}
        self.cases = sorted([*self.check.cases, *self.check.spare], key=self._rank)
        self.data: dict[str, Any] = {}
        self._detach(self.check.name)
        self.tested = self.function = self.scope[self.check.name]
        self.restore()

    def _rank(self, case: Case) -> tuple[bool, bool]:
        """Edges come last, after a simulation's repeats of its first input."""
        first = self.check.cases[0]
        is_repeat = isinstance(case.expected, Band) and case.expected == first.expected
        return bool(case.edge), is_repeat and case is not first

    def _detach(self, name: str) -> None:
        """Give a function, and those that it calls, their own globals and copies of the data."""
        value = self.scope.get(name)
        if isinstance(value, np.ndarray | list | dict | set | np.random.Generator):
            self.data[name] = value
        elif isinstance(value, FunctionType) and value.__globals__ is self.namespace:
            defaults = copy.deepcopy(value.__defaults__)
            twin = FunctionType(value.__code__, self.scope, name, defaults, value.__closure__)
            twin.__kwdefaults__ = value.__kwdefaults__
            self.scope[name] = twin
            for used in names_used(value):
                self._detach(used)

    def define(self, code: str | ast.Module) -> Any:
        """The function that `code` defines, with a fresh copy of the notebook's data."""
        self.scope.update(copy.deepcopy(self.data) if self.data else {})
        exec(compile(code, FILENAME, "exec"), self.scope)
        return self.scope[self.check.name]

    def restore(self) -> None:
        """Back to the answer as it was written."""
        self.function = self.define(self.code.text if self.code else "")

    def call(
        self,
        function: Any,
        case: Case,
        arguments: Any = None,
        most_lines: int = MOST_LINES,
        most_items: int = guard.MOST_ITEMS,
    ) -> Result:
        lines, start = 0, clock()

        def is_over(frame: FrameType) -> bool:
            nonlocal lines
            lines += 1
            if lines > LINES_WATCHED and lines % 16:
                return False
            is_late = lines > most_lines or clock() > self.deadline
            return is_late or memory.has_swollen(frame, most_items)

        value = None
        error: BaseException | None = None
        try:
            with stopped_when(is_over):
                value = function(*map(fresh, arguments or case.arguments))
            outcome = case.summarise(Outcome(plain(value)))
        except TimeUp as stop:
            outcome, error = Outcome(error=STOPPED), TimeUp().with_traceback(stop.__traceback__)
        except (Exception, SystemExit) as raised:
            outcome, error = Outcome(error=type(raised).__name__), raised
        passed = passes(case, outcome, self.check.tolerance)
        return Result(case, outcome, passed, value, error, lines, clock() - start)

    def run(self) -> None:
        """Fill `results`."""
        with contextlib.suppress(TimeUp), time_limit(self.deadline - clock() + GRACE):
            self._run_cases()

    def _run_cases(self) -> None:
        """Edges matter only to an answer that gets the ordinary cases right."""
        for case in self.cases:
            if self.failures and (case.edge or self.failures[-1].outcome.error == STOPPED):
                break
            if self.failures and sum(r.seconds for r in self.results) > SECONDS_TO_RUN:
                break
            result = self.call(self.function, case)
            if result.outcome.error == STOPPED and not self._may_be_endless(case):
                break  # our limit is far tighter than the check's, and slow is not wrong
            self.results.append(result)

    def _may_be_endless(self, case: Case) -> bool:
        has_while = self.code is not None and bool(self.code.all(ast.While))
        return has_while and not (self.is_simulation or case.edge or self.is_spare(case))

    def is_spare(self, case: Case) -> bool:
        return any(case is spare for spare in self.check.spare)

    def code_is_what_was_tested(self) -> bool:
        """A later cell may have replaced the function that `code` defines."""
        self.restore()
        first = self.failures[0]
        if first.seconds > SECONDS_TO_RUN / 4:  # too slow to run again
            return bool(_instructions(self.tested) == _instructions(self.function))
        return self.alike(first, self.call(self.tested, first.case, most_lines=first.lines + 99))

    @cached_property
    def values(self) -> dict[ast.AST, Any]:
        """What each expression last held on the first failed case."""
        assert self.code
        first = self.failures[0]
        tree, seen = watched(self.code, self.scope)
        self.call(self.define(tree), first.case, most_lines=min(3 * first.lines + 99, 3000))
        self.restore()
        return seen

    def alike(self, one: Result, other: Result) -> bool:
        return same(one.case, one.outcome, other.outcome, self.check.tolerance)

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if not result.passed]

    @property
    def is_out_of_time(self) -> bool:
        return clock() > self.deadline

    @property
    def is_simulation(self) -> bool:
        return isinstance(self.cases[0].expected, Band)


def _instructions(function: Any) -> Any:
    code = getattr(function, "__code__", None)
    constants = [c for c in getattr(code, "co_consts", ()) if not isinstance(c, CodeType)]
    return code and (code.co_code, code.co_names, constants)


def names_used(function: Any) -> set[str]:
    """The global names and attributes that a function mentions, also in its comprehensions."""
    code = getattr(function, "__code__", function)
    if not isinstance(code, CodeType):
        return set()
    return set(code.co_names).union(*map(names_used, code.co_consts))


def are_small(values: Iterable[Any]) -> bool:
    for value in values:
        if isinstance(value, Seed):
            return False
        if isinstance(value, int | float | np.integer) and not -SMALL <= value <= SMALL:
            return False
        if isinstance(value, np.ndarray) and value.size:
            whole = value.dtype.kind in "iu"
            if value.size > SMALL or (whole and np.abs(value).max() > SMALL):
                return False
    return True


@contextlib.contextmanager
def global_generator_kept() -> Iterator[None]:
    """So that an answer which draws from `np.random` leaves the notebook's draws as they were."""
    state = np.random.get_state()
    try:
        yield
    finally:
        np.random.set_state(state)
