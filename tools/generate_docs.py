"""Rewrite the parts of the docs that are taken from the lessons and the library.

Run `python tools/generate_docs.py` after changing either. Each part lies between
`<!-- begin NAME -->` and `<!-- end NAME -->`, and the rest of a page is left alone.
"""

import importlib
import inspect
import json
import pkgutil
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import solutions_lib
from bayes_course import cells
from bayes_course.course import Course
from bayes_course.exercises.kinds import Choice, Function, Number
from bayes_course.exercises.loading import problem_bank

ROOT = Path(__file__).resolve().parent.parent

# Each week's notebooks, by number or name, and its subject.
PLANS = {
    14: [
        ("0 1 2 3", "Distributions, joint and marginal"),
        ("4 5 6 quiz_1 7", "Conditioning and Bayes' rule; generative models"),
        ("8 9 10 11 quiz_2", "Likelihood, and how many flips are enough"),
        ("12 13 14 15 quiz_3", "Priors and posteriors over models"),
        ("16 17 18 19 quiz_4", "The Beta"),
        ("20 21 22 23 quiz_5", "Estimates and predictions"),
        ("24 25 26 quiz_6", "Decisions, shrinkage and a classifier"),
        ("27 28 29 30 quiz_7", "Rates, measurements, checks and sampling"),
        ("32 33 34", "Linear regression"),
        ("35 36 quiz_8 40", "Logistic regression; comparing models; files"),
        ("37 38 39 quiz_9", "Trusting a sampler; groups; PyMC"),
        ("project", "Parts 1 and 2: the proposal and the models"),
        ("project", "Parts 3 and 4: recovery, fitting and comparing"),
        ("project", "Parts 5 to 7: checks, a revision and the report"),
    ],
    10: [
        ("0 1 2 3 4", "Distributions and conditioning"),
        ("5 6 quiz_1 7 8 9", "Bayes' rule and likelihood"),
        ("10 11 quiz_2 12 13 14", "How many flips; priors and posteriors over models"),
        ("15 quiz_3 16 17 18 19", "Densities and the Beta"),
        ("quiz_4 20 21 22 23 quiz_5", "Estimates and predictions"),
        ("25 27 28 29 30 quiz_7", "Shrinkage, rates, measurements, checks and sampling"),
        ("32 33 34 35 36 quiz_8", "Regression, and comparing models"),
        ("37 40 project", "Trusting a sampler; files; parts 1 and 2 of the project"),
        ("project", "Parts 3 and 4: recovery, fitting and comparing"),
        ("project", "Parts 5 to 7: checks, a revision and the report"),
    ],
}
# The lessons that a plan moves into the assignment that follows them.
MOVED = {14: set(), 10: {"25"}}


def row(*entries: object) -> str:
    return "| " + " | ".join(str(entry).replace("|", r"\|") for entry in entries) + " |"


def read(path: Path) -> dict[str, Any]:
    notebook: dict[str, Any] = json.loads(path.read_bytes())
    return notebook


def notebooks() -> dict[str, Path]:
    """In the course's order. A lesson goes by its number, and any other notebook by its name."""
    course = Course.open(ROOT)
    paths = [path for name in course.assignments() for path in course.notebooks(name)]
    return {re.sub(r"^0?(\d+)_.*", r"\1", path.stem): path for path in paths}


def plan(weeks: int) -> str:
    paths = notebooks()
    in_order = [name for names, _ in PLANS[weeks] for name in names.split()]
    last_of = {paths[name].parent: name for name in in_order if name not in MOVED[weeks]}
    lines = ["| week | notebooks | subject | minutes | due |", "|--:|---|---|--:|---|"]
    for week, (listed, subject) in enumerate(PLANS[weeks], 1):
        names = listed.split()
        minutes = sum(cells.minutes(read(paths[name])["cells"]) for name in names)
        finished = set(names) - ({"project"} if week < weeks else set())
        due = [folder.name.partition("_")[0] for folder, n in last_of.items() if n in finished]
        shown = ", ".join(names).replace("_", " ")
        lines.append(row(week, shown, subject, minutes or "", ", ".join(due)))
    return "\n".join(lines)


def notebook_table() -> str:
    course = Course.open(ROOT)
    lines = [
        "| notebook | teaches | lecture sections | minutes | points |",
        "|---|---|---|--:|--:|",
    ]
    for assignment in course.assignments():
        rows: list[tuple[Any, ...]] = []
        for path in course.notebooks(assignment):
            notebook = read(path)
            about, minutes = notebook["metadata"]["course"], cells.minutes(notebook["cells"])
            points = round(sum(cells.points(cell) or 0 for cell in notebook["cells"]))
            rows.append((path.stem, about["teaches"], about["lectures"], minutes, points))
        totals = (f"**{sum(each[column] for each in rows)}**" for column in (3, 4))
        lines.append(row(f"**{assignment}**", "", "", *totals))
        lines += [row(*about, minutes or "", points) for *about, minutes, points in rows]
    return "\n".join(lines)


def figures() -> str:
    course, problems = Course.open(ROOT), problem_bank(ROOT).values()
    lessons = [path for name, path in notebooks().items() if name.isdecimal()]
    quizzes = [name for name in notebooks() if name.startswith("quiz")]
    every_cell = [cell for path in lessons for cell in read(path)["cells"]]
    text = "\n".join(map(cells.text, every_cell))
    tests = [cell for cell in every_cell if cells.tested_exercise(cell)]
    exercises = [course.exercises[cells.tested_exercise(cell)] for cell in tests]
    kinds = Counter(map(type, exercises))
    counts = {
        "lessons": len(lessons),
        "checked exercises in them": len(exercises),
        "... functions": kinds[Function],
        "... numbers": kinds[Number],
        "... choices": kinds[Choice],
        "... that carry points": sum(bool(cells.points(cell)) for cell in tests),
        "... word problems": text.count("### Problem: "),
        "named mistakes in those exercises": sum(len(each.mistakes) for each in exercises),
        "diagrams": sum("diagram" in cell["metadata"].get("tags", ()) for cell in every_cell),
        "sliders": text.count("plots.slider("),
        "written questions": text.count("### Written question"),
        "quizzes": len(quizzes),
        "drawn problems in the quizzes": sum(problem.quiz for problem in problems),
        "drawn problems for practice": sum(not problem.quiz for problem in problems),
    }
    return "\n".join(["| what | how many |", "|---|--:|", *(row(*c) for c in counts.items())])


def summary(documented: object) -> str:
    """The docstring's first line, with nothing in it that Markdown would take for emphasis."""
    first_line = (inspect.getdoc(documented) or "").partition("\n")[0]
    return first_line.replace("*", r"\*")


def function_tables() -> str:
    lines = []
    for found in pkgutil.iter_modules(solutions_lib.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"solutions_lib.{found.name}")
        lines += [f"## {found.name}", "", summary(module), "", "| function | gives |", "|---|---|"]
        for name, function in vars(module).items():
            if name in module.__all__:
                parameters = ", ".join(inspect.signature(function).parameters)
                lines.append(row(f"`{name}({parameters})`", summary(function)))
        lines.append("")
    return "\n".join(lines).strip()


PAGES: dict[Path, dict[str, Callable[[], str]]] = {
    ROOT / "docs" / "syllabus.md": {
        "notebooks": notebook_table,
        "figures": figures,
        **{f"{weeks} weeks": partial(plan, weeks) for weeks in PLANS},
    },
    ROOT / "docs" / "library.md": {"functions": function_tables},
}


def up_to_date(page: Path) -> str:
    """What the page should say."""
    text = page.read_text(encoding="utf-8")
    for name, generate in PAGES[page].items():
        part = re.search(rf"<!-- begin {name} -->(.*)<!-- end {name} -->", text, re.DOTALL)
        if not part:
            raise SystemExit(f"{page.name} has lost the comments that mark its {name}.")
        text = f"{text[: part.start(1)]}\n\n{generate()}\n\n{text[part.end(1) :]}"
    return text


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(up_to_date(page), encoding="utf-8")
