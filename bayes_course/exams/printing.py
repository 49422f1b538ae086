"""Exam papers and their keys, as pages to print."""

from collections.abc import Sequence
from dataclasses import dataclass

from coursekit.problems import Draws

from ..pages.rendering import render


@dataclass(frozen=True)
class Paper:
    """`label` is a student's id or a version. Each question holds one draw, this paper's."""

    label: str
    student: str
    questions: list[Draws]


def papers_page(title: str, papers: Sequence[Paper]) -> str:
    return render("exam_papers.html", title=title, papers=papers)


def keys_page(title: str, papers: Sequence[Paper]) -> str:
    return render("exam_keys.html", title=title, papers=papers)
