"""Why maximum likelihood needs a prior, and what a prior does to it."""

import math

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.compare import Tolerance
from coursekit.values import Formula

PRIORS = ["2 * x", "6 * x * (1 - x)", "3 * (1 - x) ** 2", "0.5 + x", "12 * x**2 * (1 - x)"]
HILL = Formula("6 * x * (1 - x)")
TENT = Formula("max(0, 4 - 16 * abs(x - 0.5))")


def point_and_reach(rng: np.random.Generator) -> Arguments:
    """Mostly under the tent, where the results vary."""
    reach = draws.number(rng, 0.1, 0.4)
    return draws.number(rng, 0.5 - 1.2 * reach, 0.5 + 1.2 * reach), reach


def two_thetas(rng: np.random.Generator) -> Arguments:
    prior = Formula(str(rng.choice(PRIORS)))
    counts = draws.count(rng, 1, 12), draws.count(rng, 1, 12)
    return prior, draws.number(rng, 0.1, 0.9), draws.number(rng, 0.1, 0.9), *counts


def thousands_of_flips(rng: np.random.Generator) -> Arguments:
    counts = draws.count(rng, 1500, 2500), draws.count(rng, 1500, 2500)
    return HILL, draws.number(rng, 0.48, 0.495), draws.number(rng, 0.5, 0.52), *counts


def one_theta(rng: np.random.Generator) -> Arguments:
    prior, theta, _, heads, tails = two_thetas(rng)
    return prior, theta, heads, tails


chance_mle_rules_out = Function(
    name="chance_mle_rules_out",
    reference=lib.chance_mle_rules_out,
    examples=[(0.3, 2), (0.9, 5), (0.5, 3)],
    draw=lambda rng: (draws.number(rng), draws.count(rng, 2, 10)),
    edges={"a single flip": lambda rng: (draws.number(rng), 1)},
    mistakes=[
        Mistake(
            "counted only runs of tails",
            "That is the chance of no heads. A run with no tails rules out a side too.",
            lambda theta, n: (1 - theta) ** n,
        ),
        Mistake(
            "counted only runs of heads",
            "That is the chance of no tails. A run with no heads rules out a side too.",
            lambda theta, n: theta**n,
        ),
        Mistake(
            "multiplied the chances of two alternatives",
            "All heads and all tails are separate ways for it to happen. Either will do, so "
            "their chances add.",
            lambda theta, n: theta**n * (1 - theta) ** n,
        ),
        Mistake(
            "gave the chance of seeing both sides",
            "That is the chance that both sides turn up, when the MLE rules out nothing.",
            lambda theta, n: 1 - theta**n - (1 - theta) ** n,
        ),
    ],
    hints=[
        "Which sequences of flips give an MLE of exactly 0? Which give exactly 1?",
        "There is one sequence of each kind. Find the probability of each from `theta` and `n`.",
    ],
    why="The MLE is 0 or 1 only when every flip agrees. Just two sequences do that, and they "
    "cannot both happen, so their probabilities add.",
)

tent_density = Function(
    name="tent_density",
    reference=lib.tent_density,
    examples=[
        (0.4, 0.25),
        (0.5, 0.2),
        (0.7, 0.4),
        (0.9, 0.3),
        (0.1, 0.25),
        (0.15, 0.45),
        (0.85, 0.4),
    ],
    draw=point_and_reach,
    edges={"a tent that reaches to 0 and 1": lambda rng: (draws.number(rng), 0.5)},
    tolerance=Tolerance(absolute=1e-9),
    mistakes=[
        Mistake(
            "made the peak 1 in place of the area",
            "Your tent is 1 high. It is the area of a density that must be 1, so a narrow tent "
            "has to be tall.",
            lambda theta, reach: max(0, 1 - abs(theta - 0.5) / reach),
        ),
        Mistake(
            "let the density go negative",
            "Your sides carry on down below 0. Beyond the feet of the tent the density is 0.",
            lambda theta, reach: (1 - abs(theta - 0.5) / reach) / reach,
        ),
        Mistake(
            "gave the tent an area of 2",
            "Your tent has area 2. Its base runs for `reach` on each side of the centre.",
            lambda theta, reach: 2 * max(0, 1 - abs(theta - 0.5) / reach) / reach,
        ),
        Mistake(
            "gave the tent an area of one half",
            "Your tent has area 1/2. A triangle covers only half of its base times its height.",
            lambda theta, reach: max(0, 1 - abs(theta - 0.5) / reach) / (2 * reach),
        ),
        Mistake(
            "used a signed distance from the centre",
            "Your curve keeps rising to the left of 0.5. It should fall with the distance from "
            "0.5, on either side.",
            lambda theta, reach: max(0, 1 - (theta - 0.5) / reach) / reach,
        ),
        Mistake(
            "kept the client's limits for every tent",
            "Your tent is cut off below 0.2 and above 0.8. Those were the client's limits: work "
            "them out from `reach`.",
            lambda theta, reach: lib.tent_density(theta, reach) if 0.2 <= theta <= 0.8 else 0,
        ),
    ],
    hints=[
        "Start with the peak. How high is a triangle of area 1 whose base is `2 * reach` long?",
        "`abs(theta - 0.5) / reach` is 0 at the peak and 1 at either foot.",
        "Lower the peak by that fraction of its height, and never return less than 0.",
    ],
    why="A base of 2 * reach needs a height of 1 / reach to give an area of 1. The firmer the "
    "belief, the narrower and taller its curve.",
)

two_tacks_compared = Number(
    name="two_tacks_compared",
    answer=lib.posterior_height_ratio(lambda x: lib.tent_density(x, 0.3), 0.35, 0.5, 0, 2),
    mistakes=[
        Mistake(
            "ignored the prior",
            "That is the ratio of the likelihoods. The client's prior has a say too.",
            0.65**2 / 0.25,
        ),
        Mistake(
            "ignored the data",
            "That is the ratio before any flips. Bring in how well each value explains two tails.",
            0.5,
        ),
        Mistake(
            "swapped heads and tails",
            "You used the chance of two heads. Both flips were tails.",
            0.5 * 0.35**2 / 0.25,
        ),
        Mistake(
            "turned the ratio upside down",
            "That is the height at 0.5 divided by the height at 0.35. Turn it over.",
            0.25 / (0.5 * 0.65**2),
        ),
    ],
    hints=[
        "For each of the two values, what is the chance of two tails in a row?",
        "Divide the likelihood at 0.35 by that at 0.5, then multiply by the ratio of the priors.",
    ],
    why="The flips favour 0.35 by a factor of 1.69, and the prior favours 0.5 by a factor of 2. "
    "Two tails are not quite enough to change which she finds more plausible.",
)

posterior_shape = Function(
    name="posterior_shape",
    reference=lambda prior, theta, heads, tails: lib.likelihood(theta, heads, tails) * prior(theta),
    examples=[(Formula("2 * x"), 0.25, 1, 2), (HILL, 0.8, 3, 2), (HILL, 0.3, 0, 4)],
    draw=one_theta,
    edges={
        "no flips": lambda rng: (HILL, draws.number(rng), 0, 0),
        "no tails": lambda rng: (HILL, draws.number(rng), draws.count(rng, 1, 6), 0),
    },
    mistakes=[
        Mistake(
            "ignored the prior",
            "That is the likelihood alone. Weight it by the prior's height at `theta`.",
            lambda prior, theta, heads, tails: lib.likelihood(theta, heads, tails),
        ),
        Mistake(
            "added the prior to the likelihood",
            "You added the two. Bayes' rule multiplies them, so that a theta must do well on both.",
            lambda prior, theta, heads, tails: lib.likelihood(theta, heads, tails) + prior(theta),
        ),
        Mistake(
            "swapped heads and tails",
            "Your counts are crossed. `theta` is the chance of heads.",
            lambda prior, theta, heads, tails: lib.likelihood(theta, tails, heads) * prior(theta),
        ),
        Mistake(
            "included a binomial coefficient",
            "You counted every order of the flips. The likelihood is that of the one sequence "
            "seen.",
            lambda prior, theta, heads, tails: (
                math.comb(heads + tails, heads) * lib.likelihood(theta, heads, tails) * prior(theta)
            ),
        ),
    ],
    hints=[
        "`prior(theta)` is the prior's height at `theta`.",
        "Multiply that by `theta` for each head, and by `1 - theta` for each tail.",
    ],
    why="A theta is plausible afterwards if it was plausible before and explains the flips. "
    "Dividing by P(D) would only rescale the curve.",
)

penalty_taker_ratio = Number(
    name="penalty_taker_ratio",
    answer=lib.posterior_height_ratio(lambda x: 1 + 2 * x, 0.8, 0.4, 3, 1),
    decimals=2,
    mistakes=[
        Mistake(
            "ignored the prior",
            "That is what the kicks alone say. The scout did not start out thinking the two "
            "rates equally plausible.",
            2**3 / 3,
        ),
        Mistake(
            "left out the miss",
            "You used her goals but not her miss. It ended the session, and it is data too.",
            2.6 / 1.8 * 2**3,
        ),
        Mistake(
            "counted the last kick as a goal too",
            "That would be four goals and then a miss. She took four kicks in all.",
            2.6 / 1.8 * 2**4 / 3,
        ),
        Mistake(
            "doubled for the prior, or for a fourth goal",
            "Either your prior starts from a height of 0, which his does not, or you left it out "
            "and counted four goals. She scored three. (If your story says 'twice as plausible', "
            "you are right for an older edition of this lesson. Get the new one.)",
            2**4 / 3,
        ),
        Mistake(
            "compared the prior at its two ends",
            "Three to one compares a rate of 100% with a rate of 0. Read the line's heights at "
            "80% and at 40%.",
            3 * 2**3 / 3,
        ),
        Mistake(
            "ignored the data",
            "That is what he thought before she kicked a ball.",
            2.6 / 1.8,
        ),
        Mistake(
            "turned the ratio upside down",
            "That compares 40% with 80%. Turn it over.",
            1.8 / 2.6 * 3 / 2**3,
        ),
    ],
    hints=[
        "The unknown is her scoring rate, theta. Draw a straight line from a height of 1 at "
        "theta = 0 to a height of 3 at theta = 1. How high is it at each of the two rates?",
        "Write out the four kicks in order. Find likelihood times prior at each rate, and divide.",
    ],
    why="The prior favours 80% by 2.6 to 1.8, and each of the three goals by a factor of 2. The "
    "miss counts against it by a factor of 3. No constant was needed, since it would cancel.",
)

flat_prior_argument = Choice(
    name="flat_prior_argument",
    answer="D",
    mistakes=[
        Mistake(
            "doubted that a flat curve is a density",
            "Step 1 is sound. A rectangle of width 1 and height 1 has area 1.",
            "A",
        ),
        Mistake(
            "doubted that a flat prior drops out",
            "Step 2 is sound. Multiplying by 1 changes nothing, and dividing by P(D) changes the "
            "scale but not the shape.",
            "B",
        ),
        Mistake(
            "doubted that the peaks agree",
            "Step 3 is sound. Scaling a curve does not move its highest point.",
            "C",
        ),
    ],
    hints=[
        "Try each step on two white balls. Sketch the likelihood from 0 to 1.",
        "A Bayesian predicts by averaging over every theta, weighted by the posterior. Where "
        "does your sketch have its peak, and where would it balance?",
    ],
    why="Only the peaks agree. Maximum likelihood keeps the peak and throws away the curve, while "
    "a Bayesian averages over all of it. After two whites the peak is at 0, but all the area "
    "lies to its right, and the average is 1/4.",
)

most_have_cheated = Number(
    name="most_have_cheated",
    answer=lib.interval_probability(lambda x: 12 / 11 * (1 + x) ** 2 * (1 - x), 0.5, 1),
    mistakes=[
        Mistake(
            "took the replies at face value",
            "You took the chance of a yes to be the share who cheated. An honest pupil says yes "
            "too, half of the time.",
            11 / 16,
        ),
        Mistake(
            "discarded the ambiguous replies",
            "You used only the no. A yes proves nothing, but it is likelier in a school with "
            "many cheats.",
            1 / 4,
        ),
        Mistake(
            "ignored the data",
            "That was the chance before anyone replied.",
            0.5,
        ),
        Mistake(
            "took the wrong side of the threshold",
            "That is the chance that fewer than half have cheated.",
            109 / 176,
        ),
        Mistake(
            "did not normalise the posterior",
            "That is an area under likelihood times prior. Divide by the whole area under that "
            "curve.",
            67 / 1536,
        ),
    ],
    hints=[
        "Let theta be the share who have cheated. Draw a tree for one pupil: coin first, then "
        "truth. What is the chance of a yes?",
        "Multiply the three replies' chances. Find the area under that curve above 0.5, by "
        "calculus or thin slices, and divide by its whole area.",
    ],
    why="The posterior is proportional to (1 + theta)^2 (1 - theta). The one no is surely "
    "honest, and outweighs two yeses that the coin may have forced.",
)

posterior_height_ratio = Function(
    name="posterior_height_ratio",
    reference=lib.posterior_height_ratio,
    examples=[(Formula("2 * x"), 0.25, 0.5, 0, 2), (HILL, 0.8, 0.4, 3, 2), (HILL, 0.3, 0.6, 4, 0)],
    draw=two_thetas,
    edges={
        "a prior that is 0 at theta": lambda rng: (TENT, draws.number(rng, 0.8, 0.95), 0.5, 9, 1),
        "thousands of flips": thousands_of_flips,
    },
    mistakes=[
        Mistake(
            "ignored the prior",
            "That is the ratio of the likelihoods. Each needs weighting by the prior's height.",
            lambda prior, theta, base, heads, tails: (
                (theta / base) ** heads * ((1 - theta) / (1 - base)) ** tails
            ),
        ),
        Mistake(
            "ignored the data",
            "That is the ratio of the priors. The flips have not been used.",
            lambda prior, theta, base, heads, tails: prior(theta) / prior(base),
        ),
        Mistake(
            "swapped heads and tails",
            "Your counts are crossed. `theta` and `base` are chances of heads.",
            lambda prior, theta, base, heads, tails: (
                (theta / base) ** tails
                * ((1 - theta) / (1 - base)) ** heads
                * prior(theta)
                / prior(base)
            ),
        ),
        Mistake(
            "turned the ratio upside down",
            "Your ratio is upside down. The height at `base` is the one to divide by.",
            lambda prior, theta, base, heads, tails: (
                (base / theta) ** heads
                * ((1 - base) / (1 - theta)) ** tails
                * prior(base)
                / prior(theta)
            ),
        ),
        Mistake(
            "let both heights underflow",
            "Each likelihood is too small for a float, so you divided 0 by 0. Divide before you "
            "raise to a power, or subtract log likelihoods.",
            lambda prior, theta, base, heads, tails: (
                (prior(theta) * theta**heads * (1 - theta) ** tails)
                / (prior(base) * base**heads * (1 - base) ** tails)
            ),
        ),
    ],
    hints=[
        "Redo the ratio at 0.35 with letters. `prior(theta)` is the height of the prior.",
        "Every head multiplies the ratio by the same factor, and every tail by another.",
        "A head's factor is `theta / base`. Raise each factor to its count, and multiply by the "
        "ratio of the priors.",
    ],
    why="P(D) divides both heights, so it cancels. What is left is the prior's ratio times one "
    "factor for each flip. For nearby thetas their powers fit in a float when the likelihoods do "
    "not; for distant ones, subtracting logs is safer.",
)

EXERCISES = [
    chance_mle_rules_out,
    tent_density,
    two_tacks_compared,
    posterior_shape,
    penalty_taker_ratio,
    flat_prior_argument,
    posterior_height_ratio,
    most_have_cheated,
]
