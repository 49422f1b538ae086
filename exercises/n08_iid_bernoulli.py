"""The Bernoulli model's likelihood, and a check of the model on real thumbtacks."""

import math

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number


def theta_and_counts(rng: np.random.Generator) -> Arguments:
    return draws.number(rng), draws.count(rng), draws.count(rng)


def several_thetas(rng: np.random.Generator) -> Arguments:
    thetas = sorted(draws.number(rng) for _ in range(3))
    return thetas, draws.count(rng, 1, 9), draws.count(rng, 1, 9)


def a_million_flips(rng: np.random.Generator) -> Arguments:
    heads = 1000 * draws.count(rng, 200, 800)
    return draws.number(rng), heads, 1_000_000 - heads


def mixed_flips(rng: np.random.Generator) -> Arguments:
    return (rng.permutation([1] * draws.count(rng, 1, 15) + [0] * draws.count(rng, 1, 15)),)


THETA_EDGES = {
    "an array of thetas": several_thetas,
    "theta = 0 and no heads": lambda rng: (0.0, 0, draws.count(rng)),
    "theta = 1 and no tails": lambda rng: (1.0, draws.count(rng), 0),
    "theta = 0 and some heads": lambda rng: (0.0, draws.count(rng), draws.count(rng)),
    "theta = 1 and some tails": lambda rng: (1.0, draws.count(rng), draws.count(rng)),
    "an array of thetas from 0 to 1": lambda rng: ([0, 0.5, 1], draws.count(rng), 0),
}

likelihood = Function(
    name="likelihood",
    reference=lib.likelihood,
    examples=[(0.6, 1, 2), (0.1, 2, 3), (0.8, 4, 1)],
    draw=theta_and_counts,
    edges=THETA_EDGES,
    mistakes=[
        Mistake(
            "swapped heads and tails",
            "You gave each tail the probability `theta`. That belongs to the heads.",
            lambda theta, heads, tails: theta**tails * (1 - theta) ** heads,
        ),
        Mistake(
            "counted every order of the flips",
            "You multiplied by the number of orders. This is the probability of one sequence.",
            lambda theta, heads, tails: (
                math.comb(heads + tails, heads) * theta**heads * (1 - theta) ** tails
            ),
        ),
        Mistake(
            "left out the tails",
            "You used only the heads. Each tail is an observation too, with a factor of its own.",
            lambda theta, heads, tails: theta**heads,
        ),
        Mistake(
            "added where independent flips multiply",
            "You added the heads' part to the tails' part. Both have to happen, so they multiply.",
            lambda theta, heads, tails: theta**heads + (1 - theta) ** tails,
        ),
        Mistake(
            "multiplied by the counts",
            "You multiplied each probability by its count. A repeated factor makes a power.",
            lambda theta, heads, tails: theta * heads * (1 - theta) * tails,
        ),
        Mistake(
            "left out the brackets",
            "Python takes powers and products before it subtracts. Put brackets round 1 - theta.",
            lambda theta, heads, tails: theta**heads * 1 - theta**tails,
        ),
    ],
    hints=[
        "Each head puts one factor in the product, and so does each tail. What are the factors?",
        "A power in Python is `**`. It works on arrays, and `0.0 ** 0` is 1, as you need.",
    ],
    why="Independent flips multiply, and identically distributed ones repeat the same two "
    "factors, so the product collapses into two powers.",
)

sufficient_statistics = Function(
    name="sufficient_statistics",
    reference=lib.sufficient_statistics,
    examples=[([1, 0, 1, 1, 0],), ([0, 0, 1, 0],), ([1, 1, 1, 0, 1, 1, 0],)],
    draw=mixed_flips,
    edges={
        "no heads": lambda rng: ([0] * draws.count(rng, 2, 9),),
        "no tails": lambda rng: ([1] * draws.count(rng, 2, 9),),
        "no flips": lambda rng: (np.zeros(0, dtype=int),),
    },
    mistakes=[
        Mistake(
            "returned tails before heads",
            "The counts are right but in the wrong order. Heads, the 1s, come first.",
            lambda flips: (np.sum(flips == 0), np.sum(flips == 1)),
        ),
        Mistake(
            "returned the total for the tails",
            "Your second number counts all the flips. It should count only the tails.",
            lambda flips: (np.sum(flips), len(flips)),
        ),
        Mistake(
            "returned shares in place of counts",
            "Shares forget how many flips there were, and the likelihood needs that. Give counts.",
            lambda flips: (np.mean(flips), 1 - np.mean(flips)),
        ),
        Mistake(
            "counted only the outcomes that appear",
            "An outcome that never came up still needs its count, which is 0.",
            lambda flips: np.unique(flips, return_counts=True)[1][::-1],
        ),
        Mistake(
            "used a list method on an array",
            "`flips` is a NumPy array, which lacks list methods such as `.count`. "
            "What does adding up its 1s and 0s give?",
            lambda flips: (flips.count(1), flips.count(0)),
        ),
        Mistake(
            "took the length of a mask",
            "A comparison gives True or False for every flip, so its length is all the flips. "
            "Add it up to count the Trues.",
            lambda flips: (len(flips == 1), len(flips == 0)),
        ),
    ],
    hints=[
        "What do you get when you add up a row of 1s and 0s?",
        "Every flip that is not a head is a tail, and `len` tells you how many flips there are.",
    ],
    why="Adding 1s and 0s counts the 1s, and the rest are tails. "
    "The order is thrown away, since the likelihood never uses it.",
)

binomial_probability = Function(
    name="binomial_probability",
    reference=lib.binomial_probability,
    examples=[(0.6, 3, 2), (0.6, 1, 2), (0.25, 2, 5)],
    # Few enough flips for an answer that lists every order.
    draw=lambda rng: (draws.number(rng), draws.count(rng, 1, 8), draws.count(rng, 1, 8)),
    edges={
        "no heads": lambda rng: (draws.number(rng), 0, draws.count(rng, 2, 9)),
        "no tails": lambda rng: (draws.number(rng), draws.count(rng, 2, 9), 0),
    },
    mistakes=[
        Mistake(
            "counted only one order",
            "That is the probability of one sequence. Many sequences have these counts.",
            lambda theta, heads, tails: theta**heads * (1 - theta) ** tails,
        ),
        Mistake(
            "chose from the heads in place of all the flips",
            "Check what you give to `comb`. The places are chosen from among all of the flips.",
            lambda theta, heads, tails: (
                math.comb(heads, tails) * theta**heads * (1 - theta) ** tails
            ),
        ),
        Mistake(
            "counted every shuffle as a new sequence",
            "You counted too many orders. Exchanging two heads leaves the sequence as it was.",
            lambda theta, heads, tails: (
                math.factorial(heads + tails) * theta**heads * (1 - theta) ** tails
            ),
        ),
        Mistake(
            "swapped heads and tails",
            "The number of orders is right, but you gave `theta` to the tails.",
            lambda theta, heads, tails: (
                math.comb(heads + tails, heads) * theta**tails * (1 - theta) ** heads
            ),
        ),
        Mistake(
            "swapped the arguments of comb",
            "You get 0 whenever there are tails. `math.comb` takes the number of flips first, "
            "and then the number of places to choose.",
            lambda theta, heads, tails: (
                math.comb(heads, heads + tails) * lib.likelihood(theta, heads, tails)
            ),
        ),
    ],
    hints=[
        "All the sequences with these counts are equally probable. How many of them are there?",
        "A sequence is fixed once you choose which of all the flips are the heads.",
        "Multiply the number of such choices by the likelihood of one sequence.",
    ],
    why="Different orders cannot both happen, so their probabilities add. They are all equal, "
    "so the sum is the number of orders times the probability of any one.",
)

revised_given_score = Number(
    name="revised_given_score",
    answer=lib.grid_posterior([0.8, 0.25], [0.7, 0.3], 5, 5)[0],
    mistakes=[
        Mistake(
            "ignored the base rate",
            "You compared the likelihoods alone. Most of the students revise.",
            lib.grid_posterior([0.8, 0.25], [0.5, 0.5], 5, 5)[0],
        ),
        Mistake(
            "left out the tails",
            "You scored only the right answers. The five wrong ones are data too.",
            lib.grid_posterior([0.8, 0.25], [0.7, 0.3], 5, 0)[0],
        ),
        Mistake(
            "gave a guess an even chance",
            "You let a guess be right half of the time. Each question has four options.",
            lib.grid_posterior([0.8, 0.5], [0.7, 0.3], 5, 5)[0],
        ),
        Mistake(
            "gave the likelihood for the posterior",
            "That is how often a student who revised scores 5. The question runs the other way.",
            lib.binomial_probability(0.8, 5, 5),
        ),
    ],
    hints=[
        "Each kind of student is a tack, and a right answer is heads. What is theta for each?",
        "Find the probability of five right and five wrong under each, multiply by its prior, "
        "and normalise.",
    ],
    why="Five out of ten is a little over twice as probable from a guesser, which almost cancels "
    "the prior odds of 7 to 3. The number of orders is the same for both, so it drops out.",
)

logs_multiplied = Mistake(
    "multiplied the logs",
    "You multiplied the two terms. The log of a product is the sum of the logs.",
    lambda theta, heads, tails: heads * np.log(theta) * tails * np.log(1 - theta),
)
outcomes_swapped = Mistake(
    "swapped heads and tails",
    "You paired the tails with `theta`. It is the probability of heads.",
    lambda theta, heads, tails: tails * np.log(theta) + heads * np.log(1 - theta),
)

simple_log_likelihood = Function(
    name="simple_log_likelihood",
    reference=lib.log_likelihood,
    examples=[(0.6, 3, 2), (0.1, 2, 3), (0.8, 4, 1)],
    draw=theta_and_counts,
    edges={
        "an array of thetas": several_thetas,
        "no heads": lambda rng: (draws.number(rng), 0, draws.count(rng)),
        "thousands of flips": lambda rng: (draws.number(rng), *rng.integers(2000, 5000, 2)),
    },
    mistakes=[
        Mistake(
            "took the log after the product had underflowed",
            "The product is rounded to 0 before you take its log. Take logs first, then add.",
            lambda theta, heads, tails: np.log(theta**heads * (1 - theta) ** tails),
        ),
        logs_multiplied,
        outcomes_swapped,
        Mistake(
            "split the log of a difference",
            "The log of 1 - theta is not 1 minus the log of theta. Subtract first.",
            lambda theta, heads, tails: heads * np.log(theta) + tails * (1 - np.log(theta)),
        ),
        Mistake(
            "used a log that takes only one number",
            "The `math` module works on one number at a time. `np.log` takes whole arrays.",
            lambda theta, heads, tails: heads * math.log(theta) + tails * math.log(1 - theta),
        ),
    ],
    hints=[
        "Do not work out the likelihood first: it may already have underflowed.",
        "You need two terms, each a count times `np.log` of a probability.",
    ],
    why="Each flip adds the log of its own probability, so the tiny product is never formed.",
)

breakage_variance = Number(
    name="breakage_variance",
    answer=0.3 * 1**2 + 0.2 * 4**2 - 1.1**2,
    decimals=2,
    mistakes=[
        Mistake(
            "gave the expectation for the variance",
            "That is the expectation. Now average the squared distances from it.",
            1.1,
        ),
        Mistake(
            "measured the distances from 0",
            "That is the average square of the values. Measure each from the expectation.",
            3.5,
        ),
        Mistake(
            "gave the standard deviation",
            "That is the square root of the variance. Stop one step sooner.",
            math.sqrt(2.29),
        ),
        Mistake(
            "gave every value the same weight",
            "You took a plain average of the squared distances. Weight each by its probability.",
            (1.1**2 + 0.1**2 + 2.9**2) / 3,
        ),
    ],
    hints=[
        "Find the expectation first: each value times its probability, added up.",
        "Square each value's distance from that, and average with the same probabilities.",
    ],
    why="The expectation is 1.1, and the squared distances are 1.21, 0.01 and 8.41. The rare bad "
    "box supplies most of the variance, because distances are squared.",
)

what_widens_the_runs = Choice(
    name="what_widens_the_runs",
    answer="A",
    mistakes=[
        Mistake(
            "thought alternating flicks spread the counts",
            "That does break independence. But if heads and tails take turns, a run ends with "
            "four or five heads. Is that more spread, or less?",
            "B",
        ),
        Mistake(
            "thought the order within a run changes its count",
            "Sorted flicks would not look i.i.d., but sorting a run leaves its count as it was.",
            "C",
        ),
        Mistake(
            "thought any change in theta spreads the counts",
            "Push it to the extreme: the first six flicks are sure to be heads, and the last "
            "three tails. How much would the runs differ from one another?",
            "D",
        ),
    ],
    hints=[
        "You need more runs with very few heads, and also more with very many.",
        "Take each story to its extreme, and picture the counts that it would give.",
    ],
    why="Flicks that copy one another make streaks, and streaks give very high and very low "
    "counts. So the spread shows that the model is wrong, but not which assumption has failed.",
)

log_likelihood = Function(
    name="log_likelihood",
    reference=lib.log_likelihood,
    examples=[(0.6, 3, 2), (0.1, 2, 3), (0.8, 4, 1)],
    draw=theta_and_counts,
    edges=THETA_EDGES | {"a million flips": a_million_flips},
    mistakes=[
        Mistake(
            "took the log after the product had underflowed",
            "The product is rounded to 0 before you take its log. Take logs first, then add.",
            lambda theta, heads, tails: np.log(theta**heads * (1 - theta) ** tails),
        ),
        Mistake(
            "got nan from 0 log 0",
            "NumPy makes 0 times the log of 0 into nan. An outcome that never came up should add "
            "nothing, even when its probability is 0.",
            lambda theta, heads, tails: heads * np.log(theta) + tails * np.log(1 - theta),
        ),
        logs_multiplied,
        outcomes_swapped,
        Mistake(
            "used logs to base 10",
            "You used base 10. We want the natural logarithm, which NumPy calls `np.log`.",
            lambda theta, heads, tails: heads * np.log10(theta) + tails * np.log10(1 - theta),
        ),
        Mistake(
            "used a log that takes only one number",
            "The `math` module works on one number at a time. NumPy and SciPy take whole arrays.",
            lambda theta, heads, tails: heads * math.log(theta) + tails * math.log(1 - theta),
        ),
        Mistake(
            "swapped the arguments of xlogy",
            "You took the logs of the counts. `xlogy(x, y)` takes the log of its second argument, "
            "so that is where the probability goes.",
            lambda theta, heads, tails: (
                special.xlogy(theta, heads) + special.xlogy(1 - theta, tails)
            ),
        ),
    ],
    hints=[
        "The log of a product is a sum, and the log of a power brings the exponent down in front.",
        "You should have two terms, each a count times the log of a probability.",
        "Work out each term with `special.xlogy`, or leave a term out when its count is 0.",
    ],
    why="The tiny product is never formed, so nothing underflows. An outcome that never came up "
    "contributes a factor of 1 to the likelihood, and so 0 to its log.",
)

reordered_draws_error = Choice(
    name="reordered_draws_error",
    answer="C",
    mistakes=[
        Mistake(
            "missed that the counts differ",
            "Is the second sequence really a shuffle of the first? Count the black balls in each.",
            "A",
        ),
        Mistake(
            "thought the order of i.i.d. draws matters",
            "Factors can be multiplied in any order, so shuffling i.i.d. draws changes nothing. "
            "Look at what each sequence contains.",
            "B",
        ),
        Mistake(
            "thought different counts never tie",
            "They are different functions of theta, but two curves can still meet. "
            "Try a bucket that favours neither colour.",
            "D",
        ),
    ],
    hints=[
        "Find the sufficient statistics of each sequence.",
        "Write out both likelihoods, and cancel what they share. When can the rest be equal?",
    ],
    why="The first sequence has three black balls and the second has two, so neither is a shuffle "
    "of the other. They tie only if the colours are equally likely, or if both are impossible.",
)

EXERCISES = [
    likelihood,
    sufficient_statistics,
    binomial_probability,
    revised_given_score,
    simple_log_likelihood,
    breakage_variance,
    what_widens_the_runs,
    log_likelihood,
    reordered_draws_error,
]
