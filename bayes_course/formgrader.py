"""What nbgrader_config.py sets up for the formgrader, which writes to the gradebook by itself."""

import logging
from pathlib import Path

from nbgrader import api
from sqlalchemy import event
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from .errors import CourseError
from .places import put_scripts_on_path
from .schema_version import do_without_alembic_program

# A key in the `info` of a session that is one of our commands', which write back as they end.
OUR_SESSION = "bayes_course"
_CHANGED = "bayes_course.changed"


def set_up_formgrader() -> None:
    """A late penalty is a share of the score, so it has to follow each mark that is entered."""
    put_scripts_on_path()
    do_without_alembic_program()
    if not event.contains(Session, "after_commit", _follow_changes):
        event.listen(Session, "before_flush", _note_changes)
        event.listen(Session, "after_commit", _follow_changes)


def _note_changes(session: Session, *flush: object) -> None:
    for row in () if OUR_SESSION in session.info else session.dirty:
        if isinstance(row, api.Grade | api.SubmittedAssignment | api.Assignment):
            name = row.assignment.name if isinstance(row, api.Grade) else row.name
            session.info.setdefault(_CHANGED, set()).add(name)


def _follow_changes(session: Session) -> None:
    if names := session.info.pop(_CHANGED, None):
        from .opening import follow_formgrader  # not as the settings load: it imports the engine

        url = session.get_bind().engine.url
        beside = Path(url.database or "").parent if url.get_backend_name() == "sqlite" else Path()
        try:
            follow_formgrader([beside, Path.cwd()], url, names)
        except (CourseError, OSError, DatabaseError) as error:  # the mark itself is saved
            logging.getLogger(__name__).warning("The late penalties were not updated: %s", error)
