"""Problems with drawn numbers for lesson 32."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Line, Panel

from .panels import line_ups

# For each candidate posterior: how it looks, and what is wrong with it.
CANDIDATES = {
    "true": ("it is between the two, nearer the narrower, and narrower than both", ""),
    "wide": (
        "it is between the two, nearer the narrower, and between them in width",
        "Precisions add, so the posterior is narrower than both of the other curves.",
    ),
    "swapped": (
        "it is between the two, nearer the wider, and narrower than both",
        "That leans towards the wider curve, which has the less precision and so the less weight.",
    ),
    "unmoved": (
        "it is centred exactly on the narrower, and narrower than both",
        "That gives the wider curve no say in the mean. It has some precision, and so some weight.",
    ),
}


def candidates_figure(
    order: str, guess: int, reading: int, doubt: float, sigma: float
) -> list[Panel]:
    mean, sd = map(float, lib.normal_update(guess, doubt, sigma, [reading]))
    bells = {
        "true": (mean, sd),
        "wide": (mean, (doubt + sigma) / 2),
        "swapped": (guess + reading - mean, sd),
        "unmoved": (guess if doubt < sigma else reading, sd),
    }
    return [
        Panel(
            [
                Line(lib.normal_pdf(np.arange(1, 41), *bell))
                for bell in (bells[kind], (guess, doubt), (reading, sigma))
            ],
            title=f"Panel {n}",
            xlabel="depth, in metres",
            ylabel="density",
        )
        for n, kind in enumerate(order.split(), 1)
    ]


PROBLEMS = [
    Problem(
        name="a_new_cow",
        lesson="32",
        title="A new cow",
        story=(
            "In a herd, the cows' long-run yields of milk are Normal, with a mean of {herd} litres "
            "a day and a standard deviation of {between}. One day's yield strays from the cow's "
            "long-run value by an independent Normal amount, with a standard deviation of {daily}. "
            "A new cow averages {average} litres over {days} days. What is the posterior mean of "
            "her long-run yield?"
        ),
        numbers={
            "herd": range(22, 29),
            "between": [3, 4, 5],
            "daily": [2, 3, 4],
            "average": range(16, 37),
            "days": range(2, 6),
        },
        only_if="3 <= abs(average - herd) <= 2 * between",
        reference=lambda herd, between, daily, average, days: lib.normal_update(
            herd, between, daily, np.full(days, average)
        )[0],
        working=[
            "The herd is the prior, with the precision `prior = 1 / between**2`.",
            "Each day brings its own precision: `seen = days / daily**2`.",
            "Weigh the two means: `answer = (prior * herd + seen * average) / (prior + seen)`.",
        ],
        mistakes=[
            Mistake(
                "counted the measurements as one",
                "You gave the average the precision of one day. Each day brings its own.",
                "(prior * herd + seen / days * average) / (prior + seen / days)",
            ),
            Mistake(
                "weighted by the variances",
                "That leans towards the vaguer source. Weigh each by its own precision.",
                "(seen * herd + prior * average) / (prior + seen)",
            ),
            Mistake(
                "ignored the prior",
                "That is her own average. A few days are partly luck, so the herd counts too.",
                "average",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="the_next_lap",
        lesson="32",
        title="The next lap",
        story=(
            "A coach's model for a cyclist's lap times, in seconds, is μ ~ Normal({mean}, {doubt}) "
            "and y ~ Normal(μ, {sigma}) for each lap. The second numbers are standard deviations. "
            "She times {laps} laps. What is the standard deviation of her prediction for the next?"
        ),
        numbers={
            "mean": range(80, 121, 5),
            "doubt": range(4, 11),
            "sigma": range(2, 6),
            "laps": range(2, 7),
        },
        reference=lambda mean, doubt, sigma, laps: lib.normal_predictive(
            mean, doubt, sigma, np.full(laps, mean)
        )[1],
        working=[
            "For μ, precisions add: `precision = 1 / doubt**2 + laps / sigma**2`.",
            "The next lap is μ plus its own stray, so variances add: "
            "`answer = sqrt(1 / precision + sigma**2)`.",
        ],
        mistakes=[
            Mistake(
                "gave the doubt about the mean",
                "That is the posterior's spread for μ. One lap also strays from μ.",
                "sqrt(1 / precision)",
            ),
            Mistake(
                "added standard deviations",
                "It is the variances that add. Square, add, and take the root.",
                "sqrt(1 / precision) + sigma",
            ),
            Mistake(
                "used the prior's spread",
                "The timed laps have reduced the doubt about μ. Update it first.",
                "sqrt(doubt**2 + sigma**2)",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="two_laboratories",
        lesson="32",
        title="Two laboratories",
        story=(
            "Two laboratories date the same bone, with independent Normal errors. One says {first} "
            "years, with a standard deviation of {fine}. The other says {second} years, with a "
            "standard deviation of {rough}. Your prior is flat. What is the standard deviation of "
            "your posterior for its age?"
        ),
        numbers={
            "first": range(3000, 3201, 10),
            "fine": range(20, 46, 5),
            "second": range(3000, 3201, 10),
            "rough": range(50, 91, 10),
        },
        only_if="0 < abs(first - second) < 1.5 * rough",
        reference=lambda first, fine, second, rough: lib.normal_update(
            first, fine, rough, [second]
        )[1],
        working=[
            "A flat prior has no precision, and the laboratories' precisions add. The variance is "
            "one over their sum: `variance = 1 / (1 / fine**2 + 1 / rough**2)`.",
            "What they reported does not come into it: `answer = sqrt(variance)`.",
        ],
        mistakes=[
            Mistake(
                "added the variances",
                "That is for a sum of two uncertain things. For two reports of one thing, "
                "precisions add.",
                "sqrt(fine**2 + rough**2)",
            ),
            Mistake(
                "gave the two sources equal weight",
                "That is the error of the plain average. The better laboratory should count more.",
                "sqrt(fine**2 + rough**2) / 2",
            ),
            Mistake(
                "returned the variance",
                "That is the variance. Take its square root.",
                "variance",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="quiz_lead_in_the_well",
        lesson="32",
        title="When to close the well",
        story=(
            "The lead in a village well, in micrograms a litre, has a Normal prior with a mean of "
            "{mean} and a standard deviation of {doubt}. An inspector will test {n} samples. Each "
            "result has an independent Normal error, with a standard deviation of {sigma}. She "
            "will close the well if the posterior mean is above 10. Above what average of the "
            "results does that happen?"
        ),
        numbers={
            "mean": span(5, 8, 0.5),
            "doubt": span(1.2, 2.4, 0.1),
            "n": range(3, 7),
            "sigma": span(1.5, 3, 0.5),
        },
        only_if="answer < mean + 4 * doubt",
        reference=lambda mean, doubt, n, sigma: np.interp(
            10, [lib.normal_update(mean, doubt, sigma, [y] * n)[0] for y in (0, 100)], [0, 100]
        ),
        working=[
            "The prior's precision is `prior = 1 / doubt**2`, and that of the samples together is "
            "`seen = n / sigma**2`.",
            "So the posterior mean moves a share `weight = seen / (prior + seen)` of the way from "
            "{mean} to their average.",
            "It reaches 10 when the average is `answer = mean + (10 - mean) / weight`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "The prior pulls the posterior mean down, so an average of 10 is not enough.",
                "10",
            ),
            Mistake(
                "counted the measurements as one",
                "You gave the average the precision of one sample. Each brings its own.",
                "10 + (10 - mean) * prior * sigma**2",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "A precision is one over the square of a standard deviation.",
                "10 + (10 - mean) * sigma / (n * doubt)",
            ),
        ],
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="pick_the_posterior",
        lesson="32",
        title="Which is the posterior?",
        story=(
            "A caver has a Normal prior for the depth of a shaft, and takes one reading with a "
            "Normal error. In each panel, the dashed curve is her prior, and the dotted one is the "
            "likelihood, scaled to an area of 1. In which panel is the solid curve her posterior?"
        ),
        cases=line_ups(CANDIDATES, "panel"),
        numbers={
            "guess": [14, 15, 16, 24, 25, 26],
            "reading": "40 - guess",
            "doubt": [3, 4.5],
            "sigma": "7.5 - doubt",
        },
        options={
            "first": Option("Panel 1", "{first}"),
            "second": Option("Panel 2", "{second}"),
            "third": Option("Panel 3", "{third}"),
            "fourth": Option("Panel 4", "{fourth}"),
        },
        right="place",
        figure=candidates_figure,
        description="Four panels have the same prior and likelihood, two bells of which one is "
        "narrower. Each adds a solid curve. {seen}",
        working=[
            "Precisions add, so the posterior is narrower, and taller, than both of the others.",
            "Its mean is their average weighted by precision: between them, and nearer the "
            "narrower one.",
            "Only the {place} panel has both.",
        ],
    ),
]
