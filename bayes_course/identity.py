"""Which course a folder is, and in which format. A copy never invents the course's secret.

The stamp goes into version control and the secret does not, so a clone can tell what it lacks.
"""

import contextlib
import json
import secrets
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from .errors import CourseError
from .files import digest, write_whole
from .places import FROZEN, SEED, STAMP

FORMAT = 3


@dataclass(frozen=True)
class Stamp:
    """`fingerprint` is that of the secret, from the first time that anything is drawn from it."""

    format: int = 1
    has_secret: bool = False
    fingerprint: str = ""

    def to_bytes(self) -> bytes:
        return f"{json.dumps(asdict(self))}\n".encode()


def read_stamp(course: Path) -> Stamp:
    try:
        fields = json.loads((course / STAMP).read_bytes())
        require_known_format(fields["format"], course)
        return Stamp(**fields)
    except FileNotFoundError:
        return Stamp()
    except (ValueError, TypeError, LookupError):
        raise CourseError(f"{course / STAMP} is damaged. Restore it, or delete it.") from None


def require_known_format(number: int, what: object) -> None:
    if number > FORMAT:
        raise CourseError(f"{what} was written by a later bayes-course. Upgrade this one.")


def new_seed() -> bytes:
    return f"{secrets.randbits(128)}\n".encode()


def fingerprint_of(seed: bytes) -> str:
    return digest([seed])[:16]


def course_seed(course: Path) -> int:
    """The secret that hidden inputs, quizzes and exams are drawn from."""
    file, stamp = course / SEED, read_stamp(course)
    kept = file.read_bytes().strip() if file.exists() else b""
    seed = kept or _released_seed(course) or (b"" if stamp.has_secret else new_seed().strip())
    if not seed:
        raise CourseError(
            f"This is a copy of a course, without its secret. Bring {SEED}, {FROZEN}/ and the "
            "gradebook from the original. To begin another course with these lessons, run "
            f"`bayes-course init NEW_FOLDER --from {course}`."
        )
    if not seed.isdigit() or len(seed) > 100:
        raise CourseError(
            f"{file} should hold one whole number. Restore it, or delete it: it is then taken "
            "from the last release."
        )
    fingerprint = fingerprint_of(seed)
    if stamp.fingerprint not in ("", fingerprint):
        raise CourseError(
            f"{file} is another course's secret. Bring this one's from the original folder. "
            f"If you are sure that it is the right one, delete {STAMP}."
        )
    if not kept:
        write_whole(file, seed + b"\n", private=True)
    if not stamp.fingerprint:
        used = replace(stamp, has_secret=True, fingerprint=fingerprint)
        write_whole(course / STAMP, used.to_bytes())
    return int(seed)


def _released_seed(course: Path) -> bytes:
    for file in sorted((course / FROZEN).glob("*.json"), key=lambda f: -f.stat().st_mtime):
        with open(file, "rb") as lines, contextlib.suppress(ValueError, LookupError, TypeError):
            return b"%d" % json.loads(lines.readline())["seed"]
    return b""
