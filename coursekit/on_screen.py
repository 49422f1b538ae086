"""A trace of the answers that were run in an open notebook, to tell later if they were saved."""

import contextlib
import hashlib

from . import store
from .lesson import Role, squeezed
from .running import code


def fingerprint(source: str) -> str:
    return hashlib.sha256(squeezed(source).encode(errors="replace")).hexdigest()


def note_answers(source: str) -> None:
    """For each answer that this cell gives, keep which text gave it. The file's time says when."""
    parts = store.parts()
    answers = {name for part in parts if part.role == Role.ANSWER for name in part.names}
    if all(part.squeezed != squeezed(source) for part in parts):
        for name in answers & code.seems_to_define(source):
            with contextlib.suppress(OSError):
                (store.FOLDER / f".ran-{name}").write_text(fingerprint(source))
