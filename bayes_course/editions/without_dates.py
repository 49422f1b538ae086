"""Taking one year's dates and students out of the text of an nbgrader_config.py."""

import ast
import re
from collections.abc import Iterable

# By section, the settings that belong to one year.
YEARLY = {
    "Deadlines": ("due", "extensions"),
    "CourseDirectory": ("db_assignments", "db_students", "student_id_exclude"),
}
_SETTING = "|".join(rf"{section}\W+(?:{'|'.join(names)})\b" for section, names in YEARLY.items())
_EXAMPLES = {
    "c.Deadlines.due": '"an_assignment": "YYYY-MM-DD 23:59"',
    "c.Deadlines.extensions": '"an_assignment": {"a_student_id": "YYYY-MM-DD 23:59"}',
}
_BLOCKS = (ast.If, ast.For, ast.While, ast.With)


def without_dates(text: str) -> str:
    """Without the statements that set them, or that served only those. The caller checks it."""
    tree = ast.parse(text)
    gone = _removable(tree.body, set())
    while True:
        more = gone | _removable(tree.body, _unused(tree, gone))
        if more == gone:
            break
        gone = more
    lines = text.split("\n")
    outermost = gone - {n for statement in gone for n in ast.walk(statement) if n is not statement}
    for statement in sorted(outermost, key=lambda statement: -statement.lineno):
        lines[statement.lineno - 1 : statement.end_lineno] = _in_place_of(statement, tree)
    return "\n".join(lines)


def _in_place_of(statement: ast.stmt, tree: ast.Module) -> list[str]:
    """An empty table, for next year's dates."""
    if statement not in tree.body:
        return [f"{' ' * statement.col_offset}pass"]
    if isinstance(statement, ast.Assign):
        target = ast.unparse(statement.targets[0])
        if target in _EXAMPLES:
            return [f"{target} = {{", f"    # {_EXAMPLES[target]},", "}"]
    return []


def _removable(statements: list[ast.stmt], unused: set[str]) -> set[ast.stmt]:
    found: set[ast.stmt] = set()
    for statement in statements:
        if isinstance(statement, _BLOCKS):
            inside = [*statement.body, *getattr(statement, "orelse", [])]
            found |= _removable(inside, unused)
            if found.issuperset(inside):
                found.add(statement)
        elif _is_yearly(statement, unused):
            found.add(statement)
    return found


def _is_yearly(statement: ast.stmt, unused: set[str]) -> bool:
    targets = _targets(statement)
    return bool(targets) and all(
        re.search(_SETTING, target) or re.split(r"\W", target)[0] in unused for target in targets
    )


def _targets(statement: ast.stmt) -> list[str]:
    """What a statement assigns to, or calls a method of."""
    match statement:
        case ast.Assign(targets=targets):
            return [ast.unparse(target) for target in targets]
        case ast.AugAssign(target=target) | ast.AnnAssign(target=target):
            return [ast.unparse(target)]
        case ast.Expr(value=ast.Call(func=called)):
            return [ast.unparse(called)]
    return []


def _unused(tree: ast.Module, gone: set[ast.stmt]) -> set[str]:
    """The variables that were read by what is gone, and that the rest does no more than fill."""

    def read_in(statements: Iterable[ast.AST]) -> set[ast.Name]:
        nodes = (node for statement in statements for node in ast.walk(statement))
        return {n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}

    def is_needed(name: str) -> bool:
        rest = read_in([tree]) - read_in(gone | _removable(tree.body, {name}))
        return name == "c" or any(node.id == name for node in rest)

    return {node.id for node in read_in(gone) if not is_needed(node.id)}
