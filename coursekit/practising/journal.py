"""A file that only grows, with a row of JSON to a line, so that two notebooks can share it."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

Row = TypeVar("Row")

# Lines that could not be written, as in a read-only folder. They last as long as the kernel.
unsaved: dict[Path, list[bytes]] = defaultdict(list)


def read(file: Path, parse: Callable[..., Row]) -> list[Row]:
    """`parse` is given the fields of each row. A damaged line is passed over."""
    rows, lines = [], []
    with contextlib.suppress(OSError):
        lines = file.read_bytes().splitlines()
    for line in lines + unsaved[file]:
        with contextlib.suppress(ValueError, TypeError, OverflowError, OSError):
            rows.append(parse(*json.loads(line)))
    return rows


def append(file: Path, row: Sequence[Any]) -> None:
    line = f"{json.dumps(row)}\n".encode()
    try:
        with file.open("a+b") as opened:
            # An editor or a crash may have left the last line without its end.
            opened.seek(max(opened.tell() - 1, 0))
            opened.write(line if opened.read() in (b"", b"\n") else b"\n" + line)
    except OSError:
        unsaved[file].append(line)
