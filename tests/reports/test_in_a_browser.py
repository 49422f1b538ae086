"""The marker's page, the feedback and the report, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.classroom import BAYES, PS1, code, markdown
from tests.reports.test_mark import recorded
from tests.reports.written import RUN, STUDENTS, answer_text


def marking_page(room):
    return (room.root / "marking" / PS1 / "marker.html").as_uri()


def press(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)


def turn_to(tab, student):
    press(tab, "k " * len(STUDENTS))
    for _ in STUDENTS:
        if answer_text(student) in tab.inner_text("#answer"):
            return
        press(tab, "j")
    pytest.fail(f"{student}'s answer is not on the page")


def save(tab, path):
    with tab.expect_download() as download:
        press(tab, "Control+s")
    download.value.save_as(path)
    return path


def assert_nothing_ran(tab):
    assert RUN in tab.text_content("body"), "the planted text should be there, as text"
    assert tab.evaluate("window.planted") is None
    assert tab.locator("[onerror], [href*=planted]").count() == 0


def assert_whole_answer(answer):
    """Ada's has mathematics, a pasted picture, photos from beside it, and a second cell."""
    expect(answer.locator("mfrac")).to_be_visible()
    expect(answer.get_by_text("And a second test repeats the first").first).to_be_visible()
    widths = "pictures => Promise.all(pictures.map(p => p.decode().then(() => p.naturalWidth)))"
    assert answer.locator("img").evaluate_all(widths) == [120] * 4


def test_a_class_is_marked_by_keyboard_across_a_closed_tab(graded, tab, tmp_path):
    graded.run("mark", "ps1")
    tab.goto(marking_page(graded))
    expect(tab.get_by_text("Ask for a different kind of test")).to_be_visible()
    turn_to(tab, "ada")
    assert_whole_answer(tab.locator("#answer"))
    press(tab, "1 2 3 3 c")
    tab.keyboard.type("Say what $P(+)$ is, 1 and 2.")
    press(tab, "Escape b")
    turn_to(tab, "grace")
    assert_nothing_ran(tab)
    press(tab, "0 q")

    context = tab.context
    tab.close()
    tab = context.new_page()
    tab.goto(marking_page(graded))
    expect(tab.get_by_role("status")).to_have_text("2 of 4 marked, not yet saved to a file")
    expect(tab.locator("#answer")).to_contain_text(answer_text("grace"))
    turn_to(tab, "tom")
    press(tab, "s 7")
    expect(tab.locator("#problem")).to_contain_text("from 0 to 3")
    press(tab, "Backspace 1 , 5 Enter n")
    expect(tab.locator("#answer")).to_contain_text(answer_text("zoe"))
    press(tab, "a 3 m")
    file = save(tab, tmp_path / "marks.json")

    assert "4 entered, 0 still to mark" in graded.run("mark", "ps1", file)
    marks = {student: recorded(graded, student)[:2] for student in STUDENTS}
    comment = "Say what $P(+)$ is, 1 and 2."
    assert [marks[s] for s in ("ada", "grace", "tom")] == [(2, comment), (0, comment), (1.5, None)]
    assert marks["zoe"][0] == 2
    assert "not independent" in marks["zoe"][1] and "base rate" not in marks["zoe"][1]

    # As on another computer: only the saved file knows the marks.
    tab.evaluate("localStorage.clear()")
    tab.reload()
    expect(tab.get_by_role("status")).to_have_text("0 of 4 marked")
    tab.set_input_files("#file", file)
    expect(tab.get_by_role("status")).to_have_text("4 of 4 marked")
    assert save(tab, tmp_path / "again.json").read_text() == file.read_text()


def test_typing_after_a_kept_comment_and_seeing_an_answer_as_typed(graded, tab):
    graded.run("mark", "ps1")
    tab.goto(marking_page(graded))
    press(tab, "c A Escape b j q c B Escape")
    expect(tab.locator("#comment")).to_have_value("A\nB")
    turn_to(tab, "ada")
    assert "\\frac" not in tab.inner_text("#answer")
    press(tab, "f")
    assert "\\frac" in tab.inner_text("#answer")
    expect(tab.locator("#answer mfrac")).to_be_hidden()

    graded.run("report", "ps1")
    tab.goto((graded.root / "reports" / f"{PS1}.html").as_uri())
    share = tab.locator(".rate > :last-child", has_text="100%").first
    assert share.evaluate("e => e.offsetHeight < 30 && e.scrollWidth <= e.clientWidth")


def test_a_correction_outlives_a_new_page(graded, tab, tmp_path):
    graded.run("mark", "ps1")
    tab.goto(marking_page(graded))
    for student in ("ada", "tom"):
        turn_to(tab, student)
        tab.click("#all")
    graded.run("mark", "ps1", save(tab, tmp_path / "first.json"))
    press(tab, "s 1 Enter")

    graded.run("mark", "ps1")
    tab.reload()
    expect(tab.get_by_role("status")).to_have_text("0 of 2 marked, not yet saved to a file")
    assert "1 entered, 2 still" in graded.run("mark", "ps1", save(tab, tmp_path / "second.json"))
    assert [recorded(graded, student)[0] for student in ("ada", "tom")] == [3, 1]

    press(tab, "0 j 0")
    graded.run("mark", "ps1", save(tab, tmp_path / "third.json"))
    press(tab, "a")
    graded.run("mark", "ps1", "--all")
    tab.reload()
    expect(tab.locator("#score")).to_have_value("3")


def test_the_score_the_ticks_and_the_comment_agree(graded, tab):
    graded.mark("ada", 3)
    graded.run("mark", "ps1", "--all")
    tab.goto(marking_page(graded))
    turn_to(tab, "ada")
    lines = tab.locator(".rubric button")

    def state():
        return tab.input_value("#score"), tab.input_value("#comment").count("For full marks")

    tab.click("#missing")
    assert state() == ("3", 0)
    lines.nth(0).click()
    press(tab, "m")
    assert state() == ("2", 1)
    press(tab, "s 3 Enter")
    assert state() == ("3", 0)

    press(tab, "x s 2 Enter m 1")
    assert state() == ("2", 0)
    expect(tab.locator("#unexplained")).to_be_visible()
    press(tab, "2 m")
    assert state() == ("2", 1)
    press(tab, "3")
    assert state() == ("3", 0)

    tab.fill("#comment", "**See** 2*3*4<br><meta>\n$$\n\\frac12\n$$")
    expect(tab.locator("#preview strong")).to_have_text("See")
    expect(tab.locator("#preview")).to_contain_text("2*3*4<meta>")
    tab.click("#keep")
    tab.click("#clear")
    tab.locator("#reusable .choice").nth(1).click()
    expect(tab.locator("#comment")).to_have_value("$$\n\\frac12\n$$\n")
    expect(tab.locator("#preview .formula")).to_have_text("\\frac12")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(graded, tab, tmp_path):
    graded.run("mark", "ps1")
    tab.add_init_script("Storage.prototype.setItem = () => { throw Error('full'); }")
    tab.goto(marking_page(graded))
    press(tab, "a j 1")
    expect(tab.locator("#notice")).to_contain_text("not keeping your work")
    marks = json.loads(save(tab, tmp_path / "marks.json").read_text())["marks"]
    assert [mark["score"] for mark in marks] == [3, 1]


def test_pages_are_whole_and_inert_and_fit_a_phone_in_the_dark(graded, tab):
    graded.mark(
        "ada", 2, "**Close.** See $\\sqrt{x}$.\n\n|" + "|homed" * 5 + "|\n" + "|-" * 6 + "|"
    )
    for command in ("feedback", "report", "mark"):
        graded.run(command, "ps1")
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.emulate_media(color_scheme="dark")
    feedback = {s: graded.root / "feedback" / s / PS1 / "feedback.html" for s in STUDENTS}
    report = graded.root / "reports" / f"{PS1}.html"
    for address in (marking_page(graded), report.as_uri(), feedback["grace"].as_uri()):
        tab.goto(address)
        tab.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        expect(tab.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")
    assert_nothing_ran(tab)
    tab.goto(feedback["ada"].as_uri())
    fits = "table => table.offsetWidth <= table.parentElement.clientWidth"
    assert tab.locator(".comment table").evaluate(fits)
    assert_whole_answer(tab.locator("body"))
    expect(tab.locator(".comment msqrt")).to_be_visible()


def test_a_task_and_a_plot_are_marked_a_question_at_a_time(room, tab, tmp_path):
    def labelled(cell, name, points, **flags):
        plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        return cell | {
            "id": name,
            "metadata": {"nbgrader": plain | {"grade_id": name, "points": points} | flags},
        }

    scheme = "=== BEGIN MARK SCHEME ===\n- 2 points: says why\n=== END MARK SCHEME ==="
    with room.editing(BAYES) as source:
        source["cells"] += [
            labelled(markdown(f"Explain your code.\n{scheme}"), "style", 2, task=True, locked=True),
            markdown("Draw a line.") | {"id": "ask"},
            labelled(code("plt.plot([1])"), "plot", 1, grade=True, solution=True),
        ]
    room.run("release", PS1)
    notebook = room.solved(BAYES, plot="plt.plot([1, 2]);")
    notebook["cells"].append(code("print(6 * 7)  # my reason"))
    room.hand_in("ada", {f"{BAYES}.ipynb": json.dumps(notebook).encode()})
    room.grade()
    room.run("mark", "ps1")
    tab.goto(marking_page(room))
    press(tab, "a ]")
    expect(tab.locator("#answer")).to_contain_text(re.compile(r"my reason\s*42"))
    press(tab, "1 1 ]")
    expect(tab.get_by_text("Draw a line.")).to_be_visible()
    expect(tab.locator("#answer > img")).to_be_visible()
    press(tab, "0")
    assert "3 entered, 0 still" in room.run("mark", "ps1", save(tab, tmp_path / "marks.json"))
    with room.course.gradebook() as gradebook:
        scores = [gradebook.find_grade(n, BAYES, PS1, "ada").score for n in ("style", "plot")]
    assert (scores, room.export()["ada"]["status"]) == ([1, 0], "graded")
