"""Feedback pages, named and wrapped as each LMS takes them back in one zip."""

import json
import re

from .. import files
from .systems import BRIGHTSPACE, CANVAS, MOODLE

HOW_TO_UPLOAD = {
    CANVAS: [
        "Upload it on the assignment's page in Canvas, with Re-Upload Submissions. That link "
        "appears once you have downloaded them.",
        "Canvas shows feedback under the name of the student's own file, so it is a zip or a "
        "notebook, as theirs was. Each upload adds a comment: send it once.",
    ],
    MOODLE: [
        "Upload it in Moodle's assignment, under Submissions > Upload multiple feedback files in a "
        "zip. That needs the feedback type Feedback files.",
        "Upload the worksheet first: after this zip, Moodle would skip its rows as out of date.",
    ],
    BRIGHTSPACE: [
        "Upload it on the assignment's Submissions page in Brightspace, with Add Feedback Files.",
        "Students see it only once you publish the feedback.",
    ],
}


def zipped(pages: dict[str, bytes]) -> bytes:
    """`pages` maps each name in the zip to the HTML that it is to show."""
    return files.zipped((name, _wrapped(name, page)) for name, page in pages.items())


def _wrapped(name: str, page: bytes) -> bytes:
    if name.endswith(".zip"):
        return files.zipped([("feedback.html", page)])
    return _as_notebook(page.decode()) if name.endswith(".ipynb") else page


def _as_notebook(page: str) -> bytes:
    """The page as a cell's saved output. Its style would spread over the whole of Jupyter."""
    body = re.sub(r"(?is)<(style|title)\b.*?</\1>", "", page)
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
    cell = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"editable": False},
        "source": "# Your feedback is below. Running this cell would clear it.",
        "outputs": [output],
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": [cell]}
    return json.dumps(notebook).encode()
