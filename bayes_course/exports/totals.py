"""The export with a row for each student: their percentages, their total and their letter."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from ..errors import CourseError
from ..gradebook.final_grades import HOLD, SKIP, ZERO, FinalGrade, Rules, final_grade, shown
from ..gradebook.records import Records
from ..gradebook.syllabus import Category, read_categories, read_letters
from ..gradebook.work import Grade, Status
from ..submissions.groups import unlisted_groups
from ..submissions.students import Student
from ..times import utc_now
from .plain import Export, as_csv

_MISSING = {
    ZERO: "Missing work counts as 0.",
    SKIP: "Missing work is left out.",
    HOLD: "Missing work holds the total back.",
}


@dataclass(frozen=True)
class Totals:
    """`told` is what to say of them, and `partial` the note for totals that lack something."""

    names: list[str]
    syllabus: list[Category]
    has_letters: bool
    students: dict[Student, tuple[list[Grade], FinalGrade]]
    told: list[str]
    partial: list[str]


def totals(
    records: Records,
    names: list[str],
    were_named: bool,
    weights: tuple[str, ...],
    drop_lowest: int | None,
    missing: str | None,
) -> Totals:
    """By the syllabus, or else by the options."""
    syllabus, letters = read_categories(records.course), read_letters(records.course)
    if syllabus and (weights or drop_lowest is not None):
        raise CourseError("c.Syllabus.categories has the weights and drops, so leave those out.")
    if not were_named:  # an excuse that was given in advance does not bring a week in
        names = [name for name in names if _has_begun(records.grades(name))] or names
    if syllabus:
        categories = _of_syllabus(syllabus, names)
    else:
        categories = _of_options(records, _read_weights(records, names, weights), drop_lowest or 0)
    rules = Rules(categories, letters, missing or ZERO)
    told = [*map(_described, categories), _MISSING[rules.missing]]
    ahead = [name for c in syllabus if c.weight for name in c.of if name not in names]
    if ahead and not were_named:
        # A forgotten exam, or a misspelt name in the syllabus, must not pass for final grades.
        rules = replace(rules, letters={})
        told.append(f"These are the totals so far: there is nothing yet of {', '.join(ahead)}.")
        told += ["For letters all the same, name the assignments that count."] if letters else []
    partial = [f"Without {', '.join(ahead)}."] if ahead else []
    students = _final_grades(records, names, rules)
    return Totals(names, syllabus, bool(letters), students, told, partial)


def totals_csv(totals: Totals) -> Export:
    rows, held = [], []
    for student, (grades, result) in totals.students.items():
        means = [result.categories.get(category.name) for category in totals.syllabus]
        row = [student.id, student.last_name, student.first_name]
        rows.append(
            [
                *row,
                *(_cell(grade, result) for grade in grades),
                *(mean and shown(mean) for mean in means),
                result.total,
                *([result.letter] if totals.has_letters else []),
                " ".join([*result.notes, *totals.partial]),
            ]
        )
        held += [f"  {student.id}: {result.notes[0]}"] if result.total is None else []
    header = ["student_id", "last_name", "first_name", *totals.names]
    header += [f"{category.name} ({category.weight:g}%)" for category in totals.syllabus]
    header += ["total", "letter", "note"] if totals.has_letters else ["total", "note"]
    count = f"Totals, in percent, for {len(rows) - len(held)} of {len(rows)} students."
    return Export([as_csv(header, rows)], [*totals.told, count, *held])


def _has_begun(grades: list[Grade]) -> bool:
    return any(g.assignment.is_recorded or g.work.is_handed_in or g.overridden for g in grades)


def _cell(grade: Grade, result: FinalGrade) -> float | str | None:
    percent = result.assignments.get(grade.assignment.name)
    return "EX" if grade.status == Status.EXCUSED else percent and shown(percent)


def _described(category: Category) -> str:
    is_even = len(set(category.of.values())) == 1
    members = ", ".join(name if is_even else f"{name} {w:g}" for name, w in category.of.items())
    dropped = f" Each student's lowest {category.drop_lowest} dropped."
    return f"{category.name}, weight {category.weight:g}: {members}." + (
        dropped if category.drop_lowest else ""
    )


def _final_grades(
    records: Records, names: list[str], rules: Rules
) -> dict[Student, tuple[list[Grade], FinalGrade]]:
    by_student: dict[Student, list[Grade]] = defaultdict(list)
    may_have_work: dict[Student, dict[str, str]] = defaultdict(dict)
    for name in names:
        grades = records.grades(name)
        senders = [grade.student for grade in grades if grade.work.attempts]
        has_only_names = bool(senders) and not any(student.is_identified for student in senders)
        for_all = _why_work_may_be_unseen(records, name, grades)
        for grade in grades:
            if not grade.student.is_anonymous and grade.status != Status.DROPPED:
                by_student[grade.student].append(grade)
            if _is_open(grade, records.late_rules.grace):
                may_have_work[grade.student][name] = "not due yet"
            elif for_all or (has_only_names and grade.student.is_identified):
                may_have_work[grade.student][name] = for_all or "perhaps by teams"
    return {
        student: (grades, final_grade(grades, rules, may_have_work[student]))
        for student, grades in by_student.items()
    }


def _why_work_may_be_unseen(records: Records, name: str, grades: list[Grade]) -> str:
    if name in records.recorded:
        return ""
    if not any(grade.work.is_handed_in for grade in grades):
        return "not collected yet"
    if any(grade.student.is_anonymous for grade in grades if grade.work.attempts):
        return "marked blind"
    if unlisted_groups(records.db, name, records.students):
        return "by groups that `collect` was not given"
    return ""


def _is_open(grade: Grade, grace: timedelta) -> bool:
    """Whether work could still be handed in at no cost."""
    free = grace + timedelta(days=grade.late.slip.left if grade.late.slip else 0)
    return grade.work.due is not None and grade.work.due > utc_now() - free


def _of_syllabus(syllabus: list[Category], names: list[str]) -> list[Category]:
    """Its categories, with only these assignments."""
    listed = [name for category in syllabus for name in category.of]
    if lacking := [name for name in names if name not in listed]:
        raise CourseError(
            f"No category of c.Syllabus.categories has {' or '.join(lacking)}. Put each in one, "
            "which may have the weight 0."
        )
    narrowed = (replace(c, of={n: w for n, w in c.of.items() if n in names}) for c in syllabus)
    return [category for category in narrowed if category.of]


def _of_options(records: Records, weights: dict[str, float], drop_lowest: int) -> list[Category]:
    """Each set of recorded marks is a category of its own, so no drop takes it or adds to it."""
    exams = [Category(n, w, {n: 1}) for n, w in weights.items() if n in records.recorded]
    rest = {name: weight for name, weight in weights.items() if name not in records.recorded}
    if not any(weights.values()) or 0 < drop_lowest >= sum(map(bool, rest.values())):
        raise CourseError("These weights and --drop-lowest leave no assignment to count.")
    if not rest:
        return exams
    return [Category("all assignments", sum(rest.values()), rest, drop_lowest), *exams]


def _read_weights(records: Records, names: list[str], given: tuple[str, ...]) -> dict[str, float]:
    """From options such as ps1=20. With none, the assignments weigh the same."""
    weights: dict[str, float] = {}
    for option in given:
        short, _, written = option.partition("=")
        try:
            weight = float(written.removesuffix("%"))
        except ValueError:
            weight = math.nan
        if not 0 <= weight < 1e9:
            raise CourseError(f"--weight {option}: write it as ps1=20, with a number from 0 up.")
        name = records.name(short)
        if name in weights or name not in names:
            raise CourseError(f"--weight {option}: weigh each once, of {', '.join(names)}.")
        weights[name] = weight
    if given and (lacking := [name for name in names if name not in weights]):
        raise CourseError(f"{lacking[0]} has no --weight. Give it one, which may be 0.")
    return {name: weights.get(name, 1) for name in names}
