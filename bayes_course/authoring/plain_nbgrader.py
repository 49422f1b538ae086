"""Freezing an assignment that plain nbgrader's `generate_assignment` handed out."""

from nbgrader.api import Gradebook

from ..course import Course
from ..errors import CourseError
from ..gradebook.records import Records
from ..gradebook.structure import follows, has_structure, is_registered
from ..grading import frozen
from ..places import FROZEN
from .build import freeze, read_source
from .release import save_frozen
from .sources import unreleased_edits


def require_frozen(records: Records, name: str) -> list[str]:
    """Only where `release` is not used is the source frozen unasked. Returns what to tell."""
    course, gradebook, file = records.course, records.gradebook, records.course.frozen(name)
    header = frozen.read_header(file)
    is_plain = not course.is_released_by_us
    if header:
        is_edited = is_plain and course.notebooks(name) and unreleased_edits(course, name, header)
        if not is_edited or follows(gradebook, frozen.load(file.read_bytes())):
            return []
    was_frozen = not header and any(work.inputs for work in records.work(name).values())
    content = is_plain and not was_frozen and frozen_as_it_went_out(course, gradebook, name)
    if content:
        save_frozen(records, name, content)
        return ["It had no frozen release, or an older one, so its source was frozen just now."]
    if header:
        return []
    raise CourseError(
        f"{name} has no frozen release in this folder. Bring {FROZEN}/ from the folder that "
        f"released it. Or, to grade by the source as it is now, run `bayes-course release {name}`."
    )


def frozen_as_it_went_out(course: Course, gradebook: Gradebook, name: str) -> bytes | None:
    """The gradebook knows which cells went out. None if the source no longer has those."""
    source = read_source(course, name)
    masters = {split.name: split.master.cells for split in source.splits}
    if is_registered(gradebook, name) and not has_structure(gradebook, name, masters):
        return None
    return freeze(course, name, source)
