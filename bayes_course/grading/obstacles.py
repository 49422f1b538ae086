"""Telling an answer that is wrong from one that only this machine has kept from working."""

import re
from collections.abc import Iterator

from coursekit.judging import RIGHT_IDEA
from coursekit.lesson import Role
from coursekit.running import code
from coursekit.running.matching import Placed
from coursekit.running.runner import Result, Runner
from coursekit.running.stand_ins import AT_HOME
from coursekit.verdict import NOT_ATTEMPTED, SOLVED

from ..sandbox.parent import Sandbox

_HUNG, _MEMORY = "still running after", r"MemoryError|MB of memory"
_PROCESSES = "If it starts a process, raise c.Limits.processes"
INSTALL = "Install the version of Python or of the library that it needs"
# A name that only a newer Python or an older library has, where the error does not say so.
_OTHER_VERSIONS = (
    "fma|sumprod|isnormal|signbit|batched|binomialvariate|kde|kde_random|is_integer"
    "|trapz|cumtrapz|simps|binom_test|in1d|row_stack|math|product|cumproduct"
)
# Errors that say nothing of whether an answer is right, and what settles each.
_OURS = {
    "as a whole ran past": "Raise c.Limits.notebook_seconds",
    "calls took more than": "Raise c.Limits.exercise_seconds",
    r"more than \d+ threads|can't start new thread": "Raise c.Limits.threads",
    r"more than \d+ processes|\[Errno 1\]": _PROCESSES,
    "MB of files": "Raise c.Limits.folder_mb",
    "File too large": "Raise c.Limits.file_mb",
    "longer than the limit": "Raise c.Limits.cell_characters",
    "EOFError": "Nobody answers `input()` here. Put the value in its place",
    r"\b(FileNotFound|Permission|OS|URL|Connection|UnicodeDecode)Error|gaierror": (
        "The grader has only the hand-in's files, and no network. Put what it needs beside the "
        "notebook, mend any path to it"
    ),
    r"\bImportError|was removed in": INSTALL,
    rf"(module '[\w.]+'|'(int|Fraction)' object) has no attribute '({_OTHER_VERSIONS})'": INSTALL,
    r"f-string(: unmatched|: expecting '}'| expression part cannot)": INSTALL,  # before 3.12
}
_MAY_NEVER_END = re.compile(
    r"(?:itertools\.|(?<![\w.]))(count|cycle|repeat|iter)\("
    r"|sleep\(\d{3}|10 ?\*\* ?\d\d|1e\d\d|[\d_]{11}"
)
# What works only in the author's own kernel or on their machine, and leaves no telling error.
_EARLIER_OUTPUT = re.compile(r"_\d*|Out")
_SWALLOWED = re.compile(
    r"(?s)\btry:.{0,500}?\b(import |(input|open|urlopen|load\w*|read\w*)\().{0,500}?\bexcept\b"
)
_STARTS_PROCESSES = re.compile(r"multiprocessing|subprocess|joblib|\bfork\(")
_BINDS_UNSEEN = re.compile(r"import \*|%pylab|%run\b|%store -r|\bexec\(")
_FILLS = re.compile(r"\b(\w+)(?:\.(?:append|extend|update|add)\(|\[.{0,80}\] *\+?=)")
# A larger array would not fit in a student's machine either.
_LAPTOP_MB = 16_000


def lacking_modules(run: Runner, unavailable: tuple[str, ...]) -> str:
    """An answer may be right, for all we know, if it failed for want of a module."""
    # Colab's own module only mounts a drive or uploads a file.
    lacking = {name.partition(".")[0] for name in run.missing_modules} - {"google", *unavailable}
    # After a failed `import *`, an answer is not even seen to be there.
    starred = any(o.missing and o.line.endswith("import *") for o in run.outputs.values())
    if not (lacking and any(result.unresolved or starred for _, result in losing(run))):
        return ""
    return (
        f"{run.found.lesson.notebook} imports {', '.join(sorted(lacking))}, which the grader does "
        "not have. Install it or put it beside the hand-in, and grade again. To grade the work as "
        "it is, list it in c.Content.unavailable_modules."
    )


def has_pried(sandbox: Sandbox) -> bool:
    """Then it was refused on purpose. But a student may have a folder called exercises too."""
    reached = [flag.split(" ", 3)[-1] for flag in sandbox.flags if flag.startswith("tried to ")]
    course = sandbox.policy.hidden or ()
    return any(not AT_HOME.match(path) or path.startswith(course) for path in reached)


def in_the_way(run: Runner, name: str, result: Result, passed: bool) -> str:
    """What may have kept a right answer from working, if anything. It `passed` at home."""
    resting = _resting_on(run, result)
    for error, sources in _errors(run, result, resting):
        if remedy := _remedy(error, sources, result, passed):
            error = error.removesuffix(" Look for a loop that never ends.").rstrip(".")
            return f"{name} may be right, but did not run here: {error}. {remedy}, and grade again."
    if result.verdict.status == NOT_ATTEMPTED or result.passes_check:
        return ""
    text = "\n".join(cell.source for cell in resting)
    if "%store -r" in text or any(map(_EARLIER_OUTPUT.fullmatch, run.used_by(result.test))):
        return f"{name} may be right, but uses a value that only the student's own kernel had."
    if _SWALLOWED.search(text):
        return f"{name} may be right, but catches the error of something that may be lacking here."
    return ""


def skipped_code(run: Runner, result: Result) -> str:
    """What grading does not run, if that may define a name which the answer failed for want of."""
    if not result.unresolved:
        return ""
    resting = _resting_on(run, result)
    errors = [error for error, _ in _errors(run, result, resting)]
    lacking = set(re.findall(r"name '(\w+)' is not defined", " ".join(errors)))
    for part in (part for part in run.found.parts if part.role == Role.ILLUSTRATION):
        if names := lacking.intersection(code.read(part.text).defines):
            return f"the cell of a figure, which defines {min(names)}"
    return "%pylab" if lacking and any("%pylab" in cell.source for cell in resting) else ""


def stopped_by_limits(run: Runner) -> list[str]:
    """A note on the answers that were graded as they stood, so that no limit costs in silence."""
    has_errors = any(output.error for output in run.outputs.values())
    names = [
        name
        for name, result in losing(run)
        if result.errors or has_errors
        if any(
            re.search(f"{_HUNG}|{_MEMORY}", error)
            for error, _ in _errors(run, result, _resting_on(run, result))
        )
    ]
    note = f"In {run.found.lesson.notebook}, {', '.join(names)} ran out of time or memory."
    return [note] if names else []


def losing(run: Runner) -> Iterator[tuple[str, Result]]:
    for index, result in run.results.items():
        if result.verdict.status != SOLVED and run.found.parts[index].points:
            yield run.found.lesson.tests[index], result


def _resting_on(run: Runner, result: Result) -> list[Placed]:
    """An answer's own cell, and those of the student's that it needs."""
    used = run.used_by(result.test)
    lacks_a_name = result.unresolved or result.verdict.status == NOT_ATTEMPTED
    return [
        cell
        for cell in run.outputs
        if isinstance(cell, Placed)
        if cell is result.test.attempt
        or not used.isdisjoint({*code.read(cell.source).defines, *_FILLS.findall(cell.source)})
        or (lacks_a_name and _BINDS_UNSEEN.search(cell.source))
    ]


def _errors(run: Runner, result: Result, resting: list[Placed]) -> Iterator[tuple[str, list[str]]]:
    """Those of an answer and of the cells that it rests on, each with all the code concerned."""
    sources = [cell.source for cell in resting]
    own = [cell.source for cell in run.outputs if isinstance(cell, Placed)]
    yield from ((error, sources) for error in result.errors if resting)
    for cell in resting:
        for error in run.outputs[cell].errors or filter(None, [run.outputs[cell].error]):
            called = code.used_by(code.words(cell.source), own)
            yield error, sources + [s for s in own if not called.isdisjoint(code.read(s).defines)]


def _remedy(error: str, sources: list[str], result: Result, passed: bool) -> str:
    # Only a failure on an ordinary input counts: a large one is there to tell slow from quick.
    is_endless = any(_MAY_NEVER_END.search(s) or code.has_endless_loop(s) for s in sources)
    may_fit = result.verdict.share < RIGHT_IDEA and not is_endless
    if _HUNG in error:
        return "Raise c.Limits.exercise_seconds" if passed or may_fit else ""
    if re.search(_MEMORY, error):
        if size := re.search(r"an array of (\d+) MB", error):
            may_fit = result.verdict.share < RIGHT_IDEA and int(size[1]) < _LAPTOP_MB
        return "Raise c.Limits.memory_mb" if passed or may_fit else ""
    if any(map(_STARTS_PROCESSES.search, sources)) and re.match(r"\w+: \[Errno \d+\][^:]*$", error):
        return _PROCESSES  # no file is named: what failed is the lock that they would share
    return next((remedy for kind, remedy in _OURS.items() if re.search(kind, error)), "")
