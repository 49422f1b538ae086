"""The formgrader, in Chromium."""

import json
import shutil
import sys
from getpass import getuser

from playwright.sync_api import expect

from tests.classroom import BAYES, MARGINALS, PS1, WRONG_MARGINAL, code, markdown, written_id
from tests.lms import downloads as lms
from tests.waiting import jupyter_lab, repeat_until

LAB = [sys.executable, "-m", "jupyterlab"]
RUN = "window.planted=1"
SCRIPT = f"<script>{RUN}</script><img src=x onerror={RUN}>"
WRITTEN = f"{SCRIPT}\n\n[a](javascript:{RUN}) [b][c]\n\n[c]: javascript:{RUN}\n\n```mermaid\n{SCRIPT}\n```\n\n$a<b$ holds."


def planted(room):
    written = written_id(room.blank(BAYES))
    answer = f"def bayes_rule(prior, likelihoods):\n    raise ValueError({SCRIPT!r})"
    notebook = room.solved(BAYES, bayes_rule=answer, **{written: WRITTEN})
    shows = code(
        f"from IPython.display import *\ndisplay(HTML({SCRIPT!r}))\nprint({SCRIPT!r})\nHTML({SCRIPT!r})"
    )
    shows["outputs"] = [
        {"output_type": "display_data", "data": {"text/html": SCRIPT}, "metadata": {}}
    ]
    notebook["cells"] += [shows, markdown(SCRIPT), markdown(SCRIPT) | {"cell_type": "raw"}]
    return written, {f"<img src=x onerror={RUN}>.ipynb": json.dumps(notebook)}


def assert_nothing_ran(page):
    page.wait_for_load_state("load")
    assert RUN in page.text_content("body"), "the planted text should be there, as text"
    assert page.evaluate("window.planted") is None
    assert page.locator("[onerror], a[href*=planted]").count() == 0


def test_a_written_answer_is_scored_in_the_formgrader_and_no_script_runs(room, page, tmp_path):
    written, files = planted(room)
    eve = lms.Student(SCRIPT, "Eve", "eve", 7)
    lms.collect(room, {lms.folders(eve, n): c for n, c in files.items()}, lms.plain_roster([eve]))
    room.grade()
    before = room.export()["eve"]
    with room.course.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook(BAYES, PS1, "eve").id
    with jupyter_lab(LAB, room.root, tmp_path / "home") as address:
        page.goto(address("formgrader/gradebook"))  # logs in
        page.goto(address(f"formgrader/submissions/{submission}/"))
        page.wait_for_load_state("networkidle")
        assert_nothing_ran(page)
        for box, typed in ((f"input#{written}", "2"), (f"#{written}-comment", "Good.")):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.fill(box, typed)
                page.locator(box).blur()
        after = room.export()["eve"]
    assert (before["status"], after["status"]) == ("awaiting_manual", "graded")
    assert float(after["score"]) == float(before["score"]) + 2
    room.run("feedback")
    room.run("report")
    page.set_viewport_size({"width": 360, "height": 700})
    for path in (f"reports/{PS1}.html", f"feedback/eve/{PS1}/feedback.html"):
        page.goto((room.root / path).as_uri())
        assert_nothing_ran(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.get_by_text("Good.")).to_be_visible()


def click(page, address, button, answer, row=PS1):
    page.goto(address)
    page.locator("tr", has_text=row).locator(f"td.{button} a").click()
    page.get_by_text(answer).first.wait_for()


def open_assignment_list(page, address):
    page.goto(f"{address('lab')}&reset")
    page.get_by_role("menuitem", name="Nbgrader").click()
    page.get_by_role("menuitem", name="Assignment List").click()


def test_nbgraders_buttons_work_from_the_release_to_the_returned_feedback(room, page, tmp_path):
    (tmp_path / "exchange").mkdir()
    room.configure(
        f"c.Exchange.root = {str(tmp_path / 'exchange')!r}",
        f"c.Exchange.cache = {str(tmp_path / 'cache')!r}",
    )
    room.hand_in("ada", marginal="from solutions_lib import marginal")
    room.hand_in("pdf", {"work.pdf": b"%PDF"})
    shutil.rmtree(room.root / "release" / PS1)
    with jupyter_lab(LAB, room.root, tmp_path / "home") as address:
        click(page, address("formgrader/manage_assignments"), "assign", "Successfully created")
        click(page, address("formgrader/manage_assignments"), "release", "Successfully released")
        submissions = address(f"formgrader/manage_submissions/{PS1}")
        click(page, submissions, "autograde", "Successfully autograded", row="ada")
        click(page, submissions, "autograde", "pdf is held back", row="pdf")
        scores = room.cell_scores()
        assert [scores["ada", MARGINALS, f"test_{n}"] for n in ("sum_out", "marginal")] == [1, 0]

        open_assignment_list(page, address)
        fetch, submit = (page.get_by_role("button", name=name) for name in ("Fetch", "Submit"))
        repeat_until(submit, fetch.click)
        fetched = room.root / PS1 / f"{MARGINALS}.ipynb"
        assert fetched.exists()

        fetched.write_text(json.dumps(room.solved(MARGINALS, marginal=WRONG_MARGINAL)))
        page.goto(address(f"lab/tree/{PS1}/{MARGINALS}.ipynb"))
        page.locator(".jp-NotebookPanel").get_by_text("Validate").click()
        page.locator(".jp-Dialog").get_by_text("You summed over the variable").wait_for()

        shutil.rmtree(room.root / "submitted")  # that work did not come through the exchange
        open_assignment_list(page, address)
        page.get_by_role("button", name="Submit").click()
        page.get_by_role("button", name="Fetch Feedback").wait_for()
        click(page, address("formgrader/manage_assignments"), "collect", "Successfully collected")
        click(page, submissions, "autograde", "Successfully autograded", row=getuser())
        click(page, submissions, "generate-feedback", "Successfully generated", row=getuser())
        click(page, submissions, "release-feedback", "Successfully released", row=getuser())
        open_assignment_list(page, address)
        page.get_by_role("button", name="Fetch Feedback").click()
        page.get_by_text("view feedback").wait_for()
    (returned,) = room.root.glob(f"{PS1}/feedback/*/{MARGINALS}.html")
    assert "You summed over" in returned.read_text()
