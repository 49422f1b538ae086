"""What is the student's own in a file that is none of the notebooks, and what it may hold."""

import re
from pathlib import PurePosixPath

from coursekit.lesson import Lesson, squeezed
from coursekit.running.reading import File

from .decoding import text_of

# Blackboard's note on an attempt, with what the student typed into its form.
RECEIPT = "blackboard_receipt.txt"
# The instructor puts a file of this name in a hand-in to have it graded in spite of a doubt.
AS_IT_IS = ("grade_as_is", "grade_as_is.txt")
_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst")
_SHEETS_AND_SLIDES = (".xlsx", ".xls", ".ods", ".numbers", ".pptx", ".odp")
_UNSEARCHABLE = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", *_SHEETS_AND_SLIDES)
_SEARCHABLE = (".txt", ".md", ".tex", ".html", ".htm", ".rmd", ".qmd", ".rst")
_PICTURES = (".png", ".jpg", ".jpeg", ".heic", ".gif", ".webp", ".bmp", ".tif", ".tiff")
# Any other kind of file may be for a person to read, so an unknown one errs towards a look.
_CODE = (".ipynb", ".zip", ".py", ".pyc")
_DATA = (".csv", ".tsv", ".json", ".dat", ".npy", ".npz", ".pkl", ".nc", ".parquet", ".db")
_SETTINGS = (".toml", ".yml", ".yaml", ".ini", ".cfg", ".lock", ".log")
# What a cloud drive or a desktop leaves in the place of a file.
_PLACEHOLDERS = (".icloud", ".lnk", ".url", ".webloc", ".gdoc")
_RECEIPTS_OWN = re.compile(r"\t|[^:]{1,30}:\s*$|There (is|are) no student |No files were attached")
# A word that stands alone, unlike those of code. Chinese and Japanese have no spaces.
_WORD = re.compile(r"(?<![^\s\"'(*#])[^\W\d_]{2,}(?=[,.;:!?\"')*]*(?:\s|$))|[\u3040-\u9fff]{2}")
FEW_WORDS = 7


def own_part(file: File, readme: str) -> bytes:
    """Without what our release, nbgrader's exchange or an LMS put there."""
    name = PurePosixPath(file.path).name
    if name in ("submission_secret.txt", *AS_IT_IS):
        return b""
    if name not in ("README.md", RECEIPT, "onlinetext.html"):
        return file.content
    if file.content == readme.encode():  # in most hand-ins, so it is not decoded
        return b""
    text = text_of(file.content)
    if name == "README.md":
        return file.content if readme and squeezed(text) != squeezed(readme) else b""
    if name == RECEIPT:
        below_the_heading = text.replace("\r", "").partition("\n\n")[2].splitlines()
        typed = (line for line in below_the_heading if not _RECEIPTS_OWN.match(line))
        return "\n".join(typed).strip().encode()
    # Moodle wraps even an empty text in a page.
    return file.content if re.sub(r"<(?!img)[^<>]*>", "", text).strip() else b""


def is_prose(text: str, least: int = FEW_WORDS) -> bool:
    """The words of names and headings have one capital, and do not count.

    >>> is_prose("Name: Ada King, Countess of Lovelace. Problem Set One, with Charles Babbage")
    False
    >>> is_prose("Most positives are false, since so few people are ill.")
    True
    """
    return sum(word.isupper() or not word[0].isupper() for word in _WORD.findall(text)) >= least


def is_document(file: File) -> bool:
    ending = _ending(file)
    return ending[1:].isalnum() and ending not in (*_CODE, *_DATA, *_SETTINGS)


def is_text(file: File) -> bool:
    """Of a kind that a person may type in."""
    ending = _ending(file)
    return ending in (".py", ".csv", ".tsv", *_SEARCHABLE) or not ending.lstrip(".").isalnum()


def is_archive(file: File) -> bool:
    return _ending(file) in _ARCHIVES


def is_named_for(file: File, lesson: Lesson) -> bool:
    """A plot, a table or a script may share a notebook's name, and is no copy of it."""
    is_a_form = _ending(file) in (".ipynb", *_UNSEARCHABLE, *_SEARCHABLE, *_PLACEHOLDERS)
    return is_a_form and lesson.notebook.lower() in PurePosixPath(file.path).name.lower()


def may_hold_answers(file: File, lesson: Lesson) -> bool:
    """A text or a script would name one of them. Of a PDF or the like there is no telling."""
    if _ending(file) in ("", ".py", *_SEARCHABLE):
        names = {name for part in lesson.parts for name in part.names}
        return not names.isdisjoint(re.findall(r"\w+", text_of(file.content)))
    return is_document(file)


def is_used(file: File, cells: str) -> bool:
    """Whether the text of these cells shows, reads or imports it. "See mine.pdf" does not."""
    path = PurePosixPath(file.path)
    name = re.escape(path.name)
    ways = [rf"""[(\[=,/]\s*[rf]?["']([^"'\n]{{0,300}}[/\\])?{name}["']"""]  # a string in code
    if _ending(file) == ".py":
        ways.append(rf"^\s*(from|import|%run)\s.*\b{re.escape(path.stem)}\b")
    if _ending(file) in _PICTURES:
        ways.append(rf"\]\([^)\n]{{0,300}}{name}")
    return path.stem in cells and bool(re.search("|".join(ways), cells, re.MULTILINE))


def _ending(file: File) -> str:
    return PurePosixPath(file.path).suffix.lower()
