"""Taking a notebook's steps in an executor, and judging its tests outside it."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .. import diagnosis
from ..calls import SLOW, STOPPED, Outcome
from ..function_check import FunctionCheck
from ..judging import passes
from ..lesson import Part
from ..problems import as_number
from ..quiz import ID, QuizCheck, folded
from ..values import Plain
from ..verdict import NOT_ATTEMPTED, PASSES, SOLVED, WRONG, Verdict
from . import code
from .executor import CRASHED, Executor, OutOfTime, Stopped, Task
from .matching import Match, Placed
from .ordering import Run, Step, Test, steps
from .output import Failure, Output
from .requests import Call, Diagnose, Disable, GetValue, Remember, Request, RunCell, Swap

_UNRESOLVED = ("NameError", "ModuleNotFoundError")
# With more, a list of ids could be searched for one that fits a guess.
_MOST_IDS = 3
_USUAL, _UNCHARGED = Task(), Task(charged=False)
_QUICK = Task(0.5, charged=False)


@dataclass
class Result:
    """Of one test, at the place where it did best.

    It is `unresolved` if it failed for want of a name or a module, and `stopped` if it hung or
    crashed. `errors` says how its calls or its asserts failed, and quotes no secret input.
    `uses` has the earlier exercises that a wrong answer uses, and `depends_on` those of them that
    are not right themselves. `value` is the answer to a quiz question. It
    `passes_check` if the student's own `check`, which has no secret inputs or key, accepts it.
    A plain test `fails_visibly` if it fails in the lines that the student has too.
    """

    test: Test
    verdict: Verdict
    unresolved: bool = False
    stopped: bool = False
    errors: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    depends_on: list[str] = field(default_factory=list)
    value: Plain = None
    passes_check: bool = False
    fails_visibly: bool = False
    public_outcomes: list[Outcome] = field(default_factory=list)


def run_notebook(found: Match, executor: Executor) -> "Runner":
    """The caller stops the executor."""
    runner = Runner(found, executor)
    for step in steps(found):
        runner.take(step)
    runner.follow_corrections()
    runner.explain()
    return runner


class Runner:
    """`results` is by the test's index, and `outputs` by the student's cell or the lesson's index.

    `taken` has the steps so far, but for those that had to be stopped. `typed_ids` has each value
    that a quiz's id has had.
    """

    def __init__(self, found: Match, executor: Executor) -> None:
        self.found, self.executor = found, executor
        self.results: dict[int, Result] = {}
        self.outputs: dict[Placed | int, Output] = {}
        self.missing_modules: dict[str, None] = {}
        self.taken: list[Step] = []
        self.typed_ids: list[Plain] = []
        self._replay: list[Request] = []

    def take(self, step: Step) -> None:
        if isinstance(step, Test):
            self._test(step)
            self.taken.append(step)
            return
        output = self._run(step)
        if step.cell is not None:
            self.outputs[step.cell] = output
        elif step.part is not None:
            self.outputs[step.part] = output
        if output.failure not in (Failure.STOPPED, Failure.MEMORY):
            self.taken.append(step)
            if self.found.lesson.questions and step.cell and ID in step.source:
                with contextlib.suppress(Stopped), self._child():
                    self._note_the_id()
        elif step.cell is not None:
            # What hung may be only a trial call below a good function.
            for source in code.read(step.source).definitions.values():
                self.take(Run(source))

    def _note_the_id(self) -> None:
        typed = self.executor.ask(GetValue(ID))
        if folded(typed) and typed not in self.typed_ids:
            self.typed_ids[_MOST_IDS - 1 :] = [typed]

    @contextlib.contextmanager
    def _child(self, task: Task = _USUAL) -> Iterator[None]:
        """A child that has run all the cells so far, except those that stopped an earlier one."""
        if not self.executor.running:
            self.executor.start()
            for request in self._replay:
                self.executor.next_task(_UNCHARGED)
                self.executor.ask(request)
        self.executor.next_task(task)
        try:
            yield
        except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
            self.executor.stop()  # the student's code has tampered with the reply
            raise Stopped(CRASHED) from None

    def _run(self, run: Run, is_test: bool = False) -> Output:
        answers = run.cell.answers if run.cell else []
        is_marked_by_hand = any(self.found.parts[part].points is not None for part in answers)
        request = RunCell(run.source, is_test, run.unless_defined, keep_plots=is_marked_by_hand)
        try:
            with self._child():
                output = Output.from_reply(self.executor.ask(request), self.executor.output_limit)
        except Stopped as cause:
            return Output(error=str(cause), failure=Failure.STOPPED)
        self.missing_modules |= dict.fromkeys(output.missing)
        if output.failure == Failure.MEMORY:
            self.executor.stop()  # it may still hold the memory
        else:
            self._replay.append(RunCell(run.source, unless_defined=run.unless_defined))
        return output

    def _test(self, test: Test) -> None:
        best = self.results.get(test.part)
        if best and best.verdict.status == SOLVED:
            return
        part = self.found.parts[test.part]
        try:
            result = self._exercise(test, part.exercise) if part.exercise else self._asserts(test)
        except Stopped as cause:
            verdict = Verdict(WRONG, mistake="did not finish", advice=str(cause))
            result = Result(test, verdict, stopped=True, errors=[str(cause)])
        if test.attempt in self.outputs:
            _mind_the_cell(result, self.outputs[test.attempt])
        is_better = best is None or result.verdict.share > best.verdict.share
        if is_better or (best and best.verdict.status == NOT_ATTEMPTED):
            self.results[test.part] = result

    def _exercise(self, test: Test, name: str) -> Result:
        check, attempt = self.found.lesson.checks[name], _index(test.attempt)
        remember = Remember(name, attempt)
        if isinstance(check, QuizCheck):
            with self._child():
                if not self.typed_ids:  # it may come from a helper file
                    self._note_the_id()
                value = self.executor.ask(GetValue(name, attempt))
                verdicts = [check.judge(typed, value) for typed in self.typed_ids or [None]]
                best = max(verdicts, key=lambda verdict: verdict.share)
                return Result(test, best, value=value, passes_check=as_number(value) is not None)
        if not isinstance(check, FunctionCheck):
            with self._child():
                verdict = check.judge(self.executor.ask(GetValue(name, attempt)))
            self._replay.append(remember)
            return Result(test, verdict)
        result = self._function(test, check)
        if result.verdict.status == WRONG and self.executor.running:
            # It may call an earlier answer whose name a scratch cell has taken since.
            with contextlib.suppress(Stopped), self._child():
                if self.executor.ask(Swap(keep=name)):
                    result = max(result, self._function(test, check), key=lambda r: r.verdict.share)
                    if self.executor.running:
                        self.executor.ask(Swap(keep=name))
        self._replay.append(remember)
        return result

    def _function(self, test: Test, check: FunctionCheck) -> Result:
        with self._child(Task(patience=check.patience)):
            outcomes = self._outcomes(check, _index(test.attempt))
            if outcomes is None:
                return Result(test, Verdict(NOT_ATTEMPTED))
            verdict = check.judge(outcomes)
        for outcome in outcomes:
            if outcome.error == "ModuleNotFoundError":
                self.missing_modules |= dict.fromkeys(re.findall(r"'([\w.]+)'", outcome.detail)[:1])
        errors = {outcome.error for outcome in outcomes}
        unresolved, stopped = errors.intersection(_UNRESOLVED), errors & {STOPPED, SLOW}
        told = _errors(check, outcomes) if any(errors) else []
        result = Result(test, verdict, bool(unresolved), bool(stopped), told)
        pairs = zip(check.cases, outcomes, strict=True)
        result.public_outcomes = [outcome for case, outcome in pairs if not case.secret]
        result.passes_check = verdict.status == SOLVED or all(
            case.secret or passes(case, case.summarise(outcome), check.tolerance)
            for case, outcome in zip(check.cases, outcomes, strict=True)
        )
        return result

    def _outcomes(self, check: FunctionCheck, attempt: int | None) -> list[Outcome] | None:
        """One for each case, or None if there is no answer. Raises Stopped if none came back."""
        outcomes: list[Outcome] = []
        while left := check.cases[len(outcomes) :]:
            # The edges go apart, so that a hang on one leaves the ordinary cases standing.
            _, alike = next(itertools.groupby(left, key=lambda case: bool(case.edge)))
            inputs = [case.arguments for case in alike]
            try:
                replies = self.executor.ask(Call(check.name, attempt, inputs))
            except Stopped as cause:
                if not outcomes:
                    self._spare_its_callers(check.name)
                    raise
                error = SLOW if isinstance(cause, OutOfTime) else STOPPED
                if error == STOPPED:
                    outcomes += self._before_the_stop(check.name, attempt, inputs)
                cut_off = Outcome(error=error, detail=str(cause))
                return outcomes + [cut_off] * (len(check.cases) - len(outcomes))
            if not replies:
                return None
            outcomes += map(_outcome, replies)
        return outcomes

    def _before_the_stop(self, name: str, attempt: int | None, inputs: list[Any]) -> list[Outcome]:
        """So that the right input is blamed. Those before it were quick, or they had come back."""
        outcomes: list[Outcome] = []
        with contextlib.suppress(Stopped):
            for arguments in inputs[:-1]:
                with self._child(_QUICK):
                    (reply,) = self.executor.ask(Call(name, attempt, [arguments]))
                    outcomes.append(_outcome(reply))
        self.executor.stop()  # as the stop left it
        return outcomes

    def _spare_its_callers(self, name: str) -> None:
        """One endless loop should cost one time limit, however many answers call it.

        An `assert` may try it on an input where it does end, so with those it is left alone.
        """
        if all(self.found.parts[index].exercise for index in self.found.lesson.tests):
            self._replay.append(Disable(name))

    def _asserts(self, test: Test) -> Result:
        part = self.found.parts[test.part]
        output = self._run(Run(part.code), is_test=True)
        unresolved = output.failure == Failure.UNRESOLVED
        visibly = _fails_visibly(part, output)
        if test.attempt is None and (unresolved or output.failure == Failure.BLANK):
            return Result(test, Verdict(NOT_ATTEMPTED), fails_visibly=visibly)
        verdict = _by_nbgraders_rule(part, output)
        errors = [verdict.advice] if output.error else []
        return Result(test, verdict, unresolved, errors=errors, fails_visibly=visibly)

    def follow_corrections(self) -> None:
        """As its author would, run an answer again if one that it uses was corrected below it."""
        for index, result in sorted(self.results.items()):
            attempt = result.test.attempt
            if result.verdict.status == SOLVED or result.stopped or attempt is None:
                continue
            if not (mended := self._mended(result.test)):
                continue
            for source in (*mended, attempt.source):
                self.take(Run(source))
            self.take(Test(index, attempt))

    def _mended(self, test: Test) -> list[str]:
        """The code of the earlier answers that it uses, and that did best only after its test."""
        below = itertools.takewhile(lambda step: step is not test, reversed(self.taken))
        tests = [step for step in below if isinstance(step, Test) and step.part < test.part]
        best = [step for step in reversed(tests) if step is self.results[step.part].test]
        used = self.used_by(test) if best else set()
        return [s.attempt.source for s in best if s.attempt and used.intersection(self._names(s))]

    def _names(self, test: Test) -> list[str]:
        part = self.found.parts[test.part]
        if part.exercise:
            return [part.exercise]
        names = [] if part.answer is None else self.found.parts[part.answer].names
        return names or sorted(code.read(test.attempt.source).defines if test.attempt else ())

    def used_by(self, test: Test) -> set[str]:
        """The names that a test judges, and the global ones that those need."""
        sources = [step.source for step in self.taken if isinstance(step, Run)]
        return code.used_by(self._names(test), sources)

    def explain(self) -> None:
        """Once all is scored, say more of each wrong answer. This changes no score."""
        earlier: dict[str, bool] = {}  # whether each is right
        for index, result in sorted(self.results.items()):
            name, attempt = self.found.parts[index].exercise, result.test.attempt
            if not name or name in self.found.lesson.questions:
                continue  # a question's check holds the key, which must not reach the child
            is_right = result.verdict.status == SOLVED
            if attempt and not is_right:
                used = self.used_by(result.test) if earlier else set()
                result.uses = [other for other in earlier if other in used]
                result.depends_on = [other for other in result.uses if not earlier[other]]
                if result.depends_on:
                    result.verdict = diagnosis.blaming_earlier(result.verdict, result.depends_on[0])
                elif diagnosis.wanted(result.verdict) and not result.stopped:
                    result.verdict = self._diagnosed(result, name, attempt)
            earlier[name] = is_right

    def _diagnosed(self, result: Result, name: str, attempt: Placed) -> Verdict:
        check, verdict = diagnosis.public(self.found.lesson.checks[name]), result.verdict
        earlier = [step.source for step in self.taken if isinstance(step, Run)]
        is_named = bool(verdict.mistake)
        answer = diagnosis.Answer(check, attempt.source, earlier, result.public_outcomes, is_named)
        with contextlib.suppress(Stopped), self._child(_UNCHARGED):
            found = self.executor.ask(Diagnose(answer, attempt.index))
            return diagnosis.merged(verdict, found)
        return verdict


def _index(attempt: Placed | None) -> int | None:
    return attempt.index if attempt else None


def _outcome(reply: dict[str, Any]) -> Outcome:
    error, detail = str(reply["error"])[:80], str(reply["detail"])[:400]
    printed, changed, idle = bool(reply["printed"]), int(reply["changed"]), bool(reply["idle_rng"])
    return Outcome(reply["value"], error, detail, printed, changed, idle)


def _errors(check: FunctionCheck, outcomes: list[Outcome]) -> list[str]:
    """One of each kind. Running out of time in all counts only if nothing was wrong until then."""
    errors: dict[str, str] = {}
    is_right = True
    for case, outcome in zip(check.cases, outcomes, strict=True):
        if outcome.error == SLOW:
            return [outcome.detail] if is_right else list(errors.values())
        is_right = is_right and passes(case, case.summarise(outcome), check.tolerance)
        if outcome.error:
            met_a_limit = outcome.error in (STOPPED, "MemoryError") and not case.edge
            is_told = met_a_limit or not case.secret  # these two are in our own words
            errors.setdefault(outcome.error, outcome.detail if is_told else "")
    return list(filter(None, errors.values()))


def _mind_the_cell(result: Result, output: Output) -> None:
    """If the answer's own cell failed, that may be the thing to know."""
    if output.failure in (Failure.NONE, Failure.BLANK) or result.verdict.share > 0:
        return
    advice = f"Your cell failed. {output.error}"
    if output.failure == Failure.UNPARSABLE:
        result.verdict = Verdict(WRONG, mistake="had a syntax error", advice=advice, tentative=True)
    elif result.verdict.status == NOT_ATTEMPTED:
        result.verdict = Verdict(WRONG, advice=advice)
        result.unresolved = output.failure == Failure.UNRESOLVED
        result.stopped = output.failure in (Failure.STOPPED, Failure.MEMORY)


def _by_nbgraders_rule(part: Part, output: Output) -> Verdict:
    """An error earns nothing, a last number is the score, and anything else earns all."""
    if output.error:
        return _failed_test(part, output)
    if output.number is None or output.number >= (part.points or 0):
        return Verdict(SOLVED, 1.0, advice=f"{PASSES} the tests.")
    share = output.number / part.points if part.points and output.number > 0 else 0.0
    return Verdict(WRONG, share, advice="It passes only some of the tests.")


def _fails_visibly(part: Part, output: Output) -> bool:
    if output.failure == Failure.STOPPED:  # at a line that is not known
        return not code.read(part.text).is_blank
    return bool(output.line) and part.code.count(output.line) == part.text.count(output.line)


def _failed_test(part: Part, output: Output) -> Verdict:
    """The error of a hidden line can quote its input and its answer, unless the author wrote it."""
    line = output.line
    if not line or _fails_visibly(part, output):
        return Verdict(WRONG, advice=output.error, line=line)
    if output.failure in (Failure.ASSERTED, Failure.UNRESOLVED):
        return Verdict(WRONG, advice=output.error)
    return Verdict(WRONG, advice=f"A hidden test stops with {output.error.partition(':')[0]}.")
