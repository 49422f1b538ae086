"""What `practice()` and `practice(answer=...)` do."""

import re
from importlib.util import find_spec
from typing import Any

from .. import source
from ..display import in_notebook, markdown, say, show
from ..verdict import SOLVED
from . import old_cells
from .calculator import Unreadable
from .dealing import MIXED, Dealer, selection_of
from .topics import history, home_folder, topics
from .turn import GIVE_UP, Given, Turn, unsaved_warning

_ANSWERING = re.compile(r"(?m)^practice\(\s*answer\s*=(.*)\)\s*(#.*)?$")

# The problem that this kernel showed last. Another notebook may have dealt one since.
_on_screen: Turn | None = None


def ask(wanted: Any, box: bool) -> None:
    if isinstance(wanted, float) or str(wanted) == GIVE_UP:
        return say(f"To answer, write `practice(answer={wanted!r})`.")
    dealer = _dealer()
    if not dealer.known:
        return say("There are no problems here. Run this in a released or self-study folder.")
    chosen = [topic for topic in dealer.known if topic.is_called(wanted)]
    if wanted is not None and not chosen:
        numbers = ", ".join(topic.number for topic in dealer.known)
        return say(f"There are no problems for {wanted!r}. These lessons have some: {numbers}.")

    def next_turn() -> Turn:
        global _on_screen
        selection = MIXED if wanted is None else selection_of(chosen)
        _on_screen = Turn(dealer, dealer.waiting_or_new(selection))
        return _on_screen

    turn = next_turn()
    example = '"A"' if turn.is_choice else "..."
    how = markdown(
        f"Answer in another cell with `practice(answer={example})`, "
        f'or give up with `practice(answer="{GIVE_UP}")`.'
    )
    if box and in_notebook() and find_spec("ipywidgets"):
        from .widget import PracticeBox

        PracticeBox(turn, next_turn).display(instead=[*turn.question(), how])
    else:
        show(*turn.question(), how, *unsaved_warning())


def answer(value: Any, namespace: dict[str, Any]) -> None:
    dealer = _dealer()
    if dealer.known and old_cells.is_run_again(dealer.home, {t.folder for t in dealer.known}):
        return say(
            "This answer was run before, so nothing was recorded. To give it to the problem that "
            f"is waiting now, add `# {len(history(dealer.known)) + 1}` to the end of the line."
        )
    deal = _on_screen.deal if _on_screen else dealer.last_shown()
    if not deal or deal.problem not in dealer.problems or dealer.stage(deal).is_finished:
        return say("No problem is waiting for an answer. Run `practice()` to get one.")
    turn = Turn(dealer, deal)
    show(markdown(f"**{turn.problem.title}**"))  # several problems may be on screen
    if isinstance(value, str) and value.strip() == GIVE_UP:
        dealer.record_first_answer(deal, right=False)
    else:
        try:
            verdict = turn.judge(_given(turn, value, namespace))
        except Unreadable as slip:
            return say(f"{slip} Try again.")
        show(*turn.feedback(verdict, dealer.record_first_answer(deal, verdict.status == SOLVED)))
    dealer.finish(deal)
    show(turn.solution(), *unsaved_warning())


def _dealer() -> Dealer:
    home = home_folder()
    dealer = Dealer(home, topics(home))
    if dealer.known:
        old_cells.note_saved_cells(home)
    return dealer


def _given(turn: Turn, value: Any, namespace: dict[str, Any]) -> Given:
    if isinstance(value, str):
        return turn.read(value)
    *earlier, cell = source.history() or [""]
    return Given(value, _ANSWERING.sub(r"answer = (\1)", cell), earlier, namespace)
