"""Comparing a class's quiz answers. A flag asks a person to look, and changes no score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from coursekit.quiz import EXAMPLE

from .results import QuizAnswer

# In a large class, two of a student's answers will often fit some classmate by chance.
SUSPICIOUS = 3
_EXAMPLES_DRAW = 0


def copying_flags(
    quizzes: Mapping[str, list[QuizAnswer]],
    spellings: Mapping[str, set[str]],
    groups: Iterable[list[str]] = (),
) -> dict[str, list[str]]:
    """By student. `spellings` has the folded ids, addresses and names that each is known by.

    The members of a group share one quiz, so they are not compared with each other.
    """
    answered = {student: quiz for student, quiz in quizzes.items() if quiz}
    everyone = _Class(answered, spellings, groups)
    return {student: list(everyone.flags(student)) for student in answered}


class _Class:
    def __init__(
        self,
        quizzes: Mapping[str, list[QuizAnswer]],
        spellings: Mapping[str, set[str]],
        groups: Iterable[list[str]],
    ) -> None:
        self.quizzes = quizzes
        self.team = {student: {student} for student in quizzes}
        self.team |= {student: set(members) for members in groups for student in members}
        self.owners: dict[str, set[str]] = defaultdict(set)
        for student, names in spellings.items():
            for name in names:
                self.owners[name].add(student)
        self.by_id: dict[str, set[str]] = defaultdict(set)
        self.by_draw: dict[tuple[str, int], set[str]] = defaultdict(set)
        self.by_number: dict[tuple[str, float], set[str]] = defaultdict(set)
        for student, answers in quizzes.items():
            for answer in answers:
                self.by_id[answer.typed_id].add(student)
                self.by_draw[answer.question, answer.draw].add(student)
                self.by_number[answer.question, answer.number].add(student)

    def flags(self, student: str) -> Iterator[str]:
        typed = self.quizzes[student][0].typed_id
        is_own = bool(self.team[student] & self.owners[typed])
        if not is_own and (borrowed := self._borrowed_id(student, typed)):
            yield f"quiz: {borrowed}"
        elif self._fits_the_example(student):
            yield "quiz: has answers that fit the public example, and not their own numbers"
        elif sources := self._sources(student) - self.by_id[typed]:  # who have the same numbers
            yield f"quiz: has answers that fit {_listed(sources)}, and not their own numbers"

    def _borrowed_id(self, student: str, typed: str) -> str:
        if typed == EXAMPLE:
            return "used the id of the worked solutions, which are public"
        if self.owners[typed]:
            return f"used the id of {_listed(self.owners[typed])}"
        if others := self.by_id[typed] - self.team[student]:
            return f"used the same id as {_listed(others)}"
        # An id can be searched for, to get a friend's numbers.
        shared = Counter(
            other for a in self.quizzes[student] for other in self.by_draw[a.question, a.draw]
        )
        if twins := {other for other, n in shared.items() if n >= SUSPICIOUS} - self.team[student]:
            return f"used an unknown id that gives mostly the numbers of {_listed(twins)}"
        return ""

    def _fits_the_example(self, student: str) -> bool:
        fitting = [a for a in self.quizzes[student] if _EXAMPLES_DRAW in a.right_for]
        return len(fitting) >= SUSPICIOUS and sum(not a.explained for a in fitting) >= 2

    def _sources(self, student: str) -> set[str]:
        """Those whom several answers fit, of which two or more make no sense as the student's."""
        fitting: Counter[str] = Counter()
        unexplained: Counter[str] = Counter()
        for answer in self.quizzes[student]:
            others = {o for draw in answer.right_for for o in self.by_draw[answer.question, draw]}
            if answer.number not in (0, 0.5, 1):  # anyone might guess these
                others |= self.by_number[answer.question, answer.number]
            fitting.update(others - self.team[student])
            if not answer.explained:
                unexplained.update(others)
        return {o for o, count in fitting.items() if count >= SUSPICIOUS and unexplained[o] >= 2}


def _listed(students: set[str]) -> str:
    first = ", ".join(sorted(students)[:3])
    return first if len(students) <= 3 else f"{first} and {len(students) - 3} more"
