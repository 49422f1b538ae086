"""Where the time of one more notebook goes: CPU time, in the grader and in its children."""

import time
from collections import Counter
from pathlib import Path
from unittest import mock

from bayes_course.sandbox.parent import Sandbox
from coursekit.running import requests

STUDENTS = 3, 23
KINDS = {requests.Call: "calls", requests.RunCell: "cells", requests.Diagnose: "diagnoses"}
COLUMNS = [*KINDS.values(), "children", "grader"]


def cpu_seconds(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def measured(room, assignment):
    """Seconds by column, and by the name of the answer that was called."""
    spent, so_far, exchange = Counter(), {}, Sandbox._exchange

    def timed(sandbox, child, request, watch):
        reply = exchange(sandbox, child, request, watch)
        start = time.process_time()
        before, so_far[child.pid] = so_far.get(child.pid, 0), cpu_seconds(child.pid)
        spent[KINDS.get(type(request), "children")] += so_far[child.pid] - before
        if isinstance(request, requests.Call):
            spent[request.name] += so_far[child.pid] - before
        spent["grader"] -= time.process_time() - start  # the measuring itself
        return reply

    with mock.patch.object(Sandbox, "_exchange", timed):
        start = time.process_time()
        room.run("grade", assignment, "-j1")
        spent["grader"] += time.process_time() - start
    return spent


def main(bench):
    counts = {name: len(authors) for name, authors in bench.authors.items() if name != "project"}
    first, small, large = (bench.room(size, assignments=counts) for size in (1, *STUDENTS))
    first.run("grade", "-j1")  # so that no import is counted
    whole = Counter()

    def show(what, spent, notebooks):
        to_ms = 1000 / notebooks / (STUDENTS[1] - STUDENTS[0])
        answers = [name for name, _ in spent.most_common() if name not in COLUMNS][:2]
        slowest = ", ".join(f"{name} {spent[name] * to_ms:.1f}" for name in answers)
        print(f"  {what}:", *(f"{spent[column] * to_ms:.1f}" for column in COLUMNS), f"({slowest})")

    print(f"ms of CPU time a notebook: {', '.join(COLUMNS)} (the slowest calls)")
    for name, notebooks in counts.items():
        spent = measured(large, name)
        spent.subtract(measured(small, name))
        whole.update(spent)
        show(name, spent, notebooks)
    show("the whole course", whole, sum(counts.values()))
