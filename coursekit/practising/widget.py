"""A problem with a box to answer in. Enter does it all, so the cursor never leaves the box."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ..display import Output, boxed
from ..problems import as_number
from ..verdict import SOLVED
from .calculator import Unreadable
from .turn import GIVE_UP, Turn, unsaved_warning

# The browser reports Enter just before the box's text, so a press waits this long. Any further
# press in that time is the second half of a double click.
PAUSE_SECONDS = 0.25

_IF_DEAD = (
    "To go on with this practice, run the cells above and then this one. Your problem is kept. "
    "If no box appears, add box=False between the brackets."
)
_DEAD = ".jupyter-widgets-disconnected"
# JupyterLab shows "model not found" for a saved widget, and leaves one on screen after a restart.
_STYLE = f"""<style>
.jp-OutputArea:has(.coursekit-paused) .jp-OutputArea-output.jupyter-widgets:not(:has(*)),
.jp-OutputArea:has({_DEAD}) .coursekit-controls {{ display: none }}
.jp-OutputArea:has({_DEAD}) .coursekit-paused {{ display: block !important }}
.coursekit-practice::before, .coursekit-practice {_DEAD}::before,
.coursekit-practice .jp-OutputPrompt {{ display: none }}
</style>"""


class PracticeBox:
    def __init__(self, turn: Turn, next_turn: Callable[[], Turn]) -> None:
        self.next_turn = next_turn
        self.is_pressed = False
        self.question, self.working, self.feedback = (widgets.Output() for _ in range(3))
        # Sent at each key, the text would queue on a slow line, and Enter could overtake it.
        self.box = widgets.Text(
            description="Answer",
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "26em", "max_width": "98%"},
        )
        self.box.on_msg(self._on_box_message)
        self.check_button = self._button("Check", self.check)
        self.step_button = self._button("Show a step", self.show_step)
        self.next_button = self._button("Skip", self.move_on)
        self.prompt = widgets.HTML()
        self._begin(turn)

    def display(self, instead: list[Output]) -> None:
        """A front end that has no widgets shows the other outputs `instead`."""
        name = f"paused-{uuid.uuid4().hex}"
        hiding = widgets.HTML(f"<style>.{name} {{ display: none }}</style>", layout={"height": "0"})
        row = [self.box, self.check_button, self.step_button, self.next_button]
        controls = widgets.VBox([widgets.HBox(row, layout={"flex_flow": "row wrap"}), self.prompt])
        controls.add_class("coursekit-controls")
        parts = [self.question, self.feedback, self.working, controls, hiding]
        whole = widgets.VBox(parts, layout={"max_width": "60em"}).add_class("coursekit-practice")
        view = {"version_major": 2, "version_minor": 0, "model_id": whole.model_id}
        formats = {
            "application/vnd.jupyter.widget-view+json": view,
            "text/markdown": "\n\n".join(o.get("text/markdown") or o["text/html"] for o in instead),
            "text/plain": "\n\n".join(output["text/plain"] for output in instead),
        }
        display(formats, raw=True)
        caption = f'<p class="coursekit-paused {name}"><i>{_IF_DEAD}</i></p>'
        display({"text/html": _STYLE + caption, "text/plain": ""}, raw=True)

    def enter(self) -> None:
        if self.box.value.strip():
            self.check()
        elif self.is_over:
            self.move_on()
        elif self.is_answered:
            self.show_step()

    def check(self) -> None:
        typed = self.box.value.strip()
        if not typed:
            return
        if typed == GIVE_UP:
            self.box.value = ""
            return self.show_step()
        turn = self.turn
        try:
            verdict = turn.judge(turn.read(typed))
        except Unreadable as slip:
            return self._redraw([boxed(f"{slip} Try again.")])
        if not turn.is_choice and as_number(typed) is None:  # the box is about to be emptied
            verdict = replace(verdict, got=f"{typed} = {verdict.got}")
        right = verdict.status == SOLVED
        is_first = turn.dealer.record_first_answer(turn.deal, right)
        self.box.value, self.is_answered = "", True
        if right:
            self._finish()
        self._redraw(turn.feedback(verdict, is_first))

    def show_step(self) -> None:
        """To ask for a step before answering is a miss."""
        if self.is_over:
            return
        turn = self.turn
        turn.dealer.record_first_answer(turn.deal, right=False)
        self.is_answered = True
        self.steps_shown += 1
        turn.dealer.note_steps(turn.deal, self.steps_shown)
        if self.steps_shown >= len(turn.steps):
            self._finish()
        self._redraw()

    def move_on(self) -> None:
        self._finish()
        self.box.value = ""
        self._begin(self.next_turn())

    def _begin(self, turn: Turn) -> None:
        self.turn, self.is_over = turn, False
        self.is_answered = turn.dealer.is_answered(turn.deal)
        self.steps_shown = turn.dealer.stage(turn.deal).steps_shown
        self.box.placeholder = "a letter" if turn.is_choice else "0.25, 25%, 1/4 or arithmetic"
        _fill(self.question, turn.question())
        self._redraw([])

    def _finish(self) -> None:
        if not self.is_over:
            self.turn.dealer.finish(self.turn.deal)
        self.is_over = True

    def _redraw(self, feedback: list[Output] | None = None) -> None:
        """Without new `feedback`, the last stays."""
        if self.is_over:
            working, prompt = [self.turn.solution()], "Press Enter for the next problem."
        elif self.is_answered:
            working = [self.turn.first_steps(self.steps_shown)] if self.steps_shown else []
            prompt = "Try again, or press Enter in the empty box for the next step."
        else:
            working = []
            prompt = f"Enter checks your answer. Type {GIVE_UP} for a step, which counts as a miss."
        _fill(self.working, working)
        if feedback is not None:
            _fill(self.feedback, feedback + unsaved_warning())
        self.prompt.value = f'<div style="line-height: 1.5"><i>{prompt}</i></div>'
        self.next_button.description = "Next problem" if self.is_answered else "Skip"

    def _button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "9em"})
        button.on_click(lambda _: self._press(action))
        return button

    def _on_box_message(self, box: Any, message: dict[str, Any], buffers: Any) -> None:
        if message.get("event") == "submit":
            self._press(self.enter)

    def _press(self, action: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def act() -> None:
            self.is_pressed = False
            action()
            # New text may push the box out of view. ipywidgets 7 cannot bring it back.
            if hasattr(self.box, "focus"):
                loop.call_later(PAUSE_SECONDS, self.box.focus)

        if not self.is_pressed:
            self.is_pressed = True
            loop.call_later(PAUSE_SECONDS, act)


def _fill(area: widgets.Output, outputs: list[Output]) -> None:
    area.outputs = tuple(
        {"output_type": "display_data", "data": output, "metadata": {}} for output in outputs
    )
