"""What happens when a notebook first imports coursekit."""

import sys
from typing import Any

from .display import in_notebook, say, shell
from .name_error_hints import explain_name_errors, missing_quotes
from .on_screen import note_answers

HANDING_IN_FROM_COLAB = (
    "To hand in from Colab, choose File > Download > Download .ipynb in each notebook when it is "
    "finished, and upload those files to your course. Colab forgets the zip when it disconnects: "
    "then upload and unpack it again."
)


def _after_a_cell(result: Any) -> None:
    cell = result.info.raw_cell if result and result.info else ""
    note_answers(cell)
    # An id such as 007 or Jo Doe is a syntax error, which IPython lets nobody else explain.
    if cell and result.error_before_exec and (advice := missing_quotes(cell)):
        say(advice, "hint")


def on_import() -> None:
    if in_notebook():
        explain_name_errors(shell())
        shell().events.register("post_run_cell", _after_a_cell)
        if "google.colab" in sys.modules:
            say(HANDING_IN_FROM_COLAB, "hint")
