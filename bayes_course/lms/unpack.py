"""Copying a download, zip or folder, into a staging folder, so that a refusal changes nothing."""

import contextlib
import os
import re
import shutil
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..errors import CourseError
from ..grading.handin import zip_time
from ..limits import MB, Limits

_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Entry:
    """`path` is as in the download, so not safe to write to. `file` is the staged copy, or None
    for a link.
    """

    path: str
    file: Path | None


def _within_limits(download: Path, sizes: list[int], limits: Limits) -> None:
    if len(sizes) > limits.download_files:
        raise CourseError(f"{download} has more than {limits.download_files:,} files.")
    if sum(sizes) > limits.download_mb * MB:
        raise CourseError(
            f"{download} expands to {sum(sizes) / MB:,.0f} MB, past the limit of "
            f"{limits.download_mb:,g} MB (c.Limits.download_mb)."
        )


def leaves_its_folder(path: str) -> bool:
    parts = path.split("/")
    return ".." in parts or not parts[0] or bool(re.fullmatch("[A-Za-z]:", parts[0]))


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with contextlib.suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    first, *rest = re.split(r"[/\\]", name)
    return "/".join([first, *(part for part in rest if part not in ("", "."))]).removeprefix("./")


def _from_zip(download: Path, staging: Path, limits: Limits) -> list[Entry]:
    with zipfile.ZipFile(download) as archive:
        members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
        _within_limits(download, [member.file_size for member in members], limits)
        entries = [Entry(_path(m), staging / str(n)) for n, m in enumerate(members)]
        for number, member in enumerate(members):
            with archive.open(member) as packed, open(staging / str(number), "wb") as copy:
                shutil.copyfileobj(packed, copy)
            os.utime(copy.name, (zip_time(member),) * 2)
    return entries


def _from_folder(download: Path, staging: Path, limits: Limits) -> list[Entry]:
    found = sorted(path for path in download.rglob("*") if path.is_symlink() or path.is_file())
    _within_limits(download, [path.lstat().st_size for path in found], limits)
    return [
        Entry(
            path.relative_to(download).as_posix().encode(errors="replace").decode(),
            None if path.is_symlink() else Path(shutil.copy2(path, staging / str(number))),
        )
        for number, path in enumerate(found)
    ]


def unpack(download: Path, staging: Path, limits: Limits) -> list[Entry]:
    try:
        entries = (_from_folder if download.is_dir() else _from_zip)(download, staging, limits)
    except (CourseError, OSError):
        raise
    except Exception as error:  # each compression method has errors of its own
        raise CourseError(
            f"{download} is not a readable zip: {error}. Download it again."
        ) from None
    return [Entry(unicodedata.normalize("NFC", entry.path), entry.file) for entry in entries]
