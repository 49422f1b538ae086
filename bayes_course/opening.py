"""Opening a course for a command, and what happens when the command ends."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import sqlalchemy as sql
from traitlets.config import Config

from .course import Course
from .database import history
from .gradebook.records import Records
from .gradebook.write_back import write_dates, write_scores
from .group_access import require_shared, share_with_group
from .listing import listing
from .migrations import is_current, migrate
from .places import find_course
from .supported_settings import check_gradebook, check_settings


def open_course(start: Path, given: Config | None = None) -> Course:
    """In today's format, and with settings that can all be honoured."""
    course = Course.open(start, given)
    share_with_group(course)
    require_shared(course)
    check_gradebook(course)
    if not is_current(course):
        migrate(course)
        share_with_group(course)
        course = Course.open(start, given)
    check_settings(course)
    return course


@contextlib.contextmanager
def changing(course: Course, tell: Callable[[str], None]) -> Iterator[Records]:
    """Keep other runs out. In the end, write back what was derived, and tell of what moved."""
    with course.locked(), Records(course) as records:
        start = history.latest(records.db)
        try:
            yield records
            for name in records.affected_by(records.opened):
                write_scores(records, name)
                for note in write_dates(records, name):
                    tell(note)
            records.db.commit()
        finally:
            records.db.rollback()  # what was not committed must not keep the lock
            share_with_group(course)
            changes = [str(change) for _, change in history.since(records.db, start)]
            for line in listing("Recorded scores that changed", changes):
                tell(line)


def follow_formgrader(starts: list[Path], url: sql.URL, assignments: Collection[str]) -> None:
    """Write back the scores of the course that has this gradebook, if it is in one of `starts`."""
    for start in starts:
        course = Course.open(start) if find_course(start) or start == starts[-1] else None
        if course and sql.make_url(course.directory.db_url) == url and is_current(course):
            with Records(course) as records:
                for name in records.affected_by(assignments):
                    write_scores(records, name)
                records.db.commit()
            return
