"""Running each lesson, blank or solved, in a copy of the students' folder."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from coursekit import store
from coursekit.value_check import ValueCheck

from .. import cells
from ..errors import CourseError
from ..files import digest, write_all, write_whole
from . import frames
from .material import Notebook

CELL_SECONDS = 300
MAY_RAISE = "raises-exception"
# In the metadata of a slider's cell: for each parameter, the stops to draw.
STOPS = "site_stops"
_MOST_KERNELS = 8

Outputs = list[dict[str, Any]]

# A kernel puts PYTHONPATH before its own folder, and a coursekit there would have no checks.
_PRELUDE = f"""\
%config InlineBackend.figure_formats = ["retina"]
import {frames.__name__} as _frames
__import__("sys").path.insert(0, "")
if __import__("os").path.isdir("coursekit"):
    __import__("coursekit.plots").plots.slider = _frames.slider
"""


def run_all(notebooks: list[Notebook], cache: Path, tell: Callable[[str], None]) -> None:
    """Give every code cell its outputs. A notebook that has not changed gets the cache's."""
    write_whole(cache / ".gitignore", "# Outputs of the worked solutions\n*\n")
    changed = []
    for notebook in notebooks:
        try:
            kept = json.loads((cache / f"{notebook.page}.json").read_bytes())
            _fill_in(notebook, kept[_fingerprint(notebook)])
        except (OSError, ValueError, LookupError, TypeError):
            changed.append(notebook)
    tell(f"Running {len(changed)} of {len(notebooks)} notebooks.")

    def run(notebook: Notebook) -> None:
        outputs = _run(notebook)
        write_whole(cache / f"{notebook.page}.json", json.dumps({_fingerprint(notebook): outputs}))
        _fill_in(notebook, outputs)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS)) as pool:
        list(pool.map(run, changed))


def _fill_in(notebook: Notebook, outputs: list[Outputs]) -> None:
    for cell, own in zip(notebook.code_cells, outputs, strict=True):
        cell.outputs = own


def errors(notebook: Notebook) -> Iterator[str]:
    """Those on a blank notebook's page, apart from its exercises' and any that are meant."""
    for cell in notebook.code_cells:
        is_meant = MAY_RAISE in cell.metadata.get("tags", ())
        if not is_meant and not cells.is_answer(cell) and cells.points(cell) is None:
            yield from (each["ename"] for each in cell.outputs if each["output_type"] == "error")


def _code(notebook: Notebook, cell: nbformat.NotebookNode) -> str:
    """What is run for a cell. If it is solved, `check` would only repeat the release's proof."""
    name, marks = cells.grade_id(cell), cells.marks(cell)
    if name in notebook.worked:
        check = notebook.checks.get(name)
        if isinstance(check, ValueCheck) and not check.options:
            return (
                f'{notebook.worked[name]}\nprint(f"{name} = {{float({name}):.{check.decimals}f}}")'
            )
        return notebook.worked[name]
    if notebook.worked and marks.get("grade") and name.removeprefix("test_") in notebook.checks:
        return ""
    return str(cell.source)


def _to_run(notebook: Notebook) -> list[nbformat.NotebookNode]:
    """Two cells for each of the lesson's: the first tells its sliders where to stop."""
    made = []
    for cell in notebook.code_cells:
        code = _code(notebook, cell)
        stops = f"_frames.chosen = {cell.metadata.get(STOPS, {})!r}" if code else ""
        tags = [MAY_RAISE] if MAY_RAISE in cell.metadata.get("tags", ()) else []
        made += [new_code_cell(stops), new_code_cell(code, metadata={"tags": tags})]
    return made


def _fingerprint(notebook: Notebook) -> str:
    """Of all that its outputs depend on, which its prose and the other lessons are not."""
    beside = [
        part
        for name, content in sorted(notebook.files.items())
        if not name.endswith(".ipynb") and not name.startswith("coursekit/checks/")
        for part in (name, content)
    ]
    code = [f"{cell.metadata}{cell.source}" for cell in _to_run(notebook)]
    ours = [Path(__file__).read_bytes(), Path(frames.__file__).read_bytes()]
    return digest([*ours, str(bool(notebook.worked)), *code, store.dumps(notebook.checks), *beside])


def _run(notebook: Notebook) -> list[Outputs]:
    """The outputs of each code cell. In a blank notebook an error is an output like any other."""
    made = _to_run(notebook)
    if not any(cell.source for cell in made):
        return [[] for _ in notebook.code_cells]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "lesson")
        write_all(folder, notebook.files)
        whole, kernel = new_notebook(cells=[new_code_cell(_PRELUDE), *made]), _kernel(Path(scratch))
        client = NotebookClient(whole, kernel, timeout=CELL_SECONDS)
        client.allow_errors = not notebook.worked
        environment = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"}
        try:
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}".partition("\n")[0]
            remedy = f"Mend it, or tag it `{MAY_RAISE}` if it is meant to fail."
            raise _failure(notebook, client, cause, remedy) from None
        except (CellTimeoutError, DeadKernelError):
            cause = f"a cell crashed or took over {CELL_SECONDS} s"
            raise _failure(notebook, client, cause, "Mend it, or give it less to do.") from None
    return [cell.outputs for cell in whole.cells[2::2]]


def _failure(notebook: Notebook, client: NotebookClient, cause: str, remedy: str) -> CourseError:
    """It quotes the cell as students have it, since a build's log may be public."""
    ran = client.nb.cells[2::2]
    last = max((i for i, cell in enumerate(ran) if "execution" in cell.metadata), default=0)
    start = notebook.code_cells[last].source.strip().partition("\n")[0][:60]
    return CourseError(
        f"{notebook.page}.ipynb does not run: {cause}, in code cell {last + 1} (`{start}`). "
        f"{remedy} If the assignment is released, release it again."
    )


def _kernel(scratch: Path) -> AsyncKernelManager:
    """This very Python. Kernels that start together could pick the same port, so they use files."""
    sockets = {"transport": "ipc", "ip": str(scratch / "kernel")} if os.name == "posix" else {}
    return AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **sockets)
