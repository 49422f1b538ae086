"""From format 1, which is release 0.1.0.

It kept the shipped exercises and their reference in the package, where a folder's own modules could
replace any of them. It froze no release, and read lateness and hand-ins by other rules.
"""

import contextlib
import re
import tempfile
from pathlib import Path

import sqlalchemy as sql
from nbgrader.api import Gradebook
from nbgrader.utils import parse_utc

from .. import cells
from ..authoring.plain_nbgrader import frozen_as_it_went_out
from ..authoring.release import write_frozen
from ..course import Course
from ..editions.content import BASE, content, packed
from ..errors import CourseError
from ..exercises.loading import catalogue, modules
from ..files import write_whole
from ..gradebook.structure import is_registered
from ..grading import frozen
from ..grading.handin import TIMESTAMP, read_attempts
from ..places import CONFIG, TEMPLATE, own_packages
from ..submissions.attempts import all_attempts
from . import Changes, old_rows

_FEEDBACK = b'c.GenerateFeedback.exporter_class = "bayes_course.plugins.Feedback"'
_NEEDLESS = (
    rb"(?m)^c\.Autograde\.(\w+_preprocessors = \[\]|pre_convert_hook = .bayes_course.*)\s*?\n"
)
_NEW_COLUMNS = {
    "bayes_course_result": {"setting": "VARCHAR(64)", "glance": "VARCHAR(64)"},
    "bayes_course_configured_date": {"date": "TIMESTAMP"},
}


def changed_files(course: Course) -> Changes:
    return _settings(course) | _own_exercises(course.root) | _lateness(course)


def _settings(course: Course) -> Changes:
    file = course.root / CONFIG
    if not file.exists() or b"bayes_course.plugins.ConfinedGrader" not in file.read_bytes():
        return {}
    text = re.sub(_NEEDLESS, b"", file.read_bytes())
    if b"GenerateFeedback.exporter_class" not in text:
        text = b"%s\n%s\n" % (text.rstrip(), _FEEDBACK)
    return {file: text}


def _lateness(course: Course) -> Changes:
    """Write down how each graded hand-in's time was read, so that today's rules read it alike."""
    changes: Changes = {}
    if old_rows(course, "SELECT * FROM bayes_course_format"):  # only the folder's stamp was lost
        return changes
    submissions = old_rows(
        course,
        "SELECT name, student_id, duedate, extension FROM submitted_assignment "
        "JOIN assignment ON assignment.id = assignment_id",
    )
    results = old_rows(course, "SELECT * FROM bayes_course_result")
    graded = {(row.assignment, row.student) for row in results if not getattr(row, "setting", "")}
    for name, student, due, extension in (row for row in submissions if row[:2] in graded):
        folder = course.submitted(student, name)
        stamp, mark = folder / TIMESTAMP, folder / "late.txt"
        written = stamp.read_text(errors="replace").strip() if stamp.is_file() else ""
        if written and not written.endswith(" UTC"):  # no zone meant UTC
            with contextlib.suppress(ValueError, OverflowError):
                changes[stamp] = f"{parse_utc(written)} UTC\n".encode()
        is_given = mark.exists() and mark.read_bytes().startswith(b"Days late")
        if folder.is_dir() and not (written and due) and not is_given:
            # A late mark with no time counted as a second late, unless there was an extension.
            if mark.exists() and not extension:
                changes[mark] = b"Days late: 0.00001\n"
            elif not written:
                changes[mark] = b"Days late: 0\n"
    return changes


def _own_exercises(root: Path) -> Changes:
    folder = root / "exercises"
    texts = (path.read_text(errors="replace") for path in root.glob("source/*/*.ipynb"))
    tested = {name for text in texts for name in cells.EXERCISE_IN_JSON.findall(text)}
    if (folder / "__init__.py").exists() or not tested:
        return {}
    shipped = {n: data for n, data in content(TEMPLATE).items() if not n.startswith("source/")}
    # Release 0.2.0 left this behind if it was cut short, with some of the files half written.
    was_begun = (folder / ".upgrading").exists()
    if not was_begun and not _needs_shipped_exercises(root, tested):
        return {folder / "__init__.py": shipped["exercises/__init__.py"]}
    own = {}
    for file in folder.glob("*.py"):
        if f"exercises/{file.name}" not in shipped:
            own[f"exercises/{file.name}"] = _with_new_imports(file)
        elif not was_begun:
            own[f"exercises/my_{file.name}"] = _with_new_imports(file)
    theirs = () if was_begun else tuple(f"{package}/" for package in own_packages(root))
    files = {name: data for name, data in shipped.items() if not name.startswith(theirs)}
    files |= _without_replaced(root, files, own) | own
    # By the base, `update` can tell later edits from ours.
    files[BASE] = packed(shipped)
    return {root / name: data for name, data in files.items()} | {folder / ".upgrading": None}


def _needs_shipped_exercises(root: Path, tested: set[str]) -> bool:
    try:
        lacking = tested - catalogue(root).keys()
    except CourseError:  # as when its modules import the shipped ones from their old place
        lacking = tested
    return not lacking.isdisjoint(catalogue(TEMPLATE))


def _without_replaced(
    root: Path, ours: dict[str, bytes], own: dict[str, bytes]
) -> dict[str, bytes]:
    """Those of our modules that declare an exercise which one of the folder's own declares too."""
    helpers = {name: data for name, data in content(root).items() if name.endswith(".py")}
    helpers |= {file.name: file.read_bytes() for file in root.glob("*.py")}
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in (helpers | ours | own).items():
            write_whole(Path(scratch, name), data)
        declared = {
            file: {exercise.name for exercise in getattr(module, "EXERCISES", [])}
            for file, module in modules(Path(scratch)).items()
        }
    own_names = {name for file in own for name in declared.get(file, ())}
    line = "# Another module here declares these.\n"
    line += "EXERCISES = [e for e in EXERCISES if e.name not in {}]\n"
    return {
        file: ours[file] + line.format(sorted(names & own_names)).encode()
        for file, names in declared.items()
        if file in ours and names & own_names
    }


def _with_new_imports(file: Path) -> bytes:
    """The lessons' modules have moved here, and a package's modules have been regrouped."""
    source = re.sub(
        r"\bbayes_course\.exercises(?=\.n\d| import n\d)", "exercises", file.read_text("utf-8")
    )
    for package in own_packages(TEMPLATE):
        gone = rf"^from {package} import (\w+)$"
        exported = "\n".join(
            f.read_text(encoding="utf-8") for f in (TEMPLATE / package).glob("*.py")
        )
        for name in re.findall(gone, source, re.MULTILINE):
            if f"def {name}(" not in exported:  # a module, then: the package has all its names
                source = source.replace(
                    f"from {package} import {name}\n", f"import {package} as {name}\n"
                )
    return source.encode()


def change_gradebook(course: Course, gradebook: Gradebook) -> None:
    database = gradebook.db
    for table, columns in _NEW_COLUMNS.items():
        present = database.execute(sql.text(f"SELECT * FROM {table} WHERE 0 = 1")).keys()
        for name in columns.keys() - present:
            database.execute(sql.text(f"ALTER TABLE {table} ADD COLUMN {name} {columns[name]}"))
    query = "SELECT assignment, student, handin, setting FROM bayes_course_result"
    results = database.execute(sql.text(query)).all()
    for name in course.assignments():
        theirs = [row for row in results if row.assignment == name]
        _freeze(course, gradebook, name, is_lost=any(row.setting for row in theirs))
        for row in (row for row in theirs if not row.setting):
            _adopt_result(course, gradebook, row)


def _freeze(course: Course, gradebook: Gradebook, name: str, is_lost: bool) -> None:
    """If its source is no longer what went out, its grades stand, and `grade` says what to do."""
    if is_lost or course.frozen(name).exists() or not is_registered(gradebook, name):
        return
    with contextlib.suppress(CourseError):
        if made := frozen_as_it_went_out(course, gradebook, name):
            write_frozen(course, name, made)


def _adopt_result(course: Course, gradebook: Gradebook, row: sql.Row) -> None:
    """Its digest of the hand-in left out checkpoints and earlier attempts."""
    attempts = all_attempts(course.submitted(row.student, row.assignment))
    handin = read_attempts([attempt.folder for attempt in attempts], course.limits)
    key, header = handin.key(), frozen.read_header(course.frozen(row.assignment))
    handin.files = [file for file in handin.files if file.rank == 0]
    gradebook.db.execute(
        sql.text("""
            UPDATE bayes_course_result SET handin = :handin,
                version = CASE WHEN version = '' THEN '' ELSE COALESCE(:version, version) END
            WHERE assignment = :assignment AND student = :student"""),
        row._asdict()
        | {"handin": key if handin.key() == row.handin else row.handin}
        | {"version": header and header.version},
    )
