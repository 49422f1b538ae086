"""Grading one hand-in. The job carries all that it needs, so it can run on another machine."""

from contextlib import suppress
from dataclasses import dataclass, replace

from coursekit.lesson import Role
from coursekit.running.choosing import ChosenVersion, choose
from coursekit.running.runner import Runner, run_notebook
from coursekit.verdict import NOT_ATTEMPTED, Verdict

from ..files import digest
from ..sandbox.launch import Policy
from ..sandbox.parent import Sandbox
from . import as_saved, doubts, frozen, given, holding, in_words, notes, obstacles
from .frozen import Template
from .graded_notebook import graded_notebook
from .handin import HandIn, open_zips
from .new_work import adds_nothing
from .quiz import known_ids, right_for_another_id, settle_quiz
from .results import CellResult, Graded, NotebookResult, Summary
from .retry import retry_dependent_answers
from .sorting import files_beside, sort_files, unused
from .strays import Passage, Rival, Strays

_ANSWER_CHARACTERS = 10_000
_MOST_RIVALS_RUN = 5


class _LackingModule(Exception):
    """It holds the whole hand-in back. The message says how to settle that."""


@dataclass(frozen=True)
class Job:
    """`release` is the frozen release's file, and `known` has the keys of stored results.

    An answer that needs a module which the grader lacks is held, unless that is `unavailable`.
    So is a notebook of a release that is not among `releases`, if those are given.
    """

    release: bytes
    policy: Policy
    student: str
    handin: HandIn
    known: frozenset[str] = frozenset()
    unavailable: tuple[str, ...] = ()
    releases: tuple[str, ...] | None = None
    login: str = ""


def grade(job: Job) -> Graded:
    with Sandbox(job.policy) as sandbox:
        return _grade_hand_in(job, sandbox)


def _grade_hand_in(job: Job, sandbox: Sandbox) -> Graded:
    release = frozen.load(job.release)
    handin = open_zips(job.handin, job.policy.limits)
    files = sort_files(handin, release, job.policy.limits)
    problems = [*handin.problems, *files.problems][:20]
    choices = [choose(t.lesson, files.copies.get(t.name, [])) for t in release.templates]
    if causes := holding.of_the_files(handin, files, problems, choices):
        return Graded(Summary(False, causes))
    if causes := holding.of_other_releases(choices, job.releases):
        return Graded(Summary(False, causes), provisional=True)
    spare = unused(files.others, choices)
    strays = Strays(release, files, choices)
    graded = Graded(Summary(True, notes.on_the_hand_in(strays, problems, spare)))
    graded.summary.adds_nothing = adds_nothing(strays)
    documents = sorted({digest([file.content]) for file in files.documents})
    as_it_is = holding.is_taken_as_it_is(handin)
    header = frozen.header_of(job.release)
    unseen = doubts.not_handed_out(header.added, choices)
    changed = given.changed_files(handin.files, release.files)
    theirs = {name: changed[name] for name in changed if name not in release.students_own}
    for template, choice in zip(release.templates, choices, strict=True):
        # A file's time says little about which version is meant, so the best of them counts.
        versions = [(c, files_beside(c, handin, release)) for c in (choice, *choice.tied)]
        if template.is_marked_as_saved:
            versions = [(c, _with_notebooks(beside, handin)) for c, beside in versions]
        unasked = doubts.never_asked(template, choice, unseen)
        if_lost = doubts.asked_otherwise(template, choice, header, release.files)
        if_lost |= doubts.beside_unread_work(choice, strays, spare)
        if_lost = in_words.doubts(choice, strays) | if_lost
        prose = strays.for_markers_of(choice)
        rivals = strays.rivals(choice)
        facts = repr([template.key, documents, unasked, if_lost, as_it_is, [p.cell for p in prose]])
        elsewhere = (each for rival in rivals for each in (rival.file.path, rival.file.content))
        key = digest(
            [facts, *theirs.values(), *elsewhere, *(_work(template, *v) for v in versions)]
        )
        if key in job.known:
            continue
        try:
            result, notebook = _grade_versions(
                job, sandbox, template, versions, documents, theirs, prose
            )
        except _LackingModule as cause:
            return Graded(Summary(False, [str(cause)]), provisional=True)
        if not as_it_is:
            if_lost = _try_rivals(job, sandbox, template, result, rivals, versions[0][1]) | if_lost
        lost = doubts.where_points_were_lost(result, if_lost)
        doubted = {} if as_it_is else result.doubts | lost | unasked
        graded.notebooks.append(replace(result, key=key, doubts=doubted))
        graded.files[f"{template.name}.ipynb"] = notebook
        graded.provisional |= any(obstacles.INSTALL in why for why in doubted.values())
    return graded


def _try_rivals(
    job: Job,
    sandbox: Sandbox,
    template: Template,
    result: NotebookResult,
    rivals: list[Rival],
    beside: dict[str, bytes],
) -> dict[str, str]:
    """Only a run tells a correction from a draft that is no better."""
    doubted: dict[str, str] = {}
    for number, rival in enumerate(r for r in rivals if doubts.contested(template, result, r)):
        tried = None
        if rival.version and number < _MOST_RIVALS_RUN:
            with suppress(_LackingModule):
                tried, _ = _grade_notebook(
                    job, sandbox, template, rival.version, beside, [], {}, []
                )
        doubted |= doubts.of_a_rival(template, result, rival, tried)
    return doubted


def _grade_versions(
    job: Job,
    sandbox: Sandbox,
    template: Template,
    versions: list[tuple[ChosenVersion, dict[str, bytes]]],
    documents: list[str],
    theirs: dict[str, bytes],
    prose: list[Passage],
) -> tuple[NotebookResult, bytes]:
    """The first of the `versions` is the latest."""
    tried = []
    for version in versions:
        tried.append(_grade_notebook(job, sandbox, template, *version, documents, theirs, prose))
        if all(cell.score in (None, cell.points) for cell in tried[-1][0].cells):
            break
    latest, notebook = tried[0]
    best = max(tried, key=lambda pair: sum(cell.score or 0 for cell in pair[0].cells))
    if doubted := doubts.between_versions(latest, best[0]):
        return replace(latest, doubts=latest.doubts | doubted), notebook
    return best


def _with_notebooks(beside: dict[str, bytes], handin: HandIn) -> dict[str, bytes]:
    """Any notebook of the latest attempt may hold a project's analysis."""
    latest = (f for f in handin.files if f.rank == 0 and f.path.lower().endswith(".ipynb"))
    return beside | {file.path.rpartition("/")[2]: file.content for file in latest}


def _work(template: Template, choice: ChosenVersion, beside: dict[str, bytes]) -> str:
    """A digest of all in a hand-in that one notebook's result depends on."""
    cells = [(p.part, p.is_code, p.cell if p.changed else None) for p in choice.found.cells]
    origin = notes.repairs(template, choice), choice.passed_over, choice.borrowed
    saved = choice.main and (choice.main.file.path, choice.main.passes)
    tested = choice.main and doubts.saved_tests(choice.found, choice.main)
    outputs = [repr(p.cell.outputs) for p in choice.found.cells if template.is_marked_as_saved]
    return digest([repr((cells, origin, saved, tested)), *outputs, *beside, *beside.values()])


def _grade_notebook(
    job: Job,
    sandbox: Sandbox,
    template: Template,
    choice: ChosenVersion,
    beside: dict[str, bytes],
    documents: list[str],
    theirs: dict[str, bytes],
    prose: list[Passage],
) -> tuple[NotebookResult, bytes]:
    """The result, and the notebook for the formgrader. `theirs` are the files that we put back."""
    ours = frozen.load(job.release).files
    found, handed_in = choice.found, choice.main is not None
    sandbox.next_notebook(beside)
    if template.is_marked_as_saved:
        own = {n: c for n, c in beside.items() if n not in ours and c not in ours.values()}
        run = as_saved.saved_run(found, sandbox, own)
        documents = documents + as_saved.work_in(run)  # it may hold any answer, as a document may
        prose = [] if as_saved.work_in(run) else prose
    else:
        run = run_notebook(found, sandbox) if handed_in else Runner(found, sandbox)
    astray = [digest([repr(passage.cell)]) for passage in prose]
    helped = retry_dependent_answers(run, template, sandbox)
    ids = known_ids(run, [job.student, job.login])
    quiz = settle_quiz(run, ids)
    if lacking := obstacles.lacking_modules(run, job.unavailable):
        raise _LackingModule(lacking)
    doubted = {}
    if choice.main and not obstacles.has_pried(sandbox):
        doubted = right_for_another_id(run, quiz, ids)
        doubted |= doubts.of_the_run(run, choice.main, quiz, ours, theirs)
    cells = {
        index: _test_result(run, index, index in helped)
        if part.role == Role.TEST
        else _hand_marked_result(run, index, handed_in, documents, astray)
        for index, part in enumerate(found.parts)
        if part.points is not None
    }
    result = NotebookResult(
        template.name,
        template.lesson.title,
        "",
        list(cells.values()),
        handed_in,
        [part.id for part in found.blank],
        repairs=notes.repairs(template, choice)
        + notes.localised_paths(run)
        + notes.failed_cells(run),
        flags=list(sandbox.flags)[:10],
        notes=notes.on_the_notebook(choice)
        + obstacles.stopped_by_limits(run)
        + as_saved.without_outputs(run),
        quiz=quiz,
        doubts=doubted,
    )
    return result, graded_notebook(template, run, cells, beside, prose, bool(documents))


def _test_result(run: Runner, index: int, helped: bool) -> CellResult:
    part, result = run.found.parts[index], run.results.get(index)
    verdict = result.verdict if result else Verdict(NOT_ATTEMPTED)
    attempt, points = result.test.attempt if result else None, part.points or 0.0
    return CellResult(
        part.id,
        part.exercise or part.id,
        points,
        # An instructor's own partial credit is kept as it was given.
        verdict.points(points) if part.exercise else round(verdict.share * points, 10),
        verdict,
        attempt.source[:_ANSWER_CHARACTERS] if attempt else "",
        "" if part.answer is None else run.found.parts[part.answer].id,
        part.section,
        helped,
    )


def _hand_marked_result(
    run: Runner, index: int, handed_in: bool, documents: list[str], astray: list[str]
) -> CellResult:
    """`documents` and `astray` have a digest of each file and passage that may hold the answer."""
    part, answer = run.found.parts[index], run.found.answer(index)[:_ANSWER_CHARACTERS]
    points = part.points or 0.0
    documents = documents + astray
    # A task has no cell to answer in, so only a person can tell whether it was done.
    if answer or documents or (part.role == Role.TEXT and handed_in):
        pasted = [
            repr(placed.cell.attachments or None) for placed in run.found.attempts.get(index, ())
        ]
        result = CellResult(part.id, part.id, points, None, None, answer, part.id, part.section)
        return replace(result, pictures=digest([*documents, *dict.fromkeys(pasted)]))
    blank = Verdict(NOT_ATTEMPTED)
    return CellResult(part.id, part.id, points, 0.0, blank, "", part.id, part.section)
