"""The peak of the posterior: finding it, and using it in place of the whole curve."""

from collections.abc import Callable

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.values import Formula

RATES = np.arange(1, 100_000) / 100_000
# Losses, as functions of the guess minus the truth.
SQUARED, ABSOLUTE, SHORTAGE = "x**2", "abs(x)", "np.maximum(x, -4 * x)"


def prior_and_flips(rng: np.random.Generator) -> Arguments:
    prior = draws.number(rng, 0.3, 8), draws.number(rng, 0.3, 8)
    return *prior, draws.count(rng, 1, 20), draws.count(rng, 1, 20)


def faint(rng: np.random.Generator) -> float:
    """Two of these sum to less than 1, so after one flip the formula's denominator is negative."""
    return draws.number(rng, 0.1, 0.4)


def grid_and_flips(rng: np.random.Generator) -> Arguments:
    size = draws.count(rng, 5, 9)
    thetas = np.sort(rng.choice(np.arange(1, 100), size, replace=False)) / 100
    while True:
        given = thetas, draws.table(rng, size), draws.count(rng, 1, 8), draws.count(rng, 1, 8)
        runner_up, best = np.sort(lib.grid_posterior(*given))[-2:]
        if best > 1.001 * runner_up:
            return given


def grid_and_many_flips(rng: np.random.Generator) -> Arguments:
    heads = 10_000 * draws.count(rng, 3, 8) + draws.count(rng, 1, 999)
    return np.arange(1, 10) / 10, draws.table(rng, 9), heads, 100_000 - heads


def peak_after_pools(prior: np.ndarray | float) -> float:
    """The peak of the posterior, after four positive pools of three and two negative."""
    return RATES[np.argmax(prior * lib.likelihood(1 - (1 - RATES) ** 3, 4, 2))]


def expected_losses(loss: Callable, thetas: np.ndarray, posterior: np.ndarray) -> np.ndarray:
    return np.array([np.sum(loss(guess - thetas) * posterior) for guess in thetas])


def least_loss(loss: Callable, thetas: np.ndarray, posterior: np.ndarray) -> float:
    return thetas[np.argmin(expected_losses(loss, thetas, posterior))]


def loss_and_posterior(rng: np.random.Generator) -> Arguments:
    loss = Formula(str(rng.choice([SQUARED, ABSOLUTE, SHORTAGE, "x**4", "np.exp(5 * x) - 5 * x"])))
    while True:
        size = draws.count(rng, 5, 9)
        thetas = np.sort(rng.choice(np.arange(1, 100), size, replace=False)) / 100
        posterior = draws.table(rng, size)
        best, runner_up = np.sort(expected_losses(loss, thetas, posterior))[:2]
        if runner_up > 1.001 * best:
            return loss, thetas, posterior


peak_by_hand = Number(
    name="peak_by_hand",
    answer=lib.map_estimate(5, 2, 1, 3),
    mistakes=[
        Mistake(
            "gave the mean for the mode",
            "That is the posterior's mean, its balance point. The peak comes from the exponents, "
            "and each is one less than its parameter.",
            6 / 11,
        ),
        Mistake(
            "ignored the prior",
            "That is the peak of the likelihood alone. The posterior includes the prior too.",
            1 / 4,
        ),
        Mistake(
            "ignored the flips",
            "That is the peak of the prior. Update it with the four flips first.",
            4 / 5,
        ),
        Mistake(
            "took only 1 from the denominator",
            "Each of the two exponents is one less than its parameter, so their sum is two less.",
            5 / 10,
        ),
        Mistake(
            "took nothing from the denominator",
            "You took 1 from the top and nothing from the bottom. The bottom is the sum of the "
            "two exponents.",
            5 / 11,
        ),
    ],
    hints=[
        "First find the posterior. Which Beta is it?",
        "Heads add to the first parameter and tails to the second. Those sums go into the formula.",
    ],
    why="The posterior is Beta(6, 5), with exponents 5 and 4, so it peaks at 5/9. That is between "
    "the prior's peak, 0.8, and the flips' own 0.25.",
)

mode_formula_slip = Choice(
    name="mode_formula_slip",
    answer="C",
    mistakes=[
        Mistake(
            "thought Beta parameters must be whole or at least 1",
            "That step is sound. Any positive parameters make a Beta, and the counts add to them.",
            "A",
        ),
        Mistake(
            "blamed the derivative",
            "That step is sound: the exponents are -0.5 and 2.5. Look at the sign of that slope.",
            "B",
        ),
        Mistake(
            "blamed the algebra",
            "Put -0.25 into the slope and you do get 0. The algebra solves the equation that it "
            "was given. Was that the right equation?",
            "D",
        ),
    ],
    hints=[
        "Work out the slope at theta = 0.1, 0.5 and 0.9.",
        "Sketch a curve on 0 to 1 that has slopes of those signs. Where is it highest?",
    ],
    why="This slope is negative all the way from 0 to 1, so the density is highest at the end, 0, "
    "where it is not level at all. The formula holds only if both posterior parameters are at "
    "least 1, and not both exactly 1. It is often printed without that condition.",
)

map_estimate = Function(
    name="map_estimate",
    reference=lib.map_estimate,
    examples=[(2, 2, 3, 2), (4, 2, 1, 6), (3, 2, 0, 4), (2, 5, 3, 0), (0.5, 0.5, 2, 5)],
    draw=prior_and_flips,
    edges={
        "no heads and alpha below 1": lambda rng: (draws.number(rng), 2, 0, draws.count(rng)),
        "no tails and beta below 1": lambda rng: (2, draws.number(rng), draws.count(rng), 0),
        "no heads and alpha = 1": lambda rng: (1, 1, 0, draws.count(rng)),
        "no tails and beta = 1": lambda rng: (1, 1, draws.count(rng), 0),
        "one tail and a very weak prior": lambda rng: (faint(rng), faint(rng), 0, 1),
        "one head and a very weak prior": lambda rng: (faint(rng), faint(rng), 1, 0),
        "posterior parameters that sum to 2": lambda rng: (0.5, 0.5, 1, 0),
        "no flips": lambda rng: (draws.number(rng, 1.1, 1.9), draws.number(rng, 1.1, 1.9), 0, 0),
    },
    mistakes=[
        Mistake(
            "gave the mean for the mode",
            "That is the posterior's mean. The peak depends on the exponents, each one less.",
            lambda alpha, beta, heads, tails: (alpha + heads) / (alpha + beta + heads + tails),
        ),
        Mistake(
            "took only 1 from the denominator",
            "The denominator is the sum of both exponents, and each of them has lost 1.",
            lambda alpha, beta, heads, tails: (
                (alpha + heads - 1) / (alpha + beta + heads + tails - 1)
            ),
        ),
        Mistake(
            "ignored the prior",
            "That is the maximum likelihood estimate. The MAP uses `alpha` and `beta` as well.",
            lambda alpha, beta, heads, tails: heads / (heads + tails),
        ),
        Mistake(
            "used the interior formula at a boundary",
            "You used the formula where the density has no level top. When a posterior "
            "parameter is below 1, which way does the curve climb?",
            lambda alpha, beta, heads, tails: (
                (alpha + heads - 1) / (alpha + beta + heads + tails - 2)
            ),
        ),
        Mistake(
            "clipped the formula to between 0 and 1",
            "Clipping can pick the wrong end, because the formula's denominator can be negative "
            "too. Decide from the posterior's parameters, before you divide.",
            lambda alpha, beta, heads, tails: min(
                1, max(0, (alpha + heads - 1) / (alpha + beta + heads + tails - 2))
            ),
        ),
        Mistake(
            "went to an end whenever a count was 0",
            "A count of 0 need not put the peak at an end: the prior can hold it inside. "
            "Test the posterior's parameters, not the counts.",
            lambda alpha, beta, heads, tails: (
                float(tails == 0)
                if heads * tails == 0
                else (alpha + heads - 1) / (alpha + beta + heads + tails - 2)
            ),
        ),
        Mistake(
            "tested the prior's parameters",
            "You went to an end because of `alpha` or `beta` alone. It is the posterior's shape "
            "that matters, so add the counts before you test.",
            lambda alpha, beta, heads, tails: (
                0
                if alpha <= 1
                else 1
                if beta <= 1
                else (alpha + heads - 1) / (alpha + beta + heads + tails - 2)
            ),
        ),
    ],
    hints=[
        "Find the posterior's parameters first, and call them a and b. Nothing else matters.",
        "What does theta to the power a - 1 do near 0 when a is below 1? And its partner near 1?",
        "There are three cases: a is at most 1, b is at most 1, or both are above 1.",
    ],
    why="With both parameters above 1 the density is 0 at each end, so its one level point is the "
    "peak. Otherwise it climbs all the way to one end: to 0 if the posterior's alpha is the "
    "small one, and to 1 if its beta is.",
)

herd_infection_peak = Number(
    name="herd_infection_peak",
    answer=peak_after_pools(1 - RATES),
    mistakes=[
        Mistake(
            "ignored the prior",
            "That is the peak of the likelihood. Her prior leans towards low rates.",
            peak_after_pools(1),
        ),
        Mistake(
            "took each mixture for one cow",
            "That would be right if six single cows had been tested. A mixture has three chances "
            "to be positive.",
            4 / 7,
        ),
        Mistake(
            "assumed one infected cow in each positive mixture",
            "You took exactly 4 of the 18 to be infected. A positive mixture may hold one, two "
            "or three.",
            4 / 19,
        ),
        Mistake(
            "assumed that every cow in a positive mixture is infected",
            "You took 12 of the 18 to be infected. One is enough to make a mixture positive.",
            12 / 19,
        ),
        Mistake(
            "turned the prior round",
            "Your prior rises towards a rate of 1. Hers falls.",
            peak_after_pools(RATES),
        ),
    ],
    hints=[
        "If the rate is theta, what is the chance that a mixture is negative? And positive?",
        "Multiply the six results by a prior proportional to 1 - theta. It is not a Beta, so use "
        "`np.argmax` on a grid.",
    ],
    why="A mixture is negative with probability (1 - theta)^3. The posterior is no Beta, but its "
    "peak needs no integral, which is the great attraction of the MAP.",
)

least_loss_estimate = Function(
    name="least_loss_estimate",
    reference=least_loss,
    examples=[
        (Formula(SQUARED), [0.1, 0.2, 0.4, 0.9], [0.4, 0.2, 0.1, 0.3]),
        (Formula(ABSOLUTE), [0.1, 0.2, 0.4, 0.9], [0.4, 0.2, 0.1, 0.3]),
        (Formula(SHORTAGE), [0.1, 0.3, 0.5, 0.7, 0.8, 0.9], [0.3, 0.4, 0.15, 0.05, 0.05, 0.05]),
    ],
    draw=loss_and_posterior,
    mistakes=[
        Mistake(
            "returned the position of the best guess",
            "That is the winner's index. Return the value of theta that stands there.",
            lambda loss, thetas, posterior: np.argmin(expected_losses(loss, thetas, posterior)),
        ),
        Mistake(
            "returned the least loss itself",
            "That is what the best guess costs. Return the guess.",
            lambda loss, thetas, posterior: np.min(expected_losses(loss, thetas, posterior)),
        ),
        Mistake(
            "picked the dearest guess",
            "That guess has the greatest expected loss. A loss is to be made small.",
            lambda loss, thetas, posterior: thetas[
                np.argmax(expected_losses(loss, thetas, posterior))
            ],
        ),
        Mistake(
            "reversed the error",
            "Your error is truth minus guess. That matters when too high and too low cost "
            "different amounts.",
            lambda loss, thetas, posterior: least_loss(lambda x: loss(-x), thetas, posterior),
        ),
        Mistake(
            "ignored the posterior",
            "You treated every theta as equally probable. Weight each loss by the posterior.",
            lambda loss, thetas, posterior: least_loss(loss, thetas, np.ones(len(thetas))),
        ),
        Mistake(
            "always gave the peak",
            "That is the most probable theta, whatever the loss. Another guess can cost less on "
            "average.",
            lambda loss, thetas, posterior: thetas[np.argmax(posterior)],
        ),
    ],
    hints=[
        "For one guess, `guess - thetas` is the array of its possible errors.",
        "Apply `loss`, weight by `posterior` and add: that is one guess's expected loss. Do it "
        "for each, and use `np.argmin`.",
    ],
    why="You do not know theta, so you average the cost of each guess over the posterior, and "
    "take the cheapest. The posterior says what is so, and the loss says what matters.",
)

vegetarian_order = Number(
    name="vegetarian_order",
    answer=lib.credible_interval(3, 9, 0.5)[1],
    mistakes=[
        Mistake(
            "gave the mean whatever the loss",
            "That is the mean, which is best for squared loss. Her two kinds of error do not "
            "even cost the same.",
            0.25,
        ),
        Mistake(
            "gave the peak whatever the loss",
            "That is the most plausible share. Running short is dear, so she should allow for "
            "more.",
            0.2,
        ),
        Mistake(
            "treated the two errors alike",
            "That is the median, which would be best if both errors cost the same.",
            special.betaincinv(3, 9, 0.5),
        ),
        Mistake(
            "swapped the two costs",
            "That order guards against leftovers. It is running short that costs more.",
            special.betaincinv(3, 9, 0.25),
        ),
        Mistake(
            "left out the flat prior",
            "You used Beta(2, 8). A flat prior adds 1 to each count.",
            special.betaincinv(2, 8, 0.75),
        ),
    ],
    hints=[
        "Find the posterior, then write her loss as a function of the order minus the true share.",
        "Give both to `least_loss_estimate`, on a grid with steps of 0.001. Or repeat the "
        "argument for the median, with unequal costs on the two sides.",
        "On a grid, the posterior is `stats.beta.pdf(thetas, 3, 9)` divided by its sum. The "
        "loss is `np.where(error > 0, 2 * error, -6 * error)`.",
    ],
    why="The posterior is Beta(3, 9). Being short is three times as dear, so she orders until it "
    "is a third as likely as having leftovers: the 75% quantile.",
)

flips_until_peaks_agree = Number(
    name="flips_until_peaks_agree",
    answer=(21 - 5) * 100 - (21 + 5 - 2),
    decimals=0,
    mistakes=[
        Mistake(
            "counted alpha + beta extra flips",
            "Nearly. For the MAP, a prior adds alpha - 1 heads and beta - 1 tails.",
            1574,
        ),
        Mistake(
            "counted the extra flips as real ones",
            "That is the whole denominator. Some of those flips come from the prior.",
            1600,
        ),
        Mistake(
            "closed the gap to 0.1",
            "That many flips leave the two estimates 0.1 apart. The question asks for 0.01.",
            136,
        ),
    ],
    hints=[
        "Write down each MAP after n flips with h heads, and subtract one from the other.",
        "The denominators are equal, and h cancels. Set what is left equal to 0.01.",
    ],
    why="Ada adds 20 heads and 4 tails, and Ben adds 4 and 20, so the gap is 16 / (24 + n) "
    "whatever the flips show. It shrinks like 1/n: steadily, but not fast.",
)

map_on_grid = Function(
    name="map_on_grid",
    reference=lib.map_on_grid,
    examples=[
        ([0.2, 0.5, 0.8], [0.1, 0.8, 0.1], 3, 0),
        ([0.2, 0.4, 0.6, 0.8], [0.5, 0.1, 0.3, 0.1], 5, 1),
        ([0.1, 0.3, 0.5, 0.7], [0.3, 0.05, 0.25, 0.4], 1, 4),
        ([0.3, 0.5, 0.7], [0.6, 0.38, 0.02], 7, 2),
        ([0.3, 0.5, 0.7], [0.1, 0.6, 0.3], 2, 2),
    ],
    draw=grid_and_flips,
    edges={"100,000 flips": grid_and_many_flips},
    mistakes=[
        Mistake(
            "returned the position of the peak",
            "That is the winner's index. Return the value of theta that stands there.",
            lambda thetas, prior, heads, tails: np.argmax(
                np.log(prior) + heads * np.log(thetas) + tails * np.log(1 - thetas)
            ),
        ),
        Mistake(
            "returned the height of the peak",
            "That is the best score itself. The MAP is the theta that earns it.",
            lambda thetas, prior, heads, tails: np.max(
                np.log(prior) + heads * np.log(thetas) + tails * np.log(1 - thetas)
            ),
        ),
        Mistake(
            "ignored the prior",
            "You picked the theta with the greatest likelihood. The prior has a say too.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(heads * np.log(thetas) + tails * np.log(1 - thetas))
            ],
        ),
        Mistake(
            "added the prior without taking its logarithm",
            "You added the prior itself to a log-likelihood. Both factors need their logarithm.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(prior + heads * np.log(thetas) + tails * np.log(1 - thetas))
            ],
        ),
        Mistake(
            "let the likelihood underflow",
            "Every product has rounded to 0, so the first theta won the tie. Compare logarithms.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(prior * thetas**heads * (1 - thetas) ** tails)
            ],
        ),
        Mistake(
            "multiplied the log-likelihood by the prior",
            "You multiplied a logarithm by the prior. The logarithm of a product is a sum, and "
            "the prior is one of its terms.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(prior * (heads * np.log(thetas) + tails * np.log(1 - thetas)))
            ],
        ),
    ],
    hints=[
        "Give each theta a score that is highest where the posterior is. It need not sum to 1.",
        "The logarithm of prior times likelihood is a sum of three terms, and cannot underflow.",
        "`np.argmax` gives the position of the best score. Look that position up in `thetas`.",
    ],
    why="Dividing by P(D) and taking logarithms both leave the candidates in the same order. So "
    "the peak can be found without ever working out the posterior itself.",
)

where_the_peak_misleads = Choice(
    name="where_the_peak_misleads",
    answer="A",
    mistakes=[
        Mistake(
            "thought the peak is far from the mean",
            "This f is a straight line, so the only error is the gap between the peak and the "
            "mean. After 10,000 flips that is tiny.",
            "B",
        ),
        Mistake(
            "judged f where the posterior has no weight",
            "1/theta is wild near 0, but the posterior has no weight there. Between 0.49 and "
            "0.52 it is nearly straight.",
            "C",
        ),
        Mistake(
            "thought plenty of data always makes the MAP safe",
            "The posterior is narrow, but it has some width. Sketch each f from 0.49 to 0.52.",
            "D",
        ),
    ],
    hints=[
        "Only the part of f that lies under the posterior matters.",
        "Sketch each f from 0.49 to 0.52. Could you draw it with a ruler?",
    ],
    why="That f jumps from 0 to 1 in the thick of the posterior. The peak lies just above the "
    "jump, so the shortcut claims certainty, while 9% of the posterior lies below it.",
)

EXERCISES = [
    peak_by_hand,
    mode_formula_slip,
    map_estimate,
    herd_infection_peak,
    least_loss_estimate,
    vegetarian_order,
    flips_until_peaks_agree,
    map_on_grid,
    where_the_peak_misleads,
]
