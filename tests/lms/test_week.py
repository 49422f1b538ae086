"""From each system's download to grades that can be uploaded."""

import pytest

from tests.classroom import PS1, WRONG_MARGINAL
from tests.lms import downloads as lms
from tests.lms.downloads import ADA, ZOE, read


def grade_the_class(room, name_of, sheet):
    files = {name_of(ADA, n): c for n, c in room.files(marginal=WRONG_MARGINAL).items()}
    files |= {name_of(ZOE, name): content for name, content in room.files().items()}
    output = lms.collect(room, files | {"__MACOSX/._x": b"", ".DS_Store": b""}, sheet)
    assert "2 new hand-ins" in output
    assert "Handed in nothing (1):\n  Tom Bayes" in output
    assert "not placed" not in output
    room.grade()
    room.mark("ada_l", 2, "Well argued.")
    return room.export()


@pytest.mark.parametrize(
    ("name_of", "sheet", "column"),
    [
        (lms.canvas, lms.canvas_sheet(), 4),
        (lms.moodle, lms.submitted_by(ADA, ZOE), 4),
        (lms.brightspace, lms.brightspace_sheet(), 2),
        (lms.folders, lms.plain_roster(), None),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_week(room, name_of, sheet, column):
    rows = grade_the_class(room, name_of, sheet)
    most = float(rows["ada_l"]["max_score"])
    assert {who: (row["last_name"], row["status"], row["score"]) for who, row in rows.items()} == {
        "ada_l": ("Lovelace", "graded", str(most - 4)),
        "zoe": ("Müller", "awaiting_manual", str(most - 3)),
        "tom": ("Bayes", "no_submission", ""),
    }
    room.run("feedback")
    page = (room.root / "feedback" / "ada_l" / PS1 / "feedback.html").read_text()
    for shown in (
        "joint.sum(axis=keep)",
        "[0.6, 0.4]",
        "You summed over",
        "Keeping one",
        "Well argued.",
    ):
        assert shown in page
    assert "others = tuple" not in page
    room.run("report")
    report = (room.root / "reports" / f"{PS1}.html").read_text()
    assert "50%</b>" in report
    assert "summed over the variable to keep" in report
    if column:
        output = room.run("export", "--sheet", "sheet.csv", "-o", "upload.csv")
        ada = next(row for row in read(room.root / "upload.csv") if "ada_l" in "".join(row))
        assert ada[column] == f"{(most - 4) / most * 50:.2f}"
        assert "left blank, awaiting manual" in output
        assert "left blank, no submission" in output
