"""Gathering a class's hand-ins to compare. A group's is one hand-in."""

from ...gradebook.records import Records
from ...gradebook.work import Grade
from ...grading.results import NotebookResult
from ...submissions.groups import group_of
from .search import Alike, find_alike
from .work import ComparedWork, Reader


class Comparison:
    def __init__(self, records: Records, assignment: str) -> None:
        release = records.course.frozen_release(assignment)
        self._reader = Reader(release.templates if release else [])
        self._groups = group_of(records.db, assignment)
        self._works: dict[tuple[str, ...], ComparedWork] = {}

    def add(self, grade: Grade, notebooks: list[NotebookResult]) -> None:
        student, group = grade.student.id, self._groups.get(grade.student.id, "")
        author = f"{grade.student.name} ({student})" if grade.student.name else student
        answers = (cell.answer for notebook in notebooks for cell in notebook.cells)
        key = (group, *answers) if group else (student,)
        if key in self._works:
            self._works[key].author += f", {author}"
        else:
            self._works[key] = self._reader.hand_in(author, group, notebooks)

    def alike(self) -> Alike:
        return find_alike(list(self._works.values()), self._reader.solutions())
