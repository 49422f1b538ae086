"""The feedback pages of one assignment, as one upload for the LMS that the hand-ins came from."""

from collections import Counter, defaultdict
from pathlib import Path

from ..errors import CourseError
from ..files import write_whole
from ..gradebook.records import Records
from ..gradebook.work import Grade, Status, Work
from ..listing import listing
from ..lms import replies
from ..lms.downloads import moodle
from ..lms.systems import BRIGHTSPACE, CANVAS, FOLDERS, MOODLE
from ..submissions.deliveries import Delivery, deliveries
from ..submissions.groups import group_of
from ..submissions.students import Students

_AGAIN = "Run `bayes-course collect` on the LMS's download again, which changes no hand-in."
_WHY_NO_NAME = {
    CANVAS: "Canvas takes feedback only on a student's own zip or notebook, and not when it is "
    f"anonymous. If they handed in one under their name: {_AGAIN}",
    MOODLE: "Moodle needs their participant number. Collect with the worksheet as --roster.",
    BRIGHTSPACE: f"Brightspace needs the name of their own folder in its download. {_AGAIN}",
}


class FeedbackZip:
    """`names` has, for each student, the name under which the `system` takes their feedback."""

    def __init__(self, records: Records, name: str) -> None:
        self.records, self.assignment = records, name
        delivered = deliveries(records.db, name)
        systems = Counter(d.system for ds in delivered.values() for d in ds if d.system != FOLDERS)
        only = "--zip is for Canvas, Moodle and Brightspace"
        if not systems:
            raise CourseError(f"{only}, and {name} came from no LMS that is known. {_AGAIN}")
        self.system = systems.most_common(1)[0][0]
        if self.system not in replies.HOW_TO_UPLOAD:
            raise CourseError(f"{only}, and {name} came from {self.system}.")
        if self.system == MOODLE:
            students = Students(records.db, name)
            numbers = {s: n for n, s in students.participants.items() if n.isdigit()}
            self.names = {s: moodle.reply(students[s].name, n) for s, n in numbers.items()}
        else:
            found = {s: self._reply(work, delivered[s]) for s, work in records.work(name).items()}
            self.names = {student: reply for student, reply in found.items() if reply}
        if not self.names:
            raise CourseError(f"No feedback of {name} can be sent. {_WHY_NO_NAME[self.system]}")

    def _reply(self, work: Work, delivered: list[Delivery]) -> str:
        """The name for feedback on the latest attempt, or else on the last that has one."""
        latest = [(attempt.digest, attempt.upload_id) for attempt in work.attempts[:1]]
        named = [d for d in delivered if d.reply and d.system == self.system and latest]
        named.sort(key=lambda d: ((d.digest, d.upload_id) in latest, d.upload_id))
        return named[-1].reply if named else ""

    def write(self, written: list[Grade], output: Path) -> list[str]:
        """Of the pages that were just written. Returns what to tell the instructor."""
        sent = {grade.student.id: grade for grade in written if grade.student.id in self.names}
        folders = {self.names[s]: self.records.course.feedback(s, self.assignment) for s in sent}
        pages = {name: (folder / "feedback.html").read_bytes() for name, folder in folders.items()}
        write_whole(output, replies.zipped(pages))
        unfinished = [s for s in sent if sent[s].status not in (Status.GRADED, Status.EXCUSED)]
        lines = listing("In the zip, but with no final grade yet", unfinished)
        for reason, students in self._left_out(written).items():
            lines += [*listing("Not in the zip", students), f"  {reason}"]
        return [
            *lines,
            f"Wrote {output}, with {len(sent)} pages.",
            *replies.HOW_TO_UPLOAD[self.system],
        ]

    def _left_out(self, written: list[Grade]) -> dict[str, list[str]]:
        """By the reason."""
        teams, reasons = group_of(self.records.db, self.assignment), defaultdict(list)
        reached = {teams[student] for student in teams.keys() & self.names}
        for grade in (grade for grade in written if grade.student.id not in self.names):
            if not grade.work.attempts:
                reason = f"They handed in nothing, so {self.system} has no place for their page."
            elif teams.get(grade.student.id) in reached and self.system != MOODLE:
                reason = "Their group's feedback goes through the member whom the download names."
            else:
                reason = _WHY_NO_NAME[self.system]
            reasons[reason].append(grade.student.id)
        return reasons
