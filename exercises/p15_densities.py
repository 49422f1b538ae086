"""Problems with drawn numbers for lesson 15."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Line, Panel


def _lopsided_density(b: int) -> list[Panel]:
    thetas = np.linspace(0, 1, 79)
    return [Panel(marks=[Line(lib.beta_pdf(thetas, 2, b), thetas)], xlabel="θ", ylabel="density")]


PROBLEMS = [
    Problem(
        name="tall_bar",
        lesson="15",
        title="A tall bar",
        story=(
            "A histogram shows a belief about the share θ of a glacier that will melt. It is "
            "drawn as a density, so that areas are probabilities. One bar runs from θ = {low} to "
            "θ = {high}, and θ lies there with probability {mass}. How tall is the bar?"
        ),
        numbers={
            "low": span(0.1, 0.3, 0.05),
            "high": span(0.34, 0.48, 0.02),
            "mass": span(0.2, 0.6),
        },
        reference=lambda low, high, mass: lib.density_heights(
            [0, low, high, 1], [0, mass, 1 - mass]
        )[1],
        working=[
            "The bar's width is `width = high - low`.",
            "Its area is the probability, so its height is `answer = mass / width`. A density may "
            "well be above 1.",
        ],
        mistakes=[
            Mistake(
                "took a probability for a density",
                "That is the bar's area. Its height is probability per unit of θ.",
                "mass",
            ),
            Mistake(
                "multiplied by the width",
                "Height times width is the probability, so divide by the width.",
                "mass * width",
            ),
            Mistake(
                "took an edge for the width",
                "You divided by the bar's right edge. Its width is the distance between its edges.",
                "mass / high",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="battery_charge",
        lesson="15",
        title="What is left in the battery",
        story=(
            "Your belief about the share θ of charge left in an old battery has a density "
            "proportional to θ^{k}, for θ from 0 to 1. What is the probability that θ is between "
            "{low} and {high}?"
        ),
        numbers={"k": [2, 3, 4], "low": span(0.2, 0.55, 0.05), "high": span(0.6, 0.95, 0.05)},
        reference=lambda k, low, high: lib.beta_cdf(high, k + 1, 1) - lib.beta_cdf(low, k + 1, 1),
        working=[
            "Raise the power by one, to `m = k + 1`. The area under θ^{k} from 0 to x is x^{m} / "
            "{m}.",
            "The whole area is 1/{m}, so the density is {m} θ^{k}, and the probability below x is "
            "x^{m}.",
            "Between the two ends lies `answer = high**m - low**m`.",
        ],
        mistakes=[
            Mistake(
                "did not normalise",
                "That is the area under the curve as given, whose whole area is not 1.",
                "answer / m",
            ),
            Mistake(
                "subtracted heights",
                "You subtracted two heights of the density. A probability is an area.",
                "m * (high**k - low**k)",
            ),
            Mistake(
                "took the density as flat",
                "That is the width of the interval, which is its probability only under a flat "
                "density.",
                "high - low",
            ),
        ],
    ),
    Problem(
        name="quiz_new_drug",
        lesson="15",
        title="From flat to sloping",
        story=(
            "Your prior density for the share θ of patients whom a new ointment helps is flat "
            "from 0 to 1. It is tried on {t} patients, and helps none of them. What is the "
            "posterior probability that θ is between {low} and {high}?"
        ),
        numbers={"t": range(2, 7), "low": span(0.05, 0.3), "high": span(0.4, 0.7, 0.05)},
        reference=lambda t, low, high: lib.beta_cdf(high, 1, t + 1) - lib.beta_cdf(low, 1, t + 1),
        working=[
            "The posterior is proportional to 1 × (1 − θ)^{t}. Raise the power by one, to "
            "`m = t + 1`. The area to the right of x is (1 − x)^{m} / {m}.",
            "The whole area is 1/{m}, so the posterior probability to the right of x is (1 − "
            "x)^{m}.",
            "Between the two ends lies `answer = (1 - low)**m - (1 - high)**m`.",
        ],
        mistakes=[
            Mistake(
                "did not normalise",
                "That is the area under prior times likelihood. Divide by the whole area, the "
                "evidence.",
                "answer / m",
            ),
            Mistake(
                "did not update", "That is the prior probability of the interval.", "high - low"
            ),
            Mistake(
                "swapped heads and tails",
                "That would be right if it had helped every patient.",
                "high**m - low**m",
            ),
            Mistake(
                "subtracted likelihoods",
                "You subtracted the likelihoods at the two ends. A probability is an area under "
                "the posterior.",
                "(1 - low)**t - (1 - high)**t",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="read_the_density",
        lesson="15",
        title="Reading a density aloud",
        story=(
            "The figure shows a posterior density for the share θ of {things}. A colleague says: "
            '"{claim}" What do you make of that?'
        ),
        cases=[
            {
                "fault": "none",
                "claim": (
                    "The peak is at {mode}, and yet θ is more likely to be above {mode} than "
                    "below it."
                ),
                "why": (
                    "The long tail puts most of the area to the right of the peak. The remark is "
                    "right."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "The curve is higher at {mode} than at {x}, so θ is more likely to be within "
                    "0.01 of {mode} than within 0.01 of {x}."
                ),
                "why": (
                    "The two ranges are equally wide, so the higher one has more area. The remark "
                    "is right."
                ),
            },
            {
                "fault": "height",
                "claim": (
                    "The curve rises well above 1 near {mode}, so somebody must have forgotten to "
                    "normalise it."
                ),
                "why": (
                    "A height is probability per unit of θ, and may be above 1. Only the area "
                    "must be 1."
                ),
            },
            {
                "fault": "height",
                "claim": (
                    "The curve stands at {height} over {x}, so the chance that θ is exactly {x} "
                    "is {height:%}."
                ),
                "why": (
                    "A height is probability per unit of θ. A single value has no width, and so "
                    "has probability 0."
                ),
            },
            {
                "fault": "centre",
                "claim": (
                    "The peak is at {mode}, so θ is just as likely to be above {mode} as below it."
                ),
                "why": (
                    "It is the median that halves the area. The long tail puts that to the right "
                    "of the mode."
                ),
            },
            {
                "fault": "centre",
                "claim": "The peak is at {mode}, so the expected value of θ is {mode} as well.",
                "why": (
                    "The expected value is the mean, where the curve balances. The long tail puts "
                    "that to the right of the mode."
                ),
            },
            {
                "fault": "zero",
                "claim": (
                    "There is no area over the single point {x}, so we have ruled out that θ is "
                    "{x}."
                ),
                "why": (
                    "Every single value has probability 0, and yet θ is one of them. Probability "
                    "0 does not make a value impossible."
                ),
            },
            {
                "fault": "zero",
                "claim": (
                    "The probability that θ is exactly {mode} is 0, so that is one value that θ "
                    "cannot have."
                ),
                "why": (
                    "Every single value has probability 0, and yet θ is one of them. Probability "
                    "0 does not make a value impossible."
                ),
            },
        ],
        numbers={
            "things": [
                "a library's books that are overdue",
                "an orchard's apples that have scab",
                "a town's street lamps that flicker",
            ],
            "b": [4, 5, 8, 10],
            "mode": "1 / b",
            "x": span(0.3, 0.7, 0.05),
            "height": "round(b * (b + 1) * x * (1 - x)**(b - 1), 2)",
        },
        only_if="0.3 < height < 0.95",
        options={
            "none": Option(
                "It is a correct reading of the curve.",
                'What comes before "so" is true of the curve. What comes after it does not follow.',
            ),
            "height": Option(
                "It takes a height for a probability.",
                "The remark does not treat any height of the curve as a probability.",
            ),
            "centre": Option(
                "It takes the peak for the mean or the median.",
                "The remark does not put the median or the mean at the peak.",
            ),
            "zero": Option(
                "It takes probability 0 to mean impossible.",
                "The remark does not rule out any value of θ.",
            ),
        },
        right="fault",
        working=[
            "Under a density, probabilities are areas. Which area, if any, is the remark about?",
            "{why}",
        ],
        figure=_lopsided_density,
        description=(
            "A density against θ from 0 to 1. It climbs steeply from 0 to a peak above 2 at "
            "{mode}, and falls slowly in a long tail to the right. At {x} its height is {height}."
        ),
    ),
]
