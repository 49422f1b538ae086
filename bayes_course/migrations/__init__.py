"""Bringing a course folder and its gradebook up to today's format, once. No recorded grade moves.

Each format has a module with two functions. `changed_files` only plans: the plan is saved whole
before any of it is carried out, so the next run finishes one that was cut short.
`change_gradebook` runs in one transaction with the others. Formats 1 and 2 have no stamp, so
both modules run on either, and leave alone what they find done.
"""

import base64
import json
import os
import shutil
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

import sqlalchemy as sql
from sqlalchemy.orm import Session

from .. import postgresql
from ..course import Course
from ..database.tables import FORMATS, RESULTS, begin_with_tables, create_tables
from ..files import write_whole
from ..identity import FORMAT, read_stamp, require_known_format
from ..places import STAMP

# What each file is to hold. None removes it.
Changes = dict[Path, bytes | None]


def is_current(course: Course) -> bool:
    return read_stamp(course.root).format == FORMAT and _gradebook_format(course) == FORMAT


def migrate(course: Course) -> None:
    with course.locked():
        old, file = _gradebook_format(course), course.gradebook_file
        if old < FORMAT and file and not (kept := Path(f"{file}.before-format-{FORMAT}")).exists():
            write_whole(kept, file.read_bytes())
            shutil.copymode(file, kept)
        for number in range(read_stamp(course.root).format + 1, FORMAT + 1):
            _change_files(course, number)
        if old < FORMAT:
            course = Course.open(course.root)  # its settings and its exercises may have changed
            with course.gradebook() as gradebook:
                begin_with_tables(gradebook.db)
                for number in range(old + 1, FORMAT + 1):
                    _module(number).change_gradebook(course, gradebook)
                create_tables(gradebook.db)
                gradebook.db.commit()


def _module(number: int) -> ModuleType:
    return import_module(f"{__name__}.format_{number}")


def _change_files(course: Course, number: int) -> None:
    root, plan = course.root, course.root / f".migration-{number}.json"
    if not plan.exists():
        changes = _module(number).changed_files(course)
        coded = {
            os.path.relpath(path, root): None if data is None else base64.b64encode(data).decode()
            for path, data in changes.items()
        }
        write_whole(plan, json.dumps(coded))
    for name, data in json.loads(plan.read_bytes()).items():
        if data is None:
            (root / name).unlink(missing_ok=True)
        else:
            write_whole(root / name, base64.b64decode(data))
    write_whole(root / STAMP, replace(read_stamp(root), format=number).to_bytes())
    plan.unlink()


def old_rows(course: Course, query: str) -> list[sql.Row]:
    """None at all if the gradebook lacks one of our tables that it names."""
    url, file = course.directory.db_url, course.gradebook_file
    if file and not file.exists():
        return []
    engine = sql.create_engine(url, poolclass=sql.NullPool) if file else postgresql.engine(url)
    with Session(engine) as database:
        tables = sql.inspect(engine).get_table_names()
        if any(word not in tables for word in query.split() if word.startswith("bayes_course_")):
            return []
        return list(database.execute(sql.text(query)))


def _gradebook_format(course: Course) -> int:
    """One that has none of our tables yet gets them in today's format."""
    for (number,) in old_rows(course, f"SELECT number FROM {FORMATS.name}"):
        require_known_format(number, "The gradebook")
        return int(number)
    return 1 if old_rows(course, f"SELECT COUNT(*) FROM {RESULTS.name}") else FORMAT
