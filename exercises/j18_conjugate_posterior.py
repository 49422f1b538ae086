"""Problems of judgement for lesson 18."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from coursekit.figures import Line, Panel, Rule


def _rivals_densities(a: int, h: int, n: int) -> list[Panel]:
    thetas = np.linspace(0, 1, 79)
    marks: list[Line | Rule] = [
        Line(lib.beta_pdf(thetas, a + h, a + n - h), thetas, label="posterior"),
        Line(lib.beta_pdf(thetas, a, a), thetas, label="prior"),
        Rule(x=0.5, label="θ = 0.5"),
    ]
    return [Panel(marks=marks, xlabel="θ", ylabel="density")]


PROBLEMS = [
    Judgement(
        name="audit_the_update",
        lesson="18",
        title="Audit the update",
        topic="a Beta update",
        story=(
            "A fruit buyer's prior for the share θ of a lorry's peaches that are bruised is "
            "Beta({alpha}, {beta}). {setting} What do you make of her posterior?"
        ),
        cases=[
            {
                "fault": "none",
                "setting": (
                    "She takes peaches at random until she has found {h} bruised ones, which "
                    "takes {n} in all. She reports Beta({a}, {b})."
                ),
                "why": (
                    "Her rule for stopping hides no peach, and leaves the likelihood as it is. "
                    "The update is right."
                ),
            },
            {
                "fault": "none",
                "setting": (
                    "Of {n} peaches taken at random, {h} are bruised. She updates after each one, "
                    "with each posterior as the next prior, and reports Beta({a}, {b})."
                ),
                "why": (
                    "One at a time or all at once, each peach goes in once. The update is right."
                ),
            },
            {
                "fault": "twice",
                "setting": (
                    "Of {n} peaches taken at random, {h} are bruised. She updates, then has a "
                    "colleague confirm the count on those peaches and updates again. She reports "
                    "Beta({twice_a}, {twice_b})."
                ),
                "why": (
                    "The second look brought no new peaches. They went in twice, and the "
                    "posterior should be Beta({a}, {b})."
                ),
            },
            {
                "fault": "twice",
                "setting": (
                    'She takes peaches at random. Her first note reads "{h} bruised of {n}", and '
                    'her last "{later_h} bruised of {later_n} since I began". She reports '
                    "Beta({notes_a}, {notes_b})."
                ),
                "why": (
                    "The last note includes the first. Adding both counts the first {n} peaches "
                    "twice."
                ),
            },
            {
                "fault": "chosen",
                "setting": (
                    "She picks out the {n} peaches that look worst, and {most} of them prove to "
                    "be bruised. She reports Beta({turned_a}, {turned_b})."
                ),
                "why": (
                    "The sums are right, but the worst-looking peaches are not bruised with "
                    "probability θ. The likelihood does not fit how they were chosen."
                ),
            },
            {
                "fault": "chosen",
                "setting": (
                    "The seller checks ten random trays of {n}, and shows her only the best, "
                    "which has {few} bruised. She reports Beta({few_a}, {few_b})."
                ),
                "why": (
                    "The sums are right, but the rule hid the worse trays from her. The "
                    "likelihood does not fit how this one was chosen."
                ),
            },
            {
                "fault": "sums",
                "setting": (
                    "She takes {n} peaches at random, and looks at each of them once. She finds "
                    "that {h} are bruised, and reports Beta({a}, {all_b})."
                ),
                "why": (
                    "She added all {n} peaches to β, which should gain only the sound ones. The "
                    "posterior is Beta({a}, {b})."
                ),
            },
            {
                "fault": "sums",
                "setting": (
                    "She takes peaches at random until she has found {h} bruised ones, which "
                    "takes {n} in all. She reports Beta({turned_a}, {turned_b})."
                ),
                "why": (
                    "She added the bruised peaches to β and the sound ones to α. The posterior is "
                    "Beta({a}, {b})."
                ),
            },
        ],
        numbers={
            "alpha": [2, 3],
            "beta": range(7, 13),
            "h": range(3, 8),
            "n": [20, 24, 30],
            "a": "alpha + h",
            "b": "beta + n - h",
            "twice_a": "a + h",
            "twice_b": "b + n - h",
            "later_h": "h + 3",
            "later_n": "n + 15",
            "notes_a": "a + later_h",
            "notes_b": "b + later_n - later_h",
            "all_b": "beta + n",
            "turned_a": "alpha + n - h",
            "turned_b": "beta + h",
            "most": "n - h",
            "few": [1, 2],
            "few_a": "alpha + few",
            "few_b": "beta + n - few",
        },
        options={
            "none": Option(
                "It is the right posterior.",
                "That needs a fair sample, with each bruised peach added once to α and each sound "
                "one once to β. One of those fails.",
            ),
            "twice": Option(
                "It uses the same sample twice.",
                "No batch of peaches has gone through the update a second time.",
            ),
            "chosen": Option(
                "It rests on a slanted sample.",
                "The peaches were taken at random, and none was hidden. That is a fair sample, "
                "however she chose when to stop.",
            ),
            "sums": Option(
                "It adds counts to the wrong places.",
                "She has added bruised peaches to α and sound ones to β, which is where they "
                "belong.",
            ),
        },
        right="fault",
        working=[
            "First ask whether each peach that she saw was bruised with probability θ, and "
            "whether any were hidden from her.",
            "Then see what she has added to α and to β.",
            "{why}",
        ],
    ),
    Judgement(
        name="fair_or_rival",
        lesson="18",
        title="Which model do the flips favour?",
        story=(
            "One model says that {thing} is fair: θ is exactly a half. Its rival gives θ a Beta "
            "prior. The figure shows the rival's prior, and its posterior after some flips. What "
            "do those flips say about the two models?"
        ),
        numbers={
            "thing": ["a worn doubloon", "a referee's coin", "a casino token"],
            "a": [1, 2, 3],
            "n": range(30, 71),
            "h": range(8, 56),
            "before": "round((2 * a - 1) * C(2 * a - 2, a - 1) / 4**(a - 1), 2)",
            "after": "round((n + 2 * a - 1) * C(n + 2 * a - 2, h + a - 1) / 2**(n + 2 * a - 2), 2)",
            "peak": "round((h + a - 1) / (n + 2 * a - 2), 2)",
        },
        only_if=(
            "abs(peak - 0.5) > 0.025 and (factor > 3 or 0.9 < factor < 1.1 or 0.03 < factor < 0.2)"
        ),
        options={
            "fair": Option(
                "They favour the fair model.",
                "That needs the flips to have raised the density at a half well above the "
                "prior's, and they have not.",
            ),
            "rival": Option(
                "They favour the rival model.",
                "The peak is seldom at exactly a half, even for a fair coin. The rival gains only "
                "if the density at a half has clearly fallen, and it has not.",
            ),
            "draw": Option(
                "They hardly favour either.",
                "That needs the two curves to be about equally high at a half, and one is several "
                "times the other.",
            ),
        },
        right="'fair' if factor > 2 else 'rival' if factor < 0.5 else 'draw'",
        working=[
            "The flips favour the fair model by the factor by which they raise the rival's "
            "density at a half. So look there, and not at the peak.",
            "The Bayes factor is about `factor = after / before`. Well above 1 it favours the "
            "fair model, well below 1 the rival, and near 1 neither.",
        ],
        figure=_rivals_densities,
        description=(
            "Two densities against θ, and an upright line at a half. The prior is low and broad, "
            "and has height {before} at the line. The posterior is a narrow hill that peaks at "
            "{peak}, and has height {after} at the line."
        ),
    ),
]
