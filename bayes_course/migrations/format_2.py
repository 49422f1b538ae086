"""Bringing a course folder of version 1 up to date. No recorded grade moves.

That version kept the shipped exercises and their reference in the package, and a folder's own
modules could replace any of them.
"""

import re
import shutil
from pathlib import Path

from traitlets.config import Config

from .. import cells
from ..editions.content import BASE, content, packed
from ..errors import CourseError
from ..exercises.loading import catalogue, modules
from ..files import write_whole
from ..places import TEMPLATE, own_packages

_FEEDBACK = 'c.GenerateFeedback.exporter_class = "bayes_course.plugins.Feedback"'


def upgrade(root: Path, config: Config) -> None:
    file = root / "nbgrader_config.py"
    has_our_plugins = "bayes_course.plugins" in str(config.Autograde.get("exporter_class", ""))
    if has_our_plugins and file.exists() and "exporter_class" not in config.GenerateFeedback:
        write_whole(file, file.read_bytes().rstrip() + f"\n{_FEEDBACK}\n".encode())
    give_own_exercises(root)


def give_own_exercises(root: Path) -> None:
    """`exercises/__init__.py` is written last, and marks the folder as done."""
    done = root / "exercises" / "__init__.py"
    if done.exists():
        return
    texts = (path.read_text(errors="replace") for path in root.glob("source/*/*.ipynb"))
    tested = {name for text in texts for name in cells.EXERCISE_IN_JSON.findall(text)}
    if not tested:
        return
    if _needs_shipped_exercises(root, tested):
        _copy_shipped_content(root)
    write_whole(done, (TEMPLATE / "exercises" / "__init__.py").read_bytes())


def _needs_shipped_exercises(root: Path, tested: set[str]) -> bool:
    try:
        lacking = tested - catalogue(root).keys()
    except CourseError:  # as when its modules import the shipped ones from their old place
        lacking = tested
    # A run that was cut short has copied them already.
    was_begun = (root / "exercises" / ".upgrading").exists()
    return was_begun or not lacking.isdisjoint(catalogue(TEMPLATE))


def _copy_shipped_content(root: Path) -> None:
    folder = root / "exercises"
    shipped = {file.name: file for file in (TEMPLATE / "exercises").glob("[!_]*.py")}
    begun = folder / ".upgrading"
    if not begun.exists():
        for own in list(folder.glob("*.py")):
            write_whole(own, _with_new_imports(own.read_text(encoding="utf-8")))
            if own.name in shipped:
                own.rename(own.with_name(f"my_{own.name}"))
        write_whole(begun, "")
    for package in own_packages(TEMPLATE):
        if not (root / package / "__init__.py").exists():
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(TEMPLATE / package, root / package, ignore=ignore, dirs_exist_ok=True)
    for name, file in shipped.items():
        write_whole(folder / name, file.read_bytes())
    declared = {
        Path(file).name: {exercise.name for exercise in getattr(module, "EXERCISES", [])}
        for file, module in modules(root).items()
    }
    own_names = {name for file, names in declared.items() if file not in shipped for name in names}
    for name, file in shipped.items():
        if replaced := sorted(declared[name] & own_names):
            line = f"EXERCISES = [e for e in EXERCISES if e.name not in {replaced}]"
            note = "# Another module here declares these."
            write_whole(folder / name, file.read_bytes() + f"{note}\n{line}\n".encode())
    copied = {
        name: data for name, data in content(TEMPLATE).items() if not name.startswith("source/")
    }
    write_whole(root / BASE, packed(copied))  # so that `update` can tell later edits from ours
    begun.unlink()


def _with_new_imports(source: str) -> str:
    """The lessons' modules have moved here, and a package's modules have been regrouped."""
    source = re.sub(r"\bbayes_course\.exercises(?=\.n\d| import n\d)", "exercises", source)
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
    return source
