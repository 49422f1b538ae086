"""One pass through a learner's answer in the interpreter, and what it showed."""

import ast
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..calls import Outcome
from ..steps import Quantity
from ..values import fresh, plain
from .allowed import CannotFollow
from .code import Code
from .cost import OutOfWork, of_value
from .interpreter import Interpreter, Surroundings

# For the answer as it was written, on one input.
WORK = 100_000
# Of a line that ran more often, only the first and last values count by themselves.
_FEW = 8
# The work beyond which its values are too many to put together.
_SUMMED = 20_000


@dataclass
class Replay:
    """`seen` has the values of each node. It `has_drawn` if it used chance of its own.

    `places` are the nodes that may give a step: those of the answer and of any edit to it.
    """

    value: Any
    error: BaseException | None
    seen: dict[Any, list[Any]]
    work: int
    has_drawn: bool
    places: list[Any]
    _quantities: dict[Any, list[Quantity]] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.error, CannotFollow)

    @property
    def ran_out(self) -> bool:
        return isinstance(self.error, OutOfWork)

    @property
    def trail(self) -> list[Any]:
        """The nodes that its error passed through, from the innermost outwards."""
        return getattr(self.error, "trail", [])

    @property
    def outcome(self) -> Outcome:
        return Outcome(plain(self.value), type(self.error).__name__ if self.error else "")

    @cached_property
    def held(self) -> dict[Any, Any]:
        """The last value of each node."""
        return {node: values[-1] for node, values in self.seen.items()}

    def quantities_of(self, node: Any) -> list[Quantity]:
        if node not in self._quantities:
            self._quantities[node] = quantities(self.seen.get(node, []))
        return self._quantities[node]


def quantities(values: list[Any]) -> list[Quantity]:
    """What one place in the code stood for: in a loop, all its values together and each alone."""
    if not values:
        return []
    if isinstance(values[0], list | np.ndarray):  # a variable gives the same one each time
        values = list({id(value): value for value in values}.values())
    forms = values if len(values) <= _FEW else [values[0], values[-1]]
    if len(values) > 1:
        forms = [values, *forms] if sum(map(of_value, values)) < _SUMMED else forms
    return list(filter(None, map(Quantity.of, forms)))


def replay(
    code: Code,
    surroundings: Surroundings,
    arguments: tuple[Any, ...] | None = None,
    edits: dict[Any, Any] | None = None,
    work: int = WORK,
    guarded: bool = False,
) -> Replay:
    """Call the function on `arguments` or, with none, work the number out."""
    interpreter = Interpreter(surroundings, work, edits or {}, guarded or bool(edits))
    if edits:  # which may call on these
        interpreter.top.names.update(np=np, math=math)
    value, error = None, None
    try:
        interpreter.block(code.statements, interpreter.top)
        value = interpreter.do(ast.Name(code.name), interpreter.top)
        if arguments is not None:
            value = value(*map(fresh, arguments))
    except (Exception, CannotFollow) as raised:
        value, error = None, raised
    spent = work - interpreter.work
    own = code.worked_out.union(*map(ast.walk, (edits or {}).values()))
    places = [node for node in interpreter.seen if node in own]
    return Replay(value, error, dict(interpreter.seen), spent, interpreter.gate.has_drawn, places)
