"""A notebook that is marked as it was saved, such as a project. None of it is run."""

import contextlib
import html
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from coursekit.lesson import squeezed
from coursekit.running.executor import Executor
from coursekit.running.matching import Match, Placed
from coursekit.running.output import Output
from coursekit.running.reading import Cell, File, Sizes, Unreadable, printable, read_notebook
from coursekit.running.runner import Runner

from ..files import digest
from .decoding import text_of
from .graded_notebook import PICTURE_KINDS
from .unread import is_document

_NOT_RUN = "[This cell was saved without being run.]"
_NOT_SHOWN = "[This output cannot be shown here. It is in the notebook in submitted/.]"
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_ONLY_A_NAME = re.compile(r"<[\w.]+( object| at 0x\w+)+>")
_PRINTED_CHARACTERS, _FILE_CHARACTERS, _MOST_FILES = 50_000, 200_000, 10
_REFERENCE = "reference.ipynb"  # ours, though it has no label of a release
_TABLES = (".csv", ".tsv")


def saved_run(found: Match, executor: Executor, files: dict[str, bytes]) -> Runner:
    """As if it had been run, with the student's own `files` above it and other notebooks below."""
    # Code that stands where a written answer should is no part of it, or it would lose its plots.
    cells = [replace(p, answers=[]) if p.is_code else p for p in found.cells]
    notebooks = _other_notebooks(files, found)
    for name, own in notebooks.items():
        for cell in (Cell(False, f"**From the notebook `{name}`**"), *own):
            cells.append(Placed(cell, len(cells), None, True, cell.is_code))
    outputs = {p: _output(p.cell.outputs) for p in cells if p.is_code and p.changed}
    in_use = _in_use(files, cells)[:_MOST_FILES]
    above = {f"# The file {name}": _listing(files[name]) for name in in_use}
    if lines := _also_handed_in([n for n in files if n not in in_use], list(notebooks), cells):
        above = {"# Also handed in": Output(lines)} | above
    listed = {Placed(Cell(True, title), -1, None, True, True): o for title, o in above.items()}
    run = Runner(Match(found.lesson, [*listed, *cells]), executor)
    run.outputs.update((listed | outputs).items())
    return run


def work_in(run: Runner) -> list[str]:
    """A digest of all that a marker would see, or nothing if the notebook is untouched."""
    own = [(p.cell, run.outputs.get(p)) for p in run.found.cells if p.changed and p.index >= 0]
    if not any(cell.source.strip() for cell, _ in own):
        return []
    return [digest([repr((own, list(run.outputs.values())))])]


def without_outputs(run: Runner) -> list[str]:
    own = (p for p in run.found.cells if p in run.outputs and p.index >= 0 and p.source.strip())
    printed = {run.outputs[placed].printed for placed in own}
    note = f"{run.found.lesson.notebook} was saved without its outputs, so its marker sees none."
    return [note] if printed == {_NOT_RUN} else []


def _other_notebooks(files: dict[str, bytes], found: Match) -> dict[str, list[Cell]]:
    """By file, the cells that the project lacks. A lesson is no part of the project."""
    seen = {(part.squeezed, was_run) for part in found.parts for was_run in (False, True)}

    def keep_new(cells: list[Cell]) -> list[Cell]:
        new = [c for c in cells if (squeezed(c.source), bool(c.outputs)) not in seen]
        seen.update((squeezed(c.source), has) for c in new for has in (False, bool(c.outputs)))
        return [cell for cell in new if cell.source.strip()]

    keep_new([placed.cell for placed in found.cells])
    notebooks: dict[str, list[Cell]] = {}
    for name in sorted(n for n in files if n.lower().endswith(".ipynb") and n != _REFERENCE):
        with contextlib.suppress(Unreadable):
            other = read_notebook(File(name, files[name]), Sizes())
            is_a_lesson = other.release.get("notebook") not in (None, found.lesson.notebook)
            if not is_a_lesson and len(notebooks) < _MOST_FILES and (new := keep_new(other.cells)):
                notebooks[name] = new
    return notebooks


def _in_use(files: dict[str, bytes], cells: list[Placed]) -> list[str]:
    """What the code names, and then other tables. A picture is shown where a text cell shows it."""
    code = "\n".join(placed.source for placed in cells if placed.is_code and placed.changed)
    paths = [
        path
        for path in map(PurePosixPath, sorted(files))
        if path.suffix.lower() not in (*PICTURE_KINDS, ".ipynb")
    ]
    named = [p for p in paths if (p.stem if p.suffix == ".py" else p.name) in code]
    tables = [p for p in paths if p.suffix.lower() in _TABLES]
    return list(dict.fromkeys(map(str, named + tables)))


def _also_handed_in(unlisted: list[str], notebooks: list[str], cells: list[Placed]) -> str:
    """A marker has only the page, and must not take work that is elsewhere for work not done."""
    prose = "\n".join(placed.source for placed in cells if not placed.is_code)
    unseen = [
        str(path)
        for path in map(PurePosixPath, sorted(unlisted))
        if is_document(File(str(path), b"")) or path.suffix.lower() in (*_TABLES, ".py")
        if path.name != "README.md"
        if not (path.suffix.lower() in PICTURE_KINDS and f"{path.name})" in prose)
    ]
    lines = [f"{name}: its cells come last. Press v for the whole project." for name in notebooks]
    lines += [f"{name}: not shown. It is in submitted/." for name in unseen]
    return _cut("\n".join(lines), _PRINTED_CHARACTERS)


def _listing(content: bytes) -> Output:
    text = text_of(content)
    if "\0" in text[:_FILE_CHARACTERS]:
        return Output("[This file is not plain text. It is in submitted/.]")
    return Output(_cut(text, _FILE_CHARACTERS))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\n[The rest is in submitted/.]"


def _text(value: Any) -> str:
    return printable("".join(map(str, value)) if isinstance(value, list) else str(value or ""))


def _as_text(data: dict[str, Any]) -> str:
    """The plain form of a styled table, or of displayed Markdown, is only the name of its class."""
    plain = _text(data.get("text/plain"))
    if any(re.search("svg|json", kind) for kind in data):
        return _NOT_SHOWN
    if "text/plain" in data and not (len(data) > 1 and _ONLY_A_NAME.fullmatch(plain)):
        return plain
    typed = _text(data.get("text/markdown") or data.get("text/latex"))
    return typed or _without_tags(_text(data.get("text/html"))) or _NOT_SHOWN


def _without_tags(page: str) -> str:
    """A line for each row of a table, with bars between its entries."""
    body = re.sub(r"<(style|script)\b.*?(</\1>|$)", "", " ".join(page.split()))
    spaced = re.sub(r"</t[dh]>", " | ", body)
    lines = re.sub(r"</(?:tr|p|div|li|caption|h\d)>|<br ?/?>", "\n", spaced)
    text = html.unescape(re.sub(r"<[^<>]*>", "", lines))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _output(saved: Any) -> Output:
    """Only plain text and pictures. The file is the student's, so no shape is taken on trust."""
    if not isinstance(saved, list):
        return Output(_NOT_RUN)
    printed, plots = [], []
    for output in (output for output in saved if isinstance(output, dict)):
        data = output["data"] if isinstance(output.get("data"), dict) else {}
        if picture := next((data[kind] for kind in PICTURE_KINDS.values() if kind in data), None):
            plots.append("".join(_text(picture).split()))
        elif "ename" in output:
            printed.append(f"{_text(output['ename'])}: {_text(output.get('evalue'))}\n")
        elif _text(data.get("text/plain")) == "Output()":
            continue  # the widget that held a progress bar
        elif data:
            printed.append(f"{_as_text(data)}\n")
        else:
            printed.append(_text(output.get("text")))
    # A progress bar writes over its own line.
    lines = _COLOURS.sub("", "".join(printed)).split("\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    return Output(_cut(text, _PRINTED_CHARACTERS), plots=plots)
