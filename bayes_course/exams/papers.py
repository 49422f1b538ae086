"""Writing an exam: the same problems for everyone, and each paper with its own numbers."""

import dataclasses
import itertools
import random
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..course import Course
from ..errors import CourseError
from ..exercises.loading import problem_bank
from ..exercises.problems import Problem
from ..files import write_whole
from ..gradebook.adjustments import Drop
from ..gradebook.reading import recorded_adjustments
from ..gradebook.records import Records
from ..identity import course_seed
from ..lms.people import Person
from ..lms.roster import read_roster
from .printing import Paper, keys_page, papers_page

MOST_PAPERS = 2000


def exam_seed(course: Course, title: str) -> str:
    return f"exam {course_seed(course.root)} {title}"


def named_problems(course: Course, names: Sequence[str]) -> list[Problem]:
    bank = problem_bank(course.root)
    for name in names:
        if name not in bank:
            raise CourseError(f"There is no problem {name}. `bayes-course exam --list` names them.")
    return [bank[name] for name in dict.fromkeys(names)]


def problems_by_lesson(course: Course, assignments: Sequence[str]) -> dict[str, list[Problem]]:
    bank = problem_bank(course.root).values()
    lessons = [path.stem for name in assignments for path in course.notebooks(name)]
    found = {lesson: [p for p in bank if p.belongs_to(lesson)] for lesson in lessons}
    return {lesson: problems for lesson, problems in found.items() if problems}


def spread_problems(lessons: Mapping[str, list[Problem]], count: int, seed: str) -> list[Problem]:
    """One from each of `count` equal stretches of the lessons' problems, in the course's order."""
    problems = [problem for each in lessons.values() for problem in each]
    if len(problems) < count:
        raise CourseError(
            f"These assignments have {len(problems)} problems, too few for {count} questions."
        )
    rng = random.Random(seed)
    edges = [len(problems) * n // count for n in range(count + 1)]
    return [problems[a + int(rng.random() * (b - a))] for a, b in itertools.pairwise(edges)]


def class_list(course: Course, roster: Path | None) -> dict[str, Person]:
    """By what their numbers are drawn from, which must not change."""
    if roster:
        people = read_roster(roster).rows
        students = {p.login or p.email or p.lms_id or str(p): p for p in people}
    else:
        students = _enrolled(course)
    if not students:
        raise CourseError("The course has no students yet. Give --roster FILE, or --versions N.")
    if len(students) > MOST_PAPERS:
        raise CourseError(f"An exam can have {MOST_PAPERS:,} papers, and not {len(students):,}.")
    return students


def _enrolled(course: Course) -> dict[str, Person]:
    with Records(course) as records:
        dropped = {a.student for a in recorded_adjustments(records.db) if isinstance(a, Drop)}
        students = records.students.by_id.values()
    return {
        s.id: dataclasses.replace(s, login=s.login or s.id) for s in students if s.id not in dropped
    }


def student_papers(
    problems: list[Problem], students: Mapping[str, Person], seed: str
) -> list[Paper]:
    """A student's numbers do not depend on who else is in the class."""
    return [
        Paper(
            who.login or key,
            str(who),
            [p.frozen([next(p.draw(f"{seed} {key}"))]) for p in problems],
        )
        for key, who in students.items()
    ]


def version_papers(problems: list[Problem], count: int, seed: str) -> list[Paper]:
    """Two versions share an answer only once a problem has run out of different ones."""
    draws = [(problem, problem.distinct(seed, count)) for problem in problems]
    return [
        Paper(f"Version {n + 1}", "", [p.frozen([rows[n % len(rows)]]) for p, rows in draws])
        for n in range(count)
    ]


def _file_name(text: str) -> str:
    return re.sub(r"\W+", "_", text).strip("_").lower()[:80]


def write_exam(course: Course, title: str, papers: list[Paper], replace: bool) -> Path:
    """Returns the exam's folder. The keys to papers that may have been sat are not written over."""
    if not _file_name(title):
        raise CourseError("Give the exam a --title with a letter or a digit in it.")
    folder = course.root / "exams" / _file_name(title)
    files = {
        "papers/all.html": papers_page(title, papers),
        "keys/keys.html": keys_page(title, papers),
    }
    for number, paper in enumerate(papers, 1):
        files[f"papers/{number:03}_{_file_name(paper.label)}.html"] = papers_page(title, [paper])
    keys = folder / "keys" / "keys.html"
    if keys.exists() and keys.read_bytes() != files["keys/keys.html"].encode():
        if not replace:
            raise CourseError(
                f"{folder} holds a different exam. Give this one another --title, or add --replace."
            )
        shutil.rmtree(folder / "papers", ignore_errors=True)
    write_whole(folder.with_name(".gitignore"), "# Exams and their keys\n*\n")
    for name, page in files.items():
        write_whole(folder / name, page)
    return folder
