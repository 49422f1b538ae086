"""Grade the submission in Gradescope's folder, and write results.json there."""

import json
import sys
from pathlib import Path

from ..errors import CourseError
from ..files import write_whole
from ..grading import frozen, proof
from ..grading.handin import read_attempts
from ..grading.job import Job, grade
from ..limits import Limits
from ..sandbox.launch import Policy
from .results import for_the_instructor, results
from .visible import run_visible


def _student(folder: Path) -> str:
    """A quiz falls back on this if the id in the notebook is gone."""
    file = folder / "submission_metadata.json"
    users = json.loads(file.read_bytes()).get("users") if file.exists() else None
    return str(users[0].get("email", "")) if users else ""


def main(folder: Path) -> None:
    settings = json.loads((folder / "source/settings.json").read_bytes())
    release = (folder / "source/release.json").read_bytes()
    policy = Policy(Limits(**settings["limits"]), (str(folder),), tuple(settings["private"]))

    worked = Job(release, policy, "", proof.worked_hand_in(frozen.load(release)))
    if faults := proof.faults_of_worked(grade(worked)):
        raise CourseError("\n  ".join(["This machine fails the worked solutions.", *faults]))

    handin = read_attempts([folder / "submission"], policy.limits)
    job = Job(release, policy, _student(folder), handin, unavailable=tuple(settings["unavailable"]))
    graded = grade(job)
    write_whole(folder / "results/results.json", json.dumps(results(graded, run_visible(job))))
    sys.stdout.buffer.write(for_the_instructor(graded).encode(errors="replace"))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve())
    except CourseError as error:
        # With no results, Gradescope reports a failed autograder and not a student's zero.
        sys.exit(str(error))
