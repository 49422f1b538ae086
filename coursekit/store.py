"""The checks that were frozen into `checks/` when the assignment was released."""

import dataclasses
import json
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import numpy as np

from .calls import Outcome
from .compare import Band, Tolerance
from .figures import Bars, Line, Panel, Points, Rule
from .function_check import Case, FunctionCheck
from .judgements import Choices
from .lesson import Check, Lesson, Part
from .problems import Draws, Key
from .quiz import QuizCheck
from .steps import Quantity, Step
from .tables import Table
from .value_check import ValueCheck
from .values import Formula, Seed

# Within an assignment's folder, and for this copy of the kit.
CHECKS = Path("coursekit", "checks")
FOLDER = Path(__file__).parent / "checks"

_RECORDS: dict[str, Any] = {
    record.__name__: record
    for record in (
        Band,
        Bars,
        Case,
        Choices,
        Draws,
        Formula,
        FunctionCheck,
        Key,
        Lesson,
        Line,
        Outcome,
        Panel,
        Part,
        Points,
        Quantity,
        QuizCheck,
        Rule,
        Seed,
        Step,
        Table,
        Tolerance,
        ValueCheck,
    )
}


def _encode(item: Any) -> Any:
    if isinstance(item, np.ndarray):
        return {"$": "array", "items": item.tolist(), "dtype": item.dtype.name}
    if isinstance(item, np.bool_ | np.integer | np.float32):
        return item.item()
    if type(item) not in _RECORDS.values():
        raise TypeError(f"a value of type {type(item).__name__} cannot be stored")
    fields = {
        field.name: getattr(item, field.name)
        for field in dataclasses.fields(item)
        if getattr(item, field.name) is not field.default
    }
    return {"$": type(item).__name__, **fields}


def _decode(fields: dict[str, Any]) -> Any:
    kind = fields.pop("$", None)
    if kind == "array":
        return np.array(fields["items"], dtype=fields["dtype"])
    if kind not in _RECORDS:
        return fields
    known = _RECORDS[kind].__dataclass_fields__  # a release may be older than a field's removal
    return _RECORDS[kind](**{name: value for name, value in fields.items() if name in known})


def dumps(item: Any) -> str:
    return json.dumps(item, default=_encode, separators=(",", ":")) + "\n"


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_decode)


@cache
def lessons() -> list[Lesson]:
    """Those beside this copy of the kit."""
    return read_lessons(FOLDER)


def parts() -> list[Part]:
    return [part for lesson in lessons() for part in lesson.parts]


def read_lessons(folder: Path) -> list[Lesson]:
    return [loads(file.read_bytes()) for file in sorted(folder.glob("[!.]*.json"))]


def find(name: str) -> Check | None:
    """The check of the exercise called `name`."""
    for lesson in lessons():
        if name in lesson.checks:
            return lesson.checks[name]
    # An installed coursekit has no frozen checks, and gets them from the course's own package.
    for provider in () if lessons() else entry_points(group="coursekit", name="checks"):
        check: Check | None = provider.load()(name)
        return check
    return None
