"""Single scores that may be unfair, so that the instructor has to decide them.

Of each doubt, the first sentence is for the student too. Any more say how to remove its cause.
"""

from coursekit.lesson import Role, squeezed
from coursekit.running.choosing import ChosenVersion
from coursekit.running.matching import Match
from coursekit.running.reading import File, Notebook
from coursekit.running.runner import Runner

from . import given, obstacles, unread
from .frozen import Header, Template
from .notes import absent_exercises
from .results import CellResult, NotebookResult, QuizAnswer
from .strays import Rival, Strays


def not_handed_out(added: list[str], choices: list[ChosenVersion]) -> set[str]:
    """Of the notebooks that a later release `added`, those that this student may never have had."""
    lists = [choice.main.release.get("notebooks") for choice in choices if choice.main]
    return set(added).difference(*(map(str, each) for each in lists if isinstance(each, list)))


def never_asked(template: Template, choice: ChosenVersion, unseen: set[str]) -> dict[str, str]:
    """What a hand-in of this release lacks was left out. In any other, it may be new."""
    earlier = "The work seems to be of an earlier release, without {}."
    if choice.main is None:
        parts = template.lesson.parts if template.name in unseen else []
        return {part.id: earlier.format(template.name) for part in parts if part.points}
    if choice.main.release.get("id") == template.release_id:
        return {}
    return {part.id: earlier.format(part.exercise or part.id) for part in absent_exercises(choice)}


def asked_otherwise(
    template: Template, choice: ChosenVersion, header: Header, files: dict[str, bytes]
) -> dict[str, str]:
    """Mended prose alone changes no answer, and a mended key alone changes no question."""
    if choice.main is None or not header.questions:
        return {}
    found, is_current = choice.found, False
    if "id" in choice.main.release:
        earlier = [header.questions.get(str(choice.main.release["id"]), {})]
    else:  # an editor dropped it, so only the text tells, and not of the files
        prose = (i for i, part in enumerate(found.parts) if part.role in (Role.TEXT, Role.GIVEN))
        is_current = all(any(not cell.changed for cell in found.copies(i)) for i in prose)
        earlier = list(header.questions.values())
    changed = template.changed_since(earlier, files, has_this_text=is_current)
    return {
        part.id: f"{part.exercise or part.id} seems to answer an earlier release's question, which "
        "has changed since."
        for part in found.parts
        if f"{template.name}/{part.id}" in changed and part.answer in found.attempts
    }


def beside_unread_work(choice: ChosenVersion, strays: Strays, unused: list[File]) -> dict[str, str]:
    """An unfinished notebook may be finished in a file that was not read.

    Beside a finished one, such a file is its printout or an essay, unless it is an archive.
    """
    lesson, attempts = choice.found.lesson, choice.found.attempts
    choices, files = strays.choices, strays.files
    scored = (part for part in lesson.parts if part.points and part.answer is not None)
    is_unfinished = not attempts or any(part.answer not in attempts for part in scored)
    is_all_blank = not any(each.found.attempts for each in choices)

    def may_finish(file: File) -> bool:
        if any(unread.is_named_for(file, each.found.lesson) for each in choices):
            return is_unfinished and unread.is_named_for(file, lesson)
        if is_all_blank and any(file.path == each.file.path for each in strays.prose):
            return True
        if file not in unused:
            return False
        if unread.is_archive(file) or (is_all_blank and file in files.documents):
            return True
        return is_unfinished and unread.may_hold_answers(file, lesson)

    names = ", ".join([file.path for file in files.foreign if may_finish(file)][:10])
    why = (
        f"{names} may hold the work of {lesson.notebook}, and was not read. Put any answers that "
        "it has in the notebook in submitted/, take it out, and grade again."
    )
    return {part.id: why for part in lesson.parts if part.points and names}


def of_a_rival(
    template: Template, graded: NotebookResult, rival: Rival, tried: NotebookResult | None
) -> dict[str, str]:
    """`tried` is the result with the rival's answers, or None if they could not be run."""
    doubted, obstructed = {}, (tried or graded).doubts.keys() - graded.doubts.keys()
    for cell, other in zip(graded.cells, (tried or graded).cells, strict=True):
        is_better = (other.score or 0) > (cell.score or 0)
        is_unknown = tried is None or cell.name in rival.passes or cell.id in obstructed
        if is_better or (is_unknown and cell in contested(template, graded, rival)):
            doubted[cell.id] = (
                f"{rival.file.path} has another answer to {cell.name}, which may be the one that "
                f"is meant. If so, put it in {template.name} in submitted/, and grade again."
            )
    return doubted


def contested(template: Template, graded: NotebookResult, rival: Rival) -> list[CellResult]:
    """The exercises that lost points, and that the rival answers too."""
    answers = {part.id for part in template.lesson.parts if rival.names & set(part.names)}
    lost = (cell for cell in graded.cells if cell.score not in (None, cell.points))
    return [cell for cell in lost if cell.answer_id in answers]


def where_points_were_lost(result: NotebookResult, causes: dict[str, str]) -> dict[str, str]:
    lost = {cell.id for cell in result.cells if cell.score is not None and cell.score < cell.points}
    return {cell: why for cell, why in causes.items() if cell in lost}


def between_versions(latest: NotebookResult, best: NotebookResult) -> dict[str, str]:
    """The better code must not bring with it a draft of the essay."""
    pairs = list(zip(latest.cells, best.cells, strict=True))
    if all(one.answer == other.answer for one, other in pairs if one.score is None):
        return {}
    why = (
        f"Another version of {latest.name} scores more than the latest, but has other written "
        "answers. Leave only the one that counts in submitted/, and grade again."
    )
    return {one.id: why for one, other in pairs if (one.score or 0) < (other.score or 0)}


def saved_tests(found: Match, saved: Notebook) -> dict[str, bool]:
    """By name, whether each test that the student ran passed on their machine."""
    passed = {}
    for index, name in found.lesson.tests.items():
        part = found.parts[index]
        lines = set(map(squeezed, part.text.splitlines())) - {""}
        # One that lacks some of our lines shows nothing.
        ran = [
            copy.cell
            for copy in found.copies(index)
            if copy.cell.outputs is not None
            if lines.issubset(map(squeezed, copy.source.splitlines()))
        ]
        if part.exercise and (name in saved.passes or any(cell.outputs for cell in ran)):
            passed[name] = name in saved.passes
        elif not part.exercise and ran:
            passed[name] = not all(cell.shows_an_error for cell in ran)
    return passed


def of_the_run(
    run: Runner,
    saved: Notebook,
    quiz: list[QuizAnswer],
    ours: dict[str, bytes],
    theirs: dict[str, bytes],
) -> dict[str, str]:
    """Whatever two machines differ in, it shows as a test that passed there and not here.

    An answer that was edited after its last test looks the same, so the outputs earn nothing.
    `ours` are the release's files, and `theirs` the student's versions of those that were put back.
    """
    found = {}
    losing = list(obstacles.losing(run))
    at_home = saved_tests(run.found, saved) if losing else {}
    for name, result in losing:
        part = run.found.parts[result.test.part]
        fails_here = not result.passes_check if part.exercise else result.fails_visibly
        passed = at_home.get(name, False) and fails_here
        why = obstacles.in_the_way(run, name, result, passed) or _right_at_home(
            run, name, saved, quiz
        )
        may_be_right = result.test.attempt and at_home.get(name, True)
        if not why and may_be_right and (what := given.put_back(run, result.test, ours, theirs)):
            why = f"{name} may be right with the hand-in's {what}, but ran with the course's."
        if not why and may_be_right and (what := obstacles.skipped_code(run, result)):
            why = f"{name} may be right, but grading does not run {what}."
        if passed and not why:
            test = "`check`" if part.exercise else "its visible lines"
            why = f"{name} passed {test} in the saved notebook, but does not here."
        if why:
            found[part.id] = why
    return found


def _right_at_home(run: Runner, name: str, saved: Notebook, quiz: list[QuizAnswer]) -> str:
    """A quiz whose cells were run out of order gives other numbers when it is run from the top."""
    for answer in (answer for answer in quiz if answer.question == name):
        draws = run.found.lesson.questions[name].draws
        if right := [n for n in saved.passes.get(name, ()) if draws.is_right(answer.draw, n)]:
            return (
                f"{name} was {right[-1]:g} in the saved notebook, which is right, but running it "
                f"from the top gives {answer.number:g}."
            )
    return ""
