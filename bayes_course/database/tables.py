"""The tables and indexes that we add to nbgrader's gradebook. nbgrader ignores them."""

import sqlalchemy as sql

OURS = sql.MetaData()

RESULTS = sql.Table(
    "bayes_course_result",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("version", sql.String(64)),
    sql.Column("handin", sql.String(64)),
    sql.Column("summary", sql.Text),
    sql.Column("notebooks", sql.Text),
    sql.Column("setting", sql.String(64)),
    sql.Column("glance", sql.String(64)),
)

HISTORY = sql.Table(
    "bayes_course_history",
    OURS,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("time", sql.DateTime),
    sql.Column("assignment", sql.String(128)),
    sql.Column("student", sql.String(128)),
    sql.Column("exercise", sql.String(256)),
    sql.Column("before", sql.Float),
    sql.Column("after", sql.Float),
    sql.Column("reason", sql.Text),
)

# The dates that came from nbgrader_config.py or the LMS, so that deleting one there undoes it. The
# student is empty for an assignment's own due date.
CONFIGURED_DATES = sql.Table(
    "bayes_course_configured_date",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("date", sql.DateTime),
)

# A student's own due date in the LMS: an extension or an override.
LMS_DATES = sql.Table(
    "bayes_course_lms_date",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("date", sql.DateTime),
)

# Moodle numbers a student afresh in each assignment, and its worksheet has only that number.
PARTICIPANTS = sql.Table(
    "bayes_course_participant",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("number", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128)),
)

# The login of each student whom `collect` added, or "" if only a name was known. The id may differ.
LOGINS = sql.Table(
    "bayes_course_login",
    OURS,
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("login", sql.String(128)),
)

# Each attempt that a download has held. It outlasts the attempt's folder, so that a hand-in which
# the instructor replaced is not put back.
COLLECTED = sql.Table(
    "bayes_course_collected",
    OURS,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("assignment", sql.String(128)),
    sql.Column("student", sql.String(128)),
    sql.Column("system", sql.String(32)),
    sql.Column("digest", sql.String(64)),
    sql.Column("serial", sql.BigInteger),
    sql.Column("reply", sql.Text),
    sql.Column("through", sql.Text),
)

GROUPS = sql.Table(
    "bayes_course_group",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("name", sql.Text),
)

ADJUSTMENTS = sql.Table(
    "bayes_course_adjustment",
    OURS,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("time", sql.DateTime),
    sql.Column("kind", sql.String(16)),
    sql.Column("assignment", sql.String(128)),
    sql.Column("student", sql.String(128)),
    sql.Column("reason", sql.Text),
    sql.Column("value", sql.Float),
    sql.Column("exercise", sql.String(256)),
    sql.Column("notebook", sql.String(128)),
    sql.Column("cell", sql.String(128)),
    sql.Column("out_of", sql.Float),
    sql.Column("undone", sql.Boolean),
)

# Each grade whose manual score an adjustment has `laid`, with the marker's own `mark` beneath it.
COVERED = sql.Table(
    "bayes_course_covered",
    OURS,
    sql.Column("grade", sql.String(32), primary_key=True),
    sql.Column("exercise", sql.String(256)),
    sql.Column("laid", sql.Float),
    sql.Column("out_of", sql.Float),
    sql.Column("mark", sql.Float),
    sql.Column("pending", sql.Boolean),
)

# What a manual score was given for, kept while another answer stands in its place.
MARKED = sql.Table(
    "bayes_course_marked",
    OURS,
    sql.Column("grade", sql.String(32), primary_key=True),
    sql.Column("digest", sql.String(64)),
)

# Which marker was given each written answer. An answer is known by the id of its grade.
SHARES = sql.Table(
    "bayes_course_share",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("answer", sql.String(32), primary_key=True),
    sql.Column("marker", sql.String(128)),
)

# The last mark that was read for each answer, so that its marker may correct it.
RECEIPTS = sql.Table(
    "bayes_course_receipt",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("answer", sql.String(32), primary_key=True),
    sql.Column("marker", sql.String(128)),
    sql.Column("made", sql.BigInteger),
    sql.Column("state", sql.String(64)),
)

# Without these, finding one student's grades reads the whole class's.
_INDEXED = {
    "base_cell": "notebook_id",
    "grade": "notebook_id",
    "comment": "notebook_id",
    "submitted_notebook": "assignment_id",
}


def create_tables(engine: sql.Engine) -> None:
    OURS.create_all(engine)
    with engine.begin() as connection:
        _add_new_columns(connection)
        for table, column in _INDEXED.items():
            index = f'bayes_course_{table} ON "{table}" ({column})'
            connection.exec_driver_sql(f"CREATE INDEX IF NOT EXISTS {index}")
        # Or reading a stamp would page through the long results that are stored before it.
        stamps = f"{RESULTS.name} (assignment, student, version, handin, setting, glance)"
        connection.exec_driver_sql(f"CREATE INDEX IF NOT EXISTS bayes_course_stamp ON {stamps}")


def _add_new_columns(connection: sql.Connection) -> None:
    """A gradebook from an earlier version has some of our tables with fewer columns."""
    for table in OURS.tables.values():
        present = connection.exec_driver_sql(f"SELECT * FROM {table.name} WHERE 0 = 1").keys()
        for column in (c for c in table.columns if c.name not in present):
            definition = sql.schema.CreateColumn(column).compile(connection)
            connection.exec_driver_sql(f"ALTER TABLE {table.name} ADD COLUMN {definition}")
