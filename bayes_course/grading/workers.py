"""Where jobs run: in this process, in a local pool, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from dataclasses import dataclass

from ..errors import CourseError
from ..sandbox.launch import Policy, warm_up
from .job import Job, grade
from .results import Graded
from .versions import grader_version

CONNECT_SECONDS = 5
# What a pool or a cluster raises when it is itself gone, which is no fault of a hand-in.
LOST = (BrokenExecutor, CancelledError, ConnectionError)


@dataclass(frozen=True)
class Workers:
    """`capacity` is how many jobs to keep under way."""

    submit: Callable[[Job], Future[Graded]]
    capacity: Callable[[], int]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _now(job: Job) -> Future[Graded]:
    future: Future[Graded] = Future()
    try:
        future.set_result(grade(job))
    except Exception as error:
        future.set_exception(error)
    return future


def tie_to_parent() -> None:
    """For a pool's worker: it leaves Ctrl+C to the main process, and ends with it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # A pool's workers would otherwise wait for ever after that is killed.
    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _start_worker(policy: Policy) -> None:
    tie_to_parent()
    with contextlib.suppress(CourseError):  # the first job reports it
        warm_up(policy)


@contextlib.contextmanager
def local(count: int, policy: Policy) -> Iterator[Workers]:
    if count == 1:
        warm_up(policy)
        yield Workers(_now, lambda: 1)
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _start_worker, (policy,))
    try:
        for _ in range(count):  # start them now, while the plan is being made
            pool.submit(int)
        yield Workers(lambda job: pool.submit(grade, job), lambda: 3 * count)
    finally:
        pool.shutdown(cancel_futures=True)


def _grade_remotely(job: Job, version: str) -> Graded:
    """Checked for each job, since a worker may join at any time."""
    if version != grader_version():
        raise CourseError("A Dask worker has another version of bayes-course. Install this one.")
    return grade(job)


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise CourseError('--scheduler needs Dask. Install with the extra: ".[cluster]".') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answered at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
            versions = client.run(grader_version)
        except (TimeoutError, ImportError, AttributeError) as error:
            raise CourseError(f"No worker at {address} can run bayes-course: {error}") from None
        ours = grader_version()
        if others := [worker for worker, version in versions.items() if version != ours]:
            raise CourseError(f"Dask worker {others[0]} has another version of bayes-course.")
        executor = client.get_executor(pure=False)
        yield Workers(
            lambda job: executor.submit(_grade_remotely, job, ours),
            lambda: 3 * max(1, sum(client.nthreads().values())),
        )
