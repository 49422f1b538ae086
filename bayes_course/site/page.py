"""One lesson's page, as a notebook for Sphinx to draw."""

import re
from collections.abc import Container, Iterator
from itertools import zip_longest
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.value_check import ValueCheck

from .. import cells
from ..pages.markup import with_maths
from .material import Notebook
from .outputs import results
from .prose import prose

_DESCRIPTION = re.compile(
    r"\s*<details><summary>Description of the figure[^<]*</summary>(.*?)</details>", re.DOTALL
)
_WRAPPED_STEP = re.compile(r"# Step: .*(?:\n *#  .*)+")
_BLANK = (
    "This page shows the notebook as it runs before any exercise is solved, so the results that "
    "need your answers are missing."
)
_SOLVED = (
    "Each exercise's answer is behind a click. Where the text speaks of your functions, the "
    "results come from those answers."
)


def page(notebook: Notebook, pages: Container[str], has_download: bool) -> NotebookNode:
    """Of a notebook that has been run."""
    made: list[NotebookNode] = []
    every = notebook.content.cells
    for cell, following in zip_longest(every, every[1:]):
        if not notebook.shows(cell):
            continue
        shown = results(cell.get("outputs", []), _alt_text(cell, following), notebook.page)
        if cells.is_answer(cell):
            made += _exercise(notebook, cell, shown, pages)
        elif cell.cell_type == "markdown":
            made.append(new_markdown_cell(prose(cell.source, cell, notebook, pages)))
        elif cell.cell_type == "code":
            made += [*_code(cell), *shown]
    _put_title(made, notebook, has_download)
    return new_notebook(cells=made, metadata={"language_info": {"name": "ipython3"}})


def _put_title(made: list[NotebookNode], notebook: Notebook, has_download: bool) -> None:
    notice = []
    if any(map(cells.is_answer, notebook.content.cells)):
        notice.append(_SOLVED if notebook.worked else _BLANK)
    if has_download:
        address = f"../downloads/{quote(notebook.assignment)}.zip"
        notice.append(f'To do the work yourself, <a href="{address}">download the notebooks</a>.')
    for cell in made:
        if cell.cell_type == "markdown" and cell.source.startswith("# "):
            cell.source = cell.source.partition("\n")[2]
            break
    below = f'<p class="notice">{" ".join(notice)}</p>' if notice else ""
    made.insert(0, new_markdown_cell(f"# {notebook.title}\n\n{below}"))


def _exercise(
    notebook: Notebook, cell: NotebookNode, shown: list[NotebookNode], pages: Container[str]
) -> Iterator[NotebookNode]:
    name = cells.grade_id(cell)
    check, worked = notebook.checks.get(name), notebook.worked.get(name)
    if cell.cell_type != "code":
        if worked:
            yield from _folded("Answer", new_markdown_cell(prose(worked, cell, notebook, pages)))
        else:
            yield new_markdown_cell('<p class="aside">Your answer goes here, in the notebook.</p>')
        return
    if not (worked and isinstance(check, ValueCheck)):  # that blank only says where to type
        yield new_code_cell(cell.source, metadata={"tags": ["your-turn"]})
    if hints := check.hints if check else []:
        opened = (
            f'<details class="hint"><summary>Hint {number} of {len(hints)}</summary>'
            f"<p>{_sentences(hint)}</p>"
            for number, hint in enumerate(hints, 1)
        )
        yield new_markdown_cell("".join(opened) + "</details>" * len(hints))
    if worked:
        why = new_markdown_cell(f"<p>{_sentences(notebook.reasons.get(name, ''))}</p>")
        code = new_code_cell(_WRAPPED_STEP.sub(_on_one_line, worked))
        yield from _folded("Answer", code, *shown, why)
    else:
        yield from shown


def _on_one_line(comment: re.Match[str]) -> str:
    """The page wraps it to its own width."""
    return re.sub(r"\n *# +", " ", comment[0])


def _code(cell: NotebookNode) -> list[NotebookNode]:
    code = new_code_cell(cell.source)
    if "from coursekit import" in cell.source:
        return _folded("Imports", code, style="code")
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        return _folded(_sentences(f"Code: {_comment(cell)}".removesuffix(": ")), code, style="code")
    return [code] if cell.source.strip() else []


def _alt_text(cell: NotebookNode, following: NotebookNode | None) -> str:
    if following and (description := _DESCRIPTION.match(following.source)):
        return " ".join(description[1].split())
    return _comment(cell) or "A plot"


def _comment(cell: NotebookNode) -> str:
    """The first line, which is all that Jupyter shows of folded code, without its label."""
    found = re.match(r"# (?:\w+: )?(.+)", cell.source)
    return found[1] if found else ""


def _sentences(text: str) -> str:
    return with_maths(" ".join(text.split()))


def _folded(summary: str, *inside: NotebookNode, style: str = "answer") -> list[NotebookNode]:
    opening = new_markdown_cell(f'<details class="{style}"><summary>{summary}</summary>')
    return [opening, *inside, new_markdown_cell("</details>")]
