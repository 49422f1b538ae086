"""Grading a class: find what changed, grade it, and record the results as they come."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from ..authoring.plain_nbgrader import adopt_release, follow_release
from ..authoring.sources import unreleased_edits
from ..course import Course
from ..errors import CourseError
from ..files import digest, write_whole
from ..gradebook.adjustments import Kind, in_force, recorded
from ..gradebook.deadlines import apply_deadlines
from ..gradebook.freshness import Outdated, freshness
from ..gradebook.records import Entry, Records, Stamp
from ..grading import frozen, proof, workers
from ..grading.handin import TIMESTAMP, glance, read_attempts
from ..grading.job import Job
from ..grading.results import Graded, Summary
from ..listing import LISTED, listing

Progress = Callable[[int, int], None]
# A commit waits for the disk, so the results of this many seconds share one.
_COMMIT_SECONDS = 0.5


@dataclass
class Tally:
    """Of one assignment: who is taken up in this run and why, and what to tell the instructor."""

    outdated: dict[str, Outdated]
    unchanged: int
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Options:
    """`students` picks some of the class, and `force` grades even what has not changed."""

    jobs: int | None = None
    scheduler: str | None = None
    confined: bool = True
    force: bool = False
    students: Callable[[str], bool] = lambda student: True


@dataclass(frozen=True)
class _Task:
    assignment: str
    student: str
    stamp: Stamp
    reason: Outdated


def grade_class(
    course: Course,
    records: Records,
    assignments: list[str],
    options: Options,
    progress: Progress = lambda done, total: None,
) -> dict[str, Tally]:
    grader = _Grader(course, records, options)
    tallies = {name: grader.tally(name) for name in assignments}
    if total := sum(len(tally.outdated) for tally in tallies.values()):
        count = min(options.jobs or workers.cores(), total)
        scheduler = options.scheduler
        with (
            workers.cluster(scheduler) if scheduler else workers.local(count, grader.policy) as pool
        ):
            progress(0, total)
            try:
                for done in grader.record(grader.grade(pool, tallies)):
                    progress(done, total)
            except workers.LOST:
                raise CourseError("The workers were lost. Run this again to finish.") from None
    for name, tally in tallies.items():
        if tally.outdated:
            tally.notes += apply_deadlines(course, records.gradebook, name)
    return tallies


def tally_lines(
    records: Records, assignment: str, tally: Tally, students: Callable[[str], bool]
) -> list[str]:
    """What to tell the instructor of a run."""
    summaries = {s: summary for s, summary in records.summaries(assignment).items() if students(s)}
    held = {student: s.notes for student, s in summaries.items() if not s.graded}
    notes = {student: s.notes for student, s in summaries.items() if s.graded and s.notes}
    flags = {student: ["; ".join(s.flags)] for student, s in summaries.items() if s.flags}
    graded = len(tally.outdated.keys() - held.keys())
    lines = [f"{assignment}: {graded} graded, {tally.unchanged} unchanged.", *tally.notes]
    adjustments = recorded(records.gradebook.db, assignment)
    held = {
        s: why
        for s, why in held.items()
        if not {Kind.TOTAL, Kind.DROP} & in_force(adjustments, s).keys()
    }
    lines += _by_student("Held back", held)
    if held:
        lines.append(
            f"  Mend the hand-in in submitted/STUDENT/{assignment}/ and grade again, or set the "
            "score with `bayes-course adjust`."
        )
    return lines + _by_student("Notes", notes) + _by_student("Flagged", flags)


def _by_student(heading: str, said: dict[str, list[str]]) -> list[str]:
    items = [f"{student}: {' '.join(sentences)}" for student, sentences in sorted(said.items())]
    return listing(heading, items, LISTED)


class _Grader:
    def __init__(self, course: Course, records: Records, options: Options) -> None:
        self.course, self.records, self.options = course, records, options
        self.policy = course.policy(options.confined)
        self.unavailable = tuple(course.content.unavailable_modules)
        self.setting = digest(
            [repr([sorted(course.config.Limits.items()), options.confined, self.unavailable])]
        )

    def tally(self, assignment: str) -> Tally:
        course, options = self.course, self.options
        notes = adopt_release(course, self.records, assignment)
        header = frozen.read_header(course.frozen(assignment))
        if header and (edited := unreleased_edits(course, assignment, header)):
            notes.append(
                f"Edited since the release, and so not used: {', '.join(edited[:5])}. "
                f"To grade by the edits, run `bayes-course release {assignment}` first."
            )
        students = list(filter(options.students, course.students(assignment)))
        reasons, touched = freshness(course, self.records, assignment, self.setting)
        self.records.set_glances(assignment, touched)
        if options.force:
            reasons = dict.fromkeys(students, Outdated.ASKED) | reasons
        reasons = {student: reasons[student] for student in students if student in reasons}
        return Tally(reasons, len(students) - len(reasons), notes)

    def grade(self, pool: workers.Workers, tallies: dict[str, Tally]) -> Iterator[Entry]:
        """Yields each result as it comes. Only a few hand-ins are in memory at a time."""
        running: dict[Future[Graded], _Task] = {}

        def finished() -> Iterator[Entry]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                task, graded = running.pop(future), _result(future)
                # With no version, it is tried again on the next run.
                stamp = task.stamp._replace(version="") if graded.provisional else task.stamp
                yield Entry(task.assignment, task.student, stamp, graded, task.reason)

        for assignment, tally in tallies.items():
            if not tally.outdated:
                continue
            file, capacity = self.course.frozen(assignment), pool.capacity()
            header, release = frozen.read_header(file), file.read_bytes()
            assert header is not None
            self._prove(pool, release)
            follow_release(self.records, frozen.load(release))
            for student, reason in tally.outdated.items():
                attempts = self.course.attempts(student, assignment)
                seen = glance(attempts)  # first, so that a change while we read is noticed
                handin = read_attempts(attempts, self.policy.limits)
                known = frozenset() if reason == Outdated.NEW else self._known(assignment, student)
                job = Job(release, self.policy, student, handin, known, self.unavailable)
                stamp = Stamp(header.version, handin.key(), self.setting, seen)
                running[pool.submit(job)] = _Task(assignment, student, stamp, reason)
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

    def _known(self, assignment: str, student: str) -> frozenset[str]:
        """The keys of the stored notebook results that can stand if their work is unchanged."""
        stamp = self.records.stamps(assignment, student).get(student)
        if self.options.force or stamp is None or stamp.setting != self.setting:
            return frozenset()
        # A held run stamps the present setting on results that an earlier one made.
        is_held = self.records.held_students(assignment, student)
        if is_held or not self.records.scored_students(assignment, student):
            return frozenset()
        folder = self.course.autograded(student, assignment)
        stored = self.records.notebooks(assignment, student)
        return frozenset(n.key for n in stored if (folder / f"{n.name}.ipynb").exists())

    def record(self, entries: Iterator[Entry]) -> Iterator[int]:
        """Yields how many have come. A hand-in counts as graded only once the gradebook has it."""
        waiting: list[Entry] = []
        due = 0.0
        try:
            for count, entry in enumerate(entries, 1):
                self._write_files(entry)
                waiting.append(entry)
                if time.monotonic() > due:
                    ready, waiting = waiting, []
                    self.records.save(ready)
                    due = time.monotonic() + _COMMIT_SECONDS
                yield count
        finally:
            self.records.save(waiting)

    def _write_files(self, entry: Entry) -> None:
        folder = self.course.autograded(entry.student, entry.assignment)
        for name, content in entry.graded.files.items():
            write_whole(folder / name, content)
        # By this copy the formgrader tells that a hand-in has been graded.
        arrival = self.course.submitted(entry.student, entry.assignment) / TIMESTAMP
        if entry.graded.summary.graded and arrival.is_file() and not arrival.is_symlink():
            write_whole(folder / TIMESTAMP, arrival.read_bytes())


def _result(future: Future[Graded]) -> Graded:
    try:
        return future.result()
    except (CourseError, *workers.LOST):
        raise
    except Exception as error:
        return Graded(Summary(False, [f"The grader failed: {error!r}"]), provisional=True)
