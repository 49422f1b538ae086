"""Taking a notebook's steps in the sandbox, and scoring its tests outside it."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from coursekit.calls import BLANK, STOPPED, Outcome
from coursekit.function_check import FunctionCheck
from coursekit.value_check import ValueCheck
from coursekit.verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict

from ..sandbox.parent import CRASHED, Sandbox, Stopped
from . import code
from .match import Match
from .steps import Run, Step, Test
from .template import Part


@dataclass(frozen=True)
class Output:
    """What running a cell gave. If it was `stopped`, `error` says why."""

    output: str = ""
    error: str = ""
    shown: str = ""
    number: float | None = None
    plots: list[str] = field(default_factory=list)
    stopped: bool = False


class Execution:
    """`verdicts` has each test's best verdict, with its attempt; `outputs` is by student's cell."""

    def __init__(self, found: Match, sandbox: Sandbox) -> None:
        self.found, self.sandbox = found, sandbox
        self.verdicts: dict[int, tuple[Verdict, int | None]] = {}
        self.outputs: dict[int, Output] = {}
        self.given_outputs: dict[int, Output] = {}
        self._done: list[tuple[Any, ...]] = []
        self._by_hand = {
            cell
            for index, cells in found.attempts.items()
            for cell in cells
            if found.parts[index].points is not None
        }

    def take(self, step: Step) -> None:
        if isinstance(step, Test):
            self._test(step)
            return
        output = self._run(step)
        if step.cell is not None:
            self.outputs[step.cell] = output
        elif step.part is not None:
            self.given_outputs[step.part] = output
        if output.stopped and step.cell is not None:
            # What hung may be only a trial call below a good function.
            for name, source in code.read(step.source).definitions.items():
                self._run(Run(source, unless_defined=name))

    @contextlib.contextmanager
    def _child(self) -> Iterator[None]:
        """A child that has run all the cells so far, except those that stopped an earlier one."""
        if not self.sandbox.running:
            self.sandbox.start()
            for request in self._done:
                self.sandbox.next_task()
                self.sandbox.ask(*request)
        self.sandbox.next_task()
        try:
            yield
        except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
            self.sandbox.stop()  # the student's code has tampered with the reply
            raise Stopped(CRASHED) from None

    def _run(self, run: Run, is_test: bool = False) -> Output:
        try:
            with self._child():
                plots = run.cell in self._by_hand
                reply = self.sandbox.ask("run", run.source, is_test, run.unless_defined, plots)
                output = self._output(reply)
        except Stopped as cause:
            return Output(error=str(cause), stopped=True)
        if output.error.startswith("MemoryError"):  # it may still hold the memory
            self.sandbox.stop()
            return replace(output, stopped=True)
        self._done.append(("run", run.source, False, run.unless_defined, False))
        return output

    def _output(self, reply: dict[str, Any]) -> Output:
        limit = self.sandbox.limits.output_characters
        output, error, shown = (str(reply[key])[:limit] for key in ("output", "error", "shown"))
        number = None if reply["number"] is None else float(str(reply["number"]))
        return Output(output, error, shown, number, [str(plot) for plot in reply["plots"][:10]])

    def _test(self, test: Test) -> None:
        best, _ = self.verdicts.get(test.part, (None, None))
        if best and best.status == SOLVED:
            return
        part = self.found.parts[test.part]
        try:
            if isinstance(part.check, FunctionCheck):
                verdict = self._function_despite_scratch(part.check)
            elif isinstance(part.check, ValueCheck):
                with self._child():
                    verdict = part.check.judge(self.sandbox.ask("value", part.check.name))
            else:
                verdict = self._asserts(part, attempted=test.attempt is not None)
        except Stopped as cause:
            verdict = Verdict(WRONG, mistake="did not finish", advice=str(cause))
        if test.attempt is not None:
            verdict = verdict.given_failure(self.outputs.get(test.attempt, Output()).error)
        if best is None or verdict.share > best.share or best.status == NOT_ATTEMPTED:
            self.verdicts[test.part] = verdict, test.attempt

    def _function_despite_scratch(self, check: FunctionCheck) -> Verdict:
        """It may call an earlier answer whose name a scratch cell has taken since."""
        verdict = self._function(check)
        self._done.append(("remember", check.name))
        if verdict.status == WRONG and self.sandbox.running:
            with contextlib.suppress(Stopped), self._child():
                if self.sandbox.ask("swap"):
                    verdict = max(verdict, self._function(check), key=lambda v: v.share)
                if self.sandbox.running:
                    self.sandbox.ask("swap")
        return verdict

    def _function(self, check: FunctionCheck) -> Verdict:
        outcomes: list[Outcome] = []
        with self._child():
            # Each kind of input goes apart, so that a hang on large ones leaves the rest standing.
            for _, cases in itertools.groupby(check.cases, key=lambda case: case.edge):
                inputs = [case.arguments for case in cases]
                try:
                    replies = self.sandbox.ask("call", check.name, inputs)
                except Stopped as cause:
                    stopped = Outcome(error=STOPPED, detail=str(cause))
                    outcomes += [stopped] * (len(check.cases) - len(outcomes))
                    break
                if replies is None:
                    return Verdict(NOT_ATTEMPTED)
                outcomes += [
                    Outcome(r["value"], str(r["error"])[:80], str(r["detail"])[:400], r["printed"])
                    for r in replies
                ]
            return check.judge(outcomes)

    def _asserts(self, part: Part, attempted: bool) -> Verdict:
        """nbgrader's rule: an error earns nothing, a last number is the score, else all of it."""
        output = self._run(Run(part.code), is_test=True)
        if output.error.startswith((BLANK, "NameError")) and not attempted:
            return Verdict(NOT_ATTEMPTED)
        if output.error:
            return Verdict(WRONG, advice=output.error)
        if output.number is None or output.number >= (part.points or 0):
            return Verdict(SOLVED, 1.0, advice="passes the tests.")
        share = output.number / part.points if part.points and output.number > 0 else 0.0
        return Verdict(WRONG, share, advice="It passes only some of the tests.")
