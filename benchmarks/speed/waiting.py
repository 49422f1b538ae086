"""A release with its proof against one without, and the start page after one lesson's change."""

import json
import statistics
import sys

from tests.classroom import PS1, Classroom, solve

# The same command, with nothing to warm up for and nothing to prove.
UNPROVED = f"""
import sys
sys.modules["rfc3987_syntax"] = None
from bayes_course.cli import main
from bayes_course.authoring import release
release.warm_up = release._prove = lambda *arguments: None
release._policy_for_proof = lambda course: (None, [])
main(["release", "{PS1}"])
"""


def main(bench):
    room = bench.copy()
    proved = statistics.median(bench.ours(room, "release", PS1) for _ in range(3))
    unproved = statistics.median(
        bench.seconds(room, [sys.executable, "-c", UNPROVED]) for _ in range(3)
    )
    print(f"release {PS1}: {proved:.1f} s, unproved {unproved:.1f} s, {proved / unproved:.2f}x")

    home = Classroom(bench.folder)
    bench.ours(home, "learn", "--no-open")
    lessons = {
        source: bench.folder / "my-bayes-course" / source.parent.name / source.name
        for source in sorted(room.root.glob("source/*/[0-9]*.ipynb"))
    }
    for source, mine in lessons.items():
        mine.write_text(json.dumps(solve(mine, source)))
    everything = bench.ours(home, "learn", "--no-open")
    mine.write_text(mine.read_text().replace("return", "return "))
    one = bench.ours(home, "learn", "--no-open")
    print(f"`learn` with {len(lessons)} lessons changed: {everything:.1f} s, with one: {one:.1f} s")
