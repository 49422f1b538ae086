"""Which problems an exam sets."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..course import Course
from ..errors import CourseError
from ..exercises.judgements import Judgement
from ..exercises.loading import AnyProblem, problem_bank

# How many questions there are, unless there are more core topics.
USUAL_LENGTH = 6


@dataclass(frozen=True)
class Candidate:
    assignment: str
    lesson: str
    problem: AnyProblem


def named_problems(course: Course, names: Sequence[str]) -> list[AnyProblem]:
    bank = problem_bank(course.root)
    for name in names:
        if name not in bank:
            raise CourseError(f"There is no problem {name}. `bayes-course exam --list` names them.")
    return [bank[name] for name in dict.fromkeys(names)]


def candidates(course: Course, assignments: Sequence[str]) -> list[Candidate]:
    """The problems of these assignments' lessons, in the course's order."""
    bank, wanted = problem_bank(course.root).values(), course.assignments(assignments)
    return [
        Candidate(assignment, notebook.stem, problem)
        for assignment in course.assignments()
        if assignment in wanted
        for notebook in course.notebooks(assignment)
        for problem in bank
        if problem.belongs_to(notebook.stem)
    ]


def core_topics(problems: Sequence[AnyProblem]) -> list[str]:
    return list(dict.fromkeys(p.topic for p in problems if p.topic and not p.quiz))


def choose(offered: Sequence[Candidate], count: int | None, seed: str) -> list[AnyProblem]:
    """Each core topic first. Every third asks for judgement, and they spread over the lessons."""
    unseen = list({c.problem.name: c for c in offered if not c.problem.quiz}.values())
    count = count or max(USUAL_LENGTH, len(core_topics([c.problem for c in unseen])))
    if len(unseen) < count:
        raise CourseError(
            f"Outside the quizzes, these assignments have {len(unseen)} problems, too few for "
            f"{count} questions."
        )
    rng = random.Random(seed)
    left = sorted(unseen, key=lambda _: rng.random())
    chosen: list[Candidate] = []
    while len(chosen) < count:
        chosen.append(_next_question(left, chosen))
        left.remove(chosen[-1])
    return [candidate.problem for candidate in unseen if candidate in chosen]


def _next_question(left: list[Candidate], chosen: list[Candidate]) -> Candidate:
    covered = {"", *(each.problem.topic for each in chosen)}
    assignments = Counter(each.assignment for each in chosen)
    lessons = Counter(each.lesson for each in chosen)
    wants_judgement = len(chosen) % 3 == 1

    def drawbacks(candidate: Candidate) -> tuple[bool, bool, int, int]:
        adds_no_topic = candidate.problem.topic in covered
        is_other_kind = isinstance(candidate.problem, Judgement) != wants_judgement
        crowding = assignments[candidate.assignment], lessons[candidate.lesson]
        return adds_no_topic, is_other_kind, *crowding

    return min(left, key=drawbacks)
