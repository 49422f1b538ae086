"""Whether students with accounts on this machine, as on a JupyterHub, can read the solutions."""

import os
import shlex
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from nbgrader.exchange.default import Exchange

from ..course import Course
from ..listing import listing
from ..places import PACKAGE, TEMPLATE


def exposed_solutions(course: Course) -> list[str]:
    if not _has_students_accounts(course):
        return []
    found = [
        f"{path} is a copy of the course. Uninstall it there, or close it: {_closing(path)}"
        for path in _installed_copies(course)
        if path != course.root and _is_open_to_all(path)
    ]
    if _is_open_to_all(course.root):
        found.append(f"{course.root} is your course folder. Close it: {_closing(course.root)}")
    return listing("Students with an account on this machine can read the solutions", found)


def _has_students_accounts(course: Course) -> bool:
    """A hub says so to all that it starts. Over ssh, nbgrader's exchange is the sign."""
    exchange = course.config.get("Exchange", {}).get("root", Exchange.root.default_value)
    return os.name == "posix" and ("JUPYTERHUB_USER" in os.environ or os.path.isdir(exchange))


def _installed_copies(course: Course) -> list[Path]:
    """The one that is running, and any in the other Pythons at hand, such as the students' own."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    prefixes |= {Path(folder).parent for folder in os.get_exec_path() if os.path.isabs(folder)}
    copies = {TEMPLATE, *(path for prefix in prefixes for path in _copies_in(prefix, course))}
    return sorted({path.resolve() for path in copies})


def _copies_in(prefix: Path, course: Course) -> Iterator[Path]:
    for package in (f"{PACKAGE.name}/template", *course.private_packages):
        yield from prefix.glob(f"lib/python3*/*-packages/{package}")


def _is_open_to_all(path: Path) -> bool:
    """Entering is enough, since the names of the files are no secret."""
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in (path, *path.parents))


def _closing(path: Path) -> str:
    return f"chmod o-rwx {shlex.quote(str(path))}"
