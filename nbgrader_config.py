"""The course's settings. `bayes-course`, `nbgrader` and the formgrader all read this file."""

from bayes_course.formgrader import set_up_formgrader

set_up_formgrader()  # so that late penalties follow the marks that are entered there
c = get_config()

c.CourseDirectory.course_id = "bayes"
# The references that the exercises are checked against. Students' code cannot reach them.
c.Content.private_packages = ["solutions_lib"]
# These go out with every assignment.
c.Content.shared_files = ["source/reference.ipynb"]

# --- Due dates, extensions and the late policy ---------------------------------------------------

# The zone of the dates below, and of the times in an LMS download.
c.Deadlines.timezone = "UTC"
c.Deadlines.due = {
    # "ps1_probability": "2027-02-01 23:59",
}
c.Deadlines.extensions = {
    # "ps1_probability": {"a_student_id": "2027-02-04 23:59"},
}
# Taken off the score for each day, or part of a day, after the due date.
c.LatePolicy.percent_per_day = 0
# c.LatePolicy.grace_minutes = 15
# c.LatePolicy.slip_days = 2  # free days for the term, used in the order of the due dates

# --- The final grade: uncomment this, and make it your own ---------------------------------------

# The weights add up to 100. "midterm" and "final" are entered with `bayes-course record`.
# c.Syllabus.categories = {
#     "homework": {
#         "weight": 40,
#         "of": ["ps1", "ps2", "ps3", "ps4", "ps5", "ps6", "ps7", "ps8", "ps9"],
#         "drop_lowest": 1,
#     },
#     "exams": {"weight": 35, "of": ["midterm", "final"]},
#     "project": {"weight": 25, "of": ["project"]},
# }
# c.Syllabus.letters = {"A": 90, "B": 80, "C": 70, "D": 60, "F": 0}

# --- Limits on a hand-in (these are the defaults) ------------------------------------------------

# c.Limits.exercise_seconds = 10
# c.Limits.notebook_seconds = 120
# c.Limits.memory_mb = 1024
# c.Limits.processes = 0
# c.Limits.output_characters = 10_000
# c.Limits.file_mb = 50
# c.Limits.json_depth = 100

# --- The course's parts, plugged into nbgrader ---------------------------------------------------

c.GenerateAssignment.preprocessors = ["bayes_course.plugins.Release"]
c.Autograde.exporter_class = "bayes_course.plugins.ConfinedGrader"
c.GenerateFeedback.exporter_class = "bayes_course.plugins.Feedback"
c.AssignLatePenalties.plugin_class = "bayes_course.gradebook.deadlines.LatePolicy"
c.ExportApp.plugin_class = "bayes_course.plugins.Export"
