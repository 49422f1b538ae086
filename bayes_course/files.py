"""Naming files, writing them whole, zipping them, and telling whether they have changed."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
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


def write_all(folder: Path, files: Mapping[str, bytes | str]) -> None:
    for name, content in files.items():
        write_whole(folder / name, content)


def zipped(files: Iterable[tuple[str | zipfile.ZipInfo, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    """For a zip that we made. One from outside needs limits on its size."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()
