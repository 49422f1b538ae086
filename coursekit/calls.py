"""Calling a learner's function on a check's inputs, and recording what happened."""

import contextlib
import ctypes
import inspect
import io
import threading
import time
import traceback
import warnings
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .tables import labels
from .tracing import TimeUp, is_library, stopped_when
from .values import Plain, first_changed, fresh, plain, rng_state

# What `Outcome.error` holds when it is not the name of an exception.
BLANK = "NotImplementedError"
SIGNATURE = "wrong signature"
MISLABELLED = "wrong labels"
STOPPED = "stopped"
SLOW = "slow"

SECONDS = 10.0
_A_WHILE = 0.1


@dataclass(frozen=True)
class Outcome:
    """What one call gave: a value, or an error. `detail` describes the error, or a table's labels.

    `changed` is the position, from 1, of an argument that the call wrote to. `idle_rng` says
    that it was given a random generator and drew nothing from it.
    """

    value: Plain = None
    error: str = ""
    detail: str = ""
    printed: bool = False
    changed: int = 0
    idle_rng: bool = False


class Capture(io.TextIOBase):
    """A text stream that keeps only its first `limit` characters."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < self.limit:
            self.text += text[: self.limit - len(self.text)]
        return len(text)


@contextlib.contextmanager
def captured(limit: int) -> Iterator[Capture]:
    """Keep what is printed and drop warnings: neither makes an answer wrong."""
    output = Capture(limit)
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="ignore"),
    ):
        yield output


def describe(error: BaseException) -> str:
    """An exception in one line."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} (line {error.lineno})"
    if isinstance(error, MemoryError):
        return "MemoryError: it asked for more memory than is allowed"
    text = str(error)[:300].removeprefix("_parse_args() ")  # a helper inside SciPy
    return f"{type(error).__name__}: {text}".strip().removesuffix(":")


def with_size(error: BaseException) -> str:
    """An error in one line. NumPy's wish for memory tells whether another machine could meet it."""
    size = getattr(error, "_total_size", 0)
    return describe(error) + (f" (an array of {size >> 20} MB)" if size else "")


def call_each(function: Any, inputs: Iterable[tuple[Any, ...]]) -> Generator[Outcome, None, None]:
    """The outcome of `function(*arguments)` for each input, each on its own copy."""
    with captured(limit=1) as output:
        for arguments in inputs:
            output.text = ""
            try:
                copies = list(map(fresh, arguments))  # a table needs pandas, which may be missing
                state = rng_state(copies)
                result = function(*copies)
                value, detail = plain(result), labels(result)
            except (Exception, SystemExit) as error:
                yield _failure(error, function, arguments)
            else:
                changed = first_changed(arguments, copies)
                idle = state is not None and state == rng_state(copies)
                yield Outcome(value, "", detail, bool(output.text), changed, idle)


def _failure(error: BaseException, function: Any, arguments: tuple[Any, ...]) -> Outcome:
    trail = list(traceback.walk_tb(error.__traceback__))  # (frame, line), from our call inwards
    if isinstance(error, TypeError) and len(trail) == 1:
        try:
            inspect.signature(function).bind(*arguments)
        except (TypeError, ValueError):
            return Outcome(error=SIGNATURE)
    if isinstance(error, NotImplementedError):
        return Outcome(error=BLANK, detail=trail[-1][0].f_code.co_name)
    own = [line for frame, line in trail if not is_library(frame.f_code.co_filename)]
    line = f" (at line {own[0]} of your cell)" if own else ""
    return Outcome(error=type(error).__name__, detail=with_size(error) + line)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeUp in this thread after `seconds`. Unlike an alarm, this works on Windows."""
    thread, done = threading.get_ident(), threading.Event()

    def interrupt() -> None:
        wait = seconds
        while not done.wait(wait):
            stop = ctypes.py_object(TimeUp)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)
            wait = 0.2  # again, in case a bare `except` swallowed it

    with contextlib.ExitStack() as stack:
        stack.callback(done.set)
        try:
            threading.Thread(target=interrupt, daemon=True).start()
        except RuntimeError:  # Python in a browser has no threads, and tracing is slower
            deadline = time.monotonic() + seconds
            stack.enter_context(stopped_when(lambda frame: time.monotonic() > deadline))
        yield


def unfinished(seconds: float) -> str:
    return f"It was still running after {seconds:g} seconds. Look for a loop that never ends."


def too_slow(seconds: float) -> str:
    return f"Its calls took more than {seconds:.3g} seconds in all. Look for a quicker way."


def call_for_a_while(function: Any, inputs: list[tuple[Any, ...]]) -> Iterator[Outcome]:
    """Like `call_each`, but it ends early after a slow call, so that the next gets a new clock."""
    start = time.monotonic()
    with contextlib.closing(call_each(function, inputs)) as outcomes:
        for outcome in outcomes:
            yield outcome
            if time.monotonic() - start > _A_WHILE:
                return


def tried(outcomes: list[Outcome]) -> list[Outcome]:
    """Those up to the call that had to be stopped. The rest were never made."""
    stops = (n for n, outcome in enumerate(outcomes, 1) if outcome.error in (STOPPED, SLOW))
    return outcomes[: next(stops, len(outcomes))]


def call_in_time(
    function: Any, inputs: list[tuple[Any, ...]], patience: float = 1
) -> list[Outcome]:
    """An outcome for each input. One call has the time limit, and all have `patience` times it."""
    outcomes: list[Outcome] = []
    deadline = time.monotonic() + patience * SECONDS
    cut_off = Outcome(error=SLOW, detail=too_slow(patience * SECONDS))
    try:
        while len(outcomes) < len(inputs) and time.monotonic() < deadline:
            with time_limit(SECONDS):
                for outcome in call_for_a_while(function, inputs[len(outcomes) :]):
                    outcomes.append(outcome)
    except TimeUp:
        cut_off = Outcome(error=STOPPED, detail=unfinished(SECONDS))
    return outcomes + [cut_off] * (len(inputs) - len(outcomes))
