"""Which to grade, when a student hands in several copies of one notebook."""

import re
from pathlib import PurePosixPath
from typing import Any

from .match import Match, match
from .recognise import Copy
from .student_notebook import StudentNotebook
from .template import Template


def choose(template: Template, copies: list[Copy]) -> tuple[StudentNotebook | None, Match]:
    """The latest, except that no blank copy and no scrap of one replaces the student's work."""
    if not copies:
        return None, match(template.parts, [])
    most = max(copy.evidence for copy in copies)
    newest = max(copy.notebook.file.modified for copy in copies)

    def rank(pair: tuple[Copy, Match]) -> tuple[Any, ...]:
        copy, found = pair
        file = copy.notebook.file
        # Files that were unpacked together have times that mean nothing. Then the one with more
        # answers is the later, or else "(2)" is later than "(1)".
        time = newest if newest - file.modified < 1 else file.modified
        name = PurePosixPath(file.path).name
        numbers = [int(number) for number in re.findall(r"\d{1,18}", name)]
        is_whole, answered = 4 * copy.evidence >= most, len(found.attempts)
        return answered > 0, is_whole, time, answered, numbers, len(name), file.path

    copy, found = max(((c, match(template.parts, c.notebook.cells)) for c in copies), key=rank)
    return copy.notebook, found
