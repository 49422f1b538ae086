"""A mistake costs once: a wrong answer that uses an earlier one is tried with its worked solution.

That is so whether the earlier one is right or not. Otherwise mending it could lower the total.

This is the only time that worked solutions meet a student's code. It has a confined child of its
own, and nothing leaves it but each answer's share and the name of a declared mistake.
"""

from collections.abc import Iterator
from dataclasses import replace

from coursekit.function_check import FunctionCheck
from coursekit.running import code
from coursekit.running.ordering import Run, Step
from coursekit.running.runner import Result, Runner
from coursekit.verdict import SOLVED, WRONG, Verdict

from ..sandbox.parent import Sandbox
from .frozen import Template


def retry_dependent_answers(first: Runner, template: Template, sandbox: Sandbox) -> list[int]:
    """Improves `first.results`. Returns the tests that gained by it."""
    gained = []
    for index, result in first.results.items():
        # An endless loop of its own would cost a second time limit.
        if not (result.depends_on if result.stopped else result.uses):
            continue
        sandbox.release()  # the warm process serves one child at a time
        with Sandbox(sandbox.policy) as apart:
            apart.next_notebook(sandbox.files)
            second = Runner(first.found, apart)
            for step in _with_worked_solutions(first, index, template):
                second.take(step)
        again = second.results[index]
        if again.verdict.share > result.verdict.share:
            gained.append(index)
        if index in gained or (result.depends_on and again.verdict.share == result.verdict.share):
            result.verdict = _told(again.verdict, result, template)
            result.unresolved = again.unresolved
    return gained


def _with_worked_solutions(first: Runner, index: int, template: Template) -> Iterator[Step]:
    """The steps up to this answer's last test. Its own worked solution is never among them."""
    parts = first.found.parts
    earlier = {part.exercise: part.answer or 0 for part in parts[:index] if part.exercise}
    used = code.used_by(first.results[index].uses, [template.worked[name] for name in earlier])
    worked = {name: template.worked[name] for name in earlier if name in used}
    waiting = list(worked)
    last = max(n for n, s in enumerate(first.taken) if not isinstance(s, Run) and s.part == index)
    for step in first.taken[: last + 1]:
        # Each comes where the lesson has it, since the student's may be blank or further down.
        reached = step.cell.answers if isinstance(step, Run) and step.cell else [step.part or 0]
        while waiting and earlier[waiting[0]] <= max(reached, default=-1):
            yield Run(worked[waiting.pop(0)])
        if isinstance(step, Run):
            yield replace(step, source=code.overruled(step.source, worked))
        elif step.part == index:
            yield from map(Run, worked.values())  # `import *` binds names unseen
            yield step


def _told(again: Verdict, result: Result, template: Template) -> Verdict:
    earlier = " and ".join(f"`{name}`" for name in result.depends_on or result.uses)
    if again.status == SOLVED:
        advice = f"It is right once {earlier} is, so it keeps its points: a mistake costs once."
        if not result.depends_on:
            advice = f"It is right with the course's own {earlier}, so it keeps its points."
        return Verdict(SOLVED, 1.0, advice=advice)
    check = template.lesson.checks[template.lesson.parts[result.test.part].exercise]
    declared = dict(check.mistakes) if isinstance(check, FunctionCheck) else {}
    mistake = again.mistake if again.mistake in declared else ""
    advice = (
        f"It uses {earlier}, but is not right even with that mended. {declared.get(mistake, '')}"
    )
    return replace(
        result.verdict, status=WRONG, share=again.share, mistake=mistake, advice=advice.strip()
    )
