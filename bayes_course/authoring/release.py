"""Releasing an assignment: prove it, freeze it, and write what students get."""

import contextlib
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from coursekit.lesson import Role

from ..course import Course
from ..errors import CourseError
from ..files import write_all, write_whole, zipped
from ..gradebook.records import Records
from ..gradebook.structure import stage_structure
from ..gradebook.work import Work
from ..grading import frozen, proof
from ..grading.job import Job, grade
from ..listing import listing
from ..sandbox.launch import Policy, launch, warm_up
from .build import freeze, read_source, students_files
from .prerequisites import missing_prerequisites


def release(records: Records, assignment: str, shown: Callable[[Path], str] = str) -> list[str]:
    """Returns what to tell the instructor, with the zip's path as `shown` writes it.

    Everything that can be refused comes first, so a refusal leaves the old release whole.
    """
    course = records.course
    _require_own_name(course, records, assignment)
    with contextlib.suppress(CourseError):
        warm_up(course.policy())  # it gets ready while the notebooks are read
    everyone = list(records.work(assignment).values())
    source = read_source(course, assignment)
    files = students_files(course, source)
    content = freeze(course, assignment, source)
    policy, notes = _policy_for_proof(course)
    _prove(assignment, content, policy)
    notes += missing_prerequisites(course, assignment, source)
    notes += _effect_on_hand_ins(records, everyone, content)
    save_frozen(records, assignment, content)
    to_post = _write_folder_and_zip(course, assignment, files)
    ungraded = [f"{split.name}.ipynb" for split in source.splits if not split.answers]
    return [
        f"{assignment}: post {shown(to_post)}",
        *listing("Extra files in it", [*ungraded, *source.extras.shipped]),
        *listing("Left out", [f"{name}: {why}" for name, why in source.extras.left_out.items()]),
        *notes,
    ]


def _require_own_name(course: Course, records: Records, assignment: str) -> None:
    notebooks = {path.stem for path in course.notebooks(assignment)}
    if not notebooks:
        raise CourseError(f"{course.source(assignment)} has no notebooks to release.")
    if course.frozen(assignment).exists():
        return
    for old in records.gradebook.assignments:
        is_gone = not course.notebooks(old.name) and old.num_submissions
        if is_gone and notebooks & {notebook.name for notebook in old.notebooks}:
            raise CourseError(
                f"{assignment} seems to be {old.name} renamed, and its grades are kept under that "
                f"name. Rename its folder back to {old.name}."
            )


def _effect_on_hand_ins(records: Records, everyone: list[Work], content: bytes) -> list[str]:
    release, version = frozen.load(content), frozen.header_of(content).version
    name, notes = release.assignment, []
    graded = [work.inputs for work in everyone if work.inputs and work.scores is not None]
    if outdated := sum(inputs.version != version for inputs in graded):
        notes.append(f"{outdated} grades are withheld until you run `bayes-course grade {name}`.")
    known = [a for a in records.gradebook.assignments if a.name == name]
    before = {cell.name for a in known for n in a.notebooks for cell in n.solution_cells}
    new = [
        part.exercise or part.id
        for template in release.templates
        for part in template.lesson.parts
        if part.points and (part.exercise or part.role == Role.WRITTEN)
        if (part.exercise or part.id) not in before
    ]
    if before and new:
        notes.append(
            f"New in this release: {', '.join(new)}. Whoever hands in the earlier one is held "
            "back. Post the new zip, or decide for them all with `bayes-course adjust settle`."
        )
    return notes


def _policy_for_proof(course: Course) -> tuple[Policy, list[str]]:
    """The instructor's own code needs no confinement, so a release can be made on any system."""
    policy = course.policy()
    try:
        with launch(policy):
            return policy, []
    except CourseError:
        note = "This system cannot confine code, so the proof ran unconfined. `grade` repeats it."
        return replace(policy, hidden=None), [note]


def _prove(assignment: str, content: bytes, policy: Policy) -> None:
    release = frozen.load(content)
    worked, blank = proof.worked_hand_in(release), proof.blank_hand_in(release)
    faults = proof.faults_of_worked(grade(Job(content, policy, "", worked)))
    faults += proof.faults_of_blank(grade(Job(content, policy, "", blank)))
    if faults:
        raise CourseError("\n  ".join([f"{assignment} was not released.", *faults]))


def save_frozen(records: Records, assignment: str, content: bytes) -> None:
    """The file comes before the commit. If the run is killed between, `grade` catches up."""
    stage_structure(records.gradebook, frozen.load(content))
    write_frozen(records.course, assignment, content)
    records.db.commit()


def write_frozen(course: Course, assignment: str, content: bytes) -> None:
    file = course.frozen(assignment)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    write_whole(file.with_name(".gitignore"), "# Hidden checks and worked solutions\n*\n")
    write_whole(file, content)


def _write_folder_and_zip(course: Course, assignment: str, files: dict[str, bytes]) -> Path:
    folder = course.release(assignment)
    shutil.rmtree(folder, ignore_errors=True)
    write_all(folder, files)
    file = folder.with_name(f"{assignment}.zip")
    write_whole(file, zipped((f"{assignment}/{name}", files[name]) for name in sorted(files)))
    return file
