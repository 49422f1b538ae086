"""All that releasing an assignment makes, in memory: the students' files and the frozen release."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from coursekit import store
from coursekit.lesson import Role
from coursekit.quiz import QuizCheck
from coursekit.running.code import seems_to_define
from coursekit.running.reading import RELEASE, File, Sizes, Unreadable, read_notebook
from coursekit.running.recognising import Signature, lesson_signature, signature

from .. import cells
from ..course import Course
from ..errors import CourseError
from ..exercises.loading import problem_bank
from ..files import digest
from ..grading import frozen
from ..grading.frozen import Frozen, Header, Template
from ..grading.given import digests_of_named
from ..identity import course_seed
from .extras import Extras, extras
from .frame import lesson
from .kit import README, coursekit_files, with_practice
from .leaks import refuse_leaks
from .quiz import quiz_checks
from .sources import fingerprints
from .split import Split, split


@dataclass(frozen=True)
class Source:
    splits: list[Split]
    extras: Extras
    quiz: dict[str, QuizCheck] = field(default_factory=dict)


def read_source(course: Course, assignment: str) -> Source:
    splits = [split(course, path) for path in course.notebooks(assignment)]
    tested_in: dict[str, str] = {}
    for each in splits:
        for name in each.tested:
            if tested_in.setdefault(name, each.name) != each.name:
                raise CourseError(
                    f"{assignment}: {name} is set in both {tested_in[name]} and {each.name}. "
                    "If one is a copy, move it out of source/."
                )
    quiz = quiz_checks(course, assignment, splits)
    names = [each.name for each in splits]
    beside = extras(course, assignment, splits)
    for each in splits:
        release_id = _release_id(each, quiz, beside.shipped)
        label = {"notebook": each.name, "id": release_id, "notebooks": names}
        each.released.metadata[RELEASE] = label
    return Source(splits, beside, quiz)


def _release_id(each: Split, quiz: dict[str, QuizCheck], shipped: dict[str, bytes]) -> str:
    """Of all that a student is asked in it, so that equal notebooks have one id in any folder."""
    asked = [(cell.source, cells.points(cell)) for cell in each.released.cells]
    draws = [quiz[name].draws.rows for name in each.tested if name in quiz]
    files = {name: content for name, content in shipped.items() if not name.endswith(".ipynb")}
    named = digests_of_named("\n".join(text for text, _ in asked), files)
    return digest([json.dumps([asked, draws]), *named])[:10]


def students_files(course: Course, source: Source) -> dict[str, bytes]:
    """All that students get, by path."""
    refuse_leaks(course, source.splits)
    quiz = {name: check.without_key() for name, check in source.quiz.items()}
    problems = problem_bank(course.root).values()
    lessons = [
        with_practice(lesson(each, course.exercises, ready_made=quiz), problems)
        for each in source.splits
    ]
    has_checks = any(each.checks for each in lessons)
    files = coursekit_files(lessons) | {"README.md": README.read_bytes()} if has_checks else {}
    notebooks = {f"{s.name}.ipynb": f"{nbformat.writes(s.released)}\n" for s in source.splits}
    return files | source.extras.shipped | {name: t.encode() for name, t in notebooks.items()}


def freeze(course: Course, assignment: str, source: Source) -> bytes:
    """The content of the frozen release's file."""
    seed, earlier = course_seed(course.root), frozen.read_header(course.frozen(assignment))
    templates = [_template(course, each, seed, source.quiz) for each in source.splits]
    beside = source.extras.shipped | source.extras.for_tests
    files = {name: content for name, content in beside.items() if not name.endswith(".ipynb")}
    signatures = [lesson_signature(assignment, template.lesson) for template in templates]
    signatures += _other_signatures(course, assignment, source.extras.shipped)
    own = course.autograde.exclude_overwriting.get(assignment, [])
    questions = _earlier_questions(course.frozen(assignment), earlier, templates)
    # Rewording a question whose key was mended earlier puts the old answers in doubt.
    before = list(questions.values())
    changed = sorted(test for t in templates for test in t.changed_since(before, files))
    version = digest([*(t.key for t in templates), *files, *files.values(), *own, *changed])
    exercises = {name for template in templates for name in template.lesson.checks}
    releases = {each.released.metadata[RELEASE]["id"] for each in source.splits}
    releases.update(earlier.releases if earlier else ())
    sources = fingerprints(course, assignment, exercises)
    header = Header(version, seed, sources, sorted(releases), _added(templates, earlier), questions)
    readme = README.read_text(encoding="utf-8")
    return frozen.dump(header, Frozen(assignment, templates, signatures, files, list(own), readme))


def _earlier_questions(
    file: Path, earlier: Header | None, templates: list[Template]
) -> dict[str, dict[str, list[str]]]:
    if earlier is None:
        return {}
    questions = dict(earlier.questions)
    with contextlib.suppress(CourseError):  # releasing again mends a damaged file
        last = frozen.load(file.read_bytes())
        questions |= {t.release_id: t.questions(last.files) for t in last.templates}
    current = {template.release_id for template in templates}
    return {each: asked for each, asked in questions.items() if each not in current}


def _added(templates: list[Template], earlier: Header | None) -> list[str]:
    if earlier is None:
        return []
    always = {Path(f).stem for f in earlier.sources if f.endswith(".ipynb")} - set(earlier.added)
    return [template.name for template in templates if template.name not in always]


def _template(course: Course, each: Split, seed: int, quiz: dict[str, QuizCheck]) -> Template:
    hidden, worked = lesson(each, course.exercises, seed, quiz), each.worked
    # By the checks themselves and not their code, so that a comment or new prose regrades nobody.
    telling = [
        [part.role, part.id, part.points, part.code if part.is_code else ""]
        for part in hidden.parts
        if part.points is not None or part.role not in (Role.TEXT, Role.ILLUSTRATION)
    ]
    key = digest(
        [each.name, store.dumps([hidden.checks, telling, [worked[n] for n in hidden.checks]])]
    )
    master = [cell for cell in each.master.cells if cells.marks(cell)]
    return Template(hidden, key, each.released, master, worked)


def _other_signatures(
    course: Course, assignment: str, shipped: dict[str, bytes]
) -> Iterator[Signature]:
    """Of the notebooks that come along ungraded, and of the other assignments' notebooks."""
    ungraded = [(assignment, Path(n), c) for n, c in shipped.items() if n.endswith(".ipynb")]
    elsewhere = [name for name in course.assignments() if name != assignment]
    notebooks = [
        (name, path, path.read_bytes()) for name in elsewhere for path in course.notebooks(name)
    ]
    for name, path, content in ungraded + notebooks:
        # A draft of a later assignment must not hold this one up.
        with contextlib.suppress(Unreadable, LookupError, TypeError):
            yield _signature(name, path, content)


def _signature(assignment: str, path: Path, content: bytes) -> Signature:
    read = read_notebook(File(path.name, content), Sizes())
    answers = filter(cells.is_answer, json.loads(content)["cells"])
    names = [n for c in answers for n in (cells.grade_id(c), *seems_to_define(cells.text(c)))]
    return signature(assignment, path.stem, read.cells, names)
