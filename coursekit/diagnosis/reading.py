"""What can be seen by reading the learner's code, given that it is wrong."""

import ast

import numpy as np

from ..calls import BLANK, STOPPED
from .code import Code, called, names_in
from .describing import is_number
from .finding import Finding
from .repair import Study
from .trial import Trial


def caret(study: Study, code: Code) -> Finding | None:
    for node in code.operations(ast.BitXor):
        if not all(_is_boolean(study.run.held.get(side)) for side in (node.left, node.right)):
            advice = "In Python `^` is not a power: it compares bits. A power is written `**`."
            place = code.between(node.left, node.right)
            return code.point(place, "wrote a caret for a power", advice)
    return None


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or getattr(value, "dtype", None) == np.bool_


def stub_left_in(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Raise):
        if trial.failure.outcome.error == BLANK and BLANK in code.of(node):
            advice = "This line is still reached. Delete it, and `return` your result."
            return code.point(node, "left the placeholder in", advice)
    return None


def nothing_returned(trial: Trial, code: Code) -> Finding | None:
    outcome = trial.failure.outcome
    if outcome.error or outcome.value is not None or not isinstance(code.function, ast.FunctionDef):
        return None
    for call in code.all(ast.Call):
        is_used = not isinstance(code.parent[call], ast.Expr)
        if is_used and trial.values.get(call, 0) is None:
            advice = f"`{called(call)}` does its work and gives back None, which you then pass on."
            return code.point(call, "used None as a value", advice)
    if code.all(ast.Return):
        return None
    if prints := [call for call in code.all(ast.Call) if called(call) == "print"]:
        advice = "You printed the result. `print` only shows a value; `return` hands it back."
        return code.point(prints[-1], "printed in place of returning", advice)
    advice = "The function ends here with no `return`, so its result is lost."
    return code.point(code.function.body[-1], "returned nothing", advice)


def generator_restarted(trial: Trial, code: Code) -> Finding | None:
    for call in code.all(ast.Call):
        is_seeded = called(call) in ("default_rng", "seed") and call.args
        if trial.is_simulation and is_seeded and "rng" not in names_in(call.args[0]):
            advice = "This starts the same random numbers afresh. Draw from the `rng` given to you."
            return code.point(call, "did not simulate", advice)
    return None


def rows_shared(trial: Trial, code: Code) -> Finding | None:
    for node in code.operations(ast.Mult):
        rows = trial.values.get(node)
        if type(rows) is list and len(rows) > 1 and type(rows[0]) is list and rows[0] is rows[1]:
            advice = "This repeats one and the same row, so writing to one writes to them all."
            return code.point(node, "made a table of one shared row", advice)
    return None


def fraction_dropped(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Assign):
        array = trial.values.get(getattr(node.targets[0], "value", 0))
        value = trial.values.get(node.value)
        is_whole = isinstance(array, np.ndarray) and array.dtype.kind == "i"
        if is_whole and isinstance(value, float | np.ndarray) and np.any(value % 1):
            advice = "This array was made for whole numbers, so it drops each fraction."
            return code.point(node.targets[0], "stored fractions as whole numbers", advice)
    return None


def total_used_early(trial: Trial, code: Code) -> Finding | None:
    for node in code.operations(ast.Div):
        name, loops = getattr(node.right, "id", ""), code.loops_around(node)
        lines = [code.statement(store) for store in code.stores if store.id == name]
        growing = [
            line
            for line in lines
            if isinstance(line, ast.AugAssign) or names_in(line).count(name) > 1
        ]
        if loops and any(code.loops_around(line) == loops for line in growing):
            advice = f"The loop is still adding to `{name}` when you divide by it. Is it complete?"
            return code.point(node.right, "divided by an unfinished total", advice)
    return None


def result_dropped(trial: Trial, code: Code) -> Finding | None:
    for line in code.all(ast.Expr):
        name = called(line.value)
        if name in ("sorted", "sort", "append") and trial.values.get(line.value) is not None:
            advice = (
                f"This `{name}` makes something new and changes nothing. What keeps its result?"
            )
            return code.point(line, "dropped a result", advice)
    return None


def never_reset(trial: Trial, code: Code) -> Finding | None:
    """Set above a simulation's runs, changed in the loop inside each, and used in each."""
    if not trial.is_simulation:
        return None
    for start in code.all(ast.Assign):
        name = getattr(start.targets[0], "id", "")
        depths = [len(code.loops_around(store)) for store in code.stores if store.id == name]
        is_used = any(read.id == name and code.loops_around(read) for read in code.reads)
        if not code.loops_around(start) and set(depths) == {0, 2} and is_used:
            advice = (
                f"`{name}` is set only once, so each run goes on from where the last one ended."
            )
            return code.point(start, "carried one run over into the next", advice)
    return None


def verdict_compared(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Compare):
        name = called(node.left)
        is_ordered = not isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is)
        if name in ("any", "all") and is_ordered and not np.ndim(trial.values.get(node.left, 0)):
            advice = (
                f"`{name}` gives a single True or False, and it is that which you compare. "
                f"Which should come first, the comparison or `{name}`?"
            )
            return code.point(node, "took steps in the wrong order", advice)
    return None


def drawn_once(trial: Trial, code: Code) -> Finding | None:
    if trial.run.error:
        return None
    for call in code.all(ast.Call):
        is_draw = code.of(call.func).startswith("rng.") and call in trial.values
        if is_draw and code.runs_once(call) and np.size(trial.values[call]) < 10:
            advice = "This is drawn once, and then used throughout. How often should it be drawn?"
            return code.point(call, "drew once for all the runs", advice)
    return None


def return_in_loop(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Return):
        loop = code.parent[node]
        may_skip = any(isinstance(part, ast.Continue) for part in ast.walk(loop))
        if isinstance(loop, ast.For | ast.While) and node in loop.body and not may_skip:
            advice = "This `return` is inside the loop, so the loop ends on its first pass."
            return code.point(node, "returned inside the loop", advice)
    return None


def endless_loop(trial: Trial, code: Code) -> Finding | None:
    loops = [n for n in trial.run.trail if isinstance(n, ast.While) and n in code.parent]
    if not (loops and trial.run.ran_out and trial.failure.outcome.error == STOPPED):
        return None
    advice = "This loop does not end. What in it should make this test come out False?"
    return code.point(loops[0].test, "did not finish", advice)


def no_return_reached(trial: Trial, code: Code) -> Finding | None:
    outcome = trial.failure.outcome
    returns = [node for node in code.all(ast.Return) if node.value]
    if outcome.error or outcome.value is not None or not returns:
        return None
    for node in returns:
        if node.value and code.of(node.value) != "None" and trial.values.get(node.value, 0) is None:
            advice = f"On this input {code.quote(node.value)} is still None. Why was it never set?"
            return code.point(node.value, "returned nothing", advice)
    if any(code.of(node) in ("return", "return None") for node in code.all(ast.Return)):
        return None  # that one may have been reached
    advice = "On this input no `return` is reached, so the result is None. Which case is left out?"
    return code.point(returns[-1], "returned nothing", advice)


def lesson_variable(trial: Trial, code: Code) -> Finding | None:
    for name in code.reads:
        value = trial.surroundings.namespace.get(name.id)
        is_data = isinstance(value, np.ndarray | list) or is_number(value) or hasattr(value, "kwds")
        # A lone constant of the learner's own is no fault.
        could_be_constant = is_number(value) and all(map(code.is_read, code.parameters))
        is_log = isinstance(code.statement(name), ast.Expr)  # as in `calls.append(1)`
        if name.id not in code.own_names and is_data and not is_log and not could_be_constant:
            advice = (
                f"`{name.id}` comes from elsewhere in the notebook, so it does not follow the "
                "arguments that your function is given. Work from those arguments."
            )
            return code.point(name, "used a variable of the lesson", advice)
    return None


def argument_overwritten(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Assign):
        name = getattr(node.targets[0], "id", "")
        read_before = any(n.id == name and n.lineno <= (node.end_lineno or 0) for n in code.reads)
        if name in code.parameters and not read_before and code.parent[node] is code.function:
            advice = f"This throws away the `{name}` that your function was given. Use that one."
            return code.point(node, "overwrote an argument", advice)
    return None


def argument_unused(trial: Trial, code: Code) -> Finding | None:
    unused = [a for a in code.all(ast.arg) if not code.is_read(a.arg) and a.arg not in ("rng", "_")]
    if not unused or trial.run.error:
        return None
    names = " or ".join(f"`{argument.arg}`" for argument in unused)
    it = "it" if len(unused) == 1 else "they"
    advice = f"Your code never uses {names}. Where should {it} come in?"
    return code.point(unused[0], "never used an argument", advice)


def value_unused(study: Study, code: Code) -> Finding | None:
    for node in code.all(ast.Assign):
        name = getattr(node.targets[0], "id", "_")
        if name not in ("_", code.name) and not code.is_read(name):
            advice = f"You work out `{name}`, and then never use it. Where should it come in?"
            return code.point(node.targets[0], "never used a value", advice)
    return None


def argument_partly_used(trial: Trial, code: Code) -> Finding | None:
    for name in code.parameters:
        uses = [code.parent[node] for node in code.reads if node.id == name]
        if uses and all(
            getattr(use, "attr", called(use)) in ("shape", "len", "size") for use in uses
        ):
            advice = f"You use only the size of `{name}`, and none of the values in it."
            return code.point(uses[0], "used only part of the data", advice)
        indexes = {code.of(use.slice) if isinstance(use, ast.Subscript) else "" for use in uses}
        if indexes in ({"0"}, {"-1"}):
            advice = f"This is the only item of `{name}` that you use. What about the others?"
            return code.point(uses[0], "used only part of the data", advice)
    return None


# These leave nothing to look for.
PLAIN = [
    stub_left_in,
    caret,
    nothing_returned,
    generator_restarted,
    endless_loop,
    verdict_compared,
    result_dropped,
    never_reset,
    rows_shared,
    fraction_dropped,
]
# These are true of the code, but a repair would say more.
SUSPECT = [
    drawn_once,
    total_used_early,
    lesson_variable,
    argument_overwritten,
    return_in_loop,
    argument_unused,
]
# An error says more than these.
CLUES = [
    no_return_reached,
    value_unused,
    argument_partly_used,
]
