"""A second run of a hand-in, on the visible checks alone, for the student to read at once.

Nothing of the scored run will do for that. There the student's code meets the secret inputs, and
could repeat them in any later result or error.
"""

from dataclasses import dataclass, field, replace

from coursekit.diagnosis import public
from coursekit.lesson import Lesson
from coursekit.running import code
from coursekit.running.choosing import choose
from coursekit.running.runner import run_notebook
from coursekit.verdict import NOT_ATTEMPTED, Verdict

from ..grading import frozen, notes
from ..grading.handin import open_zips
from ..grading.job import Job
from ..grading.sorting import files_beside, sort_files
from ..sandbox.parent import Sandbox


@dataclass
class Visible:
    """`verdicts` is by notebook and test. `missing` has the files that were not handed in."""

    verdicts: dict[tuple[str, str], Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


def run_visible(job: Job) -> Visible:
    release, limits = frozen.load(job.release), job.policy.limits
    handin = open_zips(job.handin, limits)
    files = sort_files(handin, release, limits)
    visible = Visible()
    for template in release.templates:
        lesson = _as_released(template.lesson)
        choice = choose(lesson, files.copies.get(template.name, []))
        if choice.main is None:
            visible.missing.append(f"{template.name}.ipynb")
            continue
        with Sandbox(job.policy) as sandbox:
            sandbox.next_notebook(files_beside(choice, handin, release))
            run = run_notebook(choice.found, sandbox)
        for index, name in lesson.tests.items():
            if code.read(lesson.parts[index].text).is_blank:  # all of it is hidden
                continue
            result = run.results.get(index)
            verdict = result.verdict if result else Verdict(NOT_ATTEMPTED)
            visible.verdicts[template.name, name] = verdict
        said = notes.repairs(template, choice) + notes.failed_cells(run)
        if run.missing_modules:
            said.append(f"The grader does not have {', '.join(run.missing_modules)}.")
        visible.notes += [f"{template.name}: {note}" for note in said]
    return visible


def _as_released(lesson: Lesson) -> Lesson:
    checks = {name: public(check) for name, check in lesson.checks.items()}
    checks |= {name: question.without_key() for name, question in lesson.questions.items()}
    parts = [replace(part, hidden_code="") for part in lesson.parts]
    return replace(lesson, checks=checks, parts=parts)
