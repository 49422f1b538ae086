"""Problems with drawn numbers for lesson 28."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Panel, Points


def grid_figure(
    centre: float, sd: float, first: float, last: float, least: float, most: float
) -> list[Panel]:
    """The ends of the grids are in standard errors for μ, and in multiples of `sd` for σ."""
    values = centre + sd * scipy.stats.zscore(np.arange(16), ddof=1)
    mus = centre + sd / 4 * np.linspace(first, last, 25)
    sigmas = sd * np.geomspace(least, most, 25)
    table = lib.normal_grid_posterior(mus, sigmas, values)
    return [
        Panel([Points(table.sum(axis=1), mus)], xlabel="μ", ylabel="P(μ | D)"),
        Panel([Points(table.sum(axis=0), sigmas)], xlabel="σ", ylabel="P(σ | D)"),
    ]


GOOD_GRID = {
    "first": -5,
    "last": 5,
    "least": 0.45,
    "most": 2.5,
    "of_mu": "a hill of many dots that falls to 0 on both sides",
    "of_sigma": "a hill of many dots that falls to 0 on both sides",
}
HIGH_AT_LEFT = "still high at its first dot, and falls to 0 on the right"
HIGH_AT_RIGHT = "0 on the left, and still high at its last dot"
SPIKE = "one dot near 1, with all the others near 0"
TRUE_OF_THE_JARS = {
    "jars": "About 95% of single jars lie within {two_sd} g of the machine's mean.",
    "mean": "The machine's mean is within about {two_se} g of {average} g, with probability 0.95.",
    "more": "Four times as many jars would about halve the width of the interval for μ.",
    "fixed": "Fixing σ at its best value would make the interval for μ a little too narrow.",
}

PROBLEMS = [
    Problem(
        name="light_loaves",
        lesson="28",
        title="A grid of two parameters",
        story=(
            "The weights of a bakery's loaves are Normal. Their mean is either 800 g or {light} g, "
            "and their standard deviation is either {small} g or {large} g. You think the four "
            "pairs equally probable. One loaf weighs {weight} g. What is the posterior probability "
            "that the mean is 800 g?"
        ),
        numbers={
            "light": [770, 775, 780],
            "small": [6, 8, 10],
            "large": [15, 20, 25],
            "weight": range(776, 797),
        },
        only_if="weight > light",
        reference=lambda light, small, large, weight: lib.marginal(
            lib.normal_grid_posterior([800, light], [small, large], [weight]), 0
        )[0],
        working=[
            "Each cell of the grid is in proportion to exp(−z²/2) / σ, where z is the loaf's "
            "distance from the mean over σ. The distances are `under = 800 - weight` and "
            "`over = weight - light`.",
            "For a mean of 800, the cells are `a = exp(-(under / small)**2 / 2) / small` and "
            "`b = exp(-(under / large)**2 / 2) / large`.",
            "For {light}, they are `c = exp(-(over / small)**2 / 2) / small` and "
            "`d = exp(-(over / large)**2 / 2) / large`.",
            "σ is a nuisance, so sum it out: `answer = (a + b) / (a + b + c + d)`.",
        ],
        mistakes=[
            Mistake(
                "fixed the other parameter",
                "That takes the smaller σ as known. Sum over both values of σ.",
                "a / (a + c)",
            ),
            Mistake(
                "dropped the 1/σ from the Normal density",
                "The factor 1/σ differs between the cells, so it does not cancel.",
                "(a * small + b * large) / ((a + c) * small + (b + d) * large)",
            ),
            Mistake(
                "took the joint for the marginal",
                "That is the probability of one cell. Add both cells with that mean.",
                "max(a, b) / (a + b + c + d)",
            ),
        ],
    ),
    Problem(
        name="two_scales",
        lesson="28",
        title="Steady or shaky?",
        story=(
            "A kitchen scale's errors are Normal with mean 0. Its standard deviation is either "
            "{small} g or {large} g, and you think these equally probable. You weigh a test "
            "weight once, and the reading is {error} g too high. What is the probability that the "
            "standard deviation is {small} g?"
        ),
        numbers={"small": [2, 3, 4], "large": range(6, 13), "error": range(2, 9)},
        only_if="answer > 0.03",
        reference=lambda small, large, error: lib.bayes_rule(
            [0.5, 0.5], lib.normal_pdf(error, 0, [small, large])
        )[0],
        working=[
            "The Normal density is exp(−z²/2) / σ times a constant that cancels, where z is the "
            "error over σ.",
            "For the steady scale: `steady = exp(-(error / small)**2 / 2) / small`.",
            "For the shaky one: `shaky = exp(-(error / large)**2 / 2) / large`.",
            "The priors are equal, so `answer = steady / (steady + shaky)`.",
        ],
        mistakes=[
            Mistake(
                "dropped the 1/σ from the Normal density",
                "The factor 1/σ differs between the models, so it does not cancel. It is what a "
                "wide curve pays for its width.",
                "steady * small / (steady * small + shaky * large)",
            ),
            Mistake(
                "answered for another hypothesis",
                "That is the probability of the larger standard deviation.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="quiz_gold_coin",
        lesson="28",
        title="A doubtful coin on a doubtful scale",
        story=(
            "A genuine gold coin weighs 8,000 mg, and a forgery weighs {short} mg less. Yours is "
            "genuine with probability {prior}. Your scale's errors are Normal with mean 0, and "
            "their standard deviation is equally likely to be {fine} mg or {rough} mg, whatever "
            "the coin. It reads {low} mg below 8,000. What is the probability that the coin is "
            "genuine?"
        ),
        numbers={
            "short": range(50, 81, 5),
            "prior": span(0.6, 0.9, 0.05),
            "fine": [15, 20, 25],
            "rough": range(40, 61, 5),
            "low": range(30, 71, 2),
        },
        only_if="low < short",
        reference=lambda short, prior, fine, rough, low: lib.bayes_rule(
            [prior, 1 - prior],
            lib.marginal(lib.normal_grid_posterior([0, short], [fine, rough], [low]), 0),
        )[0],
        working=[
            "The scale's σ is a nuisance, so sum the Normal density over its two values. Factors "
            "that all four cells share will cancel.",
            "If the coin is genuine: "
            "`genuine = exp(-(low / fine)**2 / 2) / fine + exp(-(low / rough)**2 / 2) / rough`.",
            "If it is forged, the error is `error = short - low`, which gives "
            "`forged = exp(-(error / fine)**2 / 2) / fine + exp(-(error / rough)**2 / 2) / rough`.",
            "So `answer = prior * genuine / (prior * genuine + (1 - prior) * forged)`.",
        ],
        mistakes=[
            Mistake(
                "fixed the other parameter",
                "That takes the scale to be the precise one. Sum over both values of σ.",
                "1 / (1 + (1 - prior) / prior * exp((low**2 - error**2) / (2 * fine**2)))",
            ),
            Mistake(
                "dropped the 1/σ from the Normal density",
                "The factor 1/σ differs between the two values of σ, so it does not cancel.",
                "1 / (1 + (1 - prior) / prior "
                "* (exp(-(error / fine)**2 / 2) + exp(-(error / rough)**2 / 2)) "
                "/ (exp(-(low / fine)**2 / 2) + exp(-(low / rough)**2 / 2)))",
            ),
            Mistake(
                "ignored the base rate",
                "You left out how probable a genuine coin was before the weighing.",
                "genuine / (genuine + forged)",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="mend_the_grid",
        lesson="28",
        title="Is the grid good enough?",
        story=(
            "You fit a Normal to the lengths of 16 {things}, in millimetres, on a grid of μ and σ. "
            "The figure shows the two marginal posteriors, with a dot for each point of the grid. "
            "What should you do before you report an interval for μ?"
        ),
        cases=[
            GOOD_GRID | {"cure": "mu", "first": -0.8, "last": 6, "of_mu": HIGH_AT_LEFT},
            GOOD_GRID | {"cure": "mu", "first": -6, "last": 0.6, "of_mu": HIGH_AT_RIGHT},
            GOOD_GRID | {"cure": "sigma", "least": 0.95, "of_sigma": HIGH_AT_LEFT},
            GOOD_GRID | {"cure": "sigma", "most": 1.1, "of_sigma": HIGH_AT_RIGHT},
            GOOD_GRID | {"cure": "finer", "first": -40, "last": 56, "of_mu": SPIKE},
            GOOD_GRID | {"cure": "finer", "first": -64, "last": 32, "of_mu": SPIKE},
            GOOD_GRID | {"cure": "none"},
            GOOD_GRID | {"cure": "none", "first": -4.5, "last": 7},
        ],
        numbers={
            "things": ["lizards", "flint blades", "pine cones"],
            "centre": range(100, 141),
            "sd": [3, 4, 5],
        },
        options={
            "mu": Option(
                "Extend the grid of μ further on one side.",
                "The marginal of μ is near 0 at both ends, so nothing of it has been cut off.",
            ),
            "sigma": Option(
                "Extend the grid of σ further on one side.",
                "The marginal of σ is near 0 at both ends, so nothing of it has been cut off.",
            ),
            "finer": Option(
                "Put the points of μ much closer together.",
                "The posterior of μ is spread over many dots already, so its shape is well drawn.",
            ),
            "none": Option(
                "Leave both of the grids just as they are.",
                "A good grid shows each marginal as a whole hill of many dots. One of these is "
                "not, and the interval for μ depends on both.",
            ),
        },
        right="cure",
        figure=grid_figure,
        description="The marginal of μ is {of_mu}. That of σ is {of_sigma}.",
        working=[
            "A grid gives nothing to what lies beyond it or between its points. So each marginal "
            "should fall to 0 at both ends, and be spread over many dots.",
            "Here the marginal of μ is {of_mu}. That of σ is {of_sigma}.",
        ],
    ),
    Judgement(
        name="honey_jars_report",
        lesson="28",
        title="A report on honey jars",
        story=(
            "An inspector weighs {n} jars from one filling machine. They average {average} g, with "
            "a standard deviation of {sd} g. She fits a Normal, with a prior that is flat in μ and "
            "in ln σ. One sentence of her report is false. Which?"
        ),
        cases=[
            TRUE_OF_THE_JARS | {"false": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "jars",
                    "About 95% of single jars lie within {two_se} g of the machine's mean.",
                    "single jars stray by σ, however many are weighed",
                ),
                (
                    "jars",
                    "About 95% of single jars lie within {sd} g of the machine's mean.",
                    "one σ on each side holds only 68% of a Normal",
                ),
                (
                    "mean",
                    "A 95% interval for the machine's mean reaches {two_sd} g each side of "
                    "{average} g.",
                    "the mean is known far better than any one jar",
                ),
                (
                    "mean",
                    "The machine's mean is {average} g, and with so many jars no doubt is left.",
                    "the doubt about μ shrinks with more jars, but is still {se} g",
                ),
                (
                    "more",
                    "Four times as many jars would about halve the posterior mean of σ.",
                    "σ belongs to the machine, and weighing more jars does not make them alike",
                ),
                (
                    "more",
                    "Twice as many jars would about halve the width of the interval for μ.",
                    "the width falls with the square root of the number of jars",
                ),
                (
                    "fixed",
                    "Fixing σ at its best value would make the interval for μ a little too wide.",
                    "fixing σ throws away some doubt, so it narrows the interval",
                ),
                (
                    "fixed",
                    "The priors of μ and σ are independent, so their posteriors must be too.",
                    "the larger σ is, the less the data say about μ",
                ),
            ]
        ],
        numbers={"n": [25, 64, 100], "average": range(447, 459), "sd": [4, 6, 8, 10]},
        options={
            "jars": Option("{jars}", "That is true. Two σ on each side hold 95% of a Normal."),
            "mean": Option("{mean}", "That is true. The posterior of μ has a spread of σ/√n."),
            "more": Option("{more}", "That is true. The width goes as 1/√n."),
            "fixed": Option("{fixed}", "That is true. It treats an unknown as known."),
        },
        right="false",
        working=[
            "Keep two spreads apart. One jar strays by about {sd} g, so 95% lie within "
            "`two_sd = 2 * sd`.",
            "The doubt about μ is `se = sd / sqrt(n)`, so its interval reaches about "
            "`two_se = 2 * se` on each side.",
            "The false sentence forgets that {why}.",
        ],
    ),
]
