"""The feedback pages of one assignment, as one upload for the LMS that the hand-ins came from."""

from collections import Counter, defaultdict
from pathlib import Path

from nbgrader.api import Gradebook

from ..course import Course
from ..errors import CourseError
from ..files import write_whole
from ..lms import replies
from ..lms.downloads import moodle
from ..submissions import deliveries as collected
from ..submissions.deliveries import BRIGHTSPACE, CANVAS, FOLDERS, MOODLE
from ..submissions.students import Directory

_AGAIN = "Run `bayes-course collect` on the LMS's download again, which changes no hand-in."
_WHY_NO_NAME = {
    CANVAS: "Canvas takes feedback only on a student's own zip or notebook, and not when it is "
    f"anonymous. If they handed in one under their name: {_AGAIN}",
    MOODLE: "Moodle needs their participant number. Collect with the worksheet as --roster.",
    BRIGHTSPACE: f"Brightspace needs the name of their own folder in its download. {_AGAIN}",
}


def names_for_upload(course: Course, gradebook: Gradebook, name: str) -> tuple[str, dict[str, str]]:
    """The LMS, and for each student the name under which it takes their feedback."""
    seen, directory = collected.seen(gradebook, name), Directory(gradebook, name)
    names: dict[str, dict[str, str]] = {system: {} for system in replies.HOW_TO_UPLOAD}
    for number, student in directory.participants.items():
        if number.isdigit():
            names[MOODLE][student] = moodle.reply(directory.person(student).name, number)
    for student in directory.students.keys() & course.students(name):
        folder, theirs = course.submitted(student, name), seen.get(student, [])
        for system in (CANVAS, BRIGHTSPACE):
            if reply := replies.reply_to(folder, [old for old in theirs if old.system == system]):
                names[system][student] = reply
        user = directory.students[student].lms_user_id or ""
        if not theirs and (reply := replies.reply_from_version_1(folder, student, user)):
            names[CANVAS][student] = reply
    sources = Counter(a.system for theirs in seen.values() for a in theirs if a.system != FOLDERS)
    # Version 1 kept no sources, so there the names decide.
    counts = sources or Counter({system: len(theirs) for system, theirs in names.items()})
    system = counts.most_common(1)[0][0]
    only = "--zip is for Canvas, Moodle and Brightspace"
    if system not in names:
        raise CourseError(f"{only}, and {name} came from {system}.")
    if not (sources or names[system]):
        raise CourseError(f"{only}, and {name} came from no LMS that is known. {_AGAIN}")
    if not names[system]:
        raise CourseError(f"No feedback of {name} can be sent. {_WHY_NO_NAME[system]}")
    return system, names[system]


def why_left_out(
    course: Course, gradebook: Gradebook, name: str, system: str, left: list[str], sent: set[str]
) -> dict[str, list[str]]:
    """The students who are `left` out of the zip, by the reason."""
    handed_in, teams = set(course.students(name)), collected.groups(gradebook, name).values()
    partners = {student for members in teams if sent.intersection(members) for student in members}
    reasons = defaultdict(list)
    for student in left:
        if student not in handed_in:
            reason = f"They handed in nothing, so {system} has no place for their page."
        elif student in partners and system != MOODLE:
            reason = "Their group's feedback goes through the member whom the download names."
        else:
            reason = _WHY_NO_NAME[system]
        reasons[reason].append(student)
    return reasons


def write_zip(course: Course, assignment: str, names: dict[str, str], output: Path) -> None:
    pages = {
        name: (course.feedback(student, assignment) / "feedback.html").read_bytes()
        for student, name in sorted(names.items())
    }
    write_whole(output, replies.zipped(pages))
