"""The interpreter gives what Python gives, and stops by the work done."""

import pytest

from coursekit.diagnosis.code import read
from coursekit.diagnosis.interpreter import Surroundings
from coursekit.diagnosis.replay import replay
from coursekit.values import plain
from tests.kit.trying import defined


def replayed(source, **options):
    surroundings = Surroundings(defined(""), [source])
    return replay(read(source, "x"), surroundings, **options)


@pytest.mark.parametrize(
    "source",
    [
        "x = [1 < 2 < 2, 0 or [] or 3, 1 and 0, -2 ** 2, 7 // 2, 3 not in (1, 2), not None]",
        "x = [(a, b) for a in range(4) if a for b in range(a) if b % 2]",
        "a = 5\nb = [a for a in 'xy']\nx = a",
        "x = {k: v for k, v in zip('ab', (1, 2))}['b'] + len({1, 1, 2})",
        "def g(a, b=2):\n    return a - b\nx = [g(1), g(b=1, a=7), g(*[3, 4])]",
        "def g():\n    n = 0\n    def h():\n        nonlocal n\n        n += 1\n    h()\n    h()\n    return n\nx = g()",
        "n = 1\ndef g():\n    global n\n    n = 4\ng()\nx = n",
        "x = 0\nfor i in range(9):\n    if i == 2:\n        continue\n    if i == 5:\n        break\n    x += i\nelse:\n    x = -1",
        "x = 1\nwhile x < 50:\n    x *= 3\nelse:\n    x += 1",
        "try:\n    x = 1 / 0\nexcept KeyError:\n    x = 1\nexcept ZeroDivisionError:\n    x = 2\nfinally:\n    x += 10",
        "a = np.arange(6.).reshape(2, 3)\nb = a\nb /= 2\na[0, 1:] += 1\nx = a.T @ a",
        "from scipy.stats import binom\nimport scipy.special as s\nx = binom(5, .3).pmf(2) * s.beta(2, 3)",
        "from scipy import integrate\nx, _ = integrate.quad(lambda t: t ** 2, 0, 1)",
        "with np.errstate(divide='ignore'):\n    x = np.log([0., 1.])",
        "x = sorted([3, 1, 2], key=lambda v: -v)[::2] + [y := 4, y]",
        "x = np.random.default_rng(3).beta(2, 5, size=3)",
    ],
)
@pytest.mark.filterwarnings("ignore:divide")
def test_a_replay_gives_what_python_gives(source):
    assert plain(replayed(source).value) == plain(defined(source)["x"])


@pytest.mark.parametrize(
    "source",
    ["x = y", "def g():\n    t += 1\nx = g()", "x = (lambda a: a)(1, 2)", "x, y = 1, 2, 3"],
)
def test_a_replay_fails_as_python_fails(source):
    with pytest.raises(type(replayed(source).error)):
        defined(source)


@pytest.mark.parametrize(
    "step",
    [
        "9 ** 9 ** 9",
        "[0] * 10 ** 9",
        "np.ones((10 ** 5, 10 ** 5))",
        "np.eye(10 ** 5)",
        "np.ones(10 ** 5)[:, None] < np.ones(10 ** 5)",
        "np.random.default_rng().random(size=(10 ** 5, 10 ** 5))",
        "math.factorial(10 ** 6)",
        "sum(range(10 ** 12))",
        "0\nimport itertools\nx = list(itertools.product(range(10), repeat=30))",
        "3\nwhile True:\n    x *= x",
        "[1]\nwhile True:\n    x += x",
        "0\nwhile True:\n    try:\n        x += 1\n    except:\n        pass",
    ],
)
def test_edited_code_runs_out_of_work_before_it_runs_out_of_time_or_memory(step):
    assert replayed(f"x = {step}", guarded=True).ran_out


def test_a_list_that_holds_itself_is_no_quantity():
    run = replayed("x = []\nx.append(x)\nx.append(x)")
    assert [run.quantities_of(node) for node in run.seen] == [[] for _ in run.seen]


def test_a_sum_too_deep_to_read_is_passed_over():
    assert read("x = " + " + ".join(["1"] * 1500), "x") is None
