"""Problems with drawn numbers for lesson 22."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Panel, Rule


def _prior_check_verdict(mean: float, size: int, h: int) -> str | None:
    counts = scipy.stats.betabinom(30, *lib.beta_from_mean(mean, size))
    below, above = counts.cdf(h), counts.sf(h - 1)
    if min(below, above) < 0.002:
        return "below" if below < above else "above"
    return "passes" if min(below, above) > 0.15 else None


def _prior_check_figure(mean: float, size: int, h: int) -> list[Panel]:
    counts = np.arange(31)
    expected = scipy.stats.betabinom.pmf(counts, 30, *lib.beta_from_mean(mean, size))
    marks: list[Bars | Rule] = [Bars(expected, counts), Rule(x=h, label="observed")]
    return [Panel(marks=marks, xlabel="count out of 30", ylabel="probability")]


PROBLEMS = [
    Problem(
        name="scouts_opinion",
        lesson="22",
        title="What the scout's word is worth",
        topic="prediction",
        story=(
            "A scout expects a young basketball player to sink {mean:%} of her free throws, and "
            "holds that opinion as firmly as if he had seen {size} throws. She then sinks {h} of "
            "{n}. What probability should he give to her sinking the next?"
        ),
        numbers={
            "mean": span(0.5, 0.8, 0.05),
            "size": range(10, 61, 10),
            "h": range(4, 15),
            "n": range(15, 26),
        },
        only_if="abs(h / n - mean) < 0.25",
        reference=lambda mean, size, h, n: lib.beta_predictive(
            *lib.beta_from_mean(mean, size), h, n - h
        ),
        working=[
            "His prior is worth {size} throws, of which α = `alpha = mean * size` went in.",
            "Pool the imaginary throws with the real ones: `answer = (alpha + h) / (size + n)`.",
        ],
        mistakes=[
            Mistake(
                "weighted prior and data equally",
                "You averaged his opinion and her record equally. Weight each by its number of "
                "throws.",
                "(mean + h / n) / 2",
            ),
            Mistake(
                "swapped the weights",
                "You gave the prior the data's weight, and the data the prior's.",
                "(n * mean + size * h / n) / (size + n)",
            ),
            Mistake(
                "gave the MLE",
                "That is her record alone. His opinion counts for something.",
                "h / n",
            ),
        ],
    ),
    Problem(
        name="stubborn_uncle",
        lesson="22",
        title="The stubborn uncle",
        story=(
            "Your uncle's belief about the probability that the bus is late is Beta({alpha}, "
            "{beta}). How many journeys must he observe, at the fewest, before his prior's share "
            "of his prediction is below {share:%}?"
        ),
        numbers={
            "alpha": range(3, 21),
            "beta": range(2, 13),
            "share": [0.15, 0.3, 0.35, 0.12, 0.18],
        },
        only_if="abs(level - round(level)) > 0.01",
        reference=lambda alpha, beta, share: np.argmax(
            lib.prior_weight(alpha, beta, np.arange(999)) < share
        ),
        working=[
            "His prior is worth s = `s = alpha + beta` journeys, and after n real ones its share "
            "is s / (s + n).",
            "That equals {share} at n = `level = s / share - s`.",
            "The next whole number is `answer = ceil(level)`.",
        ],
        mistakes=[
            Mistake(
                "rounded down",
                "After that many, the prior's share is still just too large.",
                "floor(level)",
            ),
            Mistake(
                "counted the imaginary data as real",
                "That is the real and the imaginary journeys together. Take off the prior's.",
                "ceil(s / share)",
            ),
            Mistake(
                "took α for the equivalent sample size",
                "The prior is worth α + β journeys, not α.",
                "ceil(alpha / share - alpha)",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="quiz_mechanic",
        lesson="22",
        title="How sure was the mechanic?",
        story=(
            "A mechanic had a Beta prior with mean {mean} for the probability that a vintage "
            "scooter starts at the first kick. It then did so on only {h} of {n} mornings, and "
            "his probability for the next morning fell to exactly {after}. What was his prior's "
            "equivalent sample size, α + β?"
        ),
        numbers={
            "mean": span(0.7, 0.9, 0.05),
            "h": range(2, 9),
            "n": range(18, 31),
            "after": span(0.48, 0.64),
        },
        reference=lambda mean, h, n, after: scipy.optimize.brentq(
            lambda s: lib.beta_predictive(mean * s, (1 - mean) * s, h, n - h) - after,
            0.1,
            500,
            xtol=1e-7,
        ),
        working=[
            "The prediction is a weighted average of the prior mean and the observed share, which "
            "is `seen = h / n`.",
            "The prior's weight is how far the prediction stays from the data, as a share of the "
            "whole gap: `w = (after - seen) / (mean - seen)`.",
            "That weight is s / (s + n), so s = `answer = n * w / (1 - w)`.",
        ],
        mistakes=[
            Mistake(
                "swapped the weights",
                "You gave the prior the data's weight. The nearer the prediction stays to the "
                "prior, the more the prior is worth.",
                "n * (1 - w) / w",
            ),
            Mistake(
                "stopped a step early",
                "That is the prior's share of the prediction. Turn it into a number of mornings.",
                "w",
            ),
            Mistake(
                "took α for the equivalent sample size",
                "That is α alone. The equivalent sample size is α + β.",
                "mean * answer",
            ),
        ],
        decimals=2,
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="did_the_prior_expect_it",
        lesson="22",
        title="Did the prior see it coming?",
        topic="prediction",
        story=(
            "{expert} expects {mean:%} of {things} to {succeed}, and holds that view as firmly as "
            "if she had watched {size} of them. She then watches 30, and {h} of those {succeed}. "
            "The figure shows her prior predictive distribution for that count. What should she "
            "do next?"
        ),
        cases=[
            {"expert": "A publisher", "things": "new readers", "succeed": "finish a long novel"},
            {"expert": "A zookeeper", "things": "newt eggs", "succeed": "hatch"},
            {"expert": "A fundraiser", "things": "past donors", "succeed": "give again"},
        ],
        numbers={
            "mean": span(0.3, 0.7, 0.1),
            "size": [5, 8, 10, 60, 100, 200],
            "h": range(2, 29),
            "centre": "30 * mean",
            "sd": "sqrt(centre * (1 - mean) * (size + 30) / (size + 1))",
            "low": "max(0, round(centre - 2 * sd))",
            "high": "min(30, round(centre + 2 * sd))",
            "fits": "'passes' if low <= h <= high else 'below' if h < low else 'above'",
            "verdict": (
                "'is among them, so she may go on' if fits == 'passes' else 'is far ' + fits + ' "
                "them, so she should question the model before she uses its posterior'"
            ),
        },
        only_if="abs(h - centre) >= 4",
        options={
            "passes": Option(
                "Update and predict: her prior allowed for such a count.",
                "The update would give an answer, but it never warns you. Her prior gave less "
                "than one chance in 500 to a count this far into that tail.",
            ),
            "above": Option(
                "Question the model: her prior all but ruled out so many.",
                "That needs the count to lie far out in the right tail, where the bars have all "
                "but vanished. It does not.",
            ),
            "below": Option(
                "Question the model: her prior all but ruled out so few.",
                "That needs the count to lie far out in the left tail, where the bars have all "
                "but vanished. It does not.",
            ),
        },
        right="fits",
        working=[
            "She expected about {centre}. How far off is too far depends on the spread of the "
            "bars.",
            "Nearly all of her probability is on the counts from {low} to {high}.",
            "A count of {h} {verdict}.",
        ],
        reference=_prior_check_verdict,
        figure=_prior_check_figure,
        description=(
            "A bar chart over the counts from 0 to 30. The bars make a hill with its mean at "
            "{centre}, and nearly all of it lies from {low} to {high}. An upright line marks {h}."
        ),
    ),
]
