"""What Moodle's worksheet adds to its download, which has no times, addresses or members."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from ..errors import CourseError
from ..lms.downloads.upload import Uploads
from ..lms.people import Person, fold
from ..lms.roster import Roster
from ..lms.worksheet import Worksheet
from ..times import time_or_none, utc_now
from .groups import Groups, members_of
from .incoming import Incoming


class MoodleFacts:
    def __init__(self, roster: Roster, students: dict[Person, str], zone: tzinfo) -> None:
        worksheet = Worksheet(roster.sheet)
        self.path, self.zone = roster.sheet.path, zone
        self.people = {person.participant: person for person in roster.rows}
        rows = {person: worksheet.submission(row) for person, row in roster.rows.items()}
        self.submissions = {student: rows[person] for person, student in students.items()}
        self.groups = members_of({student: row.group for student, row in self.submissions.items()})
        self._group_of = {person: row.group for person, row in rows.items()}

    def time(self, student: str) -> datetime | None:
        return time_or_none(self.submissions[student].time, self.zone)

    def due_date(self, student: str) -> datetime | None:
        """Their own, if they have one. Moodle shows no seconds, so that whole minute is in time."""
        date = time_or_none(self.submissions[student].own_due_date, self.zone)
        return date + timedelta(seconds=59) if date else None

    def inform(
        self, uploads: Uploads, groups: Groups, is_used: bool, unplaced: list[str]
    ) -> Uploads:
        """Put the worksheet's people in place of the download's.

        A team's number is no participant's, though it may equal one, so the name must fit too.
        Teams' names alone do not show that a worksheet which `is_used` elsewhere belongs here.
        """
        group_names = set(map(fold, groups))
        informed, fitted = {}, False
        for entry, upload in uploads.items():
            named, listed = upload.person, self.people.get(upload.person.participant)
            is_listed = listed is not None and bool(named.spellings() & listed.spellings())
            if named.spellings() & group_names and not is_listed:
                informed[entry], fitted = upload, fitted or not is_used
            elif listed is None:
                informed[entry] = upload
            elif (
                is_listed
                or self._is_member(named, listed)
                or (named.may_be_called(listed) and not self.groups)
            ):
                informed[entry], fitted = replace(upload, person=listed), True
            else:
                unplaced.append(f"{entry.path}: in the worksheet, this number is {listed}")
        if not fitted:
            raise CourseError(f"{self.path} is the worksheet of another assignment.")
        return informed

    def _is_member(self, named: Person, listed: Person) -> bool:
        """Older Moodles give each member a folder, `<group>-<name>`, with their own number."""
        if "-" not in named.name:
            return False
        if listed.name:
            return any(name.endswith(tuple(listed.spellings())) for name in named.spellings())
        group = fold(self._group_of[listed])
        return bool(group) and fold(named.name).startswith(group)

    def with_times(
        self, attempts: dict[str, list[Incoming]], download: Path, notes: list[str]
    ) -> dict[str, list[Incoming]]:
        timed, unread = dict(attempts), 0
        saved = datetime.fromtimestamp(download.stat().st_mtime, UTC).replace(tzinfo=None)
        for student, theirs in attempts.items():
            submission = self.submissions.get(student)
            if submission is None:
                continue
            time = self.time(student)
            if submission.own_due_date and not self.due_date(student):
                raise CourseError(
                    f"{self.path}: the due date of {student}, {submission.own_due_date!r}, is not "
                    "clear. Use the worksheet as Moodle wrote it."
                )
            if time and download.is_file() and saved < time < utc_now():
                notes.append(
                    f"{student}: handed in after {download.name} was saved, so that time is not "
                    "used. Download it again or, if it is fresh, check c.Deadlines.timezone."
                )
                continue
            timed[student] = [a.timed(time, submission.late or None) for a in theirs]
            unread += time is None
            if submission.draft:
                notes.append(f"{student}: a draft, never submitted. It is graded as it stands.")
        if unread:
            notes.append(
                f"No time of hand-in could be read for {unread} students. Times are read from an "
                "English worksheet, as fresh as the download, with dates as Moodle wrote them."
            )
        return timed
