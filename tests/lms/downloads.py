"""Downloads and sheets as each system makes them, for one small class."""

import csv
import io
import zipfile
from collections import namedtuple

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


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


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


def submitted_by(*students):
    """Moodle's worksheet, where the rest of the class has handed in nothing."""
    sheet = moodle_sheet()
    for student in set(CLASS).difference(students):
        sheet = changed(sheet, student, status="No submission", last="-")
    return sheet


def plain_roster(students=CLASS):
    return [
        ["student_id", "last_name", "first_name"],
        *([s.login, s.last, s.first] for s in students),
    ]


def changed(sheet, student, /, **cells):
    """The sheet with other cells in one student's row. A heading is given by its first word."""
    rows = [list(row) for row in sheet]
    row = next(row for row in rows if student.last in row[0] + row[1])
    for start, text in cells.items():
        row[[heading.split()[0].lower() for heading in rows[0]].index(start)] = text
    return rows


def with_column(sheet, place, heading, cells):
    return [
        [*row[:place], c, *row[place:]] for row, c in zip(sheet, [heading, *cells], strict=True)
    ]


def blackboard_sheet(students=CLASS, comments=True):
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access"]
    header += ["PS1 [Total Pts: 50 Score] |3229258"]
    notes = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]
    header += notes if comments else ["Quiz [Total Pts: 5 Score] |3229259"]
    rest = ["Needs Grading", *(["seen", "SMART_TEXT", "", "SMART_TEXT"] if comments else ["4.00"])]
    return [header, *([s.last, s.first, s.login, f"N{s.number}", "", *rest] for s in students)]


def brightspace_sheet(students=CLASS):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    header += ["Quiz Points Grade <Numeric MaxPoints:5>"]
    header += ["PS1 Points Grade <Numeric MaxPoints:50 Weight:10>", "End-of-Line Indicator"]
    rows = [
        [f"#N{s.number}", f"#{s.login}", s.last, s.first, f"{s.login}@example.edu", "4", "", "#"]
        for s in students
    ]
    return [header, *rows]


def save(room, name, rows):
    (room.root / name).write_text(as_csv(rows), newline="", encoding="utf-8")
    return name


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def submitted(room, pattern="*/*/*.ipynb"):
    folder = room.root / "submitted"
    return {
        p.relative_to(folder).as_posix(): p.read_text() for p in folder.glob(pattern) if p.is_file()
    }


def work(room):
    """What each student's one notebook holds."""
    return {path.split("/")[0]: text for path, text in submitted(room).items()}


def collect(room, files, sheet=None, assignment="ps1", status=0, **lists):
    """`lists` are the rows for --groups or --times."""
    (room.root.parent / "download.zip").write_bytes(
        files if isinstance(files, bytes) else zipped(files)
    )
    options = ["--roster", save(room, "sheet.csv", sheet)] if sheet else []
    for option, rows in lists.items():
        options += [f"--{option}", save(room, f"{option}.csv", rows)]
    return room.run("collect", assignment, "../download.zip", *options, status=status)
