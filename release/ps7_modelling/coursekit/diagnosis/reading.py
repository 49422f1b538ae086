"""What can be seen by reading the learner's code, given that it is wrong."""

import ast

import numpy as np

from ..calls import BLANK, STOPPED
from .code import Code, called, names_in
from .finding import Finding
from .trial import Trial
from .watching import is_number


def caret(trial: Trial, code: Code) -> Finding | None:
    for node in (n for n in code.all(ast.BinOp) if isinstance(n.op, ast.BitXor)):
        sides = [trial.values.get(side) for side in (node.left, node.right)]
        if not all(map(_is_boolean, sides)):
            return caret_for_power(code, node)
    return None


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or getattr(value, "dtype", None) == np.bool_


def caret_for_power(code: Code, node: ast.BinOp) -> Finding:
    advice = "In Python `^` is not a power: it compares bits. A power is written `**`."
    return code.point(code.between(node.left, node.right), "wrote a caret for a power", advice)


def stub_left_in(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Raise):
        if trial.failures[0].outcome.error == BLANK and BLANK in code.of(node):
            advice = "This line is still reached. Delete it, and `return` your result."
            return code.point(node, "left the placeholder in", advice)
    return None


def function_returned(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Return):
        for value in getattr(node.value, "elts", [node.value]):
            if isinstance(value, ast.Attribute) and callable(trial.values.get(value)):
                advice = (
                    f"`{value.attr}` is a method, and it runs only with round brackets after it."
                )
                return code.point(value, "did not call a function", advice)
    return None


def nothing_returned(trial: Trial, code: Code) -> Finding | None:
    outcome = trial.failures[0].outcome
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


def always_true(trial: Trial, code: Code) -> Finding | None:
    for node in (n for n in code.all(ast.BoolOp) if isinstance(n.values[0], ast.Compare)):
        for part in node.values[1:]:
            is_choice = isinstance(code.parent[node], ast.BoolOp)  # as in `x > 0 and 1 or 2`
            if isinstance(part, ast.Constant) and type(part.value) is not bool and not is_choice:
                advice = (
                    f"{code.quote(part)} stands alone here, and is not compared with anything. "
                    "Each side of `or` or `and` needs its own comparison."
                )
                return code.point(part, "left a value uncompared", advice)
    return None


def changed_while_looped_over(trial: Trial, code: Code) -> Finding | None:
    for loop in (node for node in code.all(ast.For) if isinstance(node.iter, ast.Name)):
        name, inside = code.of(loop.iter), list(ast.walk(loop))
        goes_on = not any(isinstance(part, ast.Break | ast.Return) for part in inside)
        for call in (part for part in inside if isinstance(part, ast.Call)):
            if goes_on and code.of(call.func) in (f"{name}.remove", f"{name}.pop"):
                advice = (
                    f"This shortens `{name}` while the loop is going through it, so the loop "
                    "skips the next item. Could you build a new list?"
                )
                return code.point(call, "changed a list while looping over it", advice)
    return None


def none_kept(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Assign):
        name, kept = called(node.value), getattr(node.targets[0], "id", "")
        if name and trial.values.get(node.value, 0) is None and code.is_read(kept):
            advice = f"`{name}` gives back None, so that is what `{kept}` holds from here on."
            return code.point(node.value, "used None as a value", advice)
    return None


def changed_while_summed(trial: Trial, code: Code) -> Finding | None:
    for node in (n for n in code.all(ast.Assign) if code.loops_around(n)):
        name = getattr(getattr(node.targets[0], "value", None), "id", "")
        for call in (part for part in ast.walk(node.value) if called(part) in ("sum", "mean")):
            is_over_it = any(getattr(part, "id", None) == name for part in ast.walk(call))
            if is_over_it and _is_used_twice(trial, call, node):
                advice = (
                    f"The loop changes `{name}` while this still reads it, so later passes get a "
                    "mix of old and new values. When should this be worked out?"
                )
                return code.point(call, "changed data that was still needed", advice)
    return None


def _is_used_twice(trial: Trial, total: ast.AST, update: ast.Assign) -> bool:
    """One cell at a time is changed. A whole row that is replaced at once does no harm."""
    is_row = any(isinstance(part, ast.Subscript) for part in ast.walk(total))
    is_cell = isinstance(getattr(update.targets[0], "slice", None), ast.Tuple)
    return is_number(trial.values.get(update.value)) and (is_cell or not is_row)


def drawn_once(trial: Trial, code: Code) -> Finding | None:
    for call in code.all(ast.Call) if not trial.failures[0].error else []:
        is_draw = code.of(call.func).startswith("rng.") and call in trial.values
        if is_draw and code.runs_once(call) and np.size(trial.values[call]) < 10:
            advice = "This is drawn once, and then used throughout. How often should it be drawn?"
            return code.point(call, "drew once for all the runs", advice)
    return None


def count_never_reset(trial: Trial, code: Code) -> Finding | None:
    tested = {getattr(node.left, "id", ""): node for node in code.all(ast.Compare)}
    for update in code.all(ast.AugAssign):
        name, loops = getattr(update.target, "id", None), code.loops_around(update)
        starts = [n for n in code.all(ast.Assign) if getattr(n.targets[0], "id", "") == name]
        if name in tested and len(loops) > 1 and len(starts) == 1:
            is_tested_each_run = code.loops_around(tested[name]) == loops[1:]
            if is_tested_each_run and not code.loops_around(starts[0]):
                advice = (
                    f"`{name}` is set only once, so each run goes on from the last one's count."
                )
                return code.point(starts[0], "carried one run over into the next", advice)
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
    if trial.failures[0].outcome.error != STOPPED or trial.is_out_of_time:
        return None
    for loop in code.all(ast.While):
        tested = set(names_in(loop.test))
        inside = [part for statement in loop.body for part in ast.walk(statement)]
        targets = [p for p in inside if isinstance(getattr(p, "ctx", None), ast.Store | ast.Del)]
        changed = {
            name for target in targets for name in names_in(getattr(target, "value", target))
        }
        changed |= {getattr(p.value, "id", "") for p in inside if isinstance(p, ast.Attribute)}
        if not tested & changed and not any(isinstance(p, ast.Break | ast.Return) for p in inside):
            advice = "Nothing inside the loop changes what this test looks at, so it never ends."
            return code.point(loop.test, "did not finish", advice)
    return None


def no_return_reached(trial: Trial, code: Code) -> Finding | None:
    outcome = trial.failures[0].outcome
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
        value = trial.namespace.get(name.id)
        is_data = isinstance(value, np.ndarray | list) or is_number(value) or hasattr(value, "kwds")
        # A lone constant of the learner's own is no fault.
        could_be_constant = is_number(value) and all(map(code.is_read, code.parameters))
        if name.id not in code.own_names and is_data and not could_be_constant:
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
    assert code.function
    unused = [a for a in code.function.args.args if not code.is_read(a.arg) and a.arg != "rng"]
    if not unused:
        return None
    names = " or ".join(f"`{argument.arg}`" for argument in unused)
    it = "it" if len(unused) == 1 else "they"
    advice = f"Your code never uses {names}. Where should {it} come in?"
    return code.point(unused[0], "never used an argument", advice)


def value_unused(trial: Trial, code: Code) -> Finding | None:
    for node in code.all(ast.Assign):
        name = getattr(node.targets[0], "id", "_")
        if name != "_" and node is not code.answer and not code.is_read(name):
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


def loop_forgets(trial: Trial, code: Code) -> Finding | None:
    for loop in code.all(ast.For):
        inside = {name.id for name in code.reads if loop in code.around(name)}
        item = getattr(loop.target, "id", "_")
        if item != "_" and item not in inside and called(loop.iter) != "range":
            advice = f"The loop never looks at `{item}`, so every item is treated alike."
            return code.point(loop.target, "ignored the loop's item", advice)
        for statement in (s for s in loop.body if isinstance(s, ast.Assign)):
            name = getattr(statement.targets[0], "id", "")
            is_alone = not any(isinstance(part, ast.Break) for part in ast.walk(loop))
            if name and name not in inside and code.is_read(name) and is_alone:
                advice = f"Each pass replaces `{name}` afresh, so only the last one counts."
                return code.point(statement, "overwrote a running total", advice)
    return None


def repeats_counted_once(trial: Trial, code: Code) -> Finding | None:
    for update in code.all(ast.AugAssign):
        index = getattr(update.target, "slice", update.target)
        for part in getattr(index, "elts", [index]):
            value = trial.values.get(part)
            if isinstance(value, np.ndarray) and value.dtype.kind == "i" and value.ndim:
                advice = "With arrays as indexes, a cell that is named twice is changed only once."
                return code.point(update, "counted repeats once", advice)
    return None


def best_never_updated(trial: Trial, code: Code) -> Finding | None:
    for test in (node.test for node in code.all(ast.If) if code.loops_around(node)):
        for side in [test.left, *test.comparators] if isinstance(test, ast.Compare) else []:
            name, value = getattr(side, "id", ""), trial.values.get(side)
            is_a_start = is_number(value) and value in (0, -1, np.inf, -np.inf)
            if is_a_start and code.is_set_once(name) and not code.is_set_in_a_loop(name):
                advice = f"`{name}` keeps its starting value on every pass. When should it change?"
                return code.point(side, "never updated the best so far", advice)
    return None


def state_carried_over(trial: Trial, code: Code) -> Finding | None:
    for update in code.all(ast.AugAssign) if trial.is_simulation else []:
        name, loops = getattr(update.target, "id", ""), code.loops_around(update)
        is_reset = any(getattr(node.targets[0], "id", "") == name for node in code.all(ast.Assign))
        if name in code.parameters and len(loops) > 1 and not is_reset:
            advice = (
                f"`{name}` is changed here and never put back, so each run starts from the last."
            )
            return code.point(update, "carried one run over into the next", advice)
    return None


# These leave nothing to look for.
PLAIN = [
    stub_left_in,
    caret,
    function_returned,
    nothing_returned,
    generator_restarted,
    endless_loop,
    verdict_compared,
    always_true,
    changed_while_looped_over,
    none_kept,
    changed_while_summed,
]
# These are true of the code, but a repair would say more.
SUSPECT = [
    best_never_updated,
    state_carried_over,
    count_never_reset,
    drawn_once,
    lesson_variable,
    argument_overwritten,
    return_in_loop,
]
# An error says more than these.
CLUES = [
    no_return_reached,
    value_unused,
    loop_forgets,
    argument_partly_used,
    repeats_counted_once,
]
