"""A grade exercise by exercise: what the grader found, with what people entered."""

from dataclasses import dataclass

from coursekit.verdict import NOT_ATTEMPTED, SOLVED

from ..grading.results import CellResult, NotebookResult
from .adjustments import Adjustment
from .work import CellScore, Grade


@dataclass(frozen=True)
class ExerciseScore:
    key: str
    cell: CellResult
    entered: CellScore
    comment: str
    adjustment: Adjustment | None

    @property
    def score(self) -> float | None:
        """Without any extra credit or late penalty."""
        return self.entered.score

    @property
    def extra(self) -> float:
        return self.entered.extra_credit or 0.0

    @property
    def is_written(self) -> bool:
        return self.cell.answer_id == self.cell.id

    @property
    def is_practice(self) -> bool:
        return not self.cell.points and not self.is_written

    @property
    def kind(self) -> str:
        status = self.cell.verdict.status if self.cell.verdict else ""
        if self.score is None:
            return "waiting"
        if self.score >= self.cell.points and (self.cell.points or status in (SOLVED, "")):
            return "solved"
        return "partly" if self.score else "blank" if status == NOT_ATTEMPTED else "wrong"

    @property
    def remark(self) -> str:
        """What a right answer is told besides that it is right, which is the first sentence."""
        verdict = self.cell.verdict
        if verdict is None or verdict.status != SOLVED:
            return ""
        return verdict.advice if self.cell.helped else verdict.advice.partition(". ")[2]


def exercise_scores(
    grade: Grade, notebook: NotebookResult, comments: dict[str, str]
) -> list[ExerciseScore]:
    """`comments` are this student's."""
    scores, adjustments = grade.work.scores or {}, {a.subject: a for a in grade.work.adjustments}
    found = []
    for cell in notebook.cells:
        key = f"{notebook.name}/{cell.id}"
        entered = scores.get(key) or CellScore(cell.score, None, None, False)
        # Until a marker looks again it is about another answer, which may be another student's.
        comment = "" if entered.pending else comments.get(f"{notebook.name}/{cell.answer_id}", "")
        found.append(ExerciseScore(key, cell, entered, comment, adjustments.get(key)))
    return found
