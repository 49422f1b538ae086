from pathlib import Path

import click

from ..errors import CourseError
from .common import FILE, assignments, near, open_course, say


@click.command()
@assignments
@click.option("--title", default="Exam", show_default=True, help="Another title, another exam.")
@click.option("--questions", type=click.IntRange(1), help="How many.  [default: 6]")
@click.option("--problem", "names", multiple=True, metavar="NAME", help="Set this one. Repeatable.")
@click.option("--versions", type=click.IntRange(1, 2000), help="Unnamed papers, so many of them.")
@click.option("--roster", type=FILE, help="The students.  [default: those in the gradebook]")
@click.option("--list", "only_list", is_flag=True, help="Name the problems, and write nothing.")
@click.option("--replace", is_flag=True, help="Write over a different exam of this title.")
def exam(
    assignments: tuple[str, ...],
    title: str,
    questions: int | None,
    names: tuple[str, ...],
    versions: int | None,
    roster: Path | None,
    only_list: bool,
    replace: bool,
) -> None:
    """Write papers with each student's own numbers, and keys."""
    from ..exams import papers as exams

    if versions and roster:
        raise CourseError("Give --versions or --roster, not both.")
    if names and (questions or assignments):
        raise CourseError("--problem chooses the questions: leave out --questions and assignments.")
    course = open_course()
    lessons = exams.problems_by_lesson(course, course.assignments(assignments))
    if only_list:
        say(*(f"{name:28} {p.name:24} {p.title}" for name, ps in lessons.items() for p in ps))
        return
    seed = exams.exam_seed(course, title)
    problems = exams.named_problems(course, names)
    problems = problems or exams.spread_problems(lessons, questions or 6, seed)
    if versions:
        papers = exams.version_papers(problems, versions, seed)
    else:
        papers = exams.student_papers(problems, exams.class_list(course, roster), seed)
    folder = exams.write_exam(course, title, papers, replace)
    say(
        f"Papers: {len(papers)}. Questions: {', '.join(problem.name for problem in problems)}.",
        f"To print them, open {near(folder / 'papers' / 'all.html')}. Each has its own file too.",
        f"The keys are in {near(folder / 'keys' / 'keys.html')}.",
    )
