"""Every lesson runs clean in a real kernel, and the course holds what it promises."""

import json
import re
from itertools import pairwise, takewhile

import nbformat
import pytest
from nbclient import NotebookClient

from bayes_course import cells
from bayes_course.authoring.build import Source, students_files
from bayes_course.authoring.extras import extras
from bayes_course.authoring.split import split
from bayes_course.course import Course
from bayes_course.exercises import catalogue
from bayes_course.exercises.kinds import Choice, Function, Number
from bayes_course.files import write_whole
from coursekit import data
from tests.classroom import code, solve
from tests.worked import NOTEBOOKS, QUIZZES, ROOT, answer_cell, cells_of, exercises_of

LESSONS = sorted((p for p in NOTEBOOKS if p.name[:2].isdigit()), key=lambda path: path.name)
each_lesson = pytest.mark.parametrize("source", LESSONS, ids=lambda path: path.stem)

DESCRIPTION = re.compile(
    r"<details><summary>Description of the figure</summary>\n\n[^$]+\n\n</details>\s*"
)
WORDS_A_MINUTE = 130
MINUTES_FOR = {Function: 6, Number: 4, Choice: 2}

# Widgets keep their plots and errors to themselves, so each slider is also drawn at its ends.
AT_THE_ENDS = """
def slider_at_its_ends(draw, slider=plots.slider, **ranges):
    slider(draw, **ranges)
    for end in (0, 1):
        draw(**{name: r[-end] if isinstance(r, list) else r[end] for name, r in ranges.items()})
        plt.close("all")
    draw()
    plt.show()
plots.slider = slider_at_its_ends
"""


def is_diagram(cell):
    return "diagram" in cell["metadata"].get("tags", ())


def is_description(cell):
    return cell["cell_type"] == "markdown" and bool(DESCRIPTION.fullmatch(cells.text(cell)))


def begins_the_optional_part(cell):
    return cells.text(cell).startswith("## Going further (optional)")


def estimated_minutes(lesson):
    """Reading, exercises and figures, without the optional part or the written question."""
    exercises, minutes = catalogue(ROOT), 0
    for cell in takewhile(lambda cell: not begins_the_optional_part(cell), lesson):
        if is_description(cell):
            minutes += 1
        elif name := cells.tested_exercise(cell):
            minutes += MINUTES_FOR[type(exercises[name])]
        elif cell["cell_type"] == "markdown" and not cells.is_written(cell):
            prose = cells.text(cell).partition("### Written question")[0]
            minutes += len(prose.split()) / WORDS_A_MINUTE
    return 5 * round(minutes / 5)


def outputs(notebook_cells):
    found = [output for cell in notebook_cells for output in cell.get("outputs", ())]
    assert [o for o in found if o.output_type == "error" or o.get("name") == "stderr"] == []
    texts = "\n".join(output.get("data", {}).get("text/plain", "") for output in found)
    return texts, sum("image/png" in output.get("data", {}) for output in found)


@pytest.mark.lessons
@each_lesson
def test_a_lesson_runs_clean_unsolved_and_solved(source, tmp_path):
    folder, course = tmp_path, Course.open(ROOT)
    splits = [split(course, source)]
    beside = extras(course, source.parent.name, splits)
    for name, content in students_files(course, Source(splits, beside)).items():
        write_whole(folder / name, content)
    blank = json.loads((folder / source.name).read_bytes())
    solved = solve(folder / source.name, source)["cells"]
    solved.insert(2, code(AT_THE_ENDS))
    both = [*blank["cells"], code("%reset -f"), *solved]
    both = [cell | {"id": f"c{n}", "source": cells.text(cell)} for n, cell in enumerate(both)]
    notebook = nbformat.from_dict(blank | {"cells": both})
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()

    first_run = notebook.cells[: len(blank["cells"])]
    unsolved, unaided_plots = outputs(first_run)
    second_run = notebook.cells[len(blank["cells"]) :]
    worked, plots = outputs(second_run)
    for name in exercises_of(source):
        assert f"{name}: not attempted yet." in unsolved
        assert re.search(rf"^{name}: (right|passes)", worked, re.MULTILINE)
    assert "waiting for" not in worked
    assert plots - unaided_plots >= 2
    for diagram in filter(is_diagram, first_run):
        assert outputs([diagram])[1], diagram.source
    for cell, following in pairwise(second_run):
        draws = bool(outputs([cell])[1])
        fault = "has no description" if draws else "draws no figure, yet a description follows"
        assert draws == is_description(following), f"This cell {fault}:\n{cell.source}"


@each_lesson
def test_a_lesson_says_what_it_teaches_and_keeps_no_output(source):
    lesson = cells_of(source)
    assert "you will be able to" in cells.text(lesson[0])
    assert not any(cell.get("outputs") for cell in lesson)
    assert "solutions_lib" not in source.read_text()


@each_lesson
def test_a_lesson_states_the_minutes_that_its_words_and_exercises_take(source):
    lesson = cells_of(source)
    minutes = estimated_minutes(lesson)
    assert cells.minutes(lesson) == minutes, f"Say: It takes about {minutes} minutes"


@each_lesson
def test_each_worked_function_and_number_names_its_steps(source):
    exercises = catalogue(ROOT)
    for name in exercises_of(source):
        has_steps = bool(re.search(r"^ *# Step: \S", answer_cell(source, name), re.MULTILINE))
        assert has_steps != isinstance(exercises[name], Choice), name


@each_lesson
def test_no_question_is_left_off_the_site(source):
    for cell in cells_of(source):
        if "not-on-site" in cell["metadata"].get("tags", ()):
            assert not re.search(r"^### (Exercise|Problem)", cells.text(cell), re.MULTILINE)


@each_lesson
def test_a_lesson_ends_with_a_recap_and_further_reading(source):
    recap = cells.text(cells_of(source)[-1]).splitlines()
    assert recap[0] == "## Recap"
    assert 3 <= sum(line.startswith("- ") for line in recap) <= 6
    assert recap[-1].startswith("**Further reading.** ")


@each_lesson
def test_long_illustrations_are_folded_under_a_comment(source):
    for cell in filter(cells.is_illustration, cells_of(source)):
        lines = cells.text(cell).splitlines()
        if len(lines) > 6:
            assert cell["metadata"].get("jupyter", {}).get("source_hidden"), lines[0]
            assert lines[0].startswith("# ")


@each_lesson
def test_only_choices_and_the_optional_part_carry_no_points(source):
    exercises, is_optional = catalogue(ROOT), source.stem == "00_python_primer"
    for cell in cells_of(source):
        is_optional |= begins_the_optional_part(cell)
        if name := cells.tested_exercise(cell):
            is_practice = is_optional or isinstance(exercises[name], Choice)
            assert (cells.points(cell) == 0) == is_practice, name


def test_each_lesson_from_04_has_a_word_problem_that_is_not_optional():
    texts = ["\n".join(map(cells.text, cells_of(path))) for path in LESSONS]
    counts = [text.partition("## Going further")[0].count("### Problem: ") for text in texts]
    assert all(counts[4:])
    assert sum(counts) >= 40


def test_the_length_of_an_option_does_not_tell_the_answer():
    longest = shortest = choices = 0
    exercises = catalogue(ROOT)
    for question, answer in pairwise(cell for path in NOTEBOOKS for cell in cells_of(path)):
        if isinstance(choice := exercises.get(cells.grade_id(answer)), Choice):
            options = dict(re.findall(r"\*\*([A-E])\.\*\* (.*)", cells.text(question)))
            right, others = len(options.pop(choice.answer)), list(map(len, options.values()))
            choices += 1
            longest += right > max(others)
            shortest += right < min(others)
    # Chance would make each a quarter.
    assert max(longest, shortest) <= choices / 3


def test_the_course_holds_what_it_promises():
    exercises = catalogue(ROOT)
    every_cell = [cell for path in NOTEBOOKS for cell in cells_of(path)]
    everything = "\n".join(map(cells.text, every_cell))
    assert [int(path.name[:2]) for path in LESSONS] == list(range(41))
    set_in_notebooks = [name for path in NOTEBOOKS + QUIZZES for name in exercises_of(path)]
    assert sorted(set_in_notebooks) == sorted(exercises)
    assert len(exercises) >= 100
    assert sum(len(exercise.mistakes) for exercise in exercises.values()) >= 250
    assert everything.count("plots.slider(") >= 12
    assert sum(map(is_diagram, every_cell)) >= 20
    for dataset in {name.split("_")[0] for name in vars(data) if name.isupper()}:
        assert f"data.{dataset}" in everything


# The project is written throughout, and has a rubric of its own.
@pytest.mark.parametrize("assignment", sorted({p.parent.name for p in LESSONS} - {"project"}))
def test_an_assignment_has_one_written_question_with_a_rubric(assignment):
    its_cells = [c for path in ROOT.glob(f"source/{assignment}/*.ipynb") for c in cells_of(path)]
    (written,) = [c for c in its_cells if cells.is_written(c) and c["cell_type"] == "markdown"]
    assert "Model answer" in cells.text(written)
    assert "Rubric" in cells.text(written)
