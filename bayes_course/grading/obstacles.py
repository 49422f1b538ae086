"""Telling an answer that is wrong from one that only this machine has kept from working."""

import re
from collections.abc import Iterator

from coursekit.running import code
from coursekit.running.matching import Placed
from coursekit.running.output import Output
from coursekit.running.runner import Result, Runner
from coursekit.running.stand_ins import AT_HOME
from coursekit.verdict import NOT_ATTEMPTED, SOLVED

from ..sandbox.parent import Sandbox
from .doubts import shows_a_pass
from .holding import OR_AS_IT_IS

_HUNG, _MEMORY = "still running after", r"MemoryError|MB of memory"
_PROCESSES = "If it starts a process, raise c.Limits.processes"
_LIBRARY = "Install the version of Python or of the library that it needs"
# Errors that say nothing of whether an answer is right, and what settles each.
_OURS = {
    "as a whole ran past": "Raise c.Limits.notebook_seconds",
    "calls took more than": "Raise c.Limits.exercise_seconds",
    r"more than \d+ threads|can't start new thread": "Raise c.Limits.threads",
    r"more than \d+ processes|\[Errno 1\]": _PROCESSES,
    "MB of files": "Raise c.Limits.folder_mb",
    "File too large": "Raise c.Limits.file_mb",
    r"\b(FileNotFound|Permission|OS|URL|Connection|UnicodeDecode)Error|gaierror": (
        "The grader has only the hand-in's files, and no network. Put what it needs beside the "
        "notebook, mend any path to it"
    ),
    # The names are those that NumPy has dropped with no word in the error.
    r"\bImportError|was removed in|'numpy' has no attribute '(trapz|in1d|math|(cum)?product)'": (
        _LIBRARY
    ),
}
# Errors that a wrong answer has too. They count if the saved notebook shows that `check` passed.
_IF_IT_PASSED = {
    _HUNG: "Raise c.Limits.exercise_seconds",
    _MEMORY: "Raise c.Limits.memory_mb",
    "longer than the limit": "Raise c.Limits.cell_characters",
    "AttributeError: module|unexpected keyword|SyntaxError|crashed Python": _LIBRARY,
}
_MAY_NEVER_END = re.compile(
    r"\bwhile\b.{0,200}:|\b(count|cycle|repeat|iter)\b|sleep\(\d{3}|10 ?\*\* ?\d\d|1e\d\d|[\d_]{11}"
)
_STARTS_PROCESSES = re.compile(r"multiprocessing|subprocess|joblib|\bfork\(")
_BINDS_UNSEEN = re.compile(r"import \*|%run\b|\bexec\(")
_FILLS = re.compile(r"\b(\w+)(?:\.(?:append|extend|update|add)\(|\[.{0,80}\] *\+?=)")
# An array of such a size passes our limit, and fits in a laptop.
_LAPTOP_MB = range(100, 8_000)


class Obstacle(Exception):
    """The message says what was in the way, and how to settle it.

    It is `provisional` if settling it changes neither the hand-in nor a setting.
    """

    def __init__(self, message: str, provisional: bool) -> None:
        super().__init__(message)
        self.provisional = provisional


def require_modules(run: Runner, unavailable: tuple[str, ...]) -> None:
    """An answer may be right, for all we know, if it failed for want of a module."""
    # Colab's own module only mounts a drive or uploads a file.
    lacking = {name.partition(".")[0] for name in run.missing_modules} - {"google", *unavailable}
    if not lacking:
        return
    # After a failed `import *`, an answer is not even seen to be there.
    starred = any(o.missing and o.line.endswith("import *") for o in run.outputs.values())
    if any(result.unresolved or starred for _, result in _losing(run)):
        raise Obstacle(
            f"{run.found.lesson.notebook} imports {', '.join(sorted(lacking))}, which the grader "
            "does not have. Install it or put it beside the hand-in, and grade again. To grade the "
            "work as it is, list it in c.Content.unavailable_modules.",
            provisional=True,
        )


def has_pried(sandbox: Sandbox) -> bool:
    """Then it was refused on purpose. But a student may have a folder called exercises too."""
    reached = [flag.split(" ", 3)[-1] for flag in sandbox.flags if flag.startswith("tried to ")]
    course = sandbox.policy.hidden or ()
    return any(not AT_HOME.match(path) or path.startswith(course) for path in reached)


def require_a_fair_run(run: Runner, saved: bytes) -> None:
    for name, result in _losing(run):
        for error, sources in _errors(run, result):
            if remedy := _remedy(error, sources, result, shows_a_pass(saved, name)):
                raise Obstacle(
                    f"In {run.found.lesson.notebook}, {name} may be right, but did not run here: "
                    f"{error.removesuffix(' Look for a loop that never ends.').rstrip('.')}. "
                    f"{remedy}, and grade again. {OR_AS_IT_IS}",
                    provisional=remedy == _LIBRARY,
                )


def stopped_by_limits(run: Runner) -> list[str]:
    """A note on the answers that were graded as they stood, so that no limit costs in silence."""
    names = [
        name
        for name, result in _losing(run)
        if any(re.search(f"{_HUNG}|{_MEMORY}", error) for error, _ in _errors(run, result))
    ]
    note = f"In {run.found.lesson.notebook}, {', '.join(names)} ran out of time or memory."
    return [note] if names else []


def _losing(run: Runner) -> Iterator[tuple[str, Result]]:
    for index, result in run.results.items():
        if result.verdict.status != SOLVED and run.found.parts[index].points:
            yield run.found.lesson.tests[index], result


def _errors(run: Runner, result: Result) -> Iterator[tuple[str, str]]:
    """Those of an answer and of the cells that it rests on, each with all the code concerned."""
    attempt = result.test.attempt
    own = {cell: output for cell, output in run.outputs.items() if isinstance(cell, Placed)}
    if not (result.errors or any(output.error for output in own.values())):
        return
    used = run.used_by(result.test)
    lacks_a_name = result.unresolved or result.verdict.status == NOT_ATTEMPTED
    resting: dict[Placed, Output] = {
        cell: output
        for cell, output in own.items()
        if cell is attempt
        or not used.isdisjoint({*code.read(cell.source).defines, *_FILLS.findall(cell.source)})
        or (lacks_a_name and _BINDS_UNSEEN.search(cell.source))
    }
    sources = "\n".join(cell.source for cell in resting)
    yield from ((error, sources) for error in result.errors if resting)
    for cell, output in resting.items():
        for error in output.errors or filter(None, [output.error]):
            called = code.used_by(code.words(cell.source), [each.source for each in own])
            more = (c.source for c in own if not called.isdisjoint(code.read(c.source).defines))
            yield error, "\n".join([sources, *more])


def _remedy(error: str, sources: str, result: Result, passed: bool) -> str:
    if _STARTS_PROCESSES.search(sources) and re.match(r"\w+: \[Errno \d+\][^:]*$", error):
        return _PROCESSES  # no file is named: what failed is the lock that they would share
    # Only a hang on an ordinary input counts: a large one is there to tell slow from quick.
    must_end = _HUNG in error and result.verdict.share == 0 and not _MAY_NEVER_END.search(sources)
    size = re.search(r"an array of (\d+) MB", error)
    would_fit = size and int(size[1]) in _LAPTOP_MB and result.verdict.share == 0
    remedies = _OURS | _IF_IT_PASSED if passed or must_end or would_fit else _OURS
    return next((remedy for kind, remedy in remedies.items() if re.search(kind, error)), "")
