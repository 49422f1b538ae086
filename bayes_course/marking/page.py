"""One marker's page. It holds all that it needs, and no script but its own may run."""

import base64
import hashlib
from dataclasses import replace
from importlib.resources import files
from typing import Any

from ..pages.markup import TAGS
from ..pages.pieces import NO_PICTURE, PIECE
from ..pages.rendering import render
from .anonymous import anonymous, lesson_words, names_of
from .answers import Answer
from .marks import Receipt
from .saved import FORMAT

_SCRIPTS = ("preview.js", "marking.js")


def marking_page(
    assignment: str,
    marker: str,
    answers: list[Answer],
    elsewhere: list[Answer],
    receipts: dict[str, Receipt],
) -> str:
    """An earlier page may have had answers that are now `elsewhere`. Work on those is saved too."""

    def version(answer: Answer) -> dict[str, Any]:
        receipt = receipts.get(answer.id)
        return {
            "id": answer.id,
            "fingerprint": answer.fingerprint,
            "state": answer.state,
            "points": answer.question.points,
            "read": receipt.made if receipt and receipt.stands_for(marker, answer.state) else 0,
        }

    firsts: dict[tuple[str, str], Answer] = {}
    for answer in answers:
        if answer.project:
            firsts.setdefault(answer.project, answer)

    scripts = [(files(__package__) / "templates" / name).read_text("utf-8") for name in _SCRIPTS]
    asked = {answer.question.key: answer.question for answer in answers}
    ordinary = {key: lesson_words(question.template) for key, question in asked.items()}
    data = {
        "format": FORMAT,
        "assignment": assignment,
        "marker": marker,
        "questions": [
            {
                "key": key,
                "points": question.points,
                "lines": [line._asdict() for line in question.rubric],
                "addsUp": question.rubric_adds_up,
                "answers": [
                    version(a) | _shown(a, firsts) for a in answers if a.question is question
                ],
            }
            for key, question in asked.items()
        ],
        "elsewhere": list(map(version, elsewhere)),
        "markup": {"piece": PIECE.pattern, "tags": TAGS, "noPicture": NO_PICTURE},
    }
    return render(
        "marking.html",
        assignment=assignment,
        marker=marker,
        questions=list(asked.values()),
        answers=(_hidden(a, ordinary[a.question.key]) for a in answers if not a.project),
        projects=(_hidden(replace(a, cells=[]), ordinary[a.question.key]) for a in firsts.values()),
        data=data,
        scripts={
            base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(): script
            for script in scripts
        },
    )


def _shown(answer: Answer, firsts: dict[tuple[str, str], Answer]) -> dict[str, Any]:
    """A project is on the page once, under its first part's id. Each part names its own cells."""
    earlier = next((slot for slot in answer.slots if slot.score is not None), answer.slots[0])
    shown = {"waiting": answer.is_waiting, "score": earlier.score, "comment": earlier.comment}
    if not answer.project:
        return shown
    own = set(map(id, answer.cells))
    places = [index for index, cell in enumerate(answer.rest) if id(cell) in own]
    return shown | {"project": firsts[answer.project].id, "cells": places}


def _hidden(answer: Answer, ordinary: set[str]) -> dict[str, Any]:
    names = names_of(answer.students, ordinary)
    return {
        "id": answer.id,
        "members": len(answer.students),
        "cells": [anonymous(cell, names) for cell in answer.cells],
        "rest": [anonymous(cell, names) for cell in answer.rest],
    }
