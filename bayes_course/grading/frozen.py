"""An assignment as it was released: all that grading reads. It is private, and plain data.

Its file has two lines of JSON. The first is a short header, which most commands need alone.
"""

import base64
import json
import operator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from coursekit import store
from coursekit.function_check import FunctionCheck
from coursekit.lesson import Check, Lesson, Role
from coursekit.quiz import QuizCheck
from coursekit.running import code
from coursekit.running.reading import RELEASE
from coursekit.running.recognising import Signature

from ..errors import CourseError
from ..files import digest
from ..identity import FORMAT, require_known_format
from .given import code_behind, digests_of_named

_RUN = (Role.GIVEN, Role.ANSWER)


@dataclass(frozen=True)
class Header:
    """`version` changes when a score could. `sources` has a digest of each file it came from.

    `releases` has the id of each notebook that this folder has ever released for the assignment.
    `added` names the notebooks that one of those releases lacked. `questions` has, by the id of
    each earlier release, its `Template.questions`.
    """

    version: str
    seed: int
    sources: dict[str, str]
    releases: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    questions: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    format: int = FORMAT


@dataclass(frozen=True)
class Template:
    """One notebook. `lesson` has its hidden checks, and `key` changes when a score could.

    `released` is the notebook that students got. `master` has the cells that the gradebook knows
    of. `worked` has, by id, each worked solution and each model answer.
    """

    lesson: Lesson
    key: str
    released: dict[str, Any]
    master: list[dict[str, Any]]
    worked: dict[str, str]

    @property
    def name(self) -> str:
        return self.lesson.notebook

    @property
    def release_id(self) -> str:
        return str(self.released["metadata"].get(RELEASE, {}).get("id"))

    def questions(self, files: dict[str, bytes]) -> dict[str, list[str]]:
        """By test, digests of its question and of its right answer, as `_has_changed` reads them.

        The first two are of the whole text and the whole check. An older header has only those.
        The next two leave out what cannot make an answer wrong. The last two are of the `files`
        that the question names, and of those that its worked solution reads.
        """
        found, lesson = {}, self.lesson
        given: list[str] = []
        asked: list[str] = []
        sources = [self.worked.get(p.id, p.code) for p in lesson.parts if p.role in _RUN]
        shown = ""
        for part in lesson.parts:
            if part.role != Role.TEST:
                shown += f"{part.text}\n"
                (given if part.role == Role.GIVEN else asked).append(part.squeezed)
                continue
            if quiz := lesson.questions.get(part.exercise):
                asked += map(quiz.draws.question, range(len(quiz.draws.rows)))
            check = lesson.checks.get(part.exercise)
            whole = given + asked, [store.dumps([check, part.code])]
            unfolded = [text for text in given + asked if not text.startswith("<details>")]
            telling = unfolded, [store.dumps(_key(check) if check else part.code)]
            worked = "" if part.answer is None else self.worked[lesson.parts[part.answer].id]
            read = code_behind(list(code.read(worked).defines), sources) if files else ""
            used = digests_of_named(shown, files), digests_of_named(f"{read}\n{part.text}", files)
            found[f"{self.name}/{part.id}"] = [digest(d)[:10] for d in (*whole, *telling, *used)]
            asked = [] if part.exercise else asked  # several plain tests may share one question
        return found

    def changed_since(
        self,
        earlier: list[dict[str, list[str]]],
        files: dict[str, bytes],
        has_this_text: bool = False,
    ) -> set[str]:
        """The tests that had another question, and another answer, in one of these releases."""
        return {
            test
            for test, digests in (self.questions(files) if any(earlier) else {}).items()
            for each in earlier
            if test in each and _has_changed(each[test], digests, has_this_text)
        }

    @property
    def is_marked_as_saved(self) -> bool:
        """Its metadata may ask for that. But a test has to be run."""
        asks = self.released["metadata"].get("course", {}).get("as_saved")
        return bool(asks) and not self.lesson.tests


def _has_changed(then: list[str], now: list[str], has_this_text: bool) -> bool:
    """A file that the worked solution reads is part of both the question and the answer."""
    differs = list(map(operator.ne, then, now))
    text, key = all(differs[0:4:2]), all(differs[1:4:2])
    named, read = differs[4:] or (False, False)
    if has_this_text and text:
        return False  # the work is not of that release
    return read or (key and (text or named))


def _key(check: Check) -> object:
    """What decides a score, without the hints, the steps and the words of the diagnoses."""
    if isinstance(check, FunctionCheck):
        return check.tolerance, [(c.arguments, c.expected, c.edge, c.labels) for c in check.cases]
    if isinstance(check, QuizCheck):
        return check.draws.decimals, [*map(check.draws.answer, range(len(check.draws.rows)))]
    # The replies are encrypted. Each starts with its mistake's name, and the right one has none.
    return {answer: reply[:4] for answer, reply in check.replies.items()}


@dataclass(frozen=True)
class Frozen:
    """`signatures` has other assignments' notebooks too, to tell when one is handed in here.

    `files` lie beside the notebooks. Those in `students_own` are for the student to change.
    `readme` is the one that went out, to tell whether a student wrote in it.
    """

    assignment: str
    templates: list[Template]
    signatures: list[Signature]
    files: dict[str, bytes]
    students_own: list[str]
    readme: str = ""

    @cached_property
    def lines(self) -> set[str]:
        """Each line that was handed out, without its spaces."""
        texts = [part.text for template in self.templates for part in template.lesson.parts]
        texts += [content.decode(errors="replace") for content in self.files.values()]
        return {"".join(line.split()) for text in texts for line in text.splitlines()}


def dump(header: Header, frozen: Frozen) -> bytes:
    body = {
        "assignment": frozen.assignment,
        "templates": [vars(template) for template in frozen.templates],
        "signatures": [
            [s.assignment, s.notebook, s.marks, s.answers, s.exercises] for s in frozen.signatures
        ],
        "files": [[name, base64.b64encode(data).decode()] for name, data in frozen.files.items()],
        "students_own": frozen.students_own,
        "readme": frozen.readme,
    }
    return f"{json.dumps(vars(header))}\n{store.dumps(body)}".encode()


@lru_cache(maxsize=2)
def load(content: bytes) -> Frozen:
    """From the whole of a frozen release's file."""
    try:
        body = store.loads(content.partition(b"\n")[2])
        return Frozen(
            body["assignment"],
            [Template(**template) for template in body["templates"]],
            [Signature(*signature) for signature in body["signatures"]],
            {name: base64.b64decode(data) for name, data in body["files"]},
            body["students_own"],
            body.get("readme", ""),
        )
    except (ValueError, TypeError, LookupError) as error:
        raise _damaged("A frozen release in .released/", error) from None


def header_of(content: bytes, where: object = "A frozen release") -> Header:
    try:
        fields = json.loads(content.partition(b"\n")[0])
        require_known_format(fields["format"], where)
        return Header(**fields)
    except (ValueError, TypeError, LookupError) as error:
        raise _damaged(str(where), error) from None


def read_header(file: Path) -> Header | None:
    """None if the assignment has no frozen release."""
    if not file.exists():
        return None
    with open(file, "rb") as lines:
        return header_of(lines.readline(), file)


def _damaged(what: str, error: Exception) -> CourseError:
    return CourseError(
        f"{what} is damaged ({error}). Restore it from a backup, or delete it and release again."
    )
