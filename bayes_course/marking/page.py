"""One marker's page. It holds all that it needs, and no script but its own may run."""

import base64
import hashlib
from importlib.resources import files
from typing import Any

from ..pages.rendering import render
from .anonymous import anonymous, lesson_words, names_of
from .answers import Answer
from .saved import FORMAT


def marking_page(assignment: str, marker: str, answers: list[Answer]) -> str:
    script = (files(__package__) / "templates" / "marking.js").read_text("utf-8")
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
                "answers": [_facts(answer) for answer in answers if answer.question is question],
            }
            for key, question in asked.items()
        ],
    }
    return render(
        "marking.html",
        assignment=assignment,
        marker=marker,
        questions=list(asked.values()),
        answers=(_hidden(answer, ordinary[answer.question.key]) for answer in answers),
        data=data,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _facts(answer: Answer) -> dict[str, Any]:
    earlier = next((slot for slot in answer.slots if slot.score is not None), answer.slots[0])
    return {
        "id": answer.id,
        "fingerprint": answer.fingerprint,
        "state": answer.state,
        "waiting": answer.is_waiting,
        "score": earlier.score,
        "comment": earlier.comment,
    }


def _hidden(answer: Answer, ordinary: set[str]) -> dict[str, Any]:
    names = names_of(answer.students, ordinary)
    return {
        "id": answer.id,
        "members": len(answer.students),
        "cells": [anonymous(cell, names) for cell in answer.cells],
        "rest": [anonymous(cell, names) for cell in answer.rest],
    }
