"""`python -m coursekit check` and `python -m coursekit pack`, run in an assignment's folder."""

import argparse
import sys
import zipfile
from pathlib import Path

from . import store
from .progress import Progress, check_folders
from .summary import summary
from .verdict import WRONG


def pack(folder: Path, everything: list[Progress]) -> Path:
    target = folder / f"{folder.name}_handin.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for progress in everything:
            if progress.path:
                archive.write(progress.path, f"{progress.lesson.notebook}.ipynb")
        for helper in folder.glob("*.py"):
            archive.write(helper, helper.name)
    return target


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
    folder = Path(__file__).resolve().parent.parent
    everything = check_folders([folder])
    print(summary(everything))
    if action == "check":
        return any(progress.count(WRONG) for progress in everything)
    found = sum(progress.path is not None for progress in everything)
    print(f"\nHand in {pack(folder, everything)}")
    print(f"It holds {found} of the {len(everything)} notebooks, as they were last saved.")
    return 0


if __name__ == "__main__":
    sys.exit(int(main()))
