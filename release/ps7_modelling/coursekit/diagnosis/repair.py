"""Looking for one or two small edits that make the learner's own code pass."""

import ast
import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from ..calls import STOPPED
from ..judging import Case
from . import edits, guard
from . import trial as trials
from .code import Code, Span, called, read
from .edits.edit import Edit, Sites
from .finding import Finding
from .results import as_array
from .trial import Result, Trial, are_small

Rule = Callable[[Sites], Iterator[Edit]]

# A far-fetched repair must put this many failed cases right, unless they are long decimals.
LEAST_EVIDENCE = 3
# How many promising first edits get a second one.
SECOND_CHANCES = 8
# No new edit is tried after this long. Nearly every repair is found well before.
SECONDS = 0.3
# Code that is slower than this on one case leaves time for too few edits.
SLOWEST_CASE = 0.04
# Unguarded code started from small values, and is stopped if a variable outgrows this.
MOST_UNGUARDED_ITEMS = 5000

_OUTSIDE_WORLD = {"open", "input", "os", "sys", "shutil", "subprocess", "pathlib", "Path", "plt"}
_EXPLOSIVE = re.compile(r"\*\*|<<|factorial|comb|perm|pow|\d{3}")


class Search:
    """Tries edits on one wrong answer, each only once, until the deadline."""

    def __init__(self, trial: Trial, deadline: float) -> None:
        assert trial.code
        self.deadline = min(deadline, trial.deadline)
        self.trial, self.code = trial, trial.code
        self.sites = Sites(self.code, trial.values)
        self.failure = trial.failures[0]
        ordinary = [result.case for result in trial.failures if not result.case.edge]
        ordinary += [c for c in trial.cases if not c.edge and not any(c is o for o in ordinary)]
        ordinary = ordinary[: max(4, int(SECONDS / 2 / (self.failure.seconds + 1e-9)))]
        self.edges = [case for case in trial.cases if case.edge]
        # A quick case comes first, because it is the only one that most edits see.
        self.cases = ordinary + (self.edges if self.failure.case.edge else [])
        finished = [r.lines for r in trial.results if r.outcome.error != STOPPED]
        self.most_lines = 4 * max(finished, default=0) + 2000
        self.unused = [name for name in self.code.parameters if not self.code.is_read(name)]
        self.is_small = are_small(trial.values.values()) and not _has_a_whole_power(trial)
        self.unreached = _unreached(trial, self.code)
        self.nearness = _nearness(self.failure)
        self.tried = {self.code.text}
        self.promising: list[tuple[int, Edit]] = []

    def repairs(self, rules: Iterable[Rule]) -> Iterator[Edit]:
        for edit in itertools.chain.from_iterable(rule(self.sites) for rule in rules):
            if trials.clock() > self.deadline:
                return
            if self._could_help(edit) and self._repairs(edit):
                yield edit

    def first(self, rules: Iterable[Rule]) -> Edit | None:
        """An edit that mends the edge cases too is preferred, if one is about as plausible."""
        found = next(itertools.filterfalse(self._breaks_an_edge, self.repairs(rules)), None)
        if found and not self.is_whole(found):
            nearly = [edits.operators.applied_too_early, edits.quantities.name_for_expression]
            others = self.repairs([*edits.SLIPS, *nearly])
            return next(filter(self.is_whole, others), found)
        return found

    def _breaks_an_edge(self, edit: Edit) -> bool:
        """Disabling a test that the learner wrote for an edge case is no repair."""
        if not self.code.all(ast.If):
            return False
        before = list(self._results(self.code.text, self.edges, risky=True))
        after = self._results(edit.applied(self.code.text), self.edges, risky=True)
        return any(old.passed and not new.passed for old, new in zip(before, after, strict=False))

    def widened(self, edit: Edit) -> Edit:
        """In `f(a, i)`, a 1 that is missing from `i` can often be made up for in `a`."""
        if edit.mistake != "were off by one" or len(edit.changes) > 1:
            return edit
        line = self.code.text.count("\n", 0, edit.place[0])
        places = [other.place for other in self.repairs([edits.steps.off_by_one])]
        places = [place for place in places if self.code.text.count("\n", 0, place[0]) == line]
        starts, ends = zip(edit.place, *places, strict=True)
        if (place := (min(starts), max(ends))) == edit.place:
            return edit
        advice = "Something here is off by one. Work a tiny example by hand, and compare."
        return replace(edit, place=place, advice=advice)

    def is_whole(self, edit: Edit) -> bool:
        results = self._results(edit.applied(self.code.text), self.edges, risky=True)
        return all(result.passed for result in results)

    def has_evidence(self) -> bool:
        """Many edits get a count, a choice or a single edge case right by chance."""
        if self.failure.case.edge:
            return False
        failed = {repr(result.case.right) for result in self.trial.failures}
        inputs = repr([result.case.arguments for result in self.trial.failures])
        decimals = [d for d in re.findall(r"\.\d{8}", "".join(failed)) if d[:-1] not in inputs]
        return len(failed) >= LEAST_EVIDENCE or bool(decimals)

    def _could_help(self, edit: Edit) -> bool:
        """No edit can do without an argument that the code has left out, or help unreached."""
        if all(any(a <= s and e <= b for a, b in self.unreached) for (s, e), _ in edit.changes):
            return False
        if self.failure.case.edge and edit.mistake == "did not normalise":
            return False  # that would have shown on the ordinary cases
        new = " ".join(text for _, text in edit.changes)
        return all(name in new for name in self.unused if name != "rng")

    def _repairs(self, edit: Edit) -> bool:
        text = edit.applied(self.code.text)
        if text in self.tried:
            return False
        self.tried.add(text)
        risky = any(_EXPLOSIVE.search(new) for _, new in edit.changes)
        passed = 0
        for result in self._results(text, self.cases, risky):
            if not result.passed:
                if progress := self._progress(result, passed):
                    self.promising.append((progress, edit))
                return False
            passed += 1
        return passed == len(self.cases)

    def _results(self, text: str, cases: list[Case], risky: bool) -> Iterator[Result]:
        function, is_guarded = None, False
        for index, case in enumerate(cases):
            needs_guard = risky or not self.is_small or not are_small(case.arguments)
            if function is None or (needs_guard and not is_guarded):
                is_guarded = needs_guard
                try:
                    function = self.trial.define(guard.guarded(text) if is_guarded else text)
                except Exception:  # many edits are not even Python
                    return
            most_lines = self.most_lines * (50 if index else 1)
            most_items = guard.MOST_ITEMS if is_guarded else MOST_UNGUARDED_ITEMS
            yield self.trial.call(function, case, None, most_lines, most_items)

    def _progress(self, result: Result, passed: int) -> int:
        """How much nearer a failed edit has come. More is nearer, and 0 is no nearer."""
        if self.failure.case.edge:
            return 0
        if passed:
            return 2 + passed
        return max(0, _nearness(result) - self.nearness)

    def twins(self, sites: Sites) -> Iterator[Edit]:
        """The same slip, made in two or more places."""
        groups = defaultdict(list)
        for rule in edits.REPEATED:
            for edit in rule(sites):
                if edit.mistake in ("had a sign wrong", "used the wrong comparison"):
                    continue  # two of these can turn a minimum into a maximum
                groups[rule, edit.mistake, self._manner(edit)].append(edit)
        for group in groups.values():
            for chosen in [*itertools.combinations(group[:6], 2), group]:
                changes = sorted(change for edit in chosen for change in edit.changes)
                if all(a[0][1] <= b[0][0] for a, b in itertools.pairwise(changes)):
                    advice = f"{chosen[0].advice} The same slip is in another place too."
                    yield replace(chosen[0], changes=changes, advice=advice)

    def _manner(self, edit: Edit) -> str:
        """What an edit does, wherever it is made. Edits that only rearrange are all alike."""
        span, new = edit.changes[0]
        old = self.code.text[slice(*span)]
        if len(edit.changes) > 1 or (len(old) > 1 and set(new) <= set(f"{old} ()")):
            return ""
        return new.replace(old, "{}") if old and old in new else f"{old} to {new}"

    def second_edit(self) -> Edit | None:
        """A first edit that helps, if another then completes the repair."""
        ranked = [edit for _, edit in sorted(self.promising, key=lambda pair: -pair[0])]
        # A log and then an exp may pass, but neither was the slip.
        ranked = [edit for edit in ranked if "log" not in edit.mistake][:3]
        openers = {edit.place: edit for rule in edits.OPENERS for edit in rule(self.sites)}
        for edit in [*ranked, *openers.values()][:SECOND_CHANCES]:
            code = read(edit.applied(self.code.text), self.trial.check.name)
            if code is None or trials.clock() > self.deadline:
                continue
            again = Trial(self.trial.check, code, self.trial.namespace, self.trial.deadline)
            again.run()
            rules = list(edits.SLIPS)
            rules += [edits.steps.off_by_one, edits.steps.missing_step] if edit in ranked else []
            if again.failures and any(Search(again, self.deadline).repairs(rules)):
                return edit
        return None

    def finding(self, edit: Edit) -> Finding:
        text = edit.applied(self.code.text)
        is_all = len(edit.changes) == 1 and not self.failure.case.edge and self.is_whole(edit)
        is_exact = self.trial.check.tolerance.relative <= 1e-6  # or a second slip could hide
        advice = f"The rest looks right. {edit.advice}" if is_all and is_exact else edit.advice
        return self.code.point(edit.place, edit.mistake, advice, _shown(self.code, text))


def _has_a_whole_power(trial: Trial) -> bool:
    """One other name turns a small `range(n ** 2)` into `range(n ** n)`."""
    return any(
        isinstance(getattr(node, "op", None), ast.Pow | ast.LShift) or called(node) == "factorial"
        for node, value in trial.values.items()
        if type(value) is int
    )


def _unreached(trial: Trial, code: Code) -> list[Span]:
    """The returned and assigned values that the first failed case never began to work out."""
    if trial.failures[0].lines > 900 or trial.failures[0].error:
        return []  # the record of values may be incomplete
    values = [s.value for s in code.nodes if isinstance(s, ast.Return | ast.Assign) and s.value]
    return [
        code.span(value)
        for value in values
        if value not in trial.values and value is not code.function
    ]


def _nearness(result: Result) -> int:
    """0 for an error, 1 for the right shape, and more for right items or one step short."""
    got, right = as_array(result.outcome.value), as_array(result.case.right)
    if got is None or right is None or got.shape != right.shape:
        return 0
    matches = abs(got - right) <= 1e-6 * abs(right)
    if right.ndim == 0 and right not in (0, 1):
        near = np.array([-right, 1 - right, 1 / right, right**2, np.log(right), np.exp(right)])
        return 3 if (abs(got - near) <= 1e-6 * abs(near)).any() else 1
    return 1 + int(matches.sum()) if right.size <= 4 else 1


def repair(trial: Trial, thorough: bool) -> Finding | None:
    if not trial.code or any(name.id in _OUTSIDE_WORLD for name in trial.code.reads):
        return None
    unused = sum(not trial.code.is_read(name) for name in trial.code.parameters)
    if unused > 2 or (unused and len(trial.code.all(ast.expr)) == 1):
        return None  # too little is there to mend
    if trial.failures[0].seconds > SLOWEST_CASE:
        return None
    search = Search(trial, trials.clock() + SECONDS)
    far = thorough and search.has_evidence()
    rules: list[Rule] = [*edits.SLIPS, *(edits.OMISSIONS if thorough else [])]
    if trial.is_simulation:  # a band is wide enough to let `runs + tails` pass for `runs`
        rules.insert(rules.index(edits.steps.extra_term), edits.quantities.name_for_expression)
    if far:
        rules += [*edits.TERMS, search.twins, *edits.LONG_SHOTS]
    try:
        if edit := search.first(rules):
            return search.finding(search.widened(edit))
        if far and (edit := search.second_edit()):
            advice = f"{edit.advice} After that, one more slip remains."
            return trial.code.point(edit.place, edit.mistake, advice)
        return None
    finally:
        trial.restore()


def _shown(code: Code, text: str) -> str:
    """The lines that an edit changes, or the whole function if it moves some."""
    with contextlib.suppress(SyntaxError):
        before, after = (ast.unparse(ast.parse(t)).splitlines() for t in (code.text, text))
        changed = [line.strip() for line in after if line not in before]
        if len(before) != len(after):
            changed = [line for line in after if line.strip() != "pass" and '"""' not in line]
        return re.sub(r"\b_np\.", "np.", "\n".join(changed))
    return ""
