"""What the reader of each system's download is given, and what it gives back."""

from dataclasses import dataclass

from ..people import Person
from ..unpack import Entry


@dataclass(frozen=True)
class Upload:
    """One file. `path` is its place in the hand-in, or "" if it is only the LMS's bookkeeping.

    `time` is as the LMS wrote it, and a higher `upload_id` is a later upload. `late` is None unless
    the system says of every upload whether it is. `reply` is the name
    under which the LMS takes feedback on it. `partners` handed it in together with `person`.
    It is `by_team` if it is a team's, and the download may not name all of the members.
    """

    person: Person
    path: str
    time: str = ""
    late: bool | None = None
    upload_id: int = 0
    reply: str = ""
    partners: tuple[Person, ...] = ()
    by_team: bool = False


@dataclass(frozen=True)
class Known:
    """Who is in the class, for names that could be split in several ways.

    `logins` leads from any id, in lower case, to that student's login.
    """

    logins: dict[str, str]
    by_lms_id: dict[str, Person]


Paths = dict[Entry, str]
Uploads = dict[Entry, Upload]
