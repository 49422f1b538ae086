"""What a class did on each exercise: how many got it right, and how the rest went wrong."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from coursekit.verdict import WRONG

from ..gradebook.exercise_scores import ExerciseScore
from ..gradebook.work import Grade
from ..grading.results import CellResult, NotebookResult


@dataclass
class Outcomes:
    """Of one exercise. `kinds` counts the students by `ExerciseScore.kind`."""

    notebook: str
    name: str
    is_practice: bool
    kinds: Counter[str] = field(default_factory=Counter)

    @property
    def counted(self) -> int:
        """Every share is of these: who was marked. Practice counts only those who tried."""
        return self.kinds.total() - self.kinds["waiting"] - self.is_practice * self.kinds["blank"]

    @property
    def right(self) -> float | None:
        if self.kinds["waiting"] and self.counted == self.kinds["blank"]:
            return None  # only the blanks have a mark so far
        return self.kinds["solved"] / self.counted if self.counted else None


@dataclass
class Group:
    """Students who did the same thing, with the shortest of their answers as an example."""

    exercise: Outcomes
    example: CellResult
    students: list[str] = field(default_factory=list)


def _commonest_first(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (-len(group.students), group.exercise.counted))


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
        if verdict is None or verdict.status != WRONG or mark.kind in ("solved", "waiting"):
            return
        if verdict.mistake:
            groups, symptom = self._diagnosed, [verdict.mistake]
        else:
            groups, symptom = self._undiagnosed, [verdict.inputs, verdict.got or verdict.advice]
        group = groups.setdefault((*exercise, *symptom), Group(outcomes, cell))
        group.students.append(grade.student.shown_name)
        if len(cell.answer) < len(group.example.answer):
            group.example = cell

    def diagnosed(self) -> list[Group]:
        return _commonest_first(self._diagnosed.values())

    def undiagnosed(self) -> list[Group]:
        return _commonest_first(self._undiagnosed.values())

    def hardest_first(self) -> list[Outcomes]:
        return sorted(self._outcomes.values(), key=lambda o: 2 if o.right is None else o.right)
