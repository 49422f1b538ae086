"""How often the estimate misses: simulated, exact and bounded."""

import math
from collections.abc import Callable

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import bands, draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.compare import Band, Tolerance

# The chance of 15 or more heads in 20, for a fair coin and for a bent one.
REJECTED = special.bdtrc(14, 20, [0.5, 0.75])


def share_of_misses(theta: float, n: int, epsilon: float, runs: int) -> Band:
    return bands.average(lib.exact_miss_probability(theta, n, epsilon), runs)


def without_ties(rng: np.random.Generator, n: int, widest: float) -> Arguments:
    """(theta, n, epsilon) such that no estimate is exactly epsilon from theta."""
    while True:
        theta, epsilon = draws.number(rng, 0.15, 0.85), draws.number(rng, widest / 3, widest)
        if not np.isclose(np.abs(np.arange(n + 1) / n - theta), epsilon).any():
            return theta, n, epsilon


def chance_that(theta: float, n: int, missed: Callable[[np.ndarray], np.ndarray]) -> float:
    """The probability of the estimates whose signed error `missed` picks out."""
    heads = np.arange(n + 1)
    return float(lib.binomial_probability(theta, heads, n - heads)[missed(heads / n - theta)].sum())


five_flip_miss = Number(
    name="five_flip_miss",
    answer=lib.exact_miss_probability(0.6, 5, 0.25),
    mistakes=[
        Mistake(
            "counted only the low misses",
            "Those are the estimates that fall too low. An estimate can also be too high.",
            0.08704,
        ),
        Mistake(
            "gave the probability of a hit",
            "That is the probability of landing within 0.25. You want the other estimates.",
            1 - lib.exact_miss_probability(0.6, 5, 0.25),
        ),
        Mistake(
            "counted every inexact estimate as a miss",
            "An estimate need not be exact. Two of those you counted are less than 0.25 away.",
            0.6544,
        ),
        Mistake(
            "treated the estimates as equally likely",
            "Half of the estimates miss, but they are the rarer ones. Add their probabilities.",
            0.5,
        ),
    ],
    hints=[
        "Write down how far each of the six estimates is from 0.6.",
        "Add the probabilities of those that are 0.25 or more away, on either side.",
    ],
    why="The estimates 0, 0.2 and 1 miss, and their probabilities add up. "
    "About one client in six would be given an answer that far from the truth.",
)

simulated_miss_rate = Function(
    name="simulated_miss_rate",
    reference=share_of_misses,
    simulation=True,
    examples=[(0.6, 5, 0.15, 2500), (0.2, 8, 0.15, 2500), (0.85, 6, 0.25, 2500)],
    draw=lambda rng: (
        *without_ties(rng, draws.count(rng, 3, 8), 0.3),
        draws.count(rng, 2000, 2500),
    ),
    # Quarters are exact in binary, so no way of writing the test can round this tie away.
    edges={"an estimate exactly epsilon away": lambda rng: (0.5, 4, 0.25, 2500)},
    mistakes=[
        Mistake(
            "let an estimate exactly epsilon away pass",
            "A miss is `epsilon` or more, so an estimate exactly that far away counts too.",
            lambda theta, n, epsilon, runs, rng: np.mean(
                np.abs(rng.binomial(n, theta, runs) / n - theta) > epsilon
            ),
        ),
        Mistake(
            "counted only the high misses",
            "You counted only estimates that are too high. A miss is a distance, on either side.",
            lambda theta, n, epsilon, runs, rng: np.mean(
                rng.binomial(n, theta, runs) / n - theta >= epsilon
            ),
        ),
        Mistake(
            "counted the hits",
            "That is the share of runs that came close. Count the ones that did not.",
            lambda theta, n, epsilon, runs, rng: np.mean(
                np.abs(rng.binomial(n, theta, runs) / n - theta) < epsilon
            ),
        ),
        Mistake(
            "did not turn the counts into estimates",
            "Nearly every run misses, so what you compare with theta is not on its scale. "
            "A run's estimate is its count of heads divided by `n`, the flips in one run.",
            lambda theta, n, epsilon, runs, rng: np.mean(
                np.abs(rng.binomial(n, theta, runs) - theta) >= epsilon
            ),
        ),
        Mistake(
            "returned the number of misses",
            "That is how many runs missed. Return them as a share of all the runs.",
            lambda theta, n, epsilon, runs, rng: np.sum(
                np.abs(rng.binomial(n, theta, runs) / n - theta) >= epsilon
            ),
        ),
    ],
    hints=[
        "Each run gives one estimate: its share of heads.",
        "`np.abs` gives the distance of every estimate from `theta` at once.",
        "Compare the distances with `epsilon`. The mean of a Boolean array is its share of True.",
    ],
    why="Each run stands for one client who flips the same tack. "
    "The share of them who are misled settles near the probability of a miss.",
)

exact_miss_probability = Function(
    name="exact_miss_probability",
    reference=lib.exact_miss_probability,
    examples=[(0.6, 5, 0.15), (0.3, 4, 0.25), (0.6, 50, 0.15), (0.85, 6, 0.25)],
    draw=lambda rng: without_ties(rng, draws.count(rng, 3, 60), 0.2),
    # On these ties, the usual ways of writing the comparison all round the wrong way.
    edges={
        "an estimate exactly epsilon too high": lambda rng: (0.55, rng.choice([25, 50]), 0.05),
        "an estimate exactly epsilon too low": lambda rng: (0.3, rng.choice([10, 20, 40]), 0.1),
        "hundreds of flips": lambda rng: without_ties(rng, draws.count(rng, 200, 300), 0.05),
    },
    tolerance=Tolerance(absolute=1e-9),
    mistakes=[
        Mistake(
            "counted only the high misses",
            "You added only the estimates that are too high. Those too low are misses as well.",
            lambda theta, n, epsilon: chance_that(theta, n, lambda error: error >= epsilon),
        ),
        Mistake(
            "added up the hits",
            "That is the probability of coming close. Add up the other counts.",
            lambda theta, n, epsilon: chance_that(theta, n, lambda error: abs(error) < epsilon),
        ),
        Mistake(
            "left out the run of all heads",
            "You stopped one short. With n flips there are n + 1 possible counts, from 0 to n.",
            lambda theta, n, epsilon: sum(
                math.comb(n, k) * theta**k * (1 - theta) ** (n - k)
                for k in range(n)
                if abs(k / n - theta) >= epsilon
            ),
        ),
        Mistake(
            "treated the counts as equally likely",
            "That is the share of the possible counts that miss. Weigh each by its probability.",
            lambda theta, n, epsilon: np.mean(np.abs(np.arange(n + 1) / n - theta) >= epsilon),
        ),
        Mistake(
            "lost a tie at exactly epsilon",
            "A distance of exactly epsilon is a miss, and rounding can leave it a hair short. "
            "Compare with a number very slightly below epsilon.",
            lambda theta, n, epsilon: sum(
                math.comb(n, k) * theta**k * (1 - theta) ** (n - k)
                for k in range(n + 1)
                if abs(k / n - theta) >= epsilon
            ),
        ),
        Mistake(
            "left out every tie",
            "You left out the estimates exactly epsilon away, which are misses. The allowance of "
            "1e-9 should lower the threshold, so that they get over it.",
            lambda theta, n, epsilon: chance_that(
                theta, n, lambda error: abs(error) >= epsilon + 1e-9
            ),
        ),
    ],
    hints=[
        "Do what you did by hand: list every count from 0 to n, and decide which of them miss.",
        "`stats.binom.pmf` takes an array of counts. Add up its results for those that miss.",
        "To keep the ties, ask whether the distance is at least `epsilon - 1e-9`.",
    ],
    why="A run has exactly one count of heads, so the probabilities of the counts that miss add "
    "up. The small allowance stops rounding from deciding a tie.",
)

poll_shows_her_behind = Number(
    name="poll_shows_her_behind",
    answer=special.bdtr(12, 25, 0.55),
    mistakes=[
        Mistake(
            "counted misses on both sides",
            "You counted polls that flatter her as well. Only those that fall too low show her "
            "behind.",
            lib.exact_miss_probability(0.55, 25, 0.05),
        ),
        Mistake(
            "took the bound for the probability",
            "That is Hoeffding's ceiling for one side. You know her true support, so the exact "
            "answer is within reach.",
            math.exp(-2 * 25 * 0.05**2),
        ),
        Mistake(
            "answered for one voter",
            "That is the chance that one voter is against her. The poll needs a majority of 25.",
            0.45,
        ),
        Mistake(
            "counted a narrow lead as a loss",
            "With 13 of the 25 she is ahead. Stop one count sooner.",
            special.bdtr(13, 25, 0.55),
        ),
        Mistake(
            "gave the probability of a hit",
            "That is the chance that the poll shows her ahead.",
            special.bdtrc(12, 25, 0.55),
        ),
        Mistake(
            "scored one count in place of a range",
            "That is the chance of exactly 12 supporters. She is behind with fewer, too.",
            lib.binomial_probability(0.55, 12, 13),
        ),
    ],
    hints=[
        "Each voter is a flip. Which counts of supporters put her behind?",
        "Add the binomial probabilities of 0 to 12 supporters among 25.",
    ],
    why="She trails if 12 or fewer of the 25 support her. A poll that small names the wrong "
    "winner about three times in ten, though her lead is ten points.",
)

hoeffding_bound = Function(
    name="hoeffding_bound",
    reference=lib.hoeffding_bound,
    examples=[(100, 0.1), (50, 0.25), (1000, 0.05)],
    draw=lambda rng: (draws.count(rng, 60, 500), draws.number(rng, 0.08, 0.2)),
    edges={"a bound above 1": lambda rng: (draws.count(rng, 2, 20), draws.number(rng, 0.02, 0.1))},
    mistakes=[
        Mistake(
            "used the one-sided bound",
            "That covers misses on one side only. The estimate can be too high or too low.",
            lambda n, epsilon: np.exp(-2 * n * epsilon**2),
        ),
        Mistake(
            "did not square epsilon",
            "Your bound is far too small. Look at the power of epsilon in the exponent.",
            lambda n, epsilon: 2 * np.exp(-2 * n * epsilon),
        ),
        Mistake(
            "dropped the 2 in the exponent",
            "The formula has two 2s as factors: one in front, and one in the exponent.",
            lambda n, epsilon: 2 * np.exp(-n * epsilon**2),
        ),
        Mistake(
            "lost the minus sign",
            "Your bound grows with more flips. It should shrink: check the sign of the exponent.",
            lambda n, epsilon: 2 * np.exp(2 * n * epsilon**2),
        ),
        Mistake(
            "capped the bound at 1",
            "A probability cannot exceed 1, but a bound on it can. Return the formula as it is.",
            lambda n, epsilon: min(1, 2 * np.exp(-2 * n * epsilon**2)),
        ),
        Mistake(
            "squared the whole exponential",
            "The square has landed outside the exponential. It belongs to epsilon alone.",
            lambda n, epsilon: 2 * np.exp(-2 * n * epsilon) ** 2,
        ),
    ],
    hints=[
        "`np.exp(x)` is e to the power x.",
        "Work out the exponent first. Only epsilon is squared, and the result is negative.",
    ],
    why="Each side contributes one exponential, hence the 2 in front. Theta does not appear, "
    "so you can work out the bound without knowing the truth.",
)

bound_above_one = Choice(
    name="bound_above_one",
    answer="B",
    mistakes=[
        Mistake(
            "took the bound for the probability",
            "The bound is a ceiling, and the probability may be far below it. "
            "You worked out the probability of this very miss by hand.",
            "A",
        ),
        Mistake(
            "thought the inequality needs many flips",
            "It holds for every n. Is it false to say that a probability is at most 1.07?",
            "C",
        ),
        Mistake(
            "read the bound as a distance",
            "The size of the miss is epsilon, which you chose. The bound is about how often.",
            "D",
        ),
    ],
    hints=[
        "Put the numbers into the inequality, and read it aloud as a sentence.",
        "What did you know about this probability before you had heard of Hoeffding?",
    ],
    why="Every probability is at most 1.07, so the statement is true and adds nothing. "
    "The bound starts to be of use only when there are enough flips to bring it below 1.",
)

fair_given_rejected = Number(
    name="fair_given_rejected",
    answer=lib.bayes_rule([0.99, 0.01], REJECTED)[0],
    mistakes=[
        Mistake(
            "transposed the conditional",
            "That is how often a fair coin is rejected. The question is how often a rejected "
            "coin is fair.",
            REJECTED[0],
        ),
        Mistake(
            "ignored the base rate",
            "You started from even odds. Bent coins are rare.",
            lib.bayes_rule([0.5, 0.5], REJECTED)[0],
        ),
        Mistake(
            "scored one count in place of a range",
            "You used exactly 15 heads. All you know of this coin is that it gave 15 or more.",
            lib.grid_posterior([0.5, 0.75], [0.99, 0.01], 15, 5)[0],
        ),
        Mistake(
            "assumed that every bent coin is caught",
            "A bent coin can pass the test too. How often does it give 15 heads or more?",
            lib.bayes_rule([0.99, 0.01], [REJECTED[0], 1])[0],
        ),
        Mistake(
            "answered for the other hypothesis",
            "That is the probability that the coin is bent.",
            lib.bayes_rule([0.99, 0.01], REJECTED)[1],
        ),
        Mistake(
            "took the chance of heads for the likelihood",
            "Three in four is a bent coin's chance of one head. You need its chance of 15 or more"
            " in 20 flips.",
            lib.bayes_rule([0.99, 0.01], [REJECTED[0], 0.75])[0],
        ),
        Mistake(
            "used the story's rounded figure",
            "Nearly. The inspector's 2% is rounded, so work out that probability too.",
            lib.bayes_rule([0.99, 0.01], [0.02, REJECTED[1]])[0],
        ),
    ],
    hints=[
        'The data are "15 heads or more". Find their probability for each kind of coin.',
        "Add the binomial probabilities from 15 to 20 for each, then use Bayes' rule.",
    ],
    why="The test rejects 2% of fair coins and 62% of bent ones, but fair coins are 99 times as "
    "common. A method that seldom errs can still be wrong in most of the cases that it picks "
    "out.",
)

bound_after_tripling = Number(
    name="bound_after_tripling",
    answer=lib.hoeffding_bound(3 * 100, lib.pac_accuracy(100, 0.4)),
    mistakes=[
        Mistake(
            "divided the bound by three",
            "The number of flips is in the exponent, so the bound falls faster than that.",
            0.4 / 3,
        ),
        Mistake(
            "cubed the factor of 2 as well",
            "Cubing is the right idea, but the 2 in front is not part of the exponential.",
            0.4**3,
        ),
        Mistake(
            "forgot to put the 2 back",
            "That is the new value of the exponential alone. The bound covers both sides.",
            0.2**3,
        ),
        Mistake(
            "divided the bound by the root of three",
            "Square roots govern the size of a typical error. Here epsilon is fixed: "
            "see where n stands in the formula.",
            0.4 / math.sqrt(3),
        ),
    ],
    hints=[
        "If the bound is 0.4, what is the exponential on its own?",
        "Tripling an exponent does something simple to the value: e^(3x) is (e^x) cubed.",
    ],
    why="The exponential was 0.2. Tripling n cubes it, and the 2 in front stays as it is. "
    "Three times the work has made the bound 25 times smaller.",
)

EXERCISES = [
    five_flip_miss,
    simulated_miss_rate,
    exact_miss_probability,
    poll_shows_her_behind,
    hoeffding_bound,
    bound_above_one,
    fair_given_rejected,
    bound_after_tripling,
]
