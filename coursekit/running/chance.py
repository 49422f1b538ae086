"""Making a notebook draw the same numbers on every run, however it seeds its generators."""

import functools
import hashlib
import os
import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np

_EPOCH_NS = 1_700_000_000 * 10**9
_real_seed, _real_empty, _real_empty_like = random.Random.seed, np.empty, np.empty_like


def _filled(make: Callable[..., Any]) -> Callable[..., Any]:
    """A new array holds whatever its memory last held. One that is read unset should show it."""

    @functools.wraps(make)
    def filled(*arguments: Any, **options: Any) -> Any:
        array = make(*arguments, **options)
        if array.dtype.kind in "biufc":
            array.fill(np.nan if array.dtype.kind in "fc" else 99)
        return array

    return filled


class Chance:
    """Stands in for the system's entropy and its clock, in the whole of this process.

    Both follow from the cell that was run last. So two cells' generators are independent, and
    what one draws does not depend on the cells above it.
    """

    def __init__(self) -> None:
        self.next_cell("")

    def take_over(self) -> None:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _real_seed(generator, self._bytes(16) if a is None else a, version)

        # NumPy's generators get their entropy from `secrets`, and that from `random._urandom`.
        vars(os)["urandom"] = vars(random)["_urandom"] = self._bytes
        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed
        vars(time).update(time_ns=self._nanoseconds, time=lambda: self._nanoseconds() / 1e9)
        vars(np).update(empty=_filled(_real_empty), empty_like=_filled(_real_empty_like))

    def next_notebook(self) -> None:
        random.seed(0)
        np.random.seed(0)

    def next_cell(self, source: str) -> None:
        self._source, self._drawn, self._first_look = source, 0, 0

    def next_call(self) -> None:
        self._first_look = 0

    def _bytes(self, size: int) -> bytes:
        self._drawn += 1
        return hashlib.shake_256(ascii((self._drawn, self._source)).encode()).digest(size)

    def _nanoseconds(self) -> int:
        """It runs at the usual pace, but the first look in a cell or a call finds one time."""
        now = time.monotonic_ns()
        self._first_look = self._first_look or now
        return _EPOCH_NS + now - self._first_look
