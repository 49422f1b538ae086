"""Problems with drawn numbers for lesson 19."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="both_engines",
        lesson="19",
        title="Two seals from one batch",
        story=(
            "Your posterior for the probability θ that a rubber seal from a certain batch holds "
            "is Beta({alpha}, {beta}). Given θ, seals hold independently. A pump has two of them, "
            "and works only if both hold. What is the probability that the pump works?"
        ),
        numbers={"alpha": range(6, 21), "beta": range(2, 5)},
        reference=lambda alpha, beta: lib.streak_probability(alpha, beta, 2),
        working=[
            "For a known θ both hold with probability θ². So you need E[θ²], which is the squared "
            "mean plus the variance. The mean is "
            "`mean = alpha / (alpha + beta)`.",
            "The variance is `variance = mean * (1 - mean) / (alpha + beta + 1)`.",
            "So E[θ²] = `answer = mean**2 + variance`.",
        ],
        mistakes=[
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You squared the mean. The mean of the square is larger, by the variance.",
                "mean**2",
            ),
            Mistake(
                "predicted one step only", "That is the probability that one seal holds.", "mean"
            ),
            Mistake(
                "gave the variance", "That is the variance of θ. Add the squared mean.", "variance"
            ),
        ],
    ),
    Problem(
        name="flawless_parachutes",
        lesson="19",
        title="A flawless record",
        topic="intervals",
        story=(
            "You start from a uniform prior for the probability θ that a toy parachute opens. It "
            "opens on all of {h} drops. What is the lower end of the {mass:%} credible interval "
            "for θ that leaves equal probability in each tail?"
        ),
        numbers={"h": range(4, 26), "mass": [0.5, 0.8, 0.9, 0.95]},
        reference=lambda h, mass: lib.credible_interval(h + 1, 1, mass)[0],
        working=[
            "The posterior is Beta(α′, 1), with α′ = `a = 1 + h`. The area under its density from "
            "0 to x is x^{a}.",
            "Each tail holds `tail = (1 - mass) / 2`.",
            "Solve x^{a} = {tail}: `answer = tail**(1 / a)`.",
        ],
        mistakes=[
            Mistake(
                "put all the rest in one tail",
                "What the interval leaves out is shared between two tails.",
                "(1 - mass)**(1 / a)",
            ),
            Mistake(
                "dropped the prior",
                "The uniform prior is Beta(1, 1), so α′ is one more than the number of drops.",
                "tail**(1 / h)",
            ),
            Mistake("gave the other end", "That is the upper end.", "(1 - tail)**(1 / a)"),
        ],
    ),
    Problem(
        name="quiz_gold_panning",
        lesson="19",
        title="Panning for gold",
        story=(
            "Your posterior for the probability θ that a pan of gravel shows gold is "
            "Beta({alpha}, {beta}). Given θ, pans are independent, and each takes {minutes} "
            "minutes. You stop at the end of the first pan that shows gold. What is the posterior "
            "expectation of the minutes that you spend?"
        ),
        numbers={"alpha": range(3, 10), "beta": range(8, 41), "minutes": range(4, 13)},
        reference=lambda alpha, beta, minutes: (
            minutes * lib.beta_normalizer(alpha - 1, beta) / lib.beta_normalizer(alpha, beta)
        ),
        working=[
            "For a known θ it takes 1/θ pans on average. Dividing by θ lowers the density's first "
            "exponent by one, so E[1/θ] = B(α − 1, β) / B(α, β).",
            "Since B(α, β) = B(α − 1, β) × (α − 1) / (α + β − 1), the expected number of pans is "
            "`pans = (alpha + beta - 1) / (alpha - 1)`.",
            "In minutes: `answer = minutes * pans`.",
        ],
        mistakes=[
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You used 1 over the mean of θ. Small values of θ mean very long waits, so the "
                "expectation is larger.",
                "minutes * (alpha + beta) / alpha",
            ),
            Mistake(
                "plugged in the mode",
                "You used 1 over the most probable θ. Average 1/θ over the whole posterior.",
                "minutes * (alpha + beta - 2) / (alpha - 1)",
            ),
            Mistake(
                "stopped a step early",
                "That is the expected number of pans. You are asked for minutes.",
                "pans",
            ),
        ],
        decimals=2,
        probability=False,
        quiz=True,
    ),
    Problem(
        name="quiz_night_trains",
        lesson="19",
        title="Better than the promise?",
        story=(
            "A railway promises that more than {promise:%} of its night trains arrive on time. "
            "Your prior for the true share θ is Beta({alpha}, 1). You take {h} night trains, and "
            "every one is on time. What is the posterior probability that the promise is true?"
        ),
        numbers={"promise": span(0.75, 0.95), "alpha": [2, 3, 4], "h": range(3, 15)},
        reference=lambda promise, alpha, h: lib.beta_upper_tail(promise, alpha + h, 1),
        working=[
            "No train was late, so the posterior is Beta(α′, 1) with α′ = `a = alpha + h`.",
            "The area under its density from 0 to x is x^{a}. So the promise is false with "
            "probability `below = promise**a`.",
            "It is true with probability `answer = 1 - below`.",
        ],
        mistakes=[
            Mistake(
                "took the wrong tail",
                "That is the probability that θ is below the promise.",
                "below",
            ),
            Mistake(
                "ignored the prior",
                "You used the number of trains for α′. Add the prior's α.",
                "1 - promise**h",
            ),
            Mistake(
                "did not update",
                "That is the prior probability. The trains that you took raise α.",
                "1 - promise**alpha",
            ),
            Mistake(
                "gave the mean for a tail",
                "That is the posterior mean of θ. You are asked how probable it is that θ exceeds "
                "the promise.",
                "a / (a + 1)",
            ),
        ],
        quiz=True,
    ),
    Problem(
        name="clean_wells",
        lesson="19",
        title="No arsenic so far",
        topic="intervals",
        story=(
            "An engineer's prior for the share θ of a region's many wells that hold arsenic is "
            "Beta(1, {beta}). She tests {t} wells at random, and all are clean. What is the upper "
            "end of her central {mass:%} credible interval for θ?"
        ),
        numbers={"beta": range(3, 10), "t": range(8, 31), "mass": [0.8, 0.9, 0.95]},
        reference=lambda beta, t, mass: lib.credible_interval(1, beta + t, mass)[1],
        working=[
            "The posterior is Beta(1, β′), with β′ = `b = beta + t`.",
            "The area under its density to the right of x is (1 − x)^{b}.",
            "The upper tail holds `tail = (1 - mass) / 2`.",
            "Solve (1 − x)^{b} = {tail}: `answer = 1 - tail**(1 / b)`.",
        ],
        mistakes=[
            Mistake(
                "put all the rest in one tail",
                "What a central interval leaves out is shared between two tails.",
                "1 - (1 - mass)**(1 / b)",
            ),
            Mistake(
                "ignored the prior",
                "You started from a uniform prior. Add the clean wells to her own β.",
                "1 - tail**(1 / (t + 1))",
            ),
            Mistake("gave the other end", "That is the lower end.", "1 - (1 - tail)**(1 / b)"),
            Mistake(
                "swapped heads and tails",
                "That is an end of the interval for the share of clean wells.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="lifeboat_launches",
        lesson="19",
        title="How many launches?",
        topic="intervals",
        story=(
            "An inspector has a uniform prior for the probability θ that a new lifeboat launches "
            "cleanly. She will pass it once her central {mass:%} credible interval for θ lies "
            "wholly above {target}. If every launch is clean, what is the fewest launches that "
            "will do?"
        ),
        numbers={"mass": [0.8, 0.9, 0.95, 0.99], "target": span(0.8, 0.97)},
        reference=lambda mass, target: np.argmax(
            lib.beta_cdf(target, np.arange(1, 400), 1) < (1 - mass) / 2
        ),
        working=[
            "After h clean launches the posterior is Beta(h + 1, 1). The area to the left of "
            "{target} is {target} to the power h + 1.",
            "That area must be less than the lower tail, `tail = (1 - mass) / 2`.",
            "Take logarithms: h + 1 must exceed `least = ln(tail) / ln(target)`.",
            "So h = `answer = ceil(least) - 1`.",
        ],
        mistakes=[
            Mistake(
                "dropped the prior",
                "That is α′. The uniform prior supplies 1 of it.",
                "ceil(least)",
            ),
            Mistake(
                "put all the rest in one tail",
                "What a central interval leaves out is shared between two tails.",
                "ceil(ln(1 - mass) / ln(target)) - 1",
            ),
            Mistake(
                "rounded down",
                "After that many, the interval still reaches just below the target.",
                "answer - 1",
            ),
        ],
        decimals=0,
        probability=False,
    ),
]
