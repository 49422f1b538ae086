"""Telling a download of another assignment by the notebooks in it."""

import contextlib
from collections import Counter

from coursekit.running.reading import File, Sizes, Unreadable, read_notebook
from coursekit.running.recognising import recognise

from ..grading.frozen import Frozen
from ..grading.handin import HandIn, open_zips
from ..limits import Limits
from .attempts import Attempt

_SAMPLE = 12
_NEARLY_ALL = 0.8


def other_assignment(attempts: list[Attempt], frozen: Frozen, limits: Limits) -> str | None:
    """The assignment that these hand-ins are for, if nearly all that can be told are not ours."""
    distinct = list({attempt.digest: attempt for attempt in attempts}.values())
    sample = distinct[:: max(1, len(distinct) // _SAMPLE)]
    told = [found for attempt in sample if (found := _assignments(attempt, frozen, limits))]
    # A student who zips their whole course folder has handed in this assignment too.
    foreign = [found for found in told if frozen.assignment not in found]
    if not foreign or len(foreign) < _NEARLY_ALL * len(told):
        return None
    return Counter(name for found in foreign for name in sorted(found)).most_common(1)[0][0]


def _assignments(attempt: Attempt, frozen: Frozen, limits: Limits) -> set[str]:
    handin, found = HandIn(), set()
    for path, file in attempt.files.items():
        is_work = path.lower().endswith((".ipynb", ".zip"))
        if is_work and handin.admits(path, file.stat().st_size, limits, 0):
            handin.files.append(File(path, file.read_bytes()))
    for each in open_zips(handin, limits).files:
        with contextlib.suppress(Unreadable):
            copies = recognise(read_notebook(each, Sizes()), frozen.assignment, frozen.signatures)
            found |= {copy.of.assignment for copy in copies}
        if frozen.assignment in found:
            break
    return found
