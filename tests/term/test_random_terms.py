"""An instructor's term in random order, through the commands. Every grade equals the model's.

`--terms 100` plays more of them.
"""

import csv
import os
import random
import shutil
import signal
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
import sqlalchemy
from nbgrader.apps import NbGraderAPI

from tests.classroom import PS1
from tests.lms import downloads as lms
from tests.term.model import HELD, LETTERS, Adjustment, Attempt, Model
from tests.term.small_course import DOUBLE, Sheet, SmallCourse

# In the past, since missing work is no 0 before it is due.
START, STEPS = datetime(2021, 2, 1, 12), 36
# Each step, and how often it is taken.
WEIGHTS = {
    "hand_in": 8,
    "grade": 7,
    "adjust": 4,
    "choose_an_attempt": 4,
    "give_a_time": 4,
    "hand_in_another": 6,
    "record_marks": 4,
    "adjust_another": 2,
    "change_the_syllabus": 1,
    "undo": 2,
    "mark": 2,
    "follow_the_advice": 2,
    "edit": 2,
    "release": 2,
    "change_the_deadline": 2,
    "extend": 2,
    "change_a_login": 1,
    "give_an_old_sheet": 1,
    "work_in_a_clone": 1,
    "hand_in_a_copys_release": 1,
    "restore_from_a_backup": 1,
    "remove_a_student_with_nbgrader": 1,
    "give_feedback_by_button": 1,
    "kill_a_run": 1,
}


def date(hours):
    return str(START + timedelta(hours=hours))


class Term:
    def __init__(self, place, seed):
        self.rng, self.model, self.room = random.Random(seed), Model(), SmallCourse.make(place)
        self.on_canvas, self.team = seed % 2, ["bob", "cy"] if seed % 3 == 1 else []
        self.people = {
            name: lms.Student(name.title(), "Lee", name, number)
            for number, name in enumerate(["ada", "bob", "cy"], 101)
        }
        self.first_sheet = lms.canvas_sheet(self.people.values())
        self.source, self.clock, self.adjusted, self.compared = Sheet(), 0, 0, 0

    def play(self):
        for name in self.model.extras:
            self.room.add_assignment(name)
        self.change_the_syllabus()
        self.room.run("release")
        self.hand_in()
        for step in self.rng.choices(list(WEIGHTS), WEIGHTS.values(), k=STEPS):
            print(step)
            getattr(self, step)()
            self.compare()
        self.follow_the_advice()

    def follow_the_advice(self):
        """From any state, `status` leads to the export, or names each student who needs a decision."""
        for _ in range(5):
            told = self.room.run("status", PS1)
            step = told.partition("Next: ")[2].split()
            if step[:2] == ["bayes-course", "mark"]:
                assert "to mark" in self.room.run(*step[1:])
                self.mark()
            elif step[:2] in (["bayes-course", "grade"], ["bayes-course", "feedback"]):
                self.room.run(*step[1:], *["-j1"] * (step[1] == "grade"))
            else:
                held = [s for s in self.people if self.model.grade(s) == HELD]
                assert all(f" {s}: " in told for s in held)
                assert held or step[1] in ("export", "collect"), told
                return self.compare(is_settled=True)
        pytest.fail(f"The advice goes round in circles: {told}")

    def compare(self, is_settled=False):
        """Until all `is_settled`, a grade may be withheld. None may ever be wrong."""
        self.room.run("export", "-o", "all.csv")
        with open(self.room.root / "all.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        assert {row["assignment"] for row in rows} == set(self.model.begun())
        for row in rows:
            student, name = row["student_id"], row["assignment"]
            if is_settled or row["status"] not in (HELD, "awaiting_manual"):
                found = float(row["score"]) if row["status"] == "graded" else row["status"]
                assert found == pytest.approx(self.model.grade(student, name), abs=0.011), row
                assert float(row["max_score"]) == self.model.out_of(name)
                self.compared += row["status"] == "graded"
            if (
                row["status"] == "graded"
                and self.model.slip_days
                and name not in self.model.recorded
            ):
                left = {left for _, left in self.model.histories(student, name)}
                is_told = len(left) == 1 and f" {min(left)} left." in row["note"]
                assert is_told or "Slip days: not known" in row["note"], row
                assert is_told or len(set(self.model.histories(student, name))) > 1, row
        if is_settled:
            self.compare_totals()

    def compare_totals(self):
        rows, model = self.room.export("--totals"), self.model
        assert rows.keys() == {s for s in self.people if model.grade(s) != "dropped"}
        is_over = all(name in model.begun() for c in model.categories.values() for name in c["of"])
        for student, row in rows.items():
            total = float(row["total"]) if row["total"] else None
            assert total == pytest.approx(model.total(student), abs=0.0051), row
            earned = [
                letter for letter in LETTERS if total is not None and total >= LETTERS[letter]
            ]
            assert row["letter"] == (earned[0] if earned and is_over else ""), row

    def write_config(self):
        model = self.model
        extensions = {s: date(model.due + hours) for s, hours in model.extensions.items()}
        due = {PS1: date(model.due)} | {name: date(e.due) for name, e in model.extras.items()}
        self.room.write_config(
            f"c.Deadlines.due = {due}",
            f"c.Deadlines.extensions = { ({PS1: extensions}) }",
            f"c.LatePolicy.percent_per_day = {model.percent}",
            f"c.LatePolicy.grace_minutes = {60 * model.grace}",
            f"c.LatePolicy.slip_days = {model.slip_days}",
            f"c.Syllabus.categories = {model.categories}",
            f"c.Syllabus.letters = {LETTERS}",
        )

    def change_the_syllabus(self):
        model, weight, drop = self.model, self.pick(25, 60), self.pick(0, 1, 2)
        names = [PS1, "ps2", "ps3", "quiz", "midterm"]
        cut = self.pick(3, 4)
        model.categories = {
            "homework": {"weight": weight, "of": names[:cut], "drop_lowest": drop},
            "exams": {"weight": 100 - weight, "of": names[cut:], "drop_lowest": 0},
        }
        model.grace, model.slip_days = self.pick(0, 0.75, 6), self.pick(0, 1, 2, 4)
        self.write_config()

    def hand_in_another(self):
        name = self.pick(*self.model.extras)
        for student in self.rng.sample(list(self.people), 2):
            # Often just after a whole number of days, where the grace period decides.
            near = int(self.model.extras[name].due) + self.pick(1, 25)
            hours, score = self.pick(near, near, self.rng.randint(0, 99), None), self.pick(0, 1, 1)
            self.room.hand_in_one(student, name, "" if hours is None else date(hours), score)
            self.model.extras[name].work[student] = hours, score
        self.room.run("grade", name, "-j1")

    def record_marks(self):
        name, model = self.pick("quiz", "midterm"), self.model
        marks = {s: self.pick(0, 7.5, 13, 20, 20, "absent", "excused", "") for s in self.people}
        marks[self.pick(*marks)] = self.rng.randint(0, 20)
        rows = [["student_id", "score"], *([self.typed(s), mark] for s, mark in marks.items())]
        is_refused = self.rng.random() < 0.15
        rows += [self.pick(["nobody", 3], ["Bob Lee", 21])] * is_refused
        sheet = lms.save(self.room, "marks.csv", rows)
        self.room.run("record", name, sheet, "--out-of", 20, status=is_refused)
        for student, mark in () if is_refused else marks.items():
            theirs = model.recorded.setdefault(name, {})
            if mark not in ("", "excused"):
                theirs[student] = mark
            elif mark and model.decided(student, name).get("total") != "excused":
                self.adjusted += 1
                model.adjustments[self.adjusted] = Adjustment(student, "total", "excused", name)

    def adjust_another(self):
        if names := self.model.begun()[1:]:
            student, name = self.pick(*self.people), self.pick(*names)
            choices = [
                ("total", "excused", "excuse"),
                ("total", (1, self.model.out_of(name)), "score", 1),
            ]
            if name in self.model.extras and student in self.model.handed_in(name):
                choices += [("late", 0, "waive"), ("late", 2, "late", 2)]
            subject, value, kind, *number = self.pick(*choices)
            self.record(Adjustment(student, subject, value, name), kind, name, student, *number)

    def nbgrader(self):
        course = self.room.course
        return NbGraderAPI(course.directory, config=course.config)

    def pick(self, *choices):
        return self.rng.choice(choices)

    def typed(self, student):
        return self.pick(student, self.people[student].login, f"{student} lee")

    def partners(self, student):
        return self.team if student in self.team else [student]

    def collect(self, student, attempt, files):
        person = self.people[student]
        if self.on_canvas:
            named = {
                lms.canvas(person, name, attempt.marked_late, attempt.serial): content
                for name, content in files.items()
            }
        else:
            files = files | {"timestamp.txt": f"{date(attempt.hours)} UTC"}
            named = {f"{student}/{name}": content for name, content in files.items()}
        rows = [["student_id", "group"], *([self.people[s].login, "Owls"] for s in self.team)]
        lists = {"groups": rows} if self.team else {}
        lms.collect(self.room, named, lms.canvas_sheet(self.people.values()), **lists)
        for member in self.partners(student):
            self.model.attempts.setdefault(member, []).append(replace(attempt))

    def next_attempt(self):
        self.clock += self.rng.randint(1, 30)
        answers = self.pick(*DOUBLE), self.pick("Because.", "Just so."), self.pick(1, 2)
        if self.on_canvas:
            return Attempt(9000 + self.clock, *answers, None, self.clock > self.model.due)
        return Attempt(self.clock, *answers, self.clock)

    def hand_in(self):
        student, attempt = self.pick(*self.people), self.next_attempt()
        names = self.pick(["first", "second"], ["first", "second"], ["second"])
        before = self.model.attempts.get(student, [None])[-1]
        names = names if before else ["first", "second"]
        # Each has something new, or a late one would wait for the instructor to choose.
        guess = f"{attempt.guess} + 0 * {attempt.serial}"
        files = self.room.answered(attempt.double, guess, attempt.essay, names)
        # What an attempt lacks comes from the one before.
        if before and (attempt.double == "blank" or "first" not in names):
            attempt.double = before.double
        prefix = self.pick("", "Copy of ")
        self.collect(student, attempt, {prefix + name: c for name, c in files.items()})

    def give_a_time(self, *options):
        student = self.pick(*self.model.attempts)
        hours, days = self.pick((self.rng.randint(0, 90), None), (None, self.pick(0, 1, 3)))
        row = [self.typed(student), "" if hours is None else date(hours), days]
        lms.save(self.room, "times.csv", [["student_id", "time", "days_late"], row])
        self.room.run("collect", PS1, "--times", "times.csv", *options)
        serial = self.model.counted(student).serial
        for member in self.partners(student):
            (attempt,) = (a for a in self.model.attempts[member] if a.serial == serial)
            attempt.hours, attempt.days_late = attempt.hours if hours is None else hours, days

    def edit(self):
        self.source = Sheet(self.pick(1, 2), self.pick(1, 2, 3), self.pick(1, 2, 4))
        self.room.write_source(self.source)

    def release(self):
        if self.pick("command", "button") == "button":
            assert self.nbgrader().generate_assignment(PS1)["success"]
        else:
            self.room.run("release", PS1)
        self.model.released = self.source

    def grade(self):
        how = self.pick("grade -j1", "grade -j1", "grade ps1 -j1 --force", "button")
        if how == "button":
            for student in self.model.attempts:
                result = self.nbgrader().autograde(PS1, student)
                assert result["success"] == (self.model.grade(student) != HELD), result
        else:
            self.room.run(*how.split())
        if self.rng.random() < 0.7:
            self.mark()
            self.compare(is_settled=True)

    def mark(self):
        """As the formgrader does. It must then show what is exported, with no command between."""
        marked = []
        with self.room.course.gradebook() as gradebook:
            for student in [s.student_id for s in gradebook.assignment_submissions(PS1)]:
                grade = gradebook.find_grade("essay", "first", PS1, student)
                if grade.needs_manual_grade:
                    share = self.model.marks[student] = self.pick(0, 0.5, 1)
                    grade.manual_score, grade.needs_manual_grade = share * grade.max_score, False
                    gradebook.db.commit()
                    marked.append(gradebook.find_submission(PS1, student))
            shown = {s.student_id: s.score - s.late_submission_penalty for s in marked}
        for student, row in self.room.export().items() if shown else ():
            is_a_sum = row["status"] == "graded" and "total" not in self.model.decided(student)
            if student in shown and is_a_sum:
                assert shown[student] == pytest.approx(float(row["score"]))

    def record(self, adjustment, *typed):
        self.adjusted += 1
        self.room.run("adjust", *typed, "-r", f"Reason {self.adjusted}")
        self.model.adjustments[self.adjusted] = adjustment

    def adjust(self):
        student, name = self.pick(*self.model.attempts), self.pick("double", "essay")
        who, share, days = self.typed(student), self.pick(0, 0.5, 1), self.pick(1, 2)
        choices = [
            (Adjustment(None, name, 1), "void", PS1, name),
            (Adjustment(student, "total", (2, self.model.maximum)), "score", PS1, who, 2),
            (Adjustment(student, "total", "excused"), "excuse", PS1, who),
            (Adjustment(student, "drop"), "drop", who),
            (Adjustment(student, "late", 0), "waive", PS1, who),
            (Adjustment(student, "late", days), "late", PS1, who, days),
        ]
        if (
            self.room.export()[student]["status"] == "awaiting_manual"
            or student in self.model.marks
        ):
            points = share * self.model.released.points[name]
            choices += [
                (Adjustment(student, name, share), "score", PS1, who, points, "-e", name)
            ] * 3
        if self.is_graded_by_the_release():
            self.record(*self.pick(*choices))

    def is_graded_by_the_release(self):
        """After a killed `release`, the gradebook may have the points of the one before."""
        with self.room.course.gradebook() as gradebook:
            return gradebook.find_assignment(PS1).max_score == self.model.maximum

    def choose_an_attempt(self):
        student = self.pick(*self.model.attempts)
        number = self.rng.randint(1, len(self.model.attempts[student]))
        self.record(Adjustment(student, "attempt", number), "attempt", PS1, student, number)

    def undo(self):
        if self.model.adjustments:
            number = self.pick(*self.model.adjustments)
            self.room.run("adjust", "undo", number)
            del self.model.adjustments[number]

    def change_the_deadline(self):
        self.model.due, self.model.percent = self.rng.randint(0, 80) + 0.5, self.pick(0, 10, 40)
        self.write_config()

    def extend(self):
        extensions = self.model.extensions | {self.pick(*self.people): self.pick(0, 20, 50)}
        self.model.extensions = {student: hours for student, hours in extensions.items() if hours}
        self.write_config()

    def change_a_login(self):
        student = self.pick(*self.people)
        self.people[student] = self.people[student]._replace(login=f"{student}{self.clock}")
        self.hand_in()  # with the new sheet

    def give_an_old_sheet(self):
        self.give_a_time("--roster", lms.save(self.room, "sheet.csv", self.first_sheet))

    def copy(self, *without):
        place = self.room.root.with_name("copy")
        shutil.rmtree(place, ignore_errors=True)
        ignore = shutil.ignore_patterns(*without)
        return SmallCourse(shutil.copytree(self.room.root, place, ignore=ignore))

    def work_in_a_clone(self):
        """Git leaves out the secrets and the grades, and a clone must not make up others."""
        clone = self.copy(".course_seed", ".released", "gradebook.db", "autograded")
        assert ".course_seed" in clone.run("release", status=1)
        assert ".released" in clone.run("grade", status=1)

    def hand_in_a_copys_release(self):
        """An assistant releases other points from a whole copy, and a student answers those."""
        student, attempt, other = self.pick(*self.people), self.next_attempt(), self.copy()
        if "attempt" in self.model.decided(student) or student in self.team:
            return
        other.write_source(Sheet(double=7))
        other.run("release", PS1)
        kept = self.copy_aside()
        self.collect(student, attempt, other.answered())
        self.room.grade()
        if not {"drop", "total"} & self.model.decided(student).keys():
            assert "never made" in self.room.export()[student]["note"]
        self.model.attempts[student].pop()
        self.model.attempts = {s: theirs for s, theirs in self.model.attempts.items() if theirs}
        self.put_back(kept)

    def copy_aside(self):
        place = self.room.root.with_name("backup")
        shutil.rmtree(place, ignore_errors=True)
        return shutil.copytree(self.room.root, place)

    def put_back(self, backup):
        shutil.rmtree(self.room.root)
        backup.rename(self.room.root)

    def restore_from_a_backup(self):
        self.put_back(self.copy_aside())

    def remove_a_student_with_nbgrader(self):
        student = self.pick(*self.model.attempts)
        if self.people[student].login == student:
            with self.room.course.gradebook() as gradebook:
                gradebook.remove_student(student)
            for marks in (self.model.marks, *self.model.recorded.values()):
                marks.pop(student, None)
            self.hand_in()  # its sheet enrols them again
            self.room.grade()

    def give_feedback_by_button(self):
        assert self.nbgrader().generate_feedback(PS1)["success"]

    def kill_a_run(self):
        """With SIGKILL, just before one of its writes to the gradebook."""
        command, moment = self.pick("grade ps1 -j1 --force", "release ps1"), self.rng.randint(1, 12)
        frozen = self.room.root / ".released" / f"{PS1}.json"
        before, pid = frozen.stat().st_ino, os.fork()
        if pid == 0:
            writes = []

            @sqlalchemy.event.listens_for(sqlalchemy.Engine, "before_cursor_execute")
            def count(connection, cursor, statement, *rest):
                writes.extend([1] if statement.split()[0] in ("INSERT", "UPDATE", "DELETE") else [])
                if len(writes) == moment:
                    os.kill(os.getpid(), signal.SIGKILL)

            try:
                self.room.run(*command.split())
            finally:
                os._exit(0)
        os.waitpid(pid, 0)
        if frozen.stat().st_ino != before:
            self.model.released = self.source


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--terms")))


def test_a_term_in_random_order(seed, tmp_path, record_property):
    term = Term(tmp_path / "course", seed)
    term.play()
    record_property("compared", term.compared)
