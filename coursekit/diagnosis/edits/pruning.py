"""Added steps that cannot help, as the values on the failed case show without a trial."""

import ast
from collections.abc import Callable

import numpy as np

from ..code import called
from .edit import Sites
from .roles import AXIS, POSITIONS, role

# A piece of a step, and the kinds of NumPy value that it is for.
_KINDS = {
    ".lower(": "UO",
    ".split(": "UO",
    "~": "b",
    "_np.all(": "b",
    "_np.any(": "b",
    ".astype(": "biu",
    "set(": "iuUO",
    "sort": "iufUO",
    "_np.log(": "iuf",
    "_np.exp(": "iuf",
    "_np.sqrt(": "iuf",
}
# A piece of a step, and the values that it leaves as they are.
_IDLE_ON: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "abs(": lambda x: x >= 0,
    "_np.maximum(0": lambda x: x >= 0,
    "_np.minimum(1": lambda x: x <= 1,
    "_np.clip(": lambda x: (x >= 0) & (x <= 1),
}
_GIVE_DECIMALS = ("1 / ", "_np.sqrt(", "_np.log(", "_np.exp(")


def needs_a_whole_number(sites: Sites, node: ast.expr) -> bool:
    parent = sites.code.parent[node]
    is_arange = called(parent) == "arange"
    return not is_arange and role(sites.code, node).mistake in (*POSITIONS, AXIS)


def cannot_help(sites: Sites, node: ast.expr, step: str) -> bool:
    if step.startswith(_GIVE_DECIMALS) and needs_a_whole_number(sites, node):
        return True
    value = sites.values.get(node)
    if not isinstance(value, np.ndarray | np.number | float | int):
        return False
    array = np.asarray(value)
    if any(piece in step and array.dtype.kind not in kinds for piece, kinds in _KINDS.items()):
        return True
    if step.startswith("_np.array("):
        return True
    if not sites.code.runs_once(node) or array.dtype.kind not in "biuf":
        return False  # only its last value is known
    return any(step.startswith(piece) and idle(array).all() for piece, idle in _IDLE_ON.items())
