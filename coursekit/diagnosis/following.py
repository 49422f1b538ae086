"""Which of an exercise's steps the learner's code reaches, and which one to ask about."""

import ast
from typing import Any

from ..verdict import AHEAD, MISSED, REACHED
from .code import Code
from .repair import Repair, Study


class Route:
    """`reached` has the learner's node for each step that they reach. The last step never is."""

    def __init__(self, study: Study) -> None:
        self.study, self.last = study, len(study.steps) - 1
        runs = list(study.runs({}, 0)) if study.code else []
        places = {step: study.places_of(step, runs) for step in range(self.last) if runs}
        self.reached = {step: nodes[0] for step, nodes in places.items() if nodes}
        # Whoever has a later step has come by the earlier ones, in a way of their own.
        self._passed = {earlier for step in self.reached for earlier in study.steps[step].needs}
        left = [step for step in range(self.last) if step not in {*self.reached, *self._passed}]
        self.first_open = min(left, default=self.last)
        self.missed = [step for step in left if runs and study.knows(step)]

    @property
    def first_missed(self) -> int:
        return min(self.missed, default=self.last)

    def step_of(self, repair: Repair) -> int:
        """The step that an edit puts right. One that it still misses is not on this route."""
        gained = (step for step in self.missed if self.study.places_of(step, repair.runs))
        return next(gained, self.last)

    def lines(self, asked: dict[int, str], mark: str = MISSED) -> list[list[str]]:
        """The steps reached and those `asked` about, each with its mark, its name and a remark."""
        lines = []
        for index, step in enumerate(self.study.steps):
            if index in self.reached:
                lines.append([REACHED, step.name, _named(self.study.code, self.reached[index])])
            elif index in asked:
                lines.append([mark if index == min(asked) else AHEAD, step.name, asked[index]])
        return lines

    def open_from(self, first: int) -> list[int]:
        return [step for step in range(first, self.last + 1) if step not in self._passed]


def _named(code: Code | None, node: Any) -> str:
    """By the learner's own variable, if they have one for it."""
    if code is None or node not in code.parent:
        return ""
    parent = code.parent[node]
    if isinstance(node, ast.AugAssign):
        return code.quote(node.target, "")
    if isinstance(parent, ast.Assign) and parent is not code.answer:
        return code.quote(parent.targets[0], "")
    return code.quote(node, "")
