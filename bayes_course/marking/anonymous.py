"""Taking a student's name out of their work."""

import base64
import io
import re
from collections.abc import Iterator

from PIL import Image, ImageOps

from ..grading.frozen import Template
from ..pages.shown import Shown
from ..submissions.students import Student

LONGEST_SIDE = 1600
MOST_PIXELS = 60_000_000
_SHORTEST_NUMBER = 5

_WORD = re.compile(r"[^\W_]+")


def lesson_words(template: Template) -> set[str]:
    texts = [*(part.text for part in template.lesson.parts), *template.worked.values()]
    return set(_WORD.findall(" ".join(texts).casefold()))


def names_of(students: list[Student], ordinary: set[str]) -> re.Pattern[str]:
    """An `ordinary` word is hidden only within a full name: Tom Bayes may write of Bayes' rule."""
    spellings = {spelling for student in students for spelling in _spellings(student, ordinary)}
    choices = "|".join(sorted(spellings, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")


def _spellings(student: Student, ordinary: set[str]) -> Iterator[str]:
    first, last = _WORD.findall(student.first_name), _WORD.findall(student.last_name)
    if len(first + last) > 1:
        for order in (first + last, last + first):
            yield f"(?i:{'[-_., ]*'.join(order)})"
    for word in first + last:
        # With its capital only, so that Ann Long may write of the long run.
        if len(word) > 1 and word.casefold() not in ordinary:
            yield from (word[0].upper() + word[1:], word.capitalize(), word.upper())
    for label in {student.id, student.email, student.lms_id, *student.all_values("login")}:
        shortest = _SHORTEST_NUMBER if label.isdigit() else 3
        if len(label) >= shortest and label.casefold() not in ordinary:
            yield f"(?i:{re.escape(label)})"


def anonymous(cell: Shown, names: re.Pattern[str]) -> Shown:
    pictures = {name: plain for name, old in cell.pictures.items() if (plain := _redrawn(old))}
    text, printed = names.sub("[name]", cell.text), names.sub("[name]", cell.printed)
    return Shown(text, cell.is_code, pictures, printed)


def _redrawn(address: str) -> str:
    """The pixels alone, since a photo's metadata can say whose it is. Empty if it is no picture."""
    saved = io.BytesIO()
    try:
        content = io.BytesIO(base64.b64decode(address.partition(",")[2]))
        with Image.open(content, formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"]) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                return ""
            is_photo = picture.format in ("JPEG", "MPO", "WEBP") and picture.mode != "RGBA"
            kind, mode = ("jpeg", "RGB") if is_photo else ("png", "RGBA")
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture).convert(mode)
        upright.info = {}
        upright.save(saved, kind)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""
    return f"data:image/{kind};base64,{base64.b64encode(saved.getvalue()).decode()}"
