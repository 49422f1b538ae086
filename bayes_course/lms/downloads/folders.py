"""A folder for each student. Almost any download could pass for that, so it must be clear."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..people import Person, split_name
from .upload import Known, Paths, Upload, Uploads


@dataclass(frozen=True)
class Expected:
    """The assignment, the names of its notebooks without .ipynb, and the other assignments."""

    assignment: str
    notebooks: Collection[str]
    others: Collection[str]


def unwrapped(paths: Paths) -> Paths | None:
    """The paths without the one folder that they are all in, if there is one."""
    split = {entry: path.partition("/") for entry, path in paths.items()}
    if len({top for top, _, _ in split.values()}) == 1 and all(s[2] for s in split.values()):
        return {entry: rest for entry, (_, _, rest) in split.items()}
    return None


def read(paths: Paths, known: Known, expected: Expected) -> Uploads:
    given, assignments = paths, {expected.assignment, *expected.others}
    while inner := unwrapped(paths):
        tops = {path.partition("/")[0] for path in inner.values() if "/" in path}
        loose_work = any(_is_work(path) and "/" not in path for path in inner.values())
        is_student = next(iter(paths.values())).partition("/")[0].casefold() in known.logins
        if is_student or not tops or tops & assignments or (loose_work and len(tops) < 2):
            break
        paths = inner
    top, *below = next(iter(paths.values()), "").split("/")
    is_clear = top.casefold() in known.logins or expected.assignment in below
    if paths is not given and unwrapped(paths) and not is_clear:
        return {}  # alice/homework/ could as well be a student called homework
    uploads = {}
    for entry, path in paths.items():
        who, _, rest = path.partition("/")
        if rest and who not in assignments and rest.partition("/")[0] not in expected.others:
            person = Person(*split_name(who)) if " " in who else Person(login=who)
            uploads[entry] = Upload(
                person, rest.removeprefix(f"{expected.assignment}/"), late=False
            )
    return uploads


def are_students(uploads: Uploads, known: Known, expected: Expected) -> bool:
    """Whether most of the folders are one student's each, and not a section's or the class's."""
    work: dict[Person, list[str]] = defaultdict(list)
    for upload in uploads.values():
        if _is_work(upload.path):
            work[upload.person].append(upload.path)
    unknown = {p: files for p, files in work.items() if p.login.casefold() not in known.logins}
    if len(work) == 1 and not all(_is_as_released(files, expected) for files in unknown.values()):
        return False
    doubtful = [
        person
        for person, files in unknown.items()
        if re.fullmatch(r"submission_\d+", person.login) or _is_of_many(files, known, expected)
    ]
    return 2 * len(doubtful) < max(len(work), 1)


def _is_work(path: str) -> bool:
    return path.lower().endswith((".ipynb", ".zip"))


def _is_as_released(files: list[str], expected: Expected) -> bool:
    stems = [PurePosixPath(file).stem for file in files]
    return len(files) == 1 or (
        len(set(stems)) == len(stems) and set(stems) <= {*expected.notebooks, expected.assignment}
    )


def _is_of_many(files: list[str], known: Known, expected: Expected) -> bool:
    names = {word for file in files for word in re.split(r"/|\.\w+$", file.casefold())}
    copies = [sum(notebook in file for file in files) for notebook in (*expected.notebooks, ".zip")]
    too_many = len(files) > 2 * len(expected.notebooks) + 2
    return len(names & known.logins.keys()) > 1 or max(copies) > 2 or too_many
