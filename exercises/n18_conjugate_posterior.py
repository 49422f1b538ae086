"""The conjugate update, the evidence as an integral, and a Bayes factor."""

import math

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number


def prior(rng: np.random.Generator) -> Arguments:
    return round(draws.number(rng, 0.5, 9), 1), round(draws.number(rng, 0.5, 9), 1)


def prior_and_flips(rng: np.random.Generator) -> Arguments:
    return *prior(rng), draws.count(rng, 1, 25), draws.count(rng, 1, 25)


def no_heads(rng: np.random.Generator) -> Arguments:
    return *prior(rng), 0, draws.count(rng, 1, 9)


def ten_thousand_flips(rng: np.random.Generator) -> Arguments:
    heads = draws.count(rng, 4850, 5150)
    return *prior(rng), heads, 10_000 - heads


def firm_prior(rng: np.random.Generator) -> Arguments:
    alpha = 1000 * draws.count(rng, 2, 9)
    return alpha, alpha + 500, draws.count(rng), draws.count(rng)


def sequence_evidence(alpha: float, beta: float, heads: int, tails: int) -> float:
    return math.exp(lib.beta_log_evidence(alpha, beta, heads, tails))


def one_vat(if_one: float | np.ndarray, if_two: float | np.ndarray) -> float:
    """The posterior probability of one vat, from the two evidences."""
    return lib.bayes_rule([0.75, 0.25], [float(if_one), float(if_two)])[0]


beta_update = Function(
    name="beta_update",
    reference=lib.beta_update,
    examples=[(2, 5, 7, 3), (1, 1, 7, 3), (0.5, 2, 4, 1)],
    draw=prior_and_flips,
    edges={"no heads": no_heads, "no flips": lambda rng: (*prior(rng), 0, 0)},
    mistakes=[
        Mistake(
            "returned the exponents for the parameters",
            "Those are the posterior's exponents. Its parameters are each one more.",
            lambda alpha, beta, heads, tails: (alpha + heads - 1, beta + tails - 1),
        ),
        Mistake(
            "swapped heads and tails",
            "Your counts are crossed. Heads are powers of theta, so they join `alpha`.",
            lambda alpha, beta, heads, tails: (alpha + tails, beta + heads),
        ),
        Mistake(
            "added every flip to beta",
            "Your second parameter grew by the number of flips. Only tails belong there.",
            lambda alpha, beta, heads, tails: (alpha + heads, beta + heads + tails),
        ),
        Mistake(
            "ignored the prior",
            "That is the posterior from a flat prior. Start from the `alpha` and `beta` given.",
            lambda alpha, beta, heads, tails: (heads + 1, tails + 1),
        ),
        Mistake(
            "multiplied the parameters by the counts",
            "The curves are multiplied, but multiplying powers adds their exponents.",
            lambda alpha, beta, heads, tails: (alpha * heads, beta * tails),
        ),
    ],
    hints=[
        "In our small case Beta(2, 2) became Beta(5, 4). Where did the 5 and the 4 come from?",
        "Each head raises one parameter by 1, and each tail the other. Return both.",
    ],
    why="A head multiplies the curve by theta, which raises alpha by one. A tail multiplies it "
    "by 1 - theta, which raises beta by one.",
)

parcel_damage_rate = Number(
    name="parcel_damage_rate",
    answer=lib.beta_mean(*lib.beta_update(1, 1, 6, 32)),
    mistakes=[
        Mistake(
            "counted the same data twice",
            "You counted Monday's parcels twice. Read Wednesday's note again.",
            10 / 52,
        ),
        Mistake(
            "ignored the prior",
            "That is the plain share of damaged parcels, the peak. A flat prior is Beta(1, 1), "
            "and it counts in the mean.",
            6 / 38,
        ),
        Mistake(
            "discarded data for their stopping rule",
            "You left out Friday. However she chose to stop, each parcel that she opened is a "
            "factor in the likelihood.",
            6 / 32,
        ),
        Mistake(
            "miscounted the last run",
            "On Friday she opened eight parcels in all, and the damaged one was among them.",
            7 / 41,
        ),
        Mistake(
            "added every parcel to beta",
            "Your second parameter grew by all the parcels. Only the sound ones belong there.",
            7 / 46,
        ),
    ],
    hints=[
        "How many different parcels were opened, and how many of those were damaged?",
        "Add the damaged and the sound to the parameters of the flat prior, and take the mean of "
        "that Beta.",
    ],
    why="Six damaged and 32 sound turn Beta(1, 1) into Beta(7, 33). Each parcel counts once, in "
    "whatever batches it came.",
)

evidence_of_three_flips = Number(
    name="evidence_of_three_flips",
    answer=math.exp(lib.beta_log_evidence(2, 1, 1, 2)),
    decimals=4,
    mistakes=[
        Mistake(
            "dropped the prior's constant",
            "You left out the prior's 2. Constants can be dropped from a shape, but not from P(D).",
            1 / 30,
        ),
        Mistake(
            "ignored the prior",
            "That is the area under the likelihood alone. Weight it by the prior first.",
            1 / 12,
        ),
        Mistake(
            "used the likelihood at the prior's mean",
            "That is the likelihood at one theta, the prior's mean. Average it over every theta.",
            2 / 27,
        ),
        Mistake(
            "counted every order of the flips",
            "That is the chance of one head in any position. We want this one sequence.",
            0.2,
        ),
    ],
    hints=[
        "Write the likelihood of tails, heads, tails, and multiply it by the prior.",
        "You have a constant times powers of theta and 1 - theta. Multiply out and integrate, or "
        "recognise the area as a value of B.",
    ],
    why="Likelihood times prior is 2 theta^2 (1 - theta)^2, whose area is 2 B(3, 3) = 1/15.",
)

beta_evidence = Function(
    name="beta_evidence",
    reference=sequence_evidence,
    examples=[(2, 3, 4, 1), (2, 2, 3, 2), (0.5, 1.5, 2, 6)],
    draw=prior_and_flips,
    edges={"no heads": no_heads, "no flips": lambda rng: (*prior(rng), 0, 0)},
    mistakes=[
        Mistake(
            "dropped the prior's normaliser",
            "You have only the posterior's B. The prior's B stood in front of the integral.",
            lambda alpha, beta, heads, tails: special.beta(alpha + heads, beta + tails),
        ),
        Mistake(
            "turned the ratio upside down",
            "Your ratio is upside down, so it is above 1. The posterior's B goes on top.",
            lambda alpha, beta, heads, tails: 1 / sequence_evidence(alpha, beta, heads, tails),
        ),
        Mistake(
            "included a binomial coefficient",
            "You counted every order of the flips. D is one particular sequence.",
            lambda alpha, beta, heads, tails: (
                math.comb(heads + tails, heads) * sequence_evidence(alpha, beta, heads, tails)
            ),
        ),
        Mistake(
            "used the likelihood at the prior's mean",
            "That is the likelihood at one theta, the prior's mean. The evidence averages it "
            "over every theta.",
            lambda alpha, beta, heads, tails: lib.likelihood(alpha / (alpha + beta), heads, tails),
        ),
        Mistake(
            "swapped heads and tails",
            "Your counts are crossed. Heads join `alpha`.",
            lambda alpha, beta, heads, tails: sequence_evidence(alpha, beta, tails, heads),
        ),
    ],
    hints=[
        "The primes mark the posterior's parameters. Find those first.",
        "Call `special.beta` for the posterior's parameters and for the prior's, and divide.",
    ],
    why="Likelihood times prior is an unscaled Beta curve divided by the prior's B, and the area "
    "under that curve is the posterior's B.",
)

fair_coin_bayes_factor = Function(
    name="fair_coin_bayes_factor",
    reference=lib.fair_coin_bayes_factor,
    examples=[(1, 1, 7, 3), (2, 3, 4, 1), (2, 2, 0, 5)],
    draw=prior_and_flips,
    edges={
        "ten thousand flips": ten_thousand_flips,
        "prior parameters in the thousands": firm_prior,
    },
    mistakes=[
        Mistake(
            "turned the ratio upside down",
            "That is the factor in favour of the rival. The fair coin goes on top.",
            lambda alpha, beta, heads, tails: np.exp(
                special.betaln(alpha + heads, beta + tails)
                - special.betaln(alpha, beta)
                + (heads + tails) * np.log(2)
            ),
        ),
        Mistake(
            "returned the log of the factor",
            "That is the log of the Bayes factor. One step is left.",
            lambda alpha, beta, heads, tails: (
                special.betaln(alpha, beta)
                - special.betaln(alpha + heads, beta + tails)
                - (heads + tails) * np.log(2)
            ),
        ),
        Mistake(
            "divided the logs",
            "You divided one log evidence by the other. To divide probabilities, subtract logs.",
            lambda alpha, beta, heads, tails: (
                (heads + tails)
                * np.log(0.5)
                / (special.betaln(alpha + heads, beta + tails) - special.betaln(alpha, beta))
            ),
        ),
        Mistake(
            "let the rival pick its best theta",
            "You scored the rival at the MLE, chosen after seeing the flips. It has to average "
            "over its prior.",
            lambda alpha, beta, heads, tails: (
                ((heads + tails) / 2) ** (heads + tails) / (heads**heads * tails**tails)
            ),
        ),
        Mistake(
            "counted only the fair coin's heads",
            "The fair coin has to account for the tails too. Each of them has probability 1/2.",
            lambda alpha, beta, heads, tails: np.exp(
                special.betaln(alpha, beta)
                - special.betaln(alpha + heads, beta + tails)
                - heads * np.log(2)
            ),
        ),
        Mistake(
            "let both evidences underflow",
            "Each evidence alone is too small for a float. Compare the rival's two densities at "
            "0.5, or stay in logs until the last step.",
            lambda alpha, beta, heads, tails: (
                0.5 ** (heads + tails)
                / np.exp(special.betaln(alpha + heads, beta + tails) - special.betaln(alpha, beta))
            ),
        ),
        Mistake(
            "scored the fair coin on one flip",
            "You gave the fair coin 1/2 for the whole sequence. It earns that for each flip.",
            lambda alpha, beta, heads, tails: 0.5 / sequence_evidence(alpha, beta, heads, tails),
        ),
        Mistake(
            "took a uniform prior for the fair coin",
            "You scored the fair coin as Beta(1, 1). That prior allows every theta, and the fair "
            "model allows only 1/2.",
            lambda alpha, beta, heads, tails: (
                sequence_evidence(1, 1, heads, tails) / sequence_evidence(alpha, beta, heads, tails)
            ),
        ),
        Mistake(
            "left out the prior's height",
            "That is the posterior's height at 0.5. Divide by the prior's, which is 1 only in "
            "special cases.",
            lambda alpha, beta, heads, tails: lib.beta_pdf(0.5, alpha + heads, beta + tails),
        ),
        Mistake(
            "let the fair coin's evidence underflow",
            "Something rounded to 0 on the way, as 1/2 to the power of thousands does. Compare "
            "densities, or multiply ln(1/2) by the number of flips.",
            lambda alpha, beta, heads, tails: np.exp(
                np.log(0.5 ** (heads + tails)) - lib.beta_log_evidence(alpha, beta, heads, tails)
            ),
        ),
    ],
    hints=[
        "The factor is also the rival's posterior density at 0.5 over its prior density there.",
        "Which Beta is the rival's posterior? `stats.beta.pdf(0.5, ...)` gives a Beta's height.",
        "Add the flips to `alpha` and `beta` for the height afterwards. Divide it by the height "
        "before.",
    ],
    why="Each model is scored by the probability that it gave to the data. Both scores are tiny, "
    "but their ratio is an ordinary number: the factor by which the data raise the rival's "
    "density at one half.",
)

why_the_fair_coin_wins = Choice(
    name="why_the_fair_coin_wins",
    answer="A",
    mistakes=[
        Mistake(
            "thought the winner must fit best",
            "The likelihood peaks at the MLE, 0.5067, where it is about 2.5 times its value at "
            "0.5. But was the rival scored at its peak?",
            "B",
        ),
        Mistake(
            "took the Bayes factor for the posterior odds",
            "Look at what your function is given. How plausible each model was beforehand never "
            "enters it.",
            "C",
        ),
        Mistake(
            "blamed rounding for the result",
            "The evidences are tiny, but your function never has to store them. Exact fractions "
            "give the same factor.",
            "D",
        ),
    ],
    hints=[
        "The rival's evidence is an average of the likelihood over every theta from 0 to 1.",
        "How well does theta = 0.2 explain these flips? Or 0.6? What share of thetas do well?",
    ],
    why="Each model has a total probability of 1 to share among all possible results. One that "
    "allows for everything can give little to each, so it loses to a sharper model that turns "
    "out nearly right. This built-in preference is often called Occam's razor.",
)

bags_from_one_vat = Number(
    name="bags_from_one_vat",
    answer=one_vat(
        sequence_evidence(1, 1, 6, 5), sequence_evidence(1, 1, 5, 1) * sequence_evidence(1, 1, 1, 4)
    ),
    mistakes=[
        Mistake(
            "ignored the prior odds",
            "That treats one vat and two as equally likely beforehand. Most packs come from one.",
            1260 / (1260 + 5544),
        ),
        Mistake(
            "gave the Bayes factor for the probability",
            "That is the Bayes factor. Multiply the prior odds by it, and turn the result into a "
            "probability.",
            1260 / 5544,
        ),
        Mistake(
            "gave the odds for the probability",
            "Those are the posterior odds. Turn them into a probability.",
            3 * 1260 / 5544,
        ),
        Mistake(
            "let each model pick its best theta",
            "You scored each vat at the share that fits best. That always flatters two vats: "
            "average over the prior.",
            one_vat(
                lib.likelihood(6 / 11, 6, 5),
                lib.likelihood(5 / 6, 5, 1) * lib.likelihood(1 / 5, 1, 4),
            ),
        ),
        Mistake(
            "scored the models on different data",
            "You scored one vat on the total number of reds, and two vats on each bag's number. "
            "Score both on the same thing, such as the sweets in one order.",
            one_vat(1 / 12, 1 / 7 * 1 / 6),
        ),
        Mistake(
            "fixed the single vat at one half",
            "You took the single vat to be half red. Its share is unknown too.",
            one_vat(0.5**11, 1 / 1260),
        ),
        Mistake(
            "answered with the prior",
            "That was the probability before you looked in the bags.",
            0.75,
        ),
    ],
    hints=[
        "There are two hypotheses. How many unknown shares does each have?",
        "One vat has one evidence, for all the sweets pooled. Two vats have an evidence each, "
        "and they multiply. Then use Bayes' rule.",
    ],
    why="The evidences are 1/5544 for one vat and 1/42 × 1/30 for two. The sweets favour two "
    "vats by 4.4 to 1, which only just overturns prior odds of 3 to 1.",
)

beta_log_evidence = Function(
    name="beta_log_evidence",
    reference=lib.beta_log_evidence,
    examples=[(2, 3, 4, 1), (2, 2, 3, 2), (0.5, 1.5, 2, 6)],
    draw=prior_and_flips,
    edges={
        "no heads": no_heads,
        "ten thousand flips": ten_thousand_flips,
        "prior parameters in the thousands": firm_prior,
    },
    mistakes=[
        Mistake(
            "dropped the prior's normaliser",
            "You have only the posterior's B. The prior's B stood in front of the integral, and "
            "it is 1 only in special cases.",
            lambda alpha, beta, heads, tails: special.betaln(alpha + heads, beta + tails),
        ),
        Mistake(
            "returned the evidence without its log",
            "That is P(D) itself. Return its natural log.",
            lambda alpha, beta, heads, tails: np.exp(
                special.betaln(alpha + heads, beta + tails) - special.betaln(alpha, beta)
            ),
        ),
        Mistake(
            "divided the logs",
            "You divided one log by the other. The log of a ratio is a difference.",
            lambda alpha, beta, heads, tails: (
                special.betaln(alpha + heads, beta + tails) / special.betaln(alpha, beta)
            ),
        ),
        Mistake(
            "turned the ratio upside down",
            "Your sign is wrong. P(D) is at most 1, so its log cannot be positive.",
            lambda alpha, beta, heads, tails: (
                special.betaln(alpha, beta) - special.betaln(alpha + heads, beta + tails)
            ),
        ),
        Mistake(
            "included a binomial coefficient",
            "You counted every order of the flips. D is one particular sequence.",
            lambda alpha, beta, heads, tails: (
                special.betaln(alpha + heads, beta + tails)
                - special.betaln(alpha, beta)
                + np.log(special.binom(heads + tails, heads))
            ),
        ),
        Mistake(
            "took the log too late",
            "B had underflowed to 0 before you took the log. Ask for its log directly.",
            lambda alpha, beta, heads, tails: np.log(
                special.beta(alpha + heads, beta + tails) / special.beta(alpha, beta)
            ),
        ),
        Mistake(
            "took the log of a log",
            "The log of a negative number is nan. If you called `np.log` on what `betaln` gave, "
            "leave it out: that is a log already.",
            lambda alpha, beta, heads, tails: np.log(
                lib.beta_log_evidence(alpha, beta, heads, tails)
            ),
        ),
    ],
    hints=[
        "The evidence is a ratio of two values of B. What is the log of a ratio?",
        "Call `special.betaln` twice: for the posterior's parameters, and for the prior's.",
    ],
    why="Likelihood times prior is an unscaled Beta curve divided by the prior's normaliser, and "
    "the area under an unscaled Beta curve is B by definition.",
)

conjugacy_slip = Choice(
    name="conjugacy_slip",
    answer="C",
    mistakes=[
        Mistake(
            "doubted that P(D) can be dropped",
            "Line 1 is sound. P(D) does not depend on theta, and the sign says only 'is "
            "proportional to'.",
            "A",
        ),
        Mistake(
            "doubted that the normaliser can be dropped",
            "Line 2 is sound. The prior's B(alpha, beta) is one more constant, so it can go.",
            "B",
        ),
        Mistake(
            "blamed the conclusion",
            "Line 4 does not follow from line 3, true. But does line 3 follow from line 2? "
            "Try both with no flips at all.",
            "D",
        ),
    ],
    hints=[
        "With no flips, every line should give back the prior. Put heads = tails = 0 in each.",
        "Or put in our small case, Beta(2, 2) with 3 heads and 2 tails, and compare the powers.",
    ],
    why="Exponents add, so the power of (1 - theta) is beta + tails - 1, not + 1. With that "
    "mended, each exponent is one less than a parameter of line 4, which was right all along.",
)

EXERCISES = [
    beta_update,
    parcel_damage_rate,
    evidence_of_three_flips,
    beta_evidence,
    fair_coin_bayes_factor,
    why_the_fair_coin_wins,
    bags_from_one_vat,
    beta_log_evidence,
    conjugacy_slip,
]
