"""An exam's folder. It may gain papers, but a key to one that was printed is never lost."""

import itertools
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..exercises.loading import AnyProblem
from ..files import write_whole
from ..identity import course_seed
from ..pages.rendering import render
from .papers import Paper, draw_papers
from .printing import papers_page
from .questions import Candidate, choose, named_problems
from .sitters import Sitter, joined

MOST_PAPERS = 2000
RECORD, KEYS = "keys/exam.json", "keys/keys.html"
_OTHERWISE = "For a new exam, give another --title, or add --replace."


@dataclass(frozen=True)
class Request:
    """The problems that were named, or else the assignments and the number of questions."""

    problems: list[str]
    assignments: list[str]
    count: int | None


@dataclass(frozen=True)
class Record:
    """What was written, with a fingerprint for each sitter's paper."""

    request: Request | None = None
    problems: list[str] = field(default_factory=list)
    sitters: list[Sitter] = field(default_factory=list)
    fingerprints: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Exam:
    folder: Path
    problems: list[AnyProblem]
    papers: list[Paper]
    added: list[Path]
    replaced: Path | None


def write_exam(
    course: Course,
    title: str,
    request: Request,
    offered: list[Candidate],
    sitters: list[Sitter],
    replace: bool,
) -> Exam:
    if not _file_name(title):
        raise CourseError("Give the exam a --title with a letter or a digit in it.")
    folder = course.root / "exams" / _file_name(title)
    earlier = Record() if replace else _read_record(folder)
    sitters = joined(earlier.sitters, sitters)
    if len(sitters) > MOST_PAPERS:
        raise CourseError(f"An exam can have {MOST_PAPERS:,} papers, and not {len(sitters):,}.")
    seed = f"exam {course_seed(course.root)} {title}"
    # The bank may have grown since, and would then give another choice.
    names = earlier.problems if request == earlier.request else request.problems
    problems = named_problems(course, names) or choose(offered, request.count, seed)
    papers = draw_papers(problems, sitters, seed)
    fingerprints = [paper.fingerprint for paper in papers]
    if fingerprints[: len(earlier.sitters)] != earlier.fingerprints:
        raise CourseError(
            f"{folder} holds an exam with other questions, or with problems that have changed "
            f"since. {_OTHERWISE}"
        )

    replaced = _set_aside(folder) if replace and folder.exists() else None
    record = Record(request, [problem.name for problem in problems], sitters, fingerprints)
    write_whole(folder.with_name(".gitignore"), "# Exams and their keys\n*\n")
    write_whole(folder / RECORD, json.dumps(asdict(record), indent=1))
    write_whole(folder / KEYS, render("exam_keys.html", title=title, papers=papers))
    files = _write_papers(folder / "papers", title, papers, earlier.sitters)
    added = files[len(earlier.sitters) :] if earlier.sitters else []
    return Exam(folder, problems, papers, added, replaced)


def _write_papers(
    folder: Path, title: str, papers: list[Paper], earlier: list[Sitter]
) -> list[Path]:
    """Returns each paper's file. One that is there already is left, unless its name has changed."""
    files = []
    for number, paper in enumerate(papers, 1):
        files.append(file := folder / f"{number:03}_{_file_name(paper.sitter.short_name)}.html")
        if not file.exists() or paper.sitter not in earlier:
            write_whole(file, papers_page(title, [paper]))
    write_whole(folder / "all.html", papers_page(title, papers))
    for renamed in set(folder.glob("[0-9][0-9][0-9]*_*.html")) - set(files):
        renamed.unlink()
    return files


def _file_name(text: str) -> str:
    return re.sub(r"\W+", "_", text).strip("_").lower()[:80]


def _read_record(folder: Path) -> Record:
    if not any(folder.rglob("*.*")):
        return Record()
    try:
        fields = json.loads((folder / RECORD).read_bytes())
        sitters = [Sitter(**each) for each in fields["sitters"]]
        return Record(**fields | {"request": Request(**fields["request"]), "sitters": sitters})
    except (OSError, ValueError, LookupError, TypeError):
        raise CourseError(
            f"{folder} holds an exam, but no {RECORD} that can be read, so nothing can be added to "
            f"it. Restore that file. {_OTHERWISE}"
        ) from None


def _set_aside(folder: Path) -> Path:
    places = (folder.with_name(f"{folder.name}.replaced-{n}") for n in itertools.count(1))
    return folder.rename(next(place for place in places if not place.exists()))
