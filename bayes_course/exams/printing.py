"""Exam papers, as pages to print.

Browsers cannot be told to start a paper on a new sheet. So we fill the pages ourselves, from
generous estimates of each question's height, and give each paper an even number of them.
"""

import base64
import math
from collections.abc import Sequence
from functools import lru_cache

from coursekit import figures, store

from ..files import digest
from ..pages.rendering import render
from .papers import Paper, Question

# In millimetres. The page is what both A4 and Letter have left under the heading.
PAGE, INSTRUCTIONS, TITLE, LINE = 230, 14, 9, 5.1
ROOM_TO_WORK, ROOM_FOR_A_REASON = 55, 25
MM_PER_INCH, LETTERS_IN_A_LINE = 25.4, 82

Page = list[tuple[int, Question]]


def papers_page(title: str, papers: Sequence[Paper]) -> str:
    """Each figure is in it once, however many papers show it."""
    asked = (question for paper in papers for question in paper.questions)
    pictures = {picture["id"]: picture for picture in map(_picture, asked) if picture}
    helpers = {"pages_of": _pages, "picture_of": _picture, "room_for": _room}
    return render("exam_papers.html", title=title, papers=papers, pictures=pictures, **helpers)


def _pages(paper: Paper) -> list[Page]:
    pages: list[Page] = [[]]
    used: float = INSTRUCTIONS
    for number, question in enumerate(paper.questions, 1):
        if pages[-1] and used + _height(question) > PAGE:
            pages.append([])
            used = 0
        pages[-1].append((number, question))
        used += _height(question)
    return [*pages, []] if len(pages) % 2 else pages


def _room(question: Question) -> int:
    return ROOM_FOR_A_REASON if question.options else ROOM_TO_WORK


def _height(question: Question) -> float:
    texts = [*question.problem.question(0).splitlines(), *question.options.values()]
    # A table's row, or an option, has some space of its own.
    lines = sum(math.ceil(len(text) / LETTERS_IN_A_LINE) + 0.25 for text in texts)
    return TITLE + LINE * lines + float(_picture(question).get("height", 0)) + _room(question)


def _picture(question: Question) -> dict[str, str]:
    return _drawn(store.dumps(question.figure)) if question.figure else {}


@lru_cache(maxsize=512)
def _drawn(stored: str) -> dict[str, str]:
    panels = store.loads(stored)
    width, height = (f"{inches * MM_PER_INCH:.0f}" for inches in figures.size(panels))
    png = base64.b64encode(figures.png(panels, dpi=170)).decode()
    return {"id": f"figure-{digest([stored])[:12]}", "width": width, "height": height, "png": png}
