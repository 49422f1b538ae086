"""Telling a download of another assignment by the notebooks in it."""

import contextlib
from collections import Counter
from pathlib import Path

from coursekit.running.reading import File, Sizes, Unreadable, read_notebook
from coursekit.running.recognising import recognise

from ..course import Course
from ..errors import CourseError
from ..grading.frozen import Frozen, load
from ..grading.handin import HandIn, open_zips
from ..limits import Limits
from .incoming import Incoming

_SAMPLE = 12
_NEARLY_ALL = 0.8


def require_own(course: Course, name: str, download: Path, attempts: list[Incoming]) -> None:
    file = course.frozen(name)
    if other := file.exists() and _other_assignment(
        attempts, load(file.read_bytes()), course.limits
    ):
        raise CourseError(
            f"{download} holds the notebooks of {other}, not of {name}. Nothing was stored."
        )


def _other_assignment(attempts: list[Incoming], frozen: Frozen, limits: Limits) -> str | None:
    """The assignment that these hand-ins are for, if nearly all that can be told are not ours."""
    distinct = list({each.attempt.digest: each for each in attempts}.values())
    sample = distinct[:: max(1, len(distinct) // _SAMPLE)]
    told = [found for attempt in sample if (found := _assignments(attempt, frozen, limits))]
    # A student who zips their whole course folder has handed in this assignment too.
    foreign = [found for found in told if frozen.assignment not in found]
    if not foreign or len(foreign) < _NEARLY_ALL * len(told):
        return None
    return Counter(name for found in foreign for name in sorted(found)).most_common(1)[0][0]


def _assignments(attempt: Incoming, frozen: Frozen, limits: Limits) -> set[str]:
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
