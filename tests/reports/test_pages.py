"""What the feedback and the report say of each kind of result."""

import re
from dataclasses import replace

from bayes_course.gradebook.records import Records
from bayes_course.grading.results import CellResult, NotebookResult
from bayes_course.reports.feedback import feedback_page
from bayes_course.reports.report import report_page
from coursekit.verdict import NOT_ATTEMPTED, SOLVED, WRONG, Verdict
from tests.classroom import BAYES, MARGINALS, PS1, code, labelled
from tests.reports.written import QUESTION


def result(name, verdict, points=1, **more):
    answer = "" if verdict.status == NOT_ATTEMPTED else f"{name} = 1"
    return CellResult(
        f"test_{name}", name, points, verdict.share * points, verdict, answer, name, name, **more
    )


def pages(room, **cells):
    """Ada's feedback and the report, had the students' exercises gone like this."""

    class WithThose(Records):
        def notebooks(self, assignment, student):
            return [NotebookResult("lesson", "A lesson", "", cells.get(student, []))]

    with WithThose(room.course) as records:
        feedback = feedback_page(records, records.grade(PS1, "ada"), {})
        return feedback.replace("<wbr>", ""), report_page(records, PS1)


def read(room, *path):
    return room.root.joinpath(*path).read_text().replace("<wbr>", "")


def test_feedback_shows_the_place_remarks_workings_and_practice(graded):
    wrong = Verdict(
        WRONG, 0, "With n=2:", "0.5", "4", "divided wrongly", "By what?", "a<b / runs", 6, 10
    )
    right = Verdict(SOLVED, 1, advice="passes the checks.")
    feedback, _ = pages(
        graded,
        ada=[
            result("spot", wrong),
            result("secret", Verdict(WRONG, advice="It fails at an edge.")),
            result("plain", right),
            result("careless", replace(right, advice="passes the checks. But it changes `p`.")),
            result("leaning", replace(right, advice="A mistake costs once."), helped=True),
            result("quiz", Verdict(WRONG, question="*Which?*", working=[r"Take $\frac12$."])),
            result("tried", wrong, points=0),
            result("untried", Verdict(NOT_ATTEMPTED), points=0),
        ],
    )
    assert re.search(r"(?s)got +4.*a&lt;b / <mark>runs</mark>.*By what\?", feedback)
    assert re.search(r"secret = 1</pre>\s*<p>It fails at an edge", feedback)
    summaries = " ".join(re.findall("(?s)<summary>.*?</summary>", feedback))
    assert "But it changes <code>p</code>" in summaries and "A mistake costs once." in summaries
    assert "passes the checks" not in feedback
    assert "<em>Which?</em>" in feedback and "<mfrac>" in feedback
    assert "Reread “spot”" in feedback and "Reread “quiz”" not in feedback
    assert "you tried 1 of 2" in feedback
    assert "untried" not in feedback and "/ 0" not in feedback


def test_the_report_counts_diagnoses_and_groups_the_rest_by_result(graded):
    named = Verdict(WRONG, mistake="forgot to divide", advice="Divide *by* `n*m`, not 2*n*m.")
    seven, eight = (Verdict(WRONG, 0, "With n=2:", "1", got) for got in "78")
    _, report = pages(
        graded,
        ada=[result("f", named), result("g", seven)],
        tom=[result("f", replace(named, advice="Divide by n.")), result("g", seven)],
        zoe=[result("g", eight)],
    )
    assert "Divide <em>by</em> <code>n*m</code>, not 2*n*m." in report
    assert "2 of 2</span>" in report, "a share is of those with a score for that exercise"
    assert "2 of 5 wrong answers got a diagnosis" in report
    groups = re.findall(
        r'(?s)"soft">(\d) of 3<.*?got +(\d).*?<pre>(.*?)</pre>',
        report.partition("no diagnosis (3)")[2],
    )
    assert groups == [("2", "7", "g = 1"), ("1", "8", "g = 1")]


def test_extra_credit_adjustments_and_who_needs_attention(graded):
    zoe = graded.root / "submitted/zoe" / PS1
    for file in (zoe / f"{MARGINALS}.ipynb", *zoe.glob("photo.*")):
        file.unlink()
    graded.hand_in("pdf", {"work.pdf": b"%PDF"})
    graded.grade()
    graded.mark("ada", 3)
    with graded.course.gradebook() as gradebook:
        gradebook.add_student("absent")
        gradebook.add_student("gone")
        gradebook.find_grade(QUESTION, BAYES, PS1, "ada").extra_credit = 0.5
        gradebook.db.commit()
    graded.run("adjust", "excuse", "ps1", "tom", "--reason", "In hospital")
    graded.run("adjust", "drop", "gone", "--reason", "Left")
    graded.run("feedback")
    graded.run("report")
    ada, tom = (read(graded, "feedback", s, PS1, "feedback.html") for s in ("ada", "tom"))
    assert "3 / 3" in ada and "3.5 /" not in ada and "added 0.5 to this as extra credit" in ada
    assert "In hospital" in tom and "Not graded" not in tom
    report = read(graded, "reports", f"{PS1}.html")
    heading = "Who needs attention (3)</h2>"
    assert report.partition(heading)[2].partition("</ul>")[0].count("<b>") == 3
    assert f"Lacks 1 of 2 notebooks: {MARGINALS}." in report
    assert QUESTION in report and "of 6 students" in report
    assert not (graded.root / "feedback" / "gone").exists()


def test_voiding_an_exercise_does_not_make_the_class_right_on_it(graded):
    def figures():
        graded.run("report")
        report = read(graded, "reports", f"{PS1}.html")
        rates = re.findall(r'(?s)"rate">.*?<code>(\w+)</code>.*?<span>([\d%–]+)</span>', report)
        return dict(rates), re.findall(r"\d+ of \d+ wrong answers", report)

    rates, wrong = figures()
    assert rates["marginal"] == "75%" and wrong
    for exercise in ("marginal", QUESTION):
        graded.run("adjust", "void", "ps1", exercise, "--reason", "Unclear")
    del rates[QUESTION]
    assert figures() == (rates, wrong)


def test_a_page_that_no_longer_holds_is_taken_back(graded):
    for label in ("submission_secret.txt", "timestamp.txt"):
        (graded.root / "submitted/ada" / PS1 / label).write_text("2027-01-01 10:00:00 UTC")
    graded.grade()
    graded.run("feedback")
    folder = graded.course.feedback("ada", PS1)
    assert len(list(folder.glob("*.html"))) == 3
    (folder / "letter.html").write_text("The instructor's own.")
    graded.run("adjust", "drop", "ada", "--reason", "Left")
    graded.run("feedback")
    assert [file.name for file in folder.glob("*.html")] == ["letter.html"]


def test_a_plain_tests_failing_line_is_shown_unless_it_is_hidden(room):
    answer = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    test = """assert double(2) == 4
### BEGIN HIDDEN TESTS
assert double(-917) < 0, "Mind the sign."
np.testing.assert_equal(double(917), 1834)
### END HIDDEN TESTS"""
    with room.editing(BAYES) as source:
        source["cells"].append(labelled(code(answer), "double", solution=True))
        source["cells"].append(labelled(code(test), "asserts", grade=True, points=2))
    room.run("release", PS1)
    room.hand_in("ada", double="def double(x):\n    return x")
    room.hand_in("tom", double="def double(x):\n    return x * x")
    room.hand_in("zoe", double="def double(x):\n    return x + 2")
    room.grade()
    room.run("feedback")
    ada, tom, zoe = (read(room, "feedback", s, PS1, "feedback.html") for s in ("ada", "tom", "zoe"))
    assert '<pre class="line">assert double(2) == 4</pre>' in ada
    assert 'asserts</code> <span class="soft">not right' in tom and 'class="line"' not in tom
    assert "Mind the sign." in tom and "A hidden test stops with AssertionError." in zoe
    assert not re.search("917|919|1834", ada + tom + zoe)
