"""The verdict on a function, from its outcomes on a list of cases."""

import builtins
import dis
from dataclasses import dataclass, field, replace
from typing import Any

from .calls import BLANK, MISLABELLED, SIGNATURE, SLOW, STOPPED, Outcome, call_in_time, tried
from .compare import Band, Tolerance, shape
from .judging import Case, ignores_its_generator, partial_share, passes, same
from .steps import Step
from .values import Plain, count
from .verdict import NOT_ATTEMPTED, PASSES, SOLVED, WRONG, Verdict
from .wording import contrast, in_brief, show, show_inputs


@dataclass(frozen=True)
class FunctionCheck:
    """The cases of one exercise, ordinary ones first. `mistakes` holds (name, sentence) pairs.

    `spare` cases are more of the same. They are never scored, and help to explain a wrong answer.
    """

    name: str
    parameters: list[str]
    cases: list[Case]
    mistakes: list[tuple[str, str]]
    tolerance: Tolerance
    hints: list[str]
    spare: list[Case] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def patience(self) -> float:
        """How many time limits its calls get in all: enough for any pace that passes `check`."""
        visible = sum(not case.secret for case in self.cases)
        # The time is looked at before each call, so the last one's does not count.
        return max(1, (len(self.cases) - 1) / max(1, visible - 1))

    def call(self, function: Any) -> list[Outcome]:
        return call_in_time(function, [case.arguments for case in self.cases], self.patience)

    def run(self, function: Any, outcomes: list[Outcome] | None = None) -> Verdict:
        verdict = self.judge(outcomes or self.call(function))
        # A simulation with a fixed number of runs lands in the band too.
        if verdict.status == SOLVED and isinstance(self.cases[0].expected, Band):
            name = _unread(function, self.parameters[:-1])
            caution = f" But it never uses `{name}`. That costs no points. Where should it come in?"
            return replace(verdict, advice=verdict.advice + caution) if name else verdict
        return verdict

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        """Score the outcomes, one for each case, and explain the first that is wrong."""
        if all(outcome.error == BLANK for outcome in outcomes):
            needed = outcomes[0].detail
            advice = f"It calls {needed}, so finish that first."
            return Verdict(NOT_ATTEMPTED, advice=advice if needed not in ("", self.name) else "")
        outcomes = [case.summarise(o) for case, o in zip(self.cases, outcomes, strict=True)]
        passed = [passes(c, o, self.tolerance) for c, o in zip(self.cases, outcomes, strict=True)]
        if not all(passed):
            return self._explain(outcomes, passed)
        if ignores_its_generator(self.cases, outcomes):
            advice = (
                "With the same arguments and another `rng`, its totals do not change. So something "
                "that should be left to chance is fixed. Which draw from `rng` is missing?"
            )
            return Verdict(WRONG, mistake="did not simulate", advice=advice)
        which = "visible and hidden" if any(case.secret for case in self.cases) else "visible"
        return Verdict(SOLVED, 1.0, advice=f"{PASSES} the {which} checks.{self._caution(outcomes)}")

    def _caution(self, outcomes: list[Outcome]) -> str:
        """A habit of a right answer that could do harm elsewhere."""
        if all(outcome.idle_rng for outcome in outcomes):
            return (
                " But it draws nothing from the `rng` that it is given, so nobody can repeat a "
                "run. That costs no points. Draw with that `rng`, and not with `np.random`."
            )
        for position, name in enumerate(self.parameters, 1):
            if any(outcome.changed == position for outcome in outcomes):
                return (
                    f" But it changes the `{name}` that it is given, so its caller's data changes "
                    f"too. That costs no points. To be safe, start with `{name} = {name}.copy()`."
                )
        return ""

    def _explain(self, outcomes: list[Outcome], passed: list[bool]) -> Verdict:
        share = partial_share(self.cases, passed, self.tolerance)
        failed = [index for index, ok in enumerate(passed) if not ok]
        calls_made = len(tried(outcomes))
        called = [index for index in failed if index < calls_made]
        shown = min(called, key=lambda i: (self.cases[i].secret, self.cases[i].simplicity))
        case, outcome = self.cases[shown], outcomes[shown]
        if outcome.error == SLOW:  # which is no fault of this input
            return Verdict(WRONG, share, mistake="were too slow", advice=outcome.detail)
        if outcome.error == SIGNATURE:
            line = f"def {self.name}({', '.join(self.parameters)}):"
            advice = f"The check could not call it. Keep the first line as it was given: `{line}`"
            return Verdict(WRONG, share, mistake="changed the signature", advice=advice)
        known = self._known_mistake(outcomes, passed, case.edge)
        general = _hidden_advice if case.secret else _general_advice
        mistake, advice = known or general(case, outcome)
        tentative = bool(mistake) and not (known and any(telling(outcomes[i]) for i in failed))
        if all(self.cases[index].edge for index in failed):
            advice = f"It is right on ordinary inputs, but not with {case.edge}. {advice}".strip()
        elif case.secret:
            advice = f"It passes the visible checks, but not other inputs like them. {advice}"
        if case.secret:  # whoever hands in later could use the input and its answer
            return Verdict(WRONG, share, "", "", "", mistake, advice.strip(), tentative=tentative)
        expected, got = contrast(case.expected, outcome.value)
        if outcome.error:
            got = {STOPPED: "no result", BLANK: BLANK}.get(outcome.error, outcome.detail)
        inputs = show_inputs(self.parameters, case.arguments)
        verdict = Verdict(WRONG, share, inputs, expected, got, mistake, advice, tentative=tentative)
        return replace(verdict, passing=self._nearest_passing(case, passed))

    def _nearest_passing(self, failing: Case, passed: list[bool]) -> str:
        """What sets the two apart is often the clue. A simulation can pass by luck."""
        cases = [c for c, ok in zip(self.cases, passed, strict=True) if ok and not c.secret]
        cases = [case for case in cases if not case.edge and not isinstance(case.expected, Band)]

        def distance(case: Case) -> tuple[int, int]:
            pairs = zip(case.arguments, failing.arguments, strict=True)
            sizes = abs(count(case.arguments) - count(failing.arguments))
            return sum(repr(one) != repr(other) for one, other in pairs), sizes

        if not cases or failing.edge:
            return ""
        return f"It is right with {in_brief(self.parameters, min(cases, key=distance).arguments)}."

    def _known_mistake(
        self, outcomes: list[Outcome], passed: list[bool], edge: str
    ) -> tuple[str, str] | None:
        """The declared mistake that fits every case, the passed ones too."""

        def alike(mistake: int, index: int) -> bool:
            case = self.cases[index]
            return same(case, outcomes[index], case.mistaken[mistake], self.tolerance)

        def fits(mistake: int, index: int) -> bool:
            case = self.cases[index]
            if case.edge in ("", edge) or passed[index]:
                return alike(mistake, index)
            # At another edge, two spellings of one mistake may break in different ways.
            return not passes(case, case.mistaken[mistake], self.tolerance)

        every = range(len(self.cases))
        fitting = [m for m in range(len(self.mistakes)) if all(fits(m, i) for i in every)]
        if len(fitting) > 1:
            fitting.sort(key=lambda m: -sum(alike(m, i) for i in every))
        return self.mistakes[fitting[0]] if fitting else None


def telling(outcome: Outcome) -> bool:
    """Unrelated mistakes end alike in an error, nan, infinity, 0 or 1. Other results tell."""

    def tells(value: Plain) -> bool:
        if isinstance(value, list):
            return any(map(tells, value))
        if isinstance(value, float):
            return value not in (0, 1) and abs(value) < float("inf")
        return value is not None

    return not outcome.error and tells(outcome.value)


def _size_in_words(value: Any) -> str:
    sizes = shape(value)
    if len(sizes) > 1:
        return f"of shape {sizes}"
    return f"of length {sizes[0]}" if sizes else "a single value"


def _unread(function: Any, parameters: list[str]) -> str:
    """A parameter that the function's code never looks at."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_argcount < len(parameters):
        return ""
    read = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:  # newer Pythons load two at a time
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return next((name for name in code.co_varnames[: len(parameters)] if name not in read), "")


def _hidden_advice(case: Case, outcome: Outcome) -> tuple[str, str]:
    """Only our own words, because an error's text can quote the input."""
    if outcome.error == STOPPED:
        return "did not finish", "It ran out of time or memory."
    if outcome.error == MISLABELLED:
        return "", "There its labels are wrong, or in another order."
    if outcome.error.endswith("Error") and hasattr(builtins, outcome.error):
        return "", f"There it stops with {outcome.error}."
    if outcome.error:
        return "", "There it stops with an error."
    return "", "There it returns None." if outcome.value is None else ""


def _general_advice(case: Case, outcome: Outcome) -> tuple[str, str]:
    """A name and a sentence for the slips that can happen in any exercise."""
    if outcome.error == STOPPED:
        return "did not finish", outcome.detail
    if outcome.error == BLANK:
        return "", "The line `raise NotImplementedError()` is still reached. Delete it."
    if outcome.error == MISLABELLED:
        return "", "Look at the labels of its rows and columns, and at their order."
    if outcome.error == "NameError":
        return "", "Check the spelling, and run the cell that defines or imports that name."
    if outcome.error:
        return "", "To see more, call your function on this input in a new cell."
    if outcome.value is None and outcome.printed:
        advice = "You printed the result. `print` only shows a value; `return` hands it back."
        return "printed in place of returning", advice
    if outcome.value is None:
        advice = "It ended without a `return`, or returned a variable that holds None."
        return "returned nothing", advice
    if isinstance(case.expected, Band):
        comparable = isinstance(outcome.value, list) == isinstance(case.expected.centre, list)
        return "", "Chance alone does not explain a gap this wide." if comparable else ""
    if isinstance(outcome.value, dict | str) and not isinstance(case.expected, str):
        return "", "The check cannot compare that. Return one value, or a list or array of them."
    if shape(outcome.value) != shape(case.expected):
        wanted, found = _size_in_words(case.expected), _size_in_words(outcome.value)
        return "", f"The result should be {wanted}, and yours is {found}."
    if "nan" in show(outcome.value):
        return "", "nan means 'not a number'. It comes from 0/0, 0 * inf or inf - inf."
    return "", ""
