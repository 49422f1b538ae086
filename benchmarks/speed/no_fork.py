"""Grading and `check` as on Windows and macOS, where each child is a new interpreter."""

import json

from tests.classroom import COMMAND, PS1, Classroom, solve

from .bench import CORES


def main(bench):
    hook = bench.folder / "no-fork"
    hook.mkdir()
    (hook / "sitecustomize.py").write_text("import os\ndel os.fork\n")
    without = ["env", f"PYTHONPATH={hook}"]

    def compare(what, rooms, *arguments):
        forked, spawned = (
            bench.seconds(room, [*start, *COMMAND, *arguments], CORES[:2])
            for room, start in zip(rooms, ([], without), strict=True)
        )
        print(f"{what}: {forked:.1f} s, with no fork {spawned:.1f} s, {spawned / forked:.2f}x")

    for what, size, names in ((PS1, 100, [PS1]), ("the whole course", 20, None)):
        rooms = [bench.room(size, assignments=names) for _ in range(2)]
        compare(f"grade {what}, {size} students", rooms, "grade", "--unconfined")
        assert rooms[0].cell_scores() == rooms[1].cell_scores()

    home, copy = Classroom(bench.folder), bench.folder / "solved"
    bench.ours(home, "learn", "--no-open", copy)
    for source in bench.empty.root.glob("source/*/[0-9]*.ipynb"):
        mine = copy / source.parent.name / source.name
        mine.write_text(json.dumps(solve(mine, source)))
    compare(f"check {PS1}", [home, home], "check", copy / PS1)
    compare("check every lesson", [home, home], "check", copy)
