"""What a class did on each exercise: how many got it right, and how the rest went wrong."""

from collections import Counter
from dataclasses import dataclass, field

from coursekit.verdict import WRONG

from ..gradebook.exercise_scores import ExerciseScore
from ..gradebook.work import Grade
from ..grading.results import CellResult, NotebookResult


@dataclass
class Group:
    """Students who did the same thing, with the shortest of their answers as an example."""

    notebook: str
    example: CellResult
    students: list[str] = field(default_factory=list)


@dataclass
class Outcomes:
    """Of one exercise. `kinds` counts the students by `ExerciseScore.kind`."""

    notebook: str
    name: str
    is_practice: bool
    kinds: Counter[str] = field(default_factory=Counter)

    @property
    def right(self) -> float | None:
        """The share of those marked. Practice is optional, so it counts only those who tried."""
        counted = self.kinds.total() - self.kinds["waiting"]
        if self.kinds["waiting"] and counted == self.kinds["blank"]:
            return None  # only the blanks have a mark so far
        if self.is_practice:
            counted -= self.kinds["blank"]
        return self.kinds["solved"] / counted if counted else None


class Findings:
    def __init__(self) -> None:
        self._outcomes: dict[tuple[str, str], Outcomes] = {}
        self._diagnosed: dict[tuple[str, ...], Group] = {}
        self._undiagnosed: dict[tuple[str, ...], Group] = {}

    def add(self, grade: Grade, notebook: NotebookResult, mark: ExerciseScore) -> None:
        cell, verdict = mark.cell, mark.cell.verdict
        exercise = notebook.name, cell.name
        outcomes = self._outcomes.setdefault(exercise, Outcomes(*exercise, mark.is_practice))
        outcomes.kinds[mark.kind] += 1
        if verdict is None or verdict.status != WRONG or mark.kind == "solved":
            return
        if verdict.mistake:
            groups, symptom = self._diagnosed, [verdict.mistake]
        else:
            groups, symptom = self._undiagnosed, [verdict.inputs, verdict.got or verdict.advice]
        group = groups.setdefault((*exercise, *symptom), Group(notebook.name, cell))
        group.students.append(grade.student.shown_name)
        if len(cell.answer) < len(group.example.answer):
            group.example = cell

    def diagnosed(self) -> list[Group]:
        return sorted(self._diagnosed.values(), key=lambda group: -len(group.students))

    def undiagnosed(self) -> list[Group]:
        return sorted(self._undiagnosed.values(), key=lambda group: -len(group.students))

    def hardest_first(self) -> list[Outcomes]:
        return sorted(self._outcomes.values(), key=lambda o: 2 if o.right is None else o.right)
