"""Putting a download's attempts into `submitted/`: the latest is the hand-in, and the rest stay."""

import contextlib
import itertools
import shutil
from dataclasses import replace
from pathlib import Path

from ..course import EARLIER_ATTEMPTS, SET_ASIDE, Course
from ..grading.handin import TIMESTAMP
from ..lms.systems import FOLDERS, MOODLE
from .attempts import Attempt, earlier_attempts, read_attempt
from .deliveries import Deliveries, Delivery
from .incoming import Incoming


def forget_deleted(course: Course, assignment: str, delivered: Deliveries) -> list[str]:
    """What was delivered of a deleted hand-in goes with it. Returns whose those were."""
    deleted = [s for s in delivered if not course.submitted(s, assignment).exists()]
    for student in deleted:
        left = {each.digest for each in earlier_attempts(course.submitted(student, assignment))}
        delivered[student] = [each for each in delivered[student] if each.digest in left]
    return deleted


def store(
    course: Course,
    assignment: str,
    delivered: Deliveries,
    attempts: dict[str, list[Incoming]],
    staging: Path,
    notes: list[str],
) -> list[str]:
    """Adds them to `delivered` too. Returns the students whose hand-in changed."""
    changed = []
    for student, theirs in sorted(attempts.items()):
        folder, old = course.submitted(student, assignment), delivered[student]
        with contextlib.suppress(OSError):
            folder.rmdir()  # if it is empty, it only kept this work's place
        if theirs[-1].attempt.system == FOLDERS and any(d.system != FOLDERS for d in old):
            # It came by another way than their other work, so nothing says that it is on time.
            theirs = [incoming.timed(None, None) for incoming in theirs]
        latest = theirs[-1]
        stays = _was_put_in_place(latest.attempt, folder, old)
        in_order = theirs if folder.exists() else [latest, *theirs[:-1]]
        news = [_keep(a, folder, staging, may_replace=a is latest and not stays) for a in in_order]
        if any(news):
            changed.append(student)
        if stays:
            notes.append(
                f"{student}: the hand-in that you put in place stays. To use the one in this "
                "download, delete theirs in submitted/ and collect again."
            )
        elif any(news) and earlier_attempts(folder):
            notes.append(
                f"{student}: the latest attempt counts. A notebook that it lacks is taken from an "
                "earlier one."
            )
        old += [incoming.delivery for incoming in theirs]
    return changed


def _was_put_in_place(new: Attempt, current: Path, delivered: list[Delivery]) -> bool:
    """Whether the hand-in is one that the instructor put there in place of this attempt."""
    if not current.exists():
        return False
    digest = read_attempt(current).digest
    earlier = {(old.digest, old.upload_id) for old in delivered if old.system == new.system}
    if not earlier:  # so this attempt cannot be told from one that was replaced
        return not digest and new.system != FOLDERS
    return (new.digest, new.upload_id) in earlier and digest not in {each for each, _ in earlier}


def _keep(incoming: Incoming, current: Path, staging: Path, may_replace: bool) -> bool:
    """Store the attempt unless it is there already. Returns whether the hand-in changed."""
    stored = [read_attempt(current), *earlier_attempts(current)]
    if _has_the_time_of_another(incoming.attempt, stored):
        incoming = incoming.timed(None, None)
    new, present = incoming.attempt, stored[0]
    same = next(filter(new.is_same, stored), None)
    if same:
        folder, is_latest = same.folder, same is not present and _is_a_return(incoming, present)
    else:
        folder = staging / "attempt"
        for path, file in incoming.files.items():
            _place(file, folder / path)
        # The same files at an earlier time are what a corrected time zone gives.
        is_retimed = bool(new.lms_time) and new.digest == present.digest
        is_latest = is_retimed or not new.is_before(present)
    has_news = _record(same or read_attempt(folder), new)
    if not current.exists() or (is_latest and may_replace):
        if current.exists():
            _archive(current, current)
        current.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, current)
        return True
    if not same:
        _archive(folder, current)
    return has_news and folder == current


def _record(old: Attempt, new: Attempt) -> bool:
    """Returns whether there was news, which a worksheet or a changed due date can bring."""
    now = replace(old, system=old.system or new.system, digest=new.digest, upload_id=new.upload_id)
    now = replace(now, lms_time=old.lms_time or new.lms_time)
    if new.marked_late is not None:
        now = replace(now, marked_late=new.marked_late)
    if now.lms_time != old.lms_time and not old.timestamp:
        (old.folder / TIMESTAMP).write_text(f"{now.lms_time}\n")
    if now != old:
        now.save()
    return (now.lms_time, bool(now.marked_late)) != (old.lms_time, bool(old.marked_late))


def _place(staged: Path, path: Path) -> None:
    """Staging is deleted afterwards, so the first student to get a file needs no copy of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if staged.stat().st_nlink == 1:
        with contextlib.suppress(OSError):  # not every disk has links
            return path.hardlink_to(staged)
    shutil.copy2(staged, path)


def _has_the_time_of_another(new: Attempt, stored: list[Attempt]) -> bool:
    """Moodle's times come from a worksheet, which may be older than the download."""
    at_that_time = [attempt.digest for attempt in stored if attempt.lms_time == new.lms_time != ""]
    return new.system == MOODLE and bool(at_that_time) and new.digest not in at_that_time


def _is_a_return(incoming: Incoming, present: Attempt) -> bool:
    """With no time or upload id, newer files tell a return to old work from an old download."""
    new = incoming.attempt
    if new.upload_id or (new.lms_time and present.lms_time):
        return present.is_before(new)
    theirs = (path for path in present.folder.rglob("[!.]*") if path.name != TIMESTAMP)
    newest = max((path.stat().st_mtime for path in theirs if path.is_file()), default=0)
    return any(file.stat().st_mtime > newest for file in incoming.files.values())


def set_aside(current: Path, attempts: set[tuple[str, int]]) -> bool:
    """Move out those with these digests and upload ids. Returns whether there were any."""
    stored = [read_attempt(current), *earlier_attempts(current)]
    folders = [each.folder for each in stored if (each.digest, each.upload_id) in attempts]
    for folder in folders:
        _archive(folder, current, SET_ASIDE)
    if current in folders and (earlier := earlier_attempts(current)):
        shutil.move(earlier[0].folder, current)
    return bool(folders)


def _archive(folder: Path, current: Path, under: str = EARLIER_ATTEMPTS) -> None:
    archive = current.parent / under / current.name
    archive.mkdir(parents=True, exist_ok=True)
    places = (archive / str(number) for number in itertools.count(1))
    shutil.move(folder, next(place for place in places if not place.exists()))
