"""A wrong function under study: its real results, and replays of its code on public inputs."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..calls import STOPPED, Outcome, tried
from ..compare import Band
from ..function_check import FunctionCheck
from ..judging import Case, passes, same
from ..steps import Step
from .code import Code
from .interpreter import Surroundings
from .replay import WORK, Replay, replay

# A step counts as reached only if the same place gives it on this many inputs.
_INPUTS_FOLLOWED = 4
# Code that is slower than this on one input is replayed on no spare ones.
_QUICK = 5000


@dataclass(frozen=True)
class Result:
    """`outcome` is summarised, and `value` is not."""

    case: Case
    outcome: Outcome
    value: Any
    passed: bool


def judged(check: FunctionCheck, case: Case, outcome: Outcome) -> Result:
    summarised = case.summarise(outcome)
    return Result(case, summarised, outcome.value, passes(case, summarised, check.tolerance))


class Trial:
    """`code` is None unless a replay of it gives what the learner's function really gave."""

    def __init__(
        self,
        check: FunctionCheck,
        outcomes: list[Outcome],
        code: Code | None,
        surroundings: Surroundings,
    ) -> None:
        self.check, self.code, self.surroundings = check, code, surroundings
        self.steps: list[Step] = check.steps
        self.given: list[float] = []
        self.results = [
            judged(check, *pair) for pair in zip(check.cases, tried(outcomes), strict=False)
        ]
        self._replays: dict[int, Replay] = {}
        self._has_hung = any(outcome.error == STOPPED for outcome in outcomes)
        first = min(self.failures or self.results, key=lambda result: result.case.simplicity)
        if code and not self._is_faithful(first):
            self.code = None
        if self.code and self.replay_of(first.case).work < _QUICK:
            self.results += self._spare_results()

    def _is_faithful(self, real: Result) -> bool:
        run = self.replay_of(real.case)
        if run.ran_out:  # its first rounds still show what a simulation is doing
            return self._has_hung or self.is_simulation
        replayed = judged(self.check, real.case, run.outcome)
        if run.has_drawn and not replayed.outcome.error:
            return replayed.passed == real.passed
        return same(real.case, real.outcome, replayed.outcome, self.check.tolerance)

    def _spare_results(self) -> Iterator[Result]:
        for case in self.check.spare:
            if self.replay_of(case).is_whole:
                yield judged(self.check, case, self.replay_of(case).outcome)

    def replay_of(self, case: Case) -> Replay:
        if id(case) not in self._replays:
            # An input that the function itself never finished may hold one enormous step.
            is_untried = self._has_hung or self.is_spare(case)
            self._replays[id(case)] = self.edited(case, {}, WORK, is_untried)
        return self._replays[id(case)]

    def edited(self, case: Case, edits: dict[Any, Any], work: int, guarded: bool = True) -> Replay:
        assert self.code
        return replay(self.code, self.surroundings, case.arguments, edits, work, guarded)

    def _passes(self, case: Case, edits: dict[Any, Any], work: int) -> bool:
        return judged(self.check, case, self.edited(case, edits, work).outcome).passed

    @property
    def ordinary(self) -> list[Result]:
        return [result for result in self.results if not result.case.edge]

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if not result.passed]

    @cached_property
    def failure(self) -> Result:
        """The one that the message shows."""
        return min(
            self.failures,
            key=lambda r: (bool(r.case.edge), self.is_spare(r.case), r.case.simplicity),
        )

    @property
    def run(self) -> Replay:
        return self.replay_of(self.failure.case)

    @property
    def values(self) -> dict[Any, Any]:
        """What each expression last held on the failed input."""
        return self.run.held

    @cached_property
    def followed(self) -> list[Case]:
        """The failed input first, and others on which to confirm what it shows."""
        others = [r.case for r in self.results if r.case.steps and r is not self.failure]
        if isinstance(self.failure.case.right, bool):  # which many places give by chance
            return [self.failure.case, *others]
        others = [case for case in others if not case.edge]
        return [self.failure.case, *others][: _INPUTS_FOLLOWED if self.run.work < _QUICK else 1]

    def is_spare(self, case: Case) -> bool:
        return any(case is spare for spare in self.check.spare)

    @property
    def is_simulation(self) -> bool:
        return isinstance(self.check.cases[0].expected, Band)

    def places_of(self, step: int, runs: list[Replay]) -> list[Any]:
        """The nodes that give this step, in a replay of each of the followed inputs."""

        def gives(node: Any, case: Case, run: Replay) -> bool:
            found, (whole, *last) = run.quantities_of(node), case.steps[step]
            ends_alike = any(right.is_like(own) for right in last for own in found[-1:])
            return ends_alike or any(map(whole.is_like, found))

        first, *others = zip(self.followed, runs, strict=False)
        if not self.knows(step):
            return []
        others = [(case, run) for case, run in others if case.steps[step]]
        return [
            node
            for node in runs[0].places
            if gives(node, *first)
            and all(gives(node, case, run) for case, run in others if node in run.seen)
        ]

    def knows(self, step: int) -> bool:
        """Whether the step has a value on the failed input. The worked route may go round it."""
        return bool(self.failure.case.steps and self.failure.case.steps[step])

    def runs(self, edits: dict[Any, Any], work: int) -> Iterator[Replay]:
        return (
            self.edited(case, edits, work) if edits else self.replay_of(case)
            for case in self.followed
        )

    def is_mended(self, edits: dict[Any, Any], first: Replay, work: int, is_likely: bool) -> bool:
        """Whether it then passes every input. It may leave an edge that is a separate matter."""
        mends_the_failure = judged(self.check, self.failure.case, first.outcome).passed
        if not mends_the_failure or (self.is_thin and not is_likely):
            return False
        needed = [r.case for r in self.results if r.passed or not r.case.edge or self.is_thin]
        needed = needed if first.work < _QUICK else needed[:_INPUTS_FOLLOWED]
        return all(self._passes(case, edits, work) for case in needed)

    @property
    def is_thin(self) -> bool:
        """Whether many edits would pass by chance: on one edge, in a wide band, or with a True."""
        case = self.failure.case
        return bool(case.edge) or self.is_simulation or isinstance(case.right, bool)

    def is_all(self, edits: dict[Any, Any]) -> bool:
        """Whether nothing else is wrong. Within a wide margin, a second slip could hide."""
        if self.is_thin or self.check.tolerance.relative > 1e-6:
            return False
        edges = (result.case for result in self.failures if result.case.edge)
        return all(self._passes(case, edits, WORK) for case in edges)

    def stand_in(self, missed: list[int]) -> tuple[int, ast.AST] | None:
        """A missed step and a place, such that the step's value in that place mends the answer."""
        if not self.code or len(self.followed) < 2 or self.is_thin:
            return None
        once = [n for n, values in self.run.seen.items() if len(values) == 1]
        once = [n for n in once if n in self.code.parent and isinstance(n, ast.expr)]
        for step, node in itertools.product(missed, once):
            if all(self._passes_with(case, node, step) for case in self.followed):
                return step, node
        return None

    def _passes_with(self, case: Case, node: ast.AST, step: int) -> bool:
        value = case.steps[step][0].value if case.steps[step] else None
        if value is None:
            return False
        constant: Any = np.array(value) if isinstance(value, list) else value
        return self._passes(case, {node: ast.Constant(constant)}, 3 * self.run.work + 2000)
