"""Telling a download of another assignment by the notebooks in it."""

import contextlib
import statistics
from pathlib import Path

from coursekit.running.reading import File, Sizes, Unreadable, read_notebook
from coursekit.running.recognising import recognise

from ..course import Course
from ..errors import CourseError
from ..grading.frozen import Frozen
from ..grading.handin import HandIn, open_zips
from ..limits import Limits
from .incoming import Incoming

_SAMPLE = 12
_NEARLY_ALL = 0.8


def require_own(course: Course, name: str, download: Path, attempts: list[Incoming]) -> None:
    """Refuse the hand-ins if nearly all that can be told are of other assignments."""
    frozen = course.frozen_release(name)
    if frozen is None:
        return
    distinct = list({each.attempt.digest: each for each in attempts}.values())
    sample = distinct[:: max(1, len(distinct) // _SAMPLE)]
    told = [found for attempt in sample if (found := _assignments(attempt, frozen, course.limits))]
    # A student who zips their whole course folder has handed in this assignment too.
    foreign = [found for found in told if frozen.assignment not in found]
    if foreign and len(foreign) >= _NEARLY_ALL * len(told):
        other = statistics.mode(each for found in foreign for each in sorted(found))
        raise CourseError(
            f"{download} holds the notebooks of {other}, not of {name}. Nothing was stored."
        )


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
