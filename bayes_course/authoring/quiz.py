"""The numbers of a class's quiz. Once they have been released, they stay."""

from coursekit import store
from coursekit.problems import Draws
from coursekit.quiz import QuizCheck

from ..course import Course
from ..errors import CourseError
from ..exercises.problems import Problem
from ..grading import frozen
from ..identity import course_seed
from .split import Split


def quiz_checks(course: Course, assignment: str, splits: list[Split]) -> dict[str, QuizCheck]:
    """With their keys, which are worked out afresh, so that a wrong one can be put right."""
    tested = (name for each in splits for name in each.tested)
    problems = [p for p in map(course.exercises.get, tested) if isinstance(p, Problem)]
    released = _released_draws(course, assignment) if problems else {}
    checks = {}
    for problem in problems:
        before = released.get(problem.name)
        if before is None:
            checks[problem.name] = problem.hidden(course_seed(course.root))
        elif set(before.names) >= set(problem.numbers):
            rows = [before.numbers(draw) for draw in range(len(before.rows))]
            checks[problem.name] = problem.quiz_check(rows)
        else:
            raise CourseError(
                f"{problem.name} was released with the numbers {', '.join(before.names)}, and "
                "students may hold those. To set it with others, give it a new name."
            )
    return checks


def _released_draws(course: Course, assignment: str) -> dict[str, Draws]:
    """From the frozen release or, if that is lost, from the students' folder."""
    if (file := course.frozen(assignment)).exists():
        lessons = [template.lesson for template in frozen.load(file.read_bytes()).templates]
    else:
        folder = course.release(assignment) / "coursekit" / "checks"
        try:
            lessons = store.read_lessons(folder)
        except (ValueError, TypeError) as error:
            raise CourseError(f"{folder} is damaged ({error}). Restore it or delete it.") from None
    return {name: check.draws for each in lessons for name, check in each.questions.items()}
