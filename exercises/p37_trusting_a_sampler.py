"""Problems with drawn numbers for lesson 37."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

no_square_root = Mistake(
    "left out the square root",
    "That is a ratio of variances. R-hat is a ratio of standard deviations.",
    "answer**2",
)

PROBLEMS = [
    Problem(
        name="halves_that_differ",
        lesson="37",
        title="A chain that drifts",
        topic="sampling",
        story=(
            "A chain is cut into two halves of {n} draws each. The first half has mean {first} "
            "and the second {second}. Within each half, the standard deviation is {sd}. What is "
            "the chain's split R-hat?"
        ),
        numbers={
            "n": [100, 200, 250, 500],
            "first": span(2.0, 3.0, 0.1),
            "second": span(3.2, 4.2, 0.1),
            "sd": [0.5, 0.6, 0.7, 0.8, 1.2, 1.5],
        },
        decimals=2,
        probability=False,
        reference=lambda n, first, second, sd: np.sqrt(
            1 - 1 / n + np.var([first, second], ddof=1) / sd**2
        ),
        working=[
            "The variance within a half is `W = sd**2`.",
            "Each mean is half the gap from their average, and we divide by one less than two, so "
            "the variance of the means is `V = 2 * ((second - first) / 2)**2`.",
            "So R-hat is `answer = sqrt(((n - 1) / n * W + V) / W)`, which is above the limit.",
        ],
        mistakes=[
            no_square_root,
            Mistake(
                "divided by the number of halves",
                "The variance of the means divides by one less than their number.",
                "sqrt((n - 1) / n + V / 2 / W)",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "W is a variance, so square the standard deviation.",
                "sqrt((n - 1) / n + V / sd)",
            ),
        ],
    ),
    Problem(
        name="worth_of_a_run",
        lesson="37",
        title="What a run is worth",
        topic="sampling",
        story=(
            "A sampler makes {chains} chains of {n} draws each. Their autocorrelation is {a} at "
            "lag 1, {b} at lag 2 and {c} at lag 3. At lag 4 it is just below zero. How many "
            "independent draws is the whole run worth, to the nearest draw?"
        ),
        numbers={
            "chains": [4, 6, 8],
            "n": [500, 800, 1000, 1500, 2000],
            "a": span(0.45, 0.65),
            "b": span(0.2, 0.35),
            "c": span(0.04, 0.12),
        },
        decimals=0,
        probability=False,
        only_if="abs(answer - chains * n / repeats) < 0.45",  # a half could be rounded either way
        reference=lambda chains, n, a, b, c: round(chains * n / sum([c, b, a, 1, a, b, c])),
        working=[
            "A draw counts once itself, and is partly repeated by its neighbours on both sides: "
            "`repeats = 1 + 2 * (a + b + c)`.",
            "To the nearest whole draw, the run is worth `answer = round(chains * n / repeats)`.",
        ],
        mistakes=[
            Mistake(
                "counted one chain's draws",
                "The run is all the chains together.",
                "round(n / repeats)",
            ),
            Mistake(
                "counted neighbours on one side",
                "A draw has neighbours before it and after it, so the sum counts twice.",
                "round(chains * n / (1 + a + b + c))",
            ),
            Mistake(
                "used lag 1 alone",
                "Add every autocorrelation before the first negative one.",
                "round(chains * n / (1 + 2 * a))",
            ),
        ],
    ),
    Problem(
        name="another_seed",
        lesson="37",
        title="Another seed",
        story=(
            "A sampler's {draws} draws of a parcel's weight have a standard deviation of {sd} "
            "grams, and an effective sample size of {ess}. You report their mean. If you ran it "
            "again with many other seeds, what standard deviation would those reports have, in "
            "grams?"
        ),
        numbers={
            "draws": [4000, 8000, 10_000, 20_000],
            "sd": range(8, 40),
            "ess": range(420, 1500, 20),
        },
        decimals=2,
        probability=False,
        reference=lambda sd, ess: (sd**2 / ess) ** 0.5,
        working=[
            "This is the Monte Carlo error. The mean varies as that of {ess} independent draws "
            "would: `answer = sd / sqrt(ess)`."
        ],
        mistakes=[
            Mistake(
                "took the draws for independent",
                "Neighbouring draws are alike, so the run is worth fewer than it has.",
                "sd / sqrt(draws)",
            ),
            Mistake(
                "gave the posterior's spread",
                "That is your doubt about the parcel. The mean of many draws varies far less.",
                "sd",
            ),
            Mistake(
                "left out the square root",
                "It is the variance of a mean that falls in proportion to the number of draws.",
                "sd / ess",
            ),
        ],
    ),
    Problem(
        name="quiz_two_chains",
        lesson="37",
        title="Do the chains agree?",
        story=(
            "Two chains for the depth of a wreck, in metres, have {draws} draws each. The first "
            "chain's halves have means of {a} and {b}, and each has a standard deviation of {s}. "
            "The second's have means of {c} and {d}, and each has a standard deviation of {t}. "
            "What is the run's split R-hat?"
        ),
        numbers={
            "draws": [100, 200, 400],
            "a": range(60, 64),
            "b": range(61, 66),
            "s": span(2, 3, 0.5),
            "c": range(63, 68),
            "d": range(64, 70),
            "t": span(3.5, 5, 0.5),
        },
        reference=lambda draws, a, b, s, c, d, t: lib.split_r_hat(
            np.reshape(
                [
                    mean + sd * scipy.stats.zscore(np.arange(draws // 2), ddof=1)
                    for mean, sd in [(a, s), (b, s), (c, t), (d, t)]
                ],
                (2, draws),
            )
        ),
        working=[
            "There are four halves, of `n = draws / 2` draws each. Their variances average "
            "`W = (s**2 + t**2) / 2`.",
            "Their means average `m = (a + b + c + d) / 4`, and have the variance "
            "`V = ((a - m)**2 + (b - m)**2 + (c - m)**2 + (d - m)**2) / 3`.",
            "So R-hat is `answer = sqrt(((n - 1) / n * W + V) / W)`.",
        ],
        mistakes=[
            no_square_root,
            Mistake(
                "divided by the number of halves",
                "The variance of the means divides by one less than their number.",
                "sqrt((n - 1) / n + 0.75 * V / W)",
            ),
            Mistake(
                "averaged standard deviations",
                "W is the average of the variances. Square first, and then average.",
                "sqrt((n - 1) / n + V / ((s + t) / 2)**2)",
            ),
        ],
        probability=False,
        quiz=True,
    ),
    Problem(
        name="quiz_flood_digits",
        lesson="37",
        title="How many digits of the risk?",
        story=(
            "An engineer runs 4 chains of {n} draws each, and they agree. In {p:%} of the draws "
            "the river tops its wall. She writes 1 for those draws and 0 for the rest, and finds "
            "autocorrelations of {a} at lag 1 and {b} at lag 2. At lag 3 it is just below zero. "
            "What is the Monte Carlo error of her {p:%}, in percentage points?"
        ),
        numbers={
            "n": [300, 400, 500, 800, 1000, 2000],
            "p": span(0.05, 0.3),
            "a": span(0.3, 0.5),
            "b": span(0.08, 0.2),
        },
        reference=lambda n, p, a, b: (
            100 * scipy.stats.bernoulli.std(p) * np.sqrt(sum([b, a, 1, a, b]) / (4 * n))
        ),
        working=[
            "The run is worth `ess = 4 * n / (1 + 2 * (a + b))` independent draws.",
            "The 1s and 0s have the standard deviation of a flip, `sd = sqrt(p * (1 - p))`.",
            "In percentage points, the error of their mean is `answer = 100 * sd / sqrt(ess)`.",
        ],
        mistakes=[
            Mistake(
                "took the draws for independent",
                "Neighbouring draws are alike, so the run is worth fewer than it has.",
                "100 * sd / sqrt(4 * n)",
            ),
            Mistake(
                "counted one chain's draws", "The run is all the chains together.", "2 * answer"
            ),
            Mistake(
                "counted neighbours on one side",
                "A draw has neighbours before it and after it, so the sum counts twice.",
                "100 * sd * sqrt((1 + a + b) / (4 * n))",
            ),
            Mistake(
                "gave a share for a percentage",
                "That is the error as a probability. Multiply it by 100.",
                "answer / 100",
            ),
        ],
        probability=False,
        quiz=True,
    ),
]
