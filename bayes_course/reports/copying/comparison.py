"""Gathering a class's hand-ins to compare. A group's is one hand-in."""

from ...course import Course
from ...gradebook.grades import Standing
from ...gradebook.records import Records
from ...grading import frozen
from ...grading.results import NotebookResult
from ...submissions.deliveries import groups
from .search import Alike, find_alike
from .work import Reader, Work


class Comparison:
    def __init__(self, course: Course, records: Records, assignment: str) -> None:
        file = course.frozen(assignment)
        self._reader = Reader(frozen.load(file.read_bytes()).templates if file.exists() else [])
        teams = groups(records.gradebook, assignment)
        self._groups = {student: name for name, members in teams.items() for student in members}
        self._works: dict[tuple[str, ...], Work] = {}

    def add(self, standing: Standing, notebooks: list[NotebookResult]) -> None:
        student, group = standing.student_id, self._groups.get(standing.student_id, "")
        author = standing.name if standing.name == student else f"{standing.name} ({student})"
        answers = (cell.answer for notebook in notebooks for cell in notebook.cells)
        key = (group, *answers) if group else (student,)
        if key in self._works:
            self._works[key].author += f", {author}"
        else:
            self._works[key] = self._reader.hand_in(author, group, notebooks)

    def alike(self) -> Alike:
        return find_alike(list(self._works.values()), self._reader.solutions())
