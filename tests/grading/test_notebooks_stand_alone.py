"""A student's notebooks may share a process, and no result may show it."""

import contextlib
import os

import pytest

from bayes_course.sandbox.parent import Sandbox
from coursekit.running.executor import Children
from coursekit.running.requests import RunCell
from tests.classroom import BAYES, MARGINALS, code

SETUP = "import math, random\nimport matplotlib.pyplot as plt\nimport numpy as np\nfrom coursekit import data"
# What one notebook does, and an expression that would show it in the next.
TRACES = {
    "x = 1": "'x' in globals()",
    "sum = 1": "sum",
    "random.random(), np.random.normal()": "random.random(), np.random.normal()",
    "math.pi = 3": "math.pi",
    "def f():\n    del math.pi\nf()": "math.pi",
    "for math.pi in [3]: pass": "math.pi",
    "exec('math.p' + 'i = 3')": "math.pi",
    "setattr(math, 'pi', 3)": "math.pi",
    "math.__dict__['pi'] = 3": "math.pi",
    "np.seterr(all='raise')": "np.geterr()",
    "from numpy import *\nset_printoptions(2)": "np.array([1 / 3])",
    "plt.rcParams['font.size'] = 3": "plt.rcParams['font.size']",
    "import sys\nsys.setrecursionlimit(99)": "__import__('sys').getrecursionlimit()",
    "from decimal import *\nsetcontext(Context(2))": "__import__('decimal').getcontext().prec",
    "%env COLOUR=red": "__import__('os').environ.get('COLOUR')",
    "data.BERKELEY.flags.writeable = True": "data.BERKELEY.flags.writeable",
    "a = data.BERKELEY\na.setflags(write=1)\na += 1\na.setflags(write=0)": "data.BERKELEY.sum()",
    "data.TITANIC.setflags(write=1)\ndata.TITANIC.resize(32)\ndata.TITANIC.setflags(write=0)": "data.TITANIC.shape",
    "plt.ion()": "plt.isinteractive()",
    "np.savetxt('notes.txt', [1])": "__import__('os').listdir()",
    "open('helper.py', 'w').write('value = 2')": "open('helper.py').read()",
    "import helper\nhelper.seen.append(1)": "__import__('helper').seen",
}
FILES = {"helper.py": b"seen = []"}


def notebook(sandbox, source, files=FILES):
    sandbox.next_notebook(files)
    if not sandbox.running:
        sandbox.start()
    reply = sandbox.ask(RunCell(f"{SETUP}\n{source}"))
    return reply["shown"], reply["error"]


@pytest.fixture
def sandbox(released):
    with Sandbox(released.course.policy()) as sandbox:
        yield sandbox


@pytest.fixture
def starts(monkeypatch):
    started, start = [], Sandbox.start
    monkeypatch.setattr(Sandbox, "start", lambda self: started.append(start(self)))
    return started


@pytest.mark.parametrize("first", TRACES)
def test_nothing_carries_over_to_the_next_notebook(sandbox, first):
    alone = notebook(sandbox, TRACES[first])
    sandbox.stop()
    assert notebook(sandbox, first)[1] == ""
    assert notebook(sandbox, TRACES[first]) == alone


def test_each_notebook_has_the_files_that_lay_beside_it(sandbox):
    notebook(sandbox, "")
    assert notebook(sandbox, "open('helper.py').read()", {"helper.py": b"2"}) == ("'2'", "")


def test_a_process_that_has_kept_memory_is_not_used_again(sandbox, starts):
    notebook(sandbox, "In.append(np.ones(10**7))")  # IPython's own list outlives the notebook
    notebook(sandbox, "")
    assert len(starts) == 2


def test_a_process_serves_one_students_plain_notebooks(grader, released, starts):
    files = {f"{name}.ipynb": released.solved(name) for name in (MARGINALS, BAYES)}
    assert grader(files).scores == grader(files).scores
    assert len(starts) == 2


def test_a_slip_in_one_notebook_costs_nothing_in_another(grader, released):
    files = {f"{name}.ipynb": released.solved(name) for name in (MARGINALS, BAYES)}
    clean = grader(files).scores
    files[f"{MARGINALS}.ipynb"]["cells"].append(code("np.array = np.sum = [0.1, 0.9]"))
    assert grader(files).scores == clean


def test_with_no_fork_students_share_a_process_until_one_leaves_a_trace(released, monkeypatch):
    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def student(source, files):
        with Sandbox(released.course.policy(confined=False)) as sandbox:
            return *notebook(sandbox, source, files), sandbox._child.pid

    *_, first = student("x = 1", FILES)
    looks = "math.pi = 3; import os; 'x' in dir(), os.listdir()"
    assert student(looks, {"mine.txt": b""}) == ("(False, ['mine.txt'])", "", first)
    assert student("import sys; round(math.pi, 2)", {})[0] == "3.14"


def test_check_passes_on_only_a_clean_process_and_moves_it(tmp_path):
    def lesson(folder, source):
        with children.lend(folder) as child:
            if not child.running:
                child.start()
            return child.ask(RunCell(f"{SETUP}\n{source}"))["shown"], child._process.pid

    (tmp_path / "helper.py").write_text("value = 7")
    with contextlib.closing(Children()) as children:
        _, first = lesson(tmp_path.parent, "x = 1")
        assert lesson(tmp_path, "import helper; math.pi = 3; helper.value") == ("7", first)
        assert lesson(tmp_path, "round(math.pi, 2)")[0] == "3.14"
