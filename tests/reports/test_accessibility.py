from tests.accessibility import serious_violations
from tests.classroom import PS1
from tests.reports.written import hand_in

WIDE = f"""$${" + ".join("abcdefghijklmnopqrstuvwxyz")}$$

{"| probability " * 8}|
{"|---" * 8}|
"""


def test_the_feedback_the_report_and_the_markers_page_are_accessible(graded, tab):
    for student in ("grace", "tom", "zoe"):  # whichever the marker meets first
        hand_in(graded, student, WIDE)
    graded.grade()
    graded.mark("ada", 2, WIDE)
    for command in ("mark", "feedback", "report"):
        graded.run(command, "ps1")
    pages = [
        graded.root / "marking" / PS1 / "marker.html",
        graded.root / "reports" / f"{PS1}.html",
        *(graded.root / "feedback" / name / PS1 / "feedback.html" for name in ("ada", "tom")),
    ]
    found = {}
    for file in pages:
        tab.goto(file.as_uri())
        found[file] = serious_violations(tab)
    assert not any(found.values()), found
