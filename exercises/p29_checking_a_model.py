"""Problems with drawn numbers for lesson 29."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="replicated_streaks",
        lesson="29",
        title="Too streaky?",
        story=(
            "You fit independent flips to a gambler's record, whose longest winning streak is "
            "{seen}. Then you simulate records from the posterior predictive distribution. Their "
            "longest streak is shorter than {seen} in {below} of them, exactly {seen} in {equal}, "
            "and longer in {above}. What is the posterior predictive probability of a streak at "
            "least as long as the real one?"
        ),
        numbers={
            "seen": range(7, 13),
            "below": range(300, 481, 5),
            "equal": range(8, 40),
            "above": range(5, 40),
        },
        reference=lambda seen, below, equal, above: lib.predictive_p_value(
            np.repeat([seen - 1, seen, seen + 1], [below, equal, above]), seen
        ),
        working=[
            "There are `total = below + equal + above` simulated records.",
            '"At least as long" takes in the ties: `answer = (equal + above) / total`.',
            "The nearer that is to 0, the worse the model accounts for the streak. It is not the "
            "probability that the model is true.",
        ],
        mistakes=[
            Mistake(
                "left out the ties",
                "A streak of the same length is at least as long.",
                "above / total",
            ),
            Mistake(
                "took the wrong tail",
                "That is the share of records with a shorter streak.",
                "below / total",
            ),
        ],
    ),
    Problem(
        name="lumpy_counts",
        lesson="29",
        title="Lumpier than the model allows",
        story=(
            "A Poisson model is fitted to the number of wasps at each of five picnics: {a}, {b}, "
            "{c}, {d} and {e}. As a check, take the counts' variance (the mean squared distance "
            "from their mean) and divide it by the variance of a Poisson with the same mean. What "
            "is that ratio?"
        ),
        numbers={
            "a": range(0, 3),
            "b": range(1, 5),
            "c": range(0, 4),
            "d": range(8, 15),
            "e": range(3, 12),
        },
        only_if="answer > 2 and mean == round(mean)",
        reference=lambda a, b, c, d, e: (
            np.var([a, b, c, d, e]) / scipy.stats.poisson.var(np.mean([a, b, c, d, e]))
        ),
        working=[
            "The mean is `mean = (a + b + c + d + e) / 5`, and a Poisson's variance equals its "
            "mean.",
            "The counts' variance is `variance = ((a - mean)**2 + (b - mean)**2 + (c - mean)**2 + "
            "(d - mean)**2 + (e - mean)**2) / 5`.",
            "The ratio is `answer = variance / mean`. A Poisson would give about 1, so the "
            "picnics probably do not share one rate.",
        ],
        mistakes=[
            Mistake(
                "compared standard deviations",
                "That is the ratio of the standard deviations. You are asked for that of the "
                "variances.",
                "sqrt(answer)",
            ),
            Mistake(
                "divided by n − 1",
                "You divided the squared distances by 4. Their mean, which is asked for here, "
                "divides by 5.",
                "answer * 5 / 4",
            ),
            Mistake(
                "stopped a step early",
                "That is the counts' variance. Divide by the Poisson's.",
                "variance",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_empty_trap",
        lesson="29",
        title="A night with no moths",
        story=(
            "A naturalist models the moths in her trap each night as Poisson, at one steady rate. "
            "Take her posterior to be two equally probable rates, {low} and {high} a night. She is "
            "uneasy, because on one of her {n} nights the trap was empty. What share of replicated "
            "data sets have at least one empty night?"
        ),
        numbers={"low": span(3.6, 5.5, 0.1), "high": span(4.6, 7, 0.1), "n": range(10, 25)},
        only_if="0.95 < high - low < 1.65",
        reference=lambda low, high, n: np.mean(
            scipy.stats.binom.sf(0, n, scipy.stats.poisson.pmf(0, [low, high]))
        ),
        working=[
            "A replicated data set draws one rate, and keeps it for all {n} nights.",
            "At the lower rate, some night is empty with probability "
            "`first = 1 - (1 - exp(-low))**n`.",
            "At the higher it is `second = 1 - (1 - exp(-high))**n`.",
            "Average over the posterior: `answer = (first + second) / 2`.",
        ],
        mistakes=[
            Mistake(
                "replicated one observation",
                "That is the chance that one given night is empty. A replicate has as many nights "
                "as the real data.",
                "(exp(-low) + exp(-high)) / 2",
            ),
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You used the mean rate. Work out the chance under each rate, and average last.",
                "1 - (1 - exp(-(low + high) / 2))**n",
            ),
            Mistake(
                "drew a new rate for each observation",
                "The model has one rate for all the nights, so draw it once for each data set.",
                "1 - (1 - (exp(-low) + exp(-high)) / 2)**n",
            ),
        ],
        decimals=4,
        quiz=True,
    ),
]
