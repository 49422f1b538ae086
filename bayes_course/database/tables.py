"""The tables and indexes that we add to nbgrader's gradebook. nbgrader ignores them."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Float, Integer, String, Text
from sqlalchemy.orm import Session

from ..identity import FORMAT

OURS = sql.MetaData()
_NAME, _DIGEST = String(128), String(64)


def _table(name: str, key: str, /, **columns: Any) -> sql.Table:
    """`key` names the columns of the primary key."""
    made = (Column(c, kind, primary_key=c in key.split()) for c, kind in columns.items())
    return sql.Table(f"bayes_course_{name}", OURS, *made)


FORMATS = _table("format", "number", number=Integer)

# What the grader found, and what that was made from. See `gradebook.work.Inputs`.
RESULTS = _table(
    "result",
    "assignment student",
    assignment=_NAME,
    student=_NAME,
    version=_DIGEST,
    handin=_DIGEST,
    setting=_DIGEST,
    file_stats=_DIGEST,
    redo=String(16),
    # The time that counted, for when the hand-in's folder has been archived.
    handed_in=DateTime,
    summary=Text,
    notebooks=Text,
)

HISTORY = _table(
    "history",
    "id",
    id=Integer,
    time=DateTime,
    assignment=_NAME,
    student=_NAME,
    exercise=String(256),
    before=Float,
    after=Float,
    reason=Text,
)

ADJUSTMENTS = _table(
    "adjustment",
    "id",
    id=Integer,
    time=DateTime,
    kind=String(16),
    assignment=_NAME,
    student=_NAME,
    reason=Text,
    value=Float,
    exercise=String(256),
    notebook=_NAME,
    cell=_NAME,
    out_of=Float,
    undone=Boolean,
)

# The present login of each student whom `collect` knows, or "" if only a name was known.
LOGINS = _table("login", "student", student=_NAME, login=_NAME)

# The logins, addresses and names that a student had before.
FORMER = _table("former", "student field value", student=_NAME, field=String(8), value=String(260))

# Moodle numbers a student afresh in each assignment, and its worksheet has only that number.
PARTICIPANTS = _table(
    "participant", "assignment number", assignment=_NAME, number=_NAME, student=_NAME
)

GROUPS = _table("group", "assignment student", assignment=_NAME, student=_NAME, name=Text)

# What the downloads have held. See `submissions.deliveries.Delivery`.
DELIVERIES = _table(
    "collected",
    "id",
    id=Integer,
    assignment=_NAME,
    student=_NAME,
    system=String(32),
    digest=_DIGEST,
    upload_id=BigInteger,
    reply=Text,
    sender=Text,
)

# A student's own due date in the LMS: an extension or an override.
LMS_DATES = _table("lms_date", "assignment student", assignment=_NAME, student=_NAME, date=DateTime)

# The dates that we have copied into nbgrader's columns, to tell them from those that a person set
# there. The student is empty for an assignment's own due date.
COPIED_DATES = _table(
    "configured_date", "assignment student", assignment=_NAME, student=_NAME, date=DateTime
)

# Each manual score that we have replaced by an adjustment's, with the marker's own `mark`.
OVERRIDES = _table(
    "covered",
    "grade",
    grade=String(32),
    exercise=String(256),
    override=Float,
    out_of=Float,
    mark=Float,
    pending=Boolean,
)

# What a manual score was given for, kept while another answer stands in its place.
MARKED = _table("marked", "grade", grade=String(32), digest=_DIGEST)

# Which marker was given each written answer. An answer is known by the id of its grade.
SHARES = _table("share", "assignment answer", assignment=_NAME, answer=String(32), marker=_NAME)

# The last mark that was read for each answer, so that its marker may correct it.
RECEIPTS = _table(
    "receipt",
    "assignment answer",
    assignment=_NAME,
    answer=String(32),
    marker=_NAME,
    made=BigInteger,
    state=_DIGEST,
)

# Without these, finding one student's grades reads the whole class's.
_INDEXED = {
    "base_cell": "notebook_id",
    "grade": "notebook_id",
    "comment": "notebook_id",
    "submitted_notebook": "assignment_id",
}


def create_tables(database: Session) -> None:
    """In today's format. The caller commits."""
    OURS.create_all(database.connection())
    for table, column in _INDEXED.items():
        index = f'bayes_course_{table} ON "{table}" ({column})'
        database.execute(sql.text(f"CREATE INDEX IF NOT EXISTS {index}"))
    replace_rows(database, FORMATS, [{"number": FORMAT}])


def begin_with_tables(database: Session) -> None:
    """Python's SQLite driver begins no transaction of its own before a CREATE or an ALTER."""
    if database.get_bind().dialect.name == "sqlite":
        database.execute(sql.text("BEGIN IMMEDIATE"))


def rows_of(database: Session, table: sql.Table, **where: str) -> list[sql.Row]:
    return list(database.execute(table.select().filter_by(**where).order_by(*table.primary_key)))


def replace_rows(
    database: Session, table: sql.Table, rows: Iterable[Mapping[str, Any]], **where: str
) -> None:
    """Those that have the values in `where`, which the new rows get too."""
    database.execute(table.delete().filter_by(**where))
    if whole := [{**row, **where} for row in rows]:
        database.execute(table.insert(), whole)
