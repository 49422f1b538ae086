"""A student's total for the term: the weighted mean of their percentages."""

from collections.abc import Collection
from dataclasses import dataclass

from ..gradebook.grades import EXCUSED, GRADED, NO_SUBMISSION, Standing

ZERO, SKIP, HOLD = "zero", "skip", "hold"
MISSING = {
    ZERO: "Missing work counts as 0",
    SKIP: "Missing work is left out",
    HOLD: "Missing work holds the total back",
}


@dataclass(frozen=True)
class Rules:
    weights: dict[str, float]
    drop_lowest: int = 0
    missing: str = ZERO

    def __str__(self) -> str:
        weights = ", ".join(f"{name} {weight:g}" for name, weight in self.weights.items())
        dropped = f" Each student's lowest {self.drop_lowest} dropped." if self.drop_lowest else ""
        return f"Weights: {weights}. {MISSING[self.missing]}.{dropped}"


@dataclass(frozen=True)
class Total:
    """`percent` is None unless every grade that could count is known."""

    cells: dict[str, float | str]
    percent: float | None
    note: str


def total(standings: list[Standing], rules: Rules, may_have_work: Collection[str] = ()) -> Total:
    """Of one student. For the assignments in `may_have_work`, no hand-in is not yet a miss."""
    cells: dict[str, float | str] = {}
    counted, unknown, notes = {}, [], []
    for standing in standings:
        name, is_missing = standing.assignment, standing.status == NO_SUBMISSION
        cells[name] = ""
        if standing.status == EXCUSED:
            cells[name] = "EX"
        elif not standing.max_score:
            continue
        elif standing.status == GRADED and standing.score is not None:
            counted[name] = 100 * standing.score / standing.max_score
        elif is_missing and rules.missing == SKIP:
            notes.append(f"{name} is missing, and left out.")
        elif is_missing and rules.missing == ZERO and name not in may_have_work:
            counted[name] = 0.0
            notes.append(f"{name} is missing, and counts as 0.")
        elif rules.weights[name]:
            why = "not due yet, or marked blind" if name in may_have_work else "missing"
            unknown.append(f"{name} is {why if is_missing else standing.status.replace('_', ' ')}")
    cells |= {name: round(percent, 2) for name, percent in counted.items()}
    # Of two that are equally low, the heavier is dropped.
    order = sorted(counted, key=lambda name: (counted[name], -rules.weights[name]))
    order = [name for name in order if rules.weights[name]]
    if unknown or not order:
        return Total(cells, None, f"No total: {'; '.join(unknown) or 'nothing counts'}.")
    cut = min(rules.drop_lowest, len(order) - 1)
    dropped, kept = order[:cut], order[cut:]
    if dropped:
        notes.append(f"Dropped: {', '.join(dropped)}.")
    weighted = sum(counted[name] * rules.weights[name] for name in kept)
    percent = weighted / sum(rules.weights[name] for name in kept)
    return Total(cells, round(percent, 2), " ".join(notes))
