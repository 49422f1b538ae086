"""Naming a file, writing it whole, and telling whether files have changed."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

_FORBIDDEN_ON_WINDOWS = re.compile(
    r'[<>:"\\|?*\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$))',
    re.IGNORECASE,
)


def allowed_name(name: str) -> str:
    """A name that this system allows a file: on Windows, `_con.py` for `con.py`, `a_` for `a?`.

    Elsewhere it stays as it is, since a student's code may open or import the file by it.
    """
    return _FORBIDDEN_ON_WINDOWS.sub("_", name) if os.name == "nt" else name


def write_whole(path: Path, content: bytes | str, private: bool = False) -> None:
    """A killed run leaves the old content or the new, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)  # one that a killed run left may be a colleague's
    if private:
        partial.touch(mode=0o600)
    partial.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    os.replace(partial, path)


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()
