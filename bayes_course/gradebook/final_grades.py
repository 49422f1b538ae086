"""A student's total for the term and their letter, from their grades. This too is pure."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from .syllabus import Category
from .work import Grade, Status

ZERO, SKIP, HOLD = "zero", "skip", "hold"


@dataclass(frozen=True)
class Rules:
    """`letters` has the best first. `missing` says what becomes of work that was not handed in."""

    categories: list[Category]
    letters: dict[str, float] = field(default_factory=dict)
    missing: str = ZERO


@dataclass
class FinalGrade:
    """In percent. `total` is None unless every grade that could count is known."""

    assignments: dict[str, float] = field(default_factory=dict)
    categories: dict[str, float] = field(default_factory=dict)
    total: float | None = None
    letter: str = ""
    notes: list[str] = field(default_factory=list)


def final_grade(
    grades: list[Grade], rules: Rules, may_have_work: Mapping[str, str] | None = None
) -> FinalGrade:
    """`may_have_work` says, of some assignments, why no hand-in is not yet a miss."""
    result, unknown = _percentages(grades, rules.missing, may_have_work or {})
    weighed = [category for category in rules.categories if category.weight]
    for category in rules.categories:
        counted = {n: w for n, w in category.of.items() if w and n in result.assignments}
        if counted and not any(category.of.get(name) for name in unknown):
            result.categories[category.name] = _category_mean(result, category, counted)
    waiting = [f"{n} is {why}" for n, why in unknown.items() if any(c.of.get(n) for c in weighed)]
    weights = {c.name: c.weight for c in weighed if c.name in result.categories}
    if waiting or not weights:
        result.notes = [f"No total: {'; '.join(waiting) or 'nothing counts'}."]
        return result
    # The letter goes by the total as it is shown, so that the two never disagree.
    result.total = total = shown(_mean(result.categories, weights))
    result.letter = next((letter for letter, least in rules.letters.items() if total >= least), "")
    if empty := [category.name for category in weighed if category.name not in weights]:
        result.notes.append(f"Nothing counts in {' or '.join(empty)}, so the rest weighs more.")
    if len(weighed) > 1:
        parts = (f"{w:g} x {shown(result.categories[n]):g} ({n})" for n, w in weights.items())
        result.notes.append(f"Total: ({' + '.join(parts)}) / {sum(weights.values()):g}.")
    return result


def shown(percent: float) -> float:
    """To two decimals, with a half rounded up, as a person would. `round` makes 2.675 into 2.67."""
    return math.floor(round(100 * percent, 6) + 0.5) / 100


def _percentages(
    grades: list[Grade], missing: str, may_have_work: Mapping[str, str]
) -> tuple[FinalGrade, dict[str, str]]:
    """Of the assignments that count; and for each that is not known yet, why."""
    result, unknown = FinalGrade(), {}
    for grade in (grade for grade in grades if grade.assignment.max_score):
        name, is_missing = grade.assignment.name, grade.status == Status.NO_SUBMISSION
        if grade.status == Status.EXCUSED:
            result.notes.append(f"{name} is excused.")
        elif grade.status == Status.GRADED and grade.score is not None:
            result.assignments[name] = 100 * grade.score / grade.assignment.max_score
        elif not is_missing:
            unknown[name] = grade.status.replace("_", " ")
        elif missing == SKIP:
            result.notes.append(f"{name} is missing, and left out.")
        elif name in may_have_work:
            unknown[name] = may_have_work[name]
        elif missing == HOLD:
            unknown[name] = "missing"
        else:
            result.assignments[name] = 0.0
            result.notes.append(f"{name} is missing, and counts as 0.")
    return result, unknown


def _category_mean(result: FinalGrade, category: Category, weights: dict[str, float]) -> float:
    """One assignment is always kept. Of two that are equally low, the heavier is dropped."""
    order = sorted(weights, key=lambda name: (round(result.assignments[name], 9), -weights[name]))
    cut = min(category.drop_lowest, len(order) - 1)
    if cut:
        result.notes.append(f"Dropped: {', '.join(order[:cut])}.")
    return _mean(result.assignments, {name: weights[name] for name in order[cut:]})


def _mean(percentages: dict[str, float], weights: dict[str, float]) -> float:
    return sum(percentages[name] * weights[name] for name in weights) / sum(weights.values())
