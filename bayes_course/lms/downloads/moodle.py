"""`<name>_<participant>_assignsubmission_file/<file>`. A team has its own name and number there."""

import re

from ..people import Person, fold, split_name
from .upload import Known, Paths, Upload, Uploads

_FILE = re.compile(
    r"([^/]+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.+)", re.DOTALL
)
_HIDDEN_NAMES = {"participant", "participante", "teilnehmerin", "deelnemer", "osallistuja"}


def read(paths: Paths, known: Known) -> Uploads:
    matched = {entry: m for entry, path in paths.items() if (m := _FILE.fullmatch(path))}
    names, numbers = ({found[part] for found in matched.values()} for part in (1, 2))
    # Blind marking calls everyone "Participant", in the instructor's language.
    blind = len(names) == 1 and (len(numbers) > 2 or fold(min(names)) in _HIDDEN_NAMES)
    uploads = {}
    for entry, found in matched.items():
        person = Person(*split_name("" if blind else found[1]), participant=found[2] or "")
        # Only the team of those who are in no group has no number.
        uploads[entry] = Upload(person, found[3], by_team=not found[2])
    return uploads


def reply(name: str, participant: str) -> str:
    """Moodle splits at underscores, and takes the second piece for the participant."""
    plain = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{plain}_{participant}_assignsubmission_file_/feedback.html"
