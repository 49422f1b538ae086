from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import CourseError
from .common import FILE, assignments, near, open_course, say

if TYPE_CHECKING:
    from ..exercises.loading import AnyProblem


@click.command()
@assignments
@click.option("--title", default="Exam", show_default=True, help="Another title, another exam.")
@click.option(
    "--questions",
    "count",
    type=click.IntRange(1),
    help="How many.  [default: one for each core topic, and at least 6]",
)
@click.option("--problem", "names", multiple=True, metavar="NAME", help="Set this one. Repeatable.")
@click.option("--versions", type=click.IntRange(1, 2000), help="Unnamed papers, so many of them.")
@click.option("--roster", type=FILE, help="The students.  [default: those in the gradebook]")
@click.option("--list", "only_list", is_flag=True, help="Name the problems, and write nothing.")
@click.option("--replace", is_flag=True, help="Set aside the exam that has this title.")
def exam(
    assignments: tuple[str, ...],
    title: str,
    count: int | None,
    names: tuple[str, ...],
    versions: int | None,
    roster: Path | None,
    only_list: bool,
    replace: bool,
) -> None:
    """Write papers with each student's own numbers, and keys."""
    from ..exams import questions, sitters, writing

    if versions and roster:
        raise CourseError("Give --versions or --roster, not both.")
    if names and (count or assignments):
        raise CourseError("--problem chooses the questions: leave out --questions and assignments.")
    course = open_course()
    offered = questions.candidates(course, assignments)
    if only_list:
        return say(*(f"{c.lesson:28} {c.problem.name:28} {_about(c.problem)}" for c in offered))
    request = writing.Request(list(names), sorted(course.assignments(assignments)), count)
    who = sitters.versions(versions) if versions else sitters.students(course, roster)
    exam = writing.write_exam(course, title, request, offered, who, replace)

    say(f"Papers: {len(exam.papers)}, each out of {exam.papers[0].points} points.")
    say(*(f"{n:3}. {p.name:28} {_about(p)}" for n, p in enumerate(exam.problems, 1)))
    covered = questions.core_topics(exam.problems)
    topics = questions.core_topics([candidate.problem for candidate in offered])
    if not names and (missing := [topic for topic in topics if topic not in covered]):
        say(f"There is no question on {', '.join(missing)}. More --questions would cover them.")
    if exam.replaced:
        say(f"The exam that this replaces is now in {near(exam.replaced)}.")
    if exam.added:
        say("The earlier papers are as they were. New:", *(f"  {near(p)}" for p in exam.added))
    say(
        f"Print {near(exam.folder / 'papers' / 'all.html')} from a browser, on one side or both.",
        f"The keys are in {near(exam.folder / writing.KEYS)}.",
    )


def _about(problem: "AnyProblem") -> str:
    notes = [problem.kind, problem.topic, "in a quiz" if problem.quiz else ""]
    return f"{problem.title} ({', '.join(filter(None, notes))})"
