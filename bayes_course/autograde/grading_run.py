"""Grading a class: find what changed, grade it, and record the results as they come."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace

from ..authoring.plain_nbgrader import require_frozen
from ..authoring.sources import unreleased_edits
from ..database.tables import RESULTS
from ..errors import CourseError
from ..files import digest, write_whole
from ..gradebook.records import Records
from ..gradebook.structure import follows, stage_structure
from ..gradebook.work import Inputs, Outdated, Work
from ..grading import frozen, proof, workers
from ..grading.handin import TIMESTAMP, file_stats, read_attempts
from ..grading.job import Job
from ..grading.results import Graded, Summary
from ..listing import LISTED, listing
from .saving import NewResult, save_results

Progress = Callable[[int, int], None]
# By assignment, the work to grade, each with the reason in its `outdated`.
Queue = dict[str, list[Work]]
# A commit waits for the disk, so the results of this many seconds share one.
_COMMIT_SECONDS = 0.5


@dataclass(frozen=True)
class Options:
    """`force` grades even what has not changed."""

    jobs: int | None = None
    scheduler: str | None = None
    confined: bool = True
    force: bool = False


def grade_class(
    records: Records, names: list[str], options: Options, progress: Progress = lambda *_: None
) -> list[str]:
    """Returns what to tell the instructor."""
    grader = _Grader(records, options)
    notes = {name: grader.prepare(name) for name in names}
    queue = {name: grader.outdated(name) for name in names}
    grader.save_file_stats(names)
    if total := sum(map(len, queue.values())):
        count, scheduler = min(options.jobs or workers.cores(), total), options.scheduler
        with (
            workers.cluster(scheduler) if scheduler else workers.local(count, grader.policy) as pool
        ):
            progress(0, total)
            try:
                for done in grader.record(grader.grade(pool, queue)):
                    progress(done, total)
            except workers.LOST:
                raise CourseError("The workers were lost. Run this again to finish.") from None
    return [line for name in names for line in _summary(records, name, queue[name], notes[name])]


def _summary(records: Records, name: str, redone: list[Work], notes: list[str]) -> list[str]:
    grades = [g for g in records.grades(name) if records.course.is_selected(g.student.id)]
    held = {grade.student.id: grade.note for grade in grades if grade.is_held}
    found = {g.student.id: g.work.summary for g in grades if g.work.summary and g.work.attempts}
    graded = sum(work.student.id not in held for work in redone)
    unchanged = len(found.keys() - {work.student.id for work in redone})
    lines = [f"{name}: {graded} graded, {unchanged} unchanged.", *notes]
    lines += _by_student("Held back", held)
    if any(not found[student].graded for student in held.keys() & found.keys()):
        lines.append(
            f"  Mend the hand-in in submitted/STUDENT/{name}/ and grade again, or set the score "
            "with `bayes-course adjust`."
        )
    lines += _by_student("Notes", {s: " ".join(f.notes) for s, f in found.items() if f.graded})
    return lines + _by_student("Flagged", {s: "; ".join(f.flags) for s, f in found.items()})


def _by_student(heading: str, said: dict[str, str]) -> list[str]:
    return listing(
        heading, [f"{student}: {text}" for student, text in said.items() if text], LISTED
    )


class _Grader:
    def __init__(self, records: Records, options: Options) -> None:
        self.course, self.records, self.options = records.course, records, options
        self.policy = self.course.policy(options.confined)
        self.unavailable = tuple(self.course.content.unavailable_modules)
        limits = sorted(self.course.limit_settings.items())
        self.setting = digest([repr([limits, options.confined, self.unavailable])])

    def prepare(self, name: str) -> list[str]:
        notes = require_frozen(self.records, name)
        header = frozen.read_header(self.course.frozen(name))
        if header and (edited := unreleased_edits(self.course, name, header)):
            notes.append(
                f"Edited since the release, and so not used: {', '.join(edited[:5])}. "
                f"To grade by the edits, run `bayes-course release {name}` first."
            )
        return notes

    def outdated(self, name: str) -> list[Work]:
        return [
            replace(work, outdated=reason)
            for work in self.records.work(name).values()
            if work.counted and not work.skipped_by
            if (reason := work.outdated or self._reason_to_redo(work))
        ]

    def _reason_to_redo(self, work: Work) -> Outdated | None:
        """For a result that still describes the hand-in."""
        if work.inputs and work.inputs.setting not in (None, self.setting):
            return Outdated.SETTING
        is_graded = work.summary and work.summary.graded
        if is_graded and not self.course.is_autograded(work.student.id, work.assignment.name):
            return Outdated.UNSHOWN
        return Outdated.ASKED if self.options.force else None

    def save_file_stats(self, names: list[str]) -> None:
        """So that a folder which was moved or restored is read whole only once."""
        moved = [w for name in names for w in self.records.work(name).values() if w.new_file_stats]
        for work in moved:
            row = RESULTS.update().filter_by(
                assignment=work.assignment.name, student=work.student.id
            )
            self.records.db.execute(row.values(file_stats=work.new_file_stats))
        if moved:
            self.records.db.commit()

    def grade(self, pool: workers.Workers, queue: Queue) -> Iterator[NewResult]:
        """Yields each result as it comes. Only a few hand-ins are in memory at a time."""
        running: dict[Future[Graded], tuple[Work, Inputs]] = {}

        def finished() -> Iterator[NewResult]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (work, inputs), graded = running.pop(future), _result(future)
                redo = Outdated.RETRY.name if graded.provisional else None
                yield NewResult(work, inputs._replace(redo=redo), graded)

        for name in filter(queue.get, queue):
            release, capacity = self.course.frozen(name).read_bytes(), pool.capacity()
            header = frozen.header_of(release)
            releases = (*header.releases, *self.course.content.other_releases)
            self._prove(pool, release)
            for work in queue[name]:
                folders, student = [attempt.folder for attempt in work.counted], work.student
                stats = file_stats(folders)  # first, so that a change while we read is noticed
                handin = read_attempts(folders, self.policy.limits)
                job = Job(release, self.policy, student.id, handin, self._known(work))
                job = replace(
                    job, unavailable=self.unavailable, releases=releases, login=student.login
                )
                inputs = Inputs(header.version, handin.key(), self.setting, stats)
                running[pool.submit(job)] = work, inputs
                while len(running) >= capacity:
                    yield from finished()
        while running:
            yield from finished()

    def _prove(self, pool: workers.Workers, release: bytes) -> None:
        """A grader that fails the worked solutions would fail right answers too."""
        plan = frozen.load(release)
        job = Job(release, self.policy, "", proof.worked_hand_in(plan))
        if faults := proof.faults_of_worked(pool.submit(job).result()):
            heading = f"{plan.assignment} was not graded: this machine fails its worked solutions."
            raise CourseError("\n  ".join([heading, *faults]))
        # A killed `release`, or `nbgrader db`, may have left other cells in the gradebook.
        if not follows(self.records.gradebook, plan):
            stage_structure(self.records.gradebook, plan)
            self.records.db.commit()

    def _known(self, work: Work) -> frozenset[str]:
        """The keys of the stored notebook results that can stand if their work is unchanged."""
        inputs, name, student = work.inputs, work.assignment.name, work.student.id
        if self.options.force or inputs is None or inputs.redo or inputs.setting != self.setting:
            return frozenset()
        # A held run stamps the present setting on results that an earlier one made.
        if not (work.summary and work.summary.graded) or work.scores is None:
            return frozenset()
        folder, stored = (
            self.course.autograded(student, name),
            self.records.notebooks(name, student),
        )
        return frozenset(n.key for n in stored if (folder / f"{n.name}.ipynb").exists())

    def record(self, results: Iterator[NewResult]) -> Iterator[int]:
        """Yields how many have come. A hand-in counts as graded only once the gradebook has it."""
        waiting: list[NewResult] = []
        due = 0.0
        try:
            for count, result in enumerate(results, 1):
                self._write_files(result)
                waiting.append(result)
                if time.monotonic() > due:
                    ready, waiting = waiting, []
                    save_results(self.records, ready)
                    due = time.monotonic() + _COMMIT_SECONDS
                yield count
        finally:
            self.records.db.rollback()  # of a save that was interrupted
            save_results(self.records, waiting)

    def _write_files(self, result: NewResult) -> None:
        work, graded = result.work, result.graded
        folder = self.course.autograded(work.student.id, work.assignment.name)
        for name, content in graded.files.items():
            write_whole(folder / name, content)
        # By this copy the formgrader tells that a hand-in has been graded.
        stamp = work.attempts[0].folder / TIMESTAMP
        if graded.summary.graded and stamp.is_file() and not stamp.is_symlink():
            write_whole(folder / TIMESTAMP, stamp.read_bytes())


def _result(future: Future[Graded]) -> Graded:
    try:
        return future.result()
    except (CourseError, *workers.LOST):
        raise
    except Exception as error:
        return Graded(Summary(False, [f"The grader failed: {error!r}"]), provisional=True)
