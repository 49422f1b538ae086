"""A small folder to practise in."""

from functools import cache

from bayes_course.authoring.kit import coursekit_files, with_practice
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.loading import problem_bank
from bayes_course.exercises.problems import Problem
from coursekit.figures import Line, Panel
from coursekit.lesson import Lesson
from coursekit.practising.dealing import Dealer
from coursekit.practising.topics import topics
from coursekit.practising.turn import Turn
from tests.worked import ROOT

TREND = Judgement(
    name="trend",
    lesson="99",
    title="The trend",
    story="Which way does the line $y = bx$ go?",
    numbers={"slope": range(-3, 4)},
    options={
        "up": Option("Up", "It would need $b > 0$."),
        "down": Option("Down", "It would need $b < 0$."),
        "level": Option("Neither", "It would need $b = 0$."),
    },
    right="'up' if slope > 0 else 'down' if slope < 0 else 'level'",
    working=["Compare its ends.", "The slope is {slope}."],
    figure=lambda slope: [Panel([Line([0, slope])])],
    description='A "line" from 0 to {slope}.',
)
CALCULATIONS = {name: p for name, p in problem_bank(ROOT).items() if isinstance(p, Problem)}
LESSONS = {
    "ps1_first": ["04_conditionals", "06_bayes_rule"],
    "ps2_second": ["08_iid_bernoulli", "99_trends"],
}


@cache
def _kit(assignment):
    problems = [*CALCULATIONS.values(), TREND]
    lessons = [Lesson(name, name[3:], 30, {}, [], {}) for name in LESSONS[assignment]]
    return coursekit_files([with_practice(lesson, problems) for lesson in lessons])


def make_study(folder):
    """Two assignments, each with its kit. Returns the first."""
    for assignment in LESSONS:
        for name, content in _kit(assignment).items():
            (file := folder / assignment / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    return folder / "ps1_first"


def waiting(home):
    """The problem that was shown last in this folder."""
    dealer = Dealer(home, topics(home))
    return Turn(dealer, dealer.last_shown())


def right(home):
    turn = waiting(home)
    return turn.problem.answer(turn.draw)
