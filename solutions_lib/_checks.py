"""Input checks shared by every module.

Each takes the parameter's name and its value, and returns the value as float64 (or as its
docstring says), or raises a ValueError that names the parameter and the cause:

>>> probability("theta", [0.5, 1.5])
Traceback (most recent call last):
ValueError: theta must be between 0 and 1, got 1.5

The result may be the caller's own array, so never write to it.
"""

import math
import operator
import sys
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

# As in NumPy itself, scalars going in give a NumPy scalar coming out.
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# How far from 1 a total may be: enough for rounding in arithmetic, too little for a typo.
SUM_TOLERANCE = 1e-9

# The logs of huge counts' factorials and powers nearly cancel. Up to here, what is left of them is
# right to five figures.
MODERATE = 1e8
_MODERATE_RULE = f"at most {MODERATE:,.0f} for an accurate result"

# The longest array or loop that one integer argument may ask for.
LONGEST = 10_000_000

# Sums and squares of numbers up to this size cannot overflow.
_HUGE = 1e100

_LARGEST = sys.float_info.max
_ABOVE_ZERO = math.nextafter(0, 1)
_BELOW_ONE = math.nextafter(1, 0)


def numbers(name: str, values: ArrayLike) -> Floats:
    """Any real numbers, NaN and infinity included."""
    try:
        array = np.asarray(values)
        # NumPy would read None as NaN, parse strings and drop imaginary parts.
        if values is not None and array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a real number or a rectangular array of real numbers")


def within(name: str, values: ArrayLike, low: float, high: float, rule: str) -> Floats:
    """Numbers in [low, high]. `rule` completes the sentence "`name` must be ..."."""
    array = numbers(name, values)
    # NaN fails every comparison. argmin and argmax find it too, and start faster than min and max.
    if array.ndim == 0:
        if low <= float(array) <= high:
            return array[()]
    elif array.size == 0 or low <= array.item(array.argmin()) <= array.item(array.argmax()) <= high:
        return array
    culprit = float(array[~((low <= array) & (array <= high))][0])
    raise ValueError(f"{name} must be {rule}, got {'NaN' if math.isnan(culprit) else culprit}")


def finite(name: str, values: ArrayLike) -> Floats:
    """Numbers other than NaN and infinity."""
    return within(name, values, -_HUGE, _HUGE, "finite (at most 1e100 in size)")


def non_negative(name: str, values: ArrayLike) -> Floats:
    """Finite numbers from 0 up: counts that may be fractional."""
    return within(name, values, 0, _HUGE, "non-negative and finite (at most 1e100)")


def weights(name: str, values: ArrayLike) -> Floats:
    """Finite numbers from 0 up, however large, for a caller that rescales them."""
    return within(name, values, 0, _LARGEST, "non-negative and finite")


def positive(name: str, values: ArrayLike) -> Floats:
    """Finite numbers above 0."""
    return within(name, values, _ABOVE_ZERO, _HUGE, "positive and finite (at most 1e100)")


def probability(name: str, values: ArrayLike) -> Floats:
    """Numbers in [0, 1]."""
    return within(name, values, 0, 1, "between 0 and 1")


def open_probability(name: str, values: ArrayLike) -> Floats:
    """Numbers in (0, 1)."""
    return within(name, values, _ABOVE_ZERO, _BELOW_ONE, "strictly between 0 and 1")


def whole(name: str, values: ArrayLike) -> Floats:
    """The numbers 0, 1, 2, ..."""
    array = non_negative(name, values)
    forbid(array != np.floor(array), f"{name} must be whole, not fractional")
    return array


def logs(name: str, values: ArrayLike) -> Floats:
    """Logs of weights: finite numbers, or -inf for a weight of 0."""
    return within(name, values, -math.inf, _LARGEST, "finite or -inf")


def moderate(**arrays: Floats) -> None:
    """Refuse already checked counts or parameters that are too large to compute with."""
    for name, array in arrays.items():
        within(name, array, 0, MODERATE, _MODERATE_RULE)


def distribution(name: str, values: ArrayLike) -> Floats:
    """A table of any shape whose entries are non-negative and sum to 1."""
    table = np.asarray(non_negative(name, values))
    _sums_to_one(name, table.sum())
    return table


def distributions(name: str, values: ArrayLike) -> Floats:
    """One distribution along the last axis, or an array of them."""
    table = dimensions(name, non_negative(name, values), at_least=1)
    _sums_to_one(name if table.ndim == 1 else f"each row of {name}", row_sums(table))
    return table


def row_sums(array: Floats) -> Floats:
    """Sums along the last axis: on many short rows, several times faster than `sum`."""
    return np.add.reduce(array) if array.ndim == 1 else np.einsum("...i->...", array)


def _sums_to_one(name: str, totals: Floats | np.float64) -> None:
    wrong = (totals < 1 - SUM_TOLERANCE) | (totals > 1 + SUM_TOLERANCE)
    if _any(wrong):
        raise ValueError(f"{name} must sum to 1, but sums to {np.asarray(totals)[wrong][0]:.12g}")


def dimensions(name: str, array: Floats, *, at_least: int) -> Floats:
    """An already checked array that has enough axes."""
    if array.ndim < at_least:
        raise ValueError(f"{name} must have {at_least} or more axes, got shape {array.shape}")
    return array


def row(name: str, array: Floats, *, at_least: int = 1) -> Floats:
    """An already checked array that has one axis, and enough entries."""
    if array.ndim != 1 or array.size < at_least:
        raise ValueError(
            f"{name} must be a row of {at_least} or more numbers, got shape {array.shape}"
        )
    return array


def single(name: str, array: Floats) -> float:
    """An already checked value that is one number."""
    forbid(array.ndim != 0, f"{name} must be a single number, got shape {array.shape}")
    return float(array)


def mask(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """A Boolean array of exactly this shape."""
    array = np.asarray(values)
    if array.dtype != np.bool_:
        raise ValueError(f"{name} must be a Boolean mask, got values of type {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"{name} must have the table's shape {shape}, got shape {array.shape}")
    return array


def integer(name: str, value: SupportsIndex, low: float, high: float = math.inf) -> int:
    """One Python int in [low, high], such as an axis or an index."""
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be an integer, got {value!r}") from None
    if not low <= number <= high:
        rule = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be {rule}, got {number}")
    return number


def same_shape(**arrays: Floats) -> None:
    """Refuse arrays whose shapes differ at all."""
    if len({array.shape for array in arrays.values()}) > 1:
        raise _mismatch(arrays)


def same_last_axis(**arrays: Floats) -> None:
    """Refuse arrays unless their last axes are equally long and their other axes broadcast."""
    shapes = {array.shape for array in arrays.values()}
    if len(shapes) == 1:
        return
    if len({shape[-1:] for shape in shapes}) > 1:
        raise _mismatch(arrays)
    broadcastable(**arrays)


def broadcastable(**arrays: Floats) -> None:
    """Refuse arrays that do not broadcast together."""
    try:
        np.broadcast(*arrays.values())
    except ValueError:
        raise _mismatch(arrays) from None


def _mismatch(arrays: dict[str, Floats]) -> ValueError:
    shapes = ", ".join(f"{name} has shape {array.shape}" for name, array in arrays.items())
    return ValueError(f"shapes do not match: {shapes}")


def forbid(wrong: ArrayLike, cause: str) -> None:
    """Raise ValueError(cause) if any entry of `wrong` is true."""
    if _any(wrong):
        raise ValueError(cause)


def _any(flags: ArrayLike) -> bool:
    """np.any, without its microseconds of overhead on one value."""
    return bool(flags if isinstance(flags, bool | np.bool_) else np.count_nonzero(flags))


def counts(heads: ArrayLike, tails: ArrayLike, **others: Floats) -> tuple[Floats, Floats]:
    """Non-negative heads and tails that broadcast with each other and with `others`."""
    heads, tails = non_negative("heads", heads), non_negative("tails", tails)
    broadcastable(**others, heads=heads, tails=tails)
    return heads, tails


def beta_parameters(alpha: ArrayLike, beta: ArrayLike, **others: Floats) -> tuple[Floats, Floats]:
    """Positive alpha and beta that broadcast with each other and with `others`."""
    alpha, beta = positive("alpha", alpha), positive("beta", beta)
    broadcastable(**others, alpha=alpha, beta=beta)
    return alpha, beta
