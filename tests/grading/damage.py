"""The ordinary things that happen to a notebook, none of which should change its score."""

import codecs
import copy
import io
import json
import zipfile

from bayes_course import cells
from tests.classroom import code, markdown


def _pick(notebook, rng, wanted):
    places = [i for i, cell in enumerate(notebook["cells"]) if wanted(cell)]
    return rng.choice(places) if places else None


def is_answer(cell):
    return cell["cell_type"] == "code" and cells.marks(cell).get("solution")


def is_test(cell):
    return cells.grade_id(cell).startswith("test_")


def is_function(cell):
    return is_answer(cell) and "\n    return" in cells.text(cell)


def on_a_cell(wanted):
    def decorate(change):
        def damage(notebook, rng):
            if (index := _pick(notebook, rng, wanted)) is not None:
                change(notebook["cells"], index, rng)

        damage.__name__ = change.__name__
        return damage

    return decorate


@on_a_cell(is_answer)
def duplicate_an_answer(all_cells, index, rng):
    all_cells.insert(index + 1, copy.deepcopy(all_cells[index]))


@on_a_cell(is_test)
def duplicate_a_test(all_cells, index, rng):
    all_cells.insert(index + 1, copy.deepcopy(all_cells[index]))


@on_a_cell(is_test)
def delete_a_test(all_cells, index, rng):
    del all_cells[index]


@on_a_cell(is_test)
def edit_a_test(all_cells, index, rng):
    all_cells[index]["source"] = "print('skipped')"


@on_a_cell(is_test)
def move_a_test_up(all_cells, index, rng):
    all_cells.insert(rng.randrange(max(index - 1, 1)), all_cells.pop(index))


@on_a_cell(lambda cell: cells.grade_id(cell).startswith(("setup", "given")))
def delete_a_given_cell(all_cells, index, rng):
    del all_cells[index]


@on_a_cell(is_answer)
def answer_in_a_new_cell(all_cells, index, rng):
    name, answer = cells.grade_id(all_cells[index]), cells.text(all_cells[index])
    blank = (
        f"def {name}():\n    raise NotImplementedError()" if "def " in answer else f"{name} = ..."
    )
    all_cells[index]["source"] = blank
    all_cells.insert(index + rng.randrange(2), code(answer))


@on_a_cell(cells.is_written)
def written_answer_in_a_new_cell(all_cells, index, rng):
    all_cells.insert(index + 1, markdown(cells.text(all_cells[index])))
    all_cells[index]["source"] = "YOUR ANSWER HERE"


@on_a_cell(is_answer)
def answer_turned_to_markdown(all_cells, index, rng):
    all_cells[index]["cell_type"] = "markdown"


def _use(cell, line):
    cell["source"] = cells.text(cell).replace("\n    return", f"\n    {line}\n    return", 1)


@on_a_cell(is_function)
def helper_in_an_extra_cell(all_cells, index, rng):
    _use(all_cells[index], "my_helper()")
    helper = "import statistics\nSOME = [1, 2]\ndef my_helper():\n    return statistics.mean(SOME)"
    all_cells.insert(rng.randrange(len(all_cells) + 1), code(helper))


@on_a_cell(is_function)
def import_in_a_locked_cell(all_cells, index, rng):
    for setup in (cell for cell in all_cells if cells.grade_id(cell) == "setup"):
        _use(all_cells[index], "cmath.sqrt(2)")
        setup["source"] = f"import cmath\n{cells.text(setup)}"


@on_a_cell(is_function)
def warn_and_print(all_cells, index, rng):
    _use(all_cells[index], "print(np.log(0), file=__import__('sys').stderr); print('here')")


@on_a_cell(is_answer)
def colab_lines_in_an_answer(all_cells, index, rng):
    lines = "!pip install numpy\nfrom google.colab import drive\ndrive.mount('/content')\n"
    all_cells[index]["source"] = lines + cells.text(all_cells[index])


def commands_in_cells_of_their_own(notebook, rng):
    commands = [
        "input()",
        "%pip install seaborn",
        "!ls",
        "%matplotlib inline",
        "import google.colab",
    ]
    for command in commands:
        notebook["cells"].insert(rng.randrange(len(notebook["cells"])), code(command))


def scratch_cell_reuses_a_name(notebook, rng):
    scratch = "marginal = 3\ndef sum_out(a):\n    return 0\nbayes_rule = None"
    notebook["cells"].append(code(scratch))


def strip_labels(notebook, rng):
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        if rng.random() < 0.8:
            cell.pop("id", None)


def delete_the_prose(notebook, rng):
    prose = [c for c in notebook["cells"] if c["cell_type"] == "markdown" and not c["metadata"]]
    notebook["cells"] = [c for c in notebook["cells"] if c not in prose or "id" not in c]


def other_kernel_and_version(notebook, rng):
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-py"}
    notebook["nbformat_minor"] = 0


def colab_widgets(notebook, rng):
    notebook["metadata"]["widgets"] = {"application/vnd.jupyter.widget-state+json": {"a1": {}}}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def rename(files, rng):
    forms = ["{0} (1).ipynb", "Copy of {0}.ipynb", "my homework {1}.ipynb", "{0}.ipynb.json"]
    return {
        rng.choice(forms).format(name[:-6], n): content
        for n, (name, content) in enumerate(files.items())
    }


def swap_names(files, rng):
    return dict(zip(reversed(files), files.values(), strict=True))


def byte_order_mark(files, rng):
    return {name: codecs.BOM_UTF8 + content for name, content in files.items()}


def into_a_folder(files, rng):
    return {f"week 1/{name}": content for name, content in files.items()}


def into_a_zip(files, rng):
    return {"work.ZIP": zipped(files | {"__MACOSX/._a.ipynb": b"\0"})}


TO_CELLS = [
    delete_a_given_cell,
    helper_in_an_extra_cell,
    import_in_a_locked_cell,
    warn_and_print,
    colab_lines_in_an_answer,
    answer_in_a_new_cell,
    written_answer_in_a_new_cell,
    answer_turned_to_markdown,
    duplicate_an_answer,
    duplicate_a_test,
    delete_a_test,
    edit_a_test,
    move_a_test_up,
    commands_in_cells_of_their_own,
    scratch_cell_reuses_a_name,
    delete_the_prose,
    strip_labels,
    other_kernel_and_version,
    colab_widgets,
]
TO_FILES = [swap_names, rename, byte_order_mark, into_a_folder, into_a_zip]
ALL = TO_CELLS + TO_FILES


def damaged(notebooks, damages, rng):
    """Files of the notebooks, with the damages done in the order of ALL."""
    notebooks = copy.deepcopy(notebooks)
    for damage in (d for d in TO_CELLS if d in damages):
        for notebook in notebooks.values():
            damage(notebook, rng)
    files = {name: json.dumps(notebook).encode() for name, notebook in notebooks.items()}
    for damage in (d for d in TO_FILES if d in damages):
        files = damage(files, rng)
    return files
