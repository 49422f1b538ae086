"""Practice in real kernels and a real JupyterLab, where cells get run again."""

import sys

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from coursekit.practising.topics import history, topics
from tests.problems.study import make_study, right, waiting
from tests.waiting import jupyter_lab, repeat_until

IMPORT = "from coursekit import practice"
FRESH = "Enter checks your answer"
GIVE_UP = 'practice(answer="?")'


def results(home):
    return [answer.right for answer in history(topics(home))]


def test_a_kernel_with_no_widgets_records_each_cell_once(tmp_path):
    home = make_study(tmp_path)
    older = new_code_cell("practice(answer=0.5)", outputs=[new_output("stream", text="Right.")])
    nbformat.write(new_notebook(cells=[older]), home / "older.ipynb")
    no_widgets = "import sys; sys.modules['ipywidgets'] = None; practice(6)"
    sources = [IMPORT, "practice(6, box=False)"]
    sources += [older.source, GIVE_UP, no_widgets, GIVE_UP, f"{GIVE_UP}  # 2"]
    sources += [f"for _ in range(2): practice(4); {GIVE_UP}"]
    notebook = new_notebook(cells=list(map(new_code_cell, sources * 2)))
    NotebookClient(notebook, resources={"metadata": {"path": home}}).execute()
    told = [cell.outputs[-1].data["text/plain"] for cell in notebook.cells[1:6]]
    assert "Answer in another cell" in told[0]
    assert "Answer in another cell" in told[3]
    assert "nothing was recorded" in told[1]
    assert "add `# 2`" in told[4]
    assert results(home) == [False] * 4


def test_ten_answers_by_keyboard_outlast_a_restart_and_run_all(page, tmp_path):
    home = make_study(tmp_path)
    notebook = new_notebook(cells=[new_code_cell(f"{IMPORT}\npractice(6)")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, home / "mine.ipynb")
    page.set_viewport_size({"width": 1200, "height": 3000})  # JupyterLab draws only what is in view
    keys, cells = page.keyboard, page.locator(".jp-CodeCell")
    last = cells.last
    box, steps = last.get_by_label("Answer"), last.locator("ol li")

    def run_in_a_new_cell(text, then):
        cell = cells.nth(cells.count())
        keys.press("b")
        expect(cell).to_be_focused(timeout=60_000)
        keys.press("Enter")
        expect(cell.locator(".cm-content")).to_be_focused(timeout=60_000)
        keys.insert_text(text)
        keys.press("Control+Enter")
        cell.get_by_text(then).wait_for()

    def enter(text, then):
        keys.type(f"{text}\n")
        last.get_by_text(then).wait_for()

    def choose(menu, command):
        """Just after a press the box takes the cursor back, which closes a menu."""
        page.wait_for_timeout(500)
        item = page.locator(".lm-Menu").get_by_text(command, exact=True)
        repeat_until(item, page.get_by_role("menuitem", name=menu, exact=True).click)
        item.click()

    def records():
        return {file: file.read_bytes() for file in tmp_path.glob("*/.practice")}

    with jupyter_lab([sys.executable, "-m", "jupyterlab"], home, tmp_path / "home") as address:
        page.goto(address("lab/tree/mine.ipynb"))
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        repeat_until(box, lambda: keys.press("Control+Enter"))
        for _ in range(2):  # the second cell has the first one's text, and is a new answer
            run_in_a_new_cell(GIVE_UP, "This was from lesson")
            run_in_a_new_cell("practice('ps2')", FRESH)
        for _ in range(5):
            if not box.evaluate("box => box === document.activeElement"):
                keys.press("Tab")

        missed = waiting(home)
        enter("1 +", "Try again.")
        keys.press("Control+A")
        enter(("A" if right(home) == "B" else "B") if missed.is_choice else "0", "Not yet.")
        expect(steps).to_have_count(0)
        enter(right(home), "Only your first answer is recorded")
        for _ in range(7):
            enter("", FRESH)
            enter(right(home), "Right:")
        enter("", FRESH)
        assert results(home) == [False] * 3 + [True] * 7
        before, on_screen = records(), waiting(home)

        choose("Kernel", "Restart Kernel…")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        last.get_by_text("Your problem is kept").wait_for()
        expect(box).to_be_hidden()
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        repeat_until(box, lambda: choose("Run", "Run All Cells"))
        expect(page.get_by_text("nothing was recorded")).to_have_count(2)
        assert records() == before
        assert waiting(home).deal == on_screen.deal
        last.get_by_text(on_screen.problem.title).first.wait_for()

        last.get_by_role("button", name="Show a step").dblclick()
        last.get_by_text("Try again, or press Enter").wait_for()
        expect(steps).to_have_count(1)
        box.press("Enter")
        steps.nth(1).wait_for()
        assert results(home)[10:] == [False]
