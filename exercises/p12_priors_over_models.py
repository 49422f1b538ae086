"""Problems with drawn numbers for lesson 12."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Panel


def _two_growers(mean: float, varied: str) -> list[Panel]:
    thetas, middle = np.linspace(0, 1, 11), round(10 * mean)
    panels = []
    for grower in ("Ash", "Birch"):
        reach, weights = (3, [0.4, 0.2, 0.4]) if grower == varied else (1, [0.2, 0.6, 0.2])
        prior = np.zeros(11)
        prior[[middle - reach, middle, middle + reach]] = weights
        panels.append(Panel(marks=[Bars(prior, thetas)], title=grower, xlabel="θ", ylabel="prior"))
    return panels


PROBLEMS = [
    Problem(
        name="three_bakers",
        lesson="12",
        title="Who baked today?",
        story=(
            "A café's croissants are baked by Amal on {a:%} of days, by Bo on {b:%}, and by the "
            "apprentice on the rest. A croissant is perfect with probability {x} if Amal baked "
            "it, {y} if Bo did, and {z} if the apprentice did. You do not know who is in today. "
            "What is the probability that your croissant is perfect?"
        ),
        numbers={
            "a": span(0.45, 0.6, 0.05),
            "b": span(0.15, 0.3, 0.05),
            "x": span(0.8, 0.95, 0.05),
            "y": span(0.55, 0.75, 0.05),
            "z": span(0.1, 0.4, 0.05),
        },
        reference=lambda a, b, x, y, z: lib.average_prediction([x, y, z], [a, b, 1 - a - b]),
        working=[
            "Each baker is a model. The apprentice's prior is `c = 1 - a - b`.",
            "Weight each model's prediction by its prior: `answer = a * x + b * y + c * z`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior's weights",
                "You averaged the bakers equally, but they do not bake equally often.",
                "(x + y + z) / 3",
            ),
            Mistake(
                "predicted from the best model",
                "That is the prediction of the most probable baker alone. The others may be in.",
                "x",
            ),
            Mistake(
                "left a model out",
                "The apprentice bakes on the remaining days, and sometimes gets it right.",
                "a * x + b * y",
            ),
        ],
    ),
    Problem(
        name="hidden_mixture",
        lesson="12",
        title="Two groves of clementines",
        story=(
            "A clementine from a northern grove has pips with probability {low}, and one from a "
            "southern grove with probability {high}. A dealer's clementines come from both, and "
            "{overall:%} of them have pips. What share of them is southern?"
        ),
        numbers={"low": span(0.02, 0.1), "high": span(0.25, 0.5), "overall": span(0.12, 0.23)},
        reference=lambda low, high, overall: lib.weight_on_high(low, high, overall),
        working=[
            "With a southern share w, the average is (1 − w) × {low} + w × {high}. It starts at "
            "{low}, and as w goes to 1 it rises by `gap = high - low`.",
            "It has risen by `risen = overall - low`.",
            "So w = `answer = risen / gap`.",
        ],
        mistakes=[
            Mistake("answered for another hypothesis", "That is the northern share.", "1 - answer"),
            Mistake(
                "left a model out",
                "You credited every pip to the south. Northern clementines have some too.",
                "overall / high",
            ),
        ],
    ),
    Problem(
        name="quiz_umbrella",
        lesson="12",
        title="The unlabelled umbrella",
        story=(
            "A lost-property box holds {cheap} market umbrellas, {fair} high-street ones and "
            "{good} handmade ones. In a gale, they blow inside out with probability {x}, {y} and "
            "{z}, in that order. You grab one without looking and step into a gale. What is the "
            "probability that it survives?"
        ),
        numbers={
            "cheap": range(8, 30),
            "fair": range(4, 15),
            "good": range(2, 8),
            "x": span(0.6, 0.9, 0.05),
            "y": span(0.3, 0.5, 0.05),
            "z": span(0.05, 0.2, 0.05),
        },
        reference=lambda cheap, fair, good, x, y, z: (
            1 - lib.average_prediction([x, y, z], lib.normalize([cheap, fair, good]))
        ),
        working=[
            "Each kind is a model, and its prior is its share of the "
            "`total = cheap + fair + good` umbrellas.",
            "Averaged over the models, it blows inside out with probability "
            "`fails = (cheap * x + fair * y + good * z) / total`.",
            "It survives with probability `answer = 1 - fails`.",
        ],
        mistakes=[
            Mistake(
                "answered for the opposite event",
                "That is the probability that it blows inside out.",
                "fails",
            ),
            Mistake(
                "ignored the prior's weights",
                "You averaged the three kinds equally, but the box holds more of some.",
                "1 - (x + y + z) / 3",
            ),
            Mistake(
                "predicted from one model",
                "That is the chance for a market umbrella. You may have grabbed another kind.",
                "1 - x",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="which_grower",
        lesson="12",
        title="Whose packet should you buy?",
        story=(
            "Each seed in a packet sprouts with that packet's probability θ, independently. The "
            "figure shows your priors for a packet from Ash and for one from Birch. Both have "
            "mean {mean}. {aim} You can buy only one packet. Whose should it be?"
        ),
        cases=[
            {
                "aim": "You will sow two seeds, and need both to sprout.",
                "wants": "varied",
                "score": "the chance that both sprout is θ²",
                "why": (
                    "Good packets add more to that than bad ones take away, so the more varied "
                    "grower is better: {varied}."
                ),
            },
            {
                "aim": "You will sow three seeds for a show, and one failure spoils it.",
                "wants": "varied",
                "score": "the chance that all three sprout is θ³",
                "why": (
                    "Good packets add more to that than bad ones take away, so the more varied "
                    "grower is better: {varied}."
                ),
            },
            {
                "aim": "You will sow two seeds, and need at least one to sprout.",
                "wants": "steady",
                "score": "the chance of a seedling is 1 − (1 − θ)²",
                "why": (
                    "Bad packets take more from that than good ones add, so the steadier grower "
                    "is better: {steady}."
                ),
            },
            {
                "aim": "You will sow three seeds, and fear only that all will fail.",
                "wants": "steady",
                "score": "the chance of a seedling is 1 − (1 − θ)³",
                "why": (
                    "Bad packets take more from that than good ones add, so the steadier grower "
                    "is better: {steady}."
                ),
            },
            {
                "aim": "You will sow one seed, and need it to sprout.",
                "wants": "either",
                "score": "the chance that it sprouts is θ",
                "why": "Its average depends only on the prior's mean, so it makes no difference.",
            },
            {
                "aim": "You will sow ten seeds, and want the most seedlings on average.",
                "wants": "either",
                "score": "the expected number of seedlings is 10θ",
                "why": "Its average depends only on the prior's mean, so it makes no difference.",
            },
        ],
        numbers={
            "mean": [0.4, 0.5, 0.6],
            "varied": ["Ash", "Birch"],
            "steady": "'Birch' if varied == 'Ash' else 'Ash'",
        },
        options={
            "Ash": Option(
                "Ash's is the better buy.",
                "For a known θ, {score}. Average that over each prior: Ash does not come out "
                "ahead.",
            ),
            "Birch": Option(
                "Birch's is the better buy.",
                "For a known θ, {score}. Average that over each prior: Birch does not come out "
                "ahead.",
            ),
            "either": Option(
                "It makes no difference.",
                "Equal means make the priors agree about one seed. Your seeds share a packet, so "
                "its spread matters too.",
            ),
        },
        right="varied if wants == 'varied' else steady if wants == 'steady' else 'either'",
        working=[
            "Ask each model first, and average afterwards.",
            "For a known θ, {score}.",
            "{why}",
        ],
        figure=_two_growers,
        description=(
            "Two bar charts over θ. {steady}'s has 0.6 at {mean}, and 0.2 at a distance of 0.1 on "
            "either side. {varied}'s has 0.2 at {mean}, and 0.4 at a distance of 0.3 on either "
            "side."
        ),
    ),
]
