"""Judging a function from its outcomes on a list of cases."""

from dataclasses import dataclass
from typing import Any

from .calls import BLANK, SIGNATURE, STOPPED, Outcome, call_in_time
from .compare import Band, Tolerance, agree, shape
from .values import Plain, Seed
from .verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict
from .wording import contrast, show, show_inputs

RIGHT_IDEA = 0.75
WRONG_IDEA = 0.5


@dataclass(frozen=True)
class Case:
    """One input, with the right result and what each known mistake gives on it.

    `edge` says what is special about an edge or large input, and is empty for an ordinary one.
    """

    arguments: tuple[Any, ...]
    expected: Plain | Band
    mistaken: list[Outcome]
    edge: str = ""
    secret: bool = False

    def summarise(self, outcome: Outcome) -> Outcome:
        if outcome.error or not isinstance(self.expected, Band):
            return outcome
        return Outcome(self.expected.summarise(outcome.value), printed=outcome.printed)


@dataclass(frozen=True)
class FunctionCheck:
    """The cases of one exercise, ordinary ones first. `mistakes` holds (name, sentence) pairs."""

    name: str
    parameters: list[str]
    cases: list[Case]
    mistakes: list[tuple[str, str]]
    tolerance: Tolerance
    hints: list[str]

    def run(self, function: Any) -> Verdict:
        return self.judge(call_in_time(function, [case.arguments for case in self.cases]))

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        """Score the outcomes, one for each case, and explain the first that is wrong."""
        if all(outcome.error == BLANK for outcome in outcomes):
            needed = outcomes[0].detail
            advice = f"It calls {needed}, so finish that first."
            return Verdict(NOT_ATTEMPTED, advice=advice if needed not in ("", self.name) else "")
        outcomes = [case.summarise(o) for case, o in zip(self.cases, outcomes, strict=True)]
        passed = [self._passes(case, o) for case, o in zip(self.cases, outcomes, strict=True)]
        if not all(passed):
            return self._explain(outcomes, passed.index(False), self._share(passed))
        if self._ignores_its_generator(outcomes):
            advice = "It gave the same result with every `rng`. Simulate: draw from that `rng`."
            return Verdict(WRONG, mistake="did not simulate", advice=advice)
        which = "visible and hidden" if any(case.secret for case in self.cases) else "visible"
        return Verdict(SOLVED, 1.0, advice=f"passes the {which} checks.")

    def _passes(self, case: Case, outcome: Outcome) -> bool:
        right = case.expected.centre if isinstance(case.expected, Band) else case.expected
        return self._same(case, outcome, Outcome(right))

    def _same(self, case: Case, outcome: Outcome, other: Outcome) -> bool:
        if outcome.error or other.error:
            return outcome.error == other.error
        if isinstance(case.expected, Band):
            return agree(outcome.value, other.value, Tolerance(0, case.expected.margin))
        return agree(outcome.value, other.value, self.tolerance)

    def _share(self, passed: list[bool]) -> float:
        ordinary = [(c, ok) for c, ok in zip(self.cases, passed, strict=True) if not c.edge]
        if all(ok for _, ok in ordinary):
            return RIGHT_IDEA
        unseen = [(case, ok) for case, ok in ordinary if case.secret]
        if not any(ok for _, ok in unseen) or isinstance(self.cases[0].expected, Band):
            return 0.0  # bands overlap, so a constant can fall in many of them
        # Only what beats the best constant counts, so `return True` and memorising earn nothing.
        constants = [Outcome(case.expected) for case in self.cases]
        by_luck = max(sum(self._passes(case, guess) for case, _ in unseen) for guess in constants)
        by_skill = sum(ok for _, ok in unseen) - by_luck
        return WRONG_IDEA * by_skill / (len(unseen) - by_luck) if by_skill > 0 else 0.0

    def _ignores_its_generator(self, outcomes: list[Outcome]) -> bool:
        """A simulation's first input is repeated with several seeds."""

        def setting(case: Case) -> str:
            return show_inputs(self.parameters, case.arguments)

        if not any(isinstance(argument, Seed) for argument in self.cases[0].arguments):
            return False
        first = setting(self.cases[0])
        repeats = [
            outcome.value
            for case, outcome in zip(self.cases, outcomes, strict=True)
            if setting(case) == first
        ]
        return all(value == repeats[0] for value in repeats)

    def _explain(self, outcomes: list[Outcome], failed: int, share: float) -> Verdict:
        case, outcome = self.cases[failed], outcomes[failed]
        if outcome.error == SIGNATURE:
            line = f"def {self.name}({', '.join(self.parameters)}):"
            advice = f"The check could not call it. Keep the first line as it was given: `{line}`"
            return Verdict(WRONG, share, mistake="changed the signature", advice=advice)
        mistake, advice = self._known_mistake(outcomes, failed) or _general_advice(case, outcome)
        expected, got = contrast(case.expected, outcome.value)
        if outcome.error:
            got = {STOPPED: "no result", BLANK: BLANK}.get(outcome.error, outcome.detail)
        if case.edge:
            advice = f"It is right on ordinary inputs, but not with {case.edge}. {advice}".strip()
        inputs = show_inputs(self.parameters, case.arguments)
        return Verdict(WRONG, share, inputs, expected, got, mistake, advice)

    def _known_mistake(self, outcomes: list[Outcome], failed: int) -> tuple[str, str] | None:
        """The mistake that gives these outcomes on the failed case and on all of its kind."""
        shown = self.cases[failed]
        # What the visible check has diagnosed, the hidden check diagnoses too.
        kind = [
            index
            for index, case in enumerate(self.cases)
            if case.edge == shown.edge and (shown.secret or not case.secret)
        ]

        def alike(mistake: int, index: int) -> bool:
            case = self.cases[index]
            return self._same(case, outcomes[index], case.mistaken[mistake])

        fitting = [m for m in range(len(self.mistakes)) if all(alike(m, i) for i in kind)]
        if len(fitting) > 1:
            fitting.sort(key=lambda m: -sum(alike(m, i) for i in range(len(self.cases))))
        return self.mistakes[fitting[0]] if fitting else None


def _general_advice(case: Case, outcome: Outcome) -> tuple[str, str]:
    """A name and a sentence for the slips that can happen in any exercise."""
    if outcome.error == STOPPED:
        return "did not finish", outcome.detail
    if outcome.error == BLANK:
        return "", "The line `raise NotImplementedError()` is still reached. Delete it."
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
        return "", "Return numbers: a single one, or a list, tuple or array of them."
    if shape(outcome.value) != shape(case.expected):
        wanted, found = (
            f"of shape {shape(v)}" if shape(v) else "a single value"
            for v in (case.expected, outcome.value)
        )
        return "", f"The result should be {wanted}, and yours is {found}."
    if "nan" in show(outcome.value):
        return "", "nan means 'not a number'. It comes from 0/0, 0 * inf or inf - inf."
    return "", ""
