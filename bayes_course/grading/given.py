"""The cells, modules and data that the course gives: who reads them, and whether they differ."""

import codecs
import re
from functools import lru_cache
from pathlib import PurePosixPath

from coursekit.lesson import Role
from coursekit.running import code
from coursekit.running.ordering import Run, Test
from coursekit.running.reading import File
from coursekit.running.runner import Runner

from ..files import digest
from .decoding import text_of


def code_behind(names: list[str], sources: list[str]) -> str:
    """The statements that give these names their values, also by way of other names."""
    used = code.used_by(names, sources) | {"*"}
    bindings = (pair for source in sources for pair in code.bindings(source).items())
    return "\n".join(line for name, lines in bindings if name in used for line in lines)


def files_named(text: str, files: dict[str, bytes]) -> list[str]:
    """Those that a text names, itself or through the modules that it names."""
    found, texts = [], [text]
    for each in texts:  # the list grows
        for name in sorted(files):
            if name not in found and is_named(PurePosixPath(name), each):
                found.append(name)
                texts += [text_of(files[name])] if name.endswith(".py") else []
    return sorted(found)


def is_named(path: PurePosixPath, text: str) -> bool:
    """As `sun.csv`, or with all of its folder, as `data/*` or `data/{name}.csv`."""
    if path.suffix == ".py":
        module = path.parent.name if path.stem == "__init__" else path.stem
        return bool(re.search(rf"\b{re.escape(module)}\b", text))
    folders = (f"{folder.name}/{any_}" for folder in path.parents[:-1] for any_ in "*{")
    return any(re.search(rf"(?<![\w-]){re.escape(each)}", text) for each in (path.name, *folders))


def digests_of_named(text: str, files: dict[str, bytes]) -> list[str]:
    return [_essence(name, files[name]) for name in files_named(text, files)]


@lru_cache(maxsize=64)
def _essence(name: str, content: bytes) -> str:
    """A digest that stays the same when an editor only saves the file, or comment lines change."""
    lines = content.removeprefix(codecs.BOM_UTF8).rstrip().splitlines()
    if name.endswith(".py"):
        lines = [line.rstrip() for line in lines if line.strip()[:1] not in (b"", b"#")]
    return digest([b"\n".join(lines)])


def changed_files(handed_in: list[File], ours: dict[str, bytes]) -> dict[str, bytes]:
    """By the name of one of `ours`, the student's latest version, if it differs."""
    found = {}
    for name, content in ours.items():
        ending = f"/{PurePosixPath(name).name}"  # an LMS may have dropped the folders
        copies = [file for file in handed_in if f"/{file.path}".endswith(ending)]
        latest = min((file.rank for file in copies), default=0)
        for file in copies:
            is_other = file.rank == latest and file.content not in ours.values()
            if is_other and _essence(name, file.content) != _essence(name, content):
                found[name] = file.content
    return found


def put_back(run: Runner, test: Test, ours: dict[str, bytes], theirs: dict[str, bytes]) -> str:
    """What an answer uses that the student had changed, and that ran as the course gives it."""
    parts = run.found.parts
    edited = [
        (parts[placed.part].text, placed.source)
        for placed in run.found.cells
        if placed.changed and placed.part is not None and parts[placed.part].role == Role.GIVEN
    ]
    if not (edited or theirs):
        return ""
    used = run.used_by(test)
    if names := {name for pair in edited for name in _overruled(*pair)} & used:
        return f"`{min(names)}` from a given cell"
    sources = [step.source for step in run.taken if isinstance(step, Run)]
    text = code_behind(list(used), sources)
    read = files_named(text, ours)
    for name in (name for name in read if name in theirs):
        if not name.endswith(".py"):
            return name
        modules = [text_of(ours[each]) for each in read if each.endswith(".py")]
        called = code.used_by(code.words(text), modules)
        if _overruled(text_of(ours[name]), text_of(theirs[name])) & called:
            return name
    return ""


def _overruled(ours: str, theirs: str) -> set[str]:
    """What the student only added is kept. But a name that both versions bind ends up as ours."""
    given, own = code.bindings(ours), code.bindings(theirs)
    return {name for name in given.keys() & own.keys() if given[name] != own[name]}
