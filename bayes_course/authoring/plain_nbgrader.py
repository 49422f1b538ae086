"""Freezing an assignment that went out without `release`: by plain nbgrader, or by version 1."""

from ..course import Course
from ..errors import CourseError
from ..gradebook.records import Records
from ..gradebook.structure import has_structure, is_registered, stage_structure
from ..grading import frozen
from ..grading.frozen import Frozen
from ..places import FROZEN, course_seed
from .build import freeze, read_source
from .release import save_frozen
from .sources import unreleased_edits


def adopt_release(course: Course, records: Records, assignment: str) -> list[str]:
    """The gradebook knows which cells went out, so the source is frozen only if it has those.

    Returns what to tell the instructor.
    """
    file, gradebook = course.frozen(assignment), records.gradebook
    header = frozen.read_header(file)
    if header and not _was_generated_again(course, records, assignment, header):
        return []
    source = read_source(course, assignment)
    masters = {split.name: split.master.cells for split in source.splits}
    if is_registered(gradebook, assignment) and not has_structure(gradebook, assignment, masters):
        if header:
            return []
        raise CourseError(
            f"{assignment} has no frozen release, and its source has changed since it went out. "
            f"To grade by the source as it is now, run `bayes-course release {assignment}`."
        )
    content = freeze(course, assignment, source, course_seed(course.root))
    if header is None:
        _adopt_results(records, assignment, frozen.header_of(content).version)
    save_frozen(course, records, assignment, content)
    return ["It had no frozen release, or an older one, so its source was frozen just now."]


def _adopt_results(records: Records, assignment: str, version: str) -> None:
    """Version 1 stamped a result with no setting, and with a version that we cannot work out."""
    stamps = records.stamps(assignment).values()
    if any(stamp.setting and stamp.version not in ("", version) for stamp in stamps):
        raise CourseError(
            f"The frozen release that {assignment} was graded by is missing. Restore {FROZEN}/, or "
            f"run `bayes-course release {assignment}` to grade everyone again."
        )
    records.set_version(assignment, version)


def _was_generated_again(
    course: Course, records: Records, assignment: str, header: frozen.Header
) -> bool:
    """Whether plain nbgrader has put other cells in the gradebook since we froze."""
    if course.config.GenerateAssignment.get("preprocessors") == ["bayes_course.plugins.Release"]:
        return False
    if not course.notebooks(assignment) or not unreleased_edits(course, assignment, header):
        return False
    release = frozen.load(course.frozen(assignment).read_bytes())
    return is_registered(records.gradebook, assignment) and not _is_followed(records, release)


def _is_followed(records: Records, release: Frozen) -> bool:
    masters = {template.name: template.master for template in release.templates}
    return has_structure(records.gradebook, release.assignment, masters)


def follow_release(records: Records, release: Frozen) -> None:
    """Put the release's cells back, if a killed run or `nbgrader db` has left others."""
    if not _is_followed(records, release):
        stage_structure(records.gradebook, release)
    records.gradebook.db.commit()
