"""Text looks as it did in JupyterLab, on the marker's page and in the feedback, and stays inert.

Beside each piece is what JupyterLab 4.7 draws for it: its text, with `tag(...)` around what is set
apart, and `math(...)` or `display(...)` for a formula.
"""

import random
import re

from bayes_course.pages.shown import graded_cells
from tests.classroom import BAYES, PS1, cell
from tests.reports.test_in_a_browser import marking_page, turn_to
from tests.reports.written import PLANTED, QUESTION, answer_text, hand_in

PIECES = {
    r"0.9$\times$100": "0.9math(×)100",
    r"90$\%$": "90math(%)",
    "$P(A|B)$": "math(P(A|B))",
    "$ a<b $ and $c>d$": "math(a<b) and math(c>d)",
    "$a_1 * b_2 * c$": "math(a1*b2*c)",
    r"$\{x\}$": "math({x})",
    r"\\(y\\)": "math(y)",
    r"\\[z\\]": "display(z)",
    "$$x^2$$": "display(x2)",
    "$$\nx\n=\n- y\n$$": "display(x=-y)",
    r"\begin{align}a &= b \\ &= c\end{align}": "display(a=b=c)",
    r"\\$5": "$5",
    "`$x$ <b>`": "code($x$ <b>)",
    "one<br>two": "onebr()two",
    "H<sub>2</sub>O, x<sup>3</sup>": "Hsub(2)O, xsup(3)",
    '<span style="color: red">$r$</span>': "math(r)",
    "<b>bold</b> <u>under</u>": "b(bold) u(under)",
    "*so* **very** ~~not~~": "em(so) strong(very) del(not)",
    "**Bayes**ian": "strong(Bayes)ian",
    "snake_case_name": "snake_case_name",
    "1 < 2 &amp; 3 &gt; 2 & &theta;": "1 < 2 & 3 > 2 & θ",
    "a<!-- aside -->b": "ab",
    "[link](https://example.org/a_b)": "a(link)",
    "@@0@@": "@@0@@",
    "![](attachment:tree.png)": "img()",
    '<img src="attachment:tree.png" width="120"/>': "img()",
}
PLACES = {
    "So {}.": "So {}.",
    "- So {}.\n- Next": "li(So {}.) li(Next)",
    "1. So {}.": "li(So {}.)",
    "> So {}.": "blockquote(So {}.)",
    "### So {}.": "h3(So {}.)",
    "| a | b |\n|---|--:|\n| So {}. | 2 |": "th(a) th(b) td(So {}.) td(2)",
    "_So {}, yes_": "em(So {}, yes)",
}
BLOCKS = {
    '<center>\n<img src="attachment:tree.png">\n$x$ *as typed*\n</center>': "center(img() math(x) *as typed*)",
    "```\n$x$ <br> 2*3\n```": "code($x$ <br> 2*3)",
    "<table><tr><td>$p$</td></tr></table>": "td(math(p))",
}

OUTLINE = """element => {
  const apart = "a b blockquote br center code del em h3 img li strong sub sup td th u".split(" ");
  const outline = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.localName === "math") return `${node.getAttribute("display") === "block" ? "display" : "math"}(${node.textContent})`;
    const inside = [...node.childNodes].map(outline).join("");
    const name = node.localName === "s" ? "del" : node.localName;
    return apart.includes(name) ? `${name}(${inside})` : inside;
  };
  return outline(element).replaceAll("−", "-").replaceAll("∗", "*");
}"""


def essay(seed):
    """Every piece, in places and company drawn at random; and the outline that it should have."""
    rng, blocks = random.Random(seed), list(BLOCKS.items())
    pieces = rng.sample(list(PIECES), len(PIECES))
    while pieces:
        some = [pieces.pop() for _ in range(min(rng.randint(1, 3), len(pieces)))]
        place = rng.choice(list(PLACES))
        drawn = PLACES[place].format(", ".join(PIECES[piece] for piece in some))
        blocks.append((place.format(", ".join(some)), drawn))
    rng.shuffle(blocks)
    return "\n\nThen\n\n".join(b[0] for b in blocks), " Then ".join(b[1] for b in blocks)


def squeezed(text):
    return "".join(text.split())


def test_generated_answers_are_drawn_as_in_jupyterlab_and_run_nothing(graded, tab):
    expected = {}
    for number, student in enumerate(["ada", "grace", "tom", "zoe"]):
        texts, outlines = zip(*(essay(4 * number + n) for n in range(4)), strict=True)
        hand_in(graded, student, "\n\nEnd\n\n".join([answer_text(student), *texts, PLANTED]))
        expected[student] = squeezed("End".join([answer_text(student), *outlines, ""]))
    graded.grade()
    graded.run("mark", "ps1")
    graded.run("feedback")
    for student in expected:  # the formgrader cleans nothing
        notebook = graded_cells(graded.course.autograded(student, PS1), BAYES)
        assert not re.search(
            r"<[A-Za-z/!]|\]\(javascript", cell({"cells": notebook}, QUESTION)["source"]
        )

    def check(student, answer):
        drawn = squeezed(answer.evaluate(OUTLINE))
        assert drawn[: len(expected[student])].split("Then") == expected[student].split("Then")
        assert tab.evaluate("window.planted") is None
        assert (
            answer.locator("script, [onerror], [href*=planted], [id], img:not([src^=data])").count()
            == 0
        )

    tab.goto(marking_page(graded))
    for student in expected:
        turn_to(tab, student)
        check(student, tab.locator("#answer > .prose"))
    for student in expected:
        tab.goto((graded.course.feedback(student, PS1) / "feedback.html").as_uri())
        check(student, tab.locator(".prose", has_text=answer_text(student)))
