"""Opening a course folder for any command: check its settings, and bring it up to date."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from .course import Course
from .database import history
from .gradebook.records import Records
from .gradebook.score_overrides import cover_all
from .listing import listing
from .migrations.format_2 import upgrade
from .settings import check_settings


def open_course(start: Path) -> Course:
    course = Course.open(start)
    check_settings(course)
    upgrade(course.root, course.config)
    return course


@contextlib.contextmanager
def changing(course: Course, tell: Callable[[str], None]) -> Iterator[Records]:
    """Keep other runs out, and in the end tell of each recorded score that moved."""
    with course.locked(), Records(course) as records:
        start = history.latest(records.engine)
        try:
            with records.engine.begin() as connection:
                cover_all(connection)
            yield records
        finally:
            records.gradebook.db.rollback()  # what was not committed must not keep the lock
            changes = [str(change) for _, change in history.since(records.engine, start)]
            for line in listing("Recorded scores that changed", changes):
                tell(line)
