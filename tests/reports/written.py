"""Four students' written answers."""

import base64
import io
import json

from PIL import Image, PngImagePlugin

from tests.classroom import BAYES, WRONG_MARGINAL, cell, markdown, place

QUESTION = "reply_to_a_worried_friend"
STUDENTS = {
    "ada": ("Ada", "Lovelace"),
    "grace": ("Grace", "Hopper"),
    "tom": ("Tom", "Bayes"),
    "zoe": ("Zoe", "Müller"),
}
RUN = "window.planted=1"
SCRIPT = f"<script>{RUN}</script><img src=x onerror={RUN}>"
PLANTED = (
    f"</template></script>{SCRIPT}\n\n[a](javascript:{RUN}) [b][c]\n\n[c]: javascript:{RUN}\n\n"
    f"```mermaid\n{SCRIPT}\n```\n\n$a<b$ holds, and $\\text{{{SCRIPT}}}\\href{{javascript:{RUN}}}{{x}}$."
)


def answer_text(student):
    """It tells the test whose answer this is, without a name."""
    return f"Answer number {list(STUDENTS).index(student)}."


def picture(author, kind="png"):
    saved, details = io.BytesIO(), PngImagePlugin.PngInfo()
    details.add_text("Author", author)
    Image.linear_gradient("L").resize((120, 40)).save(saved, kind, pnginfo=details)
    return saved.getvalue()


def hand_in(room, student, text, more=(), **answers):
    notebook = room.solved(BAYES, **{QUESTION: text}, **answers)
    pasted = {"image/png": base64.b64encode(picture(student)).decode()}
    cell(notebook, QUESTION)["attachments"] = {"tree.png": pasted}
    after = place(notebook, QUESTION) + 1
    notebook["cells"][after:after] = map(markdown, more)
    files = {f"{BAYES}.ipynb": json.dumps(notebook).encode(), "photo.png": picture(student)}
    files |= {f"photo.{kind}": picture(student, kind) for kind in ("webp", "bmp")}
    room.hand_in(student, room.files(**answers) | files)


def fill(room):
    with room.course.gradebook() as gradebook:
        for student, (first, last) in STUDENTS.items():
            details = {"first_name": first, "last_name": last, "email": f"{student}@example.org"}
            gradebook.update_or_create_student(student, **details)
    ada = (
        "Of ten thousand people only a hundred are ill, so the healthy crowd supplies most of the "
        "alarms, and **the base rate** matters: $P(\\text{ill} \\mid +) = \\frac{90}{585}$.\n\n"
        "![tree](attachment:tree.png) ![](photo.png) ![](photo.webp) <img src='photo.bmp'>"
    )
    more = ["And a second test repeats the first. Ada Lovelace, ada@example.org"]
    hand_in(room, "ada", f"{answer_text('ada')} {ada}", more, marginal=WRONG_MARGINAL)
    hand_in(room, "grace", f"{answer_text('grace')}\n\n{PLANTED}\n\nHOPPER, Grace")
    hand_in(room, "tom", f"{answer_text('tom')} By Bayes' rule, says Tom Bayes, it is 15%.")
    hand_in(room, "zoe", f"{answer_text('zoe')} It is 90%. (zoe_müller)")
    room.grade()
