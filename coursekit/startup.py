"""What happens when a notebook first imports coursekit."""

import sys

from .display import say

HANDING_IN_FROM_COLAB = (
    "To hand in from Colab, choose File > Download > Download .ipynb in each notebook when it is "
    "finished, and upload those files to your course. Colab forgets the zip when it disconnects: "
    "then upload and unpack it again."
)


def on_import() -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if hasattr(shell, "kernel"):
        from .name_error_hints import explain_name_errors

        explain_name_errors(shell)
        if "google.colab" in sys.modules:
            say(HANDING_IN_FROM_COLAB, "hint")
