"""Downloads and sheets as each system makes them, for one small class."""

import csv
import io
from collections import namedtuple

from tests.grading.damage import zipped

Student = namedtuple("Student", "first last login number")
ADA = Student("Ada", "Lovelace", "ada_l", 101)
ZOE = Student("Zoë", "Müller", "zoe", 102)
ABSENT = Student("Tom", "Bayes", "tom", 103)
CLASS = [ADA, ZOE, ABSENT]


def canvas(student, name, late=False, serial=9000):
    sortable = f"{student.last}{student.first}".lower()
    return f"{sortable}{'_LATE' * late}_{student.number}_{serial}_{name}"


def moodle(student, name, week=0, joint="/"):
    who = f"{student.first} {student.last}"
    return f"{who}_{student.number + 1000 * week}_assignsubmission_file{joint}{name}"


def blackboard(student, name, day=1):
    return f"Problem_Set 1_{student.login}_attempt_2027-02-{day:02}-10-22-00_{name}"


def brightspace(student, name, time="Feb 1, 2027 1022 AM"):
    return f"{student.number}-777 - {student.first} {student.last} - {time}/{name}"


def folders(student, name):
    return f"hand-ins/{student.login}/{name}"


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def canvas_sheet(students=CLASS):
    return [
        [
            "Student",
            "ID",
            "SIS Login ID",
            "Section",
            "Quiz (7)",
            "PS1 Probability (8)",
            "Current Score",
        ],
        ["", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "5.00", "50.00", "(read only)"],
        *(
            [f"{s.last}, {s.first}", str(s.number), s.login, "A", "4.50", "", "90.00"]
            for s in students
        ),
        ["Student, Test", "999", "f00", "A", "", "", ""],
    ]


def moodle_sheet(students=CLASS, week=0):
    header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments"
    rest = [
        "Submitted for grading",
        "",
        "50.00",
        "Yes",
        "Monday, 1 February 2027, 10:22 AM",
        "-",
        "",
    ]
    return [header.split(",")] + [
        [
            f"Participant {s.number + 1000 * week}",
            f"{s.first} {s.last}",
            f"{s.login}@example.edu",
            *rest,
        ]
        for s in students
    ]


def plain_roster(students=CLASS):
    return [
        ["student_id", "last_name", "first_name"],
        *([s.login, s.last, s.first] for s in students),
    ]


def collect(room, files, sheet=None, assignment="ps1", status=0):
    (room.root.parent / "download.zip").write_bytes(
        files if isinstance(files, bytes) else zipped(files)
    )
    if sheet:
        (room.root / "sheet.csv").write_text(as_csv(sheet), newline="")
    options = ["--roster", "sheet.csv"] if sheet else []
    return room.run("collect", assignment, "../download.zip", *options, status=status)
