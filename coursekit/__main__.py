"""`python -m coursekit check` and `python -m coursekit pack`, run in an assignment's folder."""

import argparse
import io
import os
import sys
from pathlib import Path

from . import store
from .packing import MOST_MB, pack
from .progress import check_folders
from .startup import HANDING_IN_FROM_COLAB
from .summary import summary, written_answers
from .verdict import WRONG

_NOTHING_TO_PACK = """
Nothing was packed: no notebook with work in it is saved in {}.
Save your notebooks there and run this again.
In Colab, hand in what File > Download > .ipynb gives you.
"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m coursekit")
    parser.add_argument(
        "action",
        choices=["check", "pack"],
        help="check: run your saved notebooks and list what is solved. pack: that, then zip them.",
    )
    action = parser.parse_args().action
    if not store.lessons():
        parser.exit(2, "Run this in an assignment's folder, the one with its notebooks.\n")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows console may have no θ
    folder = Path(__file__).resolve().parent.parent
    everything = check_folders([folder])
    print(summary(everything))
    has_work = any(progress.has_work for progress in everything)
    if action == "check":
        if not has_work and "COLAB_RELEASE_TAG" in os.environ:
            print(f"\nThis cannot see the notebook that is open in Colab. {HANDING_IN_FROM_COLAB}")
        return any(progress.count(WRONG) for progress in everything)
    found = sum(progress.path is not None for progress in everything)
    if not has_work:
        parser.exit(1, _NOTHING_TO_PACK.format(folder))
    target, names, too_large = pack(folder)
    print(f"\nHand in {target}")
    print(f"It holds {found} of the {len(everything)} notebooks, as they were last saved, in:")
    print(*(f"  {name}" for name in names), sep="\n")
    if too_large:
        print(f"Left out, as larger than {MOST_MB} MB: {', '.join(too_large)}")
    if written := written_answers(everything):
        print(written)
    if unsaved := ", ".join(name for each in everything for name in each.unsaved(everything)):
        print(f"\nIt lacks what you last ran for {unsaved}. Save, and pack again.")
    return 0


if __name__ == "__main__":
    sys.exit(int(main()))
