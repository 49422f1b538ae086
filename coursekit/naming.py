"""Which exercise a learner means, however they put it."""

import dis
from types import FrameType
from typing import Any

from . import store


def is_written(name: str) -> bool:
    return any(name in lesson.written for lesson in store.lessons())


def _is_known(name: str) -> bool:
    return bool(store.find(name)) or is_written(name)


def meant(exercise: Any, caller: FrameType) -> str:
    """The name of an exercise that was passed by name, or as the learner's function or answer."""
    if isinstance(exercise, str) and _is_known(exercise):
        return exercise
    # A lambda or a value such as "B" does not know its name, so look for the variable holding it.
    holders = [name for name, value in caller.f_globals.items() if value is exercise]
    typed = [name for name in reversed(_variables_read(caller)) if name in holders]
    if isinstance(exercise, str):
        return next(filter(_is_known, typed), exercise)
    own = getattr(exercise, "__name__", "")
    return next(filter(_is_known, [*typed, own, *holders]), own or repr(exercise))


def _variables_read(caller: FrameType) -> list[str]:
    """By the caller's code up to this call, in order."""
    so_far = (each for each in dis.get_instructions(caller.f_code) if each.offset < caller.f_lasti)
    return [each.argval for each in so_far if each.opname in ("LOAD_NAME", "LOAD_GLOBAL")]
