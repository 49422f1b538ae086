"""Each of nbgrader's settings is honoured, or refused by name."""

import re
import shutil

import pytest
from nbconvert.utils.base import NbConvertBase
from nbgrader.apps.nbgraderapp import NbGraderApp
from nbgrader.converters import BaseConverter
from traitlets import Bool, Int, List, Type, Unicode
from traitlets.config import Config

from bayes_course.course import Course
from bayes_course.errors import CourseError
from bayes_course.supported_settings import check_settings
from tests.classroom import PS1, code, labelled, run_command
from tests.lms import downloads as lms
from tests.worked import ROOT

# nbgrader runs these itself, so we cannot ignore their settings.
ITS_OWN = re.compile(
    r"nbgrader\.(apps|auth|exchange|plugins|converters\.generate_(solution|source))"
)
# Their settings are tried through each class that inherits them.
BASES = (BaseConverter,)


def settings():
    for kind in dict.fromkeys(NbGraderApp().all_configurable_classes()):
        for name, trait in kind.class_traits(config=True).items():
            if not ITS_OWN.match(kind.__module__) and kind not in BASES:
                yield kind, name, trait


def is_documented_as_honoured(kind, name):
    for row in (ROOT / "docs" / "nbgrader.md").read_text().splitlines():
        if row.startswith("|") and f"`{kind.__name__}`" in row.split("|")[1]:
            if but := re.match(r" all but `(\w+)`", row.split("|")[2]):
                return name != but[1] and name not in NbConvertBase.class_trait_names()
            return f"`{name}`" in row.split("|")[2]
    return False


def another_value(trait):
    others = {Bool: not trait.default(), Int: 77, Unicode: "other", List: ["other"], Type: object}
    return next((value for kind, value in others.items() if isinstance(trait, kind)), print)


def test_every_setting_is_refused_by_name_or_documented_as_honoured(small):
    usual, refused = small.course.config, 0
    for kind, name, trait in settings():
        if not is_documented_as_honoured(kind, name):
            config = Config()
            config.merge({section: Config(values) for section, values in usual.items()})
            course = Course(config)
            config[kind.__name__][name] = another_value(trait)
            with pytest.raises(CourseError, match=f"c.{kind.__name__}.{name} is not supported"):
                check_settings(course)
            refused += 1
    assert refused > 80


def test_a_timeout_is_the_time_for_an_exercise(small):
    files = small.answered()
    files["first.ipynb"] = files["first.ipynb"].replace(b"return 2 * x", b"while x: pass")
    small.hand_in_on_time("ada", files)
    small.configure("c.ExecutePreprocessor.timeout = 1")
    small.grade()
    small.run("feedback")
    assert "1 second" in (small.root / "feedback" / "ada" / PS1 / "feedback.html").read_text()
    small.configure("c.ExecutePreprocessor.timeout = 60")
    assert (small.course.limits.exercise_seconds, small.course.limits.notebook_seconds) == (60, 240)
    small.configure("c.ExecutePreprocessor.timeout = -1")
    assert "ExecutePreprocessor.timeout" in small.run("grade", status=1)


def test_an_option_on_nbgraders_command_line_hides_its_test(small):
    (small.root / "source" / PS1 / "first.ipynb").unlink()
    with small.editing("second") as source:
        source["cells"][-1] = labelled(
            code("assert guess\n# SECRET\nassert guess == 1\n### END HIDDEN TESTS"),
            "t",
            grade=True,
            points=1,
        )
    small.nbgrader(
        "generate_assignment", PS1, "--force", "--ClearHiddenTests.begin_test_delimeter=SECRET"
    )
    assert small.blank("second")["cells"][-1]["source"] == ["assert guess"]


def test_with_other_delimiters_a_solved_helper_is_left_out(small):
    small.configure(
        "c.ClearSolutions.begin_solution_delimeter = 'ANFANG'",
        "c.ClearSolutions.end_solution_delimeter = 'ENDE'",
    )
    for file in small.root.glob("source/*/*.ipynb"):
        file.write_text(
            file.read_text().replace("BEGIN SOLUTION", "ANFANG").replace("END SOLUTION", "ENDE")
        )
    (small.root / "source" / PS1 / "helper.py").write_text("### ANFANG\nx = 1\n### ENDE")
    assert "helper.py: it holds a solution" in small.run("release")
    assert "x + x" not in small.path("release", "first").read_text()


@pytest.mark.parametrize(
    "setting", ["CourseDirectory.student_id_exclude = 'x,bob'", "Autograde.create_student = False"]
)
def test_a_student_whom_a_setting_leaves_out_is_not_graded(small, setting):
    with small.course.gradebook() as gradebook:
        gradebook.add_student("ada")
    for student in ("ada", "bob"):
        small.hand_in_on_time(student, small.answered())
    small.configure(f"c.{setting}")
    assert "1 graded, 0 unchanged" in small.grade()
    assert f"c.{setting.split()[0]} leaves them out" in small.export()["bob"]["note"]


def test_a_late_plugin_in_the_course_folder_is_found(small):
    (small.root / "late.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class Flat(BasePlugin):\n    def late_submission_penalty(self, who, score, seconds): return 0.5"
    )
    small.configure("c.AssignLatePenalties.plugin_class = 'late.Flat'")
    (small.hand_in("ada", small.answered()) / "timestamp.txt").write_text("2027-02-09 10:00")
    small.run_apart("grade", "-j1")
    assert "1 points off" in small.export()["ada"]["note"]  # half a point for each notebook


def test_a_late_plugin_that_cannot_be_imported_stops_a_release_before_it_begins(small):
    def files():
        return {path: path.stat().st_mtime_ns for path in small.root.rglob("*")}

    small.configure("c.AssignLatePenalties.plugin_class = 'nowhere.Late'")
    before = files()
    assert "nowhere.Late" in small.run("release", status=1)
    assert files() == before


def test_another_directory_structure_has_no_phantom_student(small):

    small.configure(
        "c.CourseDirectory.directory_structure = '{nbgrader_step}/{assignment_id}/{student_id}'"
    )
    for day in (1, 2):
        files = small.answered(guess=day)
        lms.collect(
            small,
            {lms.blackboard(lms.ADA, name, day): c for name, c in files.items()},
            lms.plain_roster([lms.ADA]),
        )
    small.grade()
    assert {student: row["score"] for student, row in small.export().items()} == {"ada_l": "2.7"}


@pytest.fixture
def home(small, tmp_path, monkeypatch):
    """With the course named in the user's own settings, as on a JupyterHub."""
    (tmp_path / ".jupyter").mkdir()
    (tmp_path / ".jupyter" / "nbgrader_config.py").write_text(
        f"c.CourseDirectory.root = {str(small.root)!r}"
    )
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / ".jupyter"))
    return tmp_path


def test_from_the_home_folder_the_courses_own_settings_are_read(small, home):
    (small.hand_in("ada", small.answered()) / "timestamp.txt").write_text("2027-02-02 10:00")
    run_command(home, "grade", "-j1")
    run_command(home, "export", "-o", "grades.csv")
    assert "0.4 points off" in (home / "grades.csv").read_text()


def test_a_folder_that_is_named_is_the_one_that_is_used(small, released, home, monkeypatch):
    monkeypatch.setattr("bayes_course.demo.sample_class.NAMES", "Flawless")
    shutil.copytree(released.root, home / "dd")
    (home / "dd" / "sample_download.zip").touch()  # so that it is taken for an earlier demo
    run_command(home, "demo", "dd")
    assert (home / "dd" / "submitted" / "sample_flawless").is_dir()
    assert small.export() == {}


def test_nbgrader_does_not_grade_another_course_than_the_one_you_are_in(small, home):
    assert "Say which with --course-dir" in small.copy(home).nbgrader("autograde", PS1, status=1)
