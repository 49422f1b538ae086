"""The one comparison that the visible check, the hidden check and the diagnoses all use."""

import math
from array import array
from dataclasses import dataclass

import numpy as np

from .values import Plain


@dataclass(frozen=True)
class Tolerance:
    """Relative, so that 1e-30 is not mistaken for 1e-20. `absolute` is for results near 0."""

    relative: float = 1e-6
    absolute: float = 1e-290


@dataclass(frozen=True)
class Band:
    """What a simulation should give: within `margin` of `centre`.

    With `points`, the result is a sample of `size` draws, and `centre` holds the share of the
    draws expected at or below each point.
    """

    centre: Plain
    margin: float
    points: list[float] | None = None
    size: int = 0

    def summarise(self, value: Plain) -> Plain:
        """The statistic of a result that is compared with `centre`."""
        if self.points is None or value is None or isinstance(value, dict):
            return value
        if not isinstance(value, list):
            return {"other": "a single value"}
        try:
            draws = np.sort(array("d", value))  # unlike NumPy's, this array takes only numbers
        except TypeError:
            return {"other": f"something of shape {shape(value)} that is not a row of numbers"}
        except OverflowError:
            return {"other": "a huge number"}
        if len(value) != self.size:
            return {"other": f"{len(value):,} draws"}
        return (np.searchsorted(draws, self.points, side="right") / self.size).tolist()


def agree(got: Plain, expected: Plain, tolerance: Tolerance) -> bool:
    """Whether two results are the same. Shapes must match, and NaN matches only NaN.

    >>> agree([0.1 + 0.2], [0.3], Tolerance()), agree(0.3, [0.3], Tolerance())
    (True, False)
    >>> agree(0.0, 1e-30, Tolerance())
    False
    """
    if got == expected:
        return True
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(agree(g, e, tolerance) for g, e in zip(got, expected, strict=True))
        )
    if not isinstance(got, int | float) or not isinstance(expected, int | float):
        return False
    try:
        if isinstance(expected, int):  # a count is exact, up to the rounding of a float
            return isinstance(got, float) and math.isclose(got, expected, rel_tol=1e-12)
        if math.isnan(expected):
            return math.isnan(got)
        floor = max(tolerance.absolute, 1e-12) if expected == 0 else tolerance.absolute
        return math.isclose(got, expected, rel_tol=tolerance.relative, abs_tol=floor)
    except OverflowError:
        return False


def shape(value: Plain) -> tuple[int, ...]:
    """The shape of nested lists, read along their first items."""
    if not isinstance(value, list):
        return ()
    return (len(value), *(shape(value[0]) if value else ()))
