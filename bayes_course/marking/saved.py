"""Reading the file that a marker's page saves."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from ..errors import CourseError

FORMAT = "bayes-course marks 1"
MOST_MEGABYTES = 50
LONGEST_COMMENT = 20_000


@dataclass(frozen=True)
class Mark:
    """`fingerprint`, `state` and `points` are as the marker saw them. `made` is in milliseconds."""

    marker: str
    id: str
    fingerprint: str
    state: str
    points: int | float
    score: int | float | None
    comment: str
    made: int


_TYPES = get_type_hints(Mark)


def read_saved(file: Path, assignment: str) -> list[Mark]:
    if file.stat().st_size > MOST_MEGABYTES * 2**20:
        raise CourseError(f"{file} is over {MOST_MEGABYTES} MB, too large for a file of marks.")
    try:
        saved = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise CourseError(
            f"{file} is not a file of marks. Give the .json file from the page's Save button."
        )
    if saved.get("assignment") != assignment:
        raise CourseError(f"{file} has marks for {saved.get('assignment')}, not {assignment}.")
    if not isinstance(saved.get("marks"), list) or not isinstance(saved.get("marker"), str):
        raise CourseError(f"{file} is damaged. Save it again from the page.")
    return [_mark(file, saved["marker"], fields) for fields in saved["marks"]]


def _mark(file: Path, marker: str, fields: Any) -> Mark:
    fields = (fields if isinstance(fields, dict) else {}) | {"marker": marker}
    for name, kind in _TYPES.items():
        if not isinstance(fields.get(name, ...), kind) or isinstance(fields[name], bool):
            raise CourseError(f"{file} has a mark with no proper `{name}`. Save it again.")
    if not 0 <= fields["made"] < 2**53:
        raise CourseError(f"{file} has a mark with no proper `made`. Save it again.")
    # JSON can hold half of a character, which the database cannot.
    comment = fields["comment"].strip().encode(errors="replace").decode()
    return Mark(**{name: fields[name] for name in _TYPES} | {"comment": comment})
