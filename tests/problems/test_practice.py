"""`practice()` with no widgets, its schedule, and what the start page makes of it."""

import json
import re
from collections import defaultdict
from datetime import date, datetime, timedelta

import pytest

from bayes_course.learner.strengths import practice_summary
from coursekit import practice, source, store
from coursekit.practising import commands, journal, record, schedule
from coursekit.practising.calculator import Unreadable, as_python, calculate
from coursekit.practising.record import PracticeAnswer
from coursekit.practising.schedule import Reason
from coursekit.practising.topics import history, topics
from tests.problems.study import CALCULATIONS, make_study, right, waiting

MONDAY = datetime(2027, 1, 4, 12)


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = make_study(tmp_path)
    monkeypatch.setattr(store, "FOLDER", home / "coursekit" / "checks")
    monkeypatch.setattr(commands, "_on_screen", None)
    monkeypatch.setattr(journal, "unsaved", defaultdict(list))
    return home


@pytest.fixture
def said(home, capsys):
    def said(*arguments, **named):
        practice(*arguments, **named)
        return capsys.readouterr().out

    return said


def results(home):
    return [answer.right for answer in history(topics(home))]


def answered(day, problem="p", right=True, lesson="06_bayes_rule"):
    return PracticeAnswer((MONDAY + timedelta(day)).timestamp(), lesson, problem, 0, right)


@pytest.mark.parametrize("is_typed", [False, True])
def test_the_working_of_a_miss_is_followed_as_in_a_lesson(home, said, monkeypatch, is_typed):
    pig = CALCULATIONS["truffle_pig"].frozen([{"base": 0.07, "hit": 0.85, "false": 0.11}])
    file = store.FOLDER / "06_bayes_rule.json"
    lesson = store.loads(file.read_text())
    lesson.practice[:] = [pig]
    file.write_text(store.dumps(lesson))
    cell = "both = 0.07 * 0.85\npractice(answer=both / 0.9)  # 3"
    monkeypatch.setattr(source, "history", lambda: [] if is_typed else [cell])
    said(6)
    told = said(answer="7% × 0,85 / sqrt(0.81)" if is_typed else 0.07 * 0.85 / 0.9)
    assert re.search("✓ step 1 of the working: .*\n  ✗ step 2 of the working", told)


def test_a_mistake_is_named_and_worked_and_comes_back_with_new_numbers(home, said):
    said(6)
    missed = waiting(home)
    key = missed.problem.key
    told = said(answer=key.wrong[missed.draw][0])
    assert key.mistakes[0][1] in told
    assert missed.problem.worked_out(missed.draw) in told
    for _ in range(schedule.GAP):
        assert missed.problem.title not in said("ps1")
        assert "\nRight: " in said(answer=right(home))
    assert "You missed this one" in said()
    assert waiting(home).problem == missed.problem
    assert waiting(home).draw != missed.draw


def test_a_judgement_is_answered_by_its_letter(home, said):
    assert re.search(r'Figure: A "line".*\*\*C\.\*\* Neither', said(99), re.DOTALL)
    assert "a letter from A to C. Try again" in said(answer=0.5)
    assert said(answer=right(home).lower()).startswith("**The trend**\nRight")
    said(99)
    assert "It would need" in said(answer="A" if right(home) == "B" else "B")
    assert results(home) == [True, False]


def test_no_quiz_problem_is_dealt_and_no_numbers_come_twice(home, said):
    seen = set()
    for _ in range(30):
        said("bayes_rule")
        turn = waiting(home)
        seen.add(turn.problem.question(turn.draw))
        assert not CALCULATIONS[turn.problem.name].quiz
        said(answer=right(home))
    assert len(seen) == 30


def test_each_selection_keeps_its_problem_through_a_restart(home, said):
    shown = [said(), said(8), said(6)]
    commands._on_screen = None
    assert [said(), said(6), said(8)] == [shown[0], shown[2], shown[1]]
    commands._on_screen = None
    assert "from lesson 8" in said(answer="?")
    assert said(8) != shown[1]


def test_a_skipped_problem_stays_away_though_it_is_due(home, said):
    said(6)
    due = waiting(home).problem.name
    record.append(home, PracticeAnswer(0, "06_bayes_rule", due, waiting(home).draw + 1, False))
    for _ in range(2):
        waiting(home).dealer.finish(waiting(home).deal)
        said(6)
        assert waiting(home).problem.name != due


def test_an_answer_never_goes_to_a_problem_that_another_notebook_dealt(home, said):
    said(6)
    in_this_notebook = commands._on_screen
    said(answer=right(home))
    said(6)
    commands._on_screen = in_this_notebook
    assert "No problem is waiting" in said(answer=0.5)
    assert results(home) == [True]


def test_validate_answers_nothing(home, said, monkeypatch):
    said(6)
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    said(answer="?")
    assert results(home) == []


def test_slips_cost_no_attempt(home, said):
    assert "No problem is waiting" in said(answer=1)
    assert "These lessons have some: 4, 6, 8, 99." in said(77)
    assert "practice(answer=0.3)" in said(0.3)
    said(6)
    for slip in (..., "a third", (0, 35), "9**9**9"):
        assert "Try again" in said(answer=slip)
    said(answer=right(home))
    assert results(home) == [True]


def test_a_damaged_or_unwritable_record_stops_nothing(home, said):
    old = json.dumps([1.7e9, "06_bayes_rule", "truffle_pig", 3, True])
    damaged = f'{old}\r\n[1, 2\n{{"a": 1}}\n7\n[1e99, "", "", 0, true]\n{old}'
    (home / ".practice").write_bytes(b"\xff\n" + damaged.encode())
    (home.parent / "ps2_second" / ".practice").mkdir()
    for lesson in (6, 8):
        said(lesson)
        told = said(answer="?")
    assert "cannot be written to" in told
    assert results(home) == [True, True, False, False]


@pytest.mark.parametrize("wanted", ["lesson 6", "Bayes' rule", "06", "06_bayes_rule.ipynb"])
def test_a_lesson_is_found_as_people_name_it(home, said, wanted):
    said(wanted)
    assert waiting(home).topic.number == "6"


def test_reviews_grow_further_apart_and_a_miss_starts_them_afresh():
    def due(*log):
        return (schedule.review_days(log)["p"] - MONDAY.date()).days

    on_time = [answered(day) for day in (0, 1, 4, 11, 32, 92)]
    assert [due(*on_time[:n]) for n in range(1, 7)] == [1, 4, 11, 32, 92, 152]
    assert due(answered(0), answered(0), answered(1), answered(2)) == 4
    assert due(*on_time[:3], answered(5, right=False)) == 5
    assert due(*on_time[:3], answered(5, right=False), answered(5)) == 6


def test_what_is_due_and_weak_and_new_takes_turns():
    lessons = {"older": "a", "old": "a", "fresh": "a", "shaky": "b"}
    log = [answered(0, "older", lesson="a"), answered(1, "old", lesson="a")]
    log += [answered(5, "shaky", right, "b") for right in (False, True)]
    now, dealt = answered(5).time + 2 * schedule.GAP_SECONDS, set()
    for _ in range(3):
        dealt.add(schedule.next_problem(lessons, log, now))
        log.append(answered(5, "elsewhere", lesson="c"))
    assert dealt == {("older", Reason.REVIEW), ("shaky", Reason.WEAK), ("fresh", Reason.NEW)}


def test_the_start_page_has_what_is_due_and_strong_and_weak_topics(home):
    def summary(day):
        return "\n".join(practice_summary(home.parent, date(2027, 1, day)))

    assert not re.search("topics|Due|next review", summary(4))
    four, _, eight, _ = (topic.lesson for topic in topics(home))
    for lesson, is_right in [(four, True), (four, True), (eight, False), (eight, True)]:
        record.append(home, answered(0, lesson.practice[0].name, is_right, lesson.notebook))
    assert "No practice is due. The next review is on Tuesday 5 January." in summary(4)
    assert "**Due for review: 2 problems**, from lessons 4, 8." in summary(5)
    pattern = r"Weak.*8\. iid_bernoulli \(1 of your last 2\).*Strong.*4\. conditionals \(2 of"
    assert re.search(pattern, summary(4), re.DOTALL)


@pytest.mark.parametrize(
    ("number", "ways"),
    [
        (0.125, ["0,125", " .125 ", "12,5 %", "1/8", "= 1 ÷ 8", "2^−3", "2⁻³", "1.25E-1", "0.5³"]),
        (0.3125, ["C(5,2) × 0,5^5", "c(5; 2)/32", "5!/(2! x 3!)/2**5", "C(5, 1+1) · 50%^5"]),
        (-2, ["−2", "–02", "-√4", "ln(exp(-2))", "-sqrt[3 + 1]", "LN(e^-2)", "-√(4)"]),
        (1234567.5, ["1,234,567.5", "1234567,5"]),
    ],
)
def test_a_number_is_read_as_people_type_it(number, ways):
    assert [calculate(as_python(typed)) for typed in ways] == pytest.approx([number] * len(ways))


@pytest.mark.parametrize(
    ("told", "ways"),
    [
        ("too large", ["9**9**9", "9^9^9^9", "9999!", "9" * 400, "exp(1000)"]),
        ("Write 1337 or 1.337", ["1,337"]),
        ("Put ×", ["1/2(3)", "(1)(2)", "3 days", "2e"]),
        ("brackets", ["(1 + 2"]),
        ("divides by zero", ["1/0"]),
        ("has no value", ["ln(0)", "(-8)^0.5"]),
        ("whole numbers", ["C(10^9, 10^8)", "2.5!"]),
        ("Write ln", ["log(2)"]),
        (
            "Type a number",
            ["", "1 1/2", "1.2.3", "1,2,3", "exit()", "pi.real", "'1'", "true", "\0"],
        ),
        ("Type a number", ["C(5)", "7 // 2", "(7) % 2"]),
    ],
)
def test_what_cannot_be_read_is_told_why(told, ways):
    for typed in ways:
        with pytest.raises(Unreadable, match=told):
            calculate(as_python(typed))
