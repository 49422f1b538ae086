"""A gradebook on a PostgreSQL server, in place of the file gradebook.db."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sql

from .errors import CourseError

# Any number will do: each database has locks of its own.
_LOCK = 1763


def engine(url: str) -> sql.Engine:
    try:
        if sql.make_url(url).get_backend_name() == "postgresql":
            return sql.create_engine(url, poolclass=sql.NullPool, isolation_level="AUTOCOMMIT")
    except ImportError as error:
        raise CourseError(
            f"c.CourseDirectory.db_url needs a driver ({error}). Run `pip install "
            '"psycopg[binary]"`, and begin the setting with postgresql+psycopg://.'
        ) from None
    except (sql.exc.ArgumentError, ValueError):
        pass  # its own message could show the password
    raise CourseError(
        "c.CourseDirectory.db_url must be SQLite's or PostgreSQL's. Write it as "
        "sqlite:///FILE or postgresql+psycopg://HOST/DATABASE."
    )


def is_empty(url: str) -> bool:
    return not sql.inspect(engine(url)).get_table_names()


@contextlib.contextmanager
def lock(url: str) -> Iterator[bool]:
    """Whether it was free. The server frees it when the connection ends, however that happens."""
    with engine(url).connect() as connection:
        yield bool(connection.scalar(sql.select(sql.func.pg_try_advisory_lock(_LOCK))))
