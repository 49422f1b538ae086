"""Problems with drawn numbers for lesson 20."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="most_probable_rate",
        lesson="20",
        title="The likeliest kiln",
        story=(
            "A potter's prior for the probability θ that a pot cracks in her new kiln is "
            "Beta({alpha}, {beta}). Of the first {n} pots, {h} crack. What is the MAP estimate of "
            "θ?"
        ),
        numbers={"alpha": range(2, 6), "beta": range(4, 13), "n": range(8, 21), "h": range(2, 8)},
        only_if="h < n / 2",
        reference=lambda alpha, beta, n, h: lib.map_estimate(alpha, beta, h, n - h),
        working=[
            "The posterior has α′ = `a = alpha + h` and β′ = `b = beta + n - h`.",
            "Both exceed 1, so its peak is at `answer = (a - 1) / (a + b - 2)`.",
        ],
        mistakes=[
            Mistake(
                "gave the mean for the mode",
                "That is the posterior mean. The peak takes 1 off each of α′ and β′.",
                "a / (a + b)",
            ),
            Mistake(
                "gave the MLE",
                "That is the peak of the likelihood alone. Bring in the prior.",
                "h / n",
            ),
            Mistake(
                "did not update",
                "That is the peak of the prior.",
                "(alpha - 1) / (alpha + beta - 2)",
            ),
        ],
    ),
    Problem(
        name="guess_the_goals",
        lesson="20",
        title="The sweepstake",
        story=(
            "Your posterior for the number of goals in a match gives 0, 1, 2, 3 and 4 goals the "
            "probabilities {a}, {b}, {c}, {d} and {e}. You may announce any number, whole or not, "
            "and will pay the square of your error. Which number makes your expected payment "
            "least?"
        ),
        numbers={
            "a": span(0.03, 0.2),
            "b": span(0.26, 0.42),
            "d": span(0.1, 0.24),
            "e": span(0.04, 0.22),
            "c": "1 - a - b - d - e",
        },
        only_if="b > c > 0.05 and a + b < 0.5 < a + b + c",
        reference=lambda a, b, d, e, c: (
            np.polyfit(
                [0, 1, 2], [np.dot([a, b, c, d, e], (np.arange(5) - x) ** 2) for x in (0, 1, 2)], 2
            )[1]
            / -2
        ),
        working=[
            "Squared loss is least at the posterior mean. (Absolute loss would ask for the "
            "median, and all-or-nothing loss for the mode.)",
            "The mean is `answer = 0 * a + 1 * b + 2 * c + 3 * d + 4 * e`.",
        ],
        mistakes=[
            Mistake(
                "gave the mode for the mean",
                "That is the most probable number, which is best when only an exact hit counts.",
                "1",
            ),
            Mistake(
                "gave the median for the mean",
                "That is the median, which is best when you pay the size of the error, not its "
                "square.",
                "2",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_hidden_prior",
        lesson="20",
        title="The prior behind the estimate",
        story=(
            "An app rates a climber by the MAP estimate of the probability θ that she tops a "
            "route. Its prior is Beta(α, {beta}). She has topped {h} routes and failed on {t}, "
            "and the app shows exactly {shown}. What is α? It need not be a whole number."
        ),
        numbers={
            "beta": range(2, 9),
            "h": range(3, 13),
            "t": range(3, 13),
            "shown": span(0.45, 0.72),
        },
        only_if="1.2 < answer < 20",
        reference=lambda beta, h, t, shown: scipy.optimize.brentq(
            lambda alpha: lib.map_estimate(alpha, beta, h, t) - shown, 1, 60, xtol=1e-7
        ),
        working=[
            "The MAP is the share of successes once the prior has added α − 1 successes and β − 1 "
            "failures. The failures then number `failures = t + beta - 1`.",
            "For a share of {shown}, the successes must number "
            "`successes = failures * shown / (1 - shown)`.",
            "Those are h + α − 1, so α = `answer = successes - h + 1`.",
        ],
        mistakes=[
            Mistake(
                "gave the mean for the mode",
                "That α makes the posterior mean come out so. The app shows the posterior's peak.",
                "(t + beta) * shown / (1 - shown) - h",
            ),
            Mistake(
                "took α − 1 for α",
                "That is the number of imaginary successes, which is α − 1.",
                "answer - 1",
            ),
            Mistake(
                "gave the posterior's parameter for the prior's",
                "That is α′. Take off the routes that she topped.",
                "answer + h",
            ),
        ],
        decimals=2,
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="which_one_number",
        lesson="20",
        title="Which one number?",
        story=(
            "{setting} Your posterior for the unknown amount is a single lopsided hill. Which "
            "number from it should you give?"
        ),
        cases=[
            {
                "setting": (
                    "You must forecast a turnout. Your fee is cut by the square of your error."
                ),
                "fits": "mean",
                "why": "This is squared loss, which is least at the mean.",
            },
            {
                "setting": (
                    "You must guess the share of sugar in a syrup. An error either way costs "
                    "money, and an error twice as large costs four times as much."
                ),
                "fits": "mean",
                "why": "This is squared loss, which is least at the mean.",
            },
            {
                "setting": (
                    "You must guess the share of red beans in a jar. You pay {small} euros for "
                    "each point that you are out, either way."
                ),
                "fits": "median",
                "why": "This is absolute loss, which is least at the median.",
            },
            {
                "setting": (
                    "You must order loaves for a fair. Each one left over loses you {small} "
                    "euros, and each one short loses you {small} euros too."
                ),
                "fits": "median",
                "why": "This is absolute loss, which is least at the median.",
            },
            {
                "setting": (
                    "You must guess a pumpkin's weight. You win {large} euros if you are right to "
                    "within a few grams, and otherwise nothing."
                ),
                "fits": "mode",
                "why": "This is all-or-nothing loss, which is least at the mode.",
            },
            {
                "setting": (
                    "You must say how far along a buried pipe to drill one narrow hole. It finds "
                    "the leak or it does not, and a near miss is no use."
                ),
                "fits": "mode",
                "why": "This is all-or-nothing loss, which is least at the mode.",
            },
            {
                "setting": (
                    "You must order ice for a fair. Each bag left over loses you {small} euros, "
                    "and each bag short loses you {large}."
                ),
                "fits": "above",
                "why": (
                    "Too few is much the dearer error, so go to a quantile well above the median."
                ),
            },
            {
                "setting": (
                    "You must say how many minutes a removal will take. Each minute of van hire "
                    "that goes unused wastes {small} euros, and each minute that you overrun "
                    "costs {large} euros."
                ),
                "fits": "above",
                "why": (
                    "Too few is much the dearer error, so go to a quantile well above the median."
                ),
            },
            {
                "setting": (
                    "You must order lobsters for a banquet. Each one left over loses you {large} "
                    "euros, and each one short loses you {small}."
                ),
                "fits": "below",
                "why": (
                    "Too many is much the dearer error, so go to a quantile well below the median."
                ),
            },
            {
                "setting": (
                    "You must promise a buyer some crates of your harvest. You are fined {large} "
                    "euros for each that you cannot supply, and lose {small} euros on each that "
                    "you grow beyond your promise."
                ),
                "fits": "below",
                "why": (
                    "Promising too many is much the dearer error, so go to a quantile well below "
                    "the median."
                ),
            },
        ],
        numbers={"small": [2, 3], "large": [15, 20, 25]},
        options={
            "mean": Option(
                "The posterior mean.",
                "The mean is best when the cost grows with the square of the error, and here it "
                "does not.",
            ),
            "median": Option(
                "The posterior median.",
                "The median is best when every unit of error costs the same, in either direction. "
                "That is not so here.",
            ),
            "mode": Option(
                "The posterior mode.",
                "The mode is best when every miss costs the same. Here a large miss costs more "
                "than a small one.",
            ),
            "above": Option(
                "A high quantile.",
                "That is best when a number that is too low costs more than one that is too high, "
                "and here it does not.",
            ),
            "below": Option(
                "A low quantile.",
                "That is best when a number that is too high costs more than one that is too low, "
                "and here it does not.",
            ),
        },
        right="fits",
        working=[
            "Sketch the loss against the error. Is it the same on both sides? Is it a bowl, a V, "
            "or level with one narrow slot?",
            "{why}",
        ],
    ),
]
