"""Trying an update in a scratch folder. Edits that merge cleanly may still not work together."""

import copy
import tempfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..authoring.build import freeze, read_source
from ..course import Course
from ..errors import CourseError
from ..exercises.loading import catalogue, code_files, problem_bank
from ..files import write_all
from ..grading import frozen, proof
from ..grading.job import Job, grade
from ..sandbox.launch import Policy
from .content import Files
from .parts import SHARED, stem
from .plan import Action, Step


class _Fault(NamedTuple):
    """Files whose paths begin with one of `hides` could not be tried because of it."""

    text: str
    hides: tuple[str, ...] = ()


def after(files: Files, steps: list[Step]) -> Files:
    written = files | {path: data for step in steps for path, data in step.writes.items()}
    return {path: data for path, data in written.items() if data is not None}


def only_what_works(course: Course, mine: Files, steps: list[Step]) -> list[Step]:
    """The steps, but each that would break a lesson is left undone."""
    old: list[_Fault] | None = None
    while changing := [step for step in steps if step.writes]:
        faults = _faults(course, after(mine, steps), _assignments(changing))
        if faults and old is None:
            old = _faults(course, mine, _assignments(changing))
        blamed = {
            step.part.name: fault.text
            for fault in reversed(faults)
            for step in _suspects(fault, steps, is_old=fault in (old or ()))
        }
        if not blamed:
            break
        steps = [
            Step(step.part, Action.LEFT, why=f"it would not work. {blamed[step.part.name]}")
            if step.part.name in blamed
            else step
            for step in steps
        ]
    return steps


def _suspects(fault: _Fault, steps: list[Step], is_old: bool) -> list[Step]:
    """The likeliest causes among the steps that change something."""
    changing = [step for step in steps if step.writes]
    untried = [s for s in changing if any(p.startswith(fault.hides) for p in s.writes)]
    if is_old:  # it is no reason to hold back what could still be tried
        return untried
    at_fault = [step for step in steps if any(stem(f.path) in fault.text for f in step.part.files)]
    code = b"".join(file.mine or b"" for step in at_fault for file in step.part.files)
    itself = [step for step in at_fault if step.writes and step.part.name != SHARED]
    imported = [s for s in changing if f"{s.part.name} import".encode() in code]
    shared = [step for step in changing if step.part.name == SHARED]
    return itself or imported or shared or untried or changing


def _assignments(changing: list[Step]) -> set[str] | None:
    """Those that could break. None for all, as code can reach any."""
    paths = [PurePosixPath(path) for step in changing for path in step.writes]
    if any(path.parts[0] != "source" for path in paths):
        return None
    return {path.parts[1] for path in paths}


def _faults(course: Course, files: Files, assignments: set[str] | None) -> list[_Fault]:
    """What `release` would refuse in a course of these files."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        helpers = {
            f.name: f.read_bytes() for f in code_files(course.root) if f.parent == course.root
        }
        write_all(root, helpers | files)
        config = copy.deepcopy(course.config)
        config.Content.shared_files = [str(course.root / f) for f in course.content.shared_files]
        config.CourseDirectory.root = str(root)
        trial = Course(config)
        try:
            catalogue(root)
            problem_bank(root)
        except CourseError as error:
            faults = [_Fault(str(error), hides=("",))]
        else:
            names = [n for n in trial.assignments() if assignments is None or n in assignments]
            faults = [fault for name in names for fault in _faults_of(trial, name)]
    return [f._replace(text=" ".join(f.text.replace(f"{root}/", "").split())) for f in faults]


def _faults_of(trial: Course, assignment: str) -> list[_Fault]:
    try:
        content = freeze(trial, assignment, read_source(trial, assignment))
    except CourseError as error:
        return [_Fault(str(error), hides=(f"source/{assignment}/",))]
    # This is the instructor's code and the course's, so it needs no confinement.
    policy, worked = Policy(trial.limits, None), proof.worked_hand_in(frozen.load(content))
    return [*map(_Fault, proof.faults_of_worked(grade(Job(content, policy, "", worked))))]
