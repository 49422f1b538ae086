"""What a place in the code is for, and so what to call a mistake there."""

import ast
from typing import NamedTuple

from ..code import Code, called

AXIS = "worked along the wrong axis"
DRAWS = "drew the wrong number of values"
RANGE = "ran over the wrong range"
SLICE = "took the wrong slice"
INDEX = "used the wrong index"
DIVISOR = "divided by the wrong quantity"
POWER = "used the wrong power"
COMPARED = "compared with the wrong quantity"
START = "started from the wrong value"
ARGUMENT = "passed the wrong argument"
RETURNED = "returned the wrong quantity"
QUANTITY = "used the wrong quantity"

POSITIONS = (INDEX, SLICE, RANGE)
# These say little, so a more telling name takes their place.
VAGUE = (QUANTITY, ARGUMENT, RETURNED, COMPARED, DIVISOR)


class Role(NamedTuple):
    """The name of a mistake at a place, and a question that fits what the place is for."""

    mistake: str
    question: str


def role(code: Code, node: ast.AST) -> Role:
    parent = code.parent[node]
    if isinstance(parent, ast.UnaryOp) or _is_shift(parent):
        outer = role(code, parent)
        if outer.mistake in (*POSITIONS, AXIS, START):
            return outer
    match parent:
        case ast.keyword(arg="axis"):
            return Role(AXIS, "Which axis should this work along and remove?")
        case ast.keyword(arg="size"):
            return Role(DRAWS, "How many draws are needed, in what shape?")
        case ast.Tuple() if isinstance(code.parent[parent], ast.keyword | ast.Subscript):
            return role(code, parent)
        case ast.Call() if called(parent) in ("range", "arange"):
            question = "Which values should it run through? A range stops just before its end."
            return Role(RANGE, question)
        case ast.Attribute() if called(code.parent[parent]) in ("sum", "mean", "max", "min"):
            return Role(QUANTITY, f"Of which values do you need the {parent.attr}?")
        case ast.Slice():
            question = "Which items should it take? A slice stops just before its end."
            return Role(SLICE, question)
        case ast.Subscript(slice=index) if index is node:
            return Role(INDEX, "Which item is needed here? Positions count from 0.")
        case ast.BinOp(op=ast.Div(), left=left, right=right) if right is node:
            return Role(DIVISOR, f"What should {code.quote(left)} be divided by?")
        case ast.BinOp(op=ast.Pow(), left=left, right=right) if right is node:
            return Role(POWER, f"To what power should {code.quote(left)} be raised?")
        case ast.Compare():
            return Role(COMPARED, "Which two things should be compared?")
        case ast.Assign(targets=[ast.Name(id=name)]) if code.is_set_in_a_loop(name):
            return Role(START, f"What should `{name}` be before the first step?")
        case ast.Call(func=function):
            question = f"What does {code.quote(function, 'the function')} need in this position?"
            return Role(ARGUMENT, question)
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return Role(QUANTITY, "What should be added or taken away at this point?")
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            other = code.quote(right if left is node else left, "the rest")
            return Role(QUANTITY, f"What should {other} be multiplied by?")
        case ast.Return():
            return Role(RETURNED, "What should be returned at this point?")
    return Role(QUANTITY, "Which quantity belongs in this place?")


def _is_shift(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
