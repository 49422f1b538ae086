"""A mistake costs once: an answer that uses a wrong earlier one is tried again with the right one.

This is the only time that worked solutions meet a student's code. It has a confined child of its
own, and nothing leaves it but each answer's share and the name of a declared mistake.
"""

from dataclasses import replace

from coursekit.function_check import FunctionCheck
from coursekit.running import code
from coursekit.running.ordering import Run
from coursekit.running.runner import Result, Runner
from coursekit.verdict import SOLVED, WRONG, Verdict

from ..sandbox.parent import Sandbox
from .frozen import Template


def retry_dependent_answers(first: Runner, template: Template, sandbox: Sandbox) -> list[int]:
    """Improves `first.results`. Returns the tests that gained by it."""
    dependent = {index: result for index, result in first.results.items() if result.depends_on}
    if not dependent:
        return []
    sandbox.stop()  # the warm process serves one child at a time
    with Sandbox(sandbox.policy) as apart:
        apart.next_notebook(sandbox.files)
        second = Runner(first.found, apart)
        _run_with_worked_solutions(first, second, template)
    gained = []
    for index, result in dependent.items():
        again = second.results[index].verdict
        if again.share > result.verdict.share:
            gained.append(index)
        if again.share >= result.verdict.share:
            result.verdict = _told(again, result, template)
            result.unresolved = second.results[index].unresolved
    return gained


def _run_with_worked_solutions(first: Runner, second: Runner, template: Template) -> None:
    """Each wrong answer is replaced only after its own test, so it cannot earn by that."""
    replaced: list[str] = []
    waiting = {index for index, result in first.results.items() if result.depends_on}
    for step in first.taken:
        if isinstance(step, Run):
            second.take(step)
            for name in code.read(step.source).defines.intersection(replaced):
                second.take(Run(template.worked[name]))
            continue
        result, name = first.results[step.part], first.found.parts[step.part].exercise
        if step is not result.test or result.verdict.status == SOLVED or not name:
            continue
        if step.part in waiting:
            second.take(step)
            waiting.remove(step.part)
        if not waiting:
            return
        second.take(Run(template.worked[name]))
        replaced.append(name)


def _told(again: Verdict, result: Result, template: Template) -> Verdict:
    earlier = " and ".join(f"`{name}`" for name in result.depends_on)
    if again.status == SOLVED:
        advice = f"It is right once {earlier} is, so it keeps its points: a mistake costs once."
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
