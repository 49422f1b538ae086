"""Grading a class: find what changed, grade it, and record each result as it comes."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from ..course import Course
from ..errors import CourseError
from ..files import write_whole
from ..gradebook.deadlines import apply_deadlines
from ..gradebook.records import Records, Stamp
from . import workers
from .handin import read_folder
from .job import Graded, Job
from .prepare import Preparation
from .results import Summary

Progress = Callable[[int, int], None]


@dataclass
class Tally:
    """Of one assignment: who was taken up in this run, and how many needed nothing."""

    stale: list[str]
    unchanged: int


class Grader:
    def __init__(self, course: Course, records: Records, confined: bool = True) -> None:
        self.course, self.records = course, records
        self.preparation = Preparation(course, confined)
        self.policy = self.preparation.policy

    def stale(self, assignment: str) -> list[str]:
        """Who has a hand-in that the stored result does not, or no longer, describe."""
        version, stored = self.preparation.version(assignment), self.records.stamps(assignment)
        summaries = self.records.summaries(assignment)

        def holds(student: str) -> bool:
            handin = read_folder(self.course.submitted(student, assignment), self.policy.limits)
            shown = not summaries[student].graded or self.course.is_autograded(student, assignment)
            return shown and stored[student] == Stamp(version, handin.key())

        return [s for s in self.course.students(assignment) if s not in stored or not holds(s)]

    def job(self, plan: bytes, assignment: str, student: str, afresh: bool) -> Job:
        handin = read_folder(self.course.submitted(student, assignment), self.policy.limits)
        folder = self.course.autograded(student, assignment)
        stored = [] if afresh else self.records.notebooks(assignment, student)
        known = frozenset(n.key for n in stored if (folder / f"{n.name}.ipynb").exists())
        return Job(plan, student, handin, known)

    def record(self, assignment: str, job: Job, version: str, graded: Graded) -> None:
        """The files come first. A hand-in counts as graded only once the gradebook has it."""
        folder = self.course.autograded(job.student, assignment)
        for name, content in graded.files.items():
            write_whole(folder / name, content)
        self.records.save(assignment, job.student, Stamp(version, job.handin.key()), graded)


def grade_class(
    course: Course,
    records: Records,
    assignments: list[str],
    jobs: int | None = None,
    scheduler: str | None = None,
    confined: bool = True,
    force: bool = False,
    progress: Progress = lambda done, total: None,
) -> dict[str, Tally]:
    grader = Grader(course, records, confined)
    tallies = {name: _tally(grader, name, force) for name in assignments}
    if total := sum(len(tally.stale) for tally in tallies.values()):
        count = min(jobs or workers.cores(), total)
        with (
            workers.cluster(scheduler) if scheduler else workers.local(count, grader.policy) as pool
        ):
            progress(0, total)
            try:
                for done, _ in enumerate(_grade_all(grader, pool, tallies, force), 1):
                    progress(done, total)
            except workers.LOST:
                raise CourseError("The workers were lost. Run this again to finish.") from None
    for name in assignments:
        apply_deadlines(course, records.gradebook, name)
    return tallies


def _tally(grader: Grader, assignment: str, force: bool) -> Tally:
    students = grader.course.students(assignment)
    stale = students if force else grader.stale(assignment)
    return Tally(stale, len(students) - len(stale))


def _grade_all(
    grader: Grader, pool: workers.Workers, tallies: dict[str, Tally], force: bool
) -> Iterator[None]:
    """Yields as each hand-in is recorded. Only a few are in memory at a time."""
    running: dict[Future[Graded], tuple[str, Job, str]] = {}

    def record_some() -> Iterator[None]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            assignment, job, version = running.pop(future)
            try:
                graded = future.result()
            except (CourseError, *workers.LOST):
                raise
            except Exception as error:
                # With no version, it is tried again on the next run.
                graded, version = Graded(Summary(False, [f"The grader failed: {error!r}"])), ""
            grader.record(assignment, job, version, graded)
            yield

    for assignment, tally in tallies.items():
        if not tally.stale:
            continue
        version, plan = grader.preparation.version(assignment), grader.preparation.plan(assignment)
        capacity = pool.capacity()
        for student in tally.stale:
            job = grader.job(plan, assignment, student, force)
            running[pool.submit(job)] = assignment, job, version
            while len(running) >= capacity:
                yield from record_some()
    while running:
        yield from record_some()
