"""An open gradebook. Every command, page and export asks it for grades."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Self

import sqlalchemy as sql
from nbgrader import api

from ..course import Course, full_name
from ..database.queries import by_cell
from ..database.tables import FORMATS, RESULTS, begin_with_tables, create_tables
from ..errors import CourseError
from ..formgrader import OUR_SESSION
from ..grading.results import NotebookResult, load_notebooks
from ..submissions.students import Students
from .dates import Dates, read_dates
from .deadlines import LateRules
from .grades import grade
from .reading import read_work, recorded_adjustments, recorded_names
from .syllabus import read_categories
from .work import Grade, Work

# The markers' comments, by student and then by cell.
Comments = dict[str, dict[str, str]]
_COMMENTS = sql.text(f"""
    SELECT student_id, notebook.name || '/' || base_cell.name, manual_comment
    FROM {by_cell("comment")} WHERE assignment.name = :name AND manual_comment != ''""")


class Records:
    """What it reads is kept until the next commit. `opened` names the assignments read."""

    def __init__(self, course: Course) -> None:
        self.course, self.gradebook = course, course.gradebook()
        self.db = self.gradebook.db()
        self.db.info[OUR_SESSION] = True
        if not sql.inspect(self.db.connection()).has_table(FORMATS.name):
            begin_with_tables(self.db)
            create_tables(self.db)
            self.db.commit()
        self.opened: dict[str, None] = {}
        self._work: dict[str, dict[str, Work]] = {}
        sql.event.listen(self.db, "after_commit", lambda session: self.forget())
        if clashing := set(self.recorded).intersection(self.assignments):
            self.gradebook.close()
            raise CourseError(
                f"{min(clashing)} is the name of marks that were entered with `record`, so no "
                "assignment can have it. Rename its folder in source/."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.gradebook.close()

    def forget(self) -> None:
        self._work.clear()
        for kept in ("students", "assignments", "recorded"):
            vars(self).pop(kept, None)

    @cached_property
    def assignments(self) -> list[str]:
        return self.course.assignments()

    @cached_property
    def recorded(self) -> list[str]:
        """The names of the marks that were given elsewhere."""
        return recorded_names(self.db)

    def names(self, wanted: Sequence[str] = ()) -> list[str]:
        """As `Course.assignments`, with the recorded marks too."""
        return list(dict.fromkeys(map(self.name, wanted))) or [*self.assignments, *self.recorded]

    def name(self, given: str) -> str:
        """An assignment's may be cut short, but recorded marks are named in full."""
        if given in self.recorded:
            return given
        try:
            return full_name(given, self.assignments)
        except CourseError as error:
            if any(given in category.of for category in read_categories(self.course)):
                raise CourseError(
                    f"{given} is in the syllabus, but has no marks yet. Enter them first, with "
                    "`bayes-course record`, whose sheet may also say `excused`."
                ) from None
            also = f" Recorded: {', '.join(self.recorded)}." if self.recorded else ""
            raise CourseError(f"{error}{also}") from None

    @cached_property
    def late_rules(self) -> LateRules:
        return LateRules.of(self.course)

    @property
    def tied_together(self) -> list[str]:
        """The assignments whose grades depend on each other. With slip days, that is all."""
        return self.assignments if self.late_rules.slip_days else []

    def affected_by(self, names: Collection[str]) -> list[str]:
        """Those whose grades may move with these."""
        others = self.tied_together if names else []
        return list(filter(self.has, dict.fromkeys([*names, *others])))

    def grades(self, name: str) -> list[Grade]:
        """One for each student in the course."""
        return [self.grade(name, student) for student in self.work(name)]

    def grade(self, name: str, student: str) -> Grade:
        term = {each: self.work(each)[student] for each in (name, *self.tied_together)}
        return grade(term, name, self.late_rules)

    def work(self, name: str) -> dict[str, Work]:
        if name not in self._work:
            dates = self.dates(name)
            self._work[name] = read_work(self.course, self.db, self.students, name, dates)
            self.opened[name] = None
        return self._work[name]

    def dates(self, name: str) -> Dates:
        return read_dates(self.course, self.db, self.students, name)

    @cached_property
    def students(self) -> Students:
        folders = (s for name in self.assignments for s in self.course.students(name))
        return Students(self.db, folders=folders)

    def notebooks(self, name: str, student: str) -> list[NotebookResult]:
        """What the grader found, in detail."""
        query = sql.select(RESULTS.c.notebooks).filter_by(assignment=name, student=student)
        return load_notebooks(self.db.scalar(query) or "[]")

    def comments(self, name: str) -> Comments:
        found: Comments = defaultdict(dict)
        for student, cell, comment in self.db.execute(_COMMENTS, {"name": name}):
            found[student][cell] = comment
        return found

    def has(self, name: str) -> bool:
        return self.db.scalar(sql.select(api.Assignment.id).filter_by(name=name)) is not None

    def require(self, *names: str) -> None:
        for name in (name for name in names if not self.has(name)):
            run = f"bayes-course {'grade' if self.course.frozen(name).exists() else 'release'}"
            raise CourseError(f"{name} is not in the gradebook. Run `{run}`.")

    def handed_in(self, wanted: Sequence[str], with_recorded: bool = False) -> list[str]:
        """What a command works on: those that are named, or else those that were handed in."""
        if wanted:
            return self.names(wanted) if with_recorded else self.course.assignments(wanted)
        scored = sql.select(api.Assignment.name).where(api.Assignment.submissions.any())
        begun = {*self.db.scalars(scored), *(a.assignment for a in recorded_adjustments(self.db))}
        names = [
            n for n in self.course.selected_assignments() if n in begun or self.course.students(n)
        ]
        names += self.recorded if with_recorded else []
        if not names:
            raise CourseError("Nothing has been handed in yet. Start with `bayes-course collect`.")
        return names
