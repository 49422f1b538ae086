"""Predicting the next flip, and the next several, from the whole posterior."""

import math
from collections.abc import Callable

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import bands, draws
from bayes_course.exercises.kinds import Arguments, Function, Mistake, Number
from coursekit.compare import Band

RUNS = 3000


def prior(rng: np.random.Generator) -> Arguments:
    return draws.number(rng, 0.3, 9), draws.number(rng, 0.3, 9)


def small_urn(rng: np.random.Generator) -> Arguments:
    """Few balls, so that each added one matters, and unequal colours, so that a swap shows."""
    black, white = rng.choice([1, 2, 3, 4], 2, replace=False)
    return black, white, draws.count(rng, 5, 9), RUNS


def urn_band(black: int, white: int, steps: int, n: int) -> Band:
    cdf = lib.polya_distribution(black, white, steps).cumsum()
    return bands.sample(np.arange(steps + 1), cdf, n)


def black_draws(
    chance: Callable[[np.ndarray, int], np.ndarray], steps: int, n: int, rng: np.random.Generator
) -> np.ndarray:
    """Run n urns whose `chance` of black depends on the black draws and all the draws so far."""
    drawn = np.zeros(n, dtype=int)
    for step in range(steps):
        drawn += rng.random(n) < chance(drawn, step)
    return drawn


def one_long_run(black: int, white: int, steps: int, n: int, rng: np.random.Generator) -> list[int]:
    """Each run inherits the last one's urn.

    Where that urn settles is down to luck, so this is recognised only in an answer that uses the
    generator in the same way: one `rng.random()` for each draw, as the notebook suggests.
    """
    counts = []
    for run in rng.random((n, steps)).tolist():
        before = black
        for luck in run:
            if luck < black / (black + white):
                black += 1
            else:
                white += 1
        counts.append(black - before)
    return counts


def next_door(master: float, ordinary: float = 5 / 6) -> float:
    """The chance of opening, from the chance of a master key and an ordinary key's prediction."""
    return master + (1 - master) * ordinary


black_after_two_whites = Number(
    name="black_after_two_whites",
    answer=lib.laplace_estimate(0, 2),
    mistakes=[
        Mistake(
            "predicted from the best model",
            "That is the prediction of the single likeliest theta. Average over all of them.",
            0,
        ),
        Mistake(
            "predicted from the prior",
            "That was the chance before any draw. Weight each theta by the posterior.",
            1 / 2,
        ),
        Mistake(
            "left out the posterior's constant",
            "You dropped the 3. Without it the weights have an area of less than 1.",
            1 / 12,
        ),
        Mistake(
            "predicted white in place of black",
            "That is the chance of another white. A bucket gives black with probability theta.",
            3 / 4,
        ),
    ],
    hints=[
        "Multiply the posterior by theta, and integrate from 0 to 1.",
        "Multiply out: theta (1 - theta)^2 = theta - 2 theta^2 + theta^3. Remember the 3.",
    ],
    why="The integral is 3 (1/2 - 2/3 + 1/4) = 1/4. Black has become less likely with each white "
    "ball, from 1/2 to 1/3 to 1/4, but it has not been ruled out.",
)

beta_predictive = Function(
    name="beta_predictive",
    reference=lib.beta_predictive,
    examples=[(2, 3, 4, 1), (1, 1, 7, 3), (0.5, 2, 0, 4)],
    draw=lambda rng: (*prior(rng), draws.count(rng), draws.count(rng)),
    edges={
        "no flips": lambda rng: (*prior(rng), 0, 0),
        "no tails": lambda rng: (*prior(rng), draws.count(rng), 0),
        "a million flips": lambda rng: (*prior(rng), 600_000, 400_000),
    },
    mistakes=[
        Mistake(
            "predicted from the posterior's peak",
            "That is the posterior's mode. A prediction averages over theta, so it is the mean, "
            "and nothing is subtracted.",
            lambda alpha, beta, heads, tails: (
                (alpha + heads - 1) / (alpha + beta + heads + tails - 2)
            ),
        ),
        Mistake(
            "predicted from the prior",
            "That is the prediction before any flip. Update the prior with the counts first.",
            lambda alpha, beta, heads, tails: alpha / (alpha + beta),
        ),
        Mistake(
            "ignored the prior",
            "That is the share of heads in the data. The prior's parameters count as well.",
            lambda alpha, beta, heads, tails: heads / (heads + tails),
        ),
        Mistake(
            "left beta out of the denominator",
            "Your chances of heads and of tails would not sum to 1. The denominator needs both "
            "of the prior's parameters.",
            lambda alpha, beta, heads, tails: (alpha + heads) / (alpha + heads + tails),
        ),
        Mistake(
            "swapped heads and tails",
            "You added the tails to `alpha`. Heads go with `alpha`, and tails with `beta`.",
            lambda alpha, beta, heads, tails: (alpha + tails) / (alpha + beta + heads + tails),
        ),
        Mistake(
            "left the numerator without brackets",
            "Python divides before it adds, so only `heads` was divided. Put brackets round the "
            "whole numerator.",
            lambda alpha, beta, heads, tails: alpha + heads / (alpha + beta + heads + tails),
        ),
    ],
    hints=[
        "There is no integral left to do. What are the posterior's two parameters?",
        "Add the heads to `alpha` and the tails to `beta`, then take the mean of that Beta.",
    ],
    why="Each theta predicts heads with probability theta. Averaging those predictions over the "
    "posterior is the same as taking the posterior's mean.",
)

laplace_estimate = Function(
    name="laplace_estimate",
    reference=lib.laplace_estimate,
    examples=[(7, 3), (0, 5), (4, 0)],
    draw=lambda rng: (draws.count(rng), draws.count(rng)),
    edges={"no flips": lambda rng: (0, 0)},
    mistakes=[
        Mistake(
            "added only 1 to the denominator",
            "You added an imaginary head, but no imaginary tail. The flat prior gives one of each.",
            lambda heads, tails: (heads + 1) / (heads + tails + 1),
        ),
        Mistake(
            "smoothed only the numerator",
            "What you add to the counts has to be added to their total too, or the chance can "
            "exceed 1.",
            lambda heads, tails: (heads + 1) / (heads + tails),
        ),
        Mistake(
            "did not smooth at all",
            "That is the flat prior's MAP, the plain share of heads. The prediction is the mean.",
            lambda heads, tails: heads / (heads + tails),
        ),
        Mistake(
            "took the tails for the number of flips",
            "The second argument is the number of tails. The total has the heads in it as well.",
            lambda heads, tails: (heads + 1) / (tails + 2),
        ),
    ],
    hints=[
        "Which alpha and beta make the Beta density flat?",
        "Both exponents have to be 0. Put those parameters into your general prediction.",
    ],
    why="The flat prior is Beta(1, 1), so it acts as one extra head and one extra tail. Neither "
    "outcome can then have a probability of 0.",
)

three_heads_after_ten_flips = Number(
    name="three_heads_after_ten_flips",
    answer=lib.streak_probability(8, 4, 3),
    mistakes=[
        Mistake(
            "cubed the one-step prediction",
            "You used 2/3 three times. By the second flip you have seen one more head, so the "
            "prediction has changed.",
            (2 / 3) ** 3,
        ),
        Mistake(
            "cubed the share of heads",
            "That would be right if theta were known to be 0.7. Use the rule of succession for "
            "each flip in turn.",
            0.7**3,
        ),
        Mistake(
            "added heads without adding flips",
            "Each new head is also a new flip, so the denominator grows along with the numerator.",
            8 * 9 * 10 / 12**3,
        ),
        Mistake(
            "counted each head before it fell",
            "The first factor is the prediction from the ten flips alone. A head is counted "
            "only after it has been predicted.",
            9 * 10 * 11 / (13 * 14 * 15),
        ),
    ],
    hints=[
        "Suppose that the first of the three is heads. What are the counts now?",
        "Multiply the predictions after 7 heads in 10, after 8 in 11, and after 9 in 12.",
    ],
    why="It is 8/12 × 9/13 × 10/14, which beats (2/3)^3 = 0.296. Each head is evidence for a "
    "higher theta, and so makes the next head likelier.",
)

streak_probability = Function(
    name="streak_probability",
    reference=lib.streak_probability,
    examples=[(2, 3, 2), (1, 1, 4), (2.5, 0.5, 3), (3, 5, 1)],
    draw=lambda rng: (*prior(rng), draws.count(rng, 2, 12)),
    edges={
        "k = 0": lambda rng: (*prior(rng), 0),
        "a streak of 200": lambda rng: (*prior(rng), 200),
    },
    mistakes=[
        Mistake(
            "raised the one-step prediction to a power",
            "You treated the flips as independent. They are so only when theta is known: here "
            "each head raises the chance of the next.",
            lambda alpha, beta, k: (alpha / (alpha + beta)) ** k,
        ),
        Mistake(
            "added heads without adding flips",
            "Your numerator grows with each head, but your denominator stands still.",
            lambda alpha, beta, k: math.prod((alpha + i) / (alpha + beta) for i in range(k)),
        ),
        Mistake(
            "counted each head before it fell",
            "Your factors start one head too late. The first uses `alpha` and `beta` as given.",
            lambda alpha, beta, k: math.prod(
                (alpha + i) / (alpha + beta + i) for i in range(1, k + 1)
            ),
        ),
        Mistake(
            "gave only the last flip's chance",
            "That is the chance of the last head, given the others. They have to happen too.",
            lambda alpha, beta, k: (alpha + k - 1) / (alpha + beta + k - 1),
        ),
        Mistake(
            "overflowed before dividing",
            "The numerator and the denominator each grew too large for a float. Divide at every "
            "step, or work with logarithms.",
            lambda alpha, beta, k: (
                math.prod(alpha + i for i in range(k))
                / math.prod(alpha + beta + i for i in range(k))
            ),
        ),
        Mistake(
            "left out the first head",
            "Your product lacks its first factor. `range(1, k)` makes only k - 1 steps, and the "
            "first head needs predicting too.",
            lambda alpha, beta, k: math.prod((alpha + i) / (alpha + beta + i) for i in range(1, k)),
        ),
    ],
    hints=[
        "Do what you did by hand, in a loop: predict a head, then count it as seen.",
        "After i heads of the streak, your belief is Beta(alpha + i, beta).",
        "Start from 1, and multiply by the mean of that Beta for i = 0, 1, ..., k - 1.",
    ],
    why="The product rule splits the streak into one-step predictions, each given the heads "
    "before it. The product is the average of theta^k, which for k of 2 or more exceeds the "
    "k-th power of the average.",
)

one_failure_in_three = Number(
    name="one_failure_in_three",
    answer=lib.polya_distribution(12, 2, 3)[2],
    mistakes=[
        Mistake(
            "counted only one order",
            "That is the chance that one particular launch fails and the others succeed. The "
            "failure could be any of the three.",
            12 * 13 * 2 / (14 * 15 * 16),
        ),
        Mistake(
            "used one prediction for every launch",
            "You used today's prediction three times. Each launch changes the prediction for the "
            "next.",
            3 * (6 / 7) ** 2 / 7,
        ),
        Mistake(
            "plugged in the share observed",
            "That takes the reliability to be exactly 11/12. Twelve flights leave it uncertain.",
            3 * (11 / 12) ** 2 / 12,
        ),
        Mistake(
            "answered for at least one failure",
            "That includes two and three failures as well.",
            1 - lib.streak_probability(12, 2, 3),
        ),
        Mistake(
            "counted 12 successes",
            "The failure was one of the 12 flights, so there were 11 successes.",
            lib.polya_distribution(13, 2, 3)[2],
        ),
    ],
    hints=[
        "Find her belief now, and draw the tree of the next three launches.",
        "Multiply along one path with a single failure, updating as you go. How many such paths "
        "are there?",
    ],
    why="From Beta(12, 2), each of the three orders has probability (12 × 13 × 2) / (14 × 15 × "
    "16). The same numbers appear on top in every order, so only the counts matter.",
)

key_opens_fifth = Number(
    name="key_opens_fifth",
    answer=next_door(lib.bayes_rule([0.2, 0.8], [1, float(lib.streak_probability(1, 1, 4))])[0]),
    mistakes=[
        Mistake(
            "left out one hypothesis",
            "That is the rule of succession, which is right for an ordinary key. This one may be "
            "a master.",
            5 / 6,
        ),
        Mistake(
            "weighted the hypotheses by the prior",
            "You kept the chance of a master key at one in five. Four open doors have raised it.",
            next_door(0.2),
        ),
        Mistake(
            "gave the posterior for the prediction",
            "That is the chance that it is a master key. An ordinary key might open the door too.",
            5 / 9,
        ),
        Mistake(
            "did not update within a hypothesis",
            "You gave an ordinary key an even chance at the fifth door. One that has opened four "
            "is probably better than that.",
            next_door(5 / 9, 0.5),
        ),
        Mistake(
            "fixed an ordinary key at one half",
            "You took every ordinary key to open half the doors. Its share is unknown.",
            next_door(0.8, 0.5),
        ),
        Mistake(
            "ignored the prior odds",
            "You started with master and ordinary keys equally likely. Master keys are rarer.",
            next_door(5 / 6),
        ),
    ],
    hints=[
        "There are two kinds of key. How probable are four open doors under each?",
        "Update the chance of each kind. Then average the two kinds' own predictions, each made "
        "after the four doors.",
    ],
    why="The doors raise the chance of a master key to 5/9, and an ordinary key would open the "
    "next with probability 5/6. The data teach you both which model holds, and about theta "
    "within it.",
)

polya_urn = Function(
    name="polya_urn",
    reference=urn_band,
    simulation=True,
    examples=[(2, 1, 8, RUNS), (1, 1, 9, RUNS), (1, 3, 6, RUNS), (3, 2, 1, 4000)],
    draw=small_urn,
    mistakes=[
        Mistake(
            "never added a ball",
            "Your counts bunch in the middle, as if the urn never changed. Each draw adds a "
            "ball, which changes the chance at the next.",
            lambda black, white, steps, n, rng: rng.binomial(steps, black / (black + white), n),
        ),
        Mistake(
            "counted the black balls in the urn",
            "Your counts include the black balls that the urn began with. Count only the draws.",
            lambda black, white, steps, n, rng: (
                black + rng.binomial(steps, rng.beta(black, white, n))
            ),
        ),
        Mistake(
            "counted the white draws",
            "Your counts are those of the white draws. Check which way your comparison points.",
            lambda black, white, steps, n, rng: rng.binomial(steps, rng.beta(white, black, n)),
        ),
        Mistake(
            "added a ball only after black",
            "Black comes up too often. A white draw adds a ball as well: a white one.",
            lambda black, white, steps, n, rng: black_draws(
                lambda drawn, step: (black + drawn) / (black + white + drawn), steps, n, rng
            ),
        ),
        Mistake(
            "returned shares in place of counts",
            "You divided by the number of draws. Return how many were black, from 0 to `steps`.",
            lambda black, white, steps, n, rng: (
                rng.binomial(steps, rng.beta(black, white, n)) / steps
            ),
        ),
        Mistake(
            "carried the urn over from run to run",
            "Each of your runs starts with the balls that the last one left. Keep `black` and "
            "`white` as they were given, and change copies of them.",
            one_long_run,
        ),
    ],
    hints=[
        "Write one run first. Keep track of how many balls of each colour the urn holds.",
        "A draw is black with probability (black balls now) / (all balls now).",
        "Put that run in a loop of `n`, and start each run from the original urn. Or keep an "
        "array of `n` counts, and make each draw in all the runs at once.",
    ],
    why="The urn's contents are the posterior's parameters, and its share of black is the "
    "prediction. So it behaves just like a bucket whose unknown theta was drawn from "
    "Beta(black, white).",
)

EXERCISES = [
    black_after_two_whites,
    beta_predictive,
    laplace_estimate,
    three_heads_after_ten_flips,
    streak_probability,
    one_failure_in_three,
    polya_urn,
    key_opens_fifth,
]
